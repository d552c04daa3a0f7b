"""What there is to judge in a row that holds its own puzzle."""

from contextlib import suppress

from make24.engine.model.errors import InputError
from make24.engine.notation.spec import PuzzleSpec
from make24.grading.columns.pupils import headings_about_pupil, name_in
from make24.grading.columns.roles import holds_replies
from make24.grading.columns.rows import Defaults, puzzle_cells, read_cells
from make24.grading.columns.run_columns import RunColumns, run_columns
from make24.grading.columns.total_rows import calculates_with, first_cell, is_total_label
from make24.grading.judge import Task
from make24.grading.replies.endings import ending_of
from make24.grading.replies.prompts import opens_thought
from make24.grading.replies.responses import parsed_cell, read_reply, samples_in, says_its_ending
from make24.grading.tables.cells import Row, unguarded
from make24.grading.tables.nesting import cell_at, paths_of, unpacked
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
    if fault or roles is None or not roles.is_plain:
        return None
    cards, reply = row.get(roles.hand[0]), row.get(roles.answer)
    target = row.get(roles.settings[0])
    is_plain = type(cards) is list and type(target) is int
    if not (is_plain and type(reply) is str and reply.endswith("</answer>")):
        return None
    task = Task(PuzzleSpec(cards, target), [reply], True)
    for _key, name in roles.run.endings:
        if row.get(name, name) not in (None, "stop"):
            return _in_its_run(task, row, roles.run)
    return _in_its_run(task, row, roles.run) if roles.run.prompts else task


def _task_of_row(record: Record) -> Task:
    _number, row, roles, fault, _size, _label = record
    if roles is None or roles.answer is None:  # a request that failed may have left no reply
        return _in_its_run(Task(fault, are_replies=True), row, run_columns(paths_of(row), None))
    if fault:
        return Task(fault)
    cells: PuzzleSpec | str
    try:
        cells = puzzle_cells(row, roles)
    except InputError as error:
        cells = str(error)
    cell = cell_at(row, roles.answer)
    if (samples := samples_in(cell)) is None:
        task = Task(cells, [unguarded(parsed_cell(cell))], holds_replies(roles.answer))
    else:
        task = Task(cells if samples else _("The row has no samples."), samples or [None], True)
    return _in_its_run(_as_texts(task), row, roles.run)


def _as_texts(task: Task) -> Task:
    """Messages and responses give way to what they say, and how they ended."""
    if not any(map(says_its_ending, task.answers)):
        return task
    texts, endings = zip(*map(read_reply, task.answers), strict=True)
    return task._replace(answers=texts, endings=endings if any(map(any, endings)) else ())


def _in_its_run(task: Task, row: Row, run: RunColumns) -> Task:
    """With what the row's other columns say of the prompt, and of how each request ended."""
    for name in run.prompts:
        if opens_thought(cell_at(row, name)):
            task = task._replace(thinking=True)
    facts = [(key, cell) for key, name in run.endings if (cell := cell_at(row, name))]
    if not facts:
        return task
    endings, count = [], len(task.answers)
    for place, answer in enumerate(task.answers):
        own = [(key, _of_sample(cell, place, count)) for key, cell in facts]
        # Beside a pupil's answer, an "error" is her teacher's remark.
        ending = ending_of(own, str(answer or ("" if task.are_replies else "blank")))
        endings.append(ending | task.endings[place] if task.endings else ending)
    return task._replace(endings=endings) if any(map(any, endings)) else task


def _of_sample(cell: object, place: int, count: int) -> object:
    cell = unpacked(cell)
    return cell[place] if isinstance(cell, list) and len(cell) == count else cell
