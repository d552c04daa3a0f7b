"""A hand, a target and rules."""

from dataclasses import dataclass

from make24.model.numbers import Number, number_text
from make24.model.rules import Rules

DEFAULT_TARGET = 24


@dataclass(frozen=True, slots=True)
class Puzzle:
    numbers: tuple[Number, ...]
    target: Number
    rules: Rules

    def __str__(self) -> str:
        return f"{self.hand} → {number_text(self.target)}"

    @property
    def hand(self) -> str:
        """The cards as one would type them."""
        return " ".join(map(number_text, self.numbers))

    @property
    def identity(self) -> tuple[Number, ...]:
        """The same for each order of the cards, unless their order counts."""
        return self.target, *(self.numbers if self.rules.in_order else sorted(self.numbers))
