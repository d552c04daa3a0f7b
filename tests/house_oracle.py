"""Every value of a few cards under house rules, by brute force. It shares nothing with make24."""

from fractions import Fraction
from functools import cache
from itertools import permutations
from math import factorial, isqrt, prod

BOUND = 10**15


def _small(value):
    return abs(value.numerator) < BOUND and value.denominator < BOUND


def _root(number, degree):
    guess = round(number ** (1 / degree))  # only a guess: the next line decides
    return next((r for r in (guess - 1, guess, guess + 1) if r**degree == number), None)


def _powers(base, exponent):
    if exponent == 0 or base == 1:
        yield Fraction(1)
    elif base == 0:
        yield from [base] * (exponent > 0)
    elif base == -1 and exponent.denominator == 1:
        yield base ** (exponent.numerator % 2)
    elif max(abs(exponent.numerator), exponent.denominator) < 64 and (
        base > 0 or exponent.denominator == 1
    ):
        if exponent.denominator > 1:
            roots = [_root(part, exponent.denominator) for part in base.as_integer_ratio()]
            base = None if None in roots else Fraction(*roots)
        yield from [] if base is None else [base**exponent.numerator]


def _unary(value, words):
    if "negate" in words:
        yield -value
    if "root" in words and value >= 0:
        root = Fraction(isqrt(value.numerator), isqrt(value.denominator))
        yield from [root] * (root * root == value)
    if value.denominator == 1 and 0 <= value < 40:
        yield from [Fraction(factorial(int(value)))] * ("factorial" in words)
        yield from [Fraction(prod(range(int(value), 0, -2)))] * ("double-factorial" in words)


def _spellings(cards, words):
    digits = "".join(map(str, cards))
    if len(cards) == 1:
        yield Fraction(cards[0])
    if len(digits) == len(cards) and (len(cards) == 1 or "join" in words):
        for point in range(len(digits) + 1) if "decimal" in words else [len(digits)]:
            if point < 2 or digits[0] != "0":
                yield Fraction(int(digits), 10 ** (len(digits) - point))


@cache
def _in_order(cards, words):
    made = set(_spellings(cards, words))
    for cut in range(1, len(cards)):
        for a in _in_order(cards[:cut], words):
            for b in _in_order(cards[cut:], words):
                made |= {a + b, a - b, a * b, *([a / b] if b else [])}
                made.update(_powers(a, b) if "power" in words else ())
    made = fresh = set(filter(_small, made))
    while fresh := {v for value in fresh for v in _unary(value, words) if _small(v)} - made:
        made = made | fresh
    return made


def values(cards, words, in_order=False):
    orders = [tuple(cards)] if in_order else set(permutations(cards))
    return set().union(*(_in_order(order, frozenset(words)) for order in orders))
