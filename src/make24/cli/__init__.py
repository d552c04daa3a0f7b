"""The command line. Each command is a module that is imported only when it runs."""

import gc
import io
import os
import re
import signal
import sys
from importlib import import_module

import click

from make24 import __version__
from make24.cli.output import Status, follow_locale, lang, report_error
from make24.engine.notation.characters import ASCII_SIGNS
from make24.engine.notation.hands import is_plate, reads_as_cards
from make24.engine.notation.puzzles import TARGET_MARK

_GROUPS = {
    "For players": ("solve", "check", "hint", "rate", "reach", "deal", "play", "serve", "site"),
    "For teachers": ("worksheet", "grade", "book"),
    "For researchers": ("generate", "grade", "census"),
}
COMMANDS = tuple(dict.fromkeys(name for names in _GROUPS.values() for name in names))


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`make24 3 3 8 8` stands for `make24 solve 3 3 8 8`."""
        words = args[2:] if args[:1] == ["--lang"] else args
        first = next((word for word in words if not word.startswith("--")), "")
        hand = re.split(TARGET_MARK, first)[0]
        if first not in COMMANDS and (reads_as_cards(hand) or is_plate(hand)):
            args = ["solve", *args]
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in _GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name, _command(name).get_short_help_str(70)) for name in names]
                )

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
        return _command(cmd_name) if cmd_name in COMMANDS else None


def _command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"make24.cli.{name}"), name)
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
    """Use each number once, with + - * /, to make a target. Try: make24 3 3 8 8

    Exit status: 0 solved, correct or done; 1 impossible or wrong; 2 bad input; 3 unknown.
    """
    if version:
        from make24.engine.search import engine_name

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
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Gives the exit status."""
    try:
        return int(make24.main(arguments, "make24", standalone_mode=False) or 0)
    except Exception as error:
        return report_error(error)
