"""The smaller puzzles that a trace for training must not pass through, and so solve."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice

from make24.engine import search
from make24.engine.analysis.solutions import distinct_solutions
from make24.engine.dealing.dataset_sampler import SECONDS_A_PUZZLE, Drawn, puzzle_id, split_of
from make24.engine.dealing.filters import Exclusions
from make24.engine.model.expression import Expression, steps
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.model.numbers import Number
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules

USUAL_SIZE = 4
_FEWEST_EXCLUDED = 3  # numbers. Two are a single step, which no trace could do without.
_MOST_TRIED = 100  # solutions


@dataclass(frozen=True)
class HeldOut:
    """Those of the test split with at least `fewest` numbers, and any that are excluded."""

    test_share: Fraction = Fraction(0)
    fewest: int = USUAL_SIZE
    excluded: Exclusions = field(default_factory=Exclusions)

    def __bool__(self) -> bool:
        return bool(self.test_share or self.excluded)

    def has(self, table: tuple[Number, ...], puzzle: Puzzle) -> bool:
        """For the numbers that are left on the way to the puzzle's target."""
        if len(table) >= _FEWEST_EXCLUDED and self.excluded.has(table, puzzle.target):
            return True
        if not self.test_share or len(table) < self.fewest:
            return False
        hand = tuple(number for number in table if isinstance(number, int))
        identity = puzzle_id(hand, int(puzzle.target), in_order=puzzle.rules.in_order)
        return len(hand) == len(table) and split_of(identity, self.test_share) == "test"

    def solution(self, puzzle: Puzzle, budget: search.Budget) -> Expression | None:
        """The first that passes through none, if one is found."""
        first = search.find(puzzle, budget)
        if first is None or self._avoids(first, puzzle):
            return first
        if len(puzzle.numbers) > MAX_CARDS_RATED:  # another puzzle is quicker to find
            return None
        others = islice(distinct_solutions(puzzle, budget, "form"), _MOST_TRIED)
        return next((each for each in others if self._avoids(each, puzzle)), None)

    def with_clean_solution(self, drawn: Drawn, rules: Rules) -> Drawn | None:
        if drawn.solution is None:
            return drawn
        puzzle = Puzzle(tuple(drawn.nums), drawn.target, rules)
        budget = search.Budget(SECONDS_A_PUZZLE)
        if (solution := self.solution(puzzle, budget)) is None:
            return None
        return drawn._replace(solution=str(solution))

    def _avoids(self, solution: Expression, puzzle: Puzzle) -> bool:
        return not (self and any(self.has(table, puzzle) for table in _tables(solution, puzzle)))


def _tables(solution: Expression, puzzle: Puzzle) -> Iterator[tuple[Number, ...]]:
    """After each step. A result takes the place of its first operand."""
    table = list(puzzle.numbers)
    for step in steps(solution):
        first, *others = (operand.value for operand in step.operands)
        for value in others:
            if value in table:  # joined digits are not
                table.remove(value)
        if first in table:
            table[table.index(first)] = step.value
        yield tuple(table)
