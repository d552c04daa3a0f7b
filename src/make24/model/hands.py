"""All the hands of one size from a range of values, numbered without being listed."""

from bisect import bisect_right
from functools import partial
from math import comb


def count_hands(values: range, size: int) -> int:
    return comb(len(values) + size - 1, size)


def hand_at(index: int, values: range, size: int) -> tuple[int, ...]:
    """The cards in ascending order, by the combinatorial number system."""
    hand = []
    for place in range(size, 0, -1):
        below = partial(_comb, place)
        top = bisect_right(range(len(values) + place - 1), index, key=below) - 1
        index -= below(top)
        hand.append(values[top - place + 1])
    return tuple(reversed(hand))


def _comb(chosen: int, among: int) -> int:
    return comb(among, chosen)
