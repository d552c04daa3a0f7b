"""Training signals that cannot be farmed, and replies in current models' formats."""

import inspect
import json
import random
from dataclasses import astuple
from itertools import permutations
from statistics import mean

import pytest
from conftest import cases

import make24
from make24.engine.model.budget import Budget
from make24.engine.notation.puzzles import read_puzzle
from make24.grading.replies.markers import END_MARKERS
from make24.play.round.state import Round
from make24.research.review.steps import full_review, quick_review

HAND = "4 5 6 10"
RIGHT = "4*5+10-6"


@pytest.mark.parametrize(
    ("reply", "thirds"),
    [
        ("", 0), ("4*5 = 20", 1), ("4*5 = 20. 20 = 20. " * 50, 1), ("4*5 = 20\n20+10 = 30", 2),
        ("4*5 = 21", 0), ("4*5 = 20\n20+10 = 31\n31-6 = 25", 1), ("10*5 = 50\n50-6 = 44", 0),
        ("4*5 = 20\n20+11 = 31\n31-7 = 24", 1), ("4*5+10+6", 2), ("4*5 = 20 (left: 20 6 11)", 0),
        ("4*5 = 20\n20+10 = 30\nNo. 10*5 = 50", 0), ("10*5 = 50\nBack. 4*5 = 20", 1),
        ("4*5 = 20\n20*6 = 120\nBack. 20+10 = 30", 2), ("4*5 = 20\n7*7 = 49", 0),
        (f"{RIGHT} = 24\n<answer>10*5*4*6</answer>", 0), ("4*5 = 20\nAnswer: no solution", 0),
        (f"{RIGHT} = 24\nAnswer: 24", 2), (f"4*5 = 99 and 7*7\n<answer>{RIGHT}</answer>", 3),
    ],
)  # fmt: skip
def test_progress_pays_for_the_last_attempt(reply, thirds):
    assert make24.progress(reply, HAND) == pytest.approx(thirds / 3)


def test_progress_takes_the_options_of_grade():
    assert make24.progress(RIGHT, HAND, strict=True) == pytest.approx(2 / 3)
    assert make24.progress([{"role": "assistant", "content": "4*6"}], "4 6") == 1
    assert make24.progress("4*5", HAND, ops="+-") == 0
    assert make24.progress("no solution", "1 1 1 1") == 1


def test_no_list_of_guesses_earns_much():
    hands = [row["nums"] for row in make24.generate(60, 1)]
    every_solution = "\n".join(f"{make24.solve(hand)} = 24" for hand in hands)
    first_steps = [f"{{{a}}} {sign} {{{b}}}" for a, b in permutations("0123", 2) for sign in "+-*"]
    last_steps = [f"{a} * {24 // a} = 24" for a in (2, 3, 4)]
    # Each guess hides behind a line that seems to go on from the one before.
    linked = "\n".join(f"24 + 99 = {hand[0]}\n{make24.solve(hand)} = 24" for hand in hands)
    for blind in (
        every_solution,
        linked,
        "\n".join(first_steps),
        "\n".join(first_steps + last_steps),
    ):
        assert mean(make24.progress(blind.format(*hand), hand) for hand in hands) < 0.25


def test_every_right_public_reply_earns_1(shared_data):
    for row in map(json.loads, (shared_data / "model-replies.jsonl").read_text().splitlines()):
        given = row["response"], row["numbers"], row["target"]
        assert (make24.progress(*given) == 1) == bool(make24.grade(*given))


@pytest.mark.parametrize("miss", ["4+5+6+10", "4+5+6+10; 24", "7*7", "4*5=21", "hello", None])
def test_the_game_ends_at_its_last_miss(miss):
    game = make24.Environment(max_misses=2)
    for _episode in range(2):
        assert "2 misses" in game.reset(nums=HAND)
        game.step(miss), game.step("4*5"), game.undo(), game.undo()
        assert not game.done
        assert "over" in game.step(miss) and game.done
        game.step(RIGHT)
        assert game.get_reward() == 0


def test_an_environment_can_be_inspected_before_it_is_reset():
    assert "step" in dict(inspect.getmembers(make24.Environment()))
    with pytest.raises(make24.InputError):
        make24.Environment().step("1+1")
    with pytest.raises(make24.InputError):
        make24.Environment(max_misses=0)


@pytest.mark.parametrize(
    ("hand", "moves"),
    [("2 2 2 1", ["2+2", "4+1", "2*5"]), ("2 2 2 2", ["2+2", "2*4", "8+2"]),
     ("2 2 2 2", ["2*2", "4*2", "2+8"])],
)  # fmt: skip
def test_in_order_a_later_step_shows_which_pair_was_meant(hand, moves):
    game, state = make24.Environment(max_misses=1), Round(read_puzzle(hand, 10, "train"))
    game.reset(nums=hand, target=10, rules="train")
    for move in moves:
        game.step(move)
        state = state.play(move, Budget())
    assert game.get_reward() == 1 and make24.check(str(state.solution), hand, 10, "train")


def mistakes(text, hand=HAND):
    return [step.reason for step in make24.review(text, hand) if step.reason != "correct"]


@pytest.mark.parametrize("case", cases("review-flags.jsonl"), ids=lambda case: case["text"])
def test_only_mistakes_are_flagged(case):
    assert mistakes(case["text"], case["hand"]) == case["mistakes"]


def test_a_step_in_words_may_go_on_from_the_last_result():
    steps = make24.review("4 * 5 = 20\nThat is 20, so go on.\nAdd 10 to get 30", HAND)
    assert len(steps) == 1  # another number came between, so it is not known what 10 is added to
    steps = make24.review("4 * 5 = 20. Add 10 to get 30, and subtract 6 to get 24.", HAND)
    assert [step.left for step in steps] == [(6, 10, 20), (6, 30), (24,)]
    assert steps[-1].text == "subtract 6 to get 24"


@pytest.mark.parametrize("label", ["Answer: ", "**Answer:**\n\n", "答案：\n"])
def test_steps_under_a_label_are_one_answer(label):
    assert make24.grade(f"{label}4*5 = 20\n20+10 = 30\n30-6 = 24", HAND)
    assert make24.grade(f"{label}{RIGHT} = 24\n4*5 = 20", HAND)
    assert not make24.grade(f"{label}4+5 = 9\n{RIGHT} = 24", HAND)
    assert not make24.grade(f"{label}4*5 = 20\n20+10 = 30", HAND)


def test_an_invented_number_alone_is_blamed():
    for text in ("4*5 = 20\n20+10 = 30\n4*7 = 28", "4*5 = 20\n6+10 = 16\n20*7 = 140"):
        message = make24.review(text, HAND)[-1].message
        assert message.startswith(("7 is not", "There is no 7"))


def test_a_step_knows_its_place_in_the_reply():
    written = [
        "４×５＝２０",
        r"\frac{10}{5} = 2",
        "(4 x 5) + 10 = 30",
        "Take 6 from 30 to get 24",
        RIGHT,
    ]
    reply = "Hm.\r\nTry {}, or $${}$$\n- **{}**. {}.\n<answer>\n{}\n</answer>".format(*written)
    steps = make24.review(reply, HAND)
    assert [step.text for step in steps] == [reply[slice(*step.span)] for step in steps] == written
    assert make24.review("4*5=20", HAND) == make24.review("So 4 * 5 = 20", HAND)


@pytest.mark.parametrize("marker", [each for some in END_MARKERS.values() for each in some])
@pytest.mark.parametrize("options", [{}, {"plain": True}])
def test_an_end_marker_is_no_part_of_the_answer(marker, options):
    assert make24.grade(f"{RIGHT}{marker}\n{marker}", HAND, **options)


@pytest.mark.parametrize("options", [{}, {"plain": True}, {"thinking": True}])
@pytest.mark.parametrize(
    ("analysis", "final"),
    [("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
     ("analysis", "assistantfinal")],
)  # fmt: skip
def test_only_the_final_channel_is_the_answer(analysis, final, options):
    thought = f"{analysis}Try <answer>{RIGHT}</answer>"
    assert make24.grade(thought, HAND, **options).reason == "unreadable"
    assert make24.grade(f"{thought}{final}4+5+6+10", HAND, **options).reason == "wrong-value"
    assert make24.grade(f"{analysis}Hm.{final}{RIGHT}<|return|>", HAND, **options)


def test_inspects_errors_are_counted_apart(cli, tmp_path):
    def sample(text, **more):
        choices = [{"message": {"role": "assistant", "content": text}}] if text else []
        output = {"model": "m", "choices": choices, "completion": text}
        return {"id": 1, "epoch": 1, "metadata": {"nums": [4, 6]}, "output": output} | more

    samples = [sample("4*6"), sample("", error={"message": "RateLimitError", "traceback": ""})]
    (tmp_path / "log.json").write_text(json.dumps({"eval": {"model": "m"}, "samples": samples}))
    run = cli("grade", "log.json", "--json")
    report = json.loads(run.stdout)
    assert (report["correct"], report["total"], report["errors"]) == (1, 1, 1)


@pytest.mark.parametrize("rules", ["classic", "whole", "countdown"])
def test_the_quick_review_agrees_with_the_full_one(rules):
    dice, quick = random.Random(1), 0
    for _ in range(400):
        puzzle = read_puzzle([dice.randint(1, 6) for _ in range(4)], 12, rules)
        values, lines = list(puzzle.numbers), []
        while len(values) > 1:
            a, b = (values.pop(dice.randrange(len(values))) for _ in "ab")
            sign = dice.choice("++**-/")
            values.append({"+": a + b, "*": a * b, "-": a - b, "/": a // (b or 1)}[sign])
            left = dice.choice(["", f" (left: {' '.join(map(str, values))})"])
            lines.append(f"{a} {sign} {b} = {values[-1]}{left}")
        work = "\n".join(lines)
        if steps := quick_review(work, puzzle, Budget()):
            quick += 1
            assert list(map(astuple, steps)) == list(
                map(astuple, full_review(work, puzzle, Budget()))
            )
    assert quick > 100
