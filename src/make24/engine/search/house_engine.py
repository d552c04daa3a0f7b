"""The engine for house rules and for cards in order. docs/search.md says what it covers."""

from collections.abc import Iterator, Sequence

from make24.engine.model.budget import Budget
from make24.engine.model.expression import Card, Expression, node
from make24.engine.model.numbers import Number, Ratio, divide
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.search.house_tables import ANY, HouseTables, house_part
from make24.engine.search.parts import Part, each_usable_part
from make24.engine.search.python_engine import Hands, IdeaKey, PythonEngine, nearest
from make24.engine.search.ranking import MOST_CARDS_RANKED, Ranking


class HouseEngine(PythonEngine):
    """A house rule is used only where it is needed, so the basic engine tries each puzzle first."""

    def __init__(self, basic: PythonEngine) -> None:
        self._basic = basic

    def hands_in_a_batch(self, size: int, rules: Rules) -> int:
        return 2000 if size <= 4 else 20

    def find(self, puzzle: Puzzle, budget: Budget) -> Expression | None:
        return next(self.find_each(Position.dealt(puzzle), [puzzle.target], budget))

    def find_each(
        self, position: Position, targets: Sequence[Number], budget: Budget
    ) -> Iterator[Expression | None]:
        rules = position.puzzle.rules
        tables = HouseTables(rules, budget)
        for target in budget.watching(targets):
            plain = Puzzle(position.values, target, rules.without_words())
            solution = None if rules.in_order else self._basic.find(plain, budget)
            yield solution or _simplest(position.trees, target, tables)

    def can_win(self, position: Position, budget: Budget) -> bool:
        return any(self.find_each(position, [position.puzzle.target], budget))

    def ranked(
        self, puzzle: Puzzle, budget: Budget, every_form: bool, idea: IdeaKey | None
    ) -> Iterator[Expression]:
        tables = HouseTables(puzzle.rules, budget)
        tables.every_way, tables.one_exponent = True, bool(idea)
        tables.one_factor = bool(idea and puzzle.target)
        hand = house_part(map(Card, puzzle.numbers), puzzle.rules)
        ranking = Ranking(tables, every_form=every_form, key=idea if puzzle.rules.allow else None)
        return ranking.solutions(hand, puzzle.target.as_integer_ratio())

    def reachable(self, hands: Hands, targets: range, rules: Rules, budget: Budget) -> bytes:
        width = len(targets)
        if rules.in_order:
            matrix = bytearray(len(hands) * width)
        else:
            matrix = bytearray(self._basic.reachable(hands, targets, rules.without_words(), budget))
        tables = HouseTables(rules, budget)
        for row, numbers in enumerate(hands):
            if tables.is_half_full():
                tables = HouseTables(rules, budget)
            hand = house_part(map(Card, numbers), rules)
            for cell, target in enumerate(budget.watching(targets), row * width):
                parts = each_usable_part(hand, rules, budget)
                matrix[cell] = matrix[cell] or any(tables.makes(p, (target, 1)) for p in parts)
        return bytes(matrix)

    def nearest_value(self, puzzle: Puzzle, budget: Budget) -> Number | None:
        hand = house_part(map(Card, puzzle.numbers), puzzle.rules)
        return nearest(HouseTables(puzzle.rules, budget), hand, puzzle.target)


def _simplest(
    trees: Sequence[Expression], target: Number, tables: HouseTables
) -> Expression | None:
    """A big hand gets the first solution found with the fewest uses of house rules."""
    hand, value = house_part(trees, tables.rules), target.as_integer_ratio()
    if len(hand) <= MOST_CARDS_RANKED:
        return next(Ranking(tables, every_form=False).solutions(hand, value), None)
    from make24.engine.search.construction import unbracketed

    parts = each_usable_part(hand, tables.rules, tables.budget)
    found = (_any_tree(part, value, tables) for part in parts if tables.makes(part, value))
    return next((unbracketed(tree, tables.rules) for tree in found), None)


def _any_tree(part: Part, value: Ratio, tables: HouseTables) -> Expression:
    most = tables.fewest(part, value, ANY) or 0
    _uses, (symbol, left, a, right, b) = next(tables.last_steps(part, value, most))
    if not symbol and (leaf := tables.leaf(part, value)):
        return leaf[1]
    operands = (_any_tree(side, each, tables) for side, each in ((left, a), (right, b)) if side)
    return node(symbol, tuple(operands), divide(*value))
