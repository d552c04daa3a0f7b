from itertools import islice

import click

from make24.cli import dealing, options
from make24.cli.output import print_json
from make24.cli.parsing import for_everyone
from make24.engine.dealing.deals import deals
from make24.engine.dealing.decks import HandSource
from make24.engine.dealing.filters import HandFilter
from make24.engine.model.presets import preset_of
from make24.engine.notation.spec import json_fields


@options.command
@for_everyone("--count", type=options.count(), default=1, metavar="N", help="Deal N hands.")
@dealing.source_and_filter
@options.timeout
@options.as_json
def deal(
    count: int,
    source: HandSource,
    wanted: HandFilter,
    seed: str | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Deal hands that have a solution."""
    for puzzle in islice(deals(source, wanted, seed, timeout), count):
        if as_json:
            print_json(json_fields(puzzle))
        else:
            click.echo(puzzle.hand if puzzle.target == preset_of(source.rules).target else puzzle)
