from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from make24.cli import options
from make24.cli.output import say
from make24.files.extras import require
from make24.files.replacing import replacing
from make24.language import _
from make24.model.dice import fresh_seed
from make24.model.errors import InputError, quoted
from make24.model.limits import MAX_SHEET_HANDS
from make24.model.puzzle import DEFAULT_TARGET
from make24.notation.hands import read_number
from make24.notation.puzzles import read_range, read_rules
from make24.search import Budget
from make24.worksheet.choosing import dealt_versions, own_versions, too_few
from make24.worksheet.content import content
from make24.worksheet.order import Order


@options.command
@options.output("The PDF to write.", required=True)
@click.option("--count", type=click.IntRange(1), metavar="N", help="Hands.  [default: 20]")
@click.option("--level", metavar="1-5", help="One level, or a rising range.  [default: 1-5]")
@options.rule_options(None)
@options.dealt_target
@click.option("--cards", type=click.IntRange(2), metavar="N", help="Cards in a hand.")
@click.option("--values", metavar="LOW-HIGH", help="The cards' range, such as 1-9.")
@click.option(
    "--hands", type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Use your own hands, from a list or a table.",
)  # fmt: skip
@options.encoding
@click.option("--versions", type=click.IntRange(1), default=1, metavar="N", help="Parallel sheets.")
@options.seed
@click.option("--title", default="")
@click.option(
    "--style", type=click.Choice(["cards", "numbers"]), default="cards", show_default=True
)
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4",
    show_default=True,
)  # fmt: skip
@options.timeout_option(60)
def worksheet(
    output: Path,
    count: int | None,
    level: str | None,
    rules: str | None,
    ops: str | None,
    allow: tuple[str, ...],
    in_order: bool,
    faces: str | None,
    target: str | None,
    cards: int | None,
    values: str | None,
    hands: Path | None,
    encoding: str | None,
    versions: int,
    seed: str | None,
    title: str,
    style: str,
    paper: str,
    timeout: float,
) -> None:
    """Make a worksheet with its answer key, as a PDF."""
    require("pdf", "typst", "fontTools")
    from make24.files.puzzles import PuzzleCells, listed_puzzles
    from make24.worksheet.own_hands import own_puzzles
    from make24.worksheet.printing import pdf, printable

    if output.suffix.lower() != ".pdf":
        raise InputError(_("The name {name} must end in .pdf.").format(name=quoted(output.name)))
    budget = Budget(timeout)
    listed = (
        list(islice(listed_puzzles(hands, encoding, say), count or MAX_SHEET_HANDS + 1))
        if hands
        else []
    )
    named = listed[0][1] if listed and not rules else PuzzleCells(None)
    order = Order(
        rules=read_rules(
            rules or named.rules or "whole",
            ops or named.ops,
            allow or named.allow,
            in_order or named.in_order,
        ),
        seed=printable(seed or str(fresh_seed())),
        count=count or Order.count,
        levels=read_range(level) if level else Order.levels,
        versions=versions,
        cards=cards,
        values=read_range(values) if values else None,
        target=None if target is None else read_number(target),
        title=printable(title),
        paper=paper,
        style=style,
    )
    with replacing(output) as draft:
        if hands is None:
            sheets = dealt_versions(order, budget)
        elif level or cards or values:
            raise InputError(_("With --hands, leave out --level, --cards and --values."))
        else:
            goal = DEFAULT_TARGET if order.target is None else order.target
            puzzles = own_puzzles(listed, goal, order.rules, budget)
            if count and count > len(puzzles):
                raise too_few(count, len(puzzles))
            order = replace(order, count=count or len(puzzles), hands_file=printable(hands.name))
            sheets = own_versions(order, puzzles[:count], budget)
        draft.write_bytes(pdf(content(order, sheets, budget)))
    say(_("Wrote {path}.").format(path=output))
