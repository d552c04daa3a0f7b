"""A process reward that pays only for a reply's last attempt.

`review` finds a place for a step wherever in the work it fits. Here that would pay for a list of
guesses, of which one fits. So a step goes on from the chain that leads to it, or starts a new one.
"""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from make24.engine.checking.work import Line, follow
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.expression import steps
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.answers import read_answer
from make24.research.review.walk import is_winnable
from make24.research.review.written_work import (
    OPERATOR,
    Calculation,
    calculations_of,
    claimed_values,
    numbers_in,
)

_MOST_CALCULATIONS = 200  # at the end of a reply
_PAID_STEPS = 3  # the last ones. With more cards, nearly any earlier step can still win
_RESULT = re.compile(r"= ?-?(\d{1,30})[\d/ ]*$")


class _Link(NamedTuple):
    position: Position
    passed: tuple[Position, ...] = ()  # after each sound step from the cards to here
    is_sound: bool = True


def progress_of(work: str, puzzle: Puzzle, budget: Budget) -> float:
    """For work that is no right answer, so it stays below 1."""
    chain = _Chain(puzzle, budget)
    for calculation in deque(calculations_of(work, puzzle), _MOST_CALCULATIONS):
        chain.take(calculation)
    cards = left = len(puzzle.numbers)
    for position in chain.links[-1].passed:
        if len(position.trees) == 1 or not is_winnable(position, budget):
            break
        left = len(position.trees)
    paid = min(cards - 1, _PAID_STEPS)
    return max(paid + 1 - left, 0) / max(paid, 1)


class _Chain:
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle, self._budget = puzzle, budget
        self.links = [_Link(Position.dealt(puzzle))]
        self._stray: int | None = None  # the result of a step that had numbers from nowhere
        self._strays = 0  # steps that went on from it

    def take(self, calculation: Calculation) -> None:
        text, numbers = calculation.text, numbers_in(calculation.text)
        is_bare = bool(numbers) and not OPERATOR.search(text.removeprefix("-"))
        if calculation.is_final and not is_bare:
            del self.links[1:]
        elif self._stray in numbers and self._strays < len(self._puzzle.numbers) - 2:
            self._stray, self._strays = _result_of(text), self._strays + 1
            return
        self._stray, self._strays = None, 0
        for place in reversed(range(len(self.links))):
            if link := self._extended(self.links[place], calculation):
                if not is_bare or not link.is_sound:  # 20 = 20 leads nowhere
                    self.links[place + 1 :] = [link]
                return
        last = self.links[-1]
        latest = last.position.latest
        if last.is_sound and latest and abs(latest.value.numerator) in numbers:
            self.links[-1], self._stray = last._replace(is_sound=False), _result_of(text)
        else:
            del self.links[1:]

    def _extended(self, link: _Link, calculation: Calculation) -> _Link | None:
        """None if the calculation's numbers are not there."""
        try:
            work = follow(read_answer(calculation.text, self._puzzle), link.position, self._budget)
        except (InputError, SearchLimitError):
            return None
        if (fault := work.fault()) is not None and fault.reason == "wrong-numbers":
            return None
        claim, left = calculation.claim, sorted(work.position.values)
        is_sound = link.is_sound and (claim is None or claimed_values(claim) == left)
        passed, position = link.passed, link.position
        for line in work.lines:
            if is_sound := is_sound and not line.faults:
                passed += tuple(_positions_through(line, position))
            position = line.position
        return _Link(position, passed, is_sound)


def _result_of(text: str) -> int | None:
    stated = _RESULT.search(text)
    return int(stated[1]) if stated else None


def _positions_through(line: Line, position: Position) -> Iterator[Position]:
    """After each step of a line, in the order in which one works them out."""
    earlier = {id(step) for leaf in line.leaves for step in steps(leaf)}
    own = [step for step in steps(line.tree) if id(step) not in earlier] if line.tree else []
    for step in own[:-1]:
        places = [
            n for n, tree in enumerate(position.trees) if any(tree is o for o in step.operands)
        ]
        if len(places) != len(step.operands):  # such as joined digits: the line counts as a whole
            break
        position = position.merged(places, step, len(position.trees))
        yield position
    yield line.position
