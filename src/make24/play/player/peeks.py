"""An answer or a hint that the player has looked up, which counts in any round of that hand."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from make24.engine.analysis.hints import RUNGS
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.puzzles import read_range
from make24.engine.notation.spec import puzzle_of
from make24.play.player.saved import DamageView, hash_of, read_progress
from make24.play.round.fields import read_fields


@dataclass
class Peek:
    puzzle: dict[str, Any] = field(default_factory=dict)
    targets: str = ""  # of a table, in place of the puzzle's own
    hints: int = 0  # how many she took, in place of the answer
    is_unsolved: bool = False  # the answer was that there is no solution


def note_peek(
    stored: object, given: object, budget: Budget
) -> tuple[Mapping[str, object], DamageView]:
    peek = read_fields(Peek(), given)
    progress, damage = read_progress(stored, budget)
    view = DamageView(is_damaged=bool(damage))
    try:
        puzzle = puzzle_of(peek.puzzle)
        targets = read_range(peek.targets) if peek.targets else None
    except InputError:  # the page sends it again and again until it is taken
        return progress.stored(), view
    if targets:
        progress.meet_table(puzzle, targets)
    elif peek.hints:
        progress.meet_hints(puzzle, min(peek.hints, RUNGS - 1))
    elif peek.is_unsolved:
        progress.meet_unsolved(puzzle)
    else:
        progress.meet(hash_of(puzzle))
    for saved in progress.rounds:
        if saved.is_open and _tells_of(puzzle_of(saved.puzzle), peek, puzzle, targets):
            if peek.hints:
                saved.charge_hints(peek.hints)
            else:
                saved.revealed = True
    if (lesson := progress.lesson).outcome == "playing":
        with suppress(InputError, RecursionError):  # Learn mends a round that is damaged
            lesson.is_looked_up |= _tells_of(puzzle_of(lesson.puzzle), peek, puzzle, targets)
    return progress.stored(), view


def _tells_of(other: Puzzle, peek: Peek, puzzle: Puzzle, targets: range | None) -> bool:
    if peek.is_unsolved:
        return (other.rules, other.identity) == (puzzle.rules, puzzle.identity)
    is_shown = other.target in targets if targets else other.target == puzzle.target
    return is_shown and sorted(other.numbers) == sorted(puzzle.numbers)
