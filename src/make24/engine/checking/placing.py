"""Which values on the table the numbers of a calculation stand for.

Under the basic rules there is one way at most. With joined digits or cards in order it matters
which 4 is meant, so every way is offered.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from make24.engine.model.expression import Card, Expression
from make24.engine.model.operators import JOIN, NEGATE
from make24.engine.model.position import Position
from make24.engine.model.rules import Fault
from make24.engine.notation.postfix import Numeral


class Placing(NamedTuple):
    places: tuple[int, ...] = ()
    leaves: tuple[Expression, ...] = ()  # one for each number


def placings(
    numerals: list[Numeral], position: Position, spend: Callable[[], None]
) -> Iterator[Placing]:
    """`spend` is called for each try, and raises when there have been too many."""
    waiting = [Placing()] if len(numerals) <= len(position.trees) else []
    while waiting:
        spend()
        so_far = waiting.pop()
        if len(so_far.leaves) == len(numerals):
            yield so_far
            continue
        options = _options(numerals[len(so_far.leaves)], so_far.places, position)
        waiting += [Placing(places, (*so_far.leaves, leaf)) for places, leaf in options][::-1]


def _options(
    numeral: Numeral, taken: tuple[int, ...], position: Position
) -> Iterator[tuple[tuple[int, ...], Expression]]:
    rules, trees = position.puzzle.rules, position.trees
    starts_with_zero = re.match(r"0\d", numeral.text)
    if starts_with_zero and JOIN in rules.symbols and Card(0) in trees:
        return  # 09 joins the 0 and the 9, which is not allowed
    equal = _free(taken, position, lambda tree: tree.value == numeral.value)
    if not rules.in_order:
        # The latest goes first. A dealt digit can still be joined, so it differs from a result.
        kinds = {bool(rules.allow) and type(trees[place]): place for place in equal}
        equal = sorted(kinds.values(), reverse=True)
    yield from (((*taken, place), trees[place]) for place in equal)
    if numeral.value < 0 and NEGATE in rules.symbols:
        for places, leaf in _options(Numeral(-numeral.value, numeral.text[1:]), taken, position):
            if not isinstance(negated := rules.step(NEGATE, leaf), Fault):
                yield places, negated
    # 0.4 may be the 4 alone, or the 0 and the 4.
    spellings = [numeral.text[1:]] if numeral.text.startswith("0.") else []
    for text in [*spellings, numeral.text] if rules.allow else ():
        if spelt := rules.spelt(text):
            for places in _digits(text.replace(".", ""), taken, position):
                yield places, spelt


def _digits(digits: str, taken: tuple[int, ...], position: Position) -> Iterator[tuple[int, ...]]:
    places = _free(taken, position, Card(int(digits[0])).__eq__)
    # Past the first digit, the nearest card leaves the most for the rest.
    for first in places if position.puzzle.rules.in_order else places[-1:]:
        chosen = (*taken, first)
        for digit in digits[1:]:
            chosen += tuple(_free(chosen, position, Card(int(digit)).__eq__)[:1])
        if len(chosen) == len(taken) + len(digits):
            yield chosen


def _free(
    taken: tuple[int, ...], position: Position, fits: Callable[[Expression], bool]
) -> list[int]:
    return [
        place
        for place, tree in enumerate(position.trees)
        if place not in taken and fits(tree) is True and position.may_follow(taken, place)
    ]
