from itertools import compress

import click

from make24.analysis.census import runs
from make24.cli import options
from make24.cli.output import print_json, say
from make24.language import _
from make24.model.numbers import number_text
from make24.model.presets import PRESETS
from make24.notation.hands import read_hand, reading_note
from make24.notation.puzzles import read_range, read_rules
from make24.search import Budget, reachable


@options.command
@options.hand
@click.option("--targets", metavar="LOW-HIGH", help="[default: 1-100; countdown: 100-999]")
@options.rules
@options.ops
@options.timeout
@options.memory
@options.as_json
def reach(
    hand: tuple[str, ...],
    targets: str | None,
    rules: str,
    ops: str | None,
    timeout: float,
    memory: int,
    as_json: bool,
) -> None:
    """List every whole target in a range that a hand can make."""
    numbers = read_hand(options.typed_hand(hand))
    wanted = read_range(targets) if targets else PRESETS[rules].reach
    if note := reading_note(numbers, 0):
        say(note)
    row = reachable([numbers], wanted, read_rules(rules, ops), Budget(timeout, memory))
    if as_json:
        cards = [number_text(number) for number in numbers]
        print_json({"numbers": cards, "reachable": list(compress(wanted, row))})
        return
    made = _("Makes {count} of {total}: {targets}")
    click.echo(made.format(count=sum(row), total=len(row), targets=runs(row, wanted) or "–"))
    if 0 in row:
        click.echo(_("Cannot make: {targets}").format(targets=runs(row, wanted, b"\x00")))
