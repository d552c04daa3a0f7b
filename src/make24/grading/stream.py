"""Grading a stream of answers, whether they are a model's or a class's."""

import re
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from make24.analysis.reports import verdict_report
from make24.checking.verdict import Verdict
from make24.grading.columns import holds_replies
from make24.grading.replies import ReplyFormat, samples_in
from make24.grading.rows import puzzle_cells, read_cells, refuse_date
from make24.grading.verdicts import grade_cell, grade_reply
from make24.language import _
from make24.model.batches import Mapper
from make24.model.errors import InputError
from make24.model.numbers import Number
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.notation.claims import is_no_answer
from make24.notation.spec import PuzzleSpec
from make24.search import Budget
from make24.tables.cells import Row, unguarded
from make24.tables.nesting import cell_at
from make24.tables.reading import Record

BAD_ROW, BLANK = "bad-row", "blank"
VERDICT_EXAMPLE = {"correct": True, "reason": "correct", "message": "Correct!"}

_BATCH_ROWS, _BATCH_CHARACTERS = 2000, 1 << 22
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class Task(NamedTuple):
    """What there is to grade in one row, or in one cell of a pupil's row."""

    puzzle: PuzzleSpec | Puzzle | str  # or why there is none
    answers: Sequence[object] = (None,)  # several, if they are samples
    are_replies: bool = False  # a model's, and not a pupil's


# What the rows of one puzzle have in common, or None for a bad row; and a verdict for each sample.
Graded = tuple[Hashable, list[Row]]


@dataclass(frozen=True)
class Grader:
    """The target and rules are for rows that have none of their own."""

    target: Number | None
    rules: Rules
    reply_format: ReplyFormat
    timeout: float

    def __call__(self, tasks: list[Task]) -> list[Graded]:
        return list(map(self._graded, tasks))

    def _graded(self, task: Task) -> Graded:
        cells, answers, are_replies = task
        if isinstance(cells, str):
            return None, [verdict_report(Verdict(BAD_ROW, cells))]
        try:
            puzzle = (
                cells if isinstance(cells, Puzzle) else read_cells(cells, self.target, self.rules)
            )
            refuse_date(answers[0])
        except InputError as error:
            return None, [verdict_report(Verdict(BAD_ROW, str(error)))] * len(answers)
        verdicts = []
        for answer in answers:
            verdicts.append(verdict_report(self._verdict(answer, puzzle, are_replies)))
        rules = puzzle.rules
        return (rules.name, rules.operators, rules.allow, rules.in_order, puzzle.identity), verdicts

    def _verdict(self, answer: object, puzzle: Puzzle, is_reply: bool) -> Verdict:
        if not is_reply and is_no_answer(answer):
            return Verdict(BLANK, _("No answer was given."))
        if is_reply or any(self.reply_format):
            verdict = grade_reply(answer, puzzle, Budget(self.timeout), self.reply_format)
        else:
            verdict = grade_cell(answer, puzzle, self.timeout)
        if verdict.reason == "unreadable" and _STRAY_BYTE.search(str(answer)):
            return Verdict(BAD_ROW, _("The row is cut short, or is in another encoding."))
        return verdict


def graded(
    stream: Iterable[tuple[Record, Task]], grader: Grader, run: Mapper, rows: int = _BATCH_ROWS
) -> Iterator[list[tuple[Record, Graded]]]:
    """Batches of records in order, each with its verdicts."""
    waiting: deque[list[Record]] = deque()  # whole rows stay here; workers get only their tasks

    def batches() -> Iterator[list[Task]]:
        records: list[Record] = []
        tasks: list[Task] = []
        characters = 0
        for record, task in stream:
            records.append(record)
            tasks.append(task)
            characters += record.size or len(str(task.answers))
            if len(tasks) == rows or characters > _BATCH_CHARACTERS:
                waiting.append(records)
                yield tasks
                records, tasks, characters = [], [], 0
        waiting.append(records)
        yield tasks

    for results in run(grader, batches()):
        yield list(zip(waiting.popleft(), results, strict=True))


def samples_of(record: Record) -> list[object] | None:
    answer = record.roles and record.roles.answer
    return samples_in(cell_at(record.row, answer)) if answer else None


def task_of(record: Record) -> Task:
    """For a row that holds its own puzzle."""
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
