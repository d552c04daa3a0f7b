"""What a solution may do."""

from dataclasses import dataclass

from make24.model.numbers import Number
from make24.model.operators import ALL_OPERATORS


@dataclass(frozen=True, slots=True)
class Rules:
    """A preset, perhaps with fewer operators. The limits are on steps; a card may be anything."""

    name: str
    operators: str = ALL_OPERATORS
    use_all: bool = True
    fractions: bool = True
    negatives: bool = True
    zero: bool = True

    def __str__(self) -> str:
        return self.name

    def allows(self, value: Number) -> bool:
        """Whether a step may come to this value."""
        if value.denominator != 1 and not self.fractions:
            return False
        return value > 0 or (self.negatives if value else self.zero)


PRESETS = {
    rules.name: rules
    for rules in (
        Rules("classic"),
        Rules("whole", fractions=False, negatives=False),
        Rules("countdown", use_all=False, fractions=False, negatives=False, zero=False),
        Rules("krypto", fractions=False, negatives=False),
    )
}
