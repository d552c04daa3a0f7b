"""What a step may do. `Rules.step` is the one judge of that."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from make24.engine.model import powers
from make24.engine.model.expression import Card, Expression, Spelt, Step, Unary, node
from make24.engine.model.limits import MAX_DIGITS
from make24.engine.model.numbers import Number, divide, exact
from make24.engine.model.operators import (
    BASIC,
    BASIC_OPERATORS,
    JOIN,
    NEGATE,
    OPERATORS,
    POINT,
    WORDS,
)

# A power or a factorial is worked out up to the first size, and any other step up to the second.
_SMALL = 1 << 60
MOST_BITS, _MOST_OPERAND_BITS = 1 << 12, 1 << 17

_FINITE_WORDS = {row.word for row in OPERATORS.values() if row.is_finite}
_NUMERAL = re.compile(r"(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+").fullmatch


class Fault(NamedTuple):
    """Why a step is not legal. `reason` is that of the verdict which it leads to."""

    reason: str
    operator: str
    step: Expression | None = None  # if it has a value all the same


_REASONS = {
    powers.UNDEFINED: "forbidden-step",
    powers.ZERO_DIVISOR: "division-by-zero",
    powers.INEXACT: "unknown",
}


@dataclass(frozen=True, slots=True)
class Rules:
    """The limits are on steps; a card may be anything. The name picks a deck and defaults."""

    name: str
    operators: str = BASIC_OPERATORS
    use_all: bool = True
    fractions: bool = True
    negatives: bool = True
    zero: bool = True
    allow: tuple[str, ...] = ()  # the words of house rules
    in_order: bool = False
    faces: int | None = None  # what J, Q and K count, if not 11, 12 and 13

    def __str__(self) -> str:
        return self.name

    @property
    def symbols(self) -> tuple[str, ...]:
        """The operators that may be used."""
        return _symbols(self.operators, self.allow)

    @property
    def is_basic(self) -> bool:
        return not (self.allow or self.in_order)

    @property
    def is_endless(self) -> bool:
        """Whether the possible steps have no end, so that no search can prove "impossible"."""
        return not _FINITE_WORDS.issuperset(self.allow)

    def without_words(self) -> "Rules":
        return replace(self, allow=())

    def allows(self, value: Number) -> bool:
        """Whether a step may come to this value."""
        return self.allows_ratio(value.numerator, value.denominator)

    def allows_ratio(self, numerator: int, denominator: int) -> bool:
        if denominator != 1 and not self.fractions:
            return False
        return numerator > 0 or (self.negatives if numerator else self.zero)

    def step(self, operator: str, *operands: Expression) -> Expression | Fault:
        if operator in BASIC and operator in self.operators and len(operands) == 2:
            return self._basic_step(operator, *operands)
        if operator not in self.symbols or OPERATORS[operator].arity != len(operands):
            return Fault("forbidden-operator", operator)
        if operator in (JOIN, POINT):
            texts = list(map(digits_of, operands))
            spelt = self.spelt("." * (operator == POINT) + "".join(texts)) if all(texts) else None
            return spelt or Fault("wrong-numbers", operator)
        value = _value(operator, [operand.value for operand in operands])
        if isinstance(value, str):
            return Fault(_REASONS[value], operator)
        step = node(operator, operands, value)
        if not self.allows(value):
            return Fault("forbidden-step", operator, step)
        # 1! and a double minus change nothing, and would only make a tree deep.
        return tidied(step) if isinstance(step, Unary) else step

    def _basic_step(self, operator: str, left: Expression, right: Expression) -> Step | Fault:
        a, b = left.value, right.value
        if operator == "/" and not b:
            return Fault("division-by-zero", operator)
        if type(a) is type(b) is int and operator != "/":  # the commonest step, made quickly
            value = BASIC[operator](a, b)
            if 0 < value < _SMALL and 0 < a < _SMALL:
                return Step(operator, left, right, value)
        if _bits(a) + _bits(b) >= _MOST_OPERAND_BITS:
            return Fault("unknown", operator)
        step = Step(operator, left, right, exact(BASIC[operator](a, b)))
        return step if self.allows(step.value) else Fault("forbidden-step", operator, step)

    def spelt(self, text: str) -> Spelt | None:
        """A number such as 27 or .4 from dealt digits, if it may be written."""
        digits = text.replace(".", "")
        needed = {"join"} if len(digits) > 1 else set()
        needed |= {"decimal"} if "." in text else set()
        if needed and needed <= set(self.allow) and len(digits) <= MAX_DIGITS and _NUMERAL(text):
            return Spelt(text, exact(Fraction(text)))
        return None


def digits_of(tree: Expression) -> str:
    """What a tree adds to a joined number: nothing, unless it is dealt digits."""
    text = str(tree) if isinstance(tree, Card | Spelt) else ""
    return text if _NUMERAL(text) and (isinstance(tree, Spelt) or len(text) == 1) else ""


def tidied(step: Unary) -> Expression:
    inner = step.operand
    if isinstance(inner, Unary) and step.operator == inner.operator == NEGATE:
        return inner.operand
    return inner if inner.value == step.value else step


@lru_cache(maxsize=256)
def _symbols(operators: str, allow: tuple[str, ...]) -> tuple[str, ...]:
    return (*(s for s in BASIC_OPERATORS if s in operators), *(WORDS[word] for word in allow))


def _bits(value: Number) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _value(operator: str, operands: list[Number]) -> Number | str:
    ratios, size = [operand.as_integer_ratio() for operand in operands], sum(map(_bits, operands))
    if operator == "^" and ratios[1][1] > 1 and ratios[0][0] > 0 and size > MOST_BITS // 4:
        return powers.INEXACT  # to try every root of so long a number is slow
    result = OPERATORS[operator].forwards(MOST_BITS, *ratios)
    return result if isinstance(result, str) else divide(*result)


CLASSIC = Rules("classic")
EVERYTHING = Rules("classic", allow=tuple(WORDS))
