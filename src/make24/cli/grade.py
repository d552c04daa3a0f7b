from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import click

from make24.cli import options
from make24.cli.output import print_json, say
from make24.cli.progress import progress
from make24.cli.totals import columns_note, print_totals
from make24.files.columns import Choices, holds_replies
from make24.files.extending import Added, write_extended
from make24.files.puzzles import listed_puzzles
from make24.files.questions import read_questions
from make24.files.reading import Record, Table
from make24.files.workers import hired
from make24.language import _
from make24.marking.replies import Manner
from make24.marking.rows import (
    BAD_ROW,
    ROWS_LOOKED_AT,
    VERDICT_EXAMPLE,
    Graded,
    Marker,
    check_hands,
    graded,
    samples_of,
)
from make24.marking.summary import Summary
from make24.model.errors import InputError
from make24.model.rules import Rules
from make24.notation.characters import plain_signs
from make24.notation.hands import read_number
from make24.search import Budget

_MOST_ROWS_NAMED, _MOST_ROWS_PASSED = 100, 2000


@options.command
@click.argument("file", type=options.file())
@options.output("Write every answer with correct, reason and message.")
@click.option("--worksheet", type=options.file(), help="Its PDF, or its question list.")
@click.option("--by", metavar="COLUMN", multiple=True, help="Count for each pupil or model too.")
@click.option("--strict", is_flag=True, help="Accept only answers in an <answer> tag.")
@click.option("--plain", is_flag=True, help='Accept only a bare expression or "no solution".')
@click.option("--thinking", is_flag=True, help="Only what follows </think> counts.")
@click.option("--pass-at", metavar="K,…", help="Report pass@k, such as 1,8.")
@options.target
@options.rules
@click.option("--hand-column", metavar="NAME", help="[default: found by its name]")
@click.option("--answer-column", metavar="NAME", help="[default: found by its name]")
@click.option("--target-column", metavar="NAME", help="[default: found by its name]")
@click.option("--sheet", metavar="NAME", help="Of a workbook or JSON file with several.")
@options.encoding
@options.timeout_option(10)
@options.jobs
@options.scheduler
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
    """Grade a file of answers: CSV, TSV, xlsx, JSON, JSON Lines or Parquet.

    A row's or a worksheet's own target and rules come before the options. A column's name may
    be a path, such as reward_model.ground_truth.numbers or truth.0.
    """
    table = Table(file, Choices(hand_column, answer_column, target_column), encoding, sheet)
    goal, ks = None if target is None else read_number(target), _read_ks(pass_at)
    marker = Marker(goal, rules, Manner(strict, plain, thinking), timeout)
    questions = None
    if worksheet:
        questions = read_questions(listed_puzzles(worksheet, None, say), marker.target, rules)
        if output and output.exists() and output.samefile(worksheet):
            raise InputError(_("Write to another file: this one would be lost."))
    rest = iter(table)
    first = list(islice(rest, ROWS_LOOKED_AT))
    if not any(record.roles for record in first):  # a log may start with other lines
        first += islice(rest, _MOST_ROWS_PASSED)
    records = chain(first, rest)
    roles = table.header.roles if table.header else next((r.roles for r in first if r.roles), None)
    if roles is None:
        raise InputError(first[0].fault) if first else table.no_header()
    with hired(jobs, scheduler) as workers:
        if questions or roles.wide:
            if ks:
                raise InputError(_("pass@k is for a model's replies, not for a class."))
            from make24.classroom.marks import marked
            from make24.classroom.saving import save_marks

            marks = marked(records, questions, marker, workers, Budget())
            report = marks.summary(by).report() | {"notes": marks.notes}
            if output:
                save_marks(marks, table, output)
            for note in marks.notes[:_MOST_ROWS_NAMED]:
                say(note)
        else:
            check_hands(first, marker)
            summary, has_lists = Summary(by, ks), any(samples_of(r) is not None for r in first)
            batches = _counted(graded(records, marker, workers), summary, has_lists)
            if output:
                example = {
                    name: [cell] if has_lists else cell for name, cell in VERDICT_EXAMPLE.items()
                }
                write_extended(table, output, example, batches)
            else:
                deque(batches, maxlen=0)
            report = summary.report()
            say(columns_note(roles, marker))
    if note := table.encoding_note():
        say(note)
    if as_json:
        print_json(report | {"columns": roles.report()})
    else:
        print_totals(report, bool(ks or any(marker.manner) or holds_replies(roles.answer or "")))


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
