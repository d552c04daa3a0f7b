"""Powers, roots and factorials on reduced ratios, forwards and backwards.

Forwards, each gives a ratio or says why it cannot. Backwards, each gives the operands that could
lead to a value; None stands for any operand.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import gcd, isqrt, prod

from make24.engine.model.numbers import Ratio

UNDEFINED, ZERO_DIVISOR, INEXACT = "undefined", "zero divisor", "irrational or too large"
ZERO, ONE, MINUS_ONE = (0, 1), (1, 1), (-1, 1)

Result = Ratio | str
Operands = Iterator[tuple[Ratio | None, ...]]


def negation(_bits: int, x: Ratio) -> Result:
    return -x[0], x[1]


def unnegated(_bits: int, value: Ratio) -> Operands:
    yield ((-value[0], value[1]),)


def square_root(_bits: int, x: Ratio) -> Result:
    if x[0] < 0:
        return UNDEFINED
    top = isqrt(x[0])
    return (top, bottom) if top * top == x[0] and (bottom := isqrt(x[1])) ** 2 == x[1] else INEXACT


def squared(_bits: int, value: Ratio) -> Operands:
    if value[0] >= 0:
        yield ((value[0] ** 2, value[1] ** 2),)


def factorial(stride: int, bits: int, x: Ratio) -> Result:
    if x[0] < 0 or x[1] != 1:
        return UNDEFINED
    known = _factorials(stride, bits)
    return known[x[0]] if x[0] < len(known) else INEXACT


def unfactorial(stride: int, bits: int, value: Ratio) -> Operands:
    known = _factorials(stride, bits)
    if value in known:
        yield ((known.index(value), 1),)


@cache
def _factorials(stride: int, bits: int) -> list[Ratio]:
    known: list[Ratio] = []
    while (value := prod(range(len(known), 0, -stride))).bit_length() <= bits:
        known.append((value, 1))
    return known


def power(bits: int, base: Ratio, exponent: Ratio) -> Result:
    (top, bottom), (times, degree) = base, exponent
    if not top:
        return ZERO if times > 0 else ZERO_DIVISOR if times else ONE
    if degree > 1:
        if top < 0:
            return UNDEFINED
        if base != ONE:
            root, most = primitive(base)
            if most % degree:
                return INEXACT
            (top, bottom), times = root, times * (most // degree)
    if times < 0:
        top, bottom, times = (bottom, top, -times) if top > 0 else (-bottom, -top, -times)
    if (max(top.bit_length(), bottom.bit_length()) - 1) * times > bits:
        return INEXACT
    return top**times, bottom**times


def bases_and_exponents(bits: int, value: Ratio) -> Operands:
    """If the value is r^k and r is no power, the base is ±r^j and the exponent k/j."""
    if value in (ZERO, ONE, MINUS_ONE):
        yield value, None
        yield from ((None, ZERO), (MINUS_ONE, None)) if value == ONE else ()
        return
    (top, bottom), most = primitive((abs(value[0]), value[1]))
    for j in range(1, bits // (max(top, bottom).bit_length() - 1) + 1):
        common = gcd(most, j)
        times, degree, upper, lower = most // common, j // common, top**j, bottom**j
        for sign in (1, -1) if degree == 1 else (1,):
            if (sign**times > 0) == (value[0] > 0):
                yield (sign * upper, lower), (times, degree)
                yield (sign * lower, upper), (-times, degree)


@lru_cache(maxsize=1 << 16)
def primitive(x: Ratio) -> tuple[Ratio, int]:
    """A positive ratio other than 1 as r^k, with the largest k."""
    top, bottom = x
    for degree in _primes_below(max(top, bottom).bit_length()):
        if (upper := _root(top, degree)) and (lower := _root(bottom, degree)):
            root, most = primitive((upper, lower))
            return root, most * degree
    return x, 1


@cache
def _primes_below(bound: int) -> list[int]:
    return [n for n in range(2, bound) if all(n % d for d in range(2, isqrt(n) + 1))]


def _root(number: int, degree: int) -> int:
    """The whole root by Newton's method, or 0 if there is none."""
    root = isqrt(number) if degree == 2 else 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == number else 0
