"""A slip for each pupil: what they got, each mistake, and one like hand to try."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from make24 import search
from make24.analysis.difficulty import Difficulty, rate
from make24.analysis.ideas import ideas_of
from make24.answer_files.questions import Question
from make24.classroom.marks import Mark, Marks, PupilMarks
from make24.dealing.decks import DeckChoice, HandSource
from make24.dealing.filters import SOLVABLE, Exclusions
from make24.dealing.sheet_sampler import candidates
from make24.language import _, current
from make24.model.errors import InputError, SearchLimitError, quoted
from make24.model.limits import MAX_CARDS_RATED
from make24.model.puzzle import Puzzle
from make24.notation.instructions import no_solution
from make24.notation.writing import equation
from make24.tables.cells import as_text
from make24.worksheet.characters import with_boxes
from make24.worksheet.choosing import without_repeats
from make24.worksheet.content import Content

MOST_SLIPS = 2000
_LONGEST_TEXT = 200
_HANDS_TRIED, _HANDS_RATED = 500, 25
_SECONDS_A_SEARCH = 5


def slips_content(marks: Marks, budget: search.Budget) -> Content:
    pupils = [each for each in marks.pupils() if each.total]
    if not 0 < len(pupils) <= MOST_SLIPS:
        raise InputError(
            _("Slips are for 1 to {limit} pupils with marks.").format(limit=MOST_SLIPS)
        )
    taken = without_repeats({_puzzle_of(m) for m in marks.marks if m.is_matched}, is_one_hand=False)
    right_answer = cache(partial(_right_answer, budget=budget))
    like_hand = cache(partial(_like_hand, taken=taken, budget=budget))
    sheet = marks.worksheet
    return {
        "template": "slips",
        "preview": "",
        "language": current.get(),
        "title": with_boxes(sheet.title or sheet.name if sheet else _("Marks")),
        "words": {
            "right": _("A right answer:"),
            "try": _("Now try:"),
            "praise": _("All right. Well done!"),
        },
        "slips": [_slip(each, right_answer, like_hand) for each in budget.watching(pupils)],
    }


def unprintable_names(marks: Marks) -> list[str]:
    message = _("The fonts cannot print all of {name}. Write it by hand on slip {number}.")
    names = [str(each.pupil) for each in marks.pupils() if each.total]
    return [
        message.format(name=quoted(name), number=number)
        for number, name in enumerate(names, 1)
        if "□" in with_boxes(name)
    ]


def _slip(
    pupil: PupilMarks, right_answer: Callable[[Puzzle], str], like_hand: Callable[[Puzzle], str]
) -> Content:
    marks = [mark for mark in pupil.marks if mark.is_counted]
    missed = [mark for mark in marks if mark.kind != "correct"]
    # The hand to try is like the first mistake, or like the last and hardest question.
    models = sorted(missed, key=lambda mark: mark.kind != "wrong") + marks[-1:]
    models = [mark for mark in models if mark.is_matched]
    return {
        "name": with_boxes(str(pupil.pupil))[:_LONGEST_TEXT],
        "score": f"{pupil.correct} / {pupil.total}",
        "mistakes": [
            {
                "question": _heading(mark),
                "answer": _short("" if mark.answer.cell is None else as_text(mark.answer.cell)),
                "message": _short(mark.verdict["message"]),
                "right": right_answer(_puzzle_of(mark)) if mark.is_matched else "",
            }
            for mark in missed
        ],
        "try": next(filter(None, (like_hand(_puzzle_of(mark)) for mark in models)), ""),
    }


def _heading(mark: Mark) -> str:
    if mark.is_matched:
        return f"{mark.answer.number}.\u2002{mark.puzzle}"
    return with_boxes(mark.answer.record.place)


def _puzzle_of(mark: Mark) -> Puzzle:
    assert isinstance(mark.answer.question, Question)
    return mark.answer.question.puzzle


def _short(text: str) -> str:
    return with_boxes(text[:_LONGEST_TEXT]) + ("…" if text[_LONGEST_TEXT:] else "")


def _right_answer(puzzle: Puzzle, budget: search.Budget) -> str:
    try:
        ideas = ideas_of(puzzle, budget.at_most(_SECONDS_A_SEARCH), 1).solutions
    except SearchLimitError:
        return ""
    return equation(ideas[0]) if ideas else no_solution(puzzle.rules)


def _like_hand(puzzle: Puzzle, taken: Exclusions, budget: search.Budget) -> str:
    """With as many cards and the same target, and if possible the same technique and level."""
    if len(puzzle.numbers) > MAX_CARDS_RATED:
        return ""
    highest = min(max(9, int(max(puzzle.numbers))), 100)
    source = HandSource(
        puzzle.rules, DeckChoice(range(1, highest + 1)), len(puzzle.numbers), puzzle.target
    )
    limit, best = budget.at_most(_SECONDS_A_SEARCH), None
    with suppress(SearchLimitError, InputError):
        model = rate(puzzle, limit)
        tried = islice(candidates(source, SOLVABLE, puzzle.hand, taken, limit), _HANDS_TRIED)
        for other in islice(filter(None, tried), _HANDS_RATED):
            gap = _gap(model, rate(other, limit))
            best = best if best and best[0] <= gap else (gap, str(other))
            if not gap:
                break
    return best[1] if best else ""


def _gap(model: Difficulty | None, other: Difficulty | None) -> int:
    if model is None or other is None:
        return 0
    return abs(model.level - other.level) + 2 * (model.technique != other.technique)
