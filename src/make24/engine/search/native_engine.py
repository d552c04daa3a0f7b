"""The engine on the C++ kernel. What the kernel declines is left to the Python engine."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from make24.engine.model.budget import Budget, out_of_memory, out_of_time
from make24.engine.model.expression import Card, Expression, Spelt, Step, combine
from make24.engine.model.numbers import Number, Ratio, divide, number_text
from make24.engine.model.operators import BASIC_OPERATORS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.search import _kernel
from make24.engine.search._kernel import DeclinedError
from make24.engine.search.parts import Part, part_of
from make24.engine.search.python_engine import (
    Hands,
    IdeaKey,
    PythonEngine,
    narrowed,
    narrowed_for,
    without_needless_negatives,
)
from make24.engine.search.ranking import MOST_CARDS_RANKED
from make24.engine.search.tables import Tables, Way

_LEAST_CARDS_THREADED = 9
_SOLUTIONS_IN_A_BATCH = 256
_UNDECIDED = 2
_card = lru_cache(maxsize=1024, typed=True)(Card)  # finding one is quicker than making one
_fallback = PythonEngine()


class NativeEngine(PythonEngine):
    name = "native"
    most_cards_swept = 7

    def hands_in_a_batch(self, size: int, rules: Rules) -> int:
        count = {4: 100_000, 5: 20_000, 6: 2_000, 7: 200}.get(max(size, 4), 1)
        return max(count, 20_000) if size <= 6 and not rules.fractions else count

    def _shares_tables(self, cards: int, targets: int, rules: Rules) -> bool:
        return False

    def simplest(self, puzzle: Puzzle, budget: Budget) -> Expression | None:
        try:
            program = _kernel.simplest(puzzle.numbers, puzzle.target, _bits(puzzle.rules))
        except DeclinedError:
            return _fallback.simplest(puzzle, budget)
        return None if program is None else _verified(program, puzzle)

    def is_solvable(self, puzzle: Puzzle, budget: Budget) -> bool:
        if len(puzzle.numbers) > MOST_CARDS_RANKED:
            return super().is_solvable(puzzle, budget)
        try:
            return _kernel.simplest(puzzle.numbers, puzzle.target, _bits(puzzle.rules)) is not None
        except DeclinedError:
            return _fallback.is_solvable(puzzle, budget)

    def solution_text(self, puzzle: Puzzle, budget: Budget) -> str | None:
        numbers = puzzle.numbers
        need_no_brackets = min(numbers) >= 0 and type(sum(numbers)) is int
        if need_no_brackets and len(numbers) <= MOST_CARDS_RANKED:
            try:
                program = _kernel.simplest(numbers, puzzle.target, _bits(puzzle.rules))
            except DeclinedError:
                return _fallback.solution_text(puzzle, budget)
            return None if program is None else _template(*program).format(*numbers)
        return super().solution_text(puzzle, budget)

    def tables_for(self, puzzle: Puzzle, budget: Budget) -> Tables:
        try:
            return _UsefulValues(puzzle, budget)
        except DeclinedError:
            return _fallback.tables_for(puzzle, budget)

    def ranked(
        self, puzzle: Puzzle, budget: Budget, every_form: bool, idea: IdeaKey | None
    ) -> Iterator[Expression]:
        try:
            return _listed(puzzle, budget, "form" if every_form else "terms", [])
        except DeclinedError:
            return _fallback.ranked(puzzle, budget, every_form, idea)

    def others(
        self, puzzle: Puzzle, budget: Budget, first: Expression, same: str, key: IdeaKey
    ) -> Iterator[Expression]:
        if same == "form":  # a matter of text: 3*(1/2) may hold a card or a division
            return super().others(puzzle, budget, first, same, key)
        try:
            solutions = _listed(narrowed_for(puzzle, same), budget, same, _program(first, puzzle))
        except DeclinedError:
            return _fallback.others(puzzle, budget, first, same, key)
        return map(puzzle.written_tree, solutions) if puzzle.decimals else solutions

    def first_found(self, puzzle: Puzzle, budget: Budget) -> Expression | None:
        numbers, target = puzzle.numbers, puzzle.target
        cores = budget.threads or os.cpu_count() or 1
        threads = cores if len(numbers) >= _LEAST_CARDS_THREADED else 1
        try:
            with _limits(budget) as limits:
                rules = _bits(narrowed(puzzle).rules)
                program = _kernel.first_found(numbers, target, rules, *limits, threads)
        except DeclinedError:
            return _fallback.first_found(puzzle, budget)
        return None if program is None else _verified(program, puzzle)

    def swept(self, hands: Hands, targets: range, rules: Rules, budget: Budget) -> bytes:
        least = min(targets[0], min(set().union(*hands)))
        try:
            with _limits(budget) as limits:
                bits = _bits(without_needless_negatives(rules, least))
                found = _kernel.reachable(hands, targets[0], targets[-1], bits, *limits)
        except DeclinedError:
            return _fallback.swept(hands, targets, rules, budget)
        if _UNDECIDED not in found:
            return found
        rows = (found[start : start + len(targets)] for start in range(0, len(found), len(targets)))
        return b"".join(
            _fallback.swept([hand], targets, rules, budget) if _UNDECIDED in row else row
            for hand, row in zip(hands, rows, strict=True)
        )

    def nearest_value(self, puzzle: Puzzle, budget: Budget) -> Number | None:
        try:
            with _limits(budget) as limits:
                rules = _bits(narrowed(puzzle).rules)
                found = _kernel.nearest(puzzle.numbers, puzzle.target, rules, *limits)
        except DeclinedError:
            return _fallback.nearest_value(puzzle, budget)
        return None if found is None else divide(*found)


class _UsefulValues(Tables):
    """Tables that know just the values which the puzzle's solutions pass through."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        super().__init__(part_of(puzzle.numbers), puzzle.rules, budget)
        with _limits(budget):
            values = _solutions(puzzle, budget).nodes()
        self._keys = [(tuple(cards), value) for cards, value, _ways in values]
        self._ways = {key: found[2] for key, found in zip(self._keys, values, strict=True)}

    def makes(self, part: Part, value: Ratio) -> bool:
        return (part, value) in self._ways

    def ways(self, part: Part, value: Ratio) -> list[Way]:
        return [
            (BASIC_OPERATORS[operator], *self._keys[left], *self._keys[right])
            for operator, left, right in self._ways.get((part, value), ())
        ]


def _solutions(puzzle: Puzzle, budget: Budget) -> _kernel.Solutions:
    budget.check()
    with _limits(budget) as limits:
        rules = _bits(puzzle.rules)
        return _kernel.Solutions(puzzle.numbers, puzzle.target, rules, *limits, budget.check)


def _listed(puzzle: Puzzle, budget: Budget, same: str, skipped: list[int]) -> Iterator[Expression]:
    """Declines at once or never. Each step is worked out again, once for all that share it."""
    solutions = _solutions(puzzle, budget)
    trees: list[Expression] = list(map(_card, puzzle.numbers))

    def each() -> Iterator[Expression]:
        with _limits(budget):
            solutions.start(same, list(map(number_text, puzzle.numbers)), skipped)
            while batch := solutions.more(_SOLUTIONS_IN_A_BATCH):
                budget.check()
                for operator, left, right in batch[0]:
                    trees.append(combine(BASIC_OPERATORS[operator], trees[left], trees[right]))
                for place in batch[1]:
                    yield _checked(trees[place], puzzle)

    return each()


def _program(tree: Expression, puzzle: Puzzle) -> list[int]:
    if not isinstance(tree, Step):
        return [puzzle.numbers.index(tree.value)]
    operands = _program(tree.left, puzzle) + _program(tree.right, puzzle)
    return [*operands, ~BASIC_OPERATORS.index(tree.operator)]


@lru_cache(maxsize=1 << 14)
def _template(*program: int) -> str:
    """Such as ({0}+{2})*{1}, from the one printer."""
    stack: list[Expression] = []
    for code in program:
        if code >= 0:
            stack.append(Spelt(f"{{{code}}}", 0))
        else:
            stack[-2:] = [Step(BASIC_OPERATORS[~code], stack[-2], stack[-1], 0)]
    return str(stack[0])


@cache
def _bits(rules: Rules) -> int:
    """Declines rules that the kernel does not know. The bits are in the order of bindings.cpp."""
    limits = rules.use_all, rules.fractions, rules.negatives, rules.zero
    if rules != Rules(rules.name, rules.operators, *limits, faces=rules.faces):
        raise DeclinedError
    flags = [symbol in rules.operators for symbol in BASIC_OPERATORS]
    flags += limits
    return sum(flag << index for index, flag in enumerate(flags))


@contextmanager
def _limits(budget: Budget) -> Iterator[tuple[float, int]]:
    """The seconds and the bytes that a call may use."""
    try:
        yield budget.seconds_left(), budget.memory
    except TimeoutError:
        raise out_of_time() from None
    except MemoryError:
        raise out_of_memory() from None


def _verified(program: list[int], puzzle: Puzzle) -> Expression:
    """The kernel's solution, worked out again in Python's own exact arithmetic."""
    stack: list[Expression] = []
    for code in program:
        if code >= 0:
            stack.append(_card(puzzle.numbers[code]))
        else:
            right = stack.pop()
            stack[-1] = combine(BASIC_OPERATORS[~code], stack[-1], right)
    return _checked(stack[0], puzzle)


def _checked(solution: Expression, puzzle: Puzzle) -> Expression:
    if solution.value != puzzle.target:
        raise AssertionError(f"The kernel gave {solution} for {puzzle}. Please report this.")
    return solution
