"""The ways in which a player may reach a solution, and how readily each comes to mind.

Floats weigh those ways here. Whether a puzzle is solvable is settled exactly beforehand.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import islice
from math import exp, fsum, tanh
from operator import mul
from typing import Any

from make24.engine import search
from make24.engine.analysis import features
from make24.engine.analysis.techniques import Plan, easiest, plan_of
from make24.engine.model.expression import Card, Expression, Step, Unary, precedence, steps
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.model.numbers import Number
from make24.engine.model.puzzle import Puzzle

StepOrder = list[Step | Unary]

_MOST_CARDS_IN_FULL, _SAMPLE = 4, 12
# Every hand in the data takes three steps with four operators, so these are guesses.
_MORE_STEPS_COST, _FEWER_STEPS_GAIN, _HOUSE_RULE_COST = 1.2, 2.5, 1.5
_NARROWING = {1: 1.4, 2: 0.25, 3: 0.1, 4: 0}  # by the number of operators


@dataclass(frozen=True)
class Ways:
    """Some solutions of a puzzle, each with how readily it comes to mind."""

    eases: dict[Expression, float]
    puzzle: Puzzle

    @staticmethod
    def weighed(solutions: list[Expression], puzzle: Puzzle) -> "Ways":
        return Ways({tree: ease(tree, puzzle) for tree in solutions}, puzzle)

    @cached_property
    def plan(self) -> Plan:
        """In decimals if the cards are, which not every candidate is."""
        return plan_of(self.puzzle.written_tree(easiest(self.eases).solution))


def ways_of(puzzle: Puzzle, budget: search.Budget) -> Ways:
    is_small = len(puzzle.numbers) <= _MOST_CARDS_IN_FULL and not puzzle.rules.allow
    # Only some solutions of another hand are weighed, and the cards' order may decide which.
    hand = puzzle.identity if is_small else (puzzle.target, *puzzle.numbers)
    known = _known(puzzle.rules, hand, puzzle.decimals)
    budget.check()
    known[:] = known or [Ways.weighed(candidates(puzzle, budget), puzzle)]
    return known[0]


@lru_cache(maxsize=2048)
def _known(*_key: object) -> list[Ways]:
    """A place to keep a hand's ways, which its deal, its hints and its rating all need."""
    return []


def candidates(puzzle: Puzzle, budget: search.Budget) -> list[Expression]:
    """Every solution of a small hand, or the simplest few of another."""
    if puzzle.rules.allow:
        plain = candidates(replace(puzzle, rules=puzzle.rules.without_words()), budget)
        return plain or list(filter(None, [search.find(puzzle, budget)]))
    if len(puzzle.numbers) > MAX_CARDS_RATED:
        return list(filter(None, [search.find(puzzle, budget)]))
    if len(puzzle.numbers) > _MOST_CARDS_IN_FULL or puzzle.rules.in_order:
        return list(
            islice(search.ranked(search.narrowed(puzzle), budget, every_form=False), _SAMPLE)
        )

    @cache
    def trees(node: search.Node) -> list[Expression]:
        budget.check()
        return [
            _as_written(Step(symbol, a, b, node.value))
            for symbol, left, right in node.ways
            for a in trees(left)
            for b in trees(right)
        ] or [Card(node.value)]

    roots = search.solution_graph(puzzle, budget)
    return [puzzle.written_tree(tree) for root in roots for tree in trees(root)]


def _as_written(step: Step) -> Step:
    """In a sum or a product, people put the main part first."""

    def rank(tree: Expression) -> tuple[object, ...]:
        idle = tree.value == int(step.operator == "*")
        return idle, not tree.operands, precedence(tree) != precedence(step), -tree.value, str(tree)

    if step.operator in "+*" and rank(step.right) < rank(step.left):
        return Step(step.operator, step.right, step.left, step.value)
    return step


def paths(solution: Expression) -> Iterator[StepOrder]:
    """Either operand of the last step may be worked out first."""
    yield list(steps(solution))
    if isinstance(solution, Step) and solution.left.operands and solution.right.operands:
        yield [*steps(solution.right), *steps(solution.left), solution]


def ease(solution: Expression, puzzle: Puzzle) -> float:
    """The summed weight of a solution's paths."""
    return fsum(exp(_score(path, puzzle)) for path in paths(solution))


def _score(path: StepOrder, puzzle: Puzzle) -> float:
    rows = list(map(_step_row, features.moments(path, puzzle)))
    score = 0.0
    if rows:
        # The network knows three steps, so a path of another length is scaled to that.
        scale, hand = 3 / len(rows), _hand_row(puzzle.numbers)
        direct, *hidden = [h + scale * sum(s) for h, *s in zip(hand, *rows, strict=True)]
        score = (direct + sum(map(mul, model()["outputs"], map(tanh, hidden)))) / max(scale, 1)
    # With fewer operators, or no choice of order, there is less to try at each step.
    rules = puzzle.rules
    narrowing = _NARROWING[len(rules.operators)] + _NARROWING[2] * rules.in_order
    house_steps = len(path) - len(rows)
    cost = (len(rows) - 3) * (_MORE_STEPS_COST if len(rows) > 3 else _FEWER_STEPS_GAIN)
    cost += _HOUSE_RULE_COST * house_steps
    return max(score + narrowing * len(rows) - cost, -200)


@lru_cache(maxsize=1 << 14)
def _step_row(moment: features.Moment) -> list[float]:
    return _row(features.step_features(moment))


@lru_cache(maxsize=16)
def _hand_row(cards: tuple[Number, ...]) -> list[float]:
    return _row(features.hand_features(cards))


def _row(found: features.Features) -> list[float]:
    """What the features add to the score directly, and to each hidden unit."""
    weights = model()["weights"]
    known = [(weights[name], amount) for name, amount in found if amount and name in weights]
    rows = (row if amount == 1 else [amount * w for w in row] for row, amount in known)
    return list(map(sum, zip(*rows, strict=True)))


@cache
def model() -> Any:
    return json.loads(files(__package__).joinpath("difficulty.json").read_bytes())
