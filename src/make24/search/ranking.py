"""Solutions in order of simplicity, produced lazily.

A tree's cost is the sum of its steps' costs, so the best trees are built from the best
subtrees, and a heap yields the next best on demand. native/simplest.hpp has the same order.
"""

import heapq
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from make24.model.expression import Card, Expression, Step
from make24.model.numbers import divide
from make24.model.operators import OPERATORS
from make24.search.parts import Part, Ratio, usable_parts
from make24.search.tables import Tables, Way

# Each cost outweighs any amount of those below it.
_FRACTION = 1 << 60
_NEGATIVE = 1 << 54
_BRACKETS = 1 << 48
_OPERATOR = {"+": 0, "-": 1 << 40, "*": 1 << 40, "/": 3 << 40}
_CARD_ON_THE_RIGHT = 1 << 32
_LARGEST_SIZE = 1 << 20
_ORDER = {symbol: index for index, symbol in enumerate(OPERATORS)}


class _Ranked(NamedTuple):
    cost: int
    tie_break: tuple[Any, ...]
    expression: Expression
    # Its precedence and the two sides of its flattened sum or product, in no order.
    terms: tuple[int, tuple[int, ...], tuple[int, ...]]


class _Stream:
    """A generator whose items can be read again."""

    def __init__(self, source: Iterator[_Ranked]) -> None:
        self._source = source
        self._items: list[_Ranked] = []

    def get(self, index: int) -> _Ranked | None:
        if index == len(self._items):
            item = next(self._source, None)
            if item is None:
                return None
            self._items.append(item)
        return self._items[index]


class Ranking:
    def __init__(self, tables: Tables, *, every_form: bool) -> None:
        """Without `every_form`, only the best order of each sum and product is kept."""
        self._tables = tables
        self._every_form = every_form
        self._streams: dict[tuple[Part, Ratio, int], _Stream] = {}
        self._ways: dict[tuple[Part, Ratio], set[Way]] = {}
        self._names: dict[Hashable, int] = {}

    def solutions(self, hand: Part, target: Ratio) -> Iterator[Expression]:
        for parts in usable_parts(hand, self._tables.rules.use_all, self._tables.budget):
            trees = [self._trees(p, target, 0) for p in parts if self._tables.makes(p, target)]
            for ranked in heapq.merge(*trees, key=lambda ranked: ranked[:2]):
                yield ranked.expression

    def _stream(self, part: Part, value: Ratio, least_precedence: int) -> _Stream:
        key = part, value, least_precedence if len(part) > 1 else 0
        if key not in self._streams:
            self._streams[key] = _Stream(self._trees(*key))
        return self._streams[key]

    def _trees(self, part: Part, value: Ratio, least_precedence: int) -> Iterator[_Ranked]:
        """The trees for a value, in a place where a looser operator would need brackets."""
        number = divide(*value)
        if len(part) == 1:
            yield _Ranked(0, (), Card(number), (0, (self._name(value),), ()))
            return
        edges = list(self._edges(part, value, least_precedence))
        heap: list[tuple[int, tuple[Any, ...], int, int, int, _Ranked, _Ranked]] = []

        def offer(edge: int, i: int, j: int) -> None:
            symbol, cost, lefts, rights = edges[edge]
            if (left := lefts.get(i)) and (right := rights.get(j)):
                values = left.expression.value, right.expression.value
                tie_break = (_ORDER[symbol], *values, left.tie_break, right.tie_break)
                heapq.heappush(
                    heap, (cost + left.cost + right.cost, tie_break, edge, i, j, left, right)
                )

        for edge in range(len(edges)):
            offer(edge, 0, 0)
            self._tables.store(2)
        seen = set()
        while heap:
            cost, tie_break, edge, i, j, left, right = heapq.heappop(heap)
            symbol = edges[edge][0]
            terms = (0, (), ()) if self._every_form else self._terms(symbol, left, right)
            if self._every_form or terms not in seen:
                seen.add(terms)
                step = Step(symbol, left.expression, right.expression, number)
                yield _Ranked(cost, tie_break, step, terms)
            self._tables.store(1)
            offer(edge, i, j + 1)
            if j == 0:
                offer(edge, i + 1, 0)

    def _edges(
        self, part: Part, value: Ratio, least_precedence: int
    ) -> Iterator[tuple[str, int, _Stream, _Stream]]:
        value_cost = _value_cost(value)
        for symbol, left, a, right, b in self._both_ways_round(part, value):
            self._tables.budget.check()
            precedence = OPERATORS[symbol].precedence
            cost = value_cost + _OPERATOR[symbol] + _CARD_ON_THE_RIGHT * len(right)
            cost += _BRACKETS * (precedence < least_precedence)
            lefts, rights = (
                self._stream(left, a, precedence),
                self._stream(right, b, precedence + 1),
            )
            yield symbol, cost, lefts, rights

    def _both_ways_round(self, part: Part, value: Ratio) -> set[Way]:
        ways = self._ways.get((part, value))
        if ways is None:
            ways = self._ways[part, value] = set(self._tables.ways(part, value))
            ways |= {(s, y, b, x, a) for s, x, a, y, b in ways if OPERATORS[s].commutes}
        return ways

    def _terms(
        self, symbol: str, left: _Ranked, right: _Ranked
    ) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
        operator = OPERATORS[symbol]
        (kept, inverted), (more_kept, more_inverted) = (
            terms[1:] if terms[0] == operator.precedence else ((self._name(terms),), ())
            for terms in (left.terms, right.terms)
        )
        if not operator.commutes:
            more_kept, more_inverted = more_inverted, more_kept
        return (
            operator.precedence,
            tuple(sorted(kept + more_kept)),
            tuple(sorted(inverted + more_inverted)),
        )

    def _name(self, thing: Hashable) -> int:
        return self._names.setdefault(thing, len(self._names))


def _value_cost(value: Ratio) -> int:
    numerator, denominator = value
    size = min(abs(numerator) + denominator, _LARGEST_SIZE)
    return _FRACTION * (denominator != 1) + _NEGATIVE * (numerator < 0) + size
