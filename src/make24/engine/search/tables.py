"""The Python engine's core: which values a part of the hand can make, and by what last step.

Small parts get a table of all their values. For a large part we go backwards from the wanted
value: each value of its smaller side fixes what the larger side would have to make.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import gcd

from make24.engine.model.budget import Budget
from make24.engine.model.expression import Card, Expression
from make24.engine.model.numbers import Ratio, divide
from make24.engine.model.rules import Rules
from make24.engine.search.parts import Part, splits

# A last step: the operator, then the part and value on its left, then those on its right.
Way = tuple[str, Part, Ratio, Part, Ratio]

NOTHING = 0, 0  # the right operand of a step that has one

_LARGEST_TABLE = 5
_BYTES_PER_ENTRY = 330


class Tables:
    def __init__(self, hand: Part, rules: Rules, budget: Budget, *, shared: bool = False) -> None:
        """Tables that are `shared` by many targets are worth making for larger parts."""
        self.rules = rules
        self.budget = budget
        self._allows: Callable[[int, int], bool] = rules.allows_ratio
        self._table_size = (
            min(len(hand) - 1, _LARGEST_TABLE) if shared else min((len(hand) + 1) // 2, 4)
        )
        self._tables: dict[Part, dict[Ratio, list[Way]]] = {}
        self._known: dict[tuple[Part, Ratio], bool] = {}
        longest = max(abs(n).bit_length() + d.bit_length() for n, d in hand)
        self._entry_bytes = _BYTES_PER_ENTRY + 8 * len(hand) + longest
        self._entries = 0

    def store(self, entries: int) -> None:
        """Account for memory, and stop at either limit."""
        self._entries += entries
        self.budget.check(self._entries * self._entry_bytes)

    def is_half_full(self) -> bool:
        return 2 * self._entries * self._entry_bytes > self.budget.memory

    def leaf(self, part: Part, value: Ratio) -> tuple[int, Expression] | None:
        """The tree without a step for a value, after its uses of house rules."""
        return (0, Card(divide(*value))) if len(part) == 1 else None

    def makes(self, part: Part, value: Ratio) -> bool:
        if len(part) <= self._table_size:
            return value in self._table(part)
        if not self._allows(*value):
            return False
        known = self._known.get((part, value))
        if known is None:
            known = self._known[part, value] = any(self.ways(part, value))
            self.store(1)
        return known

    def ways(self, part: Part, value: Ratio) -> Iterable[Way]:
        """The last steps that make a value. A sum or product comes in only one of its orders."""
        if len(part) <= self._table_size or part in self._tables:
            return self._table(part).get(value, ())
        return self._ways_backwards(part, value) if self._allows(*value) else ()

    def values(self, part: Part) -> Iterable[Ratio]:
        """Every value of a part. Those of a large part come lazily, and may repeat."""
        if len(part) <= _LARGEST_TABLE:
            return self._table(part)
        return (value for value, _way in self._ways_forwards(part))

    def _table(self, part: Part) -> dict[Ratio, list[Way]]:
        table = self._tables.get(part)
        if table is None:
            table = {part[0]: []} if len(part) == 1 else {}
            for value, way in self._ways_forwards(part):
                table.setdefault(value, []).append(way)
            self._tables[part] = table
            self.store(sum(map(len, table.values())))
        return table

    def _ways_forwards(self, part: Part) -> Iterator[tuple[Ratio, Way]]:
        operators = self.rules.operators
        for small, large in splits(part, self.budget):
            for b in self.values(large):
                self.budget.check()
                for a in self.values(small):
                    for (symbol, swapped), value in zip(STEPS, outcomes(a, b), strict=True):
                        if value and symbol in operators and self._allows(*value):
                            if swapped:
                                yield value, (symbol, large, b, small, a)
                            else:
                                yield value, (symbol, small, a, large, b)

    def _ways_backwards(self, part: Part, wanted: Ratio) -> Iterator[Way]:
        operators = self.rules.operators
        for small, large in splits(part, self.budget):
            tabled = len(large) <= self._table_size
            makes = self._table(large).__contains__ if tabled else partial(self.makes, large)
            for a in self.values(small):
                steps = UNDONE_STEPS if a[0] else UNDONE_STEPS[:3]
                for (symbol, swapped), b in zip(steps, outcomes(wanted, a), strict=False):
                    if b and symbol in operators and makes(b):
                        if swapped:
                            yield symbol, large, b, small, a
                        else:
                            yield symbol, small, a, large, b
                if not a[0] and not wanted[0]:
                    yield from self._swallowed(small, large)

    def _swallowed(self, zero: Part, other: Part) -> Iterator[Way]:
        """Zero times anything, and zero over anything but zero."""
        symbols = [symbol for symbol in "*/" if symbol in self.rules.operators]
        for symbol in symbols:
            for value in self.budget.watching(self.values(other)):
                if symbol == "*" or value[0]:
                    yield symbol, zero, (0, 1), other, value


# The step behind each of outcomes(a, b), and whether b is on its left.
STEPS = (("+", False), ("-", False), ("-", True), ("*", False), ("/", False), ("/", True))
# The step that turns a and each of outcomes(wanted, a) into the wanted value.
UNDONE_STEPS = (("-", True), ("+", False), ("-", False), ("/", True), ("*", False), ("/", False))


def outcomes(a: Ratio, b: Ratio) -> tuple[Ratio | None, ...]:
    """a+b, a-b, b-a, a*b, a/b and b/a, with None for a division by zero."""
    (p, q), (r, s) = a, b
    ps, rq, qs, pr = p * s, r * q, q * s, p * r
    if qs == 1:
        total, difference, product = (p + r, 1), (p - r, 1), (pr, 1)
    else:
        total = (ps + rq) // (common := gcd(ps + rq, qs)), qs // common
        difference = (ps - rq) // (common := gcd(ps - rq, qs)), qs // common
        product = pr // (common := gcd(pr, qs)), qs // common
    common = gcd(ps, rq) or 1
    ps, rq = ps // common, rq // common
    return (
        total,
        difference,
        (-difference[0], difference[1]),
        product,
        (ps, rq) if rq > 0 else (-ps, -rq) if rq else None,
        (rq, ps) if ps > 0 else (-rq, -ps) if ps else None,
    )
