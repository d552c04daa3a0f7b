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
from make24.language import _, advice, control, current, language_of, sentences, speaking
from make24.teaching.book.adding import add_file, versions_in_book
from make24.teaching.book.changes import described, outranked
from make24.teaching.book.export import write_gradebook_csv
from make24.teaching.book.lessons import WhichLessonError, marked_against_lesson
from make24.teaching.book.marks import lesson_notes, marks_of
from make24.teaching.book.register import Register
from make24.teaching.book.shelf import Shelf
from make24.teaching.lesson import Lesson
from make24.teaching.paper.reports import ReportsContent, reports_content
from make24.teaching.paper.slips import SlipsContent, slips_content
from make24.teaching.reading.answer_files import lesson_of_files
from make24.teaching.reading.opening import HandIns, Reading, open_work
from make24.web.page.controls import ENCODINGS
from make24.web.page.teach.marks_view import MOST_NOTES, MarksView, marks_view
from make24.web.page.teach.shelf import ShelfReply, ShelfRequest, shelf_reply
from make24.web.page.teach.uploads import Upload, download_name, uploaded_file

_MOST_ANSWERS, _MOST_COLUMNS = 50_000, 500
_SECONDS_AN_ANSWER = 2


@dataclass
class FileRequest(ShelfRequest):
    """A file of answers, and how to read it. Without one, it is about a book or a lesson."""

    answers: Upload = field(default_factory=Upload)
    worksheet: Upload = field(default_factory=Upload)
    rules: str = ""
    hand_column: str = ""
    answer_column: str = ""
    target_column: str = ""
    name_column: str = ""
    encoding: str = ""
    sheet: str = ""
    title: str = ""  # for pasted answers
    lang: str = ""  # of reports
    pupil: str = ""  # if the report is for her alone
    is_csv: bool = False


class Plan(TypedDict):
    """What adding a file to the book would change, or what must be asked first."""

    text: str
    can_add: bool


class MarkReply(TypedDict):
    marks: MarksView | None
    plan: Plan | None
    hand_ins: list[str]  # which come back unmarked, since a class book will mark them
    notes: list[str]  # on links that cannot be read


class EnterReply(ShelfReply):
    lesson: str


class WorkbookReply(TypedDict):
    workbook: str  # in Base64
    name: str


class ContentsReply(TypedDict):
    sheets: list[str]
    columns: list[str]


def mark(request: FileRequest, budget: Budget) -> MarkReply:
    """The marks of a table, or the hand-ins in a message."""
    shelf = request.shelf()
    register = shelf.open(key := request.key or shelf.new())
    with _opened(request) as opened:
        if isinstance(work := opened.work, HandIns):
            links = [each.link for each in work.found]
            return {
                "marks": None,
                "plan": None,
                "hand_ins": links,
                "notes": work.notes[:MOST_NOTES],
            }
        lesson = _marked(opened, register, request, budget)
    view = marks_view(lesson, _file_name(lesson.title, request), str(lesson.worksheet or ""))
    plan = _plan(shelf, key, lesson, request, budget)
    return {"marks": view, "plan": plan, "hand_ins": [], "notes": []}


def _plan(shelf: Shelf, key: str, lesson: Lesson, request: FileRequest, budget: Budget) -> Plan:
    """The book is changed to find out, and is not kept."""
    register = shelf.open(key)
    try:
        shelf.refuse_other_class(key, lesson, request.choice())
        row = add_file(register, lesson, request.choice(), budget)
    except WhichLessonError as error:
        choose = advice("lesson", _("To add these marks, choose under {control}."))
        return {"text": sentences(error.reason, choose), "can_add": False}
    except InputError as error:
        return {"text": str(error), "can_add": False}
    text = sentences(described(register, register.action), *lesson_notes(register, row)[:1])
    if outranked(register, register.recorded) and not request.lesson:
        correct = _("If this file corrects earlier marks, choose their lesson under {control}.")
        text = sentences(text, advice("lesson", correct))
    return {"text": text, "can_add": bool(register.recorded)}


def slips(request: FileRequest, budget: Budget) -> SlipsContent:
    """The content of a PDF with a slip for each pupil."""
    register = _register(request)
    lesson = _lesson(request, register, budget)
    if not request.answers:  # two classes may each have a Mia and a Lesson 1
        lesson.title = f"{register.name} · {register.row(request.lesson).name}"
    return slips_content(lesson, budget)


def enter(request: FileRequest, budget: Budget) -> EnterReply:
    """Adds the marks of a file to a class book, and gives their lesson."""
    shelf = request.shelf()
    register = shelf.open(key := request.key or shelf.new())
    with _opened(request) as opened:
        lesson = _marked(opened, register, request, budget)
    row = add_file(register, lesson, request.choice(), budget)
    return {**shelf_reply(shelf, key), "lesson": row.id}


def workbook(request: FileRequest, budget: Budget) -> WorkbookReply:
    """That of a file, of one lesson in a class book, or of the whole book."""
    from make24.teaching.book.workbook import write_book
    from make24.teaching.workbook import write_marks

    if request.answers or request.lesson:
        register = _register(request)
        lesson = _lesson(request, register, budget)
        group = "" if request.answers else register.name
        name = _file_name(f"{group} {lesson.title}".strip(), request)
        return _download(partial(write_marks, lesson), name)
    register = request.shelf().open(request.key)
    if request.is_csv:
        return _download(
            partial(write_gradebook_csv, register), _file_name(register.name, request), "csv"
        )
    return _download(partial(write_book, register), _file_name(register.name, request))


def reports(request: FileRequest, budget: Budget) -> ReportsContent:
    """The content of a PDF with a page for each pupil's parents."""
    register = request.shelf().open(request.key)
    with speaking(language_of(request.lang) or current.get()):
        return reports_content(
            register, budget, register.pupil(request.pupil) if request.pupil else None
        )


def _file_name(title: str, request: FileRequest) -> str:
    return download_name(f"{title} {_('Marks')}", request.today)


def _register(request: FileRequest) -> Register:
    shelf = request.shelf()
    return shelf.open(request.key or shelf.new())


def _lesson(request: FileRequest, register: Register, budget: Budget) -> Lesson:
    if not request.answers:
        return marks_of(register, register.row(request.lesson), budget)
    with _opened(request) as opened:
        return _marked(opened, register, request, budget)


def _download(write: Callable[[Path], None], name: str, suffix: str = "xlsx") -> WorkbookReply:
    with TemporaryDirectory(prefix="make24-") as folder:
        write(path := Path(folder, "marks.out"))
        return {
            "workbook": base64.b64encode(path.read_bytes()).decode(),
            "name": f"{name}.{suffix}",
        }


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
        Choices(hand, answer, target, name=request.name_column or None),
        _encoding(request),
        request.sheet or None,
    )
    with uploaded_file(request.answers, "answers") as path, open_work([path], reading) as work:
        yield _Opened(work, reading, path.stem, notes)


def _marked(opened: _Opened, register: Register, request: FileRequest, budget: Budget) -> Lesson:
    files, reading, name, notes = opened
    if isinstance(files, HandIns):
        raise InputError(_("Choose a file of answers, or paste them."))
    judge = Judge(reading.defaults, LENIENT, _SECONDS_AN_ANSWER)

    def against(sheet: Worksheet | None) -> Lesson:
        versions = versions_in_book(register, request.choice(), sheet)
        return lesson_of_files(files, sheet, judge, budget, most=_MOST_ANSWERS, versions=versions)

    if reading.worksheet:
        lesson = against(reading.worksheet)
    else:
        has_own_rules = request.rules not in ("", "classic")
        lesson = marked_against_lesson(against, register, request.choice(), has_own_rules)
    own_title = name if request.answers.name else request.title or _("A set of hands")
    return replace(
        lesson, title=lesson.title or own_title, notes=lesson.notes + files.notes() + notes
    )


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
