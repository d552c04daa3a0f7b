"""The verdict on any answer. It sits above the search because "no solution" needs one."""

from make24 import search
from make24.checking.verdict import Verdict
from make24.checking.work import Work
from make24.language import _
from make24.model.errors import InputError, SearchLimitError
from make24.model.puzzle import Puzzle
from make24.notation.answers import read_answer
from make24.notation.cleaning import claims_no_solution


def mark(answer: str, puzzle: Puzzle, budget: search.Budget) -> Verdict:
    try:
        written = read_answer(answer)
    except InputError as error:
        if claims_no_solution(answer):
            return mark_no_solution(puzzle, budget)
        return Verdict("unreadable", str(error))
    return Work(written, puzzle, puzzle.numbers).verdict()


def mark_no_solution(puzzle: Puzzle, budget: search.Budget) -> Verdict:
    try:
        solution = search.find(puzzle, budget)
    except SearchLimitError as limit:
        return Verdict("unknown", str(limit))
    if solution:
        return Verdict("solvable", _("There is a solution. Keep looking!"))
    return Verdict("correct", _("Correct! There is no solution."))
