"""Which solutions a key shows, and which first steps the support version is given."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from make24.engine.analysis.ideas import MOST_IDEAS, ideas_of
from make24.engine.analysis.times_tables import within_the_tables
from make24.engine.model.budget import Budget
from make24.engine.model.expression import Expression, Step, Unary, steps
from make24.engine.model.puzzle import Puzzle
from make24.language import _
from make24.teaching.paper.options import SheetOptions

_MOST_CARDS_COUNTED = 4  # a larger hand has too many ideas to count them quickly
_FEW_IDEAS = 3  # for such a hand, and on the back of a cut-out
_MOST_IN_A_COLUMN = 20
_FEWEST_FIRST_STEPS = 2


class Entry(NamedTuple):
    solutions: list[Expression]
    count_note: str


def key_entry(puzzle: Puzzle, options: SheetOptions, budget: Budget) -> Entry:
    """A solution for each idea that there is room for. One within the times tables may lead."""
    is_small = len(puzzle.numbers) <= _MOST_CARDS_COUNTED and not puzzle.rules.allow
    ideas = ideas_of(puzzle, budget, MOST_IDEAS if is_small else _FEW_IDEAS)
    budget.check()  # so a list that is not complete is a long one
    found = ideas.solutions
    if options.times_tables and (plain := within_the_tables(puzzle, budget)):
        same = ideas.place_of(plain)
        found = [plain, *(each for place, each in enumerate(found) if place != same)]
    shown = found[: _MOST_IN_A_COLUMN if is_small and options.style != "cutouts" else _FEW_IDEAS]
    return Entry(shown, _count_note(len(shown), len(found), ideas.complete))


def _count_note(shown: int, count: int, is_complete: bool) -> str:
    if not is_complete:
        return _("{count} ideas, and more").format(count=shown)
    if shown < count:
        return _("{shown} of {count} ideas").format(shown=shown, count=count)
    if count == 1:
        return _("1 idea")
    return _("{count} ideas").format(count=count) if count else ""


def first_steps(
    puzzles: list[Puzzle], entry_of: Callable[[Puzzle], Entry]
) -> dict[Puzzle, Step | Unary]:
    """For a third of the hands, from the top. Each begins the key's first solution."""
    # A step that makes the target is the answer itself, or looks like it to a child.
    helpful = (
        (puzzle, step)
        for puzzle in puzzles
        for solution in entry_of(puzzle).solutions[:1]
        for step in islice(steps(solution), 1)
        if step.value != puzzle.target
    )
    return dict(islice(helpful, max(_FEWEST_FIRST_STEPS, (len(puzzles) + 1) // 3)))
