"""Exact numbers. Whole ones are always `int`, which is far quicker than `Fraction`."""

from decimal import Decimal
from fractions import Fraction

Number = int | Fraction
# A reduced numerator and a positive denominator. Far quicker to build and hash than a Fraction.
Ratio = tuple[int, int]

_SHORT = 10**18


class DecimalFraction(Fraction):
    """A fraction that is written as a decimal if that ends: 1.5, not 3/2."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Fraction({number_text(self)!r})"


def exact(value: Number) -> Number:
    return value.numerator if value.denominator == 1 else value


def is_plain(value: Number) -> bool:
    """Whole and not negative: such a number needs no brackets, and any pupil knows it."""
    return value.denominator == 1 and value >= 0


def magnitude(value: Number) -> Number:
    return -value if value < 0 else value


def divide(dividend: Number, divisor: Number) -> Number:
    quotient, remainder = divmod(dividend, divisor)
    return Fraction(dividend, divisor) if remainder else quotient


def number_text(value: Number) -> str:
    if type(value) is int and -_SHORT < value < _SHORT:
        return str(value)
    if type(value) is DecimalFraction and not _SHORT % value.denominator:
        whole, part = divmod(abs(value.numerator) * _SHORT // value.denominator, _SHORT)
        return f"{'-' * (value < 0)}{number_text(whole)}.{part:018}".rstrip("0")
    # Decimal writes integers of any length; str() refuses those past 4,300 digits.
    numerator = str(Decimal(value.numerator))
    return numerator if value.denominator == 1 else f"{numerator}/{Decimal(value.denominator)}"


def height(value: Number) -> int:
    """A size that bounds results: no step's height exceeds the product of its operands'."""
    return abs(value.numerator) + value.denominator
