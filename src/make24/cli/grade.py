from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

import click
from rich.cells import cell_len, set_cell_size

from make24.analysis.reports import Report
from make24.classroom.marks import Marks, marked
from make24.cli import options
from make24.cli.output import print_json, say
from make24.cli.progress import progress
from make24.files.cells import columns_of
from make24.files.columns import Choices, roles_of
from make24.files.extending import Added, write_extended
from make24.files.puzzles import listed_puzzles
from make24.files.questions import read_questions
from make24.files.reading import NoHeaderError, Record, Table
from make24.files.replacing import replacing
from make24.files.workers import Workers, hired
from make24.files.writing import format_of, write_table
from make24.language import _
from make24.marking.rows import BAD_ROW, VERDICT_EXAMPLE, Marker, graded, refuse_question_numbers
from make24.marking.summary import Summary
from make24.model.errors import InputError, printable_text
from make24.model.rules import Rules
from make24.notation.hands import read_number
from make24.search import Budget

_MOST_ROWS_NAMED = _ROWS_LOOKED_AT = 100


@options.command
@click.argument("file", type=options.file())
@options.output("Write every answer with correct, reason and message.")
@click.option("--worksheet", type=options.file(), help="Its PDF, or its question list.")
@click.option("--by", metavar="COLUMN", multiple=True, help="Count for each pupil or model too.")
@click.option("--strict", is_flag=True, help="Accept only answers in an <answer> tag.")
@options.target
@options.rules
@click.option("--hand-column", metavar="NAME", help="[default: found by its name]")
@click.option("--answer-column", metavar="NAME", help="[default: found by its name]")
@click.option("--sheet", metavar="NAME", help="Of a workbook with answers on several.")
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
    target: str | None,
    rules: Rules,
    hand_column: str | None,
    answer_column: str | None,
    sheet: str | None,
    encoding: str | None,
    timeout: float,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Grade a file of answers: CSV, TSV, xlsx, JSON Lines or Parquet.

    A row's or a worksheet's own target and rules come before the options.
    """
    choices = Choices(hand_column, answer_column)
    table = Table(file, partial(roles_of, choices=choices), encoding, sheet)
    marker = Marker(None if target is None else read_number(target), rules, strict, timeout)
    questions = None
    if worksheet:
        questions = read_questions(listed_puzzles(worksheet, None, say), marker.target, rules)
        if output and output.exists() and output.samefile(worksheet):
            raise InputError(_("Write to another file: this one would be lost."))
    rest = iter(table)
    first = list(islice(rest, _ROWS_LOOKED_AT))
    records = chain(first, rest)
    with hired(jobs, scheduler) as workers:
        if questions or any(record.roles and record.roles.wide for record in first):
            marks = marked(records, questions, marker, workers, Budget())
            report = marks.summary(by).report() | {"notes": marks.notes}
            if output:
                _write_marks(marks, table, output)
            for note in marks.notes[:_MOST_ROWS_NAMED]:
                say(note)
        else:
            refuse_question_numbers(first, marker)
            report = _streamed(table, records, marker, workers, Summary(by), output).report()
    if note := table.encoding_note():
        say(note)
    (print_json if as_json else _print)(report)


def _write_marks(marks: Marks, table: Table, output: Path) -> None:
    is_book = format_of(output) == "xlsx"
    if (is_book or marks.is_wide) and output.exists() and output.samefile(table.path):
        raise InputError(_("Write to another file: this one would be lost."))
    if is_book:
        from make24.classroom.workbook import write_marks

        with replacing(output) as draft:
            write_marks(marks, draft)
    elif marks.is_wide:
        rows = marks.long_rows()
        write_table(output, columns_of(rows), [rows], for_excel=True)
    else:
        added = [(mark.answer.record, mark.verdict) for mark in marks.marks]
        write_extended(table, output, VERDICT_EXAMPLE, [added])


def _streamed(
    table: Table, records: Iterable[Record], marker: Marker, workers: Workers, summary: Summary,
    output: Path | None,
) -> Summary:  # fmt: skip
    def batches() -> Iterator[Added]:
        understood = False
        with progress("rows", None) as advance:
            for batch in graded(records, marker, workers):
                understood = understood or any(record.roles for record, _verdict in batch)
                if not understood and not table.header:
                    raise InputError(batch[0][1]["message"]) if batch else NoHeaderError()
                for record, verdict in batch:
                    summary.count(summary.group_of(record.row), verdict["reason"])
                    if verdict["reason"] == BAD_ROW:
                        _name_bad_row(record.number, verdict["message"], summary.reasons[BAD_ROW])
                summary.check_columns()
                advance(len(batch))
                yield batch

    if output:
        write_extended(table, output, VERDICT_EXAMPLE, batches())
    else:
        deque(batches(), maxlen=0)
    return summary


def _name_bad_row(number: int, message: str, so_far: int) -> None:
    if so_far <= _MOST_ROWS_NAMED:
        say(_("Row {number}: {message}").format(number=number, message=message))
    elif so_far == _MOST_ROWS_NAMED + 1:
        say(_("There are more bad rows. With -o, each is marked in the output."))


def _print(report: Report) -> None:
    def accuracy(totals: Report) -> str:
        share = f"{totals['correct'] / totals['total']:.1%}" if totals["total"] else "–"
        return _("{correct} of {total} correct ({share})").format(share=share, **totals)

    click.echo(accuracy(report))
    for reason, count in report["reasons"].items():
        click.echo(f"  {reason:<20}{count:>8}")
    groups = [
        (printable_text(name) or "–", totals) for name, totals in report.get("by", {}).items()
    ]
    width = max((cell_len(name) for name, _totals in groups), default=0)
    click.echo("\n" * bool(groups), nl=False)
    for name, totals in groups:
        faults = ", ".join(f"{r} {n}" for r, n in totals["reasons"].items() if r != "correct")
        click.echo(f"{set_cell_size(name, width)}  {accuracy(totals)}  {faults}".rstrip())
