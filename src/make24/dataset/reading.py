"""Streaming the rows of CSV, TSV, xlsx, JSON Lines and Parquet files."""

import csv
import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from zipfile import BadZipFile

from make24.bulk.text import encoding_of
from make24.bulk.writing import Row, format_of
from make24.dataset.columns import Choices, Layout, distinct_names, layout_of, no_header
from make24.language import _
from make24.model.errors import InputError, quoted

_SAMPLE_BYTES = 1 << 20
_ROWS_ABOVE_HEADER = 50
_LONGEST_CELL = 1 << 24
_RAW = "raw"  # the column that keeps a line which could not be split


class Record(NamedTuple):
    number: int  # as a spreadsheet or an editor shows it
    row: Row
    layout: Layout | None
    fault: str = ""


class _Header(NamedTuple):
    number: int
    names: list[str]
    layout: Layout


@dataclass
class Source:
    """A file of answers. It can be read more than once."""

    path: Path
    choices: Choices
    encoding: str | None = None
    sheet: str | None = None
    # The columns that the file declares, with their Arrow types if it has those.
    declared: dict[str, Any] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Record]:
        kind = format_of(self.path)
        readers = {"jsonl": self._lines, "xlsx": self._workbook, "parquet": self._parquet}
        try:
            yield from readers.get(kind, self._separated)()
        except UnicodeError as error:
            raise self._damaged(error) from None

    def _opened(self, encoding: str, newline: str) -> TextIO:
        # A stray byte spoils its own row and no other.
        file = self.path.open(encoding=encoding, errors="surrogateescape", newline=newline)
        if file.read(1) != "\ufeff":
            file.seek(0)
        return file

    def _sample(self) -> bytes:
        with self.path.open("rb") as file:
            sample = file.read(_SAMPLE_BYTES)
        return sample if len(sample) < _SAMPLE_BYTES else sample.rpartition(b"\n")[0]

    def _lines(self) -> Iterator[Record]:
        with self._opened(self.encoding or json.detect_encoding(self._sample()), "") as file:
            for number, line in enumerate(file, 1):
                try:
                    row = json.loads(line)
                except (ValueError, RecursionError):
                    row = None
                if isinstance(row, dict):
                    yield Record(number, row, layout_of(tuple(row), self.choices))
                elif line.strip():
                    fault = _("The line is not a JSON object.")
                    yield Record(number, {_RAW: line.rstrip("\r\n")}, None, fault)

    def _separated(self) -> Iterator[Record]:
        csv.field_size_limit(_LONGEST_CELL)
        encoding = self.encoding or encoding_of(self._sample(), self.path)
        for delimiter in ",;\t|，":
            with self._opened(encoding, "") as file:
                rows = enumerate(_split(file, delimiter), 1)
                if header := self._header(rows):
                    yield from self._below(header, rows, ragged=False)
                    return
        raise no_header()

    def _workbook(self) -> Iterator[Record]:
        from openpyxl import load_workbook
        from openpyxl.utils.exceptions import InvalidFileException

        def cells(sheet: Any) -> Iterator[Sequence[Any]]:
            sheet.reset_dimensions()  # some programs write a wrong size
            yield from sheet.values

        try:
            with (
                closing(load_workbook(self.path, read_only=True, data_only=True)) as shown,
                closing(load_workbook(self.path, read_only=True)) as typed,
            ):
                headers = {
                    sheet.title: header
                    for sheet in shown.worksheets
                    if self.sheet in (None, sheet.title)
                    if (header := self._header(enumerate(cells(sheet), 1)))
                }
                title, header = _only_sheet(headers)
                # A pupil's =8/(3-8/3) is the answer itself; any other formula stands for its value.
                answer = header.names.index(header.layout.answer)
                rows = (
                    [
                        f if v is None or i == answer else v
                        for i, (v, f) in enumerate(zip_longest(*both))
                    ]
                    for both in zip(cells(shown[title]), cells(typed[title]), strict=True)
                )
                below = islice(enumerate(rows, 1), header.number, None)
                yield from self._below(header, below, ragged=True)
        except (BadZipFile, InvalidFileException, KeyError, SyntaxError) as error:
            raise self._damaged(error) from None

    def _parquet(self) -> Iterator[Record]:
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            with pq.ParquetFile(self.path, buffer_size=_SAMPLE_BYTES, pre_buffer=False) as file:
                self.declared = {column.name: column.type for column in file.schema_arrow}
                layout = layout_of(tuple(self.declared), self.choices)
                if layout is None:
                    raise no_header()
                batches = file.iter_batches(1000, use_threads=False)
                for number, row in enumerate((r for b in batches for r in b.to_pylist()), 1):
                    yield Record(number, row, layout)
        except pa.ArrowException as error:
            raise self._damaged(error) from None

    def _header(self, rows: Iterable[tuple[int, Sequence[Any]]]) -> _Header | None:
        for number, cells in islice(rows, _ROWS_ABOVE_HEADER):
            names = [] if isinstance(cells, str) else distinct_names(cells)
            if layout := layout_of(tuple(names), self.choices):
                return _Header(number, names, layout)
        return None

    def _below(
        self, header: _Header, rows: Iterable[tuple[int, Sequence[Any]]], *, ragged: bool
    ) -> Iterator[Record]:
        """Unless rows are `ragged`, cells beyond the header mean that the others have shifted."""
        names = header.names
        self.declared = dict.fromkeys(names)
        for number, cells in rows:
            if isinstance(cells, str):
                yield Record(number, {_RAW: cells}, None, _("A quotation mark has no partner."))
            elif not all(map(is_blank, cells)) and cells != names:
                row = dict(zip_longest(names, cells[: len(names)]))
                beyond = enumerate(cells[len(names) :], len(names) + 1)
                extra = {f"({column})": cell for column, cell in beyond if not is_blank(cell)}
                fault = _("The row has more cells than the header.") if extra and not ragged else ""
                yield Record(number, row | extra, header.layout, fault)

    def _damaged(self, error: Exception) -> InputError:
        message = _("{name} is damaged, or is not the kind of file that its name says: {cause}")
        return InputError(message.format(name=quoted(self.path.name), cause=quoted(error)))


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _only_sheet(headers: dict[str, _Header]) -> tuple[str, _Header]:
    if not headers:
        raise no_header()
    if len(headers) > 1:
        message = _("Several sheets hold answers: {names}. Choose one with --sheet.")
        raise InputError(message.format(names=", ".join(map(quoted, headers))))
    return headers.popitem()


def _split(file: TextIO, delimiter: str) -> Iterator[Sequence[str]]:
    """Each row's cells, or its bare line if an open quote would swallow the rows after it."""
    again: deque[str] = deque()
    taken: list[str] = []

    def lines() -> Iterator[str]:
        while line := again.popleft() if again else file.readline():
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(
                lines(), delimiter=delimiter, strict=True, skipinitialspace=True
            ):
                taken.clear()
                yield cells
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield taken[0].rstrip("\r\n")
            taken.clear()
