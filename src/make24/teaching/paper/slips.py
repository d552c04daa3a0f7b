"""A slip for each pupil: what they got, each mistake, and one like hand to try."""

from collections.abc import Callable
from functools import cache, partial

from make24.engine import search
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.puzzle import Puzzle
from make24.grading.columns.questions import Question
from make24.grading.tables.cells import as_text
from make24.language import _, current
from make24.teaching.marks import Mark, Marks, PupilMarks, hinted_note
from make24.teaching.paper.characters import with_boxes
from make24.teaching.paper.choosing import without_repeats
from make24.teaching.paper.content import Content
from make24.teaching.paper.feedback import drawn_hand, like_hands, right_answer

MOST_SLIPS = 2000
_LONGEST_TEXT = 200


def slips_content(marks: Marks, budget: search.Budget) -> Content:
    pupils = [each for each in marks.pupils() if each.total]
    if not 0 < len(pupils) <= MOST_SLIPS:
        raise InputError(
            _("Slips are for 1 to {limit} pupils with marks.").format(limit=MOST_SLIPS)
        )
    taken = without_repeats({_puzzle_of(m) for m in marks.marks if m.is_matched}, is_one_hand=False)
    sheet = marks.worksheet
    answer = cache(partial(right_answer, in_steps=bool(sheet and sheet.in_steps), budget=budget))
    like = cache(partial(like_hands, count=1, taken=taken, budget=budget))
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
        "slips": [_slip(each, answer, like) for each in budget.watching(pupils)],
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
    pupil: PupilMarks,
    answer: Callable[[Puzzle], list[object]],
    like: Callable[[Puzzle], list[Puzzle]],
) -> Content:
    marks = [mark for mark in pupil.marks if mark.is_counted]
    missed = [mark for mark in marks if mark.kind != "correct"]
    # The hand to try is like the first mistake, or like the last and hardest question.
    models = sorted(missed, key=lambda mark: mark.kind != "wrong") + marks[-1:]
    models = [mark for mark in models if mark.is_matched]
    return {
        "name": with_boxes(str(pupil.pupil))[:_LONGEST_TEXT],
        "score": f"{pupil.correct} / {pupil.total}",
        "hinted": hinted_note(pupil.hinted),
        "mistakes": [
            {
                "number": f"{mark.answer.number}." if mark.is_matched else _place(mark),
                "hand": mark.is_matched and drawn_hand(_puzzle_of(mark)),
                "answer": _short("" if mark.answer.cell is None else as_text(mark.answer.cell)),
                "message": _short(mark.verdict["message"]),
                "right": answer(_puzzle_of(mark)) if mark.is_matched else [],
            }
            for mark in missed
        ],
        "try": next((drawn_hand(hand) for mark in models for hand in like(_puzzle_of(mark))), None),
    }


def _place(mark: Mark) -> str:
    return with_boxes(mark.answer.record.place)


def _puzzle_of(mark: Mark) -> Puzzle:
    assert isinstance(mark.answer.question, Question)
    return mark.answer.question.puzzle


def _short(text: str) -> str:
    return with_boxes(text[:_LONGEST_TEXT]) + ("…" if text[_LONGEST_TEXT:] else "")
