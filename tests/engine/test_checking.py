import json
import re
from pathlib import Path

import oracle
import pytest
from conftest import cases
from hypothesis import given, settings
from hypothesis import strategies as st

import make24
from make24.engine.checking.verdict import REASONS

LINES = (
    (Path(__file__).parent.parent / "cases/answers.jsonl").read_text(encoding="utf-8").splitlines()
)

ANSWERS = {
    ("3 3 8 8", "correct"): [
        r"\boxed{\dfrac{8}{3-\frac83} = 24}",
        r"\[ 8 \div \left( 3 - 8 \div 3 \right) \]",
        r"$$8 / \{3 - [8/3]\}$$",
        "8÷3=8/3，3－8/3＝1/3，8÷1/3＝24。",
        "8/3 = 8/3\r\n3 - 8/3 = 1/3\r\n8 / (1/3) = 24\r\n",
        "8/(3-8/3)\n= 8/(1/3)\n= 24",
        r"\begin{aligned} 8/(3-8/3) &= 8/(1/3) \\ &= 24 \end{aligned}",
        "答：8÷【3－8÷3】＝24",
        "The answer is 8/(3-8/3).",
        "8除以(3减8除以3)等于24",
        "8/(3-\n8/3) =",
    ],
    ("1 4 4 9", "correct"): [
        "1. 9-4=5\n2. 5+1=6\n3. 6×4=24",
        "1) 9-4=5\n2) 5+1=6\n3) 6×4=24",
        "- 9-4=5\n- 5+1=6\n- 6×4=24",
        "Step 1: 9-4=5. Step 2: 5+1=6. Step 3: 6*4=24.",
        "①9-4=5 ②5+1=6 ③6×4=24",
        "9-4=5 5+1=6 6×4=24",
        "9 - 4 = 5 (left: 1 4 5)\n5 + 1 = 6 (left: 4 6)\n6 * 4 = 24 (left: 24)",
        "9-4=5, then (5+1)*4=24",
        "9-4=5 → 5+1=6 → 6*4=24",
        "5=9-4; 6=5+1; 24=6*4",
        "9-4=5; 5+1=6; 6*4=24; (9-4+1)*4=24",
        "24 = 6*4 = (9-4+a)4",
        "4-9=-5; 1-(-5)=6; 6*4=24",
        "-4*(4-9-1)",
        "9一4=5，+1=6，×4=24",
        "(9 一 4十1)×4",
        "1. 9-4=5 2. 5+1=6 3. 6*4=24",
        "9-4=5, and then 5+1=6 and finally 6*4=24!",
    ],
    ("1 4 4 9", "wrong-value"): [
        "(9-4+1)*4 = 25",
        "(9-4+1)*4 = 5*4 = 24",
        "1+4+4+9 = 24",
        "9-4=5; 5+1=6; 6+4=10",
    ],
    ("1 4 4 9", "wrong-numbers"): [
        "9-4=5; 5+1=6",
        "9-4=5; 9-5=4; 4*4=16",
        "1+4+4+9; (9-4+1)*4",
        "4*6 = (9-4+1)*4",
        "9/(4-4)",
    ],
    ("1 2 3 4", "forbidden-operator"): [
        "2^3*(4-1)", "2³*(4-1)", "√4*1*2*3", r"\sqrt{4}*1*2*3", "sqrt(4)*1*2*3", "4%3*2*1",
        "(1+3)!*(4-2)", "2^{3}*(4-1)",
    ],
    ("1 2 3 4", "unreadable"): [
        "1 2 3 4", "1*2*3*4)", "(1+2+3]*4", "1*2*3*", "*1*2*3*4", "1*2*3*4()", "=", "1++2*3*4",
        r"\frac{1}", r"4\frac{1}{2}*3", "1*2*3*4 or no solution", "__import__('os')", "1e1+2*3+4",
        "(" * 201 + "1*2*3*4" + ")" * 201, "1+" * 30000 + "1", "-" * 3000 + "1", "4**", "\0",
    ],
    ("1 1 1 1", "correct"): [
        "No solution.", "IMPOSSIBLE!", "There is no solution", "没有解", "沒有答案", "此题无解。",
        r"\boxed{\text{No solution}}", "It can't be done", "**unsolvable**",
    ],
    ("1½ 16", "correct"): ["1½×16", "3/2*16", "1.5*16"],
    ("0 1 5 5", "wrong-numbers"): ["-1+5*5+0"],
    ("0 1 5 5", "forbidden-operator"): ["-(1-5*5)+0"],
    ("-4 -6 1 1", "correct"): ["-4*-6*1*1", "(−4)×(−6)×1÷1"],
    ("1/2 1 2 24", "correct"): ["(1/2+1/2)*24", "24*1/2*2*1", r"\frac{1}{2} \cdot 2 \cdot 24 / 1"],
    ("1/2 3 4 1", "correct"): ["3×4÷1/2×1", "3*4/½*1"],
    ("1/2 3 4 1", "wrong-numbers"): ["3*4*2*1"],
}  # fmt: skip


@pytest.mark.parametrize("line", LINES)
def test_cases(line):
    case = json.loads(line)
    options = {key: case[key] for key in ("target", "rules") if key in case}
    verdict = make24.check(case["answer"], case["hand"], **options)
    assert verdict.reason == case["reason"]
    assert bool(verdict) == (case["reason"] == "correct")


@pytest.mark.parametrize(
    ("hand", "reason", "answer"),
    [(*key, answer) for key, answers in ANSWERS.items() for answer in answers],
    ids=lambda text: ascii(text[:30]),
)
def test_other_spellings(hand, reason, answer):
    assert make24.check(answer, hand).reason == reason


@pytest.mark.parametrize(
    ("answer", "hand", "options", "message"),
    [
        ("8+8+8", "3 3 8 8", {}, "You used 8 three times; the hand has two."),
        ("3*8+8/3", "3 3 8 8", {}, "That makes 80/3, not 24."),
        ("1+2+3=6×4=24", "1 2 3 4", {}, "Both sides of an equals sign"),
        ("8/2=4+2=6*4=24", "8 2 2 4", {}, "Both sides of an equals sign"),
        ("1+2+3×4=24", "1 2 3 4", {}, "makes 15, not 24. Brackets are missing"),
        ("8/3=2.670; 3-2.670=0.33; 8/0.33=24", "3 3 8 8", {}, "2.670 is rounded"),
        ("8/(3-2.67)", "3 3 8 8", {}, "2.67 is not one of your cards"),
        ("(10*10-4)/4", "101044", {}, '"101044" was read as one card'),
        ("no solution", "101044", {}, "Put spaces between cards"),
        ("3*8", "3 3 8 8", {}, "You left out 3, 8."),
        ("4*6", "3 3 8 8", {}, "4 is not one of your cards."),
        ("8/(3-8/3)", "3 3 8 8", {"rules": "whole"}, "8 ÷ 3 is not a whole number."),
        ("8/(3-8/3)", "3 3 8 8", {"ops": "+-*"}, "You may not use ÷"),
        ("5-5+4*6", "4 5 5 6", {"rules": "countdown"}, "5 − 5 is 0."),
        ("20-(-4)", "20 4", {"ops": "-"}, "a minus sign must stand between"),
        ("*".join(["9" * 100] * 100), ["9" * 100] * 100, {}, "That makes 999"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_messages(answer, hand, options, message):
    assert message in make24.check(answer, hand, **options).message


def test_no_solution_past_the_limit_is_unknown():
    primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]
    assert make24.check("no solution", primes, 5999999989, timeout=0.05).reason == "unknown"


PIECES = [*"1234+-*/()[]{}=;,.\n x÷^!%√½²J~⅟", r"\frac", r"\boxed", "**", "24", "0", "1/2"]


@pytest.mark.slow
@settings(max_examples=3000)
@given(
    st.text() | st.lists(st.sampled_from(PIECES)).map("".join),
    st.sampled_from(["1 2 3 4", "0 -1 1/2"]),
)
def test_any_text_gets_a_verdict(text, hand):
    assert make24.check(text, hand).reason in REASONS


def written(tree):
    return (
        f"({written(tree[1])}{tree[0]}{written(tree[2])})" if type(tree) is tuple else f"({tree})"
    )


@given(st.lists(st.integers(-3, 9), min_size=3, max_size=3), oracle.presets, st.integers(0, 6))
def test_exactly_the_oracles_solutions_are_correct(hand, rules, target):
    legal = {tree for value, tree in oracle.all_trees(hand, rules) if value == target}
    for _, tree in oracle.all_trees(hand):
        assert bool(make24.check(written(tree), hand, target, rules)) == (tree in legal)


@pytest.mark.parametrize("case", cases("checks.jsonl"), ids=lambda case: ascii(case["text"]))
def test_verdicts_and_messages(case):
    verdict = make24.check(case["text"], case["hand"], case["target"], **case.get("options", {}))
    assert verdict.reason in case["reason"].split("|")
    assert case.get("says", "") in verdict.message
    assert case.get("never", "\0") not in verdict.message


@pytest.mark.parametrize("mark", ["~", " ~", "'", "’", '"', "`", "…", "...", "\u0307", "?", "r"])
@pytest.mark.parametrize("form", ["4*4+4/.4@", "4/.4@+4*4", "4*4+4/0.4@ = 26", "$4*4+4/.4@$"])
def test_a_mark_that_may_change_a_value_is_never_dropped(mark, form):
    assert make24.check(form.replace("@", ""), "4444", 26, "fours")
    answer = form.replace("@", mark)
    assert not make24.check(answer, "4444", 26, "fours")
    assert not make24.grade(f"<answer>{answer}</answer>", "4444", 26, "fours")


@pytest.mark.parametrize("answer", ["~4*6", "4*~6", "(4)&(6)", "2点4", "2♠4", "~~4*6~~"])
def test_other_marks_that_change_a_value(answer):
    assert make24.check(answer, "4 6").reason == "unreadable"
    assert not make24.check(answer, "2 4", allow="join")


@pytest.mark.parametrize("answer", ['"4/.4+4*4"', "'4*4+4/.4'", "`4*4+4/.4`", r"4~\times~4+4/.4"])
def test_marks_that_change_nothing(answer):
    assert make24.check(answer, "4444", 26, "fours")


@pytest.mark.parametrize(
    "answer",
    [
        "9-5=4 4+2=6 6*4",
        "9 - 5 = 4  4 + 2 = 6  6 × 4 = 24",
        "9-5=4 (4+2)*4=24",
        "5-9=-4 2-(-4)=6 6*4=24",
        "5-9=-4 -4-2=-6 -6*-4=24",
        "(9-5+2)*4 = 6 (4) = 24",
    ],
)
def test_steps_with_spaces_between_them(answer):
    assert make24.check(answer, "9 5 2 4", allow="negate")


@pytest.mark.parametrize(
    ("exponent", "hand", "is_allowed"),
    [
        ("-(3-1)", "3 1", True),
        ("-2*(3-2)", "2 3 2", True),
        ("-1-1", "1 1", False),
        ("-(1+1)", "1 1", False),
        ("2*(-1)^3", "2 1 3", False),
        ("-√2*√2", "2 2", False),
        ("(√2-√8)*√2", "2 8 2", True),
    ],
)
def test_a_minus_in_an_exponent_counts_only_if_it_can_be_turned_away(exponent, hand, is_allowed):
    puzzle = f"5^({exponent})", f"5 {hand}", "1/25"
    assert bool(make24.check(*puzzle, allow="power,root")) == is_allowed
    assert make24.check(*puzzle, allow="power,root,negate")


@given(st.lists(st.integers(1, 9), min_size=3, max_size=4), st.data())
def test_missing_brackets_are_named_exactly_when_brackets_would_do(hand, data):
    signs = [data.draw(st.sampled_from("+-*/")) for _ in hand[1:]]
    answer = "".join(f"{card}{sign}" for card, sign in zip(hand, [*signs, ""], strict=True))
    trees = oracle.trees_in_order(hand)
    made = {value for value, tree in trees if re.sub(r"[()]", "", written(tree)) == answer}
    for target in (made | {24}) - {oracle.python_value(answer)}:
        assert ("Brackets" in make24.check(answer, hand, target).message) == (target in made)


def test_a_long_calculation_stops_at_the_limit():
    answer = "=".join(["(((√2+√3+√5+√7)^8)^8)^8"] * 190)
    arguments = answer, "2 3 5 7 8 8 8", 24, "year", 0.1
    assert "time limit" in make24.check(*arguments).message
    assert "time limit" in make24.review(*arguments)[0].message
    assert make24.check("2^3*3", "2 3 3", timeout=0, allow="power")
