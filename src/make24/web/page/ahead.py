"""Answers that are worked out ahead, so that the page can give them before Python has loaded."""

from itertools import combinations_with_replacement

from make24 import search
from make24.analysis.difficulty import level_of
from make24.model.budget import Budget
from make24.model.presets import PRESETS
from make24.model.puzzle import Puzzle
from make24.model.rules import CLASSIC
from make24.notation.writing import equation, step_texts
from make24.web.page.bodies import Body


def classic_answers() -> Body:
    """For each hand, with its cards in rising order: its level, its solution and the steps.

    The level of a hand with no solution is 0.
    """
    preset = PRESETS[CLASSIC.name]
    hands = combinations_with_replacement(sorted(set(preset.deck.cards)), preset.deck.hand_size)
    puzzles = (Puzzle(hand, preset.target, CLASSIC) for hand in hands)
    return {
        "rules": CLASSIC.name,
        "target": str(preset.target),
        "hands": {puzzle.hand: _answer(puzzle) for puzzle in puzzles},
    }


def _answer(puzzle: Puzzle) -> list[object]:
    solution = search.find(puzzle, Budget())
    if solution is None:
        return [0]
    return [level_of(puzzle, Budget()), equation(solution), *step_texts(solution)]
