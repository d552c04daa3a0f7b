"""Writing rows as CSV, TSV, JSON Lines, xlsx or Parquet, a batch at a time."""

import csv
import json
import pickle
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time, timedelta
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from make24.bulk.files import replacing
from make24.language import _
from make24.model.errors import InputError, quoted
from make24.model.extras import require

Row = dict[str, Any]
Batches = Iterable[list[Row]]
# Each column's name, with its Arrow type where that is known.
Columns = Mapping[str, Any]

_FORMATS = {
    ".csv": "csv", ".txt": "csv", ".tsv": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl",
    ".xlsx": "xlsx", ".parquet": "parquet",
}  # fmt: skip
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_XLSX_ROWS, _XLSX_CHARACTERS = 1_048_576, 32_767
_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str).encode


def format_of(path: Path) -> str:
    kind = _FORMATS.get(path.suffix.lower())
    if kind is None:
        message = _("The name {name} must end in .csv, .tsv, .xlsx, .jsonl or .parquet.")
        raise InputError(message.format(name=quoted(path.name)))
    if kind in ("xlsx", "parquet"):
        require("data", "openpyxl" if kind == "xlsx" else "pyarrow")
    return kind


def write_table(path: Path, columns: Columns, batches: Batches, *, for_excel: bool = False) -> None:
    """`for_excel` starts CSV with the byte-order mark without which Excel garbles Chinese."""
    encoding = "utf-8-sig" if for_excel else "utf-8"
    write = {
        "csv": partial(_write_separated, delimiter=",", encoding=encoding),
        "tsv": partial(_write_separated, delimiter="\t", encoding=encoding),
        "jsonl": _write_lines,
        "xlsx": _write_workbook,
        "parquet": _write_parquet,
    }[format_of(path)]
    with replacing(path) as draft:
        write(draft, columns, batches)  # type: ignore[operator]


def _write_lines(path: Path, columns: Columns, batches: Batches) -> None:
    # A lone surrogate can only stand in a string, where its backslash form is valid JSON.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        for batch in batches:
            file.writelines([_json(row) + "\n" for row in batch])


def _grid(columns: Columns, batches: Batches) -> Iterator[Iterable[Any]]:
    yield columns
    for row in chain.from_iterable(batches):
        yield map(row.get, columns)


def _write_separated(
    path: Path, columns: Columns, batches: Batches, *, delimiter: str, encoding: str
) -> None:
    def cell(value: object) -> object:
        if isinstance(value, str):
            return "'" + value if value.startswith(_FORMULA_STARTS) else value
        return _json(value) if isinstance(value, list | dict) else value

    with path.open("w", encoding=encoding, errors="backslashreplace", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(
            map(cell, values) for values in _grid(columns, batches)
        )


def _write_workbook(path: Path, columns: Columns, batches: Batches) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"

    def cell(value: object) -> object:
        # A spreadsheet keeps 15 digits of a number, and no time zone.
        exact = isinstance(value, int) and abs(value) < 10**15
        dated = isinstance(value, date | time | timedelta) and not getattr(value, "tzinfo", None)
        if value is None or exact or dated or isinstance(value, float):
            return value
        text = _text(value)
        if len(text) > _XLSX_CHARACTERS:
            raise InputError(_("This is too much for an xlsx file. Write .csv or .jsonl."))
        written = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text))
        written.data_type = "s"  # never a formula
        written.quotePrefix = text.startswith(_FORMULA_STARTS)
        return written

    try:
        for number, values in enumerate(_grid(columns, batches), 1):
            if number > _XLSX_ROWS:
                raise InputError(_("This is too much for an xlsx file. Write .csv or .jsonl."))
            sheet.append([cell(value) for value in values])
    finally:
        book.save(path)  # the only way to close the sheet's temporary file


def _text(value: object) -> str:
    text = _json(value) if isinstance(value, list | dict) else str(value)
    return text.encode(errors="backslashreplace").decode()


def _write_parquet(path: Path, columns: Columns, batches: Batches) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def joint_type(known: Any, values: list[Any]) -> Any:
        try:
            schemas = [pa.schema({"": kind}) for kind in (known, pa.array(values).type)]
            return pa.unify_schemas(schemas, promote_options="permissive").types[0]
        except (pa.ArrowException, OverflowError, UnicodeError):
            return pa.string()

    def array(values: list[Any], kind: Any) -> Any:
        if kind == pa.string():
            values = [None if value is None else _text(value) for value in values]
        return pa.array(values, kind)

    # A column's type is known only after its last row, so the batches wait in a spool.
    types = {name: kind or pa.null() for name, kind in columns.items()}
    with TemporaryFile(dir=path.parent) as spool:
        count = 0
        for batch in batches:
            count += 1
            cells = {name: [row.get(name) for row in batch] for name in columns}
            types |= {n: joint_type(types[n], cells[n]) for n in columns if columns[n] is None}
            pickle.dump(cells, spool)
        spool.seek(0)
        try:
            with pq.ParquetWriter(path, pa.schema(types)) as writer:
                for _batch in range(count):
                    cells = pickle.load(spool)
                    writer.write_table(pa.table({n: array(cells[n], types[n]) for n in columns}))
        except pa.ArrowException as error:
            raise InputError(f"Parquet cannot hold these rows: {error}") from None
