from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Any

import click

from make24.cli import dealing, options
from make24.cli.book_file import (
    book_options,
    changing,
    read_choice,
    warn_of_kept_date,
    warn_of_unused_without_book,
)
from make24.cli.output import say
from make24.cli.parsing import (
    Decorator,
    for_everyone,
    for_scripts,
    for_teachers,
    together,
)
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.limits import MAX_SHEET_HANDS
from make24.engine.search import Budget
from make24.extras import require
from make24.grading.columns.hand_lists import read_excluded, read_listed_puzzles
from make24.grading.tables.replacing import replacing
from make24.grading.tables.writing import format_of, write_table
from make24.language import _, no_effect
from make24.play.sets.puzzle_set import address_of, link_for_class
from make24.teaching.paper.fields import FIELDS, Field, values_of
from make24.teaching.paper.options import read_options
from make24.teaching.paper.setting import set_sheet
from make24.teaching.paper.sheet import Sheet, compose_sheet, seconds_for


def _option(field: Field) -> Decorator:
    settings: dict[str, Any] = {"help": field.help, "metavar": field.metavar}
    if field.kind == "flag":
        settings["is_flag"] = True
    elif field.kind == "choice":
        settings["type"] = click.Choice(values_of(field.name), case_sensitive=False)
    elif field.counts:
        settings |= {"type": click.IntRange(field.counts[0]), "metavar": "N"}
    option = for_everyone if field.is_for_everyone else for_teachers
    return option(f"--{field.name.replace('_', '-')}", **settings)


@options.command
@options.output("The PDF to write.", required=True)
@for_scripts("--questions", type=options.file(exists=False), help="Write the question list too.")
@together(*(_option(field) for field in FIELDS if field.help))
@options.rule_options(None)
@options.target
@dealing.deck
@for_teachers("--hands", type=options.file(), help="Your own hands: a list, a table or a sheet.")
@options.exclude(for_teachers)
@options.encoding(for_teachers)
@for_teachers("--link", metavar="ADDRESS", help="Of your make24 page: adds links and QR codes.")
@book_options
@options.seed
@for_scripts(
    "--timeout", type=click.FloatRange(min=0), metavar="SECONDS",
    help="Say unknown after this long.  [default: 60, and 0.5 for each hand]",
)  # fmt: skip
def worksheet(
    output: Path,
    questions: Path | None,
    hands: Path | None,
    exclude: tuple[Path, ...],
    encoding: str | None,
    timeout: float | None,
    book: Path | None,
    date: str | None,
    lesson: str | None,
    **fields: Any,
) -> None:
    """Make a worksheet with its answer key, as a PDF."""
    require("pdf", "typst")
    require("pdf", "segno")
    from make24.teaching.paper.content import content, sets_of, title_of_sheet
    from make24.teaching.paper.printing import pdf

    if output.suffix.lower() != ".pdf":
        raise InputError(_("The name {name} must end in .pdf.").format(name=quoted(output.name)))
    options.warn_of_unused_encoding(encoding, hands, *exclude)
    if questions:
        format_of(questions)
    own = (
        list(islice(read_listed_puzzles(hands, encoding, say), MAX_SHEET_HANDS + 1))
        if hands
        else None
    )
    chosen = read_options(fields, own)
    earlier = (puzzle for puzzle, _has_target in read_excluded(exclude, encoding, say))
    size = max(chosen.size, len(own or ())) * chosen.versions
    budget = Budget(seconds_for(size) if timeout is None else timeout)
    if not book:
        warn_of_unused_without_book(date, lesson)
    # The book is saved first, so that no sheet names a lesson that it lacks.
    with replacing(output) as draft, changing(book) if book else nullcontext() as register:
        sheet = compose_sheet(chosen, own, earlier, budget, say)
        _warn_of_unused(fields, sheet, is_dealt=own is None and chosen.hand is None)
        if register:
            choice = read_choice(register, date, lesson)
            sheet = set_sheet(register, sheet, title_of_sheet(sheet), choice, budget)
            warn_of_kept_date(register.row(sheet.lesson_id), choice)
        draft.write_bytes(pdf(content(sheet, output.name, budget)))
        if questions:
            rows = sheet.worksheet("").rows()
            write_table(questions, list(rows[0]), [rows])
    for each in sets_of(sheet) if chosen.address else ():
        click.echo(address_of(chosen.address, link_for_class(each)))
    say(_("Wrote {path}.").format(path=output))


def _warn_of_unused(fields: dict[str, Any], sheet: Sheet, *, is_dealt: bool) -> None:
    chosen = sheet.options
    if fields["no_hints"] and not fields["link"]:
        say(no_effect("no-hints", _("It needs {control}.").format(control="--link")))
    if fields["no_stars"] and sheet.is_range:
        say(no_effect("no-stars", _("A sheet of one hand has no stars.")))
    if fields["versions"] and chosen.is_tiered:
        say(no_effect("versions", _("Each tier is one version.")))
    if fields["seed"] and not (is_dealt or chosen.versions > 1 or chosen.decoys):
        say(no_effect("seed", _("Nothing on this sheet is left to chance.")))
