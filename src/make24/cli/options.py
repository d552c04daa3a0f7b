"""The options that several commands share."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from make24.cli.output import lang, say
from make24.cli.parsing import Command, Decorator, for_everyone, for_scripts, for_variants, together
from make24.engine.model.budget import DEFAULT_MEGABYTES
from make24.engine.model.operators import WORDS
from make24.engine.model.presets import PRESETS
from make24.engine.notation.spec import RULE_FIELDS, PuzzleSpec
from make24.engine.notation.writing import NOTATIONS
from make24.language import _, no_effect

if TYPE_CHECKING:
    from pathlib import Path


def command(function: Callable[..., object]) -> click.Command:
    return lang(click.command(cls=Command)(function))


def count(most: int = sys.maxsize) -> click.IntRange:
    return click.IntRange(1, most)


def file(*, exists: bool = True) -> click.Path:
    from pathlib import Path

    return click.Path(exists=exists, dir_okay=False, path_type=Path)


def output(purpose: str, *, required: bool = False) -> Decorator:
    return for_everyone("--output", "-o", type=file(exists=False), required=required, help=purpose)


def rule_options(default: str | None) -> Decorator:
    return together(
        for_variants(
            "--rules", type=click.Choice(list(PRESETS), case_sensitive=False), default=default,
            metavar="NAME", help=f"{', '.join(PRESETS)}.  [default: {default or 'whole'}]",
        ),
        for_variants("--ops", metavar="SIGNS", help='The operators allowed: some of "+-*/".'),
        for_variants(
            "--allow", metavar="WORDS", multiple=True, help=f"House rules: {', '.join(WORDS)}."
        ),
        for_variants("--in-order", is_flag=True, help="Keep the cards from left to right."),
        for_variants("--faces", type=click.Choice(["1", "10"]), help="What J, Q and K count."),
    )  # fmt: skip


def rules(command: Callable[..., object]) -> Callable[..., object]:
    """Gives the command one `rules` from --rules and the options that change them."""

    @rule_options("classic")
    @wraps(command)
    def with_rules(**given: Any) -> object:
        fields = {name: given.pop(name) for name in ("rules", *RULE_FIELDS)}
        return command(rules=PuzzleSpec.of(fields).chosen_rules(), **given)

    return with_rules


def timeout_option(default: float) -> Decorator:
    return for_scripts(
        "--timeout", type=click.FloatRange(min=0), default=default, metavar="SECONDS",
        show_default=True, help="Say unknown after this long; inf for no limit.",
    )  # fmt: skip


def exclude(option: Callable[..., Decorator]) -> Decorator:
    purpose = "Leave out the puzzles of this file or worksheet."
    return option("--exclude", type=file(), multiple=True, help=purpose)


def encoding(option: Callable[..., Decorator]) -> Decorator:
    purpose = "The encoding of a text file.  [default: detected]"
    return option("--encoding", type=_text_encoding, metavar="NAME", help=purpose)


def _text_encoding(name: str) -> str:
    try:
        "a".encode(name).decode(name, "replace")
    except LookupError as error:
        raise ValueError(error) from None
    return name


def warn_of_unused_encoding(encoding: str | None, *files: "Path | None") -> None:
    is_text = (file and file.suffix.lower() not in (".pdf", ".xlsx", ".parquet") for file in files)
    if encoding and not any(is_text):
        say(no_effect("encoding", _("No text file is read.")))


hand = click.argument("hand", nargs=-1)
target = for_everyone(
    "--target", "-t", metavar="NUMBER", help="The number to make.  [default: 24, or the rules' own]"
)
notation = for_everyone(
    "--notation", type=click.Choice(list(NOTATIONS)), metavar="NAME",
    help=f"{', '.join(NOTATIONS)}.  [default: infix]",
)  # fmt: skip
as_json = for_scripts("--json", "as_json", is_flag=True, help="Print JSON.")
seed = for_everyone("--seed", metavar="S", help="The same seed gives the same result anywhere.")
timeout = timeout_option(30)
memory = for_scripts(
    "--memory", type=count(1 << 30), default=DEFAULT_MEGABYTES, metavar="MB",
    show_default=True, help="Say unknown if the search needs more.",
)  # fmt: skip
workers = together(
    for_scripts("--jobs", "-j", type=count(256), default=1, metavar="N", help="Use N processes."),
    for_scripts("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster."),
)
