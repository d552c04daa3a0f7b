"""Writing Excel workbooks, in which text stays text."""

import io
import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from make24.engine.model.errors import InputError
from make24.grading.tables.cells import FORMULA_STARTS, LongCellError, Notes, as_text
from make24.language import _

_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 1_048_576, 16_384, 32_767
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_TIMES = {
    datetime: "yyyy-mm-dd h:mm:ss", date: "yyyy-mm-dd", time: "h:mm:ss", timedelta: "[h]:mm:ss",
}  # fmt: skip


class Styled(NamedTuple):
    value: object
    style: Any  # from the workbook's add_format


@contextmanager
def new_workbook(path: Path, *, streamed: bool = False) -> Iterator[Any]:
    """To stream takes no memory, but is slower where texts repeat."""
    # XlsxWriter cannot clean up after a full disk, so it zips in memory and leaves the rest to us.
    packed = io.BytesIO()
    with TemporaryDirectory(dir=path.parent) as folder:
        settings = {"constant_memory": streamed, "in_memory": not streamed, "tmpdir": folder}
        book = Workbook(packed, settings | {"use_zip64": True})
        yield book
        try:
            book.close()
        except FileCreateError as error:
            traceback.clear_frames(error.args[0].__traceback__)  # closes its half-written zip
            raise error.args[0] from None
    path.write_bytes(packed.getvalue())


class Rows:
    """A sheet that is filled from the top."""

    def __init__(self, book: Any, title: str | None = None) -> None:
        self.sheet, self._count = book.add_worksheet(title), 0
        self._quoted = book.add_format({"quote_prefix": True})
        self._times = {kind: book.add_format({"num_format": form}) for kind, form in _TIMES.items()}

    def add(self, values: Iterable[object]) -> None:
        for column, cell in enumerate(values):
            if self._count == _MOST_ROWS or column == _MOST_COLUMNS:
                raise _too_much()
            self._write(column, *(cell if isinstance(cell, Styled) else (cell, None)))
        self._count += 1

    def _write(self, column: int, value: object, style: Any) -> None:
        place = self._count, column
        # A spreadsheet keeps 15 digits of a number, and no time zone.
        exact = isinstance(value, int) and abs(value) < 10**15
        if isinstance(value, str):
            self._write_text(place, value, style)
        elif value is None or exact or (isinstance(value, float) and isfinite(value)):
            self.sheet.write(*place, value, style)
        elif type(value) in _TIMES and not getattr(value, "tzinfo", None):
            self.sheet.write_datetime(*place, value, self._times[type(value)])
        else:
            self._write_text(place, as_text(value), style)

    def _write_text(self, place: tuple[int, int], text: str, style: Any) -> None:
        if not text.isprintable():
            text = _NOT_IN_XML.sub("\ufffd", re.sub("\r\n?", "\n", text))
        if len(text) > _MOST_CHARACTERS:
            message = _("A cell of an xlsx file holds at most {limit} characters. Write .jsonl.")
            raise LongCellError(message.format(limit=_MOST_CHARACTERS))
        if text.startswith("<r>"):  # XlsxWriter would pass this on as XML
            self.sheet.write_rich_string(*place, "<", "r", text[2:])
        else:
            quoted = self._quoted if text.startswith(FORMULA_STARTS) else None
            self.sheet.write_string(*place, text, style or quoted)


def write(path: Path, grid: Iterable[Iterable[object]], notes: Notes) -> None:
    with new_workbook(path, streamed=True) as book:
        rows = Rows(book)
        rows.sheet.freeze_panes(1, 0)
        for values in grid:
            rows.add(values)
        if texts := notes():
            rows = Rows(book, _("Notes"))
            rows.sheet.set_tab_color("red")
            rows.sheet.set_column(0, 0, 110, book.add_format({"text_wrap": True}))
            for text in texts:
                rows.add([text])


def _too_much() -> InputError:
    return InputError(_("This is too much for an xlsx file. Write .csv or .jsonl."))
