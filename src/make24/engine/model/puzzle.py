"""A hand, a target and rules."""

from dataclasses import dataclass, field, replace

from make24.engine.model.expression import Expression, Step, Unary, node
from make24.engine.model.numbers import DecimalFraction, Number, number_text
from make24.engine.model.rules import Rules

DEFAULT_TARGET = 24


@dataclass(frozen=True, slots=True)
class Puzzle:
    numbers: tuple[Number, ...]
    target: Number
    rules: Rules
    decimals: bool = field(default=False, compare=False)  # its values are written 0.5, not 1/2

    def __post_init__(self) -> None:
        if self.decimals:
            object.__setattr__(self, "numbers", tuple(map(self.written, self.numbers)))
            object.__setattr__(self, "target", self.written(self.target))

    def __str__(self) -> str:
        return f"{self.hand} → {number_text(self.target)}"

    def __repr__(self) -> str:
        return f"<Puzzle {self} ({self.rules})>"

    @property
    def hand(self) -> str:
        """The cards as one would type them."""
        return " ".join(map(number_text, self.numbers))

    @property
    def identity(self) -> tuple[Number, ...]:
        """The same for each order of the cards, unless their order counts."""
        return self.target, *(self.numbers if self.rules.in_order else sorted(self.numbers))

    def written(self, value: Number) -> Number:
        """The same value, which prints as this puzzle's cards do."""
        return DecimalFraction(value) if self.decimals and value.denominator != 1 else value

    def written_tree(self, tree: Expression) -> Expression:
        """The same tree, each of whose values prints as this puzzle's cards do."""
        if not self.decimals:
            return tree
        value = self.written(tree.value)
        if isinstance(tree, Step | Unary):
            return node(tree.operator, tuple(map(self.written_tree, tree.operands)), value)
        return replace(tree, value=value)
