"""What makes a step easy or hard to think of. Each feature has fitted weights."""

from collections.abc import Iterator, Sequence
from math import comb, gcd, log
from typing import NamedTuple

from make24.engine.model.expression import Step, Unary
from make24.engine.model.numbers import Number, magnitude
from make24.engine.model.operators import BASIC
from make24.engine.model.puzzle import Puzzle

Features = Iterator[tuple[str, float]]


class Moment(NamedTuple):
    """A step as the player meets it."""

    symbol: str
    a: Number
    b: Number
    value: Number
    sources: tuple[str, ...]  # each operand's own last operator, or "card"
    rest: tuple[Number, ...]  # what stays on the table
    target: Number
    place: str  # "first ", "next " or "last "


def moments(path: Sequence[Step | Unary], puzzle: Puzzle) -> Iterator[Moment]:
    """For the steps with the four operators."""
    table = list(puzzle.numbers)
    for step in path:
        for operand in step.operands:
            if operand.value in table:  # joined digits are not
                table.remove(operand.value)
        if step.operator in BASIC:
            a, b = step.operands
            sources = getattr(a, "operator", "card"), getattr(b, "operator", "card")
            place = "last " if step is path[-1] else "first " if step is path[0] else "next "
            rest = tuple(sorted(table))
            yield Moment(
                step.operator, a.value, b.value, step.value, sources, rest, puzzle.target, place
            )
        table.append(step.value)


def step_features(moment: Moment) -> Features:
    symbol, a, b, _value, sources, _rest, target, place = moment
    last = place * (place == "last ")
    yield from _arithmetic(symbol, a, b, last)
    for source, side in zip(sources, (" left", " right"), strict=True):
        yield f"{last}{symbol}{side * (symbol in '-/')} of {source}", 1
    if "card" not in sources:
        yield f"{symbol} joins two results", 1
    if not last:
        yield from _prospects(moment)
    elif symbol == "*" and min(a, b) in (2, 3, 4):
        yield f"last * by {min(a, b)}", 1
    elif symbol in "+-" and a and b and a.denominator == target.denominator == 1:
        shared = gcd(a.numerator, target.numerator)
        yield "last terms share a factor with the target", _size(shared)
        yield "last terms are even", shared % 2 == 0


def hand_features(cards: Sequence[Number]) -> Features:
    """Each different card opens more blind alleys."""
    yield "constant", 1
    yield f"{min(len(set(cards)), 4)} different cards", 1
    for card in sorted(set(cards)):
        if card in range(1, 14):
            yield f"holds a {card}", 1


def _prospects(moment: Moment) -> Features:
    """What the table looks like after a step before the last."""
    symbol, a, b, value, _sources, rest, target, place = moment
    pairs = comb(rest.count(a) + 2, 2) if a == b else (rest.count(a) + 1) * (rest.count(b) + 1)
    yield f"{place}pairs that give this step", log(pairs)
    yield f"{symbol} result size", _size(value)
    yield f"{place}distance from the target", _size(value - target)
    yield f"first {symbol}", place == "first "
    if value.denominator != 1:
        yield "makes a fraction", 1
    elif value in (0, 1):
        yield f"{symbol} makes {value}", 1
    elif value == target:
        yield "makes the target early", 1
    elif target % value == 0:
        yield f"{place}makes a factor of the target", 1
    elif target and value % target == 0:
        yield "makes a multiple of the target", 1
    yield f"{place}leaves a factor", any(r > 1 and target % r == 0 for r in rest)
    yield "operand is a factor", any(n > 1 and target % n == 0 for n in (a, b))
    yield f"{symbol} leaves an operand", a in rest or b in rest
    if place == "first ":
        yield "leaves its cofactor", any(value * r == target for r in rest)
        yield "leaves its complement", magnitude(target - value) in rest
        yield "leaves its twin", value in rest
        yield "leaves a pair", len(set(rest)) < len(rest)
        yield "leaves a 1", 1 in rest
        yield "leaves neighbours", any(r + 1 in rest for r in rest)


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
