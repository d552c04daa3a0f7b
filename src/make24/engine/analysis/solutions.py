"""The really different solutions of a puzzle."""

from collections.abc import Callable, Iterator

from make24.engine import search
from make24.engine.analysis.sameness import IdeaKeys, algebra_key, idea_key
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.expression import Expression
from make24.engine.model.limits import MAX_CARDS_LISTED
from make24.engine.model.puzzle import Puzzle
from make24.language import _

SAMENESS: dict[str, Callable[[Expression], str]] = {
    "idea": idea_key,
    "algebra": algebra_key,
    "form": str,
}


def distinct_solutions(
    puzzle: Puzzle, budget: search.Budget, distinct: str = "idea"
) -> Iterator[Expression]:
    """The most natural solution of each class. The first is the one that `find` gives."""
    if not isinstance(distinct, str) or distinct not in SAMENESS:
        raise InputError(f"{quoted(distinct)} is not one of {', '.join(SAMENESS)}.")
    if len(puzzle.numbers) > MAX_CARDS_LISTED:
        raise InputError(
            _("All solutions can be listed for at most {limit} cards.").format(
                limit=MAX_CARDS_LISTED
            )
        )
    return _one_of_each(puzzle, budget, distinct)


def _one_of_each(puzzle: Puzzle, budget: search.Budget, distinct: str) -> Iterator[Expression]:
    first = search.find(puzzle, budget)
    if first is None:
        return
    yield first
    key = IdeaKeys() if distinct == "idea" else SAMENESS[distinct]
    yield from search.others(puzzle, budget, first, distinct, key)
