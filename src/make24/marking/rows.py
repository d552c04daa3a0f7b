"""Grading a stream of rows."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from make24.analysis.reports import verdict_report
from make24.checking.verdict import Verdict
from make24.files.cells import Row, unguarded
from make24.files.columns import holds_replies
from make24.files.extending import Added
from make24.files.puzzles import PuzzleCells, puzzle_cells, refuse_date
from make24.files.reading import NoHeaderError, Record
from make24.files.workers import Workers
from make24.language import _
from make24.marking.answers import mark_cell, mark_reply
from make24.model.errors import InputError
from make24.model.numbers import Number
from make24.model.rules import Rules
from make24.search import Budget

BAD_ROW = "bad-row"
VERDICT_EXAMPLE = {"correct": True, "reason": "correct", "message": "Correct!"}

_CHUNK_ROWS, _CHUNK_CHARACTERS = 2000, 1 << 22
_STRAY_BYTE = re.compile("[\udc80-\udcff]")

# The puzzle, the answer and whether that is a model's reply; or what is wrong with the row.
_Task = tuple[PuzzleCells, object, bool] | str


@dataclass(frozen=True)
class Marker:
    """The target and rules are for rows that have none of their own."""

    target: Number | None
    rules: Rules
    strict: bool
    timeout: float

    def __call__(self, tasks: list[_Task]) -> list[Row]:
        return [verdict_report(self._verdict(task)) for task in tasks]

    def _verdict(self, task: _Task) -> Verdict:
        if isinstance(task, str):
            return Verdict(BAD_ROW, task)
        cells, answer, is_reply = task
        try:
            puzzle = cells.puzzle(self.target, self.rules)
            refuse_date(answer)
        except InputError as error:
            return Verdict(BAD_ROW, str(error))
        if is_reply or self.strict:
            verdict = mark_reply(answer, puzzle, Budget(self.timeout), strict=self.strict)
        else:
            verdict = mark_cell(answer, puzzle, Budget(self.timeout))
        if verdict.reason == "unreadable" and _STRAY_BYTE.search(str(answer)):
            return Verdict(BAD_ROW, _("The row is in another encoding. Try --encoding."))
        return verdict


def graded(records: Iterable[Record], marker: Marker, workers: Workers) -> Iterator[Added]:
    """Batches of records in order, each with its verdict."""
    waiting: deque[list[Record]] = deque()  # whole rows stay here; workers get only their tasks

    def chunks() -> Iterator[list[_Task]]:
        batch: list[Record] = []
        tasks: list[_Task] = []
        characters = 0
        for record in records:
            batch.append(record)
            tasks.append(task := _task(record))
            characters += len(task[1]) if isinstance(task[1], str) else _CHUNK_ROWS
            if len(batch) == _CHUNK_ROWS or characters > _CHUNK_CHARACTERS:
                waiting.append(batch)
                yield tasks
                batch, tasks, characters = [], [], 0
        waiting.append(batch)
        yield tasks

    for verdicts in workers.map(marker, chunks()):
        yield list(zip(waiting.popleft(), verdicts, strict=True))


def _task(record: Record) -> _Task:
    _number, row, roles, fault = record
    if fault or roles is None or roles.answer is None:
        return fault or str(NoHeaderError())
    return puzzle_cells(row, roles), unguarded(row[roles.answer]), holds_replies(roles.answer)
