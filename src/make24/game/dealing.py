"""Dealing puzzles from a preset's deck."""

from collections.abc import Iterator

from make24 import search
from make24.analysis.difficulty import check_level, level_of, seconds
from make24.language import _
from make24.model.dice import Dice, fresh_seed
from make24.model.errors import InputError
from make24.model.numbers import Number
from make24.model.presets import preset_of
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
) -> Iterator[Puzzle]:
    """Deals without end, each from a freshly shuffled deck. The seed fixes all of them.

    `timeout` is for each deal.
    """
    deck = preset_of(rules).deck
    size = deck.hand_size if cards is None else cards
    most = len(deck.cards) - (not deck.targets)
    if not isinstance(size, int) or not 1 <= size <= most:
        raise InputError(_("This deck can deal from 1 to {most} cards.").format(most=most))
    if level is not None:
        check_level(level, size)
        if not solvable:
            raise InputError(_("Impossible hands have no level. Ask for one or the other."))
    dice = Dice(fresh_seed() if seed is None else seed)

    def draw() -> Puzzle:
        drawn = dice.sample(deck.cards, size + (not deck.targets))
        drawn = list(deck.cards[:size]) if deck.is_one_hand else drawn
        dealt_target = dice.choice(deck.targets) if deck.targets else drawn.pop()
        return Puzzle(tuple(drawn), dealt_target if target is None else target, rules)

    def fitting() -> Puzzle:
        # A limit ends the dealing. Skipping the hand would tie the seed to the machine's speed.
        limit = search.Budget(timeout)
        tried = set()
        ratings_left = _MOST_RATINGS[max(size, 4)] if level else 1
        for _draw in range(_MOST_DRAWS):
            puzzle = draw()
            if puzzle.identity not in tried:
                if not solvable or search.find(puzzle, limit):
                    if not level or level_of(seconds(puzzle, limit), rules.name) == level:
                        return puzzle
                    if not (ratings_left := ratings_left - 1):
                        break
                tried.add(puzzle.identity)
                limit.check()
        raise InputError(_("No deal was found that fits. Try another target, level or operators."))

    while True:
        yield fitting()
