"""What a step may do. `Rules.step` is the one judge of that."""

from dataclasses import dataclass
from typing import NamedTuple

from make24.model.expression import Expression, node
from make24.model.numbers import Number, exact
from make24.model.operators import BASIC_OPERATORS, OPERATORS


class Fault(NamedTuple):
    """Why a step is not legal. `reason` is that of the verdict which it leads to."""

    reason: str
    operator: str
    step: Expression | None = None  # if it has a value all the same


@dataclass(frozen=True, slots=True)
class Rules:
    """The limits are on steps; a card may be anything. The name picks a deck and defaults."""

    name: str
    operators: str = BASIC_OPERATORS
    use_all: bool = True
    fractions: bool = True
    negatives: bool = True
    zero: bool = True

    def __str__(self) -> str:
        return self.name

    @property
    def symbols(self) -> list[str]:
        """The operators that may be used."""
        return [symbol for symbol in BASIC_OPERATORS if symbol in self.operators]

    def allows(self, value: Number) -> bool:
        """Whether a step may come to this value."""
        return self.allows_ratio(value.numerator, value.denominator)

    def allows_ratio(self, numerator: int, denominator: int) -> bool:
        if denominator != 1 and not self.fractions:
            return False
        return numerator > 0 or (self.negatives if numerator else self.zero)

    def step(self, operator: str, *operands: Expression) -> Expression | Fault:
        if operator not in self.symbols or OPERATORS[operator].arity != len(operands):
            return Fault("forbidden-operator", operator)
        try:
            value = exact(OPERATORS[operator].apply(*[operand.value for operand in operands]))
        except ZeroDivisionError:
            return Fault("division-by-zero", operator)
        step = node(operator, operands, value)
        return step if self.allows(value) else Fault("forbidden-step", operator, step)


CLASSIC = Rules("classic")
