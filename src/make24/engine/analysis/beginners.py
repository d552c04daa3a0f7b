"""How a hand looks to a beginner. docs/learning.md explains the formula."""

from dataclasses import replace
from math import log

from make24.engine import search
from make24.engine.analysis.difficulty import READING_SECONDS, level_and_seconds
from make24.engine.analysis.techniques import Plan
from make24.engine.model.budget import Budget
from make24.engine.model.expression import steps
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import CLASSIC

_PAR_WEIGHT, _ADDING_WEIGHT = 0.65, 0.43
_LEAST_SEARCH_SECONDS = 0.01


def hardness(puzzle: Puzzle, budget: Budget) -> float:
    """It ranks solvable hands by the time that beginners take, and predicts no time."""
    _level, par = level_and_seconds(replace(puzzle, rules=CLASSIC), budget) or (0, 0)
    score = _PAR_WEIGHT * log(max(par - READING_SECONDS, _LEAST_SEARCH_SECONDS))
    return score - _ADDING_WEIGHT if adding_suffices(puzzle, budget) else score


def adding_suffices(puzzle: Puzzle, budget: Budget) -> bool:
    return search.is_solvable(replace(puzzle, rules=replace(CLASSIC, operators="+-")), budget)


def pattern_of(plan: Plan) -> str:
    """The plan's technique, or a finer name where a beginner meets its forms one at a time."""
    technique, core = plan.technique, plan.core
    has_two_parts = all(operand.operands for operand in core.operands)
    if technique == "sum":
        return "add" if all(step.operator == "+" for step in steps(core)) else "subtract"
    if technique == "make-one":
        return "make-one" if any(part.operands for part in plan.idle) else "use-one"
    if technique == "factor-pair" and plan.idle:
        return "spare-one"
    if technique == "factor-pair" and has_two_parts:
        return "two-factors"
    if technique == "adjust" and has_two_parts:
        return "two-terms"
    return technique
