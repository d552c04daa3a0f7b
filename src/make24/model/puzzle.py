"""A hand, a target and rules."""

from dataclasses import dataclass, field

from make24.model.numbers import Number, decimals, number_text
from make24.model.rules import Rules

DEFAULT_TARGET = 24


@dataclass(frozen=True, slots=True)
class Puzzle:
    numbers: tuple[Number, ...]
    target: Number
    rules: Rules
    decimals: bool = field(default=False, compare=False)  # its cards are written 0.5, not 1/2

    def __str__(self) -> str:
        with decimals(self.decimals):
            return f"{self.hand} → {number_text(self.target)}"

    @property
    def hand(self) -> str:
        """The cards as one would type them."""
        with decimals(self.decimals):
            return " ".join(map(number_text, self.numbers))

    @property
    def identity(self) -> tuple[Number, ...]:
        """The same for each order of the cards, unless their order counts."""
        return self.target, *(self.numbers if self.rules.in_order else sorted(self.numbers))
