"""The options that commands share, and the reading of a hand from the command line."""

import re
import sys
from collections.abc import Callable
from functools import reduce, wraps

import click

from make24.cli.output import lang, say
from make24.language import _
from make24.model.limits import MAX_HAND_LENGTH
from make24.model.operators import WORDS
from make24.model.presets import PRESETS, preset_of
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.notation.hands import reading_note
from make24.notation.puzzles import read_puzzle, read_rules
from make24.notation.writing import NOTATIONS
from make24.search.budget import DEFAULT_MEGABYTES

Decorator = Callable[[Callable[..., object]], Callable[..., object]]

_OPTION = re.compile(r"--|-[a-zA-Z]$|-(?!sqrt)[a-z](?![*/+×÷x^!-])")


class Command(click.Command):
    """Takes -6 and -1+5*5*1 as arguments, while a mistyped --option is still an error."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        takes_value = {
            name
            for parameter in self.params
            if isinstance(parameter, click.Option) and not parameter.is_flag
            for name in parameter.opts
        }
        options: list[str] = []
        arguments: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                arguments += words
            elif word in takes_value:
                if (value := next(words, None)) is None:
                    raise click.UsageError(f"Option '{word}' requires an argument.")
                options += [word, value]
            else:
                (options if _OPTION.match(word) else arguments).append(word)
        return super().parse_args(ctx, [*options, "--", *arguments])


def command(function: Callable[..., object]) -> click.Command:
    return lang(click.command(cls=Command)(function))


def _text_encoding(name: str) -> str:
    try:
        "a".encode(name).decode(name, "replace")
    except LookupError as error:
        raise ValueError(error) from None
    return name


def rules(command: Callable[..., object]) -> Callable[..., object]:
    """Gives the command one `rules` from --rules and the options that change them."""

    @rule_options("classic")
    @wraps(command)
    def with_rules(
        rules: str,
        ops: str | None,
        allow: tuple[str, ...],
        in_order: bool,
        faces: str | None,
        **others: object,
    ) -> object:
        return command(rules=read_rules(rules, ops, allow or None, in_order, faces), **others)

    return with_rules


def deck_options() -> Decorator:
    from make24.game.decks import KINDS

    return together(
        click.option("--values", metavar="LOW-HIGH", help="The cards' range, such as 1-9."),
        click.option(
            "--large", type=click.IntRange(0, 4), metavar="0-4", help="Countdown's large tiles."
        ),
        click.option(
            "--deck", type=click.Choice(list(KINDS)), help="One or two such cards in each hand."
        ),
    )


def deck(command: Callable[..., object]) -> Callable[..., object]:
    """Gives the command one `choice` from --values, --large and --deck."""
    from make24.game.decks import read_deck

    @deck_options()
    @wraps(command)
    def with_deck(
        values: str | None, large: int | None, deck: str | None, **others: object
    ) -> object:
        return command(choice=read_deck(values, large, deck), **others)

    return with_deck


def technique(command: Callable[..., object]) -> Callable[..., object]:
    from make24.analysis.techniques import names

    codes = click.Choice(list(names()))
    return click.option("--technique", type=codes, help="Only hands that call for it.")(command)


def rule_options(default: str | None) -> Decorator:
    choice = click.Choice(list(PRESETS), case_sensitive=False)
    return together(
        click.option(
            "--rules", type=choice, default=default, show_default=bool(default) or "whole",
            help="The preset.",
        ),
        click.option("--ops", metavar="SIGNS", help='The operators allowed: some of "+-*/".'),
        click.option(
            "--allow", metavar="WORDS", multiple=True, help=f"House rules: {', '.join(WORDS)}."
        ),
        click.option("--in-order", is_flag=True, help="Keep the cards from left to right."),
        click.option("--faces", type=click.Choice(["1", "10"]), help="What J, Q and K count."),
    )  # fmt: skip


def together(*options: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def timeout_option(default: float) -> Decorator:
    return click.option(
        "--timeout", type=click.FloatRange(min=0), default=default, metavar="SECONDS",
        show_default=True, help="Say unknown after this long; inf for no limit.",
    )  # fmt: skip


hand = click.argument("hand", nargs=-1)
target = click.option(
    "--target", "-t", metavar="NUMBER", help="The number to make.  [default: 24; train: 10]"
)
dealt_target = click.option(
    "--target", "-t", metavar="NUMBER", help="The number to make.  [default: as the preset deals]"
)
notation = click.option(
    "--notation", type=click.Choice(list(NOTATIONS)), default="infix", show_default=True
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
level = click.option("--level", type=click.IntRange(1, 5), metavar="1-5", help="From easy to hard.")
any_hand = click.option("--any", "any_hand", is_flag=True, help="Deal impossible hands too.")
seed = click.option("--seed", metavar="S", help="The same seed gives the same result anywhere.")
timeout = timeout_option(30)
memory = click.option(
    "--memory", type=click.IntRange(1, 1 << 30), default=DEFAULT_MEGABYTES, metavar="MB",
    show_default=True, help="Say unknown if the search needs more.",
)  # fmt: skip
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), default=1, metavar="N", show_default=True,
    help="Work in N local processes.",
)  # fmt: skip
encoding = click.option(
    "--encoding", type=_text_encoding, metavar="NAME", help="Of a text file.  [default: detected]"
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster.")


def file(*, exists: bool = True) -> click.Path:
    from pathlib import Path

    return click.Path(exists=exists, dir_okay=False, path_type=Path)


def output(purpose: str, *, required: bool = False) -> Decorator:
    return click.option("--output", "-o", type=file(exists=False), required=required, help=purpose)


def exclude() -> Decorator:
    purpose = "Leave out the puzzles of this file or worksheet."
    return click.option("--exclude", type=file(), multiple=True, help=purpose)


def typed_puzzle(words: tuple[str, ...], target: str | None, rules: Rules) -> Puzzle:
    hand = typed_hand(words) if words else preset_of(rules).hand or typed_hand(words)
    puzzle = read_puzzle(hand, target, rules)
    if note := reading_note(puzzle.numbers, puzzle.target):
        say(note)
    return puzzle


def typed_hand(words: tuple[str, ...]) -> str:
    """The hand from the arguments, or else from whoever is at standard input."""
    if words and words != ("-",):
        return " ".join(words)
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        click.echo(_("Your cards:") + " ", nl=False, err=True)
        return str(sys.stdin.readline())
    return str(sys.stdin.read(MAX_HAND_LENGTH + 1))
