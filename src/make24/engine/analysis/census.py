"""Which hands make which targets, counted over very many hands."""

import heapq
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from operator import add
from typing import Any

from make24.engine import search
from make24.engine.model.batches import Mapper, chunked
from make24.engine.model.numbers import Number
from make24.engine.model.rules import Rules

COLUMNS = ("numbers", "solvable", "reachable")

_MOST_LISTED = 5
_MOST_CELLS = 1 << 24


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
    most: int,
    targets: range,
    rules: Rules,
    run: Mapper,
    *,
    megabytes: int,
    with_rows: bool,
) -> Iterator[tuple[Tally, list[dict[str, Any]]]]:
    """A tally for each batch of at most `most` hands of `size` cards, in order."""
    count = min(search.hands_in_a_batch(size, rules), _MOST_CELLS // len(targets), most)
    work = partial(_tally, targets=targets, rules=rules, megabytes=megabytes, with_rows=with_rows)
    return run(work, chunked(hands, max(count, 1)))


def _tally(
    hands: list[tuple[Number, ...]], targets: range, rules: Rules, megabytes: int, with_rows: bool
) -> tuple[Tally, list[dict[str, Any]]]:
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
