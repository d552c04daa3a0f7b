"""Decks, and the hands that they can deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, product
from typing import Any, NamedTuple

from make24.model.dice import Dice
from make24.model.hands import count_hands, hand_at
from make24.model.numbers import Number


class Deck(NamedTuple):
    cards: tuple[Number, ...]
    hand_size: int
    targets: Sequence[int]  # empty if the target is one more card from the deck
    special: tuple[Number, ...] = ()  # some of the cards: the large tiles, or the fractions
    special_counts: Sequence[int] = ()  # how many of those a hand may hold; empty for any
    decimals: bool = False

    @property
    def is_one_hand(self) -> bool:
        return len(self.cards) == self.hand_size

    @property
    def target_range(self) -> range:
        targets = self.targets or self.cards
        return range(int(min(targets)), int(max(targets)) + 1)

    def can_deal(self, hand: Sequence[Number]) -> bool:
        specials = sum(card in self.special for card in hand)
        enough = all(hand.count(card) <= self.cards.count(card) for card in hand)
        return enough and (not self.special_counts or specials in self.special_counts)

    def drawn(self, size: int, dice: Dice) -> list[Number]:
        if self.is_one_hand:
            return list(self.cards[:size])
        if not self.special_counts:
            return dice.sample(self.cards, size)
        count = min(dice.choice(self.special_counts), size)
        others = [card for card in self.cards if card not in self.special]
        return dice.shuffled(dice.sample(self.special, count) + dice.sample(others, size - count))


def copies(count: int, low: int, high: int) -> tuple[int, ...]:
    return tuple(value for value in range(low, high + 1) for _copy in range(count))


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
    values: range | None = None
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
