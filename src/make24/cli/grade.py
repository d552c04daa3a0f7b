from collections import deque
from collections.abc import Iterable, Iterator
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
from make24.files.columns import Choices, Roles, holds_replies
from make24.files.extending import Added, write_extended
from make24.files.puzzles import listed_puzzles
from make24.files.questions import read_questions
from make24.files.reading import Record, Table
from make24.files.replacing import replacing
from make24.files.workers import hired
from make24.files.writing import format_of, write_table
from make24.language import _, enumerated, sentences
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
from make24.model.errors import InputError, printable_text
from make24.model.presets import preset_of
from make24.model.rules import Rules
from make24.notation.characters import plain_signs
from make24.notation.hands import read_number
from make24.search import Budget

_MOST_ROWS_NAMED = 100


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
    records = chain(first, rest)
    roles = table.header.roles if table.header else next((r.roles for r in first if r.roles), None)
    if roles is None:
        raise InputError(first[0].fault) if first else table.no_header()
    with hired(jobs, scheduler) as workers:
        if questions or roles.wide:
            if ks:
                raise InputError(_("pass@k is for a model's replies, not for a class."))
            marks = marked(records, questions, marker, workers, Budget())
            report = marks.summary(by).report() | {"notes": marks.notes}
            if output:
                _write_marks(marks, table, output)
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
            say(_columns_note(roles, marker))
    if note := table.encoding_note():
        say(note)
    if as_json:
        print_json(report | {"columns": roles.report()})
    else:
        _print(report, bool(ks or any(marker.manner) or holds_replies(roles.answer or "")))


def _read_ks(text: str | None) -> tuple[int, ...]:
    words = plain_signs(text or "").replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 9 and int(word) for word in words):
        raise InputError(_("--pass-at takes whole numbers above 0, such as 1,8."))
    return tuple(sorted(set(map(int, words))))


def _columns_note(roles: Roles, marker: Marker) -> str:
    def named(*columns: str | None) -> str:
        return enumerated(f'"{printable_text(name)}"' for name in columns if name)

    target = preset_of(marker.rules).target if marker.target is None else marker.target
    read = _("The cards were read from {hand}, and the answers from {answer}.")
    aim = (
        _("The target is in {name}.")
        if roles.settings[0]
        else _("No column gives a target, so it is {target}.")
    )
    return sentences(
        read.format(hand=named(*roles.hand), answer=named(roles.answer)),
        aim.format(name=named(roles.settings[0]), target=target),
    )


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


def _print(report: Report, with_estimates: bool) -> None:
    def accuracy(totals: Report) -> str:
        share = f"{totals['correct'] / totals['total']:.1%}" if totals["total"] else "–"
        return _("{correct} of {total} correct ({share})").format(share=share, **totals)

    def estimates(totals: Report) -> list[str]:
        if not (with_estimates and "interval" in totals):
            return []
        low, high = (f"{end:.1%}" for end in totals["interval"])
        passes = [f"pass@{k} {share:.1%}" for k, share in totals.get("pass_at", {}).items()]
        return [_("95% interval {low} to {high}").format(low=low, high=high), *passes]

    click.echo(accuracy(report))
    for reason, count in report["reasons"].items():
        click.echo(f"  {reason:<20}{count:>8}")
    for line in estimates(report):
        click.echo(line)
    groups = [
        (printable_text(name) or "–", totals) for name, totals in report.get("by", {}).items()
    ]
    width = max((cell_len(name) for name, _totals in groups), default=0)
    click.echo("\n" * bool(groups), nl=False)
    for name, totals in groups:
        faults = ", ".join(f"{r} {n}" for r, n in totals["reasons"].items() if r != "correct")
        cells = [set_cell_size(name, width), accuracy(totals), *estimates(totals), faults]
        click.echo("  ".join(cells).rstrip())
