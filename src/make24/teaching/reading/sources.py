"""Where answers come from. Which source reads a file depends on that file, never on the output."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.notation.spec import PuzzleSpec
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.columns.pupils import headings_about_pupil, name_in
from make24.grading.columns.questions import Worksheet
from make24.grading.columns.roles import holds_replies
from make24.grading.columns.rows import Defaults, puzzle_cells, read_cells
from make24.grading.columns.total_rows import (
    calculates_with,
    first_cell,
    is_total_label,
    total_message,
)
from make24.grading.judge import Task
from make24.grading.replies.final_answer import samples_in
from make24.grading.tables.cells import unguarded
from make24.grading.tables.nesting import cell_at
from make24.grading.tables.reading import Record
from make24.language import _
from make24.teaching.reading.answers import Answer, Collector
from make24.teaching.reading.hand_ins import HandIn, HandInReader


class Item(NamedTuple):
    record: Record
    task: Task
    is_counted: bool = True  # in the totals
    answer: Answer | None = None  # whose it is and to which question, if its source says so


class Source:
    """`collector` is what matched its rows to pupils and questions."""

    is_class = True
    files: AnswerFiles | None = None
    worksheet: Worksheet | None = None
    collector: Collector | None = None
    errors: int | None = None  # of an Inspect log: the samples that ended in one
    code = ""  # of the worksheet, if only the hand-ins say what its versions are

    def items(self) -> Iterator[Item]:
        raise NotImplementedError

    def notes(self) -> list[str]:
        """What the teacher should know, once all is read."""
        return self.collector.notes() if self.collector else []


class RowSource(Source):
    """Rows that hold their own puzzles. Each counts, even if its cards cannot be read."""

    is_class = False
    files: AnswerFiles

    def __init__(self, files: AnswerFiles, defaults: Defaults) -> None:
        files.check_hands(defaults)
        self.files, self._defaults = files, defaults
        self.collector = Collector(None, defaults)

    def items(self) -> Iterator[Item]:
        for record in self.files.records():
            if "epoch" in record.row and "metadata" in record.row:  # a sample in Inspect's log
                self.errors = (self.errors or 0) + bool(record.row.get("error"))
            if task := _task_of_plain_reply(record):
                yield Item(record, task)
                continue
            task = _task_of_row(record)
            if self._is_total(record, task):
                yield Item(record, Task(total_message()), is_counted=False)
            else:
                yield Item(record, task)

    def _is_total(self, record: Record, task: Task) -> bool:
        headings = record.roles and not task.are_replies and headings_about_pupil(record)
        is_named = headings and headings.details and is_total_label(name_in(record.row, headings))
        if not (is_named or is_total_label(first_cell(record.row))):
            return False
        with suppress(InputError):
            if not isinstance(task.puzzle, str):
                puzzle = read_cells(puzzle_cells(record.row, record.roles), *self._defaults)
                return bool(is_named) and not calculates_with(task.answers[0], puzzle)
        return True


def _task_of_plain_reply(record: Record) -> Task | None:
    """Files hold millions of rows with just a list of cards, a target and a tagged reply."""
    _number, row, roles, fault, _size, _label = record
    if fault or roles is None or roles.pattern or len(roles.hand) != 1 or any(roles.settings[1:]):
        return None
    cards, reply = row.get(roles.hand[0]), row.get(roles.answer or "")
    target = row.get(roles.settings[0] or "")
    is_plain = type(cards) is list and type(target) is int and type(reply) is str
    if is_plain and str(reply).endswith("</answer>") and holds_replies(roles.answer or ""):
        return Task(PuzzleSpec(cards, target), [reply], True)
    return None


def _task_of_row(record: Record) -> Task:
    _number, row, roles, fault, _size, _label = record
    if fault or roles is None or roles.answer is None:
        return Task(fault)
    try:
        cells = puzzle_cells(row, roles)
    except InputError as error:
        return Task(str(error))
    cell = cell_at(row, roles.answer)
    if (samples := samples_in(cell)) is None:
        return Task(cells, [unguarded(cell)], holds_replies(roles.answer))
    if not samples:
        return Task(_("The row has no samples."))
    return Task(cells, samples, are_replies=True)


class ClassSource(Source):
    """A row for each pupil, a quiz's export, or any file with a worksheet.

    An answer that matches no question is in no total.
    """

    files: AnswerFiles
    collector: Collector

    def __init__(self, files: AnswerFiles, worksheet: Worksheet | None, defaults: Defaults) -> None:
        if not worksheet:
            files.check_hands(defaults)
        self.files, self.worksheet = files, worksheet
        self.collector = Collector(worksheet.questions if worksheet else None, defaults)

    def items(self) -> Iterator[Item]:
        for answer in self.collector.answers(self.files.records()):
            if isinstance(answer.question, str):
                yield Item(answer.record, Task(answer.question), False, answer)
            else:
                are_replies = not answer.record.roles.wide and holds_replies(answer.column)
                task = Task(answer.question.puzzle, [answer.cell], are_replies)
                yield Item(answer.record, task, True, answer)


class HandInSource(Source):
    """Result links. They hold no verdict, so every move is played again."""

    def __init__(
        self, hand_ins: list[HandIn], worksheet: Worksheet, notes: list[str], budget: Budget
    ) -> None:
        self.hand_ins, self.worksheet = hand_ins, worksheet
        self.unread, self._reader = notes, HandInReader(worksheet, budget)
        if not worksheet.is_teachers:
            sets = (each.attempt.set for each in hand_ins)
            self.code = next(each.sheet for each in sets if worksheet.has_version(each.puzzles))

    def items(self) -> Iterator[Item]:
        for answer, state in self._reader.answers(self.hand_ins):
            yield Item(answer.record, Task(state.puzzle, [state]), True, answer)

    def notes(self) -> list[str]:
        return self.unread + self._reader.notes
