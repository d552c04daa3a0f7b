"""Grading a stream of rows."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from make24.analysis.marking import mark_reply
from make24.bulk.workers import Workers
from make24.bulk.writing import Row
from make24.checking.verdict import Verdict
from make24.dataset.columns import no_header
from make24.dataset.reading import Record, is_blank
from make24.language import _
from make24.model.errors import InputError, quoted
from make24.model.numbers import Number
from make24.model.rules import Rules
from make24.notation.puzzles import read_puzzle
from make24.search import Budget

BAD_ROW = "bad-row"
VERDICT_COLUMNS = ("correct", "reason", "message")

_CHUNK_ROWS, _CHUNK_CHARACTERS = 2000, 1 << 22
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:[,\s]\d{3})+")
_DOTTED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")

# The cells that a verdict depends on, or what is wrong with the row.
_Task = tuple[Any, Any, Any, Any, Any] | str


@dataclass(frozen=True)
class Marker:
    """The target and rules are for rows that have none of their own."""

    target: Number
    rules: Rules
    strict: bool
    timeout: float

    def __call__(self, tasks: list[_Task]) -> list[tuple[str, str]]:
        return [(verdict.reason, verdict.message) for verdict in map(self._verdict, tasks)]

    def _verdict(self, task: _Task) -> Verdict:
        if isinstance(task, str):
            return Verdict(BAD_ROW, task)
        hand, answer, target, rules, ops = task
        try:
            target = self.target if target is None else _ungrouped(target)
            puzzle = read_puzzle(hand, target, rules or self.rules, ops)
        except InputError as error:
            return Verdict(BAD_ROW, str(error))
        verdict = mark_reply(answer, puzzle, Budget(self.timeout), strict=self.strict)
        if verdict.reason == "unreadable" and _STRAY_BYTE.search(str(answer)):
            return Verdict(BAD_ROW, _("The row is in another encoding. Try --encoding."))
        return verdict


def graded(
    records: Iterable[Record], marker: Marker, workers: Workers
) -> Iterator[list[tuple[Record, str, str]]]:
    """Batches of records in order, each with its reason and message."""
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
        yield [(r, *verdict) for r, verdict in zip(waiting.popleft(), verdicts, strict=True)]


def with_verdict(row: Row, reason: str, message: str) -> Row:
    return make_room(row) | {"correct": reason == "correct", "reason": reason, "message": message}


def make_room(row: Row) -> Row:
    """Columns that have the names of ours are renamed, not overwritten."""
    for name in VERDICT_COLUMNS:
        if name in row:
            former = name
            while former in row:
                former = f"previous_{former}"
            row = {former if key == name else key: cell for key, cell in row.items()}
    return row


def _task(record: Record) -> _Task:
    _number, row, layout, fault = record
    if fault or layout is None:
        return fault or str(no_header())
    cards = [cell for name in layout.hand if (cell := _cell(row[name])) is not None]
    hand = cards[0] if len(cards) == 1 else cards
    answer = row[layout.answer]
    return (
        _as_typed(hand),
        _as_typed(answer),
        layout.target and _cell(row[layout.target]),
        layout.rules and _cell(row[layout.rules]),
        layout.ops and _cell(row[layout.ops]),
    )


def _cell(cell: object) -> object:
    """None if blank, and without the apostrophe that keeps a spreadsheet's cell text."""
    return None if is_blank(cell) else cell.removeprefix("'") if isinstance(cell, str) else cell


def _as_typed(cell: object) -> object:
    """A spreadsheet turns the hand 3388 into a number."""
    return str(cell).removesuffix(".0") if isinstance(cell, int | float) else cell


def _ungrouped(target: object) -> object:
    """A spreadsheet may save 1254 as 1,254 or 1 254, or as 1.254, which is ambiguous."""
    if not isinstance(target, str):
        return target
    if _DOTTED.fullmatch(target.strip()):
        message = _("{text} could be thousands or a decimal. Write it whole or as a fraction.")
        raise InputError(message.format(text=quoted(target)))
    return re.sub(r"[,\s]", "", target) if _GROUPED.fullmatch(target.strip()) else target
