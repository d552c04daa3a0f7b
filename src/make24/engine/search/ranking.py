"""Solutions in order of simplicity, produced lazily.

A tree's cost is the sum of its steps' costs, so the best trees are built from the best
subtrees, and a heap yields the next best on demand. Brackets depend on a subtree's last operator,
so each value has a stream of trees for each precedence. native/order.hpp has the same order.
"""

import heapq
from collections.abc import Callable, Hashable, Iterator
from itertools import product
from typing import Any, NamedTuple

from make24.engine.model.expression import Card, Expression, Step, Unary
from make24.engine.model.numbers import Ratio, divide
from make24.engine.model.operators import ATOM, NEGATE, OPERATORS, POWER, PRODUCT, SIGN
from make24.engine.search.parts import Part, usable_parts
from make24.engine.search.tables import Tables, Way

MOST_CARDS_RANKED = 6

# Each cost outweighs any amount of those below it.
_HOUSE_RULE = 1 << 70
_FRACTION = 1 << 60
_NEGATIVE = 1 << 54
_BRACKETS = 1 << 48
_OPERATOR = {"+": 0, "-": 1 << 40, "*": 1 << 40, "/": 3 << 40}
_CARD_ON_THE_RIGHT = 1 << 32
_LARGEST_SIZE = 1 << 20
_ORDER = {symbol: index for index, symbol in enumerate(OPERATORS)}
_OPERATOR |= {s: _HOUSE_RULE + (index << 40) for s, index in _ORDER.items() if s not in _OPERATOR}


class _Ranked(NamedTuple):
    cost: int
    tie_break: tuple[Any, ...]
    expression: Expression
    name: int  # the same for each order of its sums and products
    terms: tuple[int, ...]  # the names in its flattened sum or product, negated if inverted


class _Stream:
    """The trees of one value with one precedence. They can be read again."""

    def __init__(self, level: int, source: Iterator[_Ranked]) -> None:
        self.level = level
        self._source = source
        self._items: list[_Ranked] = []

    def get(self, index: int) -> _Ranked | None:
        if index == len(self._items):
            item = next(self._source, None)
            if item is None:
                return None
            self._items.append(item)
        return self._items[index]

    def __iter__(self) -> Iterator[_Ranked]:
        index = 0
        while item := self.get(index):
            yield item
            index += 1


_Edge = tuple[str, int, _Stream, _Stream]
_NO_OPERAND = _Stream(ATOM, iter([_Ranked(0, (), Card(0), 0, ())]))
_NO_OPERAND.get(0)


class Ranking:
    def __init__(
        self, tables: Tables, *, every_form: bool, key: Callable[[Expression], str] | None = None
    ) -> None:
        """Without `every_form`, only the best order of each sum and product is kept; or, of the
        trees in a stream with the same `key`, only the best."""
        self._tables, self._every_form, self._key = tables, every_form, key
        self._streams: dict[tuple[Part, Ratio], list[_Stream]] = {}
        self._names: dict[Hashable, int] = {}

    def solutions(self, hand: Part, target: Ratio) -> Iterator[Expression]:
        tables = self._tables
        for parts in usable_parts(hand, tables.rules, tables.budget):
            streams = [s for p in parts if tables.makes(p, target) for s in self._of(p, target)]
            for ranked in heapq.merge(*streams, key=lambda ranked: ranked[:2]):
                yield ranked.expression

    def _of(self, part: Part, value: Ratio) -> list[_Stream]:
        streams = self._streams.get((part, value))
        if streams is None:
            levels: dict[int, set[Way]] = {}
            for way in self._tables.budget.watching(self._tables.ways(part, value)):
                levels.setdefault(OPERATORS[way[0]].precedence, set()).add(way)
            streams = [_Stream(n, self._trees(ways, value, n)) for n, ways in levels.items()]
            if leaf := self._tables.leaf(part, value):
                ranked = _Ranked(leaf[0] * _HOUSE_RULE, (), leaf[1], self._name(leaf[1]), ())
                streams.append(_Stream(ATOM, iter([ranked])))
            self._streams[part, value] = streams
        return streams

    def _trees(self, ways: set[Way], value: Ratio, level: int) -> Iterator[_Ranked]:
        number = divide(*value)
        edges = list(dict.fromkeys(edge for way in ways for edge in self._edges(way, level)))
        value_cost = _value_cost(value)
        heap: list[tuple[int, tuple[Any, ...], int, int, int, _Ranked, _Ranked]] = []

        def offer(edge: int, i: int, j: int) -> None:
            symbol, cost, lefts, rights = edges[edge]
            if (left := lefts.get(i)) and (right := rights.get(j)):
                values = left.expression.value, right.expression.value
                tie_break = (_ORDER[symbol], *values, left.tie_break, right.tie_break)
                cost += value_cost + left.cost + right.cost
                heapq.heappush(heap, (cost, tie_break, edge, i, j, left, right))

        for edge in range(len(edges)):
            offer(edge, 0, 0)
        self._tables.store(2 * len(edges))
        seen: set[Hashable] = set()
        while heap:
            cost, tie_break, edge, i, j, left, right = heapq.heappop(heap)
            symbol, _cost, lefts, rights = edges[edge]
            terms = left.terms if lefts.level == level <= PRODUCT else (left.name,)
            more = right.terms if rights.level == level <= PRODUCT else (right.name,)
            terms += more if OPERATORS[symbol].commutes else tuple([-name for name in more])
            name = self._name((level, *sorted(terms)) if level <= PRODUCT else (symbol, *terms))
            if self._every_form or name not in seen:
                seen.add(name)
                tree: Expression = (
                    Unary(symbol, left.expression, number)
                    if rights is _NO_OPERAND
                    else Step(symbol, left.expression, right.expression, number)
                )
                if not self._key or (key := self._key(tree)) not in seen:
                    seen.add(self._key and key)
                    yield _Ranked(cost, tie_break, tree, name, terms)
                self._tables.store(2)
            offer(edge, i, j + 1)
            if j == 0:
                offer(edge, i + 1, 0)

    def _edges(self, way: Way, level: int) -> Iterator[_Edge]:
        self._tables.budget.check()
        symbol, left, a, right, b = way
        cost = _OPERATOR[symbol]
        if not right:
            for operand in self._of(left, a):
                if symbol != NEGATE or operand.level != SIGN:
                    yield symbol, cost + _BRACKETS * (operand.level < ATOM), operand, _NO_OPERAND
            return
        least_left, least_right = (ATOM, ATOM) if level == POWER else (level, level + 1)
        can_turn = OPERATORS[symbol].commutes and not self._tables.rules.in_order
        for x, y in product(self._of(left, a), self._of(right, b)):
            straight = _BRACKETS * ((x.level < least_left) + (y.level < least_right))
            straight += cost + _CARD_ON_THE_RIGHT * len(right)
            turned = _BRACKETS * ((y.level < least_left) + (x.level < least_right))
            turned += cost + _CARD_ON_THE_RIGHT * len(left)
            if not can_turn or self._every_form or straight <= turned:
                yield symbol, straight, x, y
            if can_turn and (self._every_form or turned <= straight):
                yield symbol, turned, y, x

    def _name(self, thing: Hashable) -> int:
        return self._names.setdefault(thing, len(self._names) + 1)


def _value_cost(value: Ratio) -> int:
    numerator, denominator = value
    size = min(abs(numerator) + denominator, _LARGEST_SIZE)
    return _FRACTION * (denominator != 1) + _NEGATIVE * (numerator < 0) + size
