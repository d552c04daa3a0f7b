"""The teacher's class books: (books, action) -> (books, view)."""

import re
from dataclasses import dataclass, field, replace

from make24.engine.model.budget import Budget
from make24.grading.columns.questions import Question, Worksheet
from make24.language import _, current
from make24.play.sets.puzzle_set import MOST_HANDS, deal_set, link_for_class, read_set
from make24.play.sets.tasks import task_link
from make24.teaching.book import editing
from make24.teaching.book.entries import (
    ARCHIVED,
    CHOSEN,
    CLASS,
    REMOVED,
    SpellingMatched,
    StatusSet,
)
from make24.teaching.book.learning import set_learning
from make24.teaching.book.lessons import set_lesson
from make24.teaching.book.register import Register
from make24.teaching.book.shelf import Shelf
from make24.teaching.book.stored import read_book_text
from make24.teaching.lesson import Lesson
from make24.web.page.boxes import typed_count, typed_text
from make24.web.page.teach.book_views import ClassView, LessonView, class_view, lesson_view
from make24.web.page.teach.grid import apply_ticks
from make24.web.page.teach.shelf import ShelfReply, ShelfRequest, shelf_reply

_STATUSES = {"remove": REMOVED, "restore": "", "choose": CHOSEN, "archive": ARCHIVED}


@dataclass
class _Action:
    do: str = "open"
    of: str = ""  # the id of the lesson, the pupil, the paper or the action that it is about
    to: str = ""  # the id of a pupil, or the key of a class
    name: str = ""
    text: str = ""  # a date, a tier or a book
    ticks: list[object] = field(default_factory=list)


@dataclass
class BookRequest(ShelfRequest):
    action: _Action = field(default_factory=_Action)
    shows: str = "class"  # or "nothing", or "lesson", which is the latest unless one is named


class BookReply(ShelfReply):
    view: ClassView | LessonView | None
    faults: list[str]  # of the ticks that were refused
    undone: str  # what the action took back


def book(request: BookRequest, budget: Budget) -> BookReply:
    """The books after one action, and the view of the class or of one lesson."""
    shelf = request.shelf()
    undone, faults = "", list[str]()
    if request.action.do == "undo":
        undone = _("Undone: {change}").format(change=shelf.undo(request.action.of))
    key = _apply(shelf, request.key, request.action, faults, budget)
    return {
        **shelf_reply(shelf, key),
        "view": _view(shelf.open(key), request, budget),
        "undone": undone,
        "faults": faults,
    }


def _view(
    register: Register, request: BookRequest, budget: Budget
) -> ClassView | LessonView | None:
    if CLASS in register.erased or request.shows == "nothing":
        return None
    if request.shows == "lesson":
        return lesson_view(register, request.lesson, budget)
    return class_view(register)


def _apply(shelf: Shelf, key: str, action: _Action, faults: list[str], budget: Budget) -> str:
    """The key of the class to show."""
    if action.do == "load":
        return shelf.take_in(read_book_text(action.text))
    if action.do == "carry":
        return shelf.carry(key, action.name)
    if action.do == "tick":
        faults += apply_ticks(shelf.open(key), action.of, action.ticks)
    elif action.do == "returned":
        editing.mark_returned(shelf.open(key), action.of)
    elif action.do == "pin":
        editing.pin_tier(shelf.open(key), shelf.open(key).pupil(action.of), action.text)
    elif action.do == "move":
        shelf.move(shelf.open(key).paper(action.of), key, action.to, budget)
    else:
        _edit(shelf.open(key), action)
    return key


def _edit(register: Register, action: _Action) -> None:
    match action.do:
        case "remove" | "restore" | "choose" | "archive":
            register.record(StatusSet(action.of, _STATUSES[action.do]))
        case "lesson":
            editing.rename_lesson(register, register.row(action.of), action.name, action.text)
        case "place":
            editing.place(register, register.paper(action.of), register.pupil(action.to))
        case "enrol":
            editing.enrol(register, register.paper(action.of), action.name)
        case "rename":
            editing.rename_pupil(register, register.pupil(action.of), action.name)
        case "join":
            editing.join_pupils(register, register.pupil(action.of), register.pupil(action.to))
        case "forget":
            register.record(SpellingMatched(action.name))
        case "erase":
            editing.erase(register, None if action.of == CLASS else register.pupil(action.of))


@dataclass
class SetRequest(ShelfRequest):
    """Without a link, it deals hands for a race."""

    link: str = ""
    count: object = None
    kind: dict[str, object] = field(default_factory=dict)  # named like the options of `deal`
    time: str = ""  # such as 09:30, which tells two races of one day apart


class SetReply(ShelfReply):
    link: str


def set_hands(request: SetRequest, budget: Budget) -> SetReply:
    """Makes a set a new lesson of the class, and gives the link that says so."""
    shelf, count = request.shelf(), typed_count(request.count, _("Hands"), range(1, MOST_HANDS))
    if request.link:
        puzzles = read_set(re.sub(r"^.*#[a-z]*\?", "", request.link.strip()))
    else:
        kind = {name: typed_text(request.kind.get(name)) for name in ("stage", "level", "values")}
        name = " ".join([_("Race"), *re.findall(r"^\d\d:\d\d$", request.time)])
        puzzles = replace(deal_set(kind, count or 10, budget), title=name)
    register = shelf.open(key := request.key or shelf.new())
    title = puzzles.title or _("A set of hands")
    questions = [Question("A", number, each) for number, each in enumerate(puzzles.puzzles, 1)]
    given, choice = Lesson.of(Worksheet(title, title, questions)), request.choice()
    row = set_lesson(register, given, choice._replace(is_dated=True), budget)
    link = link_for_class(replace(puzzles, class_id=register.book.id, lesson_id=row.id))
    return {**shelf_reply(shelf, key), "link": link}


def set_learn(request: ShelfRequest, _budget: Budget) -> SetReply:
    """Makes ten minutes of Learn a lesson of the class, and gives its link."""
    shelf = request.shelf()
    task = set_learning(shelf.open(request.key), request.choice().day)
    return {**shelf_reply(shelf, request.key), "link": task_link(task, lang=current.get())}
