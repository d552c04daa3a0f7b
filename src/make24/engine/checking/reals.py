"""Exact reasoning about values that are irrational or too large to write down.

A Surd is a sum of multiples of radicals. Different radicals are independent over the fractions
(Besicovitch, 1940), so it is a fraction exactly when no radical is left. Of any other number we
keep only a Rough outline.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import floor, prod
from typing import NamedTuple

from make24.engine.model.numbers import Number, exact, magnitude
from make24.engine.model.operators import NEGATE, ROOT
from make24.engine.model.powers import primitive
from make24.engine.model.rules import MOST_BITS

# Primes, each with an exponent between 0 and 1.
Radical = tuple[tuple[int, Fraction], ...]
Surd = dict[Radical, Fraction]

_MOST_TERMS, _LARGEST_TRIAL, _MOST_TIMES = 16, 10_000, 8
_MOST_BITS_ROOTED = 256
_VAST = MOST_BITS // 2


class Rough(NamedTuple):
    sign: int = 0  # 0 if it is not known
    bits: int = 0  # if above 0, the size is at least 2 to this power
    whole: bool = False


Real = Surd | Rough


class UndecidedError(Exception):
    """It is not even known whether the step has a value."""


class UndefinedError(Exception):
    """The step has no value."""


def real(number: Number) -> Surd:
    return {(): Fraction(number)} if number else {}


def rational(x: Real) -> Number | None:
    return exact(x.get((), Fraction())) if isinstance(x, dict) and set(x) <= {()} else None


def outline(x: Real) -> Rough:
    if isinstance(x, Rough):
        return x
    signs = {1 if multiple > 0 else -1 for multiple in x.values()}
    number = rational(x)
    bits = max(abs(int(number)).bit_length() - 1, 0) if number else 0
    return Rough(signs.pop() if len(signs) == 1 else 0, bits, isinstance(number, int))


def differs(x: Real, number: Number) -> bool:
    """Whether that is certain."""
    if isinstance(x, Rough):
        return x.bits > abs(int(number)).bit_length() or bool(x.sign and x.sign * number <= 0)
    return rational(x) != number


def applied(operator: str, *operands: Real) -> Real:
    """Raises ZeroDivisionError, UndefinedError or UndecidedError."""
    a, b = operands[0], operands[-1]
    match operator:
        case "+":
            return _sum(a, b)
        case "-":
            return _sum(a, _product(real(-1), b))
        case "*":
            return _product(a, b)
        case "/":
            return _product(a, _power(b, real(-1)))
        case "^":
            return _power(a, b)
    if operator in (NEGATE, ROOT):
        return _power(a, real(Fraction(1, 2))) if operator == ROOT else _product(real(-1), a)
    # A factorial. Those of small whole numbers never come here.
    sign, bits, whole = outline(operands[0])
    if operator in ("!", "!!") and sign > 0 and whole:
        return Rough(1, _VAST if bits >= 8 else 0, whole=True)
    raise UndefinedError if isinstance(operands[0], dict) or sign < 0 else UndecidedError


def _kept(x: Surd) -> Real:
    x = {radical: multiple for radical, multiple in x.items() if multiple}
    short = all((abs(m.numerator) + m.denominator).bit_length() <= MOST_BITS for m in x.values())
    return x if short and len(x) <= _MOST_TERMS else outline(x)


def _sum(a: Real, b: Real) -> Real:
    if isinstance(a, dict) and isinstance(b, dict):
        return _kept(a | {radical: a.get(radical, 0) + multiple for radical, multiple in b.items()})
    if isinstance(b, Rough) and not isinstance(a, Rough):
        a, b = b, a
    x, y, small = outline(a), outline(b), rational(b)
    if x.sign == y.sign != 0:
        return Rough(x.sign, max(x.bits, y.bits), x.whole and y.whole)
    dwarfs = small is not None and x.bits > abs(int(small)).bit_length() + 1
    return Rough(x.sign * dwarfs, (x.bits - 1) * dwarfs, x.whole and y.whole)


def _product(a: Real, b: Real) -> Real:
    if 0 in (rational(a), rational(b)):
        return {}
    if isinstance(a, dict) and isinstance(b, dict):
        terms: Surd = {}
        for (first, p), (second, q) in product(a.items(), b.items()):
            exponents = dict(first)
            exponents |= {prime: exponents.get(prime, 0) + more for prime, more in second}
            radical, multiple = _term(exponents)
            terms[radical] = terms.get(radical, 0) + p * q * multiple
        return _kept(terms)
    x, y = outline(a), outline(b)
    scale = rational(a) or rational(b)
    both = x.bits + y.bits if x.bits and y.bits else 0
    bits = max(x.bits + y.bits - scale.denominator.bit_length(), 0) if scale else both
    return Rough(x.sign * y.sign, min(bits, _VAST), x.whole and y.whole)


def _power(base: Real, exponent: Real) -> Real:
    times, x, y = rational(exponent), outline(base), outline(exponent)
    if times == 0 or rational(base) == 1:
        return real(1)
    if times == 1:
        return base
    if rational(base) == 0 and y.sign:
        if y.sign < 0:
            raise ZeroDivisionError
        return {}
    if x.sign < 0 and isinstance(exponent, dict) and not y.whole:
        raise UndefinedError
    is_nonzero = x.sign or x.bits or (isinstance(base, dict) and base)
    if x.sign <= 0 and not (y.whole and (is_nonzero or y.sign > 0)):
        raise UndecidedError
    if times and isinstance(base, dict) and (result := _surd_power(base, times)) is not None:
        return result
    # Here the exponent is 2 to the power of y.bits or more, and the base likewise.
    grows = y.sign > 0 and (y.bits or y.whole)
    bits = min(x.bits << min(y.bits, 16), _VAST) if grows else 0
    if times and 0 < times < 1:
        bits = floor(x.bits * times)
    return Rough(max(x.sign, 0), bits, x.whole and y.whole and y.sign > 0)


def _surd_power(base: Surd, times: Number) -> Real | None:
    if len(base) > 1:
        if times not in range(2, _MOST_TIMES + 1):
            return None
        return _product(base, _power(base, real(times - 1)))
    [(radical, multiple)] = base.items()
    if (
        magnitude(times)
        * (multiple.numerator * multiple.denominator * prod(dict(radical))).bit_length()
        > MOST_BITS
    ):
        return None
    exponents: dict[int, Fraction] = dict(radical)
    if isinstance(times, int):
        multiple **= times
    else:
        tops, bottoms = _factors(multiple.numerator), _factors(multiple.denominator)
        if tops is None or bottoms is None:
            return None
        tops.subtract(bottoms)
        exponents |= {p: exponents.get(p, Fraction()) + count for p, count in tops.items()}
        multiple = Fraction(1)
    radical, whole_part = _term({prime: share * times for prime, share in exponents.items()})
    return {radical: multiple * whole_part}


def _term(exponents: dict[int, Fraction]) -> tuple[Radical, Fraction]:
    radical = tuple(sorted((prime, share % 1) for prime, share in exponents.items() if share % 1))
    return radical, Fraction(prod(Fraction(p) ** floor(share) for p, share in exponents.items()))


def _factors(number: int) -> Counter[int] | None:
    """None if a factor is left that may not be prime."""
    found: Counter[int] = Counter()
    for trial in range(2, _LARGEST_TRIAL):
        while number % trial == 0:
            found[trial] += 1
            number //= trial
        if trial * trial > number:
            return found + Counter([number] if number > 1 else [])
    if number.bit_length() > _MOST_BITS_ROOTED:
        return None
    (root, _one), times = primitive((number, 1))
    return found + Counter({root: times}) if root < _LARGEST_TRIAL**2 else None
