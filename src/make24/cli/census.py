from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement
from pathlib import Path

import click

from make24.analysis.census import COLUMNS, Tally, tallies
from make24.bulk.workers import hired
from make24.bulk.writing import Row, write_table
from make24.cli import options
from make24.cli.output import print_json
from make24.cli.progress import progress
from make24.game.decks import DECKS, draws
from make24.model.errors import InputError
from make24.model.hands import count_hands
from make24.model.limits import MAX_CARDS_LISTED, MAX_CENSUS_HANDS
from make24.notation.puzzles import read_range, read_rules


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
@options.ops
@options.output("Write a row for each hand.")
@options.jobs
@options.scheduler
@options.memory
@options.as_json
def census(
    cards: int | None,
    values: str | None,
    targets: str | None,
    rules: str,
    ops: str | None,
    output: Path | None,
    jobs: int,
    scheduler: str | None,
    memory: int,
    as_json: bool,
) -> None:
    """Try every hand against every target, and count."""
    countdown = rules == "countdown"
    size = cards or (6 if countdown else 4)
    tally = Tally(read_range(targets or ("100-999" if countdown else "24")))
    hands, count = _hands(size, values or (None if countdown else "1-13"))
    with hired(jobs, scheduler) as workers, progress("hands", count) as advance:
        parts = tallies(
            hands, size, count, tally.targets, read_rules(rules, ops), workers,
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


def _hands(size: int, values: str | None) -> tuple[Iterable[tuple[int, ...]], int]:
    if values is None:
        hands = draws(DECKS["countdown"], size)
        return hands, len(hands)
    numbers = read_range(values)
    count = count_hands(numbers, size)
    if count > MAX_CENSUS_HANDS:
        raise InputError(f"That is {count:,} hands; a census takes at most {MAX_CENSUS_HANDS:,}.")
    return combinations_with_replacement(numbers, size), count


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
