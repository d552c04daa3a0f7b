import re
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from make24.cli import options
from make24.cli.book_edits import edit_book, pupil_called
from make24.cli.book_file import changing, open_book
from make24.cli.output import print_json, say
from make24.cli.parsing import for_teachers
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, printable_text, quoted
from make24.extras import require
from make24.grading.tables.replacing import replacing
from make24.language import _, enumerated, no_effect, sentences
from make24.play.sets.tasks import on_her_word
from make24.teaching.book.export import write_gradebook_csv
from make24.teaching.book.insight import History, book_report, histories, trend_name
from make24.teaching.book.parts import KeptPaper, Row
from make24.teaching.book.register import Register


@options.command
@click.argument("file", type=options.file(exists=False))
@options.output("Write the marks as .csv or .xlsx, or the reports for parents as .pdf.")
@for_teachers(
    "--list", "class_list", type=options.file(), help="A class list, or last year's book."
)
@for_teachers("--merge", type=options.file(), help="Take in another copy of this class's book.")
@for_teachers("--remove-lesson", metavar="N", help="Remove a lesson.")
@for_teachers("--place", nargs=2, metavar="N PUPIL", help="Say whose a paper that waits is.")
@for_teachers("--rename", nargs=2, metavar="OLD NEW", help="Correct a pupil's name.")
@for_teachers("--pin", nargs=2, metavar="PUPIL TIER", help="support, core, extension or auto.")
@for_teachers("--pupil", metavar="NAME", help="Write the report of this pupil alone.")
@for_teachers("--undo", is_flag=True, help="Take back the latest change.")
@for_teachers("--new-key", is_flag=True, help="Of a server's book: a new link for its teacher.")
@options.encoding(for_teachers)
@options.as_json
def book(
    file: Path,
    output: Path | None,
    encoding: str | None,
    as_json: bool,
    new_key: bool,
    pupil: str | None,
    **edits: Any,
) -> None:
    """Show or change a class book: pupils by lessons.

    FILE comes from `make24 grade --book`, from --list, or from the page.
    """
    options.warn_of_unused_encoding(encoding, edits["class_list"])
    if not (file.exists() or edits["class_list"]):
        raise InputError(_("There is no class book {path}.").format(path=file))
    if new_key:
        _print_new_key(file)
        return
    if pupil is not None and not (output and output.suffix.lower() == ".pdf"):
        say(no_effect("pupil", _("It needs {control}.").format(control="-o FILE.pdf")))
    is_edited = any(value not in (None, False) for value in edits.values())
    with changing(file) if is_edited else nullcontext(open_book(file)) as register:
        if is_edited:
            edit_book(register, encoding, **edits)
        if output:
            _write(register, output, pupil)
    if as_json:
        print_json(book_report(register))
    else:
        _print_table(register, file)


def _print_new_key(file: Path) -> None:
    """For the owner of a server, whose teacher has lost every copy of her key."""
    require("web", "fastapi")
    from make24.web.server.data_folder import DataFolder
    from make24.web.server.teacher_store import TeacherStore

    folder, name = file.resolve().parent, re.fullmatch(r"([0-9a-f]{12})-\w+", file.resolve().stem)
    if folder.name != "books" or not name:
        raise InputError(_("{path} is not a book that a server keeps.").format(path=file))
    names = enumerated(
        quoted(open_book(path).name) for path in sorted(folder.glob(f"{name[1]}-*.json"))
    )
    message = _("Give this to the teacher of {name} alone, after the page's address:")
    say(message.format(name=names))
    click.echo(f"#teacher?v=1&key={TeacherStore(DataFolder(folder.parent)).new_key(name[1])}")


def _write(register: Register, output: Path, name: str | None) -> None:
    if output.suffix.lower() == ".csv":
        with replacing(output) as draft:
            write_gradebook_csv(register, draft)
    elif output.suffix.lower() == ".xlsx":
        require("data", "xlsxwriter")
        from make24.teaching.book.workbook import write_book

        with replacing(output) as draft:
            write_book(register, draft)
    elif output.suffix.lower() == ".pdf":
        require("pdf", "typst", "segno")
        from make24.teaching.paper.printing import pdf
        from make24.teaching.paper.reports import reports_content, unprintable_reports

        pupil = None if name is None else pupil_called(register, name)
        with replacing(output) as draft:
            draft.write_bytes(pdf(reports_content(register, Budget(), pupil)))
        for note in unprintable_reports(register, pupil):
            say(note)
    else:
        raise InputError(
            _("A class book is written as .csv or .xlsx for marks, or as .pdf for reports.")
        )


def _print_table(register: Register, file: Path) -> None:
    rows, pupils = register.lessons(), histories(register)
    say(printable_text(register.name))
    for number, row in enumerate(rows, 1):
        click.echo(f"{number:>3}  {row.set.date}  {printable_text(row.set.title)}")
    # Names come last, since their width on a terminal is not their length.
    click.echo("\n" + "".join(f"{number:>9}" for number in range(1, len(rows) + 1)))
    for each in pupils:
        scores = "".join(f"{_cell(each, row, paper):>9}" for row, paper in each.lessons)
        remark = _("has left") if each.pupil.has_left else trend_name(each.trend)
        click.echo(f"{scores}   {printable_text(each.name)}{f' ({remark})' if remark else ''}")
    if any(paper.hinted for each in pupils for paper in each.done):
        click.echo("\n" + _("* Some were right with a hint."))
    if any(row.is_learning and row.papers for row in rows):
        legend = _("S5 W7 means stage 5 and 7 wins.")
        click.echo("\n" + sentences(legend, on_her_word()))
    if waiting := register.waiting():
        message = _("These count for nobody. Place one with: make24 book {path} --place N PUPIL")
        click.echo("\n" + message.format(path=printable_text(str(file))))
    for number, paper in enumerate(waiting, 1):
        about = f"{paper.came.name or '?'}  {paper.about}"
        click.echo(printable_text(f"{number:>3}  {about}"))


def _cell(history: History, row: Row, paper: KeptPaper | None) -> str:
    if paper and row.is_learning:
        return f"S{paper.came.stage} W{paper.came.wins}"
    if paper:
        return f"{'*' if paper.hinted else ''}{paper.correct}/{paper.total}"
    return "–" if history.is_missing(row) else ""
