"""Reading Excel workbooks."""

from collections.abc import Container, Iterator
from contextlib import closing, contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries


class Sheet(NamedTuple):
    shown: Any  # with the values of formulas
    typed: Any

    def rows(self, as_typed: Container[int] = ()) -> Iterator[list[Any]]:
        """A pupil's =8/(3-8/3) is the answer itself; any other formula stands for its value."""
        for sheet in self:
            sheet.reset_dimensions()  # some programs write a wrong size
        for both in zip(self.shown.values, self.typed.values, strict=True):
            yield [
                getattr(formula, "text", formula) if value is None or column in as_typed else value
                for column, (value, formula) in enumerate(zip_longest(*both))
            ]

    def filled(self, as_typed: Container[int]) -> Iterator[list[Any]]:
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
