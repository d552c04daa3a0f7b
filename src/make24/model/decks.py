"""Decks, and the hands that they can deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from make24.model.hands import count_hands, hand_at


class Deck(NamedTuple):
    cards: tuple[int, ...]
    hand_size: int
    targets: Sequence[int]  # empty if the target is one more card from the deck

    @property
    def is_one_hand(self) -> bool:
        return len(self.cards) == self.hand_size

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
    in_order: bool = False  # so each order of the cards is another hand

    @cached_property
    def _listed(self) -> list[tuple[int, ...]]:
        whole = self.deck.is_one_hand and self.size == self.deck.hand_size
        return [self.deck.cards] if whole else draws(self.deck, self.size)

    @cached_property
    def _range(self) -> Sequence[int] | None:
        cards = sorted(set(self.deck.cards))
        if self.values or (self.deck.is_one_hand and len(cards) > 1):
            return self.values
        span = range(cards[0], cards[-1] + 1)
        return span if len(span) == len(cards) else cards if self.in_order else None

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
