"""Grading a stream of rows."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from make24.analysis.reports import verdict_report
from make24.checking.verdict import Verdict
from make24.files.cells import Row, unguarded
from make24.files.columns import holds_replies
from make24.files.extending import Added
from make24.files.headings import read_heading
from make24.files.puzzles import PuzzleCells, puzzle_cells, refuse_date
from make24.files.reading import NoHeaderError, Record
from make24.files.workers import Workers
from make24.language import _, sentences
from make24.marking.answers import mark_cell, mark_reply
from make24.model.errors import InputError, quoted
from make24.model.numbers import Number
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.notation.claims import is_no_answer
from make24.search import Budget

BAD_ROW, BLANK = "bad-row", "blank"
VERDICT_EXAMPLE = {"correct": True, "reason": "correct", "message": "Correct!"}

_CHUNK_ROWS, _CHUNK_CHARACTERS = 2000, 1 << 22
_STRAY_BYTE = re.compile("[\udc80-\udcff]")

# The puzzle, the answer and whether that is a model's reply; or what is wrong with the row.
Task = tuple[PuzzleCells | Puzzle, object, bool] | str


@dataclass(frozen=True)
class Marker:
    """The target and rules are for rows that have none of their own."""

    target: Number | None
    rules: Rules
    strict: bool
    timeout: float

    def __call__(self, tasks: list[Task]) -> list[Row]:
        return [verdict_report(self._verdict(task)) for task in tasks]

    def _verdict(self, task: Task) -> Verdict:
        if isinstance(task, str):
            return Verdict(BAD_ROW, task)
        cells, answer, is_reply = task
        try:
            puzzle = cells if isinstance(cells, Puzzle) else cells.puzzle(self.target, self.rules)
            refuse_date(answer)
        except InputError as error:
            return Verdict(BAD_ROW, str(error))
        if not is_reply and is_no_answer(answer):
            return Verdict(BLANK, _("No answer was given."))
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

    def chunks() -> Iterator[list[Task]]:
        batch: list[Record] = []
        tasks: list[Task] = []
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


def refuse_question_numbers(first: list[Record], marker: Marker) -> None:
    """Taken for hands of one card, they would make every answer wrong."""

    def is_number(record: Record) -> bool:
        assert record.roles
        cells = puzzle_cells(record.row, record.roles)
        heading = read_heading(cells.hand) if isinstance(cells.hand, str) else None
        with suppress(InputError):
            puzzle = cells.puzzle(marker.target, marker.rules)
            if len(puzzle.numbers) > 1 or puzzle.numbers[0] == puzzle.target:
                return False
        return heading is not None and heading.hand is None

    usable = [record for record in first if record.roles and record.roles.hand]
    if usable and (roles := usable[0].roles) and 4 * sum(map(is_number, usable)) > 3 * len(usable):
        message = _("The column {name} holds question numbers, not cards.")
        raise InputError(sentences(message.format(name=quoted(roles.hand[0])), needs_worksheet()))


def needs_worksheet() -> str:
    return _("Give the worksheet's PDF too (--worksheet).")


def _task(record: Record) -> Task:
    _number, row, roles, fault = record
    if fault or roles is None or roles.answer is None:
        return fault or str(NoHeaderError())
    return puzzle_cells(row, roles), unguarded(row[roles.answer]), holds_replies(roles.answer)
