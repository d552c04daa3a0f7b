"""Which hands make which targets, counted over very many hands."""

import heapq
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from operator import add

from make24 import search
from make24.files.cells import Row
from make24.files.workers import Workers, chunked
from make24.model.numbers import Number
from make24.model.rules import Rules

COLUMNS = ("numbers", "solvable", "reachable")

_MOST_LISTED = 5
_MOST_CELLS = 1 << 24
# Hands in one chunk share their tables, so a chunk is as large as a second or so allows.
_CHUNK_SIZES = {
    "native": {4: 100_000, 5: 20_000, 6: 2_000, 7: 200},
    "python": {4: 2_000, 5: 200, 6: 5},
}


@dataclass
class Tally:
    targets: range
    hands: int = 0
    makers: list[int] = field(default_factory=list)  # for each target, the hands that make it
    versatile: list[tuple[int, tuple[Number, ...]]] = field(default_factory=list)

    def include(self, other: "Tally") -> None:
        self.hands += other.hands
        self.makers = list(map(add, self.makers, other.makers)) if self.makers else other.makers
        self.versatile = _most_versatile(self.versatile + other.versatile)

    def hardest(self) -> list[tuple[int, int]]:
        """The targets that fewest hands make, each after that number of hands."""
        return heapq.nsmallest(_MOST_LISTED, zip(self.makers, self.targets, strict=True))


def tallies(
    hands: Iterable[tuple[Number, ...]],
    size: int,
    count: int,
    targets: range,
    rules: Rules,
    workers: Workers,
    *,
    megabytes: int,
    with_rows: bool,
) -> Iterator[tuple[Tally, list[Row]]]:
    """A tally for each chunk of `count` hands of `size` cards, in order."""
    chunk = _CHUNK_SIZES[search.engine_name()].get(max(size, 4), 1)
    if not rules.is_basic:
        chunk = 2000 if size <= 4 else 20
    elif not rules.fractions and size <= 6 and search.engine_name() == "native":
        chunk = max(chunk, 20_000)
    chunk = max(min(chunk, _MOST_CELLS // len(targets), -(-count // workers.count)), 1)
    work = partial(_tally, targets=targets, rules=rules, megabytes=megabytes, with_rows=with_rows)
    return workers.map(work, chunked(hands, chunk))


def _tally(
    hands: list[tuple[Number, ...]], targets: range, rules: Rules, megabytes: int, with_rows: bool
) -> tuple[Tally, list[Row]]:
    matrix = search.reachable(hands, targets, rules, search.Budget(None, megabytes))
    width = len(targets)
    starts = range(0, len(matrix), width)
    counts = matrix if width == 1 else [matrix.count(1, at, at + width) for at in starts]
    makers = [matrix[column::width].count(1) for column in range(width)]
    versatile = _most_versatile(zip(counts, hands, strict=True)) if width > 1 else []
    rows = [
        {
            "numbers": " ".join(map(str, hand)),
            "solvable": count,
            "reachable": runs(matrix[at : at + width], targets),
        }
        for hand, count, at in zip(hands if with_rows else [], counts, starts, strict=False)
    ]
    return Tally(targets, len(hands), makers, versatile), rows


def _most_versatile(
    counted: Iterable[tuple[int, tuple[Number, ...]]],
) -> list[tuple[int, tuple[Number, ...]]]:
    return heapq.nlargest(_MOST_LISTED, counted, key=lambda pair: pair[0])


def runs(row: bytes, targets: range, mark: bytes = b"\x01") -> str:
    """The marked targets in short, such as 1..12 14 15."""
    found = (targets[slice(*run.span())] for run in re.finditer(mark + b"+", row))
    return " ".join(f"{r[0]}..{r[-1]}" if len(r) > 2 else " ".join(map(str, r)) for r in found)
