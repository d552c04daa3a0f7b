"""Writing a table back with more columns, and with all that it held."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from make24.language import _
from make24.model.errors import InputError
from make24.tables import separated, text
from make24.tables.cells import Row, make_room
from make24.tables.reading import Record, Table
from make24.tables.replacing import replacing
from make24.tables.writing import format_of, write_table

Added = list[tuple[Record, Row]]


def write_extended(table: Table, output: Path, example: Row, batches: Iterable[Added]) -> None:
    """Each record gets cells like those of the example."""
    kind, in_place = format_of(output), output.exists() and output.samefile(table.path)
    if kind == "xlsx" and in_place:
        raise InputError(
            _("Write to another file: this one would lose its other sheets and styles.")
        )
    if kind == "json" and in_place:
        raise InputError(_("Write to another file: this one would be lost."))
    if kind == "parquet" == format_of(table.path):
        from make24.tables import parquet

        first = next(batches := iter(batches))  # which refuses a damaged file
        cells = (
            list(added.values()) for batch in chain([first], batches) for _record, added in batch
        )
        with replacing(output) as draft:
            parquet.extend(table.path, draft, example, cells)
    elif kind in ("csv", "tsv") and in_place:
        with replacing(output) as draft, text.opened(draft, table.encoding, "w") as file:
            file.writelines(_lines(table, example, chain.from_iterable(batches)))
    else:
        # A header needs every column before the first row, so the file is read once beforehand.
        found = (
            dict.fromkeys(name for record in table for name in record.row)
            if kind not in ("json", "jsonl")
            else {}
        )
        names = make_room(found or (table.header.names if table.header else []), example)
        rows = ([_extended(record.row, added) for record, added in batch] for batch in batches)
        write_table(output, [*names, *example], rows, for_excel=True)


def _extended(row: Row, added: Row) -> Row:
    if not row.keys().isdisjoint(added):
        row = dict(zip(make_room(row, added), row.values(), strict=True))
    return row | added


def _lines(table: Table, example: Row, added: Iterator[tuple[Record, Row]]) -> Iterator[str]:
    """Titles, blank rows, quotes, the separator and the encoding all stay."""
    waiting = next(added, None)
    assert table.header, "reading has begun"
    place, names, _roles, delimiter = table.header
    with table.opened() as file:
        for number, line in enumerate(separated.split(file, delimiter), 1):
            cells: Iterable[object] = ()
            if number == place and line.cells:
                cells, renamed = example, make_room(line.cells, example)
                if renamed != line.cells:
                    ending = line.raw[len(line.raw.rstrip("\r\n")) :]
                    line = separated.Line(renamed, separated.joined(renamed, delimiter) + ending)
            elif waiting and waiting[0].number == number:
                cells, waiting = waiting[1].values(), next(added, None)
            yield (
                separated.extended(line, len(names), cells, delimiter, table.encoding)
                if cells
                else line.raw
            )
