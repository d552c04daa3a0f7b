"""The one reader of tables. It streams CSV, TSV, xlsx, JSON, JSON Lines and Parquet files."""

import json
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, pairwise, zip_longest
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TextIO
from zipfile import BadZipFile

from make24.language import _
from make24.model.errors import InputError, quoted
from make24.tables import separated, text
from make24.tables.cells import Row, distinct_names, is_blank
from make24.tables.documents import Scanner
from make24.tables.nesting import paths_of
from make24.tables.writing import format_of

_ROWS_ABOVE_HEADER = 50
_RAW = "raw"  # the column that keeps a line which could not be split
_first_value = json.JSONDecoder().raw_decode  # on a short line, `loads` takes half as long again


class NoHeaderError(InputError):
    """The columns that are needed were not found."""


class ColumnFinder(Protocol):
    """What the caller knows about the columns that it wants."""

    def roles_of(self, names: tuple[str, ...]) -> Any:
        """What each of these columns holds, or None if the names are no header."""

    def what_is_missing(self, rows: Iterable[tuple[str, ...]]) -> str:
        """Why none of these rows is a header."""

    def typed_columns(self, roles: Any) -> Container[str | None]:
        """Those in which a formula is itself the content."""

    def is_summary(self, roles: Any) -> bool:
        """Whether such a sheet may only sum up another."""

    def is_shared(self, path: str) -> bool:
        """Whether this value of a JSON document holds for each of its rows."""


class Record(NamedTuple):
    number: int  # as a spreadsheet or an editor shows it
    row: Row
    roles: Any  # from the ColumnFinder, or None
    fault: str = ""
    size: int = 0  # of its text, where a row may be huge


class Header(NamedTuple):
    number: int
    names: list[str]
    roles: Any
    delimiter: str = ""


@dataclass
class Table:
    """A file that can be read more than once."""

    path: Path
    finder: ColumnFinder
    named_encoding: str | None = None
    sheet: str | None = None
    header: Header | None = None  # once reading has begun, if the format has one
    _tried: list[tuple[str, ...]] = field(default_factory=list)

    def check_options(self) -> None:
        kind = format_of(self.path)
        if self.sheet and kind not in ("xlsx", "json"):
            raise InputError(_("This file has no sheets, so leave out --sheet."))
        if self.named_encoding and kind in ("xlsx", "parquet"):
            raise InputError(_("This is no text file, so leave out --encoding."))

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
        readers = {
            "jsonl": self._lines,
            "json": self._document,
            "xlsx": self._workbook,
            "parquet": self._parquet,
        }
        try:
            yield from readers.get(format_of(self.path), self._separated)()
        except UnicodeError as error:
            raise self._damaged(error) from None

    def _lines(self) -> Iterator[Record]:
        with self.opened() as file:
            for number, line in enumerate(file, 1):
                bare = line.strip("\ufeff \t\r\n")
                try:
                    row, size = _first_value(bare)
                except (ValueError, RecursionError):
                    row, size = None, 0
                if isinstance(row, dict) and size == len(bare):
                    yield self._record(number, row, size)
                elif line.strip():
                    fault = _("The line is not a JSON object.")
                    yield Record(number, {_RAW: line.rstrip("\r\n")}, None, fault)

    def _record(self, number: int, row: Row, size: int) -> Record:
        """In JSON, each row has its own columns."""
        paths = tuple(paths_of(row))
        roles = self.finder.roles_of(paths)
        return Record(
            number, row, roles, "" if roles else self.finder.what_is_missing([paths]), size
        )

    def _document(self) -> Iterator[Record]:
        try:
            path, shared = self._rows_path()
            with self.opened() as file:
                scanner = Scanner(file)
                if path is None:  # it is one row, or JSON Lines under another name
                    items = iter(lambda: scanner.value() if scanner.peek() else None, None)
                else:
                    items = (p[2:] for p in scanner.pieces() if p.is_item and p.path == path)
                for number, (item, size) in enumerate(items, 1):
                    row = item if isinstance(item, dict) else {"numbers": item}
                    yield self._record(
                        number, row | {n: shared[n] for n in shared if n not in row}, size
                    )
        except InputError:
            raise
        except (ValueError, RecursionError) as error:
            raise self._damaged(error) from None

    def _rows_path(self) -> tuple[str | None, Row]:
        """Which array holds the rows, and what the document says of all of them."""
        firsts: dict[str, Row] = {}
        outside: Row = {}
        with self.opened() as file:
            scanner = Scanner(file)
            if scanner.peek() == "[":
                return "", {}
            for path, is_item, value, _size in scanner.pieces() if scanner.peek() else ():
                if is_item and isinstance(value, dict):
                    firsts.setdefault(path, value)
                elif not is_item and self.finder.is_shared(path):
                    outside[path] = value
            if scanner.peek():
                return None, {}
        firsts = {path: row for path, row in firsts.items() if self.sheet in (None, path)}
        fitting = [path for path, row in firsts.items() if self._record(0, row, 0).roles]
        if len(fitting) > 1:
            message = _("Several lists hold answers: {names}. Choose one with --sheet.")
            raise InputError(message.format(names=", ".join(map(quoted, fitting[:10]))))
        other = max(
            (path for path in firsts if "role" not in firsts[path]),
            key=lambda path: len(firsts[path]),
            default=None,
        )
        return next(iter(fitting), other), outside

    def _separated(self) -> Iterator[Record]:
        for delimiter in separated.DELIMITERS:
            with self.opened() as file:
                lines = separated.split(file, delimiter)
                rows = enumerate((raw if cells is None else cells for cells, raw in lines), 1)
                top = list(islice(rows, _ROWS_ABOVE_HEADER))
                if header := self._header(top):
                    below = chain(top[header.number :], rows)
                    yield from self._below(header._replace(delimiter=delimiter), below)
                    return
        raise self.no_header()

    def _workbook(self) -> Iterator[Record]:
        from make24.tables.xlsx_reading import sheets

        try:
            with sheets(self.path) as book:
                headers = {
                    title: header
                    for title, sheet in book.items()
                    if self.sheet in (None, title)
                    if (header := self._header(enumerate(sheet.rows(), 1)))
                }
                if not headers:
                    raise self.no_header()
                # A grid of marks may stand beside the answers that it sums up.
                headers = {
                    t: h for t, h in headers.items() if not self.finder.is_summary(h.roles)
                } or headers
                if len(headers) > 1:
                    message = _("Several sheets hold answers: {names}. Choose one with --sheet.")
                    raise InputError(message.format(names=", ".join(map(quoted, headers))))
                title, header = headers.popitem()
                typed = self.finder.typed_columns(header.roles)
                answers = {i for i, name in enumerate(header.names) if name in typed}
                rows = enumerate(book[title].filled(answers), 1)
                yield from self._below(header, islice(rows, header.number, None))
        except (BadZipFile, KeyError, SyntaxError) as error:
            raise self._damaged(error) from None

    def _parquet(self) -> Iterator[Record]:
        from make24.tables import parquet

        try:
            names, rows = parquet.names(self.path), parquet.rows(self.path)
            first = list(islice(rows, 1))
            self.header = self._header([(0, names), *((1, list(row.values())) for row in first)], 1)
            if self.header is None:
                raise self.no_header()
            for number, row in enumerate(chain(first, rows), 1):
                yield Record(number, row, self.header.roles)
        except parquet.Damage as error:
            raise self._damaged(error) from None

    def _header(
        self, rows: Iterable[tuple[int, Sequence[Any]]], most: int = _ROWS_ABOVE_HEADER
    ) -> Header | None:
        """The row below shows what is nested in each column."""
        for (number, cells), (_next, below) in islice(pairwise(chain(rows, [(0, ())])), most):
            names = [] if isinstance(cells, str) else distinct_names(cells)
            paths = tuple(paths_of(dict(zip_longest(names, below[: len(names)]))))
            if roles := self.finder.roles_of(paths):
                return Header(number, names, roles)
            self._tried.append(paths)
        return None

    def no_header(self) -> NoHeaderError:
        return NoHeaderError(self.finder.what_is_missing(self._tried))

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
