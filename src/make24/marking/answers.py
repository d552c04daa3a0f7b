"""The verdict on any answer. It sits above the search because "no solution" needs one."""

from make24 import search
from make24.checking.shortcut import quick_verdict
from make24.checking.verdict import Verdict
from make24.checking.work import follow
from make24.language import _, sentences
from make24.marking.replies import (
    LENIENT,
    Found,
    Manner,
    bare_answer,
    final_answer,
    reply_text,
    short_answer,
)
from make24.model.errors import InputError, SearchLimitError
from make24.model.position import Position
from make24.model.puzzle import Puzzle
from make24.notation.answers import read_answer
from make24.notation.claims import CALCULATION, claims_no_solution
from make24.notation.hands import reading_note
from make24.notation.instructions import no_solution


def mark(answer: str, puzzle: Puzzle, budget: search.Budget) -> Verdict:
    if (verdict := quick_verdict(answer, puzzle)) is not None:
        return verdict
    try:
        verdict = follow(read_answer(answer, puzzle), Position.dealt(puzzle)).verdict()
    except InputError as error:
        if not claims_no_solution(answer, puzzle):
            return Verdict("unreadable", str(error))
        verdict = mark_no_solution(puzzle, budget)
    note = reading_note(puzzle.numbers, puzzle.target)
    return Verdict(verdict.reason, sentences(verdict.message, note)) if note else verdict


def mark_reply(reply: object, puzzle: Puzzle, budget: search.Budget, manner: Manner) -> Verdict:
    is_usual = not (manner.plain or manner.thinking)
    if is_usual and (verdict := quick_verdict(short_answer(reply), puzzle)) is not None:
        return verdict
    return mark_found(answer_in(reply_text(reply), manner), puzzle, budget)


def answer_in(reply: str, manner: Manner) -> Found | str:
    """Or why there is none."""
    strict, plain, thinking = manner
    if thinking and "</think" not in reply.lower():
        return _("The reply never ends its thought with </think>.")
    found = (bare_answer if plain else final_answer)(reply, strict=strict)
    if found is None and plain and final_answer(reply, strict=strict):
        return _('The answer must be one bare expression, or "no solution".')
    return found or _("Put the answer between <answer> and </answer>.")


def mark_found(found: Found | str, puzzle: Puzzle, budget: search.Budget) -> Verdict:
    if isinstance(found, str):
        return Verdict("unreadable", found)
    answer, lead_up = found
    verdict = mark(answer, puzzle, budget)
    # A step may use earlier results. A bare number is no step, so nothing above can rescue it.
    if (
        verdict.reason == "wrong-numbers"
        and lead_up
        and ("=" in answer or CALCULATION.search(answer))
    ):
        whole = mark(f"{lead_up}\n{answer}", puzzle, budget)
        return verdict if whole.reason == "unreadable" else whole
    return verdict


def mark_cell(cell: object, puzzle: Puzzle, budget: search.Budget) -> Verdict:
    """All that a pupil wrote counts, if it can be read whole."""
    verdict = mark(cell, puzzle, budget) if isinstance(cell, str) else None
    if verdict is None or verdict.reason == "unreadable":
        return mark_reply(cell, puzzle, budget, LENIENT)
    return verdict


def mark_no_solution(puzzle: Puzzle, budget: search.Budget) -> Verdict:
    try:
        solution = search.find(puzzle, budget)
    except SearchLimitError as limit:
        return Verdict("unknown", str(limit))
    if solution:
        return Verdict("solvable", _("There is a solution. Keep looking!"))
    if puzzle.rules.is_endless:
        return Verdict("unknown", no_solution(puzzle.rules))
    return Verdict("correct", _("Correct! There is no solution."))
