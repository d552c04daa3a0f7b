"""All the hands of one size, numbered so that they need not be listed."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, product
from math import comb
from typing import Any

from make24.engine.model.decks import Deck
from make24.engine.model.numbers import Number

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


@lru_cache(maxsize=8)
def draws(deck: Deck, size: int) -> list[tuple[Number, ...]]:
    """Every different hand that the deck can deal, in order."""
    hands: list[tuple[Number, ...]] = [()]
    for card in sorted(set(deck.cards)):
        copies = deck.cards.count(card)
        hands = [
            hand + (card,) * taken
            for hand in hands
            for taken in range(min(copies, size - len(hand)), -1, -1)
        ]
    return [hand for hand in hands if len(hand) == size]


@dataclass(frozen=True)
class HandList:
    """Hands by number: those from a range of values, which by default is the deck's range.

    Countdown's tiles are no range, so there the default is the deck's own draws.
    """

    deck: Deck
    size: int
    values: Sequence[Any] | None = None
    in_order: bool = False  # so each order of the cards is another hand

    @cached_property
    def _listed(self) -> list[tuple[Any, ...]]:
        whole = self.deck.is_one_hand and self.size == self.deck.hand_size
        return [self.deck.cards] if whole else draws(self.deck, self.size)

    @cached_property
    def _range(self) -> Sequence[Any] | None:
        cards = sorted(set(self.deck.cards))
        if self.values or (self.deck.is_one_hand and len(cards) > 1):
            return self.values
        span = range(int(cards[0]), int(cards[-1]) + 1)
        return span if list(span) == cards else cards if self.in_order else None

    @cached_property
    def count(self) -> int:
        if not self._range:
            return len(self._listed)
        return (
            len(self._range) ** self.size if self.in_order else count_hands(self._range, self.size)
        )

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        """In ascending order, which is not that of their numbers."""
        if not self._range:
            return iter(self._listed)
        if self.in_order:
            return product(self._range, repeat=self.size)
        return combinations_with_replacement(self._range, self.size)

    def at(self, index: int) -> tuple[int, ...]:
        if not (values := self._range):
            return self._listed[index]
        if self.in_order:
            return tuple(values[index // len(values) ** n % len(values)] for n in range(self.size))
        return hand_at(index, values, self.size)
