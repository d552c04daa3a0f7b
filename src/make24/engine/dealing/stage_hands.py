"""The puzzles of each stage. To rate them all takes seconds, so they are kept in a file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement

from make24.engine.analysis.beginners import hardness, pattern_of
from make24.engine.analysis.hints import easiest_plan
from make24.engine.analysis.ways import ways_of
from make24.engine.dealing.stages import STAGES, Stage
from make24.engine.model.budget import Budget
from make24.engine.model.expression import Expression, steps
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom

_HIGHEST_PIP = 10


@cache
def puzzles_of(stage: Stage) -> tuple[Puzzle, ...]:
    """From the easiest to the hardest."""
    lines = files(__package__).joinpath("stage_hands.txt").read_text("ascii").splitlines()
    rows = (list(map(int, each.split())) for each in lines[stage.number - 1].split(","))
    return tuple(Puzzle(tuple(cards), target, stage.rules) for *cards, target in rows)


def shuffled_puzzles(stage: Stage, rng: SeededRandom) -> Iterator[Puzzle]:
    """Each of them once, with its cards in any order."""
    for puzzle in rng.shuffled(puzzles_of(stage)):
        yield replace(puzzle, numbers=tuple(rng.shuffled(puzzle.numbers)))


def file_text() -> str:
    """A line for each stage, with each puzzle's cards and target. See scripts/update_stages.py."""
    stages = (sorted(_select(stage), key=_rank) for stage in STAGES)
    return "".join(",".join(f"{p.hand} {p.target}" for p in each) + "\n" for each in stages)


def _rank(puzzle: Puzzle) -> tuple[object, ...]:
    return round(hardness(puzzle, Budget()), 6), puzzle.numbers


def _select(stage: Stage) -> Iterator[Puzzle]:
    """Each hand that passes the stage's filter, with one of the targets for which it does."""
    example = tuple(sorted(stage.example_cards))
    for hand in combinations_with_replacement(stage.values, stage.cards):
        if hand == example or (stage.has_court_card and max(hand) <= _HIGHEST_PIP):
            continue
        puzzles = (Puzzle(hand, target, stage.rules) for target in stage.targets)
        if fitting := [puzzle for puzzle in puzzles if _fits(puzzle, stage)]:
            yield SeededRandom(str(hand)).choice(fitting)


def _fits(puzzle: Puzzle, stage: Stage) -> bool:
    ways, (lowest, highest) = ways_of(puzzle, Budget()), stage.hardness
    shown = easiest_plan(ways, puzzle.rules)
    if not shown or pattern_of(ways.plan) not in stage.patterns:
        return False
    return _has_shape(shown.solution, stage) and lowest <= hardness(puzzle, Budget()) <= highest


def _has_shape(solution: Expression, stage: Stage) -> bool:
    if stage.first_step and next(iter(steps(solution))).value not in stage.first_step:
        return False
    return not stage.shapes or re.sub(r"\d+", "n", str(solution)) in stage.shapes
