"""Which values a part can make under house rules, and with how few uses of them.

As in tables.py, small parts get a table and large ones are searched backwards. A large part gets
a table too once it has been asked so often that this is cheaper.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import Any

from make24.engine.model.budget import Budget
from make24.engine.model.expression import Card, Expression, Spelt
from make24.engine.model.limits import SEARCH_BOUND
from make24.engine.model.numbers import Ratio, divide
from make24.engine.model.operators import BASIC, JOIN, NEGATE, OPERATORS, POINT
from make24.engine.model.powers import ZERO
from make24.engine.model.rules import Rules, digits_of
from make24.engine.search.parts import Part, splits
from make24.engine.search.tables import NOTHING, STEPS, UNDONE_STEPS, Tables, Way, outcomes

ANY = 1 << 20  # more uses than any solution has

_BITS = SEARCH_BOUND.bit_length()
_LEAF: Way = ("", (), NOTHING, (), NOTHING)
_BYTES_PER_ENTRY = 260


def house_part(trees: Iterable[Expression], rules: Rules) -> Part:
    """Each card is its ratio, followed by its digits if it may be joined."""
    part: list[Any] = [(*tree.value.as_integer_ratio(), digits_of(tree)) for tree in trees]
    return tuple(part if rules.in_order else sorted(part))


class HouseTables(Tables):
    """These serve any number of hands. `ways` keeps to the fewest uses, unless `every_way`."""

    every_way = False
    # Whether one x may stand for all in 1^x and x^0, and in 0 × x.
    one_exponent = one_factor = False

    def __init__(self, rules: Rules, budget: Budget) -> None:
        super().__init__(((1, 1),), rules, budget)
        self._entry_bytes = _BYTES_PER_ENTRY
        self._fewest: dict[Part, dict[Ratio, int]] = {}
        # The fewest uses; or, below zero, ~n where n uses are known to be too few.
        self._learnt: dict[tuple[Part, Ratio, bool], int] = {}
        self._asked: Counter[Part] = Counter()
        self._leaves: dict[Part, dict[Ratio, tuple[int, Expression]]] = {}
        rows = [(s, OPERATORS[s]) for s in rules.symbols if s not in (*BASIC, JOIN, POINT)]
        self._unary = [(symbol, row) for symbol, row in rows if row.arity == 1]
        self._binary = [(symbol, row) for symbol, row in rows if row.arity == 2]
        if rules.is_endless:
            self._allows = lambda n, d: (
                -SEARCH_BOUND < n < SEARCH_BOUND and d < SEARCH_BOUND and rules.allows_ratio(n, d)
            )

    def makes(self, part: Part, value: Ratio) -> bool:
        return self.fewest(part, value, ANY) is not None

    def ways(self, part: Part, value: Ratio) -> list[Way]:
        most = ANY if self.every_way else self.fewest(part, value, ANY) or 0
        return [way for _uses, way in self.last_steps(part, value, most) if way is not _LEAF]

    def leaf(self, part: Part, value: Ratio) -> tuple[int, Expression] | None:
        return self._spellings(part).get(value)

    def values(self, part: Part) -> dict[Ratio, int]:
        """With the fewest uses of each, and in that order."""
        if part not in self._fewest:
            self._fewest[part] = self._listed(part)
        return self._fewest[part]

    def fewest(self, part: Part, value: Ratio, most: int, *, signed: bool = True) -> int | None:
        """None if that is above `most`. Unless `signed`, a minus in front need not be tried."""
        if (table := self._tabled(part)) is not None:
            uses = table.get(value, ANY + 1)
            return uses if uses <= most else None
        learnt = self._learnt.get(key := (part, value, signed))
        if learnt is None or 0 <= ~learnt < most:
            too_few = -1 if learnt is None else ~learnt
            learnt, allowed = ~most, most
            while allowed > too_few and (
                found := next(self.last_steps(part, value, allowed, signed=signed), None)
            ):
                learnt, allowed = found[0], found[0] - 1
            self._learnt[key] = learnt
            self.store(1)
        return learnt if 0 <= learnt <= most else None

    def last_steps(
        self, part: Part, value: Ratio, most: int, *, signed: bool = True
    ) -> Iterator[tuple[int, Way]]:
        """Those that take at most `most` uses in all, each with that number."""
        self._asked[part] += 1
        if (leaf := self.leaf(part, value)) and leaf[0] <= most:
            yield leaf[0], _LEAF
        if not self._allows(*value):
            return
        for left, right in self._splits(part):
            yield from self._basic_steps(left, right, value, most)
        if most:
            yield from self._binary_steps(part, value, most)
            yield from self._unary_steps(part, value, most, signed)

    def _binary_steps(self, part: Part, value: Ratio, most: int) -> Iterator[tuple[int, Way]]:
        for symbol, row in self._binary:
            pairs = list(row.backwards(_BITS, value))
            for left, right in self._splits(part):
                for x, y in ((left, right), (right, left))[: 1 if self.rules.in_order else 2]:
                    yield from self._house_steps(symbol, x, y, pairs, value, most)

    def _unary_steps(
        self, part: Part, value: Ratio, most: int, signed: bool
    ) -> Iterator[tuple[int, Way]]:
        for symbol, row in self._unary:
            for (operand,) in row.backwards(_BITS, value) if signed or symbol != NEGATE else ():
                if operand and operand != value:
                    uses = self.fewest(part, operand, _less(most, 1), signed=symbol != NEGATE)
                    if uses is not None:
                        yield uses + 1, (symbol, part, operand, (), NOTHING)

    def _tabled(self, part: Part) -> dict[Ratio, int] | None:
        table = self._fewest.get(part)
        if table is None:
            below = self._fewest.get(part[1:])
            if len(part) <= 2 or (below is not None and self._asked[part] > 8 + len(below) // 2):
                return self.values(part)
        return table

    def _splits(self, part: Part) -> Iterable[tuple[Part, Part]]:
        if not self.rules.in_order:
            return splits(part, self.budget)
        cuts = sorted(range(1, len(part)), key=lambda cut: min(cut, len(part) - cut))
        return self.budget.watching((part[:cut], part[cut:]) for cut in cuts)

    def _kept(
        self, steps: tuple[tuple[str, bool], ...], swapped: bool
    ) -> list[tuple[int, str, bool]]:
        """The place, operator and side of each step that the rules allow for a split."""
        return [
            (index, symbol, swapped if self.rules.in_order else turned)
            for index, (symbol, turned) in enumerate(steps)
            if symbol in self.rules.operators
            if not self.rules.in_order or turned == swapped or OPERATORS[symbol].commutes
        ]

    def _basic_steps(
        self, left: Part, right: Part, wanted: Ratio, most: int
    ) -> Iterator[tuple[int, Way]]:
        swapped = len(right) < len(left)
        small, large = (right, left) if swapped else (left, right)
        steps, table = self._kept(UNDONE_STEPS, swapped), self._tabled(large)
        for a, used in self.values(small).items():
            if used > most:
                break
            needs = outcomes(wanted, a)
            for index, symbol, turned in steps:
                b = needs[index]
                if b and (table is None or b in table) and (a[0] or index < 3):
                    uses = self.fewest(large, b, _less(most, used))
                    if uses is not None:
                        way = (large, b, small, a) if turned else (small, a, large, b)
                        yield used + uses, (symbol, *way)
            if a == wanted == ZERO:
                yield from self._zero_steps(small, large, swapped, used, most)

    def _zero_steps(
        self, zero: Part, other: Part, swapped: bool, used: int, most: int
    ) -> Iterator[tuple[int, Way]]:
        """Zero times anything, and zero over anything but zero."""
        for _index, symbol, turned in self._kept((("*", False), ("/", False)), swapped):
            for b, uses in self.budget.watching(self.values(other).items()):
                if used + uses <= most and (symbol == "*" or b[0]):
                    way = (other, b, zero, ZERO) if turned else (zero, ZERO, other, b)
                    yield used + uses, (symbol, *way)
                    if self.one_factor:
                        break

    def _house_steps(
        self, symbol: str, left: Part, right: Part, pairs: list[Any], wanted: Ratio, most: int
    ) -> Iterator[tuple[int, Way]]:
        forwards = OPERATORS[symbol].forwards
        for pair in pairs:
            # The side that is quicker to ask goes first.
            first = int(pair[0] is None or (pair[1] is not None and len(right) < len(left)))
            part, other = (right, left) if first else (left, right)
            used = self.fewest(part, pair[first], _less(most, 1))
            if used is None:
                continue
            known = pair[1 - first]
            for value in [known] if known else self.budget.watching(self.values(other)):
                a, b = (value, pair[1]) if first else (pair[0], value)
                uses = self.fewest(other, value, _less(most, used + 1))
                if uses is not None and forwards(_BITS, a, b) == wanted:
                    yield used + uses + 1, (symbol, left, a, right, b)
                    if self.one_exponent:
                        break

    def _spellings(self, part: Part) -> dict[Ratio, tuple[int, Expression]]:
        """A card itself, and the numbers that digits spell, each with its uses."""
        if part not in self._leaves:
            found = self._leaves[part] = {}
            texts = [card[2] for card in part]  # type: ignore[misc]
            if len(part) == 1:
                found[part[0][:2]] = 0, Card(divide(*part[0][:2]))
            if all(texts) and ("join" if len(part) > 1 else "decimal") in self.rules.allow:
                orders = [tuple(texts)] if self.rules.in_order else permutations(texts)
                for order in self.budget.watching(orders):
                    for point in reversed(range(len(order) + 1)):
                        text = "".join([*order[:point], "." * (point < len(order)), *order[point:]])
                        spelt: Spelt | None = self.rules.spelt(text)
                        if spelt and (ratio := spelt.value.as_integer_ratio()) not in found:
                            found[ratio] = len(order) - 1 + (point < len(order)), spelt
                            self.store(2)
        return self._leaves[part]

    def _combined(self, part: Part) -> dict[Any, int]:
        """What a last step with two operands gives, legal or not, with the fewest uses."""
        reached: dict[Any, int] = {}
        for left, right in self._splits(part):
            steps = [index for index, _symbol, _turned in self._kept(STEPS, False)]
            lefts = self.values(left).items()
            for b, used in self.values(right).items():
                known = len(reached)
                for a, more in lefts:
                    uses, made = used + more, outcomes(a, b)
                    for index in steps:
                        if uses < reached.get(made[index], ANY):
                            reached[made[index]] = uses
                    for _symbol, row in self._binary:
                        for pair in ((a, b), (b, a))[: 1 if self.rules.in_order else 2]:
                            if uses + 1 < reached.get(result := row.forwards(_BITS, *pair), ANY):
                                reached[result] = uses + 1
                self.store(len(reached) - known)
        return reached

    def _listed(self, part: Part) -> dict[Ratio, int]:
        reached = self._combined(part)
        # Values in order of their uses, so that each is settled when it first comes up.
        levels: dict[int, list[Any]] = {}
        for value, (uses, _tree) in self._spellings(part).items():
            levels.setdefault(uses, []).append(value)
        for value, uses in reached.items():
            if type(value) is tuple and self._allows(*value):
                levels.setdefault(uses, []).append(value)
        table: dict[Ratio, int] = {}
        while levels:
            uses = min(levels)
            fresh = [value for value in dict.fromkeys(levels.pop(uses)) if value not in table]
            table |= dict.fromkeys(fresh, uses)
            for _symbol, row in self._unary:
                self.budget.check()
                results = map(row.forwards, [_BITS] * len(fresh), fresh)
                if new := [
                    r for r in results if type(r) is tuple and r not in table and self._allows(*r)
                ]:
                    levels.setdefault(uses + 1, []).extend(new)
        self.store(len(table) - len(reached))
        return table


def _less(most: int, used: int) -> int:
    return most if most == ANY else most - used
