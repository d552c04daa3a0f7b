"""Excel workbooks."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import date, time, timedelta
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import WriteOnlyCell
from openpyxl.utils import range_boundaries

from make24.files.cells import FORMULA_STARTS, as_text
from make24.language import _
from make24.model.errors import InputError

_MOST_ROWS, _MOST_CHARACTERS = 1_048_576, 32_767
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Sheet(NamedTuple):
    shown: Any  # with the values of formulas
    typed: Any

    def rows(self, as_typed: Iterable[int] = ()) -> Iterator[list[Any]]:
        """A pupil's =8/(3-8/3) is the answer itself; any other formula stands for its value."""
        for sheet in self:
            sheet.reset_dimensions()  # some programs write a wrong size
        for both in zip(self.shown.values, self.typed.values, strict=True):
            yield [
                getattr(formula, "text", formula) if value is None or column in as_typed else value
                for column, (value, formula) in enumerate(zip_longest(*both))
            ]

    def filled(self, as_typed: Iterable[int]) -> Iterator[list[Any]]:
        """A cell that is merged down over several rows belongs to each of them."""
        last_rows = dict(self._merges())
        carried: dict[int, tuple[int, Any]] = {}
        for number, cells in enumerate(self.rows(as_typed), 1):
            for column, (last, cell) in carried.items():
                if number <= last and any(cells):
                    cells += [None] * (column + 1 - len(cells))
                    cells[column] = cell
            for column, cell in enumerate(cells if last_rows else ()):
                if (number, column) in last_rows:
                    carried[column] = last_rows[number, column], cell
            yield cells

    def _merges(self) -> Iterator[tuple[tuple[int, int], int]]:
        # A streamed sheet does not list its merged cells.
        with self.shown._get_source() as xml:
            for _event, element in iterparse(xml):
                if element.tag.endswith("}mergeCell"):
                    left, top, _right, bottom = range_boundaries(element.attrib["ref"])
                    if left and top and bottom:
                        yield (top, left - 1), bottom
                element.clear()


@contextmanager
def sheets(path: Path) -> Iterator[dict[str, Sheet]]:
    with (
        closing(load_workbook(path, read_only=True, data_only=True)) as shown,
        closing(load_workbook(path, read_only=True)) as typed,
    ):
        yield {sheet.title: Sheet(sheet, typed[sheet.title]) for sheet in shown.worksheets}


def write(path: Path, grid: Iterable[Iterable[object]]) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    cell: Callable[[object], object] = partial(plain_cell, sheet)
    try:
        for number, values in enumerate(grid, 1):
            if number > _MOST_ROWS:
                raise _too_much()
            sheet.append(list(map(cell, values)))
    finally:
        book.save(path)  # the only way to close the sheet's temporary file


def plain_cell(sheet: Any, value: object) -> object:
    # A spreadsheet keeps 15 digits of a number, and no time zone.
    exact = isinstance(value, int) and abs(value) < 10**15
    dated = isinstance(value, date | time | timedelta) and not getattr(value, "tzinfo", None)
    if value is None or exact or dated or isinstance(value, float):
        return value
    text = as_text(value)
    if len(text) > _MOST_CHARACTERS:
        raise _too_much()
    written = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", text))
    written.data_type = "s"  # never a formula
    written.quotePrefix = text.startswith(FORMULA_STARTS)
    return written


def _too_much() -> InputError:
    return InputError(_("This is too much for an xlsx file. Write .csv or .jsonl."))
