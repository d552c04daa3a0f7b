from itertools import islice
from pathlib import Path
from typing import Any

import click

from make24.cli import dealing, options
from make24.cli.output import say
from make24.cli.parsing import for_everyone, for_scripts, for_teachers
from make24.extras import require
from make24.game.sets import address_of
from make24.grading.hand_lists import excluded, listed_puzzles
from make24.grading.questions import question_rows
from make24.language import _
from make24.model.errors import InputError, quoted
from make24.model.limits import MAX_SHEET_HANDS
from make24.search import Budget
from make24.tables.replacing import replacing
from make24.tables.writing import format_of, write_table
from make24.worksheet.options import ANSWERS, PAPERS, STYLES, read_options
from make24.worksheet.sheet import composed, seconds_for


@options.command
@options.output("The PDF to write.", required=True)
@for_scripts("--questions", type=options.file(exists=False), help="Write the question list too.")
@for_everyone("--count", type=click.IntRange(1), metavar="N", help="Hands.  [default: 20]")
@for_everyone("--level", metavar="1-5", help="One level, or a rising range.  [default: 1-5]")
@options.rule_options(None)
@options.target
@for_teachers("--targets", metavar="LOW-HIGH", help="Give each hand a target from this range.")
@for_teachers("--cards", type=click.IntRange(2), metavar="N", help="Cards in a hand.")
@dealing.deck
@for_teachers(
    "--must-use", metavar="SIGNS", help="Operators, house rules or techniques that each hand needs."
)
@for_teachers("--decoys", type=click.IntRange(0), metavar="N", help="Hands with no solution.")
@for_teachers("--hands", type=options.file(), help="Your own hands: a list, a table or a sheet.")
@for_teachers("--hand", metavar="CARDS", help="Set this one hand against all of --targets.")
@options.exclude(for_teachers)
@options.encoding(for_teachers)
@for_everyone("--versions", type=click.IntRange(1), default=1, metavar="N", help="Parallel sheets.")
@for_teachers("--tiers", metavar="1,2-3,4-5", help="A version for each level or range.")
@for_teachers("--times-tables", is_flag=True, help="Only hands within 10 × 10, with no trick.")
@for_teachers("--answers", type=click.Choice(ANSWERS), help="One line, or boxes for each step.")
@for_teachers("--link", metavar="ADDRESS", help="Of your make24 page: adds links and QR codes.")
@for_teachers("--no-hints", is_flag=True, help="Give no hints to pupils who follow the link.")
@options.seed
@for_everyone("--title", default="", help="The heading of the sheet.")
@for_teachers("--style", type=click.Choice(STYLES), default=STYLES[0], help="How hands are drawn.")
@for_teachers("--no-stars", is_flag=True, help="Do not print the levels.")
@for_teachers("--duplex", is_flag=True, help="Start each version and key on a sheet of its own.")
@for_teachers(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    default=PAPERS[0],
    help="[default: a4]",
)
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
    **fields: Any,
) -> None:
    """Make a worksheet with its answer key, as a PDF."""
    require("pdf", "typst")
    require("pdf", "segno")
    from make24.worksheet.content import content, sets_of
    from make24.worksheet.printing import pdf

    if output.suffix.lower() != ".pdf":
        raise InputError(_("The name {name} must end in .pdf.").format(name=quoted(output.name)))
    options.check_encoding(encoding, hands, exclude)
    if fields["no_hints"] and not fields["link"]:
        raise InputError(_("--no-hints needs --link."))
    if questions:
        format_of(questions)
    own = list(islice(listed_puzzles(hands, encoding, say), MAX_SHEET_HANDS + 1)) if hands else None
    chosen = read_options(fields, own)
    earlier = (puzzle for puzzle, _has_target in excluded(exclude, encoding, say))
    size = max(chosen.size, len(own or ())) * chosen.versions
    budget = Budget(seconds_for(size) if timeout is None else timeout)
    with replacing(output) as draft:
        sheet = composed(chosen, own, earlier, budget, say)
        draft.write_bytes(pdf(content(sheet, output.name, budget)))
        if questions:
            rows = question_rows(sheet.questions())
            write_table(questions, list(rows[0]), [rows])
    for each in sets_of(sheet) if chosen.address else ():
        click.echo(address_of(chosen.address, each))
    say(_("Wrote {path}.").format(path=output))
