"""What makes a step easy or hard to think of. Each feature has a fitted weight."""

from collections.abc import Iterator
from math import gcd, log

from make24.model.numbers import Number, magnitude
from make24.model.puzzle import Puzzle

CARD = "card"

Features = Iterator[tuple[str, float]]


def step_features(symbol: str, a: Number, b: Number, value: Number, target: Number) -> Features:
    """For a step before the last."""
    yield from _arithmetic(symbol, a, b, "")
    yield f"{symbol} result size", _size(value)
    if value.denominator != 1:
        yield "makes a fraction", 1
    elif value in (0, 1):
        yield f"{symbol} makes {value}", 1
    elif value == target:
        yield "makes the target early", 1
    elif target % value == 0:
        yield "makes a factor of the target", 1


def last_step_features(symbol: str, a: Number, b: Number, target: Number) -> Features:
    yield from _arithmetic(symbol, a, b, "last ")
    if symbol == "*" and min(a, b) in (2, 3, 4):
        yield f"last * by {min(a, b)}", 1
    if symbol in "+-" and a and b and a.denominator == target.denominator == 1:
        shared = gcd(a.numerator, target.numerator)
        yield "last terms share a factor with the target", _size(shared)
        yield "last terms are even", shared % 2 == 0


def link_features(symbol: str, left: str, right: str, *, last: bool) -> Features:
    """How a step follows from its operands, each of which is CARD or its own last operator."""
    for operand, side in ((left, " left"), (right, " right")):
        yield f"{'last ' * last}{symbol}{side * (symbol in '-/')} of {operand}", 1
    if CARD not in (left, right):
        yield f"{symbol} joins two results", 1


def hand_features(puzzle: Puzzle) -> Features:
    """Each different card opens more blind alleys."""
    cards = set(puzzle.numbers)
    yield "different cards", len(cards)
    for card in sorted(cards):
        if card in range(1, 14):
            yield f"holds a {card}", 1


def _arithmetic(symbol: str, a: Number, b: Number, place: str) -> Features:
    low, high = (a, b) if a < b else (b, a)
    yield place + symbol, 1
    if (0 in (a, b)) if symbol in "+-" else (b == 1 or (a == 1 and symbol == "*")):
        yield f"{place}{symbol} changes nothing", 1
        return
    yield f"{place}{symbol} smaller size", _size(low)
    yield f"{place}{symbol} larger size", _size(high)
    if a == b:
        yield f"{symbol} of equals", 1
    if symbol in "+-":
        if low == 1:
            yield f"{symbol} 1", 1
        if a.denominator == b.denominator == 1:
            yield "round term", a % 10 == 0 or b % 10 == 0
            yield place + "carry", a % 10 + b % 10 > 10 if symbol == "+" else a % 10 < b % 10
    elif (low if symbol == "*" else b) == 2:
        yield f"{symbol} 2", 1
    if symbol == "*" and high > 10:
        yield place + "* beyond the tables", 1


def _size(value: Number) -> float:
    # The data has hardly any larger values, so the model should not lean on them.
    return log(1 + min(magnitude(value), 200)) / 2
