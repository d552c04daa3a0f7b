import json
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import make24
from make24.engine.checking.shortcut import quick_verdict
from make24.engine.checking.work import full_verdict
from make24.engine.model.budget import Budget
from make24.engine.notation.puzzles import read_puzzle
from make24.grading.replies.final_answer import LENIENT, Found, final_answer, short_answer
from make24.grading.replies.verdicts import answer_in
from make24.rewards import compute_score, trl_reward

HAND, RIGHT, WRONG = [3, 3, 8, 8], "8/(3-8/3)", "3+3+8+8"
TEMPLATES = [
    "<answer>@</answer>",
    "<ANSWER>\n@ = 24\n</ANSWER> That was fun: 1+1",
    "<answer>#</answer> wait, no. <answer>@</answer>",
    "Use <answer> tags. <answer>@</answer></answer>",
    "<answer>**@**</answer>",
    "<answer>```python\n@\n```</answer>",
    "<answer>So we get $\\boxed{@}$.</answer>",
    "<answer>@</answer> \\boxed{#}\nAnswer: #",
    "<answer>@</answer><think><answer>#</answer></think>",
    "<answer>@</answer><think>cut off <answer>#</answer>",
    "<answer>#</answer></think>\n@",
    "Hmm.\n<answer>@",
    "\\boxed{#} or rather \\[ \\boxed{@ = 24} \\]\nAnswer: #",
    "Answer: #\nFinal answer: @\nHope that helps!",
    "**Answer:** @",
    "**Answer**: **@**.",
    "**Answer: @**",
    "### Final Answer:\n\n$$\n@\n$$\nDone.",
    "Answer: `@`, which uses each card once.",
    "先试 #。\n答案：@",
    "所以答案是 @。",
    "First try #.\n\n@\n\n",
    "```\n@\n```",
    "- **@** = 24",
    "> *@*",
    "1. ***@***",
    "Answer: **@** = **24**",
    "Answer:\n```python\n@\n```\nDone",
    "**Final Answer**\n@\n\nThat uses each card.",
    "\\textbf{Answer:} $@$",
    "Therefore, @ = 24!",
    "Therefore, the solution is @ = 24.",
    "The expression $@$ does it.",
    "so the answer is \n@</answer>",
    'Final answer:\n"""\n@ = 24\n"""',
    "Answer:\n'''\n@\n'''\n",
    '"""@"""',
    '<answer>"""\n@\n"""</answer>',
    "Cards: 3 3 8 8\n- first #\n- @ = 24",
    "Answer:\n- @\n- it uses each card",
    "So $@ = \\boxed{24}$.",
    "<answer>One solution is: @.</answer>",
    "<answer>@</answer> I used `<answer>...</answer>` tags.",
    "Thinking goes in `<think>`.\nAnswer: @",
    '```json\n{"steps": "#", "final_answer": "@", "done": true}\n```',
    "{'expression': '@'}",
    '[{"role": "assistant", "content": "<answer>\\n@</answer>"}]',
    "Answer: @ = 24?",
    "Thus, \\( @ = \\boxed{24} \\).",
    "I will put it between <answer> and </answer>.\nAnswer: @",
    "\\boxed{@}\nI would put it in <answer>...</answer>.",
    "<answer>@</answer>\nI used the <answer></answer> tags.",
    "\\[\n\\begin{aligned}\n@ &= 24\n\\end{aligned}\n\\]",
    "@ = 24\n\nAll four numbers are used exactly once.\nHope this helps!",
    "The answer is @.\n\nLet me know if you'd like another!",
    "@ = 24\n每个数字都只用了一次。",
    "Answer: @ = 24 🎉",
    "\\begin{aligned}\n@ &= \\boxed{24}\n\\end{aligned}",
    "@ = 24\nIf you have more questions, feel free to ask!",
    "@ = 24\nIf you need anything else, let me know!",
    "@ = 24\n如果还有其他问题，请告诉我。",
    "\\boxed{\\texttt{@}}",
    "\\boxed{\\color{blue}{@}}",
    "◁think▷Maybe <answer>#</answer>.◁/think▷\nAnswer: @",
    "<|END_THINKING|><|START_TEXT|>@<|END_TEXT|>",
]


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_final_answer_is_the_one_graded(template):
    def reply(final, other):
        return (
            template.replace("###", "§").replace("@", final).replace("#", other).replace("§", "###")
        )

    assert make24.grade(reply(RIGHT, WRONG), HAND).reason == "correct"
    assert make24.grade(reply(WRONG, RIGHT), HAND).reason == "wrong-value"


@pytest.mark.parametrize(
    "reply",
    [
        f"<answer>{WRONG} or {RIGHT}</answer>",
        f"<answer>{WRONG}\n{RIGHT}</answer>",
        f"<answer>{RIGHT}, {WRONG}</answer>",
        f"Answer: {RIGHT}, or else {WRONG}",
        f"It is ${WRONG}$ or ${RIGHT}$",
        f"The answer is {WRONG} or it is {RIGHT}",
        f"The answer is not {RIGHT}",
        f"<think><answer>{RIGHT}</answer></think>",
        f"<think>{RIGHT}",
        f"<answer></answer>{RIGHT}",
        f"{RIGHT}\n\\boxed{{24}}",
        f"{RIGHT}\nAnswer: 24",
        f"{RIGHT}\n24",
        f"{RIGHT}\nThat uses each card once, but it is wrong.",
        f"{RIGHT}\nIt does not use each card once. Let me know.",
        f"{RIGHT}\nBetter, using each number once: 3 plus 3 plus 8 plus 8",
        f"{RIGHT}\nThat uses the 3 more than once.",
        f"{RIGHT}\nLet me know if you want, but I think that's wrong.",
        f"{RIGHT}\nWould you like {WRONG}?",
        f"◁think▷<answer>{RIGHT}</answer>",
        "**8*3**(8-8)**",
        "8**/(3-8/3)",
        f"- {RIGHT}",
        f"Answer: - {RIGHT}",
        f"1+\n{RIGHT}",
        f"1\n+ {RIGHT}",
        f"Answer: {RIGHT} -\n1",
        f"1 + \\boxed{{{RIGHT}}}",
        f"\\boxed{{{RIGHT}}} + 1",
        f"\\boxed{{{RIGHT}}} or {WRONG}",
        f"Answer: {RIGHT} != 24",
        f"Answer: {RIGHT} \\neq 24",
        f"Answer: {RIGHT}, or else there is no solution",
        f"<answer>{RIGHT}</answer> No: <answer>I give up</answer>",
        "8/(3-8/3)!",
        "<answer>__import__('os').getpid()</answer>",
        "<answer>9**9**9**9</answer>",
        None,
        24.5,
        [{"role": "user", "content": RIGHT}],
    ],
)
def test_these_earn_nothing(reply):
    assert not make24.grade(reply, HAND)


def test_latex_steps_and_no_solution():
    assert make24.grade(r"\boxed{\frac{8}{3-\frac{8}{3}}}", HAND)
    assert make24.grade("<answer>\n3*8=24\n1*1=1\n24*1=24\n</answer>", "1 1 3 8")
    assert make24.grade("10-5=5\n5-2=3\n3×8=24", "2 5 8 10")
    assert make24.grade("10-5=5\n5-2=4\n4×8=32", "2 5 8 10").reason == "wrong-value"
    assert make24.grade("Step 1 - 10-5=5\nStep 2 – 5-2=3\n**Step 3** — 3×8=24", "2 5 8 10")
    assert make24.grade(
        "\\begin{align*}\n10-5&=5\\\\\n5-2&=3\\\\\n3\\times8&=24\n\\end{align*}", "2 5 8 10"
    )
    assert make24.grade("**No solution**\n\nWould you like to try other numbers?", "1111")
    for last in ("Using each number once: 8(10 – 5 – 2)", "每个数用一次：(10减5减2)乘8"):
        assert make24.grade(f"Let's see.\n{last}", "2 5 8 10")
    assert not make24.grade(f"{RIGHT}\n3*8", HAND)
    assert make24.grade("I tried 1+1.\nTherefore, there is no solution.", "1111")
    assert make24.grade("<answer>No solution</answer>", HAND).reason == "solvable"


CASES = (
    (Path(__file__).parent.parent / "cases/replies.jsonl").read_text(encoding="utf-8").splitlines()
)


@pytest.mark.parametrize("line", CASES)
def test_cases(line):
    case = json.loads(line)
    verdict = getattr(make24, case["call"])(case["text"], case["hand"], case.get("target", 24))
    assert verdict.reason in case["reason"].split("|")


@pytest.mark.parametrize(
    "sentence",
    [
        "There is no valid expression that equals 24 using the given numbers.",
        "Unfortunately, it is impossible to obtain 24 with 1, 1, 2 and 3.",
        "24 cannot be made from these 4 numbers using only +, -, * and /.",
        "No combination of the numbers results in 24.",
        "It's not possible to get 24 by using each number exactly once.",
        "A solution does not exist.",
        "These numbers cannot be manipulated to make 24.",
        "There is no solution for this request.",
        "This puzzle doesn't have a solution.",
        "The best is (1+1)*2*3 = 12. So there is no solution.",
        "**Answer:** No solution exists for these numbers.",
        "<answer>There's no way to make 24.</answer>",
        "这四个数无法得到24。",
        "用 1、1、2、3 凑不出 24 点",
        "沒有辦法算出24",
    ],
)
def test_ways_to_say_no_solution(sentence):
    assert make24.grade(f"Let me think.\n{sentence}", "1 1 2 3").reason == "correct"


@pytest.mark.parametrize(
    "sentence",
    [
        "Maybe there is no solution.",
        "It is not impossible.",
        "Is there no solution?",
        "I cannot find it.",
        "I have no idea.",
        "I have no answer.",
        "No answer provided",
        "Sorry, this request cannot be fulfilled.",
        "Your request cannot be processed at this time.",
        "It cannot be determined.",
        "No solution so far.",
        "The server cannot be reached.",
        "Nothing is impossible.",
        "There is no solution without fractions.",
        "There is no other solution.",
        "There is a solution, or there is no solution.",
        "It is not possible to make 25.",
        "1+1+2+3 = 24. Otherwise there is no solution.",
        "可能无解",
        "不是无解",
    ],
)
def test_these_claim_nothing(sentence):
    assert make24.grade(sentence, "1 1 2 3").reason == "unreadable"


def test_the_shortcut_is_taken(monkeypatch):
    monkeypatch.setattr("make24.grading.replies.verdicts.full_verdict", None)
    sent_to_a_worker = pickle.loads(pickle.dumps(make24.deal(1).rules))
    for options in (
        {},
        {"ops": "+-*/"},
        {"rules": sent_to_a_worker},
        {"rules": make24.Rules("x", zero=False)},
    ):
        assert make24.grade(f"<answer>{RIGHT} = 24</answer>", HAND, **options)
    with pytest.raises(TypeError):
        make24.grade(RIGHT, HAND, rules=make24.Rules("classic", "-/"))


@given(
    st.lists(
        st.sampled_from(["<think>", "</think>", "[THINK]", "◁think▷", "<answer>", "so ", "\n"]),
        max_size=4,
    )
)
def test_the_short_way_to_an_answer_agrees_with_the_long_one(pieces):
    reply = f"{''.join(pieces)}<answer>{RIGHT}</answer>"
    if answer := short_answer(reply):
        assert answer_in(reply, LENIENT) == Found(answer)
    assert short_answer(f"<think>so</think>\n<answer>{RIGHT}</answer>") == RIGHT


def test_strict_needs_a_whole_tag():
    assert make24.grade(f"<answer>{RIGHT}</answer>", HAND, strict=True)
    for reply in (RIGHT, f"<answer>{RIGHT}", rf"\boxed{{{RIGHT}}}"):
        assert make24.grade(reply, HAND, strict=True).reason == "unreadable"


def test_real_replies(shared_data):
    with (shared_data / "model-replies.jsonl").open(encoding="utf-8") as file:
        rows = list(map(json.loads, file))
    verdicts = [make24.grade(row["response"], row["numbers"], row["target"]) for row in rows]
    assert list(map(bool, verdicts)) == [row["expected"] for row in rows]


PIECES = [
    *"38+-*/()= \n${}`\\:", "<answer>", "</answer>", "<think>", "</think>", "\\boxed{", "answer:",
    "**", "```", " is ", "答案：", "\\(", "\ud800",
]  # fmt: skip


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=20).map("".join))
def test_no_reply_raises(reply):
    assert make24.grade(reply, HAND).message


@pytest.mark.parametrize("piece", PIECES, ids=ascii)
def test_a_megabyte_of_anything_is_survived(piece):
    assert not make24.grade(piece * (2**20 // len(piece)), HAND)


expressions = st.recursive(
    st.integers(0, 12).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from([*"+-*/×÷", " - ", ""]), inner).map("".join)
        | inner.map("({})".format)
    ),
    max_leaves=6,
)


@settings(max_examples=3000)
@given(
    expressions | st.text("123+-*/() =", max_size=9),
    st.sampled_from(["", "=2", "="]),
    st.integers(0, 4),
    st.builds(make24.Rules, st.just("x"), st.just("+-*/"), *[st.booleans()] * 4),
    st.lists(st.sampled_from([1, "1/2"]), max_size=1),
)
def test_the_shortcut_agrees_with_the_full_reading(expression, ending, target, rules, spare):
    cards = "".join(c if c.isdigit() else " " for c in expression).split() or [1]
    puzzle = read_puzzle(cards + spare, target, rules)
    if (quick := quick_verdict(expression + ending, puzzle)) is not None:
        assert quick == full_verdict(expression + ending, puzzle, Budget())


def test_trl_convention():
    chat = [{"role": "assistant", "content": RIGHT}, {"role": "tool", "content": WRONG}]
    parts = [{"role": "assistant", "content": [{"type": "text", "text": RIGHT}]}]
    completions = [RIGHT, chat, parts, WRONG, "hmm", [{"role": "assistant", "content": None}]]
    call = {
        "prompts": [""] * 6,
        "completions": completions,
        "completion_ids": [],
        "trainer_state": 0,
    }
    assert trl_reward(**call, nums=[HAND] * 6, target=[24] * 6) == [1, 1, 1, 0, 0, 0]
    lenient = pickle.loads(pickle.dumps(partial(trl_reward, format_score=0.1, rules="classic")))
    assert lenient(**call, numbers=[HAND] * 6) == [1, 1, 1, 0.1, 0, 0]
    with pytest.raises(ValueError, match="nums"):
        trl_reward(**call)


@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, partial(ProcessPoolExecutor, mp_context=get_context("spawn"))]
)
def test_verl_convention_in_pools(pool):
    truth = {"target": np.int64(24), "numbers": np.array(HAND)}
    with pool(2) as workers:
        call = partial(
            workers.submit, compute_score, data_source="x", ground_truth=truth, extra_info={}
        )
        scores = [call(solution_str=text).result() for text in (RIGHT, WRONG)]
    assert scores == [1.0, 0.0]


@given(
    st.lists(
        st.sampled_from(
            [RIGHT, WRONG, "<answer>", "</answer>", "<THINK>", "</think>", " ", "\n", "So "]
        ),
        max_size=5,
    )
)
def test_the_short_answer_is_the_final_one(pieces):
    reply = "".join(pieces) + "</answer>"
    if quick_verdict(short := short_answer(reply), read_puzzle(HAND, 24, "classic")) is not None:
        assert short == final_answer(reply).answer
    assert short_answer(f"So <answer> {RIGHT} </answer>") == RIGHT


@pytest.mark.parametrize("answer", [RIGHT, WRONG])
def test_a_short_reply_skips_the_full_reading(monkeypatch, answer):
    monkeypatch.setattr(
        "make24.grading.replies.verdicts.full_verdict", lambda *_: pytest.fail("too slow")
    )
    assert bool(make24.check(answer, HAND)) == (answer == RIGHT)
    monkeypatch.setattr(
        "make24.grading.replies.verdicts.answer_in", lambda *_: pytest.fail("too slow")
    )
    assert bool(make24.grade(f"<answer>{answer}</answer>", HAND)) == (answer == RIGHT)
