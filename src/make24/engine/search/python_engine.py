"""The engine that needs no compiler, and takes numbers of any size. The others build on it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import prod

from make24.engine.model.budget import Budget
from make24.engine.model.expression import Card, Expression, Step
from make24.engine.model.numbers import Number, Ratio, divide, height
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.search.parts import Part, each_usable_part, part_of
from make24.engine.search.ranking import MOST_CARDS_RANKED, Ranking
from make24.engine.search.tables import Tables

_MANY_TARGETS = 30
IdeaKey = Callable[[Expression], str]
Hands = list[tuple[Number, ...]]


class PythonEngine:
    """For basic rules. The functions of the search package say what each method gives."""

    name = "python"
    most_cards_swept = 6

    def hands_in_a_batch(self, size: int, rules: Rules) -> int:
        return {4: 2_000, 5: 200, 6: 5}.get(max(size, 4), 1)

    def find(self, puzzle: Puzzle, budget: Budget) -> Expression | None:
        if len(puzzle.numbers) <= MOST_CARDS_RANKED:
            return self.simplest(puzzle, budget)
        # Imported here, since its hashing would add to the start-up of every small search.
        from make24.engine.search.construction import construct, unbracketed

        budget.check()
        if puzzle.target in puzzle.numbers and not puzzle.rules.use_all:
            return Card(puzzle.target)
        too_high = height(puzzle.target) > prod(map(height, puzzle.numbers))
        if too_high or not puzzle.rules.allows(puzzle.target):
            return None
        solution = construct(puzzle, budget, self.simplest) or self.first_found(puzzle, budget)
        return solution and unbracketed(solution, puzzle.rules)

    def find_each(
        self, position: Position, targets: Sequence[Number], budget: Budget
    ) -> Iterator[Expression | None]:
        values, rules = position.values, position.puzzle.rules
        if not self._shares_tables(len(values), len(targets), rules):
            for target in budget.watching(targets):
                yield self.find(Puzzle(values, target, rules), budget)
            return
        hand, rules = part_of(values), without_needless_negatives(rules, min(*values, *targets))
        ranking = Ranking(Tables(hand, rules, budget, shared=True), every_form=False)
        for target in budget.watching(targets):
            yield next(ranking.solutions(hand, target.as_integer_ratio()), None)

    def _shares_tables(self, cards: int, targets: int, rules: Rules) -> bool:
        """With fractions, five cards have too many values to list."""
        return targets > _MANY_TARGETS and 1 < cards <= MOST_CARDS_RANKED - rules.fractions

    def is_solvable(self, puzzle: Puzzle, budget: Budget) -> bool:
        return self.find(puzzle, budget) is not None

    def can_win(self, position: Position, budget: Budget) -> bool:
        values, puzzle = position.values, position.puzzle
        if len(values) == 1:
            return values[0] == puzzle.target
        return self.is_solvable(Puzzle(values, puzzle.target, puzzle.rules), budget)

    def solution_text(self, puzzle: Puzzle, budget: Budget) -> str | None:
        solution = self.find(puzzle, budget)
        return None if solution is None else str(solution)

    def tables_for(self, puzzle: Puzzle, budget: Budget) -> Tables:
        if not puzzle.rules.is_basic:
            raise NotImplementedError("house rules have their own engine")
        return Tables(part_of(puzzle.numbers), puzzle.rules, budget)

    def ranked(
        self, puzzle: Puzzle, budget: Budget, every_form: bool, idea: IdeaKey | None
    ) -> Iterator[Expression]:
        ranking = Ranking(self.tables_for(puzzle, budget), every_form=every_form)
        return ranking.solutions(part_of(puzzle.numbers), puzzle.target.as_integer_ratio())

    def others(
        self, puzzle: Puzzle, budget: Budget, first: Expression, same: str, key: IdeaKey
    ) -> Iterator[Expression]:
        seen = {key(first)}
        idea = key if same == "idea" else None
        solutions = self.ranked(narrowed_for(puzzle, same), budget, same == "form", idea)
        for solution in map(puzzle.written_tree, solutions):
            if (name := key(solution)) not in seen:
                seen.add(name)
                yield solution

    def simplest(self, puzzle: Puzzle, budget: Budget) -> Expression | None:
        return next(self.ranked(narrowed(puzzle), budget, False, None), None)

    def first_found(self, puzzle: Puzzle, budget: Budget) -> Expression | None:
        tables = self.tables_for(narrowed(puzzle), budget)
        target = puzzle.target.as_integer_ratio()

        def tree(part: Part, value: Ratio) -> Expression:
            if len(part) == 1:
                return Card(divide(*value))
            symbol, left, a, right, b = next(iter(tables.ways(part, value)))
            return Step(symbol, tree(left, a), tree(right, b), divide(*value))

        parts = each_usable_part(part_of(puzzle.numbers), puzzle.rules, budget)
        return next((tree(part, target) for part in parts if tables.makes(part, target)), None)

    def reachable(self, hands: Hands, targets: range, rules: Rules, budget: Budget) -> bytes:
        if len(hands[0]) <= self.most_cards_swept:
            return self.swept(hands, targets, rules, budget)
        puzzles = (Puzzle(hand, target, rules) for hand in hands for target in targets)
        return bytes(self.is_solvable(puzzle, budget) for puzzle in puzzles)

    def swept(self, hands: Hands, targets: range, rules: Rules, budget: Budget) -> bytes:
        """The same for small hands, whose tables serve all the targets."""
        rules = without_needless_negatives(rules, min(targets[0], min(map(min, hands))))
        # Listing every value of a hand costs about as much as this many searches for one.
        break_even = 4 if len(hands[0]) <= 4 else 30
        matrix = bytearray()
        for hand in map(part_of, hands):
            tables, parts = Tables(hand, rules, budget), list(each_usable_part(hand, rules, budget))
            if len(targets) > break_even:
                made = {n for part in parts for n, d in tables.values(part) if d == 1}
                matrix.extend(map(made.__contains__, targets))
            else:
                matrix.extend(any(tables.makes(part, (t, 1)) for part in parts) for t in targets)
        return bytes(matrix)

    def nearest_value(self, puzzle: Puzzle, budget: Budget) -> Number | None:
        hand = part_of(puzzle.numbers)
        return nearest(Tables(hand, narrowed(puzzle).rules, budget), hand, puzzle.target)


def without_needless_negatives(rules: Rules, least: Number) -> Rules:
    """If no card or target is negative, turning each difference removes every negative step."""
    if rules.is_basic and rules.negatives and least >= 0 and "+" in rules.operators:
        return replace(rules, negatives=False)
    return rules


def narrowed(puzzle: Puzzle) -> Puzzle:
    rules = without_needless_negatives(puzzle.rules, min(puzzle.target, *puzzle.numbers))
    return Puzzle(puzzle.numbers, puzzle.target, rules)


def narrowed_for(puzzle: Puzzle, same: str) -> Puzzle:
    """Turning each difference keeps a solution's idea, and its algebra unless it comes to 0."""
    return narrowed(puzzle) if same == "idea" or (same == "algebra" and puzzle.target) else puzzle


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
