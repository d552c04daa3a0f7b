"""CSV and its relatives."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TextIO

from make24.engine.model.errors import InputError
from make24.engine.notation.characters import ASCII_SIGNS
from make24.grading.tables.cells import as_json, guarded
from make24.language import _

DELIMITERS = ",;\t|，"

_LONGEST_CELL = 1 << 24


class TextRow(NamedTuple):
    cells: Sequence[str] | None  # None if an open quote would swallow the rows after it
    raw: str


def split(file: TextIO, delimiter: str) -> Iterator[TextRow]:
    csv.field_size_limit(_LONGEST_CELL)
    again: deque[str] = deque()
    taken: list[str] = []

    def lines() -> Iterator[str]:
        while line := again.popleft() if again else file.readline():
            taken.append(line)
            yield line

    while True:
        try:
            rows = csv.reader(lines(), delimiter=delimiter, strict=True, skipinitialspace=True)
            for cells in rows:
                yield TextRow(cells, "".join(taken))
                taken.clear()
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield TextRow(None, taken[0])
            taken.clear()


def write(path: Path, grid: Iterable[Iterable[object]], delimiter: str, encoding: str) -> None:
    with path.open("w", encoding=encoding, errors="backslashreplace", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(map(_cell, row) for row in grid)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return guarded(value)
    return as_json(value) if isinstance(value, list | dict) else value


def joined(cells: Iterable[object], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerow(cells)
    return text.getvalue().removesuffix("\r\n")


def extended(
    line: TextRow, width: int, added: Iterable[object], delimiter: str, encoding: str
) -> str:
    """The line as it was saved, with more cells after the first `width`."""
    if line.cells is None:
        return line.raw
    body = line.raw.rstrip("\r\n")
    ending = line.raw[len(body) :]
    if not any(line.cells[width:]):
        body = body.removesuffix(delimiter * (len(line.cells) - width))
    tail = joined(map(_cell, added), delimiter)
    encoded = tail.encode(encoding, ASCII_SIGNS).decode(encoding)
    if encoded.count("?") > tail.count("?") + 3:
        raise InputError(_("This file's encoding cannot hold the messages. Write to another file."))
    return body + delimiter * max(width - len(line.cells) + 1, 1) + encoded + ending
