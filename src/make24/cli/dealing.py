"""The options of the commands that deal."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from make24.cli import options
from make24.cli.output import say
from make24.cli.parsing import for_everyone, for_teachers, for_variants, together
from make24.engine.analysis.difficulty import one_level
from make24.engine.analysis.techniques import names
from make24.engine.dealing.decks import KINDS, HandSource, read_deck, without_unused
from make24.engine.dealing.filters import SOLVABLE, HandFilter
from make24.engine.dealing.stage_options import warnings_beside
from make24.engine.dealing.stages import read_stage
from make24.engine.model.rules import Rules
from make24.engine.notation.hands import read_number
from make24.engine.notation.spec import RULE_FIELDS

_DEALT_BY = ("cards", "any", "technique", "values", "large", "deck")

deck = together(
    for_teachers("--values", metavar="LOW-HIGH", help="The cards' range, such as 1-9."),
    for_teachers("--deck", type=click.Choice(list(KINDS)), help="One or two such cards in a hand."),
    for_variants(
        "--large", type=click.IntRange(0, 4), metavar="0-4", help="Countdown's large tiles."
    ),
)


def source_and_filter(command: Callable[..., object]) -> Callable[..., object]:
    """Gives the command a `source` of hands, and a filter for those that are `wanted`."""

    @for_everyone("--stage", type=int, metavar="N", help="A stage of the beginner's path.")
    @for_everyone("--level", type=options.count(5), metavar="1-5", help="From easy to hard.")
    @for_everyone("--cards", type=int, metavar="N", help="Cards in a hand.  [default: the rules']")
    @for_everyone("--any", is_flag=True, help="Deal impossible hands too.")
    @for_teachers(
        "--technique", type=click.Choice(list(names())), metavar="CODE",
        help=f"Only hands that call for it: {', '.join(names())}.",
    )  # fmt: skip
    @options.target
    @options.seed
    @deck
    @options.rules
    @wraps(command)
    def dealing(rules: Rules, target: str | None, level: int | None, **given: Any) -> object:
        if (number := given.pop("stage")) is not None:
            stage = read_stage(number)
            typed = _typed(["rules", *RULE_FIELDS, "target", "level", *_DEALT_BY])
            say("\n".join(warnings_beside(stage, typed)))
            others = {name: value for name, value in given.items() if name not in _DEALT_BY}
            return command(source=HandSource.of_stage(stage), wanted=SOLVABLE, **others)
        choice = read_deck(*map(given.pop, ("values", "large", "deck")))
        rules, choice, unused = without_unused(rules, choice)
        say("\n".join(unused))
        goal = None if target is None else read_number(target)
        source = HandSource(rules, choice, given.pop("cards"), goal)
        levels = one_level(level) if level else None
        wanted = HandFilter(None if given.pop("any") else True, levels, given.pop("technique"))
        return command(source=source, wanted=wanted, **given)

    return dealing


def _typed(names: list[str]) -> dict[str, Any]:
    """Those of these options that the user gave, even with their default values."""
    context = click.get_current_context()
    return {
        name: context.params[name]
        for name in names
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }
