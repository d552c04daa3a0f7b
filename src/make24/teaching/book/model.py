"""What a book holds, and its file. docs/class-book.md describes the format."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar

from make24.engine.checking.verdict import Verdict
from make24.engine.model.errors import InputError
from make24.engine.notation.characters import plain_signs, without_surrogates
from make24.engine.vocabulary import VOCABULARY
from make24.grading.reasons import reason_names
from make24.grading.tables.cells import as_text, is_blank
from make24.language import _
from make24.teaching.lesson import Lesson, LessonQuestion, Mark, Paper

T = TypeVar("T")

FORMAT, VERSION = "make24 class book", 1
_DATE = re.compile(
    rf"(\d{{4}})(?:[-/.]|{VOCABULARY.after_year})(\d\d?)"
    rf"(?:[-/.]|{VOCABULARY.after_month})(\d\d?){VOCABULARY.after_day}?"
)


@dataclass(eq=False)
class BookPaper(Paper):
    """With what the teacher has decided about it."""

    pupil: str = ""  # whose it is, if she has said so
    is_removed: bool = False


@dataclass
class Book:
    name: str = ""
    class_list: list[str] = field(default_factory=list)
    matches: dict[str, str] = field(default_factory=dict)  # from a name's key to its pupil
    lessons: list[Lesson] = field(default_factory=list)  # in the order of their first marking

    def by_date(self) -> list[Lesson]:
        return sorted(self.lessons, key=lambda lesson: lesson.date)

    def lesson(self, lesson_id: str) -> Lesson:
        for lesson in self.lessons:
            if lesson.id == lesson_id:
                return lesson
        raise InputError(_("That lesson is no longer in the class book."))

    def stored(self) -> dict[str, Any]:
        lessons = list(map(_stored_lesson, self.lessons))
        return {"format": FORMAT, "version": VERSION} | vars(self) | {"lessons": lessons}

    def text(self) -> str:
        return json.dumps(self.stored(), ensure_ascii=False, separators=(",", ":"))


def papers_of(lesson: Lesson) -> list[BookPaper]:
    return [paper for paper in lesson.papers if isinstance(paper, BookPaper)]


def details_of(paper: Paper) -> str:
    return " ".join(as_text(cell) for cell in paper.details.values() if not is_blank(cell))


def _stored_lesson(lesson: Lesson) -> dict[str, Any]:
    places = {question: place for place, question in enumerate(lesson.questions)}
    return {
        "id": lesson.id, "title": lesson.title, "date": lesson.date, "sheet": lesson.code,
        "in_steps": lesson.in_steps,
        "questions": [[q.version, q.number, q.link, q.technique, q.level] for q in places],
        "papers": [_stored_paper(paper, places) for paper in papers_of(lesson)],
    }  # fmt: skip


def _stored_paper(paper: BookPaper, places: dict[LessonQuestion, int]) -> dict[str, Any]:
    """A browser has little room, so what is empty is left out."""
    answers = [
        [places[mark.question], mark.answer, mark.verdict.reason]
        + ([mark.hints, mark.tenths] if mark.hints or mark.tenths else [])
        for mark in paper.marks
        if mark.question
    ]
    given = {
        "id": paper.id, "name": paper.name, "details": details_of(paper), "pupil": paper.pupil,
        "is_removed": paper.is_removed, "answers": answers,
    }  # fmt: skip
    return {name: value for name, value in given.items() if value}


def read_date(text: str) -> str:
    """The year comes first, since 03/04/2027 is a different day in different countries."""
    found = _DATE.fullmatch(plain_signs(text).strip())
    with suppress(ValueError):
        if found:
            return str(date(*map(int, found.groups())))
    raise InputError(_("Write the date with the year first, such as 2027-01-12."))


def read_book_file(content: bytes) -> Book:
    try:
        return read_book(json.loads(content))
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise _damaged() from None


def read_book(stored: Any) -> Book:
    """All of it or nothing, since a book that was read in part would be saved in part."""
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise _damaged()
    if type(stored.get("version")) is int and stored["version"] > VERSION:
        raise InputError(_("This class book needs a newer version of make24."))
    try:
        return Book(
            _text(stored["name"]),
            [_text(name) for name in _checked(stored["class_list"], list)],
            {_text(key): _text(name) for key, name in _checked(stored["matches"], dict).items()},
            [_read_lesson(lesson) for lesson in _checked(stored["lessons"], list)],
        )
    except (ValueError, TypeError, KeyError):
        raise _damaged() from None


def _read_lesson(stored: Any) -> Lesson:
    questions = [
        LessonQuestion(_text(version), _count(number), _text(link), _text(technique), _count(level))
        for version, number, link, technique, level in stored["questions"]
    ]
    if not questions:
        raise ValueError
    return Lesson(
        _text(stored["title"]),
        questions,
        [_read_paper(paper, questions) for paper in _checked(stored["papers"], list)],
        _checked(stored["in_steps"], bool),
        _text(stored["sheet"]),
        _text(stored["id"]),
        read_date(_text(stored["date"])),
    )


def _read_paper(stored: Any, questions: list[LessonQuestion]) -> BookPaper:
    marks = [_read_mark(questions, *row) for row in stored["answers"]]
    if not marks:
        raise ValueError
    own, name, details, pupil = (
        _text(stored.get(key, "")) for key in ("id", "name", "details", "pupil")
    )
    return BookPaper(name, name, marks, {"": details}, own, pupil, bool(stored.get("is_removed")))


def _read_mark(
    questions: list[LessonQuestion], place: int, text: str, reason: str, hints: int = 0,
    tenths: int = 0,
) -> Mark:  # fmt: skip
    are_counts = type(place) is type(hints) is type(tenths) is int
    if not (are_counts and 0 <= place < len(questions) and type(text) is str):
        raise ValueError
    return Mark(questions[place], text, _VERDICTS[reason], hints, tenths)


# A book keeps no messages, since they are worked out again in the language of the day.
_VERDICTS = {reason: Verdict(reason, "") for reason in reason_names()}


def _checked(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _text(value: object) -> str:
    return without_surrogates(_checked(value, str))


def _count(value: object) -> int:
    return _checked(value, int)


def _damaged() -> InputError:
    return InputError(_("This is not a class book, or it is damaged. Nothing was changed."))
