"""A slip for each pupil: what they got, each mistake, and one like hand to try."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypedDict

from make24.engine import search
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.puzzle import Puzzle
from make24.grading.replies.verdicts import BAD_ROW
from make24.language import _, current
from make24.teaching.lesson import TOTAL, Lesson, Mark, Paper, hinted_note
from make24.teaching.paper.characters import with_boxes
from make24.teaching.paper.choosing import without_repeats
from make24.teaching.paper.feedback import SheetKind, drawn_hand, like_hands, right_answer

MOST_SLIPS = 2000
_LONGEST_TEXT = 200
_MODELS_TRIED = 8


class SlipsContent(TypedDict):
    template: str
    preview: str
    language: str
    title: str
    words: dict[str, str]
    slips: list[dict[str, object]]


def slips_content(lesson: Lesson, budget: search.Budget) -> SlipsContent:
    pupils = [each for each in lesson.papers if each.total]
    if not 0 < len(pupils) <= MOST_SLIPS:
        raise InputError(
            _("Slips are for 1 to {limit} pupils with marks.").format(limit=MOST_SLIPS)
        )
    taken = without_repeats({each.puzzle for each in lesson.questions}, is_one_hand=False)
    answer = cache(partial(right_answer, in_steps=lesson.in_steps, budget=budget))
    kind = SheetKind.of(lesson.questions, lesson.in_steps)
    like = cache(partial(like_hands, kind=kind, count=1, taken=taken, budget=budget))
    return {
        "template": "slips",
        "preview": "",
        "language": current.get(),
        "title": with_boxes(lesson.title or _("Marks")),
        "words": {
            "right": _("A right answer:"),
            "try": _("Now try:"),
            "praise": _("All right. Well done!"),
        },
        "slips": [_slip(each, answer, like) for each in budget.watching(pupils)],
    }


def unprintable_names(lesson: Lesson) -> list[str]:
    message = _("The fonts cannot print all of {name}. Write it by hand on slip {number}.")
    names = [each.label for each in lesson.papers if each.total]
    return [
        message.format(name=quoted(name), number=number)
        for number, name in enumerate(names, 1)
        if "□" in with_boxes(name)
    ]


def _slip(
    paper: Paper,
    answer: Callable[[Puzzle], list[object]],
    like: Callable[[Puzzle], list[Puzzle]],
) -> dict[str, object]:
    marks = [mark for mark in paper.marks if mark.is_counted and mark.verdict.reason != BAD_ROW]
    if paper.word == TOTAL:
        # Nobody knows which she missed. A sheet gets harder, so her score picks the model.
        missed, models = [], marks[paper.correct :] + marks[::-1]
    else:
        missed = [mark for mark in marks if mark.kind != "correct"]
        # The hand to try is like the first mistake, or like the last and hardest question.
        models = sorted(missed, key=lambda mark: mark.kind != "wrong") + marks[::-1]
    puzzles = [mark.question.puzzle for mark in models if mark.question][:_MODELS_TRIED]
    return {
        "name": with_boxes(paper.label)[:_LONGEST_TEXT],
        "score": paper.score,
        "is_praised": not missed and paper.word != TOTAL,
        "hinted": hinted_note(paper.hinted),
        "mistakes": [
            {
                "number": _place(mark),
                "hand": drawn_hand(mark.question.puzzle) if mark.question else False,
                # A tick is no answer of hers, and the teacher's word gives no reason.
                "answer": "" if mark.is_word and paper.word else _short(mark.text),
                "message": "" if mark.is_word else _short(mark.verdict.message),
                "right": answer(mark.question.puzzle) if mark.question else [],
            }
            for mark in missed
        ],
        "try": next((drawn_hand(hand) for puzzle in puzzles for hand in like(puzzle)), None),
    }


def _place(mark: Mark) -> str:
    if mark.origin and not mark.question:
        return with_boxes(mark.origin.record.place)
    return f"{mark.number}."


def _short(text: str) -> str:
    return with_boxes(text[:_LONGEST_TEXT]) + ("…" if text[_LONGEST_TEXT:] else "")
