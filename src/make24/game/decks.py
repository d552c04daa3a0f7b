"""Each preset's real deck."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from make24.model.puzzle import DEFAULT_TARGET


class Deck(NamedTuple):
    cards: tuple[int, ...]
    hand_size: int
    targets: Sequence[int]  # empty if the target is one more card from the deck


def _copies(count: int, low: int, high: int) -> tuple[int, ...]:
    return tuple(value for value in range(low, high + 1) for _copy in range(count))


_PLAYING_CARDS = Deck(_copies(4, 1, 13), 4, [DEFAULT_TARGET])
DECKS = {
    "classic": _PLAYING_CARDS,
    "whole": _PLAYING_CARDS,
    "countdown": Deck((*_copies(2, 1, 10), 25, 50, 75, 100), 6, range(100, 1000)),
    "krypto": Deck(
        _copies(3, 1, 6) + _copies(4, 7, 10) + _copies(2, 11, 17) + _copies(1, 18, 25), 5, []
    ),
}


def draws(deck: Deck, size: int) -> Iterator[tuple[int, ...]]:
    """Every different hand that the deck can deal, in order."""
    hands: list[tuple[int, ...]] = [()]
    for card in sorted(set(deck.cards)):
        copies = deck.cards.count(card)
        hands = [
            hand + (card,) * taken
            for hand in hands
            for taken in range(min(copies, size - len(hand)), -1, -1)
        ]
    return (hand for hand in hands if len(hand) == size)
