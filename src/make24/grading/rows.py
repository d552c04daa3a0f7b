"""The puzzle in a row of a table."""

import re
from datetime import date, time, timedelta

from make24.grading.columns import Roles
from make24.language import _
from make24.model.errors import InputError, quoted
from make24.model.numbers import Number
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.notation.spec import PuzzleSpec
from make24.tables.cells import Row, unguarded
from make24.tables.nesting import cell_at

_TIMES = (date, time, timedelta)
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:[,\s]\d{3})+")
_DOTTED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def puzzle_cells(row: Row, roles: Roles) -> PuzzleSpec:
    hand, settings = roles.hand, roles.settings
    cards = row.get(hand[0])
    if len(hand) > 1 or type(cards) is not list:
        cards = [cell for name in hand if (cell := unguarded(cell_at(row, name))) is not None]
        cards = cards[0] if len(cards) == 1 else cards
    target = settings[0] and cell_at(row, settings[0])
    target = target if type(target) is int else unguarded(target)
    if not any(settings[1:]):
        return PuzzleSpec(cards, target)
    return PuzzleSpec(
        cards, target, *[name and unguarded(cell_at(row, name)) for name in settings[1:]]
    )


def refuse_date(cell: object) -> None:
    if isinstance(cell, _TIMES):
        message = _("Excel made a date of this cell: {text}. Format it as text and type it again.")
        raise InputError(message.format(text=quoted(cell)))


def _ungrouped(target: str) -> str:
    """A spreadsheet may save 1254 as 1,254 or 1 254, or as 1.254, which is ambiguous."""
    if _DOTTED.fullmatch(target.strip()):
        message = _("{text} could be thousands or a decimal. Write it whole or as a fraction.")
        raise InputError(message.format(text=quoted(target)))
    return re.sub(r"[,\s]", "", target) if _GROUPED.fullmatch(target.strip()) else target


def read_cells(cells: PuzzleSpec, target: Number | None, rules: Rules) -> Puzzle:
    """The target and the rules are for a row that has none of its own."""
    refuse_date(cells.numbers)
    if isinstance(cells.target, str):
        cells = cells._replace(target=_ungrouped(cells.target))
    return cells.puzzle(target, rules)
