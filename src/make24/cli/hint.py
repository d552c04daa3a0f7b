import sys

import click

from make24.cli import options
from make24.cli.hands import for_each_puzzle
from make24.cli.output import Status, at_terminal, print_json, say
from make24.cli.parsing import for_everyone
from make24.engine.analysis.hints import hints_for
from make24.engine.model.budget import Budget
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.language import _, no_effect


@options.command
@options.hand
@options.target
@options.rules
@for_everyone("--all", "every", is_flag=True, help="At a terminal, do not wait between hints.")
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
    if every and as_json:
        say(no_effect("all", _("JSON always holds every hint.")))

    def work(puzzle: Puzzle) -> Status:
        hints = hints_for(puzzle, Budget(timeout))
        if as_json:
            print_json({"hints": hints})
        else:
            _print(hints, waits=at_terminal() and not every)
        return Status.DONE if len(hints) > 1 else Status.NO

    return for_each_puzzle(hand, target, rules, work, spaced=not as_json)


def _print(hints: list[str], *, waits: bool) -> None:
    for number, text in enumerate(hints, 1):
        if number > 1 and waits:
            click.echo(_("Enter for the next hint, q to stop:") + " ", nl=False, err=True)
            if sys.stdin.readline() != "\n":
                return
        click.echo(f"{number}. {text}" if len(hints) > 1 else text)
