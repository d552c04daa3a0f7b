import sys
from itertools import islice

import click

from make24.analysis.reports import puzzle_report
from make24.cli import options
from make24.cli.output import print_json
from make24.game.dealing import deals
from make24.game.decks import DeckChoice
from make24.model.numbers import decimals
from make24.model.presets import preset_of
from make24.model.rules import Rules
from make24.notation.hands import read_number


@options.command
@click.option(
    "--count", type=click.IntRange(1, sys.maxsize), default=1, metavar="N", help="Deal N hands."
)
@options.seed
@click.option("--cards", type=int, metavar="N", help="Cards in a hand.  [default: the preset's]")
@options.level
@options.technique
@options.deck
@options.any_hand
@options.dealt_target
@options.rules
@options.timeout
@options.as_json
def deal(
    count: int,
    seed: str | None,
    cards: int | None,
    level: int | None,
    technique: str | None,
    choice: DeckChoice,
    any_hand: bool,
    target: str | None,
    rules: Rules,
    timeout: float,
    as_json: bool,
) -> None:
    """Deal solvable hands from the preset's deck."""
    fixed_target = None if target is None else read_number(target)
    puzzles = deals(
        rules,
        seed,
        cards,
        fixed_target,
        solvable=not any_hand,
        level=level,
        timeout=timeout,
        choice=choice,
        technique=technique,
    )
    for puzzle in islice(puzzles, count):
        if as_json:
            with decimals(puzzle.decimals):
                print_json(puzzle_report(puzzle))
        else:
            # With the usual target the line is a bare hand, ready to be piped to `solve`.
            click.echo(puzzle.hand if puzzle.target == preset_of(rules).target else str(puzzle))
