import sys

import click

from make24.analysis.hints import ladder
from make24.cli import options
from make24.cli.output import Status, at_terminal, print_json
from make24.language import _
from make24.model.rules import Rules
from make24.search import Budget, find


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
    solution = find(options.typed_puzzle(hand, target, rules), Budget(timeout))
    hints = ladder(solution, rules)
    if as_json:
        print_json({"hints": hints})
    else:
        for number, text in enumerate(hints, 1):
            if number > 1 and at_terminal() and not every:
                click.echo(_("Enter for the next hint, q to stop:") + " ", nl=False, err=True)
                if sys.stdin.readline() != "\n":
                    break
            click.echo(f"{number}. {text}" if solution else text)
    return Status.DONE if solution else Status.NO
