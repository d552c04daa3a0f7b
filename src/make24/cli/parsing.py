"""How a command reads its words, and how its --help groups the options by who needs them."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from itertools import islice
from typing import TYPE_CHECKING, Any

import click
from click.types import OptionHelpExtra

from make24.engine.model.errors import InputError, quoted
from make24.language import _, controls

if TYPE_CHECKING:
    from pathlib import Path

Decorator = Callable[[Callable[..., object]], Callable[..., object]]

_BYTES_SEARCHED = 1 << 16
_OPTION = re.compile(r"--|-[a-zA-Z]$|-(?!sqrt)[a-z](?![*/+×÷x^!-])")
_HEADINGS = (
    "For everyone",
    "For other rules",
    "For teachers",
    "For researchers",
    "For scripts and long runs",
)


class Option(click.Option):
    def __init__(self, *names: Any, heading: str, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.heading = heading

    def get_help_extra(self, ctx: click.Context) -> OptionHelpExtra:
        extra = super().get_help_extra(ctx)
        extra.pop("range", None)  # such as 1<=x<=9223372036854775807
        return extra


# Each of these is click.option, for an option under one heading.
for_everyone, for_variants, for_teachers, for_researchers, for_scripts = (
    partial(click.option, cls=Option, heading=heading) for heading in _HEADINGS
)


class Command(click.Command):
    """Takes -6 and -1+5*5*1 as arguments, while a mistyped --option is still an error."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        value_counts = {
            name: parameter.nargs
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
            elif word in value_counts:
                if len(values := list(islice(words, value_counts[word]))) < value_counts[word]:
                    raise click.UsageError(f"Option '{word}' requires an argument.")
                options += [word, *values]
            else:
                (options if _OPTION.match(word) else arguments).append(word)
        self._refuse_second_file(options)
        return super().parse_args(ctx, [*options, "--", *arguments])

    def _refuse_second_file(self, words: list[str]) -> None:
        """Click would let it replace the first in silence."""
        given = Counter(word.partition("=")[0] for word in words)
        for option in self.params:
            is_one_file = isinstance(option.type, click.Path) and not option.multiple
            if is_one_file and sum(given[name] for name in option.opts if name[0] == "-") > 1:
                raise InputError(_("Give {control} only once.").format(control=option.opts[0]))

    def invoke(self, ctx: click.Context) -> Any:
        flags = [name for option in self.params for name in option.opts if name.startswith("--")]
        named = {flag.removeprefix("--"): flag for flag in flags}
        # Code that the library shares names an option as its keyword, such as test_share.
        controls.set(named | {name.replace("-", "_"): flag for name, flag in named.items()})
        read, written = self._files(ctx, exist=True), self._files(ctx, exist=False)
        if written:
            from make24.grading.tables.replacing import refuse_overwriting

            refuse_overwriting(read, written)
            for name in ("output", "questions"):
                _refuse_losing_book(ctx.params.get(name))
        return super().invoke(ctx)

    def _files(self, ctx: click.Context, *, exist: bool) -> list[Any]:
        """Those that the options name. `grade` guards its own argument, which it may extend."""
        found = [
            ctx.params[option.name or ""] for option in self.params
            if isinstance(option, Option) and getattr(option.type, "exists", None) is exist
        ]  # fmt: skip
        return [
            path
            for each in filter(None, found)
            for path in (each if type(each) is tuple else [each])
        ]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in _HEADINGS}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                sections[getattr(parameter, "heading", _HEADINGS[0])].append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)


def together(*options: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def _refuse_losing_book(output: "Path | None") -> None:
    """-o is an easy slip for --book. A book names its format near its start, or else its end."""
    if output is None or not output.is_file():
        return
    with suppress(OSError), output.open("rb") as file:
        start = file.read(_BYTES_SEARCHED)
        file.seek(max(output.stat().st_size - _BYTES_SEARCHED, 0))
        if b"make24 class book" in (start + file.read()).replace(b"\0", b""):
            message = _("{name} is a class book, and would be lost. To add to it, use --book.")
            raise InputError(message.format(name=quoted(output.name)))
