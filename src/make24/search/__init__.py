"""The whole interface to searching. At a limit, each function raises SearchLimitError."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from math import prod

from make24.model.expression import Card, Expression
from make24.model.numbers import Number, height
from make24.model.position import Position
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search import house_engine, python_engine
from make24.search.budget import Budget
from make24.search.graph import Node, roots
from make24.search.house_tables import HouseTables, house_part
from make24.search.parts import part_of
from make24.search.python_engine import narrowed
from make24.search.ranking import MOST_CARDS_RANKED, Ranking

__all__ = [
    "MOST_CARDS_RANKED",
    "Budget",
    "Node",
    "closest",
    "engine_name",
    "find",
    "find_each",
    "find_from",
    "is_solvable",
    "narrowed",
    "ranked",
    "reachable",
    "solution_graph",
    "solution_text",
]

_NEIGHBOURS_TRIED = 20

if os.environ.get("MAKE24_ENGINE") != "python" and find_spec("make24.search._kernel"):
    from make24.search import native_engine as _engine
else:
    from make24.search import python_engine as _engine  # type: ignore[no-redef]


def engine_name() -> str:
    return _engine.NAME


def find(puzzle: Puzzle, budget: Budget) -> Expression | None:
    """The simplest solution of a small hand or any of a big one. None is a proof of none, unless
    the rules are endless."""
    if not puzzle.rules.is_basic:
        return find_from(Position.dealt(puzzle), budget)
    if len(puzzle.numbers) <= MOST_CARDS_RANKED:
        return _engine.simplest(puzzle, budget)
    # Imported here, since its hashing would add to the start-up of every small search.
    from make24.search.construction import construct

    budget.check()
    if puzzle.target in puzzle.numbers and not puzzle.rules.use_all:
        return Card(puzzle.target)
    too_high = height(puzzle.target) > prod(map(height, puzzle.numbers))
    if too_high or not puzzle.rules.allows(puzzle.target):
        return None
    solution = construct(puzzle, budget, _engine.simplest) or _engine.first_found(puzzle, budget)
    return _tidy(solution, puzzle.rules)


def is_solvable(puzzle: Puzzle, budget: Budget) -> bool:
    if puzzle.rules.is_basic and len(puzzle.numbers) <= MOST_CARDS_RANKED:
        return _engine.is_solvable(puzzle, budget)
    return find(puzzle, budget) is not None


def solution_text(puzzle: Puzzle, budget: Budget) -> str | None:
    """That of `find`, sooner. The kernel's is not worked out again, so the caller must check it."""
    if puzzle.rules.is_basic and len(puzzle.numbers) <= MOST_CARDS_RANKED:
        return _engine.simplest_text(puzzle, budget)
    solution = find(puzzle, budget)
    return None if solution is None else str(solution)


def _tidy(solution: Expression | None, rules: Rules) -> Expression | None:
    from make24.search.construction import unbracketed

    return solution and unbracketed(solution, rules)


def find_from(position: Position, budget: Budget) -> Expression | None:
    """The same from the middle of a game, in which the values on the table are the cards."""
    return next(find_each(position, [position.puzzle.target], budget))


def find_each(
    position: Position, targets: Sequence[Number], budget: Budget
) -> Iterator[Expression | None]:
    """A house rule is used only for a target that needs one."""
    rules = position.puzzle.rules
    tables = HouseTables(rules, budget)
    for target in budget.watching(targets):
        plain = Puzzle(position.values, target, rules.without_words())
        solution = None if rules.in_order else find(plain, budget)
        if solution is None and not rules.is_basic:
            solution = house_engine.simplest(position.trees, target, tables)
            solution = (
                _tidy(solution, rules) if len(position.trees) > MOST_CARDS_RANKED else solution
            )
        yield solution


def ranked(
    puzzle: Puzzle,
    budget: Budget,
    *,
    every_form: bool,
    idea: Callable[[Expression], str] | None = None,
) -> Iterator[Expression]:
    """All solutions, the simplest first; without `every_form`, one order of each sum or product.

    House rules give far more, so a caller that wants one of each idea says how to tell them.
    """
    if not puzzle.rules.is_basic:
        tables = HouseTables(puzzle.rules, budget)
        tables.every_way, tables.one_exponent = True, bool(idea)
        tables.one_factor = bool(idea and puzzle.target)
        hand = house_part(map(Card, puzzle.numbers), puzzle.rules)
        ranking = Ranking(tables, every_form=every_form, key=idea if puzzle.rules.allow else None)
        return ranking.solutions(hand, puzzle.target.as_integer_ratio())
    ranking = Ranking(_engine.tables_for(puzzle, budget), every_form=every_form)
    return ranking.solutions(part_of(puzzle.numbers), puzzle.target.as_integer_ratio())


def solution_graph(puzzle: Puzzle, budget: Budget) -> list[Node]:
    """All solutions at once, but for those with a needless negative step."""
    puzzle = narrowed(puzzle)
    return roots(puzzle, _engine.tables_for(puzzle, budget))


def reachable(
    hands: list[tuple[Number, ...]], targets: range, rules: Rules, budget: Budget
) -> bytes:
    """A row for each hand, with a byte for each target: 1 if it is made. Hands are of one size."""
    if not rules.is_basic:
        nothing = bytes(len(hands) * len(targets))
        known = (
            nothing if rules.in_order else reachable(hands, targets, rules.without_words(), budget)
        )
        return house_engine.reachable(hands, targets, known, rules, budget)
    if len(hands[0]) <= _engine.MOST_CARDS_SWEPT:
        return _engine.reachable(hands, targets, rules, budget)
    return bytes(
        find(Puzzle(hand, target, rules), budget) is not None
        for hand in hands
        for target in targets
    )


def closest(puzzle: Puzzle, budget: Budget) -> Expression | None:
    """For an impossible puzzle: the nearest value that the hand does make, the lower of two."""
    whole = all(number.denominator == 1 for number in (puzzle.target, *puzzle.numbers))
    if whole and not puzzle.rules.fractions and len(puzzle.numbers) > MOST_CARDS_RANKED:
        # A big hand has too many values to list, but one of them is usually very near.
        for distance in range(1, _NEIGHBOURS_TRIED):
            for value in (puzzle.target - distance, puzzle.target + distance):
                if solution := find(replace(puzzle, target=value), budget):
                    return solution
    if puzzle.rules.is_basic:
        nearest = _engine.nearest_value(puzzle, budget)
    else:
        hand = house_part(map(Card, puzzle.numbers), puzzle.rules)
        nearest = python_engine.nearest(HouseTables(puzzle.rules, budget), hand, puzzle.target)
    return None if nearest is None else find(replace(puzzle, target=nearest), budget)
