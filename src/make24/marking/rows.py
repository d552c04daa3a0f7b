"""Grading a stream of rows."""

import re
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from make24.analysis.reports import verdict_report
from make24.checking.verdict import Verdict
from make24.files.cells import Row, unguarded
from make24.files.columns import holds_replies, rank
from make24.files.headings import read_heading
from make24.files.nesting import cell_at, samples_in
from make24.files.puzzles import PuzzleCells, puzzle_cells, refuse_date
from make24.files.reading import Record
from make24.files.workers import Workers
from make24.language import _, sentences
from make24.marking.answers import mark_cell, mark_reply
from make24.marking.replies import Manner
from make24.model.errors import InputError, quoted
from make24.model.numbers import Number
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.notation.claims import is_no_answer
from make24.search import Budget

BAD_ROW, BLANK = "bad-row", "blank"
VERDICT_EXAMPLE = {"correct": True, "reason": "correct", "message": "Correct!"}
ROWS_LOOKED_AT = 20  # to tell what kind of file it is

_CHUNK_ROWS, _CHUNK_CHARACTERS = 2000, 1 << 22
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_QUESTION_SHARE = 0.75

# The puzzle, its answers and whether they are a model's replies; or what is wrong with the row.
Task = tuple[PuzzleCells | Puzzle, list[object], bool] | str
# What the rows of one puzzle have in common, or None for a bad row; and a verdict for each sample.
Graded = tuple[Hashable, list[Row]]


@dataclass(frozen=True)
class Marker:
    """The target and rules are for rows that have none of their own."""

    target: Number | None
    rules: Rules
    manner: Manner
    timeout: float

    def __call__(self, tasks: list[Task]) -> list[Graded]:
        return list(map(self._graded, tasks))

    def _graded(self, task: Task) -> Graded:
        if isinstance(task, str):
            return None, [verdict_report(Verdict(BAD_ROW, task))]
        cells, answers, are_replies = task
        try:
            puzzle = cells if isinstance(cells, Puzzle) else cells.puzzle(self.target, self.rules)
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
        if is_reply or any(self.manner):
            verdict = mark_reply(answer, puzzle, Budget(self.timeout), self.manner)
        else:
            verdict = mark_cell(answer, puzzle, Budget(self.timeout))
        if verdict.reason == "unreadable" and _STRAY_BYTE.search(str(answer)):
            return Verdict(BAD_ROW, _("The row is in another encoding. Try --encoding."))
        return verdict


def graded(
    records: Iterable[Record], marker: Marker, workers: Workers
) -> Iterator[list[tuple[Record, Graded]]]:
    """Batches of records in order, each with its verdicts."""
    waiting: deque[list[Record]] = deque()  # whole rows stay here; workers get only their tasks

    def chunks() -> Iterator[list[Task]]:
        batch: list[Record] = []
        tasks: list[Task] = []
        characters = 0
        for record in records:
            batch.append(record)
            tasks.append(task := _task(record))
            characters += record.size or sum(len(str(each)) for each in task[1])
            if len(batch) == _CHUNK_ROWS or characters > _CHUNK_CHARACTERS:
                waiting.append(batch)
                yield tasks
                batch, tasks, characters = [], [], 0
        waiting.append(batch)
        yield tasks

    for results in workers.map(marker, chunks()):
        yield list(zip(waiting.popleft(), results, strict=True))


def samples_of(record: Record) -> list[object] | None:
    answer = record.roles and record.roles.answer
    return samples_in(cell_at(record.row, answer)) if answer else None


def _task(record: Record) -> Task:
    _number, row, roles, fault, _size = record
    if fault or roles is None or roles.answer is None:
        return fault
    cell = cell_at(row, roles.answer)
    if (samples := samples_in(cell)) is None:
        return puzzle_cells(row, roles), [unguarded(cell)], holds_replies(roles.answer)
    return (puzzle_cells(row, roles), samples, True) if samples else _("The row has no samples.")


def check_hands(first: list[Record], marker: Marker) -> None:
    """Refuses a column that would make every answer wrong: question numbers, or prompts."""
    usable = [(record.row, record.roles) for record in first if record.roles and record.roles.hand]
    numbers = hands = 0
    for row, roles in usable:
        cells = puzzle_cells(row, roles)
        with suppress(InputError):
            puzzle = cells.puzzle(marker.target, marker.rules)
            hands += 1
            if len(puzzle.numbers) > 1 or puzzle.numbers[0] == puzzle.target:
                continue
        heading = read_heading(cells.hand) if isinstance(cells.hand, str) else None
        numbers += heading is not None and heading.hand is None
    name = usable[0][1].hand[0] if usable else ""
    if numbers > _QUESTION_SHARE * len(usable):
        message = _("The column {name} holds question numbers, not cards.")
        raise InputError(sentences(message.format(name=quoted(name)), needs_worksheet()))
    if not hands and rank(name, "perhaps hand") is not None:
        message = _("No column was found for the cards: {name} holds none. Give --hand-column.")
        raise InputError(message.format(name=quoted(name)))


def needs_worksheet() -> str:
    return _("Give the worksheet's PDF too (--worksheet).")
