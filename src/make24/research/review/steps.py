"""A verdict on every step of written work, and whether its position can still be won."""

import re

from make24.engine import search
from make24.engine.checking.verdict import correct
from make24.engine.model.errors import SearchLimitError
from make24.engine.model.numbers import Number
from make24.engine.model.operators import BASIC
from make24.engine.model.puzzle import Puzzle
from make24.research.review.walk import ReviewedStep, Walk
from make24.research.review.written_work import (
    calculations_of,
    claimed_values,
)

_WHOLE = "([1-9][0-9]{0,17})"
_WHOLE_STEP = re.compile(
    rf"({_WHOLE} ?([-+*/]) ?{_WHOLE} ?= ?{_WHOLE})(?: \(left: ([0-9 ]{{1,99}})\))?(?:\n|\Z)"
).match


def review_work(work: str, puzzle: Puzzle, budget: search.Budget) -> list[ReviewedStep]:
    return quick_review(work, puzzle, budget) or full_review(work, puzzle, budget)


def quick_review(work: str, puzzle: Puzzle, budget: search.Budget) -> list[ReviewedStep] | None:
    """Of the commonest work: a true step on whole numbers on each line. Any other gives None."""
    rules, target, values = puzzle.rules, puzzle.target, list(puzzle.numbers)
    if not rules.is_basic or any(type(value) is not int for value in values):
        return None
    steps, start, message = list[ReviewedStep](), 0, correct().message
    while start < len(work):
        if not (line := _WHOLE_STEP(work, start)):
            return None
        text, first, sign, second, result, claim = line.groups()
        a, b, value = int(first), int(second), int(result)
        is_true = b * value == a if sign == "/" else BASIC[sign](a, b) == value
        if not (is_true and sign in rules.operators and _take(values, a) and _take(values, b)):
            return None
        values.append(value)
        if claim is not None and claimed_values(claim) != sorted(values):
            return None
        left, span = tuple(values), (start, start + len(text))
        solvable = value == target if len(left) == 1 else _can_make(left, puzzle, budget)
        steps.append(
            ReviewedStep(len(steps) + 1, "correct", message, left, solvable, False, text, span)
        )
        start = line.end()
    return steps


def _take(values: list[Number], value: int) -> bool:
    """The latest of equal values goes first."""
    if is_there := value in values:
        del values[-1 - values[::-1].index(value)]
    return is_there


def _can_make(values: tuple[Number, ...], puzzle: Puzzle, budget: search.Budget) -> bool | None:
    try:
        return search.is_solvable(Puzzle(values, puzzle.target, puzzle.rules), budget)
    except SearchLimitError:
        return None


def full_review(work: str, puzzle: Puzzle, budget: search.Budget) -> list[ReviewedStep]:
    walk, steps = Walk(work, puzzle, budget), list[ReviewedStep]()
    is_one_line = len(work.splitlines()) < 2
    for calculation in calculations_of(work, puzzle):
        if step := walk.judge(calculation):
            line = len(steps) + 1 if is_one_line else calculation.line
            steps.append(walk.record(step, line, (calculation.start, calculation.end)))
    return steps
