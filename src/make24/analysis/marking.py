"""The verdict on any answer. It sits above the search because "no solution" needs one."""

from make24 import search
from make24.checking.shortcut import quick_verdict
from make24.checking.verdict import Verdict
from make24.checking.work import Work
from make24.language import _
from make24.model.errors import InputError, SearchLimitError
from make24.model.puzzle import Puzzle
from make24.notation.answers import read_answer
from make24.notation.cleaning import claims_no_solution
from make24.notation.replies import final_answer, may_be_one_step, reply_text


def mark(answer: str, puzzle: Puzzle, budget: search.Budget) -> Verdict:
    if (verdict := quick_verdict(answer, puzzle)) is not None:
        return verdict
    try:
        written = read_answer(answer)
    except InputError as error:
        if claims_no_solution(answer):
            return mark_no_solution(puzzle, budget)
        return Verdict("unreadable", str(error))
    return Work(written, puzzle, puzzle.numbers).verdict()


def mark_reply(reply: object, puzzle: Puzzle, budget: search.Budget, *, strict: bool) -> Verdict:
    text = reply_text(reply)
    answer = final_answer(text, strict=strict)
    if answer is None:
        return Verdict("unreadable", _("Put the answer between <answer> and </answer>."))
    verdict = mark(answer, puzzle, budget)
    if verdict.reason == "wrong-numbers" and may_be_one_step(answer, text):
        whole = mark(text, puzzle, budget)
        return verdict if whole.reason == "unreadable" else whole
    return verdict


def mark_no_solution(puzzle: Puzzle, budget: search.Budget) -> Verdict:
    try:
        solution = search.find(puzzle, budget)
    except SearchLimitError as limit:
        return Verdict("unknown", str(limit))
    if solution:
        return Verdict("solvable", _("There is a solution. Keep looking!"))
    return Verdict("correct", _("Correct! There is no solution."))
