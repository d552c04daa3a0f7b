from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
from rich.cells import cell_len, set_cell_size

from make24.analysis.reports import Report
from make24.cli import options
from make24.cli.output import print_json, say
from make24.cli.progress import progress
from make24.files.columns import Choices, roles_of
from make24.files.extending import Added, write_extended
from make24.files.reading import NoHeaderError, Table
from make24.files.workers import hired
from make24.language import _
from make24.marking.rows import BAD_ROW, VERDICT_EXAMPLE, Marker, graded
from make24.marking.summary import Summary
from make24.model.errors import InputError, printable_text, quoted
from make24.model.rules import Rules
from make24.notation.hands import read_number

_MOST_ROWS_NAMED = 100


@options.command
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.output("Write every row back, with correct, reason and message.")
@click.option("--by", metavar="COLUMN", help="Count for each pupil or model too.")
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
    by: str | None,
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

    A row's own target and rules come before the options.
    """
    table = Table(
        file, partial(roles_of, choices=Choices(hand_column, answer_column)), encoding, sheet
    )
    marker = Marker(None if target is None else read_number(target), rules, strict, timeout)
    summary = Summary(by)
    with hired(jobs, scheduler) as workers, progress("rows", None) as advance:

        def batches() -> Iterator[Added]:
            understood = False
            for batch in graded(table, marker, workers):
                understood = understood or any(record.roles for record, _verdict in batch)
                if not understood and not table.header:
                    raise InputError(batch[0][1]["message"]) if batch else NoHeaderError()
                for record, verdict in batch:
                    summary.count(record.row, verdict["reason"])
                    if verdict["reason"] == BAD_ROW:
                        _name_bad_row(record.number, verdict["message"], summary.reasons[BAD_ROW])
                if by and batch and not summary.has_groups:
                    raise InputError(_("There is no column called {name}.").format(name=quoted(by)))
                advance(len(batch))
                yield batch

        if output:
            write_extended(table, output, VERDICT_EXAMPLE, batches())
        else:
            deque(batches(), maxlen=0)
    say_encoding(table)
    (print_json if as_json else _print)(summary.report())


def _name_bad_row(number: int, message: str, so_far: int) -> None:
    if so_far <= _MOST_ROWS_NAMED:
        say(_("Row {number}: {message}").format(number=number, message=message))
    elif so_far == _MOST_ROWS_NAMED + 1:
        say(_("There are more bad rows. With -o, each is marked in the output."))


def say_encoding(table: Table) -> None:
    """Only Unicode can be told for certain."""
    if (
        table.header
        and table.header.delimiter
        and not table.named_encoding
        and "utf" not in table.encoding
    ):
        message = _("The file was read as {encoding}. If names look wrong, give --encoding.")
        say(message.format(encoding=table.encoding))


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
