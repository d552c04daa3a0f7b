"""A class book on disk, and what `grade --book` adds to it."""

from pathlib import Path

from make24.cli.output import say
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, printable_text, quoted
from make24.grading.tables.replacing import replacing
from make24.language import _
from make24.teaching.book.adding import Adder, Arrival
from make24.teaching.book.model import Book, read_book_file
from make24.teaching.book.register import Register


def open_book(path: Path) -> Book:
    """A new one, if there is no such file."""
    try:
        return read_book_file(path.read_bytes()) if path.exists() else Book(path.stem)
    except InputError as error:
        raise InputError(f"{printable_text(path.name)}: {error}") from None


def add_to_book(path: Path, arrivals: list[Arrival], day: str, is_dated: bool) -> None:
    """`is_dated` if the user chose the day, and must hear where it is not used."""
    adder = Adder(open_book(path), day, Budget())
    for arrival in arrivals:
        adder.add(arrival)
    with replacing(path) as draft:
        draft.write_text(adder.book.text(), encoding="utf-8", errors="replace")
    register = Register(adder.book)
    for lesson in adder.lessons:
        row = register.row(lesson)
        message = _("The class book has {title}, of {date}. Pupils who handed in: {count}.")
        say(message.format(title=quoted(lesson.title), date=lesson.date, count=len(row.papers)))
        if is_dated and lesson.date != day:
            say(_("That lesson was in the book already, so it keeps its date."))
        for note in register.notes(row):
            say(printable_text(note))
