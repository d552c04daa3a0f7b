from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from rich.cells import cell_len, set_cell_size

from make24.analysis.reports import Report
from make24.bulk.workers import hired
from make24.bulk.writing import Row, format_of, write_table
from make24.cli import options
from make24.cli.output import print_json, say
from make24.cli.progress import progress
from make24.dataset.columns import Choices, no_header
from make24.dataset.grading import BAD_ROW, VERDICT_COLUMNS, Marker, graded, make_room, with_verdict
from make24.dataset.reading import Source
from make24.dataset.summary import Summary
from make24.language import _
from make24.model.errors import InputError, printable_text, quoted
from make24.notation.hands import read_number
from make24.notation.puzzles import read_rules

_MOST_ROWS_NAMED = 100


@options.command
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.output("Write every row back, with correct, reason and message.")
@click.option("--by", metavar="COLUMN", help="Count for each pupil or model too.")
@click.option("--strict", is_flag=True, help="Accept only answers in an <answer> tag.")
@options.target
@options.rules
@options.ops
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
    target: str,
    rules: str,
    ops: str | None,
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

    A row's own target, rules and ops come before the options.
    """
    source = Source(file, Choices(hand_column, answer_column), encoding, sheet)
    marker = Marker(read_number(target), read_rules(rules, ops), strict, timeout)
    summary = Summary(by)
    if output and format_of(output) == "xlsx" and output.resolve() == file.resolve():
        raise InputError(
            _("Write to another file: this one would lose its other sheets and styles.")
        )
    with hired(jobs, scheduler) as workers, progress("rows", None) as advance:

        def batches() -> Iterator[list[Row]]:
            understood = False
            for batch in graded(source, marker, workers):
                understood = understood or any(record.layout for record, *_verdict in batch)
                for record, reason, _message in batch:
                    summary.count(record.row, reason)
                if not understood and not source.declared:
                    raise InputError(batch[0][2]) if batch else no_header()
                if by and batch and not summary.has_groups:
                    raise InputError(_("There is no column called {name}.").format(name=quoted(by)))
                _name_bad_rows(batch, summary.reasons[BAD_ROW])
                advance(len(batch))
                yield [with_verdict(r.row, *verdict) for r, *verdict in batch] if output else []

        if output:
            write_table(output, _columns(source, output), batches(), for_excel=True)
        else:
            list(batches())
    (print_json if as_json else _print)(summary.report())


def _name_bad_rows(batch: list[tuple[Any, str, str]], so_far: int) -> None:
    bad = [(record.number, message) for record, reason, message in batch if reason == BAD_ROW]
    for place, (number, message) in enumerate(bad, so_far - len(bad)):
        if place < _MOST_ROWS_NAMED:
            say(_("Row {number}: {message}").format(number=number, message=message))
        elif place == _MOST_ROWS_NAMED:
            say(_("There are more bad rows. With -o, each is marked in the output."))


def _columns(source: Source, output: Path) -> dict[str, Any]:
    """A header needs every column before the first row, so the file is read once beforehand."""
    found: dict[str, None] = {}
    if format_of(output) != "jsonl":
        for record in source:
            found |= dict.fromkeys(record.row)
    return make_room(found | source.declared) | dict.fromkeys(VERDICT_COLUMNS)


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
