"""The verdict on any answer. It sits above the search because "no solution" needs one."""

from functools import lru_cache

from make24.engine import search
from make24.engine.checking.shortcut import quick_verdict
from make24.engine.checking.verdict import Verdict
from make24.engine.checking.work import full_verdict
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.claims import CALCULATION, claims_no_solution
from make24.engine.notation.hands import reading_note
from make24.engine.notation.instructions import no_solution
from make24.grading.replies.final_answer import (
    LENIENT,
    Found,
    ReplyFormat,
    bare_answer,
    final_answer,
    short_answer,
    with_closed_answer,
)
from make24.grading.replies.markers import (
    final_channel,
    has_channels,
    with_think_tags,
    without_end_markers,
)
from make24.grading.replies.responses import read_reply
from make24.language import _, current, sentences

# The reasons that only a file can give.
BAD_ROW, BLANK, ERROR = "bad-row", "blank", "error"


def check_answer(answer: str, puzzle: Puzzle, budget: search.Budget) -> Verdict:
    if (verdict := quick_verdict(answer, puzzle)) is not None:
        return verdict
    try:
        verdict = full_verdict(answer, puzzle, budget)
    except SearchLimitError as limit:
        return Verdict("unknown", str(limit))
    except InputError as error:
        if not claims_no_solution(answer, puzzle):
            return Verdict("unreadable", str(error))
        verdict = check_no_solution(puzzle, budget)
    note = reading_note(puzzle.numbers, puzzle.target)
    return Verdict(verdict.reason, sentences(verdict.message, note)) if note else verdict


def grade_reply(
    reply: object, puzzle: Puzzle, budget: search.Budget, reply_format: ReplyFormat
) -> Verdict:
    is_usual = not (reply_format.plain or reply_format.thinking)
    if is_usual and (verdict := quick_verdict(short_answer(reply), puzzle)) is not None:
        return verdict
    return grade_found(answer_in(reply, reply_format), puzzle, budget)


def answer_in(response: object, reply_format: ReplyFormat) -> Found | str:
    """Or why there is none."""
    strict, plain, thinking, is_cut = reply_format
    reply, ending = read_reply(response)
    if has_channels(reply):
        if (final := final_channel(reply)) is None:
            return _("The reply never reaches its final channel.")
        reply, thinking = final, False
    reply = with_think_tags(without_end_markers(reply))
    if thinking and "</think" not in reply.lower():
        return _("The reply never ends its thought with </think>.")
    if (is_cut or ending.is_cut) and not (reply := with_closed_answer(reply)):
        return _("The reply was cut off at a length limit before it gave an answer.")
    found = (bare_answer if plain else final_answer)(reply, strict=strict)
    if found is None and plain and final_answer(reply, strict=strict):
        return _('The answer must be one bare expression, or "no solution".')
    return found or _("Put the answer between <answer> and </answer>.")


def grade_found(found: Found | str, puzzle: Puzzle, budget: search.Budget) -> Verdict:
    if isinstance(found, str):
        return Verdict("unreadable", found)
    answer, lead_up, sequel = found
    verdict = check_answer(answer, puzzle, budget)
    is_first_step = verdict.reason == "wrong-numbers" and sequel and "=" in answer
    if is_first_step and (whole := check_answer(f"{answer}\n{sequel}", puzzle, budget)):
        return whole
    # A step may use earlier results. A bare number is no step, so nothing above can rescue it.
    if (
        verdict.reason == "wrong-numbers"
        and lead_up
        and ("=" in answer or CALCULATION.search(answer))
    ):
        whole = check_answer(f"{lead_up}\n{answer}", puzzle, budget)
        return verdict if whole.reason == "unreadable" else whole
    return verdict


def grade_cell(cell: object, puzzle: Puzzle, seconds: float) -> Verdict:
    """All that a pupil wrote counts, if it can be read whole."""
    if not isinstance(cell, str):
        return grade_reply(cell, puzzle, Budget(seconds), LENIENT)
    grade = _remembered if len(cell) <= _LONGEST_REMEMBERED else _grade_text
    return grade(cell, puzzle, seconds, current.get(), puzzle.decimals)


def _grade_text(text: str, puzzle: Puzzle, seconds: float, *_wording: object) -> Verdict:
    budget = Budget(seconds)
    verdict = check_answer(text, puzzle, budget)
    return grade_reply(text, puzzle, budget, LENIENT) if verdict.reason == "unreadable" else verdict


# A class gives the same answer many times. The language and the notation are part of the key.
_remembered = lru_cache(maxsize=4096)(_grade_text)
_LONGEST_REMEMBERED = 200


def check_no_solution(puzzle: Puzzle, budget: search.Budget) -> Verdict:
    try:
        solution = search.find(puzzle, budget)
    except SearchLimitError as limit:
        return Verdict("unknown", str(limit))
    if solution:
        return Verdict("solvable", _("There is a solution. Keep looking!"))
    if puzzle.rules.is_endless:
        return Verdict("unknown", no_solution(puzzle.rules))
    return Verdict("correct", _("Correct! There is no solution."))
