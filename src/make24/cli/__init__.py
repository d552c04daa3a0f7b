"""The command line. Each command is a module that is imported only when it runs."""

import gc
import io
import os
import signal
import sys
from importlib import import_module

import click

from make24 import __version__
from make24.cli.output import Status, follow_locale, lang, say
from make24.model.errors import InputError, SearchLimitError
from make24.notation.characters import ASCII_SIGNS

COMMANDS = (
    "solve",
    "check",
    "hint",
    "rate",
    "deal",
    "play",
    "worksheet",
    "serve",
    "site",
    "reach",
    "census",
    "generate",
    "grade",
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # Click would exit with 1. What is left in the buffer must not fail again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return Status.CLOSED_OUTPUT

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"make24.cli.{cmd_name}"), cmd_name)
        return command


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--version", is_flag=True, help="Show the version and the search engine.")
@lang
@click.pass_context
def make24(context: click.Context, version: bool) -> None:
    """Use each number once, with + - * /, to make a target. Try: make24 solve 3 3 8 8

    Exit status: 0 solved, correct or done; 1 impossible or wrong; 2 bad input; 3 unknown.
    """
    if version:
        from make24.search import engine_name

        click.echo(f"make24 {__version__} ({engine_name()} engine)")
        context.exit()
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if stream is sys.stdin else ASCII_SIGNS)
    # Like Ctrl-C, this unwinds, so that workers stop and no draft is left behind.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    # Searches and rows are many small objects with few cycles, so frequent collections only cost.
    gc.set_threshold(100_000)
    follow_locale()
    sys.exit(_run())


def _run() -> int:
    try:
        return int(
            make24.main(prog_name="make24", standalone_mode=False, windows_expand_args=False) or 0
        )
    except click.ClickException as error:
        say(" ".join(error.format_message().split()))
    except InputError as error:
        say(str(error))
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except SearchLimitError as limit:
        say(str(limit))
        return Status.UNKNOWN
    except click.Abort:
        return Status.INTERRUPTED
    except Exception:
        # Python's own status for this is 1, which would read as "impossible".
        sys.excepthook(*sys.exc_info())
        return Status.CRASHED
    return Status.BAD_INPUT
