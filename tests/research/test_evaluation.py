"""Evaluation files as they are saved, rewards with no shortcut, and reviews of written work."""

import io
import json
from fractions import Fraction

import numpy as np
import oracle
import pytest
from conftest import FILES, assert_refused
from hypothesis import given, settings
from hypothesis import strategies as st

import make24
from make24.engine import search
from make24.engine.notation.prompts import default_prompt
from make24.engine.notation.puzzles import read_puzzle
from make24.grading.tables import documents
from make24.research.evaluation.estimates import interval
from make24.research.review import steps as review
from make24.research.review import walk
from make24.rewards import compute_score, trl_reward

RIGHT, WRONG = "<answer>25*3+4</answer>", "<answer>25+3+4</answer>"
TRUTH = {"numbers": [25, 3, 4], "target": 79}
NESTED = ["--hand-column", "truth.0", "--target-column", "truth.1", "--answer-column", "reply"]


@pytest.fixture
def grade(cli, tmp_path):
    def run(content, *options, name="in.json"):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return cli("grade", name, "--json", *options)

    return run


def report(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def score(result):
    return report(result)["correct"], report(result)["total"]


@pytest.mark.parametrize(
    "name",
    [
        "array.json",
        "input-output.jsonl",
        "nested-target.jsonl",
        "verl-dump.jsonl",
        "verl-samples.parquet",
    ],
)
@pytest.mark.parametrize("suffix", ["json", "csv", "parquet", "xlsx"])
def test_look_alike_files_and_their_outputs(cli, name, suffix):
    assert score(cli("grade", FILES / name, "--json", "-o", f"out.{suffix}")) == (1, 2)
    assert score(cli("grade", f"out.{suffix}", "--json")) == (1, 2)


def test_the_columns_are_named(cli):
    result = cli("grade", FILES / "nested.json", *NESTED, "--json", "--by", "model")
    assert report(result)["columns"] == {"hand": "truth.0", "answer": "reply", "target": "truth.1"}
    assert (score(result), list(report(result)["by"])) == ((1, 2), ["m"])
    assert '"truth.1"' in result.stderr
    assert "so it is 24" in cli("grade", FILES / "array.json").stderr


@pytest.mark.parametrize(
    "document",
    [
        {
            "results": [{"nums": [25, 3, 4], "generations": [RIGHT, WRONG]}],
            "config": {"target": 79},
        },
        [{"doc": TRUTH, "target": "25*3+4", "resps": [[RIGHT], [WRONG]]}],
        [{"puzzle": TRUTH, "model_response": text, "n1": 1, "n2": 2} for text in (RIGHT, WRONG)],
        [{"metadata": TRUTH | {"answer": "25*3+4"}, "output": {"text": t}} for t in (RIGHT, WRONG)],
        {"losses": [1.0, float("nan")], "a": {"rows": [TRUTH | {"responses": [RIGHT, WRONG]}]}},
        TRUTH | {"completions": [[{"role": "assistant", "content": t}] for t in (RIGHT, WRONG)]},
        "".join(json.dumps(TRUTH | {"prediction": text}) + "\n" for text in (RIGHT, WRONG)),
    ],
    ids=range(7),
)
def test_shapes_of_json(grade, document):
    assert score(grade(document)) == (1, 2)


@pytest.mark.parametrize(
    ("document", "options", "cause"),
    [
        ((FILES / "key-beside-reply.jsonl").read_text(), [], '"answer" and "output"'),
        ([{"nums": [1], "text": ""}], [], 'answers. Call it "answer"'),
        ({"runs": [{"truth": [1], "reply": ""}]}, [], '"truth", "reply"'),
        ([{"input": "Make it with 1 2 3.", "output": ""}], [], '"input" holds none'),
        ([TRUTH | {"reply": ""}], ["--target-column", "goal"], '"goal"'),
        (
            [{"nums": [1], "reply": "", "a": {"target": 1}, "b": {"target": 2}}],
            [],
            "--target-column",
        ),
        ({"a": [TRUTH | {"reply": ""}], "b": [TRUTH | {"reply": ""}]}, [], "--sheet"),
        ('[{"nums": [1], "reply": ""}, {"nums', [], "damaged"),
        ([TRUTH | {"responses": [RIGHT]}], ["--pass-at", "1,2", "-o", "out.csv"], "only 1"),
        ([TRUTH | {"reply": ""}], ["--pass-at", "0"], "above 0"),
        ([TRUTH | {"reply": ""}], ["-o", "in.json"], "another file"),
    ],
    ids=range(11),
)
def test_refusals(grade, tmp_path, document, options, cause):
    assert_refused(grade(document, *options), cause)
    assert len(list(tmp_path.iterdir())) == 1


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
)


@given(st.lists(values), st.integers(1, 9), st.sampled_from([None, 1]))
def test_a_document_may_be_cut_anywhere(items, block, indent):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(documents, "_BLOCK", block)
        scanner = documents.Scanner(io.StringIO(json.dumps({"rows": items}, indent=indent)))
        assert [piece.value for piece in scanner.pieces()] == items


def test_pass_at_k_joins_the_rows_and_lists_of_a_puzzle(grade):
    rows = [
        TRUTH | {"model": "a", "responses": [RIGHT, WRONG]},
        {"numbers": [4, 3, 25], "target": 79, "model": "a", "responses": [WRONG, WRONG]},
        {"numbers": [4, 3, 25], "target": 32, "model": "b", "responses": [WRONG, WRONG]},
    ]
    totals = report(grade(rows, "--pass-at", "1,2", "--by", "model"))
    assert totals["pass_at"] == {"1": (1 / 4 + 1) / 2, "2": (1 / 2 + 1) / 2}
    assert totals["by"]["a"]["pass_at"] == {"1": 0.25, "2": 0.5}
    assert totals["interval"][0] < 0.5 < totals["interval"][1]


def test_the_interval_counts_puzzles_and_not_samples():
    # Newcombe's published example: 81 of 263.
    assert interval({(1, 1): 81, (1, 0): 182}) == pytest.approx([0.2553, 0.3662], abs=1e-4)
    assert interval({(8, 8): 81, (8, 0): 182}) == pytest.approx([0.2553, 0.3662], abs=1e-3)


@pytest.mark.parametrize(
    ("reply", "plain", "thinking"),
    [
        (f"Hmm.</think>So {RIGHT}", True, True),
        (RIGHT, True, False),
        (f"{RIGHT}</think>", False, False),
        ("</think>\nAnswer: 25 × 3 + 4", True, True),
        ("</think><answer>25*3+4 = 79</answer>", False, True),
        ("</think><answer>25*3=75, 75+4=79</answer>", False, True),
        ("</think><answer>It is 25*3+4</answer>", False, True),
        ([{"role": "assistant", "reasoning_content": "Hmm.", "content": RIGHT}], True, True),
    ],
)
def test_plain_and_thinking(reply, plain, thinking):
    assert bool(make24.grade(reply, [25, 3, 4], target=79, plain=True)) == plain
    assert compute_score("", reply, TRUTH, thinking=True) == thinking


@pytest.mark.parametrize("truth", [{"numbers": [1, 2, 3, 4]}, {"numbers": [1, 1, 1, 1]}])
@pytest.mark.parametrize(
    "reply",
    [
        "a", "24", "<answer>1</answer>", "<answer>1, 2, 3, 4</answer>", "<answer>20+4</answer>",
        default_prompt(make24.Rules("classic"), some_impossible=False),
        default_prompt(make24.Rules("classic"), some_impossible=True),
        "If there is none, answer <answer>no solution</answer>.",
        "Use tags, for example <answer> (1 + 1) / 3 </answer>.",
    ],
)  # fmt: skip
def test_only_a_real_attempt_earns_anything(reply, truth):
    assert compute_score("", reply, truth, format_score=0.1, closeness=0.5) == 0


def test_partial_rewards():
    def reward(answer, **options):
        return compute_score("", f"<answer>{answer}</answer>", TRUTH, format_score=0.1, **options)

    assert (reward("no solution"), reward("no solution", plain=True)) == (0.1, 0)
    near, far = (reward(answer, closeness=0.5) for answer in ("25*3-4", "25+3+4"))
    assert 0.1 < far < near <= 0.5
    assert reward("25*3", closeness=0.5) == reward("25*3-4=79", closeness=0.5) == 0.1
    assert reward("25*3", details=True) == {"score": 0.1, "acc": 0.0, "reason": "wrong-numbers"}


@pytest.mark.parametrize("target", [np.int64(79), 79.0, np.array([79, 79]), "79"])
def test_one_value_for_every_row(target):
    rules = make24.Rules("mine", negatives=False)
    assert trl_reward([RIGHT, WRONG], nums=[25, 3, 4], target=target, rules=rules) == [1, 0]


def test_trl_passes_over_other_tasks_and_logs():
    logs = {}
    hooks = {"log_metric": logs.__setitem__, "log_extra": logs.__setitem__}
    columns = {"nums": [[25, 3, 4], None, [25, 3, 4]], "target": [79, None, 79]}
    assert trl_reward([RIGHT, "Paris", WRONG], **columns, **hooks) == [1, None, 0]
    assert logs["make24_reason"] == ["correct", None, "wrong-value"]
    assert (logs["make24/accuracy"], logs["make24/wrong-value"]) == (0.5, 0.5)


def steps_of(work, hand="3 3 8 8", **options):
    return [
        (step.line, step.reason, sorted(step.left), step.solvable)
        for step in make24.review(work, hand, **options)
    ]


@pytest.mark.parametrize(
    "work",
    [
        "8 / 3 = 8/3 (left: 3 8 8/3)\n3 - (8/3) = 1/3 (left: 8 1/3)\n8 / (1/3) = 24 (left: 24)",
        "8÷3=8/3; 3-8/3=1/3; 8÷1/3=24",
        ["1. 8 ÷ 3 = 8/3", "2) 3 − 8/3 = 1/3", "Step 3: 8 ÷ (1/3) = 24"],
        "- 8/3 = 8/3\n- 3 - 8/3 = 1/3\n- So 8/(1/3) = 24.",
    ],
)
def test_a_review_of_right_work(work):
    assert steps_of(work) == [
        (1, "correct", [Fraction(8, 3), 3, 8], True),
        (2, "correct", [Fraction(1, 3), 8], True),
        (3, "correct", [24], True),
    ]


def test_a_review_of_faults_and_returns():
    work = """Let me try.
        3 + 3 = 6
        5 * 8 = 40
        8 / (6 - 6) = 1
        8 - 8 = 4
        6 * 4 = 24 (left: 24 8)
        Back to: 3 3 8 8
        3 * 8 = banana + 1 * 2
        Answer: 8 / (3 - 8 / 3) = 24"""
    assert steps_of(work) == [
        (2, "correct", [6, 8, 8], False),
        (3, "wrong-numbers", [6, 8, 8], False),
        (4, "wrong-numbers", [6, 8, 8], False),
        (5, "wrong-value", [4, 6], True),
        (6, "wrong-numbers", [24], True),
        (8, "correct", [3, 8, 24], False),
        (9, "correct", [24], True),
    ]


def test_a_review_under_other_rules():
    assert steps_of("3 - 8 = -5", rules="whole")[0][1] == "forbidden-step"
    assert steps_of("3 + 8 = 11", target=11, rules="countdown") == [
        (1, "correct", [3, 8, 11], True)
    ]
    assert steps_of("4! = 24\n4 + 4 = 8", "444", target=3, rules="fours")[1] == (
        2,
        "correct",
        [8, 24],
        True,
    )
    assert steps_of("1 * 1 = 1", "1 1", target=7, allow="power") == [(1, "correct", [1], None)]
    inexact = steps_of("sqrt(2)\nsqrt(2) * 1", "2 1", allow="root")
    assert [(reason, solvable) for _, reason, _, solvable in inexact] == [("unknown", None)] * 2
    assert steps_of("4 * 6 = 24\n1 + 7 = 8", "1 4 6", rules="countdown")[1][1] == "wrong-numbers"
    assert steps_of("2 + 3 = 5", "2 3 5 7 11 13 17 19 23", target=9999991, timeout=0)[0][3] is None


small = st.sampled_from(["0", "1", "2", "3", "6", "(1/2)", "(3/2)"])


@settings(max_examples=1500)
@given(
    st.lists(small, min_size=3, max_size=4),
    st.sampled_from("+-*/×÷"),
    st.sampled_from(["classic", "whole", "countdown"]),
    st.none() | st.booleans(),
)
def test_the_quick_step_agrees_with_the_full_reading(cards, sign, rules, is_true):
    a, b = cards[:2]
    value = (
        0
        if sign in "/÷" and b == "0"
        else oracle.python_value(f"{a}{sign}{b}".translate({215: "*", 247: "/"}))
    )
    line = f"{a} {sign} {b}" + ("" if is_true is None else f" = {value + (not is_true)}")
    quick = steps_of(line, " ".join(cards), target=6, rules=rules)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(walk, "quick_step", lambda *_: None)
        patch.setattr(review, "quick_review", lambda *_: None)
        assert quick == steps_of(line, " ".join(cards), target=6, rules=rules)
    if rules == "classic":
        assert quick[0][3] == (6 in oracle.values(tuple(quick[0][2])))


def test_the_quick_step_is_taken(monkeypatch):
    monkeypatch.setattr(walk, "follow", lambda *_: pytest.fail("it got the full reading"))
    assert steps_of("8 / 3 = 8/3")[0][1] == "correct"


@given(st.lists(st.integers(-2, 9) | st.just("1/2"), min_size=1, max_size=5), st.integers(-5, 30))
def test_a_solutions_text_is_that_of_its_tree(cards, target):
    puzzle = read_puzzle(cards, target, "classic")
    solution = search.find(puzzle, search.Budget())
    assert search.solution_text(puzzle, search.Budget()) == (solution and str(solution))
    assert search.is_solvable(puzzle, search.Budget()) == bool(solution)
