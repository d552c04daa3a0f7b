"""All the hands of one size from a range of values, numbered without being listed."""

from collections.abc import Sequence
from math import comb, factorial


def count_hands(values: Sequence[int], size: int) -> int:
    return comb(len(values) + size - 1, size)


def hand_at(index: int, values: Sequence[int], size: int) -> tuple[int, ...]:
    """The cards in ascending order, by the combinatorial number system."""
    hand = []
    for place in range(size, 0, -1):
        # The largest top with comb(top, place) <= index. The float is only a first guess.
        top = int((index * factorial(place)) ** (1 / place)) + place
        while (below := comb(top, place)) > index:
            top -= 1
        index -= below
        hand.append(values[top - place + 1])
    return tuple(reversed(hand))
