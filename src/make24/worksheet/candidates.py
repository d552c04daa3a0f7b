"""The puzzles that a sheet may deal, in its seed's order."""

from collections.abc import Iterator, Sequence
from itertools import compress, count

from make24 import search
from make24.game.decks import deck_of
from make24.model.decks import Deck, HandList
from make24.model.dice import Dice, Shuffle
from make24.model.numbers import Number
from make24.model.presets import preset_of
from make24.model.puzzle import Puzzle
from make24.worksheet.needs import has_need
from make24.worksheet.order import Order

Key = tuple[Number, ...]

_TARGETS_TRIED = 10
_MOST_CARDS_SWEPT, _MOST_TARGETS_SWEPT = 5, 2000
_MOST_REPEATS = 2000


def has_one_hand(order: Order) -> bool:
    deck = deck_of(order.rules, order.choice)
    return deck.is_one_hand and order.cards in (None, deck.hand_size)


def key_of(puzzle: Puzzle, one_hand: bool) -> Key:
    """What makes a question a repeat: its cards, and its target too in a game of one hand."""
    return *sorted(puzzle.numbers), *[puzzle.target] * one_hand


def candidates(
    order: Order, taken: set[Key], budget: search.Budget, *, solvable: bool = True
) -> Iterator[Puzzle | None]:
    """For each hand that is not taken, a puzzle that fits the order if one is found."""
    deck, usual = deck_of(order.rules, order.choice), preset_of(order.rules).deck
    dice, one_hand = Dice(order.seed if solvable else f"{order.seed} decoys"), has_one_hand(order)
    targets: Sequence[Number] = order.targets or usual.targets or usual.cards
    targets = targets if order.target is None else [order.target]

    def fits(puzzle: Puzzle) -> bool:
        if key_of(puzzle, one_hand) in taken or bool(search.find(puzzle, budget)) != solvable:
            return False
        return not solvable or all(has_need(puzzle, need, budget) for need in order.needs)

    if one_hand:
        for place in budget.watching(Shuffle(len(targets), order.seed)):
            puzzle = Puzzle(deck.cards, targets[place], order.rules)
            yield puzzle if fits(puzzle) else None
        return
    for hand in budget.watching(_hands(order, deck, solvable)):
        cards = hand if order.rules.in_order else tuple(dice.shuffled(hand))
        choices = _made(cards, order, budget) if solvable and order.targets else targets
        goals = (dice.choice(choices) for _try in range(min(len(choices), _TARGETS_TRIED)))
        puzzles = (Puzzle(cards, goal, order.rules, deck.decimals) for goal in goals)
        yield next(filter(fits, puzzles), None)


def _made(cards: Key, order: Order, budget: search.Budget) -> Sequence[int]:
    """A small hand misses most targets of a range, so it is quicker to list those it makes."""
    assert order.targets
    if len(cards) > _MOST_CARDS_SWEPT or len(order.targets) > _MOST_TARGETS_SWEPT:
        return order.targets
    row = search.reachable([cards], order.targets, order.rules, budget)
    return list(compress(order.targets, row))


def _hands(order: Order, deck: Deck, solvable: bool) -> Iterator[Key]:
    """Every hand once."""
    size, seed = order.cards or deck.hand_size, order.seed if solvable else f"{order.seed} 0"
    if deck.special_counts:  # these are too many to list, and too few of them would fit
        dice, seen, latest = Dice(f"{seed} hands"), set(), 0
        for draw in count():
            hand = tuple(deck.drawn(size, dice))
            if (key := tuple(sorted(hand))) not in seen:
                seen.add(key)
                latest = draw
                yield hand
            elif draw > latest + _MOST_REPEATS:
                return
    values = None if order.rules.faces else order.choice.values
    hands = HandList(deck, size, values, order.rules.in_order)
    for index in Shuffle(hands.count, seed):
        hand = hands.at(index)
        if values or deck.can_deal(hand):
            yield hand
