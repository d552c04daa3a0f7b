from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import click

from make24.analysis.reports import Report
from make24.cli import options
from make24.cli.output import print_json, say
from make24.cli.parsing import for_everyone, for_researchers, for_teachers
from make24.cli.progress import progress
from make24.cli.totals import columns_note, print_totals
from make24.cli.workers import Workers, worker_pool
from make24.grading.class_marks import marked
from make24.grading.columns import Choices, Roles, holds_replies
from make24.grading.hand_lists import listed_puzzles
from make24.grading.questions import Question, read_questions
from make24.grading.replies import ReplyFormat
from make24.grading.saving import save_marks
from make24.grading.stream import (
    BAD_ROW,
    ROWS_LOOKED_AT,
    VERDICT_EXAMPLE,
    Graded,
    Grader,
    check_hands,
    graded,
    samples_of,
    task_of,
)
from make24.grading.summary import Summary
from make24.language import _
from make24.model.errors import InputError
from make24.model.rules import Rules
from make24.notation.characters import plain_signs
from make24.notation.hands import read_number
from make24.search import Budget
from make24.tables.extending import Added, write_extended
from make24.tables.reading import Record, Table

_MOST_ROWS_NAMED, _MOST_ROWS_PASSED = 100, 2000


@options.command
@click.argument("file", type=options.file())
@options.output("Write every answer with correct, reason and message.")
@for_teachers("--worksheet", type=options.file(), help="Its PDF, or its question list.")
@for_everyone("--by", metavar="COLUMN", multiple=True, help="Count for each pupil or model too.")
@for_researchers("--strict", is_flag=True, help="Accept only answers in an <answer> tag.")
@for_researchers("--plain", is_flag=True, help='Accept only a bare expression or "no solution".')
@for_researchers("--thinking", is_flag=True, help="Only what follows </think> counts.")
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
    file: Path,
    output: Path | None,
    worksheet: Path | None,
    by: tuple[str, ...],
    strict: bool,
    plain: bool,
    thinking: bool,
    pass_at: str | None,
    target: str | None,
    rules: Rules,
    hand_column: str | None,
    answer_column: str | None,
    target_column: str | None,
    sheet: str | None,
    encoding: str | None,
    timeout: float,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Grade a file of answers from a class or a model.

    FILE is CSV, TSV, xlsx, JSON, JSON Lines or Parquet.
    A row's or a worksheet's own target and rules come before the options. A column's name may
    be a path, such as reward_model.ground_truth.numbers or truth.0.
    """
    table = Table(file, Choices(hand_column, answer_column, target_column), encoding, sheet)
    goal, ks = None if target is None else read_number(target), _read_ks(pass_at)
    grader = Grader(goal, rules, ReplyFormat(strict, plain, thinking), timeout)
    questions = None
    if worksheet:
        questions = read_questions(listed_puzzles(worksheet, None, say), grader.target, rules)
        if output and output.exists() and output.samefile(worksheet):
            raise InputError(_("Write to another file: this one would be lost."))
    first, records, roles = opened_table(table)
    with worker_pool(jobs, scheduler) as workers:
        if questions or roles.wide:
            if ks:
                raise InputError(_("pass@k is for a model's replies, not for a class."))
            report = _class_report(table, records, questions, grader, workers, by, output)
        else:
            check_hands(first, grader)
            summary, has_lists = Summary(by, ks), any(samples_of(r) is not None for r in first)
            stream = graded(((record, task_of(record)) for record in records), grader, workers.map)
            _write(table, output, _counted(stream, summary, has_lists), has_lists)
            report = summary.report()
            say(columns_note(roles, grader))
    if note := table.encoding_note():
        say(note)
    if as_json:
        print_json(report | {"columns": roles.report()})
    else:
        is_model = ks or any(grader.reply_format) or holds_replies(roles.answer or "")
        print_totals(report, bool(is_model))


def opened_table(table: Table) -> tuple[list[Record], Iterator[Record], Roles]:
    """Its first records, all of them, and what its columns hold."""
    table.check_options()
    rest = iter(table)
    first = list(islice(rest, ROWS_LOOKED_AT))
    if not any(record.roles for record in first):  # a log may start with other lines
        first += islice(rest, _MOST_ROWS_PASSED)
    roles = table.header.roles if table.header else next((r.roles for r in first if r.roles), None)
    if roles is None:
        raise InputError(first[0].fault) if first else table.no_header()
    return first, chain(first, rest), roles


def _class_report(
    table: Table, records: Iterator[Record], questions: list[Question] | None, grader: Grader,
    workers: Workers, by: tuple[str, ...], output: Path | None,
) -> Report:  # fmt: skip
    marks = marked(records, questions, grader, workers.map, Budget())
    report = marks.summary(by).report() | {"notes": marks.notes}
    if output:
        save_marks(marks, table, output)
    for note in marks.notes[:_MOST_ROWS_NAMED]:
        say(note)
    return report


def _write(table: Table, output: Path | None, batches: Iterator[Added], has_lists: bool) -> None:
    if output:
        example = {name: [cell] if has_lists else cell for name, cell in VERDICT_EXAMPLE.items()}
        write_extended(table, output, example, batches)
    else:
        deque(batches, maxlen=0)


def _read_ks(text: str | None) -> tuple[int, ...]:
    words = plain_signs(text or "").replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 9 and int(word) for word in words):
        raise InputError(_("--pass-at takes whole numbers above 0, such as 1,8."))
    return tuple(sorted(set(map(int, words))))


def _counted(
    batches: Iterable[list[tuple[Record, Graded]]], summary: Summary, has_lists: bool
) -> Iterator[Added]:
    """A row of several samples gets a list in each added column."""
    bad_rows = 0
    with progress("rows", None) as advance:
        for batch in batches:
            added = []
            for record, (puzzle, verdicts) in batch:
                summary.count(summary.group_of(record.row), puzzle, verdicts)
                cells = verdicts[0]
                if cells["reason"] == BAD_ROW:
                    _name_bad_row(record.number, cells["message"], bad_rows := bad_rows + 1)
                if has_lists or len(verdicts) > 1:
                    cells = {name: [verdict[name] for verdict in verdicts] for name in cells}
                added.append((record, cells))
            summary.check_columns()
            advance(len(batch))
            yield added
    summary.check_samples()


def _name_bad_row(number: int, message: str, so_far: int) -> None:
    if so_far <= _MOST_ROWS_NAMED:
        say(_("Row {number}: {message}").format(number=number, message=message))
    elif so_far == _MOST_ROWS_NAMED + 1:
        say(_("There are more bad rows. With -o, each is marked in the output."))
