"""The Mark tab's files: their marks, and the workbooks and PDFs that follow from marks."""

import base64
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypedDict

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.rules import Rules
from make24.engine.notation.puzzles import read_rules
from make24.grading.columns.answer_files import AnswerFiles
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
from make24.teaching.book.register import Register, attendance
from make24.teaching.lesson import Lesson
from make24.teaching.paper.reports import ReportsContent, reports_content
from make24.teaching.paper.slips import SlipsContent, slips_content
from make24.teaching.reading.answer_files import lesson_of_files
from make24.teaching.reading.class_lists import read_class_list
from make24.teaching.reading.opening import HandIns, Reading, open_work
from make24.web.page.controls import ENCODINGS
from make24.web.page.teach.books import book_in, day_of
from make24.web.page.teach.marks_view import MOST_NOTES, MarksView, marks_view
from make24.web.page.teach.uploads import Upload, download_name, uploaded_file

_MOST_ANSWERS, _MOST_COLUMNS = 50_000, 500
_SECONDS_AN_ANSWER = 2


@dataclass
class FileRequest:
    """A file of answers, and how to read it."""

    answers: Upload = field(default_factory=Upload)
    worksheet: Upload = field(default_factory=Upload)
    rules: str = ""
    hand_column: str = ""
    answer_column: str = ""
    target_column: str = ""
    encoding: str = ""
    sheet: str = ""
    class_list: str = ""
    today: str = ""


@dataclass
class MarksRequest(FileRequest):
    """Without a file, it is about the book, or about one lesson in it."""

    book: object = None
    lesson: str = ""
    title: str = ""  # for pasted answers
    lang: str = ""


class MarkReply(TypedDict):
    marks: MarksView | None
    hand_ins: list[str]  # which come back unmarked, since a class book will mark them
    notes: list[str]  # on links that cannot be read


class EnterReply(TypedDict):
    book: object
    lesson: str


class WorkbookReply(TypedDict):
    workbook: str  # in Base64
    name: str


class ContentsReply(TypedDict):
    sheets: list[str]
    columns: list[str]


def mark(request: FileRequest, budget: Budget) -> MarkReply:
    """The marks of a table, or the hand-ins in a message."""
    with _opened(request) as opened:
        if isinstance(work := opened.work, HandIns):
            links = [each.link for each in work.found]
            return {"marks": None, "hand_ins": links, "notes": work.notes[:MOST_NOTES]}
        lesson = _marked(opened, request, budget)
    name = _file_name(lesson.title, request)
    view = marks_view(lesson, name, str(lesson.worksheet or ""))
    return {"marks": view, "hand_ins": [], "notes": []}


def slips(request: MarksRequest, budget: Budget) -> SlipsContent:
    """The content of a PDF with a slip for each pupil."""
    return slips_content(_lesson(request, budget), budget)


def enter(request: MarksRequest, budget: Budget) -> EnterReply:
    """A class book with the marks of a file added to it, and their lesson."""
    with _opened(request) as opened:
        lesson = _marked(opened, request, budget)
    if not (lesson.worksheet or request.answers.name):
        lesson.title = request.title
    adder = Adder(book_in(request.book), day_of(request.today), budget)
    for arrival in arrivals_of_file(lesson, _("A set of hands")):
        adder.add(arrival)
    return {"book": adder.book.stored(), "lesson": adder.lessons[0].id}


def workbook(request: MarksRequest, budget: Budget) -> WorkbookReply:
    """That of a file, of one lesson in a class book, or of the whole book."""
    from make24.teaching.book.workbook import write_book
    from make24.teaching.workbook import write_marks

    if request.answers or request.lesson:
        lesson = _lesson(request, budget)
        return _download(partial(write_marks, lesson), _file_name(lesson.title, request))
    book = book_in(request.book)
    return _download(partial(write_book, Register(book)), _file_name(book.name, request))


def reports(request: MarksRequest, budget: Budget) -> ReportsContent:
    """The content of a PDF with a page for each pupil's parents."""
    register = Register(book_in(request.book))
    with speaking(language_of(request.lang) or current.get()):
        return reports_content(register, budget)


def _file_name(title: str, request: FileRequest) -> str:
    return download_name(f"{title} {_('Marks')}", request.today)


def _lesson(request: MarksRequest, budget: Budget) -> Lesson:
    if request.lesson:
        book = book_in(request.book)
        return Register(book).counted(book.lesson(request.lesson), budget)
    with _opened(request) as opened:
        return _marked(opened, request, budget)


def _download(write: Callable[[Path], None], name: str) -> WorkbookReply:
    with TemporaryDirectory(prefix="make24-") as folder:
        write(path := Path(folder, "marks.out"))
        return {"workbook": base64.b64encode(path.read_bytes()).decode(), "name": f"{name}.xlsx"}


class _Opened(NamedTuple):
    work: AnswerFiles | HandIns
    reading: Reading
    name: str  # of the file
    notes: list[str]  # on the worksheet


@contextmanager
def _opened(request: FileRequest) -> Iterator[_Opened]:
    defaults, notes = Defaults(None, read_rules(request.rules or "classic")), list[str]()
    columns = request.hand_column, request.answer_column, request.target_column
    hand, answer, target = (name or None for name in columns)
    reading = Reading(
        _worksheet(request, defaults.rules, notes),
        defaults,
        Choices(hand, answer, target),
        _encoding(request),
        request.sheet or None,
    )
    with uploaded_file(request.answers, "answers") as path, open_work([path], reading) as work:
        yield _Opened(work, reading, path.stem, notes)


def _marked(opened: _Opened, request: FileRequest, budget: Budget) -> Lesson:
    files, reading, name, notes = opened
    if isinstance(files, HandIns):
        raise InputError(_("Choose a file of answers, or paste them."))
    judge = Judge(reading.defaults, LENIENT, _SECONDS_AN_ANSWER)
    lesson = lesson_of_files(files, reading.worksheet, judge, budget, most=_MOST_ANSWERS)
    missing = attendance(lesson, read_class_list(request.class_list))
    notes = missing + lesson.notes + files.notes() + notes
    return replace(lesson, title=lesson.title or name, notes=notes)


def contents(request: FileRequest, _budget: Budget) -> ContentsReply:
    """The sheets and the columns of a file of answers, for the teacher to choose from."""
    with uploaded_file(request.answers, "answers") as path:
        titles: list[str] = []
        if format_of(path) == "xlsx":
            with sheets(path) as book:
                titles = list(book)
        # No column has this name, so the table tries every row that could be its header.
        table = Table(path, Choices(answer="\0"), _encoding(request), request.sheet or None)
        rows = list[tuple[str, ...]]()
        with suppress(NoHeaderError):
            rows = [tuple(paths_of(record.row)) for record in islice(table, 1)]
        headings = max(rows or table.tried, key=_headings_in, default=())
        return {"sheets": titles, "columns": list(headings[:_MOST_COLUMNS])}


def _headings_in(names: tuple[str, ...]) -> int:
    return sum(not re.fullmatch(r"\(\d+\)", name) for name in names)


def _encoding(request: FileRequest) -> str | None:
    return request.encoding if request.encoding in ENCODINGS else None


def _worksheet(request: FileRequest, rules: Rules, notes: list[str]) -> Worksheet | None:
    if request.answers.is_pdf and not request.worksheet.is_pdf:
        message = _(
            "The PDF is in the wrong box. It goes under {first}, and the table under {second}."
        )
        raise InputError(message.format(first=control("worksheet"), second=control("answers")))
    if not request.worksheet:
        return None
    with uploaded_file(request.worksheet, "worksheet") as path:
        return read_worksheet(path, None, rules, notes.append)
