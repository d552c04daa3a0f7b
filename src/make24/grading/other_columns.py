"""A column that holds the target, or the replies, under a name which does not say so."""

import re

from make24.engine.checking.verdict import correct
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.presets import preset_of
from make24.engine.notation.claims import CALCULATION
from make24.engine.notation.spec import PuzzleSpec
from make24.engine.vocabulary import VOCABULARY
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.columns.roles import holds_replies, simplified
from make24.grading.judge import Judge, Task
from make24.grading.row_tasks import task_of
from make24.grading.tables.nesting import cell_at, paths_of
from make24.language import _, advice, choose_with, sentences

_LIKELY = re.compile("|".join(VOCABULARY.result_columns)).fullmatch
_WHOLE = re.compile(r"\s*(-?\d{1,100})(?:\.0)?\s*").fullmatch
_ANSWERED = re.compile(r"<answer>[^<]*\d[^<]*</answer>|</think>|\\boxed\{\S*\d").search
_SAID = ("text", "content", "assistant", "gen")
_MOST_ROWS, _MOST_SAMPLES, _MOST_COLUMNS = 20, 4, 200


def check_replies(files: AnswerFiles) -> None:
    """Beside a model's reply, an `answer` is the key, which would get full marks."""
    answer = files.roles.answer
    if not answer or holds_replies(answer) or files.choices.answer:
        return
    records = [record for record in files.first if record.roles][:_MOST_ROWS]
    if any(_ANSWERED(str(record.row.get(answer))) for record in records):
        return
    for record in records:
        known = (answer, *record.roles.hand, *record.roles.run.prompts)
        for name, cell in record.row.items():
            if name in known or not isinstance(cell, str):
                continue
            if _ANSWERED(cell) or (simplified(name) in _SAID and CALCULATION.search(cell)):
                message = _("Both {first} and {second} could hold the answers.")
                message = message.format(first=quoted(answer), second=quoted(name))
                raise InputError(sentences(message, choose_with("answer-column")))


def check_target(files: AnswerFiles, judge: Judge) -> None:
    """Such a column may also be the value of each answer, which would make them all right.

    Nothing tells the two apart, so the user must.
    """
    roles = files.roles
    if judge.defaults.target is not None or roles.wide or roles.about or roles.settings[0]:
        return
    usual = preset_of(judge.defaults.rules).target
    records = [record for record in files.first if record.roles][:_MOST_ROWS]
    # For each column, a task for each row in which it would be another target.
    columns: dict[str, list[Task]] = {}
    for record in records:
        task = task_of(record, judge.defaults)
        if not (task and isinstance(task.puzzle, PuzzleSpec) and task.puzzle.target is None):
            continue
        spec, task = task.puzzle, task._replace(answers=task.answers[:_MOST_SAMPLES], endings=())
        for name in paths_of(record.row, files.tables[0].finder.looks_inside)[:_MOST_COLUMNS]:
            number = _WHOLE(str(cell_at(record.row, name)))
            is_used = name in (*record.roles.hand, record.roles.answer, record.roles.question)
            if number and not is_used and int(number[1]) not in (0, 1, usual):
                other = task._replace(puzzle=spec._replace(target=int(number[1])))
                columns.setdefault(name, []).append(other)
    for name, tasks in columns.items():
        if _is_suspect(name, tasks, judge, len(records)):
            message = _('The column {name} may hold the target. If it does, call it "target".')
            choices = (
                advice("target-column", _("Or choose it with {control}.")),
                advice("target", _("If it does not, give the target with {control}.")),
            )
            raise InputError(sentences(message.format(name=quoted(name)), *choices))


def _is_suspect(name: str, tasks: list[Task], judge: Judge, rows: int) -> bool:
    # "No solution" is right for nearly any large number, so only a calculation shows anything.
    made = sum(correct() in verdicts for _puzzle, verdicts in judge(tasks))
    if _LIKELY(simplified(name.rpartition(".")[2])):
        return made > 0 or tasks[0].are_replies
    return made >= max(2, rows / 4)
