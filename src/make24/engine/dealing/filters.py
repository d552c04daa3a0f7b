"""Which puzzles are wanted, whether they are for a deal, a worksheet or a dataset."""

from collections.abc import Iterable
from dataclasses import dataclass

from make24.engine import search
from make24.engine.analysis.difficulty import check_rateable, level_of, rate
from make24.engine.dealing.requirements import requires
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.numbers import Number
from make24.engine.model.puzzle import Puzzle
from make24.language import _


@dataclass(frozen=True)
class HandFilter:
    solvable: bool | None = True  # None for either kind
    levels: range | None = None
    technique: str | None = None  # of the easiest idea
    required: tuple[str, ...] = ()  # what a hand cannot be solved without

    @property
    def rates(self) -> bool:
        return bool(self.levels or self.technique)

    def check(self, cards: int) -> None:
        """Refuses what cannot be asked of hands of this size."""
        if self.rates:
            check_rateable(cards)
            if not self.solvable:
                raise InputError(_("Impossible hands have no level. Ask for one or the other."))

    def has_right_kind(self, puzzle: Puzzle, budget: Budget) -> bool:
        return self.solvable is None or search.is_solvable(puzzle, budget) == self.solvable

    def suits(self, puzzle: Puzzle, budget: Budget) -> bool:
        """The slower tests, for a puzzle that is known to be of the right kind."""
        if self.levels and level_of(puzzle, budget) not in self.levels:
            return False
        if self.technique and getattr(rate(puzzle, budget), "technique", "") != self.technique:
            return False
        return all(requires(puzzle, requirement, budget) for requirement in self.required)


SOLVABLE = HandFilter()


class Exclusions:
    """Puzzles to leave out, in any order of their cards."""

    def __init__(self) -> None:
        self._keys: set[tuple[tuple[Number, ...], Number | None]] = set()
        self._second_readings: set[tuple[tuple[Number, ...], Number]] = set()

    def __len__(self) -> int:
        return len(self._keys)

    def add(self, puzzle: Puzzle, *, for_any_target: bool) -> None:
        self._keys.add((tuple(sorted(puzzle.numbers)), None if for_any_target else puzzle.target))

    def add_with_target_last(self, numbers: tuple[Number, ...]) -> None:
        """Another reading of a hand that has been added."""
        self._second_readings.add((tuple(sorted(numbers[:-1])), numbers[-1]))

    def has(self, numbers: Iterable[Number], target: Number) -> bool:
        hand = tuple(sorted(numbers))
        key = hand, target
        return key in self._keys or (hand, None) in self._keys or key in self._second_readings
