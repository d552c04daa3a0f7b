"""In Learn the child does the sums: a new card stays face down until she has given its value."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import TypedDict

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.expression import Step
from make24.engine.model.numbers import Number
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.hands import read_number
from make24.engine.notation.writing import step_text, unicode_number
from make24.language import _
from make24.play.round.state import Move, Round

TIMES_TABLES = range(2, 13)
_USUAL_STAGES = range(5, 14)
_MOST_DOTS_ACROSS, _WRONG_VALUES_UNTIL_TOLD = 13, 2


class DotsView(TypedDict):
    rows: int
    columns: int


class LineView(TypedDict):
    """Only for drawing, so floats will do."""

    start: float
    end: float
    given: float
    jump: str


class SumView(TypedDict):
    question: str
    keys: list[str]
    remark: str
    dots: DotsView | None
    line: LineView | None


def asks_sums(setting: str, stage: int) -> bool:
    return setting == "on" or (setting != "off" and stage in _USUAL_STAGES)


def step_to_ask(before: Round, move: Move, after: Round) -> Step | None:
    """One that was tapped, or typed with no result. A whole answer is taken as it is."""
    latest = after.position.latest
    if len(after.table) != len(before.table) - 1 or not isinstance(latest, Step):
        return None
    if isinstance(move, str):
        is_one_step = len(re.findall(r"\d+|\b[AJQKajqk]\b", move)) == 2
        return latest if is_one_step and len(before.puzzle.numbers) > 2 else None
    return latest


def face_down(state: Round, asked: list[Move], budget: Budget) -> tuple[Round, Step] | None:
    """The round as it will be when she has given the value of that step."""
    with suppress(InputError):
        for move in asked:
            after = state.play(move, budget)
            if step := step_to_ask(state, move, after):
                return after, step
    return None


def read_value(typed: str, step: Step) -> Number | None:
    """None if it is no lone number, and so may be a whole answer."""
    text = plain_signs(typed).strip(" =.。")
    if re.fullmatch(r"-?\d+" if step.value.denominator == 1 else r"-?\d+([/.]\d+)?", text):
        with suppress(InputError):
            return read_number(text)
    return None


def times_fact(step: Step) -> str:
    """Such as "3x8", for 8 × 3 or 24 ÷ 3. Empty for any step outside the tables."""
    factors = sorted([step.left.value if step.operator == "*" else step.value, step.right.value])
    is_in_the_tables = step.operator in "*/" and all(each in TIMES_TABLES for each in factors)
    return "x".join(map(str, factors)) if is_in_the_tables else ""


def sum_view(step: Step, typed: str, has_fractions: bool) -> SumView:
    """`typed` has her latest wrong values for it."""
    given = [
        Fraction(each)
        for each in typed.split()
        if re.fullmatch(r"-?\d{1,99}(/[1-9]\d{0,99})?", each)
    ]
    whole = step_text(step)
    question = whole.rpartition(" = ")[0]
    keys = [*"1234567890", *(("-", "/") if has_fractions else ())]
    view = SumView(question=question, keys=keys, remark="", dots=None, line=None)
    if not given:
        return view
    left, right, wrong = step.left.value, step.right.value, unicode_number(given[-1])
    rows, columns = (left, right) if step.operator == "*" else (right, step.value)
    sizes = range(1, _MOST_DOTS_ACROSS + 1)
    if step.operator in "*/" and rows in sizes and columns in sizes:
        view["dots"] = {"rows": int(rows), "columns": int(columns)}
        product = _("It is not {wrong}. Here are {left} rows of {right}. Count the dots.")
        quotient = _("It is not {wrong}. Here are {left} dots in {right} rows. Count one row.")
        message = product if step.operator == "*" else quotient
    else:
        view["line"] = {
            "start": float(left),
            "end": float(step.value),
            "given": float(given[-1]),
            "jump": question.partition(" ")[2],
        }
        message = _("It is not {wrong}. Start at {left}, and see where the jump lands.")
    if len(given) >= _WRONG_VALUES_UNTIL_TOLD:
        message = _("It is not {wrong}. Look: {sum}.")
    numbers = {"left": unicode_number(left), "right": unicode_number(right)}
    view["remark"] = message.format(wrong=wrong, sum=whole, **numbers)
    return view
