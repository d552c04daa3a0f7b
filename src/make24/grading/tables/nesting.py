"""Cells inside cells, named by paths such as reward_model.ground_truth.numbers or truth.0."""

import ast
import json
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from make24.grading.tables.cells import Row

_DEEPEST, _WIDEST = 4, 200
_LONGEST_LITERAL = 500_000  # characters. Python's parser may need 500 bytes for each.
MOST_LEVELS = 100  # of nesting. Far deeper, Python could neither copy nor write a row.
# Where trainers keep an object as text. Elsewhere, such a text may be a reply in JSON.
_HOLDERS = {"reward_model", "ground_truth", "gts", "gt", "extra_info", "metadata", "meta", "doc"}
_NUMPY_CALL = re.compile(r"array|np\.(?:array|u?int\d+|float\d+|str_)")


def paths_of(
    row: Row, looks_inside: Callable[[str, str], bool] | None = None, depth: int = 1
) -> list[str]:
    """The columns, then those inside them. `looks_inside` is asked about an object in a text."""
    paths = list(row)
    for name, cell in row.items():
        inner = cell
        if type(cell) is str and cell[:1] == "{":
            is_wanted = name in _HOLDERS or (looks_inside and looks_inside(name, cell))
            inner = unpacked(cell) if is_wanted else cell
        if type(inner) is dict and depth < _DEEPEST and len(inner) <= _WIDEST:
            paths += [f"{name}.{path}" for path in paths_of(inner, looks_inside, depth + 1)]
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
        return _value_or_text(cell)
    return cell


@lru_cache(maxsize=8)  # a row's cell is asked for its paths, its cards and its target in turn
def _value_or_text(cell: str) -> object:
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
    tree = ast.parse(cell, mode="eval")
    if "array(" in cell or "np." in cell:
        tree = _WithoutNumpy().visit(tree)
    # Only what JSON could hold: a tuple becomes a list, and a set is refused.
    return json.loads(json.dumps(ast.literal_eval(tree)))


class _WithoutNumpy(ast.NodeTransformer):
    """Turns array([3, 8], dtype=int32) into [3, 8], and np.int64(3) into 3. Nothing is called."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if len(node.args) == 1 and _NUMPY_CALL.fullmatch(ast.unparse(node.func)):
            value: ast.AST = self.visit(node.args[0])
            return value
        return node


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
