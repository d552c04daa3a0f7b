from itertools import compress

import click

from make24.analysis.census import runs
from make24.analysis.reach import answer_key
from make24.cli import options
from make24.cli.output import print_json
from make24.language import _
from make24.model.numbers import number_text
from make24.model.presets import preset_of
from make24.model.rules import Rules
from make24.notation.instructions import bound_note
from make24.notation.puzzles import read_range
from make24.notation.writing import NOTATIONS
from make24.search import Budget, reachable


@options.command
@options.hand
@click.option(
    "--targets", metavar="LOW-HIGH", help="[default: 1-100; countdown: 100-999; fours: 0-100]"
)
@click.option("--show", is_flag=True, help="Print the simplest solution of each target.")
@options.notation
@options.rules
@options.timeout
@options.memory
@options.as_json
def reach(
    hand: tuple[str, ...],
    targets: str | None,
    show: bool,
    notation: str,
    rules: Rules,
    timeout: float,
    memory: int,
    as_json: bool,
) -> None:
    """List every whole target in a range that a hand can make."""
    puzzle = options.typed_puzzle(hand, None, rules)
    wanted = read_range(targets) if targets else preset_of(rules).reach
    budget = Budget(timeout, memory)
    key = answer_key(puzzle, wanted, budget) if show else {}
    if show:
        row = bytes(target in key for target in wanted)
    else:
        row = reachable([puzzle.numbers], wanted, rules, budget)
    if as_json:
        cards = [number_text(number) for number in puzzle.numbers]
        solutions = {"solutions": {str(t): str(tree) for t, tree in key.items()}} if show else {}
        print_json({"numbers": cards, "reachable": list(compress(wanted, row))} | solutions)
        return
    for solution in key.values():
        click.echo(NOTATIONS[notation](solution))
    made = _("Makes {count} of {total}: {targets}")
    click.echo(made.format(count=sum(row), total=len(row), targets=runs(row, wanted) or "–"))
    if 0 in row:
        missed = _("Not found: {targets}") if rules.is_endless else _("Cannot make: {targets}")
        click.echo(missed.format(targets=runs(row, wanted, b"\x00")))
        if rules.is_endless:
            click.echo(bound_note())
