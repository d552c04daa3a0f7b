"""Writing a table back with more columns, and with all that it held."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from make24.engine.model.errors import InputError
from make24.grading.tables import separated, text
from make24.grading.tables.cells import Batches, LongCellError, Notes, Row, make_room
from make24.grading.tables.reading import Record, Table
from make24.grading.tables.replacing import is_same_file, replacing
from make24.grading.tables.writing import FORMATS, format_of, write_table

Added = list[tuple[Record, Row]]


def can_extend_in_place(path: Path, output: Path) -> bool:
    """A workbook would lose its other sheets and its styles, and a JSON document its other keys."""
    kind = FORMATS.get(path.suffix.lower())
    is_same_kind = kind == FORMATS.get(output.suffix.lower())
    return (
        is_same_kind and kind in ("csv", "tsv", "jsonl", "parquet") and is_same_file(path, output)
    )


def write_extended(
    tables: list[Table], output: Path, example: Row, batches: Iterable[Added], notes: Notes = list
) -> None:
    """Each record gets cells like those of the example."""
    kind, table = format_of(output), tables[0]
    if kind == "parquet" == format_of(table.path) and len(tables) == 1:
        from make24.grading.tables import parquet

        first = next(batches := iter(batches))  # which refuses a damaged file
        cells = (
            list(added.values()) for batch in chain([first], batches) for _record, added in batch
        )
        with replacing(output) as draft:
            parquet.extend(table.path, draft, example, cells)
    elif kind in ("csv", "tsv") and is_same_file(table.path, output):
        with replacing(output) as draft, text.opened(draft, table.encoding, "w") as file:
            file.writelines(_lines(table, example, chain.from_iterable(batches)))
    elif kind in ("json", "jsonl"):
        write_table(output, [], _rows(batches))
    else:
        # A header needs every column before the first row, so the files are read once beforehand.
        found = dict.fromkeys(name for each in tables for record in each for name in record.row)
        names = [
            *make_room(found or (table.header.names if table.header else []), example),
            *example,
        ]
        if kind == "xlsx":
            _write_workbook(output, names, batches, notes)
        else:
            write_table(output, names, _rows(batches), for_excel=True)


def _rows(batches: Iterable[Added]) -> Batches:
    return ([_extended(record.row, added) for record, added in batch] for batch in batches)


def _write_workbook(output: Path, names: list[str], batches: Iterable[Added], notes: Notes) -> None:
    """One row at a time, so that a cell which is too long can be traced to its record."""
    latest = Record(0, {}, None)

    def rows() -> Batches:
        nonlocal latest
        for record, added in chain.from_iterable(batches):
            latest = record
            yield [_extended(record.row, added)]

    try:
        write_table(output, names, rows(), notes=notes)
    except LongCellError as error:
        raise InputError(latest.about(error)) from None


def _extended(row: Row, added: Row) -> Row:
    if not row.keys().isdisjoint(added):
        row = dict(zip(make_room(row, added), row.values(), strict=True))
    return row | added


def _lines(table: Table, example: Row, added: Iterator[tuple[Record, Row]]) -> Iterator[str]:
    """Titles, blank rows, quotes, the separator and the encoding all stay."""
    waiting = next(added, None)
    assert table.header, "reading has begun"
    place, names, _roles, _columns, delimiter = table.header
    with table.opened() as file:
        for number, line in enumerate(separated.split(file, delimiter), 1):
            cells: Iterable[object] = ()
            if number == place and line.cells:
                cells, renamed = example, make_room(line.cells, example)
                if renamed != line.cells:
                    ending = line.raw[len(line.raw.rstrip("\r\n")) :]
                    line = separated.TextRow(renamed, separated.joined(renamed, delimiter) + ending)
            elif waiting and waiting[0].number == number:
                cells, waiting = waiting[1].values(), next(added, None)
            yield (
                separated.extended(line, len(names), cells, delimiter, table.encoding)
                if cells
                else line.raw
            )
