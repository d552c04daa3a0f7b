"""Writing rows as CSV, TSV, JSON, JSON Lines, xlsx or Parquet, a batch at a time."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from make24.engine.model.errors import InputError, quoted
from make24.extras import require
from make24.grading.tables import separated
from make24.grading.tables.cells import Batches, Notes, Row, as_json
from make24.grading.tables.replacing import replacing
from make24.language import _

FORMATS = {
    ".csv": "csv", ".txt": "csv", ".tsv": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl",
    ".json": "json", ".xlsx": "xlsx", ".parquet": "parquet",
}  # fmt: skip


def format_of(path: Path) -> str:
    kind = FORMATS.get(path.suffix.lower())
    if kind is None:
        message = _("The name {name} must end in .csv, .tsv, .xlsx, .json, .jsonl or .parquet.")
        raise InputError(message.format(name=quoted(path.name)))
    if kind in ("xlsx", "parquet"):
        require("data", *(("openpyxl", "xlsxwriter") if kind == "xlsx" else ("pyarrow",)))
    return kind


def write_table(
    path: Path,
    columns: Sequence[str],
    batches: Batches,
    *,
    for_excel: bool = False,
    notes: Notes = list,
    example: Row | None = None,
) -> None:
    """`for_excel` starts CSV with the byte-order mark without which Excel garbles Chinese.

    A workbook gets a sheet for any `notes`, which are asked for after its last row. Parquet
    takes a type from the `example` for a column that has only nulls.
    """
    kind = format_of(path)
    grid = chain([columns], (map(row.get, columns) for batch in batches for row in batch))
    with replacing(path) as draft:
        if kind in ("json", "jsonl"):
            # A lone surrogate can only stand in a string, where its backslash form is valid JSON.
            with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
                file.writelines((_array if kind == "json" else _lines)(batches))
        elif kind == "xlsx":
            from make24.grading.tables import xlsx_writing

            xlsx_writing.write(draft, grid, notes)
        elif kind == "parquet":
            from make24.grading.tables import parquet

            parquet.write(draft, columns, batches, example or {})
        else:
            encoding = "utf-8-sig" if for_excel else "utf-8"
            separated.write(draft, grid, "\t" if kind == "tsv" else ",", encoding)


def _lines(batches: Batches) -> Iterator[str]:
    """To encode a batch at once is twice as quick. A mark after each row shows where it ends."""
    mark = os.urandom(8).hex()
    for batch in filter(None, batches):
        text = as_json([item for row in batch for item in (row, mark)])
        yield f"{text[1:-1]}, ".replace(f', "{mark}", ', "\n")


def _array(batches: Batches) -> Iterator[str]:
    yield "["
    for count, row in enumerate(chain.from_iterable(batches)):
        yield f"{',' if count else ''}\n{as_json(row)}"
    yield "\n]\n"
