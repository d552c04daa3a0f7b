from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from make24.analysis.reports import Report
from make24.cli import options
from make24.cli.grade_class import class_report, hand_in_marks, is_pdf, text_with_hand_ins
from make24.cli.output import print_json, say
from make24.cli.parsing import for_everyone, for_researchers, for_teachers
from make24.cli.progress import progress
from make24.cli.totals import columns_note, print_totals
from make24.cli.workers import worker_pool
from make24.grading.answer_files import AnswerFiles, answer_files
from make24.grading.class_answers import total_note
from make24.grading.class_grading import marked
from make24.grading.columns import Choices, holds_replies
from make24.grading.doubt import MOST_EXAMPLES, Example, doubt_about, suspect_answers
from make24.grading.pupils import is_total
from make24.grading.questions import Worksheet, read_worksheet
from make24.grading.replies import ReplyFormat
from make24.grading.rows import read_pattern
from make24.grading.stream import (
    BAD_ROW,
    VERDICT_EXAMPLE,
    Graded,
    Grader,
    graded,
    samples_of,
    task_of,
)
from make24.grading.summary import Summary
from make24.language import _
from make24.model.batches import Mapper
from make24.model.errors import InputError
from make24.model.presets import preset_of
from make24.model.rules import Rules
from make24.notation.characters import plain_signs
from make24.notation.hands import read_number
from make24.search import Budget
from make24.tables.extending import Added, can_extend_in_place, write_extended
from make24.tables.reading import Record
from make24.tables.replacing import refuse_overwriting

_MOST_ROWS_NAMED = 100


@options.command
@click.argument("files", type=options.file(), nargs=-1, required=True)
@options.output("Write every answer with correct, reason and message; or slips, as a PDF.")
@for_teachers("--worksheet", type=options.file(), help="Its PDF, or its question list.")
@for_everyone("--by", metavar="COLUMN", multiple=True, help="Count for each pupil or model too.")
@for_researchers("--strict", is_flag=True, help="Accept only answers in an <answer> tag.")
@for_researchers("--plain", is_flag=True, help='Accept only a bare expression or "no solution".')
@for_researchers("--thinking", is_flag=True, help="Only what follows </think> counts.")
@for_researchers(
    "--hand-pattern", metavar="REGEX", help="Finds (?P<numbers>…) in the cards' column."
)
@for_researchers("--pass-at", metavar="K,…", help="Report pass@k, such as 1,8.")
@options.target
@options.rules
@for_everyone("--hand-column", metavar="NAME", help="The column of the cards.")
@for_everyone("--answer-column", metavar="NAME", help="The column of the answers.")
@for_everyone("--target-column", metavar="NAME", help="The column of the target.")
@for_everyone("--sheet", metavar="NAME", help="Of a workbook or JSON file with several.")
@options.encoding(for_everyone)
@options.timeout_option(10)
@options.workers
@options.as_json
def grade(
    files: tuple[Path, ...],
    output: Path | None,
    worksheet: Path | None,
    by: tuple[str, ...],
    target: str | None,
    rules: Rules,
    as_json: bool,
    **given: Any,
) -> None:
    """Grade files of answers from a class or a model.

    FILES are CSV, TSV, xlsx, JSON, JSON Lines or Parquet, perhaps in a .zip or a .gz. Several must
    have the same columns. A text that holds pupils' result links, such as a chat, will do too.
    A row's or a worksheet's own target and rules come before the options.
    A column's name may be a path, such as reward_model.ground_truth.numbers or truth.0.
    """
    goal, ks = None if target is None else read_number(target), _read_ks(given["pass_at"])
    wanted = ReplyFormat(given["strict"], given["plain"], given["thinking"])
    grader = Grader(goal, rules, wanted, given["timeout"])
    sheet = read_worksheet(worksheet, goal, rules, say) if worksheet else None
    if output and worksheet:
        refuse_overwriting([worksheet], [output])
    if text := text_with_hand_ins(files):
        _refuse_unused(sheet is not None)
        refuse_overwriting(files, [output] if output else [])
        marks = hand_in_marks(text, sheet)
        sheet, columns, are_replies = marks.worksheet, Report(), False
        report = class_report(marks, by, output, [], [])
    else:
        choices = _choices(given, sheet.questions[0].puzzle.rules if sheet else rules)
        with (
            answer_files(files, choices, given["encoding"], given["sheet"]) as answers,
            worker_pool(given["jobs"], given["scheduler"]) as workers,
        ):
            if output and (
                answers.roles.wide or len(files) > 1 or not can_extend_in_place(files[0], output)
            ):
                refuse_overwriting(files, [output])
            report = _tables_report(answers, sheet, grader, workers.map, by, ks, output)
        for note in answers.notes():
            say(note)
        columns = answers.roles.report() | ({"sheet": answers.sheet} if answers.sheet else {})
        are_replies = holds_replies(answers.roles.answer or "")
    if as_json:
        print_json(report | {"columns": columns})
        return
    if sheet:
        say(str(sheet))
    print_totals(report, bool(ks or any(wanted) or are_replies))


def _refuse_unused(has_worksheet: bool) -> None:
    """Hand-ins hold their own hands and rules. Those of the options can only be a worksheet's."""
    context = click.get_current_context()
    used = ["files", "output", "worksheet", "by", "as_json", "lang"]
    used += ["target", "rules", "ops", "allow", "in_order", "faces"] * has_worksheet
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name not in used and source is ParameterSource.COMMANDLINE:
            raise InputError(_("With hand-ins, leave out {option}.").format(option=option.opts[0]))


def _tables_report(
    answers: AnswerFiles, sheet: Worksheet | None, grader: Grader, run: Mapper,
    by: tuple[str, ...], ks: tuple[int, ...], output: Path | None,
) -> Report:  # fmt: skip
    if not (sheet or answers.roles.wide or answers.roles.about or is_pdf(output)):
        return _rows_report(answers, grader, run, by, ks, output)
    if ks:
        raise InputError(_("pass@k is for a model's replies, not for a class."))
    marks = marked(answers, sheet, grader, run, Budget())
    return class_report(marks, by, output, answers.tables, answers.notes())


def _choices(given: dict[str, Any], rules: Rules) -> Choices:
    pattern = None if given["hand_pattern"] is None else read_pattern(given["hand_pattern"])
    if pattern and "target" in pattern.groupindex and given["target_column"]:
        raise InputError(_("--hand-pattern finds the target, so leave out --target-column."))
    columns = given["hand_column"], given["answer_column"], given["target_column"]
    return Choices(*columns, pattern=pattern, needs_cards=not preset_of(rules).hand)


def _read_ks(text: str | None) -> tuple[int, ...]:
    words = plain_signs(text or "").replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 9 and int(word) for word in words):
        raise InputError(_("--pass-at takes whole numbers above 0, such as 1,8."))
    return tuple(sorted(set(map(int, words))))


def _rows_report(
    answers: AnswerFiles, grader: Grader, run: Mapper, by: tuple[str, ...], ks: tuple[int, ...],
    output: Path | None,
) -> Report:  # fmt: skip
    """For rows that hold their own puzzles. They are never all in memory."""
    answers.check_hands(grader)
    are_pupils = not holds_replies(answers.roles.answer or "")
    summary, examples = Summary(by, ks, are_pupils=are_pupils), list[Example]()
    has_lists = any(samples_of(record) is not None for record in answers.first)
    tasks = ((record, task_of(record)) for record in answers.records())
    batches = _counted(graded(tasks, grader, run), summary, examples, has_lists)

    def doubts() -> list[str]:
        return list(filter(None, [doubt_about(summary.reasons, examples)]))

    if output:
        example = {name: [cell] if has_lists else cell for name, cell in VERDICT_EXAMPLE.items()}
        write_extended(answers.tables, output, example, batches, doubts)
    else:
        deque(batches, maxlen=0)
    say(columns_note(answers.roles, grader))
    return summary.report() | {"doubt": next(iter(doubts()), None)}


def _counted(
    batches: Iterable[list[tuple[Record, Graded]]],
    summary: Summary,
    examples: list[Example],
    has_lists: bool,
) -> Iterator[Added]:
    """A row of several samples gets a list in each added column."""
    bad_rows = 0
    with progress("rows", None) as advance:
        for batch in batches:
            added = []
            for record, (puzzle, verdicts) in batch:
                cells = verdicts[0]
                if cells["reason"] == BAD_ROW and is_total(None, record.row):
                    say(total_note(record))
                else:
                    summary.count(summary.group_of(record.row), puzzle, verdicts)
                    if cells["reason"] == BAD_ROW:
                        _name_bad_row(record.about(cells["message"]), bad_rows := bad_rows + 1)
                if has_lists or len(verdicts) > 1:
                    cells = {name: [verdict[name] for verdict in verdicts] for name in cells}
                added.append((record, cells))
            examples += islice(suspect_answers(batch), MOST_EXAMPLES - len(examples))
            summary.check_columns()
            advance(len(batch))
            yield added
    summary.check_samples()


def _name_bad_row(note: str, so_far: int) -> None:
    if so_far <= _MOST_ROWS_NAMED:
        say(note)
    elif so_far == _MOST_ROWS_NAMED + 1:
        say(_("There are more bad rows. With -o, each is marked in the output."))
