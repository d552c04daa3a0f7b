"""Worked solutions to learn from: the steps alone, or a search with its dead ends.

A search is pruned, as a person's is. It tries the steps that land nearest the target, and the
solver keeps the winning one among them. Whatever it calls a dead end is proved to be one.
"""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from make24.engine import search
from make24.engine.model.expression import Card, Expression, Step, steps
from make24.engine.model.numbers import Number, exact, magnitude, number_text
from make24.engine.model.operators import BASIC
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom
from make24.engine.notation.writing import step_text
from make24.research.datasets.held_out import HeldOut

TRACES = ("direct", "dfs", "bfs")
MOST_STEPS = 60

_WIDTH = 2  # steps tried from one position, beside the winning one
# A search that gives up has tried no more openings than one that wins may have, or a model would
# learn to give up after so many.
_FEWEST_OPENINGS, _MOST_OPENINGS = 3, 10
_MOST_TESTED = 14
_SHORT = 10**18  # a step on smaller whole numbers needs no printer

Table = tuple[Number, ...]


class _Move(NamedTuple):
    a: Number
    operator: str
    b: Number
    table: Table  # afterwards, with the result last

    def __str__(self) -> str:
        a, operator, b, table = self
        if type(a) is type(b) is type(table[-1]) is int and 0 <= a < _SHORT and 0 <= b < _SHORT:
            return f"{a} {operator} {b} = {number_text(table[-1])} (left: {_listed(table)})"
        step = Step(operator, Card(a), Card(b), table[-1])
        return f"{step_text(step, pretty=False)} (left: {_listed(table)})"


def completion(
    puzzle: Puzzle, trace: str, rng: SeededRandom, budget: search.Budget, held_out: HeldOut,
    *, has_think_tags: bool,
) -> str:  # fmt: skip
    solution = held_out.solution(puzzle, budget)
    if not puzzle.rules.is_basic:
        lines = [step_text(step, pretty=False) for step in steps(solution)] if solution else []
    elif trace == "direct":
        lines = list(map(str, _winning_moves(puzzle.numbers, solution)))
    else:
        searcher = _Searcher(puzzle, solution, rng, budget, held_out)
        lines = list(searcher.depth_first() if trace == "dfs" else searcher.breadth_first())
    thought = "\n".join(lines if solution else [*lines, "The target cannot be made."])
    work = f"<think>\n{thought}\n</think>" if has_think_tags else thought
    return f"{work}\n<answer>{solution or 'no solution'}</answer>"


def _winning_moves(table: Table, solution: Expression | None) -> list[_Move]:
    moves = []
    for step in steps(solution) if solution else ():
        a, b = (operand.value for operand in step.operands)
        moves.append(_move(table, a, step.operator, b, step.value))
        table = moves[-1].table
    return moves


def _move(table: Table, a: Number, operator: str, b: Number, result: Number) -> _Move:
    rest = list(table)
    rest.remove(a)
    rest.remove(b)
    return _Move(a, operator, b, (*rest, result))


def _listed(table: Table) -> str:
    return " ".join([number_text(value) for value in table])


class _Searcher:
    def __init__(
        self, puzzle: Puzzle, solution: Expression | None, rng: SeededRandom,
        budget: search.Budget, held_out: HeldOut,
    ) -> None:  # fmt: skip
        self._held_out = held_out
        self._puzzle, self._rng, self._budget = puzzle, rng, budget
        self._path = _winning_moves(puzzle.numbers, solution)
        self._is_solved = solution is not None
        self._spare = MOST_STEPS - len(self._path)

    def depth_first(self) -> Iterator[str]:
        table = self._puzzle.numbers
        if not self._is_solved:
            openings = _FEWEST_OPENINGS + self._rng.below(_MOST_OPENINGS - _FEWEST_OPENINGS + 1)
            yield from self._exhaust(table, self._moves(table), openings)
            yield "Dead end."
        for depth, move in enumerate(self._path):
            # The lesser of two draws, so that most searches are short and a few are long.
            most = _WIDTH if depth else _MOST_OPENINGS + 1
            detours = min(self._rng.below(most + 1), self._rng.below(most + 1))
            if detours and (lines := list(self._exhaust(table, self._losing(table), detours))):
                yield from (*lines, f"Dead end. Back to: {_listed(table)}")
            yield str(move)
            table = move.table

    def _exhaust(self, table: Table, moves: Iterator[_Move], width: int) -> Iterator[str]:
        """Nothing below these moves can win."""
        for turn, move in enumerate(islice(moves, width)):
            if self._spare <= 0:
                return
            if turn:
                yield f"Dead end. Back to: {_listed(table)}"
            self._spare -= 1
            yield str(move)
            below = 1 + self._rng.below(_WIDTH)
            if len(move.table) > 1:
                yield from self._exhaust(move.table, self._moves(move.table), below)

    def breadth_first(self) -> Iterator[str]:
        start = self._puzzle.numbers
        frontier, winning, here = [start], start if self._is_solved else None, start
        for depth in range(len(self._path) if self._is_solved else len(start) - 1):
            lost: list[Table] = []
            for table in frontier:
                tried = self._losing(table) if table == winning else self._moves(table)
                moves = list(islice(tried, max(min(_WIDTH, self._spare), 0)))
                self._spare -= len(moves)
                lost += [move.table for move in moves]
                if table == winning:
                    moves.insert(self._rng.below(len(moves) + 1), self._path[depth])
                for move in moves:
                    if here != table:
                        yield f"Back to: {_listed(table)}"
                    yield str(move)
                    here = move.table
                    if self._path and move is self._path[-1]:
                        return
            lost = list({tuple(sorted(table)): table for table in lost}.values())
            lost.sort(key=lambda table: magnitude(table[-1] - self._puzzle.target))
            yield from (f"Dead end: {_listed(table)}" for table in lost[_WIDTH:])
            winning = self._path[depth].table if self._is_solved else None
            frontier = self._rng.shuffled([*lost[:_WIDTH], *filter(None, [winning])])

    def _losing(self, table: Table) -> Iterator[_Move]:
        target, rules = self._puzzle.target, self._puzzle.rules
        for move in islice(self._moves(table), _MOST_TESTED):
            if not search.is_solvable(Puzzle(move.table, target, rules), self._budget):
                yield move

    def _moves(self, table: Table) -> Iterator[_Move]:
        """To call a test puzzle a dead end would give its answer away too."""
        moves, held_out = self._legal_moves(table), self._held_out
        return (m for m in moves if not held_out.has(m.table, self._puzzle)) if held_out else moves

    def _legal_moves(self, table: Table) -> Iterator[_Move]:
        """Legal steps that bring in no new fraction or minus, the nearest to the target first."""
        target, rules = self._puzzle.target, self._puzzle.rules
        options: list[tuple[Number, Number, int, Number, str, Number]] = []
        for b, a in dict.fromkeys(combinations(sorted(table), 2)):
            for operator in rules.operators:
                if operator != "/" or (b and not a % b):
                    value = BASIC[operator](a, b)
                    distance = target - value if value < target else value - target
                    options.append((distance, value, len(options), a, operator, b))
        options.sort()
        for _distance, value, _order, a, operator, b in options:
            if type(value) is int and value > 0:
                yield _move(table, a, operator, b, value)
            elif rules.allows(value):
                yield _move(table, a, operator, b, exact(value))
