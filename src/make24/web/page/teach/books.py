"""The class books that a browser keeps: (book, action) -> (book, view)."""

import base64
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import TypedDict

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.limits import MAX_TITLE_LENGTH
from make24.engine.notation.names import name_key, read_name
from make24.language import _
from make24.teaching.book.adding import (
    Adder,
    Arrival,
    arrivals_of_hand_ins,
    choose_paper,
    lesson_for,
)
from make24.teaching.book.model import Book, papers_of, read_book, read_book_file, read_date
from make24.teaching.book.register import Register
from make24.teaching.lesson import Lesson
from make24.teaching.reading.class_lists import read_class_list
from make24.teaching.reading.hand_ins import MOST_HAND_INS, hand_ins_in
from make24.web.page.teach.book_views import ClassView, LessonView, class_view, lesson_view


@dataclass
class _Action:
    do: str = "open"
    name: str = ""  # of the class, the lesson, or a pupil who is not on the list
    text: str = ""  # a class list, a date, or a file in Base64
    pupil: str = ""
    lesson: str = ""
    paper: str = ""


@dataclass
class BookRequest:
    book: object = None
    action: _Action = field(default_factory=_Action)
    lesson: str | None = None  # to be shown. An empty one stands for the latest.
    form: str = ""


class BookReply(TypedDict):
    view: ClassView | LessonView
    book: object  # if the action changed it


@dataclass
class CollectRequest:
    text: str = ""  # with result links
    books: dict[str, object] = field(default_factory=dict)
    to: str = ""  # the book that they are for. Otherwise each goes to the class that it fits best.
    current: str = ""
    new: str = ""
    class_list: str = ""  # that an earlier release kept
    today: str = ""


class CollectReply(TypedDict):
    books: dict[str, object]  # that changed
    latest: dict[str, str] | None
    notes: list[str]


def book_in(stored: object) -> Book:
    return Book(_("My class")) if stored is None else read_book(stored)


def day_of(today: str) -> str:
    return read_date(today) if today else str(date.today())


def book(request: BookRequest, budget: Budget) -> BookReply:
    """The book after one action, and the view of the class or of one lesson."""
    action = request.action
    own = _from_file(action.text) if action.do == "load" else book_in(request.book)
    _apply(own, action)
    register = Register(own)
    return {
        "view": class_view(register, request.form)
        if request.lesson is None
        else lesson_view(register, request.lesson, budget),
        "book": None if action.do == "open" else own.stored(),
    }


def _from_file(data: str) -> Book:
    content = b""
    with suppress(ValueError):
        content = base64.b64decode(data)
    return read_book_file(content)


def _apply(own: Book, action: _Action) -> None:
    if action.do == "class":
        own.name, own.class_list = read_name(action.name) or own.name, _class_list(action.text)
    elif action.do == "match":
        own.matches.pop(name_key(action.name), None)
        if action.pupil:
            own.matches[name_key(action.name)] = action.pupil
    elif action.do == "enrol":
        own.class_list.append(action.name)
    elif action.do == "drop":
        own.lessons.remove(own.lesson(action.lesson))
    elif action.lesson:
        _apply_to_lesson(own.lesson(action.lesson), action)


def _class_list(typed: str) -> list[str]:
    if len(names := read_class_list(typed)) > MOST_HAND_INS:
        raise InputError(
            _("A class list may have at most {limit} names.").format(limit=MOST_HAND_INS)
        )
    return names


def _apply_to_lesson(lesson: Lesson, action: _Action) -> None:
    if action.do == "lesson":
        lesson.date = read_date(action.text)
        lesson.title = " ".join(action.name.split())[:MAX_TITLE_LENGTH] or lesson.title
    for paper in [each for each in papers_of(lesson) if each.id == action.paper]:
        if action.do == "remove":
            paper.is_removed = True
        elif action.do == "choose":
            choose_paper(lesson, paper)
        elif action.do == "assign":
            paper.pupil = action.pupil


def collect(request: CollectRequest, budget: Budget) -> CollectReply:
    """Puts result links into the books."""
    books, notes, changed = dict[str, Book](), list[str](), set[str]()
    for key, stored in request.books.items():
        with suppress(InputError):  # a damaged book is left as it is
            books[key] = read_book(stored)
    wanted, listed = request.to or request.current, request.class_list
    current = wanted if wanted in books else next(iter(books), "")
    if not current or (listed and books[current].class_list not in ([], _class_list(listed))):
        current = request.new
        books[current] = Book(_("My class"))
    if listed:
        books[current].class_list = _class_list(listed)
        changed.add(current)
    adders = {key: Adder(each, day_of(request.today), budget) for key, each in books.items()}
    registers = {key: Register(each) for key, each in books.items() if len(books) > 1}
    latest = None
    for arrival in arrivals_of_hand_ins(hand_ins_in(request.text, notes.append), budget):
        is_directed = request.to == current or not registers
        key = current if is_directed else _best_fit(registers, current, arrival)
        if adders[key].add(arrival):
            changed.add(key)
        latest = {"book": key, "lesson": adders[key].lesson_of(arrival).id}
    return {
        "books": {key: books[key].stored() for key in changed},
        "latest": latest,
        "notes": notes,
    }


def _best_fit(registers: dict[str, Register], current: str, arrival: Arrival) -> str:
    """The class that has this very hand-in, or else its pupil, or else its lesson."""

    def fit(key: str) -> tuple[bool, ...]:
        lesson = lesson_for(registers[key].book, arrival)
        has_paper = lesson and any(paper.id == arrival.paper.id for paper in lesson.papers)
        has_pupil = registers[key].knows(arrival.paper.name)
        return bool(has_paper), has_pupil, bool(lesson), key == current

    return max(registers, key=fit)
