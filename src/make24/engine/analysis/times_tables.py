"""Solutions for the youngest pupils."""

from itertools import islice

from make24.engine.analysis.solutions import distinct_solutions
from make24.engine.model.budget import Budget
from make24.engine.model.expression import Expression, Step, Unary, steps
from make24.engine.model.puzzle import Puzzle

_TABLES = range(2, 11)
_MOST_TRIED = 60


def within_the_tables(puzzle: Puzzle, budget: Budget) -> Expression | None:
    """A solution that needs only the times tables up to 10 × 10, and no trick such as 9 ÷ 9."""
    solutions = islice(distinct_solutions(puzzle, budget, "form"), _MOST_TRIED)
    return next((tree for tree in solutions if all(map(_is_plain, steps(tree)))), None)


def _is_plain(step: Step | Unary) -> bool:
    if not isinstance(step, Step):
        return False
    first, second = (operand.value for operand in step.operands)
    if any(step.value == part.value for operand in step.operands for part in operand.operands):
        return False  # it undoes the step before
    if step.operator == "*":
        return first in _TABLES and second in _TABLES
    if step.operator == "/":
        return second in _TABLES and step.value in _TABLES
    return step.operator in "+-" and all(n in range(1, 101) for n in (first, second, step.value))
