"""A puzzle's different ideas, for showing to a player: a short list, found quickly."""

from dataclasses import dataclass
from functools import cached_property

from make24.engine import search
from make24.engine.analysis.sameness import idea_key
from make24.engine.analysis.solutions import distinct_solutions
from make24.engine.model.errors import SearchLimitError
from make24.engine.model.expression import Expression
from make24.engine.model.puzzle import Puzzle
from make24.language import _

MOST_IDEAS = 30


@dataclass(frozen=True)
class Ideas:
    solutions: list[Expression]
    complete: bool

    @cached_property
    def _places(self) -> dict[str, int]:
        return {idea_key(solution): place for place, solution in enumerate(self.solutions)}

    def place_of(self, solution: Expression) -> int | None:
        return self._places.get(idea_key(solution))

    def naming(self, solution: Expression) -> str:
        """Which idea a solution is, in a sentence."""
        place, count = self.place_of(solution), len(self.solutions)
        if place is None:
            return _("That is a rare idea: it is not among the simplest ones.")
        if not self.complete:
            return _("That was idea {number} of many.").format(number=place + 1)
        if count == 1:
            return _("That was the only idea for this hand.")
        return _("That was idea {number} of {count}.").format(number=place + 1, count=count)


def ideas_of(
    puzzle: Puzzle, budget: search.Budget, most: int = MOST_IDEAS, first: Expression | None = None
) -> Ideas:
    """The simplest first, unless a solution is given to stand `first` for its own idea.

    Raises SearchLimitError only if the limit comes before the first idea.
    """
    found, first_key = ([first], idea_key(first)) if first else ([], None)
    try:
        for solution in distinct_solutions(puzzle, budget):
            if first and idea_key(solution) == first_key:
                continue
            if len(found) == most:
                return Ideas(found, False)
            found.append(solution)
    except SearchLimitError:
        if not found:
            raise
        return Ideas(found, False)
    return Ideas(found, True)
