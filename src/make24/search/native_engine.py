"""The bridge to the C++ kernel. What the kernel cannot represent goes to the Python engine."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache

from make24.model.expression import Card, Expression, Spelt, Step, combine
from make24.model.numbers import Number, Ratio, divide
from make24.model.operators import BASIC_OPERATORS
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search import _kernel, python_engine
from make24.search.budget import Budget, out_of_memory, out_of_time
from make24.search.parts import Part, part_of
from make24.search.tables import Tables, Way

NAME = "native"
MOST_CARDS_SWEPT = 7

_LEAST_CARDS_THREADED = 9
# Zero times anything can involve every value of five cards. The Python engine takes those lazily.
_MOST_USEFUL_WAYS = {6: 20_000, 7: 200_000}
_UNDECIDED = 2

_card = lru_cache(maxsize=1024)(Card)  # finding one is quicker than making one


def simplest(puzzle: Puzzle, budget: Budget) -> Expression | None:
    try:
        program = _kernel.simplest(puzzle.numbers, puzzle.target, _bits(puzzle.rules))
    except OverflowError:
        return python_engine.simplest(puzzle, budget)
    return None if program is None else _verified(program, puzzle)


def is_solvable(puzzle: Puzzle, budget: Budget) -> bool:
    try:
        return _kernel.simplest(puzzle.numbers, puzzle.target, _bits(puzzle.rules)) is not None
    except OverflowError:
        return python_engine.is_solvable(puzzle, budget)


def simplest_text(puzzle: Puzzle, budget: Budget) -> str | None:
    numbers = puzzle.numbers
    with suppress(OverflowError):
        if min(numbers) >= 0 and type(sum(numbers)) is int:  # such cards need no brackets
            program = _kernel.simplest(numbers, puzzle.target, _bits(puzzle.rules))
            return None if program is None else _template(*program).format(*numbers)
    solution = simplest(puzzle, budget)
    return None if solution is None else str(solution)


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


def tables_for(puzzle: Puzzle, budget: Budget) -> Tables:
    try:
        return _UsefulValues(puzzle, budget)
    except OverflowError:
        return python_engine.tables_for(puzzle, budget)


class _UsefulValues(Tables):
    """Tables that know just the values which the puzzle's solutions pass through."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        super().__init__(part_of(puzzle.numbers), puzzle.rules, budget)
        budget.check()
        rules = _bits(puzzle.rules)
        if len(puzzle.numbers) > 6 and not puzzle.target:
            raise OverflowError  # the kernel could not be stopped before it had listed them all
        most = _MOST_USEFUL_WAYS.get(max(len(puzzle.numbers), 6), 0)
        values = _kernel.useful_values(puzzle.numbers, puzzle.target, rules, most)
        self._keys = [(tuple(cards), value) for cards, value, _ways in values]
        self._ways = {key: found[2] for key, found in zip(self._keys, values, strict=True)}

    def makes(self, part: Part, value: Ratio) -> bool:
        return (part, value) in self._ways

    def ways(self, part: Part, value: Ratio) -> list[Way]:
        return [
            (BASIC_OPERATORS[operator], *self._keys[left], *self._keys[right])
            for operator, left, right in self._ways.get((part, value), ())
        ]


def first_found(puzzle: Puzzle, budget: Budget) -> Expression | None:
    numbers, target = puzzle.numbers, puzzle.target
    threads = (
        (budget.threads or os.cpu_count() or 1) if len(numbers) >= _LEAST_CARDS_THREADED else 1
    )
    try:
        rules = _bits(python_engine.narrowed(puzzle).rules)
        with _limits():
            seconds = budget.seconds_left()
            program = _kernel.first_found(numbers, target, rules, seconds, budget.memory, threads)
    except OverflowError:
        return python_engine.first_found(puzzle, budget)
    return None if program is None else _verified(program, puzzle)


def reachable(
    hands: list[tuple[Number, ...]], targets: range, rules: Rules, budget: Budget
) -> bytes:
    least = min(targets[0], min(set().union(*hands)))
    try:
        bits = _bits(python_engine.without_needless_negatives(rules, least))
        with _limits():
            seconds = budget.seconds_left()
            found = _kernel.reachable(hands, targets[0], targets[-1], bits, seconds, budget.memory)
    except OverflowError:
        return python_engine.reachable(hands, targets, rules, budget)
    if _UNDECIDED not in found:
        return found
    rows = (found[start : start + len(targets)] for start in range(0, len(found), len(targets)))
    return b"".join(
        python_engine.reachable([hand], targets, rules, budget) if _UNDECIDED in row else row
        for hand, row in zip(hands, rows, strict=True)
    )


def nearest_value(puzzle: Puzzle, budget: Budget) -> Number | None:
    try:
        rules = _bits(python_engine.narrowed(puzzle).rules)
        with _limits():
            seconds = budget.seconds_left()
            found = _kernel.nearest(puzzle.numbers, puzzle.target, rules, seconds, budget.memory)
    except OverflowError:
        return python_engine.nearest_value(puzzle, budget)
    return None if found is None else divide(*found)


@cache
def _bits(rules: Rules) -> int:
    """Declines rules that the kernel does not know. The bits are in the order of bindings.cpp."""
    limits = rules.use_all, rules.fractions, rules.negatives, rules.zero
    if rules != Rules(rules.name, rules.operators, *limits, faces=rules.faces):
        raise OverflowError
    flags = [symbol in rules.operators for symbol in BASIC_OPERATORS]
    flags += limits
    return sum(flag << index for index, flag in enumerate(flags))


@contextmanager
def _limits() -> Iterator[None]:
    try:
        yield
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
    if stack[0].value != puzzle.target:
        raise AssertionError(f"The kernel gave {stack[0]} for {puzzle}. Please report this.")
    return stack[0]
