"""The engine for house rules and for cards in order. docs/search.md says what it covers."""

from collections.abc import Sequence

from make24.model.expression import Card, Expression, node
from make24.model.numbers import Number, Ratio, divide
from make24.model.rules import Rules
from make24.search.budget import Budget
from make24.search.house_tables import ANY, HouseTables, house_part
from make24.search.parts import Part, each_usable_part
from make24.search.ranking import MOST_CARDS_RANKED, Ranking


def simplest(trees: Sequence[Expression], target: Number, tables: HouseTables) -> Expression | None:
    """A big hand gets the first solution found with the fewest uses of house rules."""
    hand, value = house_part(trees, tables.rules), target.as_integer_ratio()
    if len(hand) <= MOST_CARDS_RANKED:
        return next(Ranking(tables, every_form=False).solutions(hand, value), None)
    parts = each_usable_part(hand, tables.rules, tables.budget)
    return next((_any_tree(p, value, tables) for p in parts if tables.makes(p, value)), None)


def _any_tree(part: Part, value: Ratio, tables: HouseTables) -> Expression:
    most = tables.fewest(part, value, ANY) or 0
    _uses, (symbol, left, a, right, b) = next(tables.last_steps(part, value, most))
    if not symbol and (leaf := tables.leaf(part, value)):
        return leaf[1]
    operands = (_any_tree(side, each, tables) for side, each in ((left, a), (right, b)) if side)
    return node(symbol, tuple(operands), divide(*value))


def reachable(
    hands: list[tuple[Number, ...]], targets: range, known: bytes, rules: Rules, budget: Budget
) -> bytes:
    """`known` marks what needs no search."""
    matrix, width = bytearray(known), len(targets)
    tables = HouseTables(rules, budget)
    for row, numbers in enumerate(hands):
        if tables.is_half_full():
            tables = HouseTables(rules, budget)
        hand = house_part(map(Card, numbers), rules)
        for cell, target in enumerate(budget.watching(targets), row * width):
            parts = each_usable_part(hand, rules, budget)
            matrix[cell] = matrix[cell] or any(tables.makes(part, (target, 1)) for part in parts)
    return bytes(matrix)
