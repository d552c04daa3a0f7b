"""What a book holds, and its file. docs/class-book.md describes the format."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field, fields
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote_plus

from make24.engine.model.errors import InputError
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.characters import plain_signs, without_surrogates
from make24.engine.notation.spec import puzzle_of
from make24.grading.columns.questions import Question
from make24.grading.reasons import reason_names
from make24.language import _
from make24.play.round.links import link_fields, link_to

T = TypeVar("T")

FORMAT, VERSION = "make24 class book", 1


@dataclass
class BookQuestion:
    version: str
    number: int
    link: str  # of its puzzle, which is read only when it is needed
    technique: str = ""
    level: int = 0

    @classmethod
    def of(cls, question: Question) -> "BookQuestion":
        return cls(question.version, question.number, link_to(question.puzzle))

    @property
    def hand(self) -> str:
        return unquote_plus(self.link.partition("cards=")[2].partition("&")[0])

    @cached_property
    def puzzle(self) -> Puzzle:
        return puzzle_of(link_fields(self.link) | {"numbers": self.hand.split()})


class BookAnswer(NamedTuple):
    place: int  # among the lesson's questions
    text: str
    reason: str
    hints: int = 0
    tenths: int = 0


@dataclass
class Paper:
    """One hand-in, or one pupil's answers from a file."""

    id: str  # a hash of its content, so that the same one twice counts once
    name: str  # as the pupil wrote it
    answers: list[BookAnswer]
    details: str = ""  # such as a class or an ID, which tell pupils of one name apart
    pupil: str = ""  # whose it is, if the teacher has said so
    is_removed: bool = False

    @cached_property
    def correct(self) -> int:
        return sum(answer.reason == "correct" for answer in self.answers)

    @cached_property
    def hinted(self) -> int:
        return sum(answer.reason == "correct" for answer in self.answers if answer.hints)


@dataclass
class Lesson:
    id: str
    title: str
    date: str
    sheet: str = ""  # the code that the versions of its worksheet share
    in_steps: bool = False
    questions: list[BookQuestion] = field(default_factory=list)
    papers: list[Paper] = field(default_factory=list)  # of one pupil's, the last one counts

    def versions(self) -> dict[str, list[BookQuestion]]:
        versions: dict[str, list[BookQuestion]] = {}
        for question in sorted(self.questions, key=lambda each: (each.version, each.number)):
            versions.setdefault(question.version, []).append(question)
        return versions

    def version_of(self, paper: Paper) -> str:
        return self.questions[paper.answers[0].place].version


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
        lessons = [
            vars(lesson)
            | {"questions": [_question_row(each) for each in lesson.questions]}
            | {"papers": [_stored_paper(each) for each in lesson.papers]}
            for lesson in self.lessons
        ]
        return {"format": FORMAT, "version": VERSION} | vars(self) | {"lessons": lessons}

    def text(self) -> str:
        return json.dumps(self.stored(), ensure_ascii=False, separators=(",", ":"))


def _question_row(question: BookQuestion) -> list[object]:
    return [question.version, question.number, question.link, question.technique, question.level]


def _stored_paper(paper: Paper) -> dict[str, Any]:
    """A browser has little room, so what is empty is left out."""
    answers = [list(each if each.hints or each.tenths else each[:3]) for each in paper.answers]
    given = {each.name: getattr(paper, each.name) for each in fields(paper)}
    return {name: value for name, value in given.items() if value} | {"answers": answers}


def read_date(text: str) -> str:
    """The year comes first, since 03/04/2027 is a different day in different countries."""
    found = re.fullmatch(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?", plain_signs(text).strip())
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
        BookQuestion(_text(version), _count(number), _text(link), _text(technique), _count(level))
        for version, number, link, technique, level in stored["questions"]
    ]
    if not questions:
        raise ValueError
    return Lesson(
        _text(stored["id"]),
        _text(stored["title"]),
        read_date(_text(stored["date"])),
        _text(stored["sheet"]),
        _checked(stored["in_steps"], bool),
        questions,
        [_read_paper(paper, len(questions)) for paper in _checked(stored["papers"], list)],
    )


def _read_paper(stored: Any, questions: int) -> Paper:
    answers = [BookAnswer(*row) for row in stored["answers"]]
    is_sound = all(
        type(place) is type(hints) is type(tenths) is int
        and 0 <= place < questions
        and type(text) is str
        and reason in _REASONS
        for place, text, reason, hints, tenths in answers
    )
    if not (answers and is_sound):
        raise ValueError
    words = [_text(stored.get(name, "")) for name in ("id", "name", "details", "pupil")]
    return Paper(words[0], words[1], answers, words[2], words[3], bool(stored.get("is_removed")))


_REASONS = frozenset(reason_names())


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
