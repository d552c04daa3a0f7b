"""The one reader of tables. It streams CSV, TSV, xlsx, JSON, JSON Lines and Parquet files."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, pairwise, zip_longest
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TextIO

from make24.engine.model.errors import InputError, damaged, printable_text, quoted
from make24.engine.notation.characters import plain_signs
from make24.grading.tables import separated, text
from make24.grading.tables.cells import Row, distinct_names, is_blank
from make24.grading.tables.documents import Scanner, TooDeepError
from make24.grading.tables.nesting import MOST_LEVELS, is_too_deep, paths_of
from make24.grading.tables.writing import FORMATS, format_of
from make24.language import _, choose_with, control, enumerated, no_effect, sentences

_ROWS_ABOVE_HEADER, _CELLS_ABOVE_HEADER = 50, 5000
_RAW = "raw"  # the column that keeps a line which could not be split
_first_value = json.JSONDecoder().raw_decode  # on a short line, `loads` takes half as long again
# A row of a grid: its number, and its cells by the number of their column.
_GridRow = tuple[int, dict[int, Any]]


class NoHeaderError(InputError):
    """The columns that are needed were not found."""


class ColumnFinder(Protocol):
    """What the caller knows about the columns that it wants."""

    def roles_of(self, names: tuple[str, ...]) -> Any:
        """What each of these columns holds, or None if the names are no header."""

    def what_is_missing(self, rows: Iterable[tuple[str, ...]]) -> str:
        """Why none of these rows is a header."""

    def typed_columns(self, roles: Any) -> Iterable[str]:
        """Those in which a formula is itself the content."""

    def priority(self, roles: Any) -> int:
        """Of several sheets that fit, only those with the highest are considered."""

    def looks_inside(self, name: str, text: str) -> bool:
        """Whether the object that this column's cell holds as text may have such columns."""

    def is_shared(self, path: str) -> bool:
        """Whether this value of a JSON document holds for each of its rows."""


class Record(NamedTuple):
    number: int  # as a spreadsheet or an editor shows it
    row: Row
    roles: Any  # from the ColumnFinder, or None
    fault: str = ""
    size: int = 0  # of its text, where a row may be huge
    label: str = ""  # of its table, where several are read as one

    @property
    def place(self) -> str:
        place = _("Row {number}").format(number=self.number)
        return f"{printable_text(self.label)}, {place}" if self.label else place

    def about(self, message: object) -> str:
        return _("{place}: {message}").format(place=self.place, message=message)


class Header(NamedTuple):
    number: int
    names: list[str]
    roles: Any
    columns: list[int]  # the number of each name's column
    delimiter: str = ""


@dataclass
class Table:
    """A file that can be read more than once."""

    path: Path
    finder: ColumnFinder
    named_encoding: str | None = None
    named_sheet: str | None = None
    label: str = ""
    sheet: str | None = None  # once reading has begun, the one that the rows are from
    header: Header | None = None  # once reading has begun, if the format has one
    tried: list[tuple[str, ...]] = field(default_factory=list)  # rows that were no header
    _has_sheets: bool = False
    # Most rows of JSON have the columns of the row before.
    _last_roles: tuple[tuple[str, ...] | None, Any] = (None, None)

    def check(self) -> None:
        """Refuses a file of an unknown kind, or an empty one."""
        format_of(self.path)
        if self.path.stat().st_size < 20 and text.is_empty(self.path.read_bytes()):
            message = _("{name} is empty. Save or download it again.")
            raise InputError(message.format(name=quoted(self.path.name)))

    @cached_property
    def encoding(self) -> str:
        is_json = FORMATS.get(self.path.suffix.lower()) in ("json", "jsonl")
        return text.encoding_of(self.path, self.named_encoding, is_json)

    def opened(self) -> TextIO:
        return text.opened(self.path, self.encoding)

    def unused_options(self) -> list[str]:
        """Once reading has begun, a warning for each option that this file has no use for."""
        warnings = []
        if self.named_sheet and not self._has_sheets:
            warnings.append(no_effect("sheet", _("This file has no sheets.")))
        if self.named_encoding and format_of(self.path) in ("xlsx", "parquet"):
            warnings.append(no_effect("encoding", _("No text file is read.")))
        return warnings

    def encoding_note(self) -> str:
        """Only Unicode can be told for certain."""
        is_text = self.header and self.header.delimiter
        if not is_text or self.named_encoding or "utf" in self.encoding:
            return ""
        message = _("The file was read as {encoding}. If names look wrong, set {control}.")
        return message.format(encoding=self.encoding, control=control("encoding"))

    def no_header(self) -> NoHeaderError:
        return NoHeaderError(self.finder.what_is_missing(self.tried))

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
            raise damaged(self.path.name, error) from None

    def _unsplit(self, number: int, raw: str, fault: str) -> Record:
        return Record(number, {_RAW: raw.rstrip("\r\n")}, None, fault, len(raw), self.label)

    def _lines(self) -> Iterator[Record]:
        with self.opened() as file:
            for number, line in enumerate(file, 1):
                try:
                    row = _value_of(line)
                except ValueError:
                    row = None
                except RecursionError:
                    yield self._unsplit(number, line, _too_deep())
                    continue
                if isinstance(row, dict):
                    yield self._record(number, row, line.strip())
                elif line.strip():
                    yield self._unsplit(number, line, _("The line is not a JSON object."))

    def _record(self, number: int, row: Row, source: str) -> Record:
        """In JSON, each row has its own columns."""
        if is_too_deep(row, source):
            return self._unsplit(number, source, _too_deep())
        # With no second brace, nothing is nested, even in a text.
        is_flat = source.rfind("{") == 0 and "\\u007b" not in source
        paths = tuple(row if is_flat else paths_of(row, self.finder.looks_inside))
        if paths != self._last_roles[0]:
            self._last_roles = paths, self.finder.roles_of(paths)
        roles = self._last_roles[1]
        fault = "" if roles else self.finder.what_is_missing([paths])
        return Record(number, row, roles, fault, len(source), self.label)

    def _document(self) -> Iterator[Record]:
        try:
            path, shared = self._rows_path()
            with self.opened() as file:
                for number, (item, source) in enumerate(Scanner(file).items(path), 1):
                    row = item if isinstance(item, dict) else {"numbers": item}
                    row |= {name: shared[name] for name in shared if name not in row}
                    yield self._record(number, row, source)
        except TooDeepError as error:
            raise InputError(Record(error.row, {}, None).about(_too_deep())) from None
        except InputError:
            raise
        except ValueError as error:
            raise damaged(self.path.name, error) from None

    def _rows_path(self) -> tuple[str | None, Row]:
        """Which array holds the rows, and what the document says of all of them."""
        firsts: dict[str, Row] = {}
        outside: Row = {}
        with self.opened() as file:
            scanner = Scanner(file)
            if scanner.peek() == "[":
                return "", {}
            for path, is_item, value, _text in scanner.pieces() if scanner.peek() else ():
                if is_item and isinstance(value, dict):
                    firsts.setdefault(path, value)
                elif not is_item and self.finder.is_shared(path):
                    outside[path.removeprefix("eval.")] = value  # Inspect keeps the model there
            if scanner.peek():
                return None, {}
        firsts = self._choose_sheet(firsts)
        fitting = [path for path, row in firsts.items() if self._record(0, row, "").roles]
        if len(fitting) > 1:
            raise _several(fitting)
        others = [path for path in firsts if "role" not in firsts[path]]
        widest = max(others, key=lambda path: len(firsts[path]), default=None)
        return next(iter(fitting), widest), outside

    def _choose_sheet(self, sheets: dict[str, Any]) -> dict[str, Any]:
        self._has_sheets = True
        if not self.named_sheet:
            return sheets
        if self.named_sheet not in sheets:
            message = _("There is no sheet called {name}. The file has {names}.")
            raise InputError(message.format(name=quoted(self.named_sheet), names=_listed(sheets)))
        self.sheet = self.named_sheet
        return {self.sheet: sheets[self.sheet]}

    def _separated(self) -> Iterator[Record]:
        for delimiter in separated.DELIMITERS:
            with self.opened() as file:
                lines = enumerate(separated.split(file, delimiter), 1)
                top = list(islice(lines, _ROWS_ABOVE_HEADER))
                grid = [(number, dict(enumerate(line.cells or (), 1))) for number, line in top]
                if header := self._header(grid):
                    self.header = header._replace(delimiter=delimiter)
                    yield from self._below_text(self.header, chain(top[header.number :], lines))
                    return
        raise self.no_header()

    def _below_text(
        self, header: Header, lines: Iterable[tuple[int, separated.TextRow]]
    ) -> Iterator[Record]:
        names = header.names
        for number, (cells, raw) in lines:
            if cells is None:
                yield self._unsplit(number, raw, _("A quotation mark has no partner."))
            elif not all(map(is_blank, cells)) and not _repeats(cells, names):
                row = dict(zip_longest(names, cells[: len(names)]))
                extra = _unheaded(enumerate(cells[len(names) :], len(names) + 1))
                # In a text file, cells beyond the header mean that the others have shifted.
                fault = _("The row has more cells than the header.") if extra else ""
                may_nest = "{" in raw and ("':" in raw or '":' in raw or " :" in raw)
                roles = self._roles_in(row, header) if may_nest else header.roles
                yield Record(number, row | extra, roles, fault, len(raw), self.label)

    def _roles_in(self, row: Row, header: Header) -> Any:
        """As in JSON, the objects in each row have their own columns."""
        finder = self.finder
        for name, cell in row.items():
            is_object = type(cell) is str and cell[:1] == "{"
            if is_object and finder.looks_inside(name, cell):
                if name in finder.typed_columns(header.roles):
                    continue
                return finder.roles_of(tuple(paths_of(row, finder.looks_inside))) or header.roles
        return header.roles

    def _workbook(self) -> Iterator[Record]:
        from make24.grading.tables.xlsx_reading import sheets

        with sheets(self.path) as book:
            headers = {
                title: header
                for title, sheet in self._choose_sheet(book).items()
                if (header := self._header(list(islice(sheet.rows(), _ROWS_ABOVE_HEADER))))
            }
            if not headers:
                raise self.no_header()
            best = max(self.finder.priority(header.roles) for header in headers.values())
            titles = [t for t in headers if self.finder.priority(headers[t].roles) == best]
            if len(titles) > 1:
                raise _several(titles)
            self.sheet = titles[0]
            self.header = header = headers[self.sheet]
            columns = dict(zip(header.names, header.columns, strict=True))
            typed = {columns[n] for n in self.finder.typed_columns(header.roles) if n in columns}
            for number, cells in book[self.sheet].filled(typed):
                row = {name: cells.pop(column, None) for name, column in columns.items()}
                if number > header.number and list(row.values()) != header.names:
                    roles = self._roles_in(row, header)
                    yield Record(number, row | _unheaded(cells.items()), roles, label=self.label)

    def _parquet(self) -> Iterator[Record]:
        from make24.grading.tables import parquet

        names, rows = parquet.names(self.path), parquet.rows(self.path)
        first = list(islice(rows, 1))
        below = dict(enumerate(first[0].values(), 1)) if first else {}
        self.header = self._as_header(
            (0, dict(enumerate(names, 1))), below, range(1, len(names) + 1)
        )
        if self.header is None:
            raise self.no_header()
        for number, row in enumerate(chain(first, rows), 1):
            yield Record(number, row, self.header.roles, label=self.label)

    def _header(self, top: list[_GridRow]) -> Header | None:
        """A column counts only if it holds something: a workbook may format thousands more."""
        used = sorted({n for _number, row in top for n, cell in row.items() if cell is not None})
        objects = {
            n: cell for _number, row in top[::-1] for n, cell in row.items() if str(cell)[:1] == "{"
        }
        above = 0
        for row, (_next, below) in pairwise([*top, (0, {})]):
            later = {n: cell for n, cell in objects.items() if is_blank(below.get(n))}
            if header := self._as_header(row, below | later, used):
                return header
            above += sum(not is_blank(cell) for cell in row[1].values())
            if above > _CELLS_ABOVE_HEADER:
                break
        return None

    def _as_header(
        self, row: _GridRow, below: dict[int, Any], used: Iterable[int]
    ) -> Header | None:
        """The row below shows what is nested in each column."""
        number, cells = row
        last = max(cells, default=0)
        columns = [column for column in used if column <= last]
        names = distinct_names((column, cells.get(column)) for column in columns)
        first = dict(zip(names, map(below.get, columns), strict=True))
        paths = tuple(paths_of(first, self.finder.looks_inside))
        if roles := self.finder.roles_of(paths):
            return Header(number, names, roles, columns)
        self.tried.append(paths)
        return None


def _value_of(line: str) -> Any:
    if line.startswith("{"):
        value, size = _first_value(line)
        if not line[size:].strip():
            return value
    # Files that were joined have a byte-order mark inside, which `loads` accepts only in bytes.
    return json.loads(line.encode(errors="surrogatepass"))


def _repeats(cells: Sequence[str], names: list[str]) -> bool:
    """Files that were joined have the header again, perhaps after an invisible character."""
    return cells[1:] == names[1:] and plain_signs(cells[0]).strip('"') == plain_signs(names[0])


def _unheaded(cells: Iterable[tuple[int, Any]]) -> Row:
    return {f"({column})": cell for column, cell in cells if not is_blank(cell)}


def _listed(names: Iterable[str]) -> str:
    return enumerated(map(quoted, islice(names, 10)))


def _several(names: list[str]) -> InputError:
    message = _("Several sheets could be meant: {names}.").format(names=_listed(names))
    return InputError(sentences(message, choose_with("sheet")))


def _too_deep() -> str:
    return _("It is nested more than {limit} deep.").format(limit=MOST_LEVELS)
