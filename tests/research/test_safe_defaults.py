"""Signals that are right with no option given."""

import json
from statistics import mean
from types import SimpleNamespace

import pytest
from conftest import ROOT
from pydantic import BaseModel

import make24
from make24.grading.replies.markers import THOUGHT_MARKERS
from make24.rewards import trl_reward

HAND, RIGHT = "4 5 6 10", "4*5+10-6"


@pytest.mark.parametrize(
    "line", (ROOT / "tests/cases/spellings.jsonl").read_text("utf-8").splitlines()
)
def test_spellings(line):
    case = json.loads(line)
    verdict = getattr(make24, case["call"])(case["text"], case["hand"], case.get("target", 24))
    assert verdict.reason == case["reason"]


@pytest.mark.parametrize(("opening", "closing"), THOUGHT_MARKERS.values())
def test_a_thought_is_no_answer(opening, closing):
    tagged = f"<answer>{RIGHT}</answer>"
    assert not make24.grade(f"{opening}so {tagged}", HAND)
    assert not make24.grade(f"so {tagged}{closing}I give up", HAND)
    assert make24.grade(f"hmm{closing}{tagged}", HAND, thinking=True)


@pytest.mark.parametrize(
    ("closing", "counts"),
    [
        ("This makes 24.", True),
        ("每张牌都用了一次。", True),
        ("That doesn't work.", False),
        ("Let me try another way.", False),
        ("So there is no solution.", False),
        ("Or 4+5+6+10.", False),
        ("这样不对。", False),
    ],
)
def test_a_block_of_code_counts_unless_its_closing_sentence_takes_it_back(closing, counts):
    assert bool(make24.grade(f"```text\n{RIGHT}\n```\n{closing}", HAND)) == counts


def test_messages_may_be_objects_and_targets_a_plural():
    class Message(BaseModel):
        role: str
        content: str

    message = Message(role="assistant", content="4+5+6+10")
    response = SimpleNamespace(choices=[SimpleNamespace(message=message)])
    replies = [message, [message, Message(role="user", content="Thanks")], response]
    assert trl_reward(replies, nums=[4, 5, 6, 10], targets=[25] * 3) == [1, 1, 1]


def test_the_environment_allows_one_miss():
    game = make24.Environment()
    game.reset(HAND)
    game.step("4+5+6+10")
    game.step(RIGHT)
    assert (game.done, game.get_reward()) == (True, 0)


@pytest.mark.parametrize("layout", ["plain", "trl", "verl", "sft"])
def test_the_environment_takes_each_layout_and_a_tagged_answer(cli, tmp_path, layout):
    cli("generate", "--count", 1, "--seed", 1, "--layout", layout, "-o", "a.jsonl")
    row, game = json.loads((tmp_path / "a.jsonl").read_text()), make24.Environment()
    game.reset(**row)
    game.step(f"I have it. <answer>{make24.solve(game.left)}</answer>")
    assert game.get_reward() == 1


@pytest.mark.parametrize("cards", [4, 5, 6])
def test_adding_up_the_cards_earns_little_progress(cards):
    hands = [row["nums"] for row in make24.generate(100, seed=1, cards=cards)]
    assert mean(make24.progress("+".join(map(str, hand)), hand) for hand in hands) < 0.25
