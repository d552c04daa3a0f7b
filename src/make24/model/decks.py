"""Decks, and the hands that they can deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from make24.model.hands import count_hands, hand_at


class Deck(NamedTuple):
    cards: tuple[int, ...]
    hand_size: int
    targets: Sequence[int]  # empty if the target is one more card from the deck

    @property
    def target_range(self) -> range:
        return range(min(self.targets or self.cards), max(self.targets or self.cards) + 1)


def copies(count: int, low: int, high: int) -> tuple[int, ...]:
    return tuple(value for value in range(low, high + 1) for _copy in range(count))


@lru_cache(maxsize=8)
def draws(deck: Deck, size: int) -> list[tuple[int, ...]]:
    """Every different hand that the deck can deal, in order."""
    hands: list[tuple[int, ...]] = [()]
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
    values: range | None = None

    @cached_property
    def _range(self) -> range | None:
        span = range(min(self.deck.cards), max(self.deck.cards) + 1)
        return self.values or (span if set(span) == set(self.deck.cards) else None)

    @cached_property
    def count(self) -> int:
        if self._range:
            return count_hands(self._range, self.size)
        return len(draws(self.deck, self.size))

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        """In ascending order, which is not that of their numbers."""
        if self._range:
            return combinations_with_replacement(self._range, self.size)
        return iter(draws(self.deck, self.size))

    def at(self, index: int) -> tuple[int, ...]:
        if self._range:
            return hand_at(index, self._range, self.size)
        return draws(self.deck, self.size)[index]
