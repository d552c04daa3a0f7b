"""All the hands of one size from a range of values, numbered without being listed."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb

_MOST_LISTED = 10_000


def count_hands(values: Sequence[int], size: int) -> int:
    return comb(len(values) + size - 1, size)


def hand_at(index: int, values: Sequence[int], size: int) -> tuple[int, ...]:
    """The cards in ascending order, by the combinatorial number system."""
    hand = []
    for counts in _hands_below(len(values), size):
        top = bisect(counts, index) - 1
        index -= counts[top]
        hand.append(values[top])
    hand.reverse()
    return tuple(hand)


@dataclass(frozen=True)
class _Below:
    """At each place among the values: how many hands have all their cards below it."""

    values: int
    size: int

    def __len__(self) -> int:
        return self.values

    def __getitem__(self, place: int) -> int:
        return comb(place + self.size - 1, self.size)


@lru_cache(maxsize=10)
def _hands_below(values: int, size: int) -> list[_Below | list[int]]:
    """For each size from the largest. Short ones are quicker as lists."""
    counts = [_Below(values, cards) for cards in range(size, 0, -1)]
    return [each if values > _MOST_LISTED else [each[n] for n in range(values)] for each in counts]
