from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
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
from make24.engine.model.puzzle import Puzzle
from make24.engine.search import Budget
from make24.extras import require
from make24.grading.columns.hand_lists import Listed, read_excluded, read_listed_puzzles
from make24.grading.tables.replacing import replacing
from make24.grading.tables.writing import format_of, write_table
from make24.language import _, no_effect
from make24.play.sets.puzzle_set import address_of, link_for_class
from make24.teaching.book.lessons import NEW, Choice
from make24.teaching.book.register import Register
from make24.teaching.paper.copies import unprintable_copies
from make24.teaching.paper.fields import FIELDS, Field, values_of
from make24.teaching.paper.next_sheet import LOOKS, as_options, next_form
from make24.teaching.paper.options import AUTO, AUTO_TIERS, read_options
from make24.teaching.paper.setting import deal_new_hands, give_versions, set_sheet, sheet_again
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
    from make24.teaching.paper.content import content, sets_of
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
    earlier = (puzzle for puzzle, _has_target in read_excluded(exclude, encoding, say))
    chosen = read_options(fields, own)
    size = max(chosen.size, len(own or ())) * max(chosen.versions, AUTO_TIERS if book else 1)
    budget = Budget(seconds_for(size) if timeout is None else timeout)
    if not book:
        warn_of_unused_without_book(date, lesson)
    # The book is saved first, so that no sheet names a lesson that it lacks.
    with replacing(output) as draft, changing(book) if book else nullcontext() as register:
        if register:
            choice = read_choice(register, date, lesson)
            sheet = _for_class(register, fields, own, earlier, choice, budget)
            warn_of_kept_date(register.row(sheet.lesson_id), choice)
        else:
            sheet = compose_sheet(chosen, own, earlier, budget, say)
        _warn_of_unused(fields, sheet, is_dealt=own is None and chosen.hand is None)
        draft.write_bytes(pdf(content(sheet, output.name, budget)))
        if questions:
            rows = sheet.worksheet("").rows()
            write_table(questions, list(rows[0]), [rows])
    for each in sets_of(sheet) if sheet.options.address else ():
        click.echo(address_of(sheet.options.address, link_for_class(each)))
    for note in unprintable_copies(copy.name for copy in sheet.copies):
        say(note)
    say(_("Wrote {path}.").format(path=output))


def _for_class(
    register: Register, fields: dict[str, Any], own: list[Listed] | None,
    earlier: Iterable[Puzzle], choice: Choice, budget: Budget,
) -> Sheet:  # fmt: skip
    """What is not given is as on the class's last sheet, and a kind of hands is given whole."""
    given = {
        name: value
        for name, value in fields.items()
        if value not in (None, (), "") and value is not False
    }
    is_kind_given = own is not None or bool(
        given.keys() - {*LOOKS, "title", "seed", "tiers", "versions"}
    )
    if choice.lesson not in ("", NEW) and not (is_kind_given or given.keys() & {"seed", "count"}):
        give_versions(register, row := register.row(choice.lesson), {})
        return sheet_again(register, row, given, budget)
    last = as_options(next_form(register))
    title = last.pop("title")
    if is_kind_given:
        last = {
            name: last[name] for name in ("paper", "duplex", "link", "no_hints") if name in last
        }
        last |= {} if own or "hand" in given else {"tiers": AUTO}
    if given.keys() & {"versions", "tiers"}:
        dropped = ("tiers", "level") if given.get("tiers", AUTO) != AUTO else ("tiers",)
        last = {name: value for name, value in last.items() if name not in dropped}
    chosen = read_options(last | given, own)
    if own or chosen.hand or "seed" in given:  # the same seed gives the same sheet
        return set_sheet(register, compose_sheet(chosen, own, earlier, budget, say), choice, budget)
    sheet = deal_new_hands(
        register, replace(chosen, title=chosen.title or title), earlier, budget, say
    )
    return set_sheet(register, sheet, choice, budget)


def _warn_of_unused(fields: dict[str, Any], sheet: Sheet, *, is_dealt: bool) -> None:
    chosen = sheet.options
    if fields["no_hints"] and not chosen.address:
        say(no_effect("no-hints", _("It needs {control}.").format(control="--link")))
    if fields["no_stars"] and sheet.is_range:
        say(no_effect("no-stars", _("A sheet of one hand has no stars.")))
    if fields["versions"] and chosen.is_tiered:
        say(no_effect("versions", _("Each tier is one version.")))
    if fields["seed"] and not (is_dealt or chosen.versions > 1 or chosen.decoys):
        say(no_effect("seed", _("Nothing on this sheet is left to chance.")))
