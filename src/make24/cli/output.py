"""Results go to standard output, and messages to standard error."""

import os
import sys
from enum import IntEnum

import click

from make24 import language
from make24.cli.parsing import for_everyone
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.notation.puzzles import read_language


class Status(IntEnum):
    DONE = 0
    NO = 1  # impossible, or wrong
    BAD_INPUT = 2
    UNKNOWN = 3
    CRASHED = 70
    INTERRUPTED = 130
    CLOSED_OUTPUT = 141


def say(message: str) -> None:
    if message:
        click.echo(message, err=True)


def print_json(report: object) -> None:
    import json

    click.echo(json.dumps(report))


def at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def follow_locale() -> None:
    """The first variable that is set decides, in gettext's order. LANGUAGE may list several."""
    values = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    tags = next(filter(None, values), "").split(":")
    language.current.set(next(filter(None, map(language.language_of, tags)), "en"))


def _choose_language(_context: click.Context, _option: click.Parameter, tag: str | None) -> None:
    if tag is not None:
        language.current.set(read_language(tag))


lang = for_everyone(
    "--lang", metavar="|".join(language.LANGUAGES), callback=_choose_language, is_eager=True,
    expose_value=False, help="The language of messages.  [default: the locale's]",
)  # fmt: skip


def report_error(error: BaseException) -> int:
    """Tells the user what went wrong, and gives the exit status for it."""
    match error:
        case SystemExit():
            return int(error.code or 0)
        case click.Abort() | KeyboardInterrupt():
            return Status.INTERRUPTED
        case click.ClickException():
            say(" ".join(error.format_message().split()))
        case OSError(filename=name) if name:
            say(f"{name}: {error.strerror}")
        case InputError() | SearchLimitError() | OSError():
            say(str(error))
        case _:
            # Python's own status for this is 1, which would read as "impossible".
            sys.excepthook(type(error), error, error.__traceback__)
            return Status.CRASHED
    return Status.UNKNOWN if isinstance(error, SearchLimitError) else Status.BAD_INPUT
