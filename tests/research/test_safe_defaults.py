"""Signals that are right with no option given."""

import json
import re
from ast import literal_eval
from statistics import mean
from types import SimpleNamespace

import pytest
from conftest import ROOT
from pydantic import BaseModel

import make24
from make24.grading.replies.markers import THOUGHT_MARKERS
from make24.rewards import compute_score, trl_reward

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


@pytest.mark.parametrize("cards", [4, 5, 6, 7])
def test_adding_up_the_cards_earns_little_progress(cards):
    hands = [row["nums"] for row in make24.generate(100, seed=1, cards=cards)]
    assert mean(make24.progress("+".join(map(str, hand)), hand) for hand in hands) < 0.25


@pytest.mark.parametrize(
    "formula",
    [
        "{3}+{2}+{1}-{0}",
        "{2}+({4}+{3}-{1})+{0}",
        "{5}+{4}+({1}-({3}-{2}))-{0}",
        "{0}+({6}-{1}+{2}+{5}+({4}-{3}))",
    ],
)
def test_the_best_blind_formulas_earn_little_progress(formula):
    hands = [sorted(row["nums"]) for row in make24.generate(300, 2, cards=formula.count("{"))]
    assert mean(make24.progress(formula.format(*hand), hand) for hand in hands) < 0.25


@pytest.mark.parametrize(
    ("prompt", "is_open"),
    [
        ("Show your work in <think> </think> tags.\nAssistant: Let me solve this.\n<think>", True),
        ("<|im_start|>assistant\n<think>\n", True),
        ("<|im_start|>assistant\n<think>\nOkay, so", True),
        ("<｜Assistant｜><think>", True),
        ("[/INST][THINK]", True),
        ("<seed:bos>assistant\n<seed:think>", True),
        ("<|turn>model\n<|channel>thought\n", True),
        ("<|start|>assistant<|channel|>analysis<|message|>", True),
        ([{"role": "user", "content": "Go."}, {"role": "assistant", "content": "<think>"}], True),
        ("<|im_start|>assistant\n<think>\n\n</think>\n\n", False),
        ("<|turn>model\n<|channel>thought\n<channel|>", False),
        ("Tags: <think> is for thoughts.", False),
        ("You may start with <think>", False),
        ([{"role": "user", "content": "Think in <think> tags."}], False),
    ],
)
def test_a_prompt_that_opens_a_thought_needs_it_closed(cli, tmp_path, prompt, is_open):
    replies = [f"so <answer>{RIGHT}</answer>", f"hmm</think><answer>{RIGHT}</answer>"]
    assert trl_reward(replies, prompts=[prompt] * 2, nums=[4, 5, 6, 10]) == [not is_open, 1]
    truth = {"numbers": [4, 5, 6, 10], "target": 24}
    assert compute_score("", replies[0], truth, {"prompt": prompt}) == (not is_open)
    rows = [truth | {"prompt": prompt, "response": reply} for reply in replies]
    (tmp_path / "a.json").write_text(json.dumps(rows))
    assert json.loads(cli("grade", "a.json", "--json").stdout)["correct"] == 2 - is_open


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        (f"Perhaps\n{RIGHT}", False),
        (f"Answer: {RIGHT}", False),
        (f"<answer>{RIGHT}", False),
        (f"\\boxed{{{RIGHT}", False),
        (f"<think>so <answer>{RIGHT}</answer> and", False),
        ("There is no solution", False),
        (f"<answer>{RIGHT}</answer> Let me check: 4*5", True),
        (f"\\boxed{{{RIGHT}}}\nAgain, \\boxed{{4*", True),
    ],
)
def test_a_reply_that_was_cut_off_needs_a_closed_answer(text, counts):
    choice = SimpleNamespace(finish_reason="length", message={"role": "assistant", "content": text})
    responses = [
        SimpleNamespace(choices=[choice]),
        {"content": [{"type": "text", "text": text}], "stop_reason": "max_tokens"},
    ]
    reasons = [make24.grade(response, HAND).reason for response in responses]
    assert reasons == ["correct" if counts else "unreadable"] * 2


def test_the_recipe_for_verl_logs_the_true_accuracy():
    manual = (ROOT / "docs/evaluation.md").read_text("utf-8")
    given = {name: literal_eval(v) for name, v in re.findall(r"reward_kwargs.(\w+)=(\S+)", manual)}
    result = compute_score("", "4+5+6+10", {"numbers": [4, 5, 6, 10]}, **given)
    assert (result["score"], result["acc"]) == (0.1, 0)


@pytest.mark.parametrize(
    ("reply", "hand", "reason"),
    [
        ("It is impossible for me to answer this.", "1 1 1 1", "unreadable"),
        ("Division by zero is impossible.", "1 1 1 1", "unreadable"),
        ("There is no solution using only addition.", "1 1 1 1", "unreadable"),
        ("\\[\n4 \\times 6 = 24\n\\]\n\nThis uses each number once.", "4 6", "correct"),
        ("$$4*6$$\nDone.", "4 6", "correct"),
        ("**4*6 = 24**\n\nHope this helps!", "4 6", "correct"),
        ("**4*6 = 24**\n\nBut that is wrong.", "4 6", "unreadable"),
        ("Answer: 4*5+10-6\n\nChecking the answer: 20 + 10 - 6 = 24", "4 5 6 10", "correct"),
    ],
)
def test_remarks_beside_an_answer_or_in_its_place(reply, hand, reason):
    assert make24.grade(reply, hand).reason == reason


@pytest.mark.parametrize("key", ["targets", "goal"])
def test_every_reward_knows_the_other_names_of_a_target(key):
    row = {"nums": [4, 6], key: 10}
    assert compute_score("make24", "4+6", row) == 1
    assert trl_reward(["4+6", "4*6"], **row) == [1, 0]
    assert "10" in make24.Environment().reset(**row).partition("turns")[0]


def test_a_fraction_can_be_copied_from_the_table():
    game = make24.Environment()
    game.reset("3 3 8 8")
    game.step("8/3")
    assert game.step("3 - 8/3") == "Numbers left: 8 1/3."
    game.step("8 / 1/3 = 24")
    assert game.get_reward() == 1
