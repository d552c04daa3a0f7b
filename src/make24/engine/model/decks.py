"""A deck of cards or tiles."""

from collections.abc import Sequence
from typing import NamedTuple

from make24.engine.model.numbers import Number
from make24.engine.model.randomness import SeededRandom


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

    def drawn(self, size: int, rng: SeededRandom) -> list[Number]:
        if self.is_one_hand:
            return list(self.cards[:size])
        if not self.special_counts:
            return rng.sample(self.cards, size)
        count = min(rng.choice(self.special_counts), size)
        others = [card for card in self.cards if card not in self.special]
        return rng.shuffled(rng.sample(self.special, count) + rng.sample(others, size - count))


def copies(count: int, low: int, high: int) -> tuple[int, ...]:
    return tuple(value for value in range(low, high + 1) for _copy in range(count))
