"""The whole interface to searching. At a limit, each function raises SearchLimitError."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec

from make24.engine.model.budget import Budget
from make24.engine.model.expression import Expression
from make24.engine.model.numbers import Number
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.search.graph import Node, roots
from make24.engine.search.house_engine import HouseEngine
from make24.engine.search.python_engine import IdeaKey, PythonEngine, narrowed
from make24.engine.search.ranking import MOST_CARDS_RANKED

__all__ = ["MOST_CARDS_RANKED", "Budget", "Node", "narrowed"]

_NEIGHBOURS_TRIED = 20

_basic_engine = PythonEngine()
if os.environ.get("MAKE24_ENGINE") != "python" and find_spec("make24.engine.search._kernel"):
    from make24.engine.search.native_engine import NativeEngine

    _basic_engine = NativeEngine()
_house_engine = HouseEngine(_basic_engine)


def _engine_for(rules: Rules) -> PythonEngine:
    """The one place where an engine is chosen."""
    return _basic_engine if rules.is_basic else _house_engine


def engine_name() -> str:
    return _basic_engine.name


def hands_in_a_batch(size: int, rules: Rules) -> int:
    """How many hands `reachable` gets through in a second or so."""
    return _engine_for(rules).hands_in_a_batch(size, rules)


def find(puzzle: Puzzle, budget: Budget) -> Expression | None:
    """The simplest solution of a small hand, or any of a big one.

    None is a proof that there is none, unless the rules are endless.
    """
    solution = _engine_for(puzzle.rules).find(puzzle, budget)
    return puzzle.written_tree(solution) if puzzle.decimals and solution else solution


def is_solvable(puzzle: Puzzle, budget: Budget) -> bool:
    return _engine_for(puzzle.rules).is_solvable(puzzle, budget)


def solution_text(puzzle: Puzzle, budget: Budget) -> str | None:
    """That of `find`, sooner. The kernel's is not worked out again, so the caller must check it."""
    return _engine_for(puzzle.rules).solution_text(puzzle, budget)


def find_from(position: Position, budget: Budget) -> Expression | None:
    """A solution from the middle of a game, in which the values on the table are the cards."""
    return next(find_each(position, [position.puzzle.target], budget))


def can_win(position: Position, budget: Budget) -> bool:
    return _engine_for(position.puzzle.rules).can_win(position, budget)


def find_each(
    position: Position, targets: Sequence[Number], budget: Budget
) -> Iterator[Expression | None]:
    for solution in _engine_for(position.puzzle.rules).find_each(position, targets, budget):
        yield solution and position.puzzle.written_tree(solution)


def ranked(puzzle: Puzzle, budget: Budget, *, every_form: bool) -> Iterator[Expression]:
    """All solutions, the simplest first; without `every_form`, one order of each sum or product."""
    solutions = _engine_for(puzzle.rules).ranked(puzzle, budget, every_form, None)
    return map(puzzle.written_tree, solutions) if puzzle.decimals else solutions


def others(
    puzzle: Puzzle, budget: Budget, first: Expression, same: str, key: IdeaKey
) -> Iterator[Expression]:
    """The simplest solution of each class but that of `first`, the simplest first.

    The kernel knows each kind of sameness by its name, and the Python engine by its key.
    """
    return _engine_for(puzzle.rules).others(puzzle, budget, first, same, key)


def solution_graph(puzzle: Puzzle, budget: Budget) -> list[Node]:
    """All solutions under basic rules at once, but for those with a needless negative step."""
    puzzle = narrowed(puzzle)
    return roots(puzzle, _basic_engine.tables_for(puzzle, budget))


def reachable(
    hands: list[tuple[Number, ...]], targets: range, rules: Rules, budget: Budget
) -> bytes:
    """A row for each hand, with a byte for each target: 1 if it is made. Hands are of one size."""
    return _engine_for(rules).reachable(hands, targets, rules, budget)


def closest(puzzle: Puzzle, budget: Budget) -> Expression | None:
    """For an impossible puzzle: the nearest value that the hand does make, the lower of two."""
    whole = all(number.denominator == 1 for number in (puzzle.target, *puzzle.numbers))
    if whole and not puzzle.rules.fractions and len(puzzle.numbers) > MOST_CARDS_RANKED:
        # A big hand has too many values to list, but one of them is usually very near.
        for distance in range(1, _NEIGHBOURS_TRIED):
            for value in (puzzle.target - distance, puzzle.target + distance):
                if solution := find(replace(puzzle, target=value), budget):
                    return solution
    nearest = _engine_for(puzzle.rules).nearest_value(puzzle, budget)
    if nearest is None:
        return None
    # The engines leave out values below zero where the target is not, and then only 0 has a tie.
    lower = find(replace(puzzle, target=-nearest), budget) if puzzle.target == 0 < nearest else None
    return lower or find(replace(puzzle, target=nearest), budget)
