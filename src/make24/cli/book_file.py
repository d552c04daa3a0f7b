"""A class book on disk, as the commands that change it share it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from make24.cli.options import file
from make24.cli.output import say
from make24.cli.parsing import for_teachers, together
from make24.engine.model.errors import InputError, printable_text, quoted
from make24.engine.notation.characters import plain_signs
from make24.language import _, no_effect
from make24.teaching.book.changes import described
from make24.teaching.book.dates import read_date
from make24.teaching.book.entries import ClassNamed, Entry, new_id
from make24.teaching.book.files import locked, read_book_file, write_book_file
from make24.teaching.book.lessons import NEW, Choice
from make24.teaching.book.model import Book
from make24.teaching.book.parts import Row
from make24.teaching.book.register import Register
from make24.teaching.book.stored import book_text

book_options = together(
    for_teachers("--book", type=file(exists=False), help="The class book that gets the lesson."),
    for_teachers("--date", metavar="YYYY-MM-DD", help="Of the lesson.  [default: today]"),
    for_teachers("--lesson", metavar="N|new", help="Which lesson of the book, if that is unclear."),
)


def open_book(path: Path) -> Register:
    """A new one, if there is no such file."""
    if path.exists():
        return Register(read_book_file(path))
    # Any name that the teacher gives in another copy comes after this one.
    return Register(Book(entries=[Entry(0, new_id(), "", ClassNamed(printable_text(path.stem)))]))


@contextmanager
def changing(path: Path) -> Iterator[Register]:
    """The book is saved only if all goes well, and then the change is told."""
    with locked(path):
        register = open_book(path)
        before, action = list(register.book.entries), register.action
        yield register
        if register.book.entries != before:
            write_book_file(path, book_text(register.book))
    if register.recorded and register.action == action:
        say(described(register, action))
        say(
            _("To take that back: make24 book {path} --undo").format(path=printable_text(str(path)))
        )


def read_choice(register: Register, day: str | None, lesson: str | None) -> Choice:
    choice = Choice(str(date.today()) if day is None else read_date(day), day is not None)
    if lesson is None or lesson.strip().lower() == NEW:
        return choice._replace(lesson="" if lesson is None else NEW)
    return choice._replace(lesson=numbered_row(register, lesson).id)


def numbered_row(register: Register, typed: str) -> Row:
    rows = {str(number): row for number, row in enumerate(register.lessons(), 1)}
    if (row := rows.get(plain_signs(typed).strip())) is None:
        message = _("There is no lesson {number}. Lessons in the book: {count}.")
        raise InputError(message.format(number=quoted(typed), count=len(rows)))
    return row


def warn_of_unused_without_book(day: str | None, lesson: str | None) -> None:
    for name, given in (("date", day), ("lesson", lesson)):
        if given is not None:
            say(no_effect(name, _("It is for a lesson in a class book.")))


def warn_of_kept_date(row: Row, choice: Choice) -> None:
    if choice.is_dated and row.set.date != choice.day:
        say(no_effect("date", _("That lesson was in the book already, so it keeps its date.")))
