from pathlib import Path

import click

from make24.cli import options
from make24.cli.book_file import open_book
from make24.cli.output import print_json, say
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, printable_text
from make24.extras import require
from make24.grading.tables.replacing import refuse_overwriting, replacing
from make24.language import _
from make24.teaching.book.insight import book_report, histories, trend_name
from make24.teaching.book.register import Register
from make24.teaching.lesson import Paper


@options.command
@click.argument("file", type=options.file())
@options.output("Write the marks as .xlsx, or the reports for parents as .pdf.")
@options.as_json
def book(file: Path, output: Path | None, as_json: bool) -> None:
    """Show a class book: pupils by lessons.

    FILE comes from `make24 grade --book`, or from the page.
    """
    register = Register(open_book(file))
    if output:
        refuse_overwriting([file], [output])
        _write(register, output)
    if as_json:
        print_json(book_report(register))
    else:
        _print_table(register)


def _write(register: Register, output: Path) -> None:
    if output.suffix.lower() == ".xlsx":
        require("data", "xlsxwriter")
        from make24.teaching.book.workbook import write_book

        with replacing(output) as draft:
            write_book(register, draft)
    elif output.suffix.lower() == ".pdf":
        require("pdf", "typst", "segno")
        from make24.teaching.paper.printing import pdf
        from make24.teaching.paper.reports import reports_content, unprintable_reports

        with replacing(output) as draft:
            draft.write_bytes(pdf(reports_content(register, Budget())))
        for note in unprintable_reports(register):
            say(note)
    else:
        raise InputError(_("A class book is written as .xlsx for marks, or as .pdf for reports."))


def _print_table(register: Register) -> None:
    for number, row in enumerate(register.rows, 1):
        click.echo(f"{number:>3}  {row.lesson.date}  {printable_text(row.lesson.title)}")
    # Names come last, since their width on a terminal is not their length.
    click.echo("\n" + "".join(f"{number:>9}" for number in range(1, len(register.rows) + 1)))
    pupils = histories(register)
    for each in pupils:
        scores = "".join(f"{_cell(paper):>9}" for _lesson, paper in each.papers)
        trend = f" ({trend_name(each.trend)})" if each.trend else ""
        click.echo(f"{scores}   {printable_text(each.pupil)}{trend}")
    if any(paper.hinted for each in pupils for _lesson, paper in each.done):
        click.echo("\n" + _("* Some were right with a hint."))


def _cell(paper: Paper | None) -> str:
    return f"{'*' if paper.hinted else ''}{paper.correct}/{paper.total}" if paper else "–"
