"""What a trainer uses: the review of reasoning, the environment, rows and figures."""

import json
import random
import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import islice, pairwise

import oracle
import pyarrow.parquet as pq
import pytest
from conftest import cases
from hypothesis import given
from hypothesis import strategies as st

import make24
from make24.research.evaluation.estimates import interval
from make24.rewards import compute_score, trl_reward

OK = "correct"


@pytest.mark.parametrize("case", cases("reviews.jsonl"), ids=lambda case: case["text"][:30])
def test_reviews(case):
    steps = make24.review(case["text"], case["hand"], case["target"])
    assert [step.reason for step in steps] == case["steps"]


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        ("- 4 * 5 = 20 (too low), so **20 + 10 = 30** ✓. Then 30 - 6 = 24!", [OK] * 3),
        (r"1. Try \(4 \times 5 = 20\), then \(\frac{20}{10} = 2\).", [OK] * 2),
        ("14) 10 x 6 x 5 x 4 = 1,200 - too big", [OK]),
        ("先算4×5＝20，再算20＋10＝30。", [OK] * 2),
        ("(1) 10 / 6 ≈ 1.67\n(2) 10 / 4 = 2.5\n(3) 2.5 * 6 = 15", [OK] * 3),
        ("(10 - 6) * 5 + 4\n= 20 + 4\n= 25", [OK, OK, "wrong-value"]),
        ("We need 6 * ? = 24, or x + 4 = 24, with cards from 1-13 such as 4 5 6 10.", []),
        ("6 + 4 = 10\n10 * 5 = 50\n50 - 6 = 44", [OK] * 3),
        ("Maybe (4 * 5 = 21) works, or 4 * 4 = 16?", ["wrong-value", "wrong-numbers"]),
        ("4 * 5 = 20 (left: 20 6 9)", ["wrong-numbers"]),
    ],
)
def test_reasoning_as_models_write_it(text, reasons):
    assert [step.reason for step in make24.review(text, "4 5 6 10")] == reasons


def test_an_echo_is_a_repeat():
    steps = make24.review("4*5=20\n5*4=20\n20 = 20\n20+10=30", "4 5 6 10")
    assert [(step.reason, step.repeat) for step in steps] == [
        (OK, False),
        (OK, True),
        (OK, True),
        (OK, False),
    ]


@given(
    st.text("45610 +-*/=()[]{}.,:;!^\n\\$xa≈√", max_size=60), st.sampled_from(["classic", "fours"])
)
def test_a_review_never_raises(text, rules):
    assert all(step.message for step in make24.review(text, "4 5 6 10", 24, rules, 0.05))


@pytest.mark.parametrize("line", ["=-", "====", "= *", "==-=="])
def test_a_line_of_signs_alone_is_no_step(line):
    assert [step.reason for step in make24.review(f"4 * 5 = 20\n{line}", "4 5 6 10")] == [OK]


@pytest.mark.parametrize(
    "work",
    [
        "Step 1 - 4*5 = 20\nStep 2 — 20+10 = 30\n**Step 3** - 30-6 = 25",
        "\\begin{aligned}\n4\\times5&=20\\\\\n20+10&=30\\\\\n30-6&=25\n\\end{aligned}",
    ],
)
def test_labels_and_alignment_are_no_part_of_a_step(work):
    assert [step.reason for step in make24.review(work, "4 5 6 10")] == [OK, OK, "wrong-value"]


def test_a_long_reply_is_reviewed():
    assert len(make24.review("Try 4 * 5 = 20. " * 10_000, "4 5 6 10")) == 10_000


@pytest.mark.slow
@pytest.mark.parametrize("name", ["model-replies.jsonl", "model-replies-untagged.jsonl"])
def test_true_tries_in_public_replies_pass(shared_data, name):
    """A try is found here by a pattern of its own, and checked by Python's arithmetic."""
    passed = []
    for row in map(json.loads, (shared_data / name).read_text("utf-8").splitlines()):
        text = row["response"]
        steps = make24.review(text, row["numbers"], row["target"], timeout=0)
        for number, line in enumerate(text.replace("×", "*").replace("÷", "/").splitlines(), 1):
            for match in re.finditer(r"([\d(][-\d+*/() ]*)= ?(-?\d+)(?![\d.,/ ]*[-+*/=\d])", line):
                used = sorted(map(int, re.findall(r"\d+", match[1])))
                if used == sorted(row["numbers"]) and "answer" not in line.lower():
                    with suppress(SyntaxError, TypeError, ZeroDivisionError):
                        if oracle.python_value(match[1]) == int(match[2]):
                            here = [step for step in steps if step.line == number]
                            passed.append(
                                any(s.reason == OK and s.left == (int(match[2]),) for s in here)
                            )
    assert sum(passed) >= 0.97 * len(passed) > 0


def test_an_episode():
    game = make24.Environment(max_misses=None)
    assert "3 3 8 8" in game.reset(nums=[3, 3, 8, 8], target=24, prompt="ignored")
    assert game.step("3+3") == "Numbers left: 8 8 6."
    assert game.solvable is False
    game.undo()
    assert "7" in game.step("7*8")
    for calculation in ("8/3", "3 - 8/3"):
        game.step(calculation)
    assert (sorted(game.left), game.solvable, game.done) == ([Fraction(1, 3), 8], True, False)
    game.step("8/(1/3)")
    game.undo()
    assert (game.done, game.get_reward()) == (True, 1.0)


@pytest.mark.parametrize(
    "give_up", [lambda game: game.no_solution(), lambda game: game.step("no solution")]
)
def test_no_solution_ends_the_game_and_tells_nothing(give_up):
    game, told = make24.Environment(), set()
    for hand, reward in [("1 1 1 1", 1.0), ("1 2 3 4", 0.0)]:
        game.reset(numbers=hand)
        told.add(give_up(game))
        game.step("1*2*3*4")
        assert (game.done, game.get_reward()) == (True, reward)
    assert len(told) == 1


def test_the_turns_run_out_and_no_advice_gives_the_answer_away():
    game = make24.Environment(max_turns=2, max_misses=None)
    game.reset(nums=[1, 2, 3, 4])
    assert "bracket" not in game.step("1+2+3*4")
    assert "no turns left" in game.step(None)
    assert (game.done, game.get_reward()) == (True, 0.0)


@pytest.mark.parametrize(
    "options",
    [
        {"values": "1-100", "targets": "10-999", "cards": "3-4"},
        {"layout": "sft", "trace": "dfs", "impossible": 0.25, "split": "test"},
        {"layout": "verl", "level": 2, "rules": "whole"},
    ],
)
def test_generate_yields_what_the_command_writes(cli, tmp_path, options):
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    cli("generate", "-o", "a.jsonl", "--count", 8, "--seed", 0, *flags)
    written = list(map(json.loads, (tmp_path / "a.jsonl").read_text("utf-8").splitlines()))
    assert list(make24.generate(8, seed=0, **options)) == written


def test_generate_is_lazy_and_refuses_at_once():
    rows = make24.generate(10**8, 1, values=range(1, 101), targets=(10, 999))
    assert all(make24.check(row["solution"], row["nums"], row["target"]) for row in islice(rows, 3))
    with pytest.raises(make24.InputError, match="layout"):
        make24.generate(1, layout="csv")


def test_the_number_of_openings_does_not_tell_whether_a_search_wins():
    openings = {True: set(), False: set()}
    for row in make24.generate(200, 1, layout="sft", trace="dfs", impossible=0.3, no_think=True):
        text = row["completion"][0]["content"]
        assert "think>" not in text
        openings[bool(row["solution"])].add(len(re.findall(r"\(left: \S+ \S+ \S+\)", text)))
    assert len(openings[False]) > 5
    assert max(openings[True]) >= max(openings[False])


@pytest.mark.parametrize("layout", ["plain", "verl"])
def test_a_file_of_impossible_puzzles_has_the_usual_types(cli, tmp_path, layout):
    for share in "01":
        cli(
            "generate",
            "-o",
            f"{share}.parquet",
            "--count",
            2,
            "--impossible",
            share,
            "--with",
            "level",
            "--layout",
            layout,
        )
    assert pq.read_schema(tmp_path / "0.parquet") == pq.read_schema(tmp_path / "1.parquet")


@pytest.mark.parametrize("name", ["thinking", "plain", "strict", "format_score", "closeness"])
def test_a_column_is_data(name):
    assert trl_reward(["So 1*2*3*4 = 24"], nums=[[1, 2, 3, 4]], **{name: ["some text"]}) == [1.0]


@pytest.mark.parametrize("key", ["thinking", "reasoning", "reasoning_content"])
@pytest.mark.parametrize("thought", ["", "Hm."])
def test_a_parsed_thought_counts_as_closed(key, thought):
    message = {"role": "assistant", key: thought, "content": "<answer>1*2*3*4</answer>"}
    assert trl_reward([[message]], nums=[[1, 2, 3, 4]], thinking=True) == [1.0]


@pytest.mark.parametrize("name", ["format_score", "closeness"])
def test_nan_is_no_score(name):
    with pytest.raises(make24.InputError, match=name):
        compute_score("", "1+2", {"nums": [1, 2]}, **{name: float("nan")})


@pytest.mark.parametrize(("right", "wrong"), [(0.02, 1), (0.5, 0.5), (1, 0.05)])
@pytest.mark.parametrize("k", [1, 8])
def test_intervals_cover_the_truth(right, wrong, k):
    """Each puzzle's chance comes from a beta distribution, whose pass@k is known."""
    dice, misses = random.Random(1), 1.0
    for sample in range(k):
        misses *= (wrong + sample) / (right + wrong + sample)
    covered = 0
    for _ in range(400):
        chances = [dice.betavariate(right, wrong) for _ in range(30)]
        tallies = Counter((64, sum(dice.random() < p for _ in range(64))) for p in chances)
        low, high = interval(tallies, k)
        covered += low <= 1 - misses <= high
    assert covered >= 0.94 * 400


def test_no_pass_at_k_pools_several_models(cli, tmp_path):
    rows = [
        {"model": model, "nums": [4, 6], "output": text}
        for model, text in [("a", "4*6"), ("b", "4+6")]
    ]
    (tmp_path / "runs.json").write_text(json.dumps(rows * 2))
    lines = cli("grade", "runs.json", "--by", "model", "--pass-at", 2).stdout.splitlines()
    assert [above[0] for above, line in pairwise(lines) if "pass@2" in line] == ["a", "b"]
