"""What all the routes that work on a teacher's books share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TypedDict

from make24.teaching.book.changes import described
from make24.teaching.book.dates import read_date
from make24.teaching.book.entries import id_of
from make24.teaching.book.lessons import Choice, WhichLessonError
from make24.teaching.book.register import Register
from make24.teaching.book.shelf import Shelf


@dataclass
class ShelfRequest:
    books: Mapping[str, str] = field(default_factory=dict)  # the text of each that may be needed
    key: str = ""  # of the class. Without one, an action makes a class.
    lesson: str = ""  # its id, or "new"
    date: str = ""  # if the teacher chose one
    today: str = ""
    nonce: str = ""  # the same if a request is repeated, which then makes no second class

    def shelf(self) -> Shelf:
        return Shelf(self.books, id_of(self.nonce) if self.nonce else None)

    def choice(self) -> Choice:
        day = self.date or self.today
        return Choice(read_date(day) if day else str(date.today()), bool(self.date), self.lesson)


class Change(TypedDict):
    """It can be undone."""

    action: str
    text: str


class ShelfReply(TypedDict):
    books: dict[str, str]  # that changed
    key: str
    change: Change | None


class LessonQuestionView(TypedDict):
    reason: str
    lessons: list[tuple[str, str]]  # each with its id and its name


def shelf_reply(shelf: Shelf, key: str) -> ShelfReply:
    texts = [described(each, shelf.action) for each in shelf.acted_on()]
    change = Change(action=shelf.action, text=" ".join(texts)) if texts else None
    return {"books": shelf.changed(), "key": key, "change": change}


def change_of(register: Register, action: str) -> Change | None:
    return {"action": action, "text": described(register, action)} if action else None


def question_of(error: WhichLessonError) -> LessonQuestionView:
    return {"reason": error.reason, "lessons": [(row.id, row.name) for row in error.rows]}
