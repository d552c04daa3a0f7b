from collections.abc import Iterator
from pathlib import Path

import click

from make24.analysis.census import COLUMNS, Tally, tallies
from make24.cli import options
from make24.cli.output import print_json, say
from make24.cli.progress import progress
from make24.files.cells import Row
from make24.files.workers import hired
from make24.files.writing import write_table
from make24.model.decks import HandList
from make24.model.errors import InputError
from make24.model.limits import MAX_CARDS_LISTED, MAX_CENSUS_HANDS
from make24.model.presets import preset_of
from make24.model.rules import Rules
from make24.notation.instructions import bound_note
from make24.notation.puzzles import read_range


@options.command
@click.option(
    "--cards", type=click.IntRange(1, MAX_CARDS_LISTED), metavar="N",
    help="Cards in a hand.  [default: 4; countdown: 6]",
)  # fmt: skip
@click.option("--values", metavar="LOW-HIGH", help="[default: 1-13; countdown: its tiles]")
@click.option(
    "--targets", "--target", "-t", metavar="LOW-HIGH", help="[default: 24; countdown: 100-999]"
)
@options.rules
@options.output("Write a row for each hand.")
@options.jobs
@options.scheduler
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
    hands = HandList(deck, size, read_range(values) if values else None, rules.in_order)
    if (count := hands.count) > MAX_CENSUS_HANDS:
        raise InputError(f"That is {count:,} hands; a census takes at most {MAX_CENSUS_HANDS:,}.")
    with hired(jobs, scheduler) as workers, progress("hands", count) as advance:
        parts = tallies(
            hands, size, count, tally.targets, rules, workers,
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
    click.echo(f"Hands:    {tally.hands:,}\nPuzzles:  {puzzles:,}")
    click.echo(f"Solvable: {solvable:,} ({solvable / puzzles:.2%})")
    if len(tally.targets) > 1:
        click.echo("\nHardest targets")
        for count, target in tally.hardest():
            click.echo(f"  {target}: made by {count:,} of the hands")
        click.echo("\nMost versatile hands")
        for count, hand in tally.versatile:
            click.echo(f"  {' '.join(map(str, hand))}: makes {count:,} of the targets")
