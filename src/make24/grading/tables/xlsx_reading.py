"""Reading Excel workbooks, in a time that follows their cells and not their size on the grid."""

import warnings
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from make24.engine.model.errors import as_damage
from make24.grading.tables.cells import is_blank

# The cells of one row, by the number of their column.
Cells = dict[int, Any]


class _Parser(WorkSheetParser):
    """openpyxl's own rows are padded with every missing cell and row, so this reads below them."""

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if element.find(FORMULA_TAG) is not None:
            formula = self.parse_formula(element)  # type: ignore[no-untyped-call]
            cell["formula"] = getattr(formula, "text", formula)
        return cell


class WorkbookSheet(NamedTuple):
    source: Any
    file_name: str

    def rows(self, as_typed: Container[int] = ()) -> Iterator[tuple[int, Cells]]:
        """Those that hold something, each after its number.

        A pupil's =8/(3-8/3) is the answer itself; any other formula stands for its value.
        """
        book = self.source.parent
        with as_damage(self.file_name), self.source._get_source() as xml:
            parser = _Parser(xml, self.source._shared_strings, True, book.epoch, book._date_formats)
            for number, found in parser.parse():
                cells = {cell["column"]: _value(cell, as_typed) for cell in found}
                if not all(map(is_blank, cells.values())):
                    yield number, cells

    def filled(self, as_typed: Container[int]) -> Iterator[tuple[int, Cells]]:
        """A cell that is merged down over several rows belongs to each of them."""
        last_rows = dict(self._merges())
        carried: dict[int, tuple[int, Any]] = {}
        for number, cells in self.rows(as_typed):
            carried = {column: merge for column, merge in carried.items() if number <= merge[0]}
            cells |= {column: cell for column, (_last, cell) in carried.items()}
            for column, cell in cells.items() if last_rows else ():
                if (number, column) in last_rows:
                    carried[column] = last_rows[number, column], cell
            yield number, cells

    def _merges(self) -> Iterator[tuple[tuple[int, int], int]]:
        # They stand after the last row.
        with as_damage(self.file_name), self.source._get_source() as xml:
            for _event, element in iterparse(xml):
                if element.tag.endswith("}mergeCell"):
                    left, top, _right, bottom = range_boundaries(element.attrib["ref"])
                    if left and top and bottom:
                        yield (top, left), bottom
                element.clear()


def _value(cell: dict[str, Any], as_typed: Container[int]) -> Any:
    is_typed = cell["value"] is None or cell["column"] in as_typed
    return cell.get("formula", cell["value"]) if is_typed else cell["value"]


@contextmanager
def sheets(path: Path) -> Iterator[dict[str, WorkbookSheet]]:
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and the like
    with path.open("rb") as file:
        with as_damage(path.name):
            book = load_workbook(file, read_only=True, keep_links=False)
        yield {sheet.title: WorkbookSheet(sheet, path.name) for sheet in book.worksheets}
