"""Parts of a hand: its sub-multisets, each met once however many cards are equal.

A big hand has more parts than any search could visit, so every walk over them takes a budget.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations

from make24.engine.model.budget import Budget
from make24.engine.model.numbers import Number, Ratio
from make24.engine.model.rules import Rules

Part = tuple[Ratio, ...]

_MOST_CARDS_CACHED = 7


def part_of(numbers: Iterable[Number]) -> Part:
    return tuple(sorted(number.as_integer_ratio() for number in numbers))


def _choices(part: Part, size: int) -> Iterator[tuple[Part, Part]]:
    """Each way to take `size` cards, with the cards that remain."""
    if size == 0:
        yield (), part
        return
    for index in range(len(part) - size + 1):
        if index == 0 or part[index] != part[index - 1]:
            for taken, rest in _choices(part[index + 1 :], size - 1):
                yield (part[index], *taken), part[:index] + rest


def splits(part: Part, budget: Budget) -> Iterable[tuple[Part, Part]]:
    """Each way to cut a part in two, the smaller side first."""
    budget.check()
    return (
        _cached_splits(part) if len(part) <= _MOST_CARDS_CACHED else budget.watching(_splits(part))
    )


def _splits(part: Part) -> Iterator[tuple[Part, Part]]:
    for size in range(1, len(part) // 2 + 1):
        for small, large in _choices(part, size):
            if size < len(large) or small <= large:
                yield small, large


@lru_cache(maxsize=4096)
def _cached_splits(part: Part) -> tuple[tuple[Part, Part], ...]:
    return tuple(_splits(part))


def usable_parts(hand: Part, rules: Rules, budget: Budget) -> Iterator[Iterable[Part]]:
    """The parts that a solution may use, in groups of one size, the smallest first."""
    for size in range(len(hand) if rules.use_all else 1, len(hand) + 1):
        unordered = (taken for taken, _rest in _choices(hand, size))
        yield budget.watching(combinations(hand, size) if rules.in_order else unordered)


def each_usable_part(hand: Part, rules: Rules, budget: Budget) -> Iterator[Part]:
    return chain.from_iterable(usable_parts(hand, rules, budget))
