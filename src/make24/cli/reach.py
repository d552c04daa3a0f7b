from itertools import compress

import click

from make24.cli import options
from make24.cli.hands import for_each_puzzle
from make24.cli.output import Status, print_json
from make24.cli.parsing import for_everyone
from make24.engine.analysis.census import runs
from make24.engine.analysis.reach import answer_key
from make24.engine.model.errors import InputError
from make24.engine.model.expression import Expression
from make24.engine.model.numbers import Number
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.notation.instructions import bound_note
from make24.engine.notation.puzzles import is_range, read_range, split_target
from make24.engine.notation.writing import NOTATIONS
from make24.engine.search import Budget, reachable
from make24.language import _


@options.command
@options.hand
@for_everyone(
    "--targets", metavar="LOW-HIGH", help="[default: 1-100; countdown: 100-999; fours: 0-100]"
)
@for_everyone("--show", is_flag=True, help="Print the simplest solution of each target.")
@options.notation
@options.rules
@options.timeout
@options.memory
@options.as_json
def reach(
    hand: tuple[str, ...],
    targets: str | None,
    show: bool,
    notation: str | None,
    rules: Rules,
    timeout: float,
    memory: int,
    as_json: bool,
) -> Status:
    """List every whole target in a range that a hand can make."""
    cards, own = split_target(" ".join(hand))
    if own and is_range(own):
        if targets and read_range(targets) != read_range(own):
            raise InputError(_("This hand has a range of its own, so leave out --targets."))
        hand, targets = tuple(cards.split()), own
    wanted = read_range(targets) if targets else preset_of(rules).reach

    def work(puzzle: Puzzle) -> Status:
        budget, key = Budget(timeout, memory), None
        if show or notation:
            key = answer_key(puzzle, wanted, budget)
            row = bytes(target in key for target in wanted)
        else:
            row = reachable([puzzle.numbers], wanted, rules, budget)
        if as_json:
            made = {"numbers": puzzle.hand.split(), "reachable": list(compress(wanted, row))}
            print_json(made if key is None else made | _key_report(key, notation))
            return Status.DONE
        for solution in (key or {}).values():
            click.echo(NOTATIONS[notation or "infix"](solution))
        _print_counts(row, wanted, rules)
        return Status.DONE

    return for_each_puzzle(hand, None, rules, work, spaced=not as_json)


def _key_report(key: dict[Number, Expression], notation: str | None) -> dict[str, dict[str, str]]:
    report = {"solutions": {str(target): str(tree) for target, tree in key.items()}}
    if notation:
        report["texts"] = {str(target): NOTATIONS[notation](tree) for target, tree in key.items()}
    return report


def _print_counts(row: bytes, wanted: range, rules: Rules) -> None:
    made = _("Makes {count} of {total}: {targets}")
    click.echo(made.format(count=sum(row), total=len(row), targets=runs(row, wanted) or "–"))
    if 0 in row:
        missed = _("Not found: {targets}") if rules.is_endless else _("Cannot make: {targets}")
        click.echo(missed.format(targets=runs(row, wanted, b"\x00")))
        if rules.is_endless:
            click.echo(bound_note())
