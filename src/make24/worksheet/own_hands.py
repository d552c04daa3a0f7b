"""A teacher's own hands, which must be solvable and different."""

from collections.abc import Iterable
from dataclasses import replace

from make24 import search
from make24.analysis.difficulty import check_rateable
from make24.files.puzzles import PuzzleCells, at_line
from make24.language import _
from make24.model.errors import InputError
from make24.model.numbers import Number
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules


def own_puzzles(
    listed: Iterable[tuple[int, PuzzleCells]], target: Number, rules: Rules, budget: search.Budget
) -> list[Puzzle]:
    """All under the sheet's rules."""
    puzzles: dict[tuple[Number, ...], Puzzle] = {}
    for number, cells in listed:
        try:
            puzzle = replace(cells.puzzle(target, rules), rules=rules)
            check_rateable(len(puzzle.numbers))
            if puzzle.identity in puzzles:
                raise InputError(_("{puzzle} is there twice.").format(puzzle=puzzle))
            if not search.find(puzzle, budget):
                message = _("{puzzle} has no solution under the rules {rules}.")
                raise InputError(message.format(puzzle=puzzle, rules=puzzle.rules))
        except InputError as error:
            raise at_line(number, error) from None
        puzzles[puzzle.identity] = puzzle
    if not puzzles:
        raise InputError(_("The file has no hands. Write one on each line, such as 3 3 8 8."))
    return list(puzzles.values())
