"""Dealing for a worksheet: every different hand once, in the seed's order."""

from collections.abc import Iterator, Sequence
from itertools import compress, count

from make24.engine import search
from make24.engine.dealing.decks import HandSource
from make24.engine.dealing.filters import Exclusions, HandFilter
from make24.engine.dealing.numbering import HandList
from make24.engine.dealing.stage_hands import shuffled_puzzles
from make24.engine.model.budget import Budget
from make24.engine.model.numbers import Number
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom, Shuffle
from make24.engine.model.rules import Rules

_TARGETS_TRIED = 10
_MOST_CARDS_SWEPT, _MOST_TARGETS_SWEPT = 5, 2000
_MOST_REPEATS = 2000


def candidates(
    source: HandSource, wanted: HandFilter, seed: str, taken: Exclusions, budget: Budget
) -> Iterator[Puzzle | None]:
    """For each hand, a puzzle that is wanted and not taken, if one is found."""
    deck, rules, usual = source.deck, source.rules, preset_of(source.rules).deck
    rng = SeededRandom(seed if wanted.solvable else f"{seed} decoys")
    targets: Sequence[Number] = source.targets or usual.targets or usual.cards
    targets = targets if source.target is None else [source.target]

    def fits(puzzle: Puzzle) -> bool:
        is_new = not taken.has(puzzle.numbers, puzzle.target)
        return is_new and wanted.has_right_kind(puzzle, budget) and wanted.suits(puzzle, budget)

    if source.stage:
        yield from (each if fits(each) else None for each in shuffled_puzzles(source.stage, rng))
        return
    if source.is_one_hand:
        for place in budget.watching(Shuffle(len(targets), seed)):
            puzzle = Puzzle(deck.cards, targets[place], rules)
            yield puzzle if fits(puzzle) else None
        return
    hands = _drawn_hands if deck.special_counts else _shuffled_hands
    for hand in budget.watching(hands(source, seed if wanted.solvable else f"{seed} 0")):
        cards = hand if rules.in_order else tuple(rng.shuffled(hand))
        choices = targets
        if wanted.solvable and source.targets:
            choices = _likely_targets(cards, source.targets, rules, budget)
        goals = (rng.choice(choices) for _try in range(min(len(choices), _TARGETS_TRIED)))
        yield next(
            filter(fits, (Puzzle(cards, goal, rules, deck.decimals) for goal in goals)), None
        )


def _likely_targets(
    cards: tuple[Number, ...], targets: range, rules: Rules, budget: Budget
) -> Sequence[int]:
    """A small hand misses most targets of a range, so it is quicker to list those it makes."""
    if len(cards) > _MOST_CARDS_SWEPT or len(targets) > _MOST_TARGETS_SWEPT:
        return targets
    return list(compress(targets, search.reachable([cards], targets, rules, budget)))


def _shuffled_hands(source: HandSource, seed: str) -> Iterator[tuple[Number, ...]]:
    values = None if source.rules.faces else source.choice.values
    hands = HandList(source.deck, source.size, values, source.rules.in_order)
    for index in Shuffle(hands.count, seed):
        hand = hands.at(index)
        if values or hands.deck.can_deal(hand):
            yield hand


def _drawn_hands(source: HandSource, seed: str) -> Iterator[tuple[Number, ...]]:
    """With large tiles or fractions, there are too many hands to list, and too few would fit."""
    rng, seen, latest = SeededRandom(f"{seed} hands"), set(), 0
    for draw in count():
        hand = tuple(source.deck.drawn(source.size, rng))
        if (key := tuple(sorted(hand))) not in seen:
            seen.add(key)
            latest = draw
            yield hand
        elif draw > latest + _MOST_REPEATS:
            return
