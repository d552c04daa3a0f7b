"""The Mark tab."""

import base64
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.rules import Rules
from make24.engine.notation.puzzles import read_rules
from make24.grading.columns.questions import Worksheet, read_worksheet
from make24.grading.columns.roles import Choices
from make24.grading.columns.rows import Defaults
from make24.grading.judge import Judge
from make24.grading.replies.final_answer import LENIENT
from make24.grading.tables.nesting import paths_of
from make24.grading.tables.reading import NoHeaderError, Table
from make24.grading.tables.writing import format_of
from make24.grading.tables.xlsx_reading import sheets
from make24.language import _, control, current, language_of, speaking
from make24.teaching.book.adding import Adder, arrivals_of_file
from make24.teaching.book.lesson_marks import marks_of
from make24.teaching.book.register import Register
from make24.teaching.marks import Marks, absentees
from make24.teaching.paper.reports import reports_content
from make24.teaching.paper.slips import slips_content
from make24.teaching.reading.hand_ins import by_set, name_of
from make24.teaching.reading.marking import Marking
from make24.teaching.reading.opening import Reading, open_source
from make24.teaching.reading.sources import HandInSource, Source
from make24.web.page.bodies import Body, part, text
from make24.web.page.controls import ENCODINGS
from make24.web.page.teach.books import book_in, day_of
from make24.web.page.teach.marks_view import marks_view
from make24.web.page.teach.uploads import download_name, is_given, is_pdf, uploaded_file

_MOST_ANSWERS, _MOST_COLUMNS = 50_000, 500
_SECONDS_AN_ANSWER = 2
_ROLES = ("hand", "answer", "target")
_MOST_NOTES = 100


def mark(body: Body, budget: Budget) -> Body:
    """The grid, or with `download` the workbook in Base64. Any hand-ins come back to be kept.

    With `collect`, hand-ins come back unmarked, since a class book will mark them.
    """
    with _opened(body, budget) as opened:
        source = opened.source
        hand_ins = source.hand_ins if isinstance(source, HandInSource) else []
        links = [each.link for each in hand_ins]
        if body.get("collect") and isinstance(source, HandInSource):
            return {"hand_ins": links, "notes": source.unread[:_MOST_NOTES]}
        marks = _marks(opened, body, budget)
    name = download_name(f"{opened.name} {_('Marks')}", body)
    if body.get("download"):
        return _workbook(marks, name)
    sets = [
        [key, f"{name_of(some[0].attempt.set)} × {len(some)}"]
        for key, some in by_set(hand_ins).items()
    ]
    return marks_view(marks) | {"name": name, "sets": sets, "hand_ins": links}


def slips(body: Body, budget: Budget) -> Body:
    """The content of a PDF with a slip for each pupil, of a file or of a lesson in a book."""
    if "lesson" in body:
        return slips_content(_lesson_marks(body, budget), budget)
    with _opened(body, budget) as opened:
        return slips_content(_marks(opened, body, budget), budget)


def enter(body: Body, budget: Budget) -> Body:
    """A class book with the marks of a file added to it, and their lesson."""
    with _opened(body, budget) as opened:
        marks = _marks(opened, body, budget)
    adder = Adder(book_in(body), day_of(body), budget)
    title = opened.name if text(part(body, "answers"), "name") else text(body, "title")
    for arrival in arrivals_of_file(marks, title or _("A set of hands")):
        adder.add(arrival)
    return {"book": adder.book.stored(), "lesson": adder.lessons[0].id}


def workbook(body: Body, budget: Budget) -> Body:
    """That of a class book, or of one lesson in it, in Base64."""
    from make24.teaching.book.workbook import write_book

    book = book_in(body)
    if "lesson" in body:
        title = book.lesson(text(body, "lesson")).title
        return _workbook(_lesson_marks(body, budget), download_name(f"{title} {_('Marks')}", body))
    name = download_name(f"{book.name} {_('Marks')}", body)
    return _download(partial(write_book, Register(book)), name)


def reports(body: Body, budget: Budget) -> Body:
    """The content of a PDF with a page for each pupil's parents."""
    register = Register(book_in(body))
    with speaking(language_of(text(body, "lang")) or current.get()):
        return reports_content(register, budget)


def _lesson_marks(body: Body, budget: Budget) -> Marks:
    book = book_in(body)
    return marks_of(Register(book), book.lesson(text(body, "lesson")), budget)


def _workbook(marks: Marks, name: str) -> Body:
    from make24.teaching.workbook import write_marks

    return _download(partial(write_marks, marks), name)


def _download(write: Callable[[Path], None], name: str) -> Body:
    with TemporaryDirectory(prefix="make24-") as folder:
        write(path := Path(folder, "marks.out"))
        return {"workbook": base64.b64encode(path.read_bytes()).decode(), "name": f"{name}.xlsx"}


class _Opened(NamedTuple):
    source: Source
    defaults: Defaults
    name: str  # for what is made from it
    notes: list[str]  # on the worksheet


@contextmanager
def _opened(body: Body, budget: Budget) -> Iterator[_Opened]:
    defaults, notes = Defaults(None, read_rules(text(body, "rules") or "classic")), list[str]()
    hand, answer, target = (text(body, f"{role}_column") or None for role in _ROLES)
    reading = Reading(
        _worksheet(body, defaults.rules, notes),
        defaults,
        Choices(hand, answer, target),
        _encoding(body),
        text(body, "sheet") or None,
        text(body, "kept"),
        text(body, "set"),
    )
    with ExitStack() as stack:
        paths = []
        if is_given(part(body, "answers")) or not reading.kept:
            paths.append(stack.enter_context(uploaded_file(part(body, "answers"), "answers")))
        source = stack.enter_context(open_source(paths, reading, budget))
        sheet = source.worksheet
        name = sheet.title or sheet.name.removesuffix(".pdf") if sheet else paths[0].stem
        yield _Opened(source, defaults, name, notes)


def _marks(opened: _Opened, body: Body, budget: Budget) -> Marks:
    source = opened.source
    marking = Marking(source, Judge(opened.defaults, LENIENT, _SECONDS_AN_ANSWER))
    marks = marking.class_marks(budget, _MOST_ANSWERS if source.files else None)
    marks.notes[:0] = absentees(marks, text(body, "class_list"))
    marks.notes.extend((source.files.notes() if source.files else []) + opened.notes)
    return marks


def contents(body: Body, _budget: Budget) -> Body:
    """The sheets and the columns of a file of answers, for the teacher to choose from."""
    with uploaded_file(part(body, "answers"), "answers") as path:
        titles: list[str] = []
        if format_of(path) == "xlsx":
            with sheets(path) as book:
                titles = list(book)
        # No column has this name, so the table tries every row that could be its header.
        table = Table(path, Choices(answer="\0"), _encoding(body), text(body, "sheet") or None)
        rows = list[tuple[str, ...]]()
        with suppress(NoHeaderError):
            rows = [tuple(paths_of(record.row)) for record in islice(table, 1)]
        headings = max(rows or table.tried, key=_headings_in, default=())
        return {"sheets": titles, "columns": headings[:_MOST_COLUMNS]}


def _headings_in(names: tuple[str, ...]) -> int:
    return sum(not re.fullmatch(r"\(\d+\)", name) for name in names)


def _encoding(body: Body) -> str | None:
    return text(body, "encoding") if text(body, "encoding") in ENCODINGS else None


def _worksheet(body: Body, rules: Rules, notes: list[str]) -> Worksheet | None:
    file = part(body, "worksheet")
    if is_pdf(part(body, "answers")) and not is_pdf(file):
        message = _(
            "The PDF is in the wrong box. It goes under {first}, and the table under {second}."
        )
        raise InputError(message.format(first=control("worksheet"), second=control("answers")))
    if not file:
        return None
    with uploaded_file(file, "worksheet") as path:
        return read_worksheet(path, None, rules, notes.append)
