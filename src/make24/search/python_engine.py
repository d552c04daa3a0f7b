"""The engine that needs no compiler, and takes numbers of any size."""

from dataclasses import replace

from make24.model.expression import Card, Expression, Step
from make24.model.numbers import Number, Ratio, divide
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.budget import Budget
from make24.search.parts import Part, each_usable_part, part_of
from make24.search.ranking import Ranking
from make24.search.tables import Tables

NAME = "python"
MOST_CARDS_SWEPT = 6


def without_needless_negatives(rules: Rules, least: Number) -> Rules:
    """If no card or target is negative, turning each difference removes every negative step."""
    if rules.is_basic and rules.negatives and least >= 0 and "+" in rules.operators:
        return replace(rules, negatives=False)
    return rules


def narrowed(puzzle: Puzzle) -> Puzzle:
    rules = without_needless_negatives(puzzle.rules, min(puzzle.target, *puzzle.numbers))
    return Puzzle(puzzle.numbers, puzzle.target, rules)


def simplest(puzzle: Puzzle, budget: Budget) -> Expression | None:
    ranking = Ranking(tables_for(narrowed(puzzle), budget), every_form=False)
    return next(ranking.solutions(part_of(puzzle.numbers), puzzle.target.as_integer_ratio()), None)


def is_solvable(puzzle: Puzzle, budget: Budget) -> bool:
    return simplest(puzzle, budget) is not None


def simplest_text(puzzle: Puzzle, budget: Budget) -> str | None:
    solution = simplest(puzzle, budget)
    return None if solution is None else str(solution)


def tables_for(puzzle: Puzzle, budget: Budget) -> Tables:
    if not puzzle.rules.is_basic:
        raise NotImplementedError("house rules have their own engine")
    return Tables(part_of(puzzle.numbers), puzzle.rules, budget)


def first_found(puzzle: Puzzle, budget: Budget) -> Expression | None:
    tables = tables_for(narrowed(puzzle), budget)
    target = puzzle.target.as_integer_ratio()

    def tree(part: Part, value: Ratio) -> Expression:
        if len(part) == 1:
            return Card(divide(*value))
        symbol, left, a, right, b = next(iter(tables.ways(part, value)))
        return Step(symbol, tree(left, a), tree(right, b), divide(*value))

    for part in each_usable_part(part_of(puzzle.numbers), puzzle.rules, budget):
        if tables.makes(part, target):
            return tree(part, target)
    return None


def reachable(
    hands: list[tuple[Number, ...]], targets: range, rules: Rules, budget: Budget
) -> bytes:
    rules = without_needless_negatives(rules, min(targets[0], min(map(min, hands))))
    # Listing every value of a hand costs about as much as this many searches for one.
    break_even = 4 if len(hands[0]) <= 4 else 30
    matrix = bytearray()
    for hand in map(part_of, hands):
        tables, parts = (
            Tables(hand, rules, budget),
            list(each_usable_part(hand, rules, budget)),
        )
        if len(targets) > break_even:
            made = {n for part in parts for n, d in tables.values(part) if d == 1}
            matrix.extend(map(made.__contains__, targets))
        else:
            matrix.extend(any(tables.makes(part, (t, 1)) for part in parts) for t in targets)
    return bytes(matrix)


def nearest_value(puzzle: Puzzle, budget: Budget) -> Number | None:
    tables = tables_for(narrowed(puzzle), budget)
    return nearest(tables, part_of(puzzle.numbers), puzzle.target)


def nearest(tables: Tables, hand: Part, target: Number) -> Number | None:
    """The value nearest to the target, the lower of two; None if no step is allowed at all."""
    p, q = target.as_integer_ratio()
    best: Ratio | None = None
    best_gap = 0  # the best value is best_gap / (q * its denominator) from the target
    for part in each_usable_part(hand, tables.rules, tables.budget):
        for n, d in tables.values(part):
            gap = abs(n * q - p * d)
            if best is None or (gap * best[1], n * best[1]) < (best_gap * d, best[0] * d):
                best, best_gap = (n, d), gap
    return None if best is None else divide(*best)
