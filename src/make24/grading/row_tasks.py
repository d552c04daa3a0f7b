"""What there is to judge in a row that holds its own puzzle."""

from contextlib import suppress

from make24.engine.model.errors import InputError
from make24.engine.notation.spec import PuzzleSpec
from make24.grading.columns.pupils import headings_about_pupil, name_in
from make24.grading.columns.roles import holds_replies
from make24.grading.columns.rows import Defaults, puzzle_cells, read_cells
from make24.grading.columns.total_rows import calculates_with, first_cell, is_total_label
from make24.grading.judge import Task
from make24.grading.replies.final_answer import samples_in
from make24.grading.tables.cells import unguarded
from make24.grading.tables.nesting import cell_at
from make24.grading.tables.reading import Record
from make24.language import _


def task_of(record: Record, defaults: Defaults) -> Task | None:
    """None for a row that sums up the others."""
    if task := _task_of_plain_reply(record):
        return task
    task = _task_of_row(record)
    return None if _is_total(record, task, defaults) else task


def _is_total(record: Record, task: Task, defaults: Defaults) -> bool:
    headings = record.roles and not task.are_replies and headings_about_pupil(record)
    is_named = headings and headings.details and is_total_label(name_in(record.row, headings))
    if not (is_named or is_total_label(first_cell(record.row))):
        return False
    with suppress(InputError):
        if not isinstance(task.puzzle, str):
            puzzle = read_cells(puzzle_cells(record.row, record.roles), *defaults)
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
