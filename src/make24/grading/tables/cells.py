"""Rows and cells, whatever the format."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from make24.engine.model.errors import InputError

Row = dict[str, Any]
Batches = Iterable[list[Row]]

Notes = Callable[[], list[str]]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

_NEGATIVE_NUMBER = re.compile(r"-\d+(?:\.\d+)?").fullmatch
as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str).encode


class LongCellError(InputError):
    """The row that is being written has a cell too long for the format."""


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def as_text(cell: object) -> str:
    text = as_json(cell) if isinstance(cell, list | dict) else str(cell)
    return text.encode(errors="backslashreplace").decode()


def guarded(text: str) -> str:
    """With the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return "'" + text if text.startswith(FORMULA_STARTS) and not _NEGATIVE_NUMBER(text) else text


def unguarded(cell: object) -> object:
    """None if blank. A number becomes its digits: a spreadsheet makes one of the hand 3388."""
    if isinstance(cell, str):
        return cell.removeprefix("'") if cell.strip() else None
    return str(cell).removesuffix(".0") if isinstance(cell, (int, float)) else cell


def columns_of(rows: Iterable[Row]) -> list[str]:
    """In the order of the fullest rows."""
    shapes = sorted(dict.fromkeys(map(tuple, rows)), key=len, reverse=True)
    return list(dict.fromkeys(name for shape in shapes for name in shape))


def make_room(names: Iterable[str], added: Iterable[str]) -> list[str]:
    """Columns that have the names of the added ones are renamed, not overwritten."""
    renamed = list(names)
    for name in added:
        former = name
        while former in renamed:
            former = f"previous_{former}"
        renamed = [former if other == name else other for other in renamed]
    return renamed


def distinct_names(cells: Iterable[tuple[int, object]]) -> list[str]:
    """From the number and the heading of each column. A blank or repeated one gets its number."""
    names: dict[str, None] = {}
    for number, cell in cells:
        name = "" if cell is None else str(cell)
        names[name if name.strip() and name not in names else f"{name} ({number})".strip()] = None
    return list(names)
