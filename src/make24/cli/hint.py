import sys

import click

from make24.analysis.hints import hints_for
from make24.cli import options
from make24.cli.output import Status, at_terminal, print_json
from make24.language import _
from make24.model.numbers import decimals
from make24.model.rules import Rules
from make24.search import Budget


@options.command
@options.hand
@options.target
@options.rules
@click.option("--all", "every", is_flag=True, help="At a terminal, do not wait between hints.")
@options.timeout
@options.as_json
def hint(
    hand: tuple[str, ...],
    target: str | None,
    rules: Rules,
    every: bool,
    timeout: float,
    as_json: bool,
) -> Status:
    """Give hints, from the gentlest to the answer."""
    puzzle = options.typed_puzzle(hand, target, rules)
    with decimals(puzzle.decimals):
        hints = hints_for(puzzle, Budget(timeout))
    solvable = len(hints) > 1
    if as_json:
        print_json({"hints": hints})
    else:
        for number, text in enumerate(hints, 1):
            if number > 1 and at_terminal() and not every:
                click.echo(_("Enter for the next hint, q to stop:") + " ", nl=False, err=True)
                if sys.stdin.readline() != "\n":
                    break
            click.echo(f"{number}. {text}" if solvable else text)
    return Status.DONE if solvable else Status.NO
