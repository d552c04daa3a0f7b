import math
from collections.abc import Iterator
from pathlib import Path

import click

from make24.cli import options
from make24.cli.output import print_json, say
from make24.cli.parsing import for_everyone
from make24.cli.progress_bar import progress
from make24.cli.workers import worker_pool
from make24.engine.analysis.census import COLUMNS, Tally, tallies
from make24.engine.dealing.decks import every_hand, read_deck, without_unused
from make24.engine.model.errors import InputError
from make24.engine.model.limits import MAX_CARDS_LISTED, MAX_CENSUS_HANDS
from make24.engine.model.presets import preset_of
from make24.engine.model.rules import Rules
from make24.engine.notation.instructions import bound_note
from make24.engine.notation.puzzles import read_range
from make24.grading.tables.cells import Row
from make24.grading.tables.writing import write_table
from make24.language import _


@options.command
@for_everyone(
    "--cards", type=options.count(MAX_CARDS_LISTED), metavar="N",
    help="Cards in a hand.  [default: 4; countdown: 6]",
)  # fmt: skip
@for_everyone(
    "--values", metavar="LOW-HIGH", help="The cards' range.  [default: 1-13; countdown: its tiles]"
)
@for_everyone(
    "--targets", "--target", "-t", metavar="LOW-HIGH", help="[default: 24, or the rules' own]"
)
@options.rules
@options.output("Write a row for each hand.")
@options.workers
@options.memory
@options.as_json
def census(
    cards: int | None,
    values: str | None,
    targets: str | None,
    rules: Rules,
    output: Path | None,
    jobs: int,
    scheduler: str | None,
    memory: int,
    as_json: bool,
) -> None:
    """Try every hand against every target, and count."""
    deck = preset_of(rules).census or preset_of(rules).deck
    size = cards or deck.hand_size
    tally = Tally(read_range(targets) if targets else deck.target_range)
    rules, choice, unused = without_unused(rules, read_deck(values or None))
    say("\n".join(unused))
    hands = every_hand(rules, deck, size, choice.values)
    if (count := hands.count) > MAX_CENSUS_HANDS:
        raise InputError(f"That is {count:,} hands; a census takes at most {MAX_CENSUS_HANDS:,}.")
    with worker_pool(jobs, scheduler) as workers, progress("hands", count) as advance:
        parts = tallies(
            hands, size, math.ceil(count / workers.count), tally.targets, rules, workers.map,
            megabytes=memory, with_rows=bool(output),
        )  # fmt: skip

        def batches() -> Iterator[list[Row]]:
            for part, rows in parts:
                tally.include(part)
                advance(part.hands)
                yield rows

        if output:
            write_table(output, COLUMNS, batches())
        else:
            list(batches())
    _print(tally, as_json)
    if rules.is_endless:
        say(bound_note())


def _print(tally: Tally, as_json: bool) -> None:
    puzzles, solvable = tally.hands * len(tally.targets), sum(tally.makers)
    if as_json:
        versatile = [{"numbers": list(map(str, h)), "targets": n} for n, h in tally.versatile]
        hardest = [{"target": str(target), "hands": count} for count, target in tally.hardest()]
        totals = {"hands": tally.hands, "puzzles": puzzles, "solvable": solvable}
        print_json(totals | {"hardest": hardest, "versatile": versatile})
        return
    click.echo(_("Hands:    {count:,}").format(count=tally.hands))
    click.echo(_("Puzzles:  {count:,}").format(count=puzzles))
    click.echo(
        _("Solvable: {count:,} ({share:.2%})").format(count=solvable, share=solvable / puzzles)
    )
    if len(tally.targets) > 1:
        click.echo("\n" + _("Hardest targets"))
        for count, target in tally.hardest():
            click.echo(f"  {target}: " + _("made by {count:,} of the hands").format(count=count))
        click.echo("\n" + _("Most versatile hands"))
        for count, hand in tally.versatile:
            made = _("makes {count:,} of the targets").format(count=count)
            click.echo(f"  {' '.join(map(str, hand))}: {made}")
