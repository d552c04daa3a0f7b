"""Cells inside cells, named by paths such as reward_model.ground_truth.numbers or truth.0."""

import ast
import json
import warnings
from contextlib import suppress
from typing import Any

from make24.grading.tables.cells import Row

_DEEPEST, _WIDEST = 4, 200
_LONGEST_LITERAL = 500_000  # characters. Python's parser may need 500 bytes for each.
MOST_LEVELS = 100  # of nesting. Far deeper, Python could neither copy nor write a row.
# Where a table keeps an object as text. Elsewhere, such a text is a reply in JSON.
_HOLDERS = {"reward_model", "ground_truth", "gts", "gt", "extra_info", "metadata", "meta", "doc"}


def paths_of(row: Row, depth: int = 1) -> list[str]:
    """The columns, then those inside them."""
    paths = list(row)
    for name, cell in row.items():
        inner = unpacked(cell) if name in _HOLDERS else cell
        if type(inner) is dict and depth < _DEEPEST and len(inner) <= _WIDEST:
            paths += [f"{name}.{path}" for path in paths_of(inner, depth + 1)]
    return paths


def cell_at(row: Row, path: str) -> object:
    """None if it is not there. A name after a list is looked up in each of its items."""
    if path in row:
        return row[path]
    top = max((name for name in row if path.startswith(f"{name}.")), key=len, default=None)
    return None if top is None else _inside(row[top], path[len(top) + 1 :])


def _inside(cell: object, path: str) -> object:
    cell = unpacked(cell)
    if isinstance(cell, dict):
        return cell_at(cell, path)
    if not isinstance(cell, list):
        return None
    first, _dot, rest = path.partition(".")
    if not first.removeprefix("-").isdecimal():
        return [_inside(item, path) for item in cell]
    item = cell[int(first)] if len(first) < 9 and -len(cell) <= int(first) < len(cell) else None
    return _inside(item, rest) if rest else item


def unpacked(cell: object) -> object:
    if isinstance(cell, str) and cell.startswith(("{", "[")):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            value = _parsed(cell)
            return cell if is_too_deep(value, cell) else value
    return cell


def _parsed(cell: str) -> object:
    """From JSON, or from Python's own form, in which pandas writes an object."""
    try:
        return json.loads(cell)
    except ValueError:
        if "'" not in cell or len(cell) > _LONGEST_LITERAL:
            raise
    warnings.filterwarnings("ignore", module="<unknown>")  # about escapes in the cell
    # Only what JSON could hold: a tuple becomes a list, and a set is refused.
    return json.loads(json.dumps(ast.literal_eval(cell)))


def is_too_deep(value: object, text: str) -> bool:
    """For a value and the JSON that it was read from."""
    if len(text) < 2 * MOST_LEVELS or text.count("[") + text.count("{") <= MOST_LEVELS:
        return False
    level: list[Any] = [value]
    for _depth in range(MOST_LEVELS + 1):
        inner = (
            each.values() if type(each) is dict else each
            for each in level
            if type(each) in (dict, list)
        )
        level = [item for items in inner for item in items]
    return bool(level)
