from dataclasses import asdict, fields

import click

from make24.cli import options
from make24.cli.hands import for_each_puzzle
from make24.cli.output import Status, print_json
from make24.engine.analysis import difficulty
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.notation.instructions import no_solution
from make24.engine.search import Budget


@options.command
@options.hand
@options.target
@options.rules
@options.timeout
@options.as_json
def rate(
    hand: tuple[str, ...], target: str | None, rules: Rules, timeout: float, as_json: bool
) -> Status:
    """Say how hard a hand is for people, and why."""

    def work(puzzle: Puzzle) -> Status:
        rating = difficulty.rate(puzzle, Budget(timeout))
        if as_json:
            nothing = dict.fromkeys(field.name for field in fields(difficulty.Difficulty))
            print_json(asdict(rating) if rating else nothing)
        elif rating is None:
            click.echo(no_solution(rules))
        else:
            click.echo(f"{difficulty.stars(rating.level)} {rating}")
        return Status.DONE if rating else Status.NO

    return for_each_puzzle(hand, target, rules, work)
