"""The one reader of tables. It streams CSV, TSV, xlsx, JSON Lines and Parquet files."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from zipfile import BadZipFile

from make24.files import separated, text
from make24.files.cells import Row, is_blank
from make24.files.columns import Roles, distinct_names
from make24.files.writing import format_of
from make24.language import _
from make24.model.errors import InputError, quoted

_ROWS_ABOVE_HEADER = 50
_RAW = "raw"  # the column that keeps a line which could not be split


class NoHeaderError(InputError):
    def __init__(self) -> None:
        message = _(
            'No columns were found for the cards and the answers. Call them "numbers" and '
            '"answer", or give --hand-column and --answer-column.'
        )
        super().__init__(message)


class Record(NamedTuple):
    number: int  # as a spreadsheet or an editor shows it
    row: Row
    roles: Roles | None
    fault: str = ""


class Header(NamedTuple):
    number: int
    names: list[str]
    roles: Roles
    delimiter: str = ""


@dataclass
class Table:
    """A file that can be read more than once. `roles_of` tells its header from other rows."""

    path: Path
    roles_of: Callable[[tuple[str, ...]], Roles | None]
    named_encoding: str | None = None
    sheet: str | None = None
    header: Header | None = None  # once reading has begun, if the format has one

    @cached_property
    def encoding(self) -> str:
        return self.named_encoding or text.encoding_of(self.path)

    def opened(self) -> TextIO:
        return text.opened(self.path, self.encoding)

    def encoding_note(self) -> str:
        """Only Unicode can be told for certain."""
        is_text = self.header and self.header.delimiter
        if not is_text or self.named_encoding or "utf" in self.encoding:
            return ""
        message = _("The file was read as {encoding}. If names look wrong, give --encoding.")
        return message.format(encoding=self.encoding)

    def __iter__(self) -> Iterator[Record]:
        readers = {"jsonl": self._lines, "xlsx": self._workbook, "parquet": self._parquet}
        try:
            yield from readers.get(format_of(self.path), self._separated)()
        except UnicodeError as error:
            raise self._damaged(error) from None

    def _lines(self) -> Iterator[Record]:
        with self.opened() as file:
            for number, line in enumerate(file, 1):
                try:
                    row = json.loads(line.removeprefix("\ufeff"))
                except (ValueError, RecursionError):
                    row = None
                if isinstance(row, dict):
                    yield Record(number, row, self.roles_of(tuple(row)))
                elif line.strip():
                    fault = _("The line is not a JSON object.")
                    yield Record(number, {_RAW: line.rstrip("\r\n")}, None, fault)

    def _separated(self) -> Iterator[Record]:
        for delimiter in separated.DELIMITERS:
            with self.opened() as file:
                lines = separated.split(file, delimiter)
                rows = enumerate((raw if cells is None else cells for cells, raw in lines), 1)
                if header := self._header(rows):
                    yield from self._below(header._replace(delimiter=delimiter), rows)
                    return
        raise NoHeaderError

    def _workbook(self) -> Iterator[Record]:
        from make24.files.workbook import sheets

        try:
            with sheets(self.path) as book:
                headers = {
                    title: header
                    for title, sheet in book.items()
                    if self.sheet in (None, title)
                    if (header := self._header(enumerate(sheet.rows(), 1)))
                }
                if not headers:
                    raise NoHeaderError
                # A grid of marks may stand beside the answers that it sums up.
                headers = {t: h for t, h in headers.items() if not h.roles.wide} or headers
                if len(headers) > 1:
                    message = _("Several sheets hold answers: {names}. Choose one with --sheet.")
                    raise InputError(message.format(names=", ".join(map(quoted, headers))))
                title, header = headers.popitem()
                wide = header.roles.wide
                typed = dict(wide.questions) if wide else [header.roles.answer]
                answers = {i for i, name in enumerate(header.names) if name in typed}
                rows = enumerate(book[title].filled(answers), 1)
                yield from self._below(header, islice(rows, header.number, None))
        except (BadZipFile, KeyError, SyntaxError) as error:
            raise self._damaged(error) from None

    def _parquet(self) -> Iterator[Record]:
        from make24.files import parquet

        try:
            self.header = self._header([(0, parquet.names(self.path))])
            if self.header is None:
                raise NoHeaderError
            for number, row in enumerate(parquet.rows(self.path), 1):
                yield Record(number, row, self.header.roles)
        except parquet.Damage as error:
            raise self._damaged(error) from None

    def _header(self, rows: Iterable[tuple[int, Sequence[Any]]]) -> Header | None:
        for number, cells in islice(rows, _ROWS_ABOVE_HEADER):
            names = [] if isinstance(cells, str) else distinct_names(cells)
            if roles := self.roles_of(tuple(names)):
                return Header(number, names, roles)
        return None

    def _below(self, header: Header, rows: Iterable[tuple[int, Sequence[Any]]]) -> Iterator[Record]:
        self.header, names = header, header.names
        for number, cells in rows:
            if isinstance(cells, str):
                fault = _("A quotation mark has no partner.")
                yield Record(number, {_RAW: cells.rstrip("\r\n")}, None, fault)
            elif not all(map(is_blank, cells)) and cells != names:
                row = dict(zip_longest(names, cells[: len(names)]))
                beyond = enumerate(cells[len(names) :], len(names) + 1)
                extra = {f"({column})": cell for column, cell in beyond if not is_blank(cell)}
                # In a text file, cells beyond the header mean that the others have shifted.
                shifted = extra and header.delimiter
                fault = _("The row has more cells than the header.") if shifted else ""
                yield Record(number, row | extra, header.roles, fault)

    def _damaged(self, error: Exception) -> InputError:
        message = _("{name} is damaged, or is not the kind of file that its name says: {cause}")
        return InputError(message.format(name=quoted(self.path.name), cause=quoted(error)))
