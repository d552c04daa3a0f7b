"""What all the routes that work on a teacher's books share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TypedDict

from make24.engine.model.budget import Budget
from make24.teaching.book.changes import described
from make24.teaching.book.dates import read_date
from make24.teaching.book.entries import id_of
from make24.teaching.book.lessons import Choice, WhichLessonError
from make24.teaching.book.register import Register
from make24.teaching.book.sample import SAMPLE, sample_book
from make24.teaching.book.shelf import Shelf
from make24.teaching.book.stored import book_text


@dataclass
class ShelfRequest:
    books: Mapping[str, str] = field(default_factory=dict)  # the text of each that may be needed
    key: str = ""  # of the class. Without one, an action makes a class.
    lesson: str = ""  # its id, or "new"
    date: str = ""  # if the teacher chose one
    today: str = ""
    sample: str = ""  # the sample class's book, which only the page holds
    nonce: str = ""  # the same if a request is repeated, which then makes no second class

    def shelf(self) -> Shelf:
        action = id_of(self.nonce) if self.nonce else None
        if self.key != SAMPLE:
            return Shelf(self.books, action)
        return Shelf(
            {SAMPLE: self.sample or book_text(sample_book(self.choice().day, Budget()))}, action
        )

    def choice(self) -> Choice:
        day = self.date or self.today
        return Choice(read_date(day) if day else str(date.today()), bool(self.date), self.lesson)


class Change(TypedDict):
    """It can be undone."""

    action: str
    text: str


class ShelfReply(TypedDict):
    books: dict[str, str]  # that changed
    sample: str
    key: str
    change: Change | None


class LessonQuestionView(TypedDict):
    reason: str
    lessons: list[tuple[str, str]]  # each with its id and its name


def shelf_reply(shelf: Shelf, key: str) -> ShelfReply:
    texts = [described(each, shelf.action) for each in shelf.acted_on()]
    change = Change(action=shelf.action, text=" ".join(texts)) if texts else None
    if key == SAMPLE:
        return {
            "books": {},
            "sample": book_text(shelf.open(key).book),
            "key": key,
            "change": change,
        }
    return {"books": shelf.changed(), "sample": "", "key": key, "change": change}


def change_of(register: Register, action: str) -> Change | None:
    return {"action": action, "text": described(register, action)} if action else None


def question_of(error: WhichLessonError) -> LessonQuestionView:
    return {"reason": error.reason, "lessons": [(row.id, row.name) for row in error.rows]}
