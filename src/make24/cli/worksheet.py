from itertools import islice
from pathlib import Path
from typing import Any

import click

from make24.cli import options
from make24.cli.output import say
from make24.files.extras import require
from make24.files.puzzles import excluded, listed_puzzles
from make24.files.questions import question_rows
from make24.files.replacing import replacing
from make24.files.writing import format_of, write_table
from make24.language import _
from make24.model.errors import InputError, quoted
from make24.model.limits import MAX_SHEET_HANDS
from make24.search import Budget
from make24.worksheet.content import content
from make24.worksheet.order import PAPERS, STYLES, read_order
from make24.worksheet.sheet import composed, seconds_for


@options.command
@options.output("The PDF to write.", required=True)
@click.option("--questions", type=options.file(exists=False), help="Write the question list too.")
@click.option("--count", type=click.IntRange(1), metavar="N", help="Hands.  [default: 20]")
@click.option("--level", metavar="1-5", help="One level, or a rising range.  [default: 1-5]")
@options.rule_options(None)
@options.dealt_target
@click.option("--targets", metavar="LOW-HIGH", help="Give each hand a target from this range.")
@click.option("--cards", type=click.IntRange(2), metavar="N", help="Cards in a hand.")
@options.deck_options()
@click.option(
    "--must-use", metavar="SIGNS", help="Operators, house rules or techniques that each hand needs."
)
@click.option("--decoys", type=click.IntRange(0), metavar="N", help="Hands with no solution.")
@click.option("--hands", type=options.file(), help="Your own hands: a list, a table or a sheet.")
@click.option("--hand", metavar="CARDS", help="Set this one hand against all of --targets.")
@options.exclude()
@options.encoding
@click.option("--versions", type=click.IntRange(1), default=1, metavar="N", help="Parallel sheets.")
@options.seed
@click.option("--title", default="")
@click.option("--style", type=click.Choice(STYLES), default=STYLES[0], show_default=True)
@click.option("--no-stars", is_flag=True, help="Do not print the levels.")
@click.option("--duplex", is_flag=True, help="Start each version and key on a sheet of its own.")
@click.option(
    "--paper", type=click.Choice(PAPERS, case_sensitive=False), default=PAPERS[0], show_default=True
)
@click.option(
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
    """Make a worksheet with its answer key, as a PDF that carries its question list."""
    require("pdf", "typst")
    from make24.worksheet.printing import pdf

    if output.suffix.lower() != ".pdf":
        raise InputError(_("The name {name} must end in .pdf.").format(name=quoted(output.name)))
    if questions:
        format_of(questions)
    own = list(islice(listed_puzzles(hands, encoding, say), MAX_SHEET_HANDS + 1)) if hands else None
    order = read_order(fields, own)
    earlier = (puzzle for puzzle, _has_target in excluded(exclude, encoding, say))
    size = max(order.size, len(own or ())) * order.versions
    budget = Budget(seconds_for(size) if timeout is None else timeout)
    with replacing(output) as draft:
        sheet = composed(order, own, earlier, budget, say)
        draft.write_bytes(pdf(content(sheet, output.name, budget)))
        if questions:
            rows = question_rows(sheet.questions())
            write_table(questions, list(rows[0]), [rows])
    say(_("Wrote {path}.").format(path=output))
