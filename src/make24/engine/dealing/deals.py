"""Dealing as at a table: each hand comes from a freshly shuffled deck."""

from collections.abc import Iterator
from itertools import islice

from make24.engine.dealing.decks import HandSource
from make24.engine.dealing.filters import SOLVABLE, HandFilter
from make24.engine.dealing.stage_hands import shuffled_puzzles
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.limits import MAX_CARDS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom, fresh_seed
from make24.language import _

_MOST_DRAWS = 20_000
_MOST_RATINGS = {4: 3000, 5: 1000, 6: 300}  # by hand size, as rating costs more with each card


def deals(
    source: HandSource,
    wanted: HandFilter = SOLVABLE,
    seed: int | str | None = None,
    timeout: float | None = 30,
) -> Iterator[Puzzle]:
    """Deals without end. The seed fixes all of them, and `timeout` is for each."""
    _check_size(source)
    wanted.check(source.size)
    draws = _draws(source, SeededRandom(fresh_seed() if seed is None else seed))
    while True:
        # A limit ends the dealing. Skipping the hand would tie the seed to the machine's speed.
        yield _first_wanted(draws, wanted, source.size, Budget(timeout))


def _check_size(source: HandSource) -> None:
    deck, size = source.deck, source.size
    most = len(deck.cards) if deck.targets else len(deck.cards) - 1
    if deck.special_counts:
        most -= len(deck.special)
    most = min(most, MAX_CARDS)
    if not isinstance(size, int) or not 1 <= size <= most:
        raise InputError(_("This deck can deal from 1 to {most} cards.").format(most=most))
    if (source.choice.large or 0) > size:
        raise InputError(_("A hand cannot have more large tiles than tiles."))


def _draws(source: HandSource, rng: SeededRandom) -> Iterator[Puzzle]:
    deck, size = source.deck, source.size
    while source.stage:
        yield from shuffled_puzzles(source.stage, rng)
    while True:
        drawn = deck.drawn(size + (not deck.targets), rng)
        dealt_target = rng.choice(deck.targets) if deck.targets else drawn.pop()
        target = dealt_target if source.target is None else source.target
        yield Puzzle(tuple(drawn), target, source.rules, deck.decimals)


def _first_wanted(draws: Iterator[Puzzle], wanted: HandFilter, size: int, budget: Budget) -> Puzzle:
    tried = set()
    ratings_left = _MOST_RATINGS[max(size, 4)] if wanted.rates else 1
    for puzzle in islice(draws, _MOST_DRAWS):
        if puzzle.identity in tried:
            continue
        tried.add(puzzle.identity)
        if wanted.has_right_kind(puzzle, budget):
            if wanted.suits(puzzle, budget):
                return puzzle
            if not (ratings_left := ratings_left - 1):
                break
        budget.check()
    raise InputError(_("No deal was found that fits. Try another target, level or operators."))
