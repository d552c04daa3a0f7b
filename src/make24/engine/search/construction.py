"""Solutions for big hands by construction, which is quick but proves nothing when it fails.

Big hands are solvable in very many ways. So shrink the puzzle at random, by dividing a large
target down and by merging cards, until five values are left, and search those.
"""

from collections.abc import Callable
from itertools import product

from make24.engine.model.budget import Budget
from make24.engine.model.expression import (
    Card,
    Expression,
    Step,
    Unary,
    combine,
    node,
    precedence,
    steps,
)
from make24.engine.model.numbers import Number, divide, height, magnitude
from make24.engine.model.operators import BASIC, OPERATORS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom
from make24.engine.model.rules import Rules

Solver = Callable[[Puzzle, Budget], Expression | None]

_CORE = 5
_MOST_TRIALS = 2000
_EASY_TARGET = 150
_EASY_VALUE = 15


def construct(puzzle: Puzzle, budget: Budget, solve_small: Solver) -> Expression | None:
    rng = SeededRandom("construction")
    # The trials cost a small share of the full search that would follow them.
    for trial in range(min(2 * 4 ** (len(puzzle.numbers) - 7), _MOST_TRIALS)):
        budget.check()
        values: list[Expression] = rng.shuffled([Card(n) for n in sorted(puzzle.numbers)])
        target = puzzle.target
        outer_steps: list[tuple[str, Expression]] = []
        while len(values) > _CORE:
            if magnitude(target) > _EASY_TARGET and (
                peeled := _peel(target, values, puzzle.rules, rng)
            ):
                target, last_steps = peeled
                outer_steps = last_steps + outer_steps
            elif not puzzle.rules.use_all and trial % 2 == 0:
                values.pop()
            elif not _merge(values, puzzle.rules, rng):
                break
        else:
            small = Puzzle(tuple(value.value for value in values), target, puzzle.rules)
            if core := solve_small(small, budget):
                solution = _grafted(core, values)
                for symbol, operand in outer_steps:
                    solution = combine(symbol, solution, operand)
                if _obeys(solution, puzzle.rules):
                    return solution
    return None


def _peel(
    target: Number, values: list[Expression], rules: Rules, rng: SeededRandom
) -> tuple[Number, list[tuple[str, Expression]]] | None:
    """Write the target as rest × a, or rest × a ± b, taking a and b out of the values."""
    if "*" not in rules.operators or rng.below(8) == 0:
        return None
    factors = [i for i in rng.shuffled(range(len(values)))[:6] if values[i].value > 1]
    for i in sorted(factors, key=lambda i: -values[i].value):
        factor = values[i]
        if target % factor.value == 0:
            return divide(target, factor.value), [("*", values.pop(i))]
        for j, (symbol, sign) in product(range(len(values)), (("+", 1), ("-", -1))):
            rest = target - sign * values[j].value
            if j != i and symbol in rules.operators and rest % factor.value == 0:
                last_steps = [("*", factor), (symbol, values[j])]
                del values[max(i, j)], values[min(i, j)]
                return divide(rest, factor.value), last_steps
    return None


def _merge(values: list[Expression], rules: Rules, rng: SeededRandom) -> bool:
    """Replace two values by one that is small and whole if possible. False if no step is legal."""
    options: list[tuple[int, int, Step]] = []
    for _attempt in range(20):
        i, j = rng.below(len(values)), rng.below(len(values))
        options += [
            (i, j, step)
            for symbol in rules.operators
            if i != j and isinstance(step := rules.step(symbol, values[i], values[j]), Step)
        ]
        easy = [option for option in options if option[2].value in range(1, _EASY_VALUE)]
        if easy:
            break
    if not options:
        return False
    i, j, step = rng.choice(easy) if easy else min(options, key=lambda o: _awkwardness(o[2].value))
    values[i] = step
    del values[j]
    return True


def _awkwardness(value: Number) -> tuple[bool, int]:
    return value.denominator != 1, height(value)


def _grafted(core: Expression, values: list[Expression]) -> Expression:
    """The core with each of its cards replaced by the tree that it stands for."""
    if not isinstance(core, Step):
        return values.pop([value.value for value in values].index(core.value))
    return combine(core.operator, _grafted(core.left, values), _grafted(core.right, values))


def _obeys(expression: Expression, rules: Rules) -> bool:
    return all(rules.allows(step.value) for step in steps(expression))


def unbracketed(expression: Expression, rules: Rules) -> Expression:
    """a+(b-c) as a+b-c and a*(b/c) as a*b/c, wherever the rules allow the new steps."""
    if not isinstance(expression, Step | Unary):
        return expression

    def join(symbol: str, left: Expression, right: Expression) -> Expression:
        operator = OPERATORS[symbol]
        if (
            isinstance(right, Step)
            and right.operator in BASIC
            and precedence(right) == operator.precedence
            and operator.commutes
            and rules.allows(BASIC[symbol](left.value, right.left.value))
        ):
            return combine(right.operator, join(symbol, left, right.left), right.right)
        return combine(symbol, left, right)

    operands = tuple(unbracketed(operand, rules) for operand in expression.operands)
    if expression.operator not in BASIC:
        return node(expression.operator, operands, expression.value)
    return join(expression.operator, *operands)
