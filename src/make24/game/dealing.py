"""Dealing puzzles from a preset's deck."""

from collections.abc import Iterator

from make24 import search
from make24.analysis.difficulty import check_level, check_rateable, level_of, rate
from make24.game.decks import PRESET_DECK, DeckChoice, deck_of
from make24.language import _
from make24.model.dice import Dice, fresh_seed
from make24.model.errors import InputError
from make24.model.limits import MAX_CARDS
from make24.model.numbers import Number
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules

_MOST_DRAWS = 20_000
_MOST_RATINGS = {4: 3000, 5: 1000, 6: 300}  # by hand size, as rating costs more with each card


def deals(
    rules: Rules,
    seed: int | str | None = None,
    cards: int | None = None,
    target: Number | None = None,
    *,
    solvable: bool = True,
    level: int | None = None,
    timeout: float | None = 30,
    choice: DeckChoice = PRESET_DECK,
    technique: str | None = None,
) -> Iterator[Puzzle]:
    """Deals without end, each from a freshly shuffled deck. The seed fixes all of them.

    `timeout` is for each deal.
    """
    deck = deck_of(rules, choice)
    size = deck.hand_size if cards is None else cards
    most = len(deck.cards) - (not deck.targets) - len(deck.special) * bool(deck.special_counts)
    most = min(most, MAX_CARDS)
    if not isinstance(size, int) or not 1 <= size <= most:
        raise InputError(_("This deck can deal from 1 to {most} cards.").format(most=most))
    if (choice.large or 0) > size:
        raise InputError(_("A hand cannot have more large tiles than tiles."))
    if level is not None:
        check_level(level, size)
    if level or technique:
        check_rateable(size)
        if not solvable:
            raise InputError(_("Impossible hands have no level. Ask for one or the other."))
    dice = Dice(fresh_seed() if seed is None else seed)

    def draw() -> Puzzle:
        drawn = deck.drawn(size + (not deck.targets), dice)
        dealt_target = dice.choice(deck.targets) if deck.targets else drawn.pop()
        return Puzzle(
            tuple(drawn), dealt_target if target is None else target, rules, deck.decimals
        )

    def fits(puzzle: Puzzle, limit: search.Budget) -> bool:
        if level and level_of(puzzle, limit) not in (level, None):
            return False
        rating = rate(puzzle, limit) if technique else None
        return not rating or rating.technique == technique

    def fitting() -> Puzzle:
        # A limit ends the dealing. Skipping the hand would tie the seed to the machine's speed.
        limit = search.Budget(timeout)
        tried = set()
        ratings_left = _MOST_RATINGS[max(size, 4)] if level or technique else 1
        for _draw in range(_MOST_DRAWS):
            puzzle = draw()
            if puzzle.identity not in tried:
                if not solvable or search.find(puzzle, limit):
                    if fits(puzzle, limit):
                        return puzzle
                    if not (ratings_left := ratings_left - 1):
                        break
                tried.add(puzzle.identity)
                limit.check()
        raise InputError(_("No deal was found that fits. Try another target, level or operators."))

    while True:
        yield fitting()
