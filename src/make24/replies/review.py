"""A verdict on every step of written work, and whether its position can still be won."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from make24 import search
from make24.checking import faults
from make24.checking.shortcut import quick_step
from make24.checking.verdict import Verdict, correct
from make24.checking.work import follow
from make24.language import _
from make24.model.errors import InputError, SearchLimitError
from make24.model.numbers import Number
from make24.model.position import Position
from make24.model.puzzle import Puzzle
from make24.notation.answers import Answer, Chain, read_answer
from make24.notation.hands import read_number
from make24.replies.calculations import CLAIM, calculations_in
from make24.replies.final_answer import final_answer
from make24.replies.verdicts import check_answer

_FINAL = re.compile(r"<answer>|\\boxed|answer\W{0,4}[:：]|答案[:：]", re.IGNORECASE)
_TAG = re.compile(r"<answer>\s++[^<]{1,1999}+</answer>", re.IGNORECASE)
_OPERATOR = re.compile(r"[^\d\s=./]|/")
_WHOLE_NUMBER = re.compile(r"(?<![\d.])\d{1,30}(?![\d.])")
_MOST_SEARCHED, _MOST_TRIED, _MOST_LINES_REREAD = 100, 6, 20


@dataclass(frozen=True, slots=True)
class ReviewedStep:
    """`reason` is "correct" for a legal step. `solvable` is None where it is unknown.

    `repeat` says that the work had already reached the position that this step leads to.
    """

    line: int
    reason: str
    message: str
    left: tuple[Number, ...]
    solvable: bool | None
    repeat: bool = False


class _Table(NamedTuple):
    position: Position
    key: Hashable  # the same for positions from which the same steps can follow
    numbers: list[int]  # that its values are written with: two for a fraction
    # Under house rules, a later line may show which of two equal cards an earlier one meant. So
    # the lines since `start` are read again.
    start: Position
    lines: tuple[Chain, ...] = ()

    def may_have(self, numbers: tuple[int, ...]) -> bool:
        return all(numbers.count(number) <= self.numbers.count(number) for number in numbers)


def _table(position: Position) -> _Table:
    values, rules = position.values, position.puzzle.rules
    numbers = [abs(value.numerator) for value in values]
    numbers += [value.denominator for value in values if type(value) is not int]
    if rules.is_basic:
        return _Table(position, tuple(sorted(values)), numbers, position)
    kinds = [(tree.value, bool(tree.operands)) for tree in position.trees]
    return _Table(position, tuple(kinds if rules.in_order else sorted(kinds)), numbers, position)


class _Step(NamedTuple):
    verdict: Verdict
    after: _Table | None  # None if the table stays as it is
    is_lost: bool = False  # it came to a value that is no fraction


def review_work(work: str, puzzle: Puzzle, budget: search.Budget) -> list[ReviewedStep]:
    if "<" in work:  # a tag's content moves up to the tag's own line
        work = _TAG.sub(lambda tag: " ".join(tag[0].split()) + "\n" * tag[0].count("\n"), work)
    lines, walk, steps = work.splitlines(), _Walk(puzzle, budget), list[ReviewedStep]()
    for number, line in enumerate(lines, 1):
        for step in walk.through(line):
            steps.append(walk.record(step, number if len(lines) > 1 else len(steps) + 1))
    return steps


class _Walk:
    """A long reply says the same things many times, so all that is worked out is remembered."""

    def __init__(self, puzzle: Puzzle, budget: search.Budget) -> None:
        self._puzzle, self._budget = puzzle, budget
        self._table = self._dealt = _table(Position.dealt(puzzle))
        self._reached = {self._dealt.key}
        # The tables that hold each number, and under None all tables. The latest come last.
        self._holding: defaultdict[int | None, dict[Hashable, _Table]] = defaultdict(dict)
        self._solvable: dict[Hashable, bool | None] = {}
        self._steps: dict[tuple[Hashable, str], _Step] = {}
        self._has_factorial = "factorial" in "".join(puzzle.rules.allow)
        self._latest = ""  # calculation
        self._is_lost = False

    def through(self, line: str) -> Iterator[_Step]:
        """Each step must be `taken` before the next is asked for."""
        if final := _FINAL.search(line):
            start = final.start() if final[0].startswith("<") else 0
            if (found := final_answer(line[start:])) and found.answer:
                yield from self._reasoning(line[:start])
                yield self._whole(found.answer)
                return
        yield from self._reasoning(line)

    def record(self, step: _Step, line: int) -> ReviewedStep:
        verdict, after, is_lost = step
        self._is_lost = is_lost or (self._is_lost and not after)
        is_repeat = after is not None and after.key in self._reached
        if after:
            self._reached.add(after.key)
            self._remember(after)
            self._table = after
        position, key = self._table.position, self._table.key
        if key not in self._solvable:
            self._solvable[key] = is_winnable(position, self._budget)
        solvable = None if self._is_lost else self._solvable[key]
        return ReviewedStep(
            line, verdict.reason, verdict.message, position.values, solvable, is_repeat
        )

    def _remember(self, table: _Table) -> None:
        for number in (None, *table.numbers):
            holding = self._holding[number]
            holding.pop(table.key, None)
            holding[table.key] = table

    def _reasoning(self, line: str) -> Iterator[_Step]:
        parts = CLAIM.split(line) if "(" in line else [line]
        for text, claim in zip(parts[::2], [*parts[1::2], None], strict=True):
            after = None if claim is None else quick_step(text, self._table.position)
            if after and sorted(after.values) == _values(claim or ""):
                yield _Step(correct(), _table(after))
                continue
            found = _calculations(text, self._has_factorial) if text else ()
            for place, each in enumerate(found, 1):
                if each.startswith("="):
                    each = self._latest.partition("=")[0] + each
                if not each.startswith("="):
                    self._latest = each
                    yield self._place_step(each, claim if place == len(found) else None)

    def _place_step(self, text: str, claim: str | None) -> _Step:
        """From the table, or else from the cards or the latest position that has its numbers."""
        claimed = None if claim is None else _values(claim)
        fitting = None
        for table in self._tables_for(text):
            step = self._step(table, text)
            if step.verdict.reason == "wrong-numbers":
                continue
            if claim is None or not step.after or sorted(step.after.position.values) == claimed:
                self._consider_a_fresh_start(table, text)
                return step
            fitting = fitting or step
        if fitting and fitting.after and fitting.verdict:
            message = _("After that step, the numbers left are {table}.")
            left = faults.listed(fitting.after.position.values)
            return _Step(Verdict("wrong-numbers", message.format(table=left)), fitting.after)
        return fitting or self._step(self._table, text)

    def _tables_for(self, text: str) -> Iterator[_Table]:
        """Those that may have its numbers. To pass over the others is only quicker."""
        numbers = _numbers_in(text)
        is_plain = self._puzzle.rules.is_basic and "." not in text

        def may_fit(table: _Table) -> bool:
            return not is_plain or table.may_have(numbers)

        if may_fit(self._table):
            yield self._table
        if not _OPERATOR.search(text.removeprefix("-")):  # 20 = 20 is no reason to go back
            return
        if may_fit(self._dealt):
            yield self._dealt
        holders = [self._holding[number] for number in numbers if number in self._holding]
        likely = reversed(
            (min(holders, key=len) if holders and is_plain else self._holding[None]).values()
        )
        yield from list(islice(filter(may_fit, islice(likely, _MOST_SEARCHED)), _MOST_TRIED))

    def _consider_a_fresh_start(self, table: _Table, text: str) -> None:
        """A step that fits the table may yet have been meant for the cards."""
        if table is not self._dealt and self._dealt.may_have(_numbers_in(text)):
            fresh = self._step(self._dealt, text)
            if fresh.after and fresh.verdict:
                self._remember(fresh.after)

    def _step(self, table: _Table, text: str) -> _Step:
        if table.lines:
            return self._follow_step(table, text)
        if (step := self._steps.get((table.key, text))) is None:
            after = quick_step(text, table.position)
            step = _Step(correct(), _table(after)) if after else self._follow_step(table, text)
            self._steps[table.key, text] = step
        return step

    def _follow_step(self, table: _Table, text: str) -> _Step:
        try:
            answer = read_answer(text, self._puzzle)
            lines = (*table.lines, *answer.lines)
            work = follow(Answer(list(lines), True, answer.denies), table.start, self._budget)
        except InputError as error:
            return _Step(Verdict("unreadable", str(error)), None)
        except SearchLimitError as limit:
            return _Step(Verdict("unknown", str(limit)), None, is_lost=True)
        fault = work.fault()
        if not work.lines[-1].is_exact or (fault is not None and fault.reason == "unknown"):
            return _Step(faults.undecided(), None, is_lost=True)
        after = _table(work.position)
        if fault is not None:  # later lines build on what was written
            return _Step(
                fault, after if fault.reason in ("wrong-value", "forbidden-step") else None
            )
        if not self._puzzle.rules.is_basic and len(lines) < _MOST_LINES_REREAD:
            after = after._replace(start=table.start, lines=lines)
        return _Step(correct(), after)

    def _whole(self, answer: str) -> _Step:
        """A final answer starts again from the cards."""
        if (step := self._steps.get((None, answer))) is None:
            after, is_lost = self._dealt, False
            with suppress(InputError, SearchLimitError):
                work = follow(read_answer(answer, self._puzzle), after.position, self._budget)
                is_lost = not work.lines[-1].is_exact
                after = after if is_lost else _table(work.position)
            step = _Step(check_answer(answer, self._puzzle, self._budget), after, is_lost)
            self._steps[None, answer] = step
        return step


@lru_cache(maxsize=4096)
def _calculations(text: str, has_factorial: bool) -> tuple[str, ...]:
    return tuple(calculations_in(text, has_factorial=has_factorial))


@lru_cache(maxsize=4096)
def _numbers_in(text: str) -> tuple[int, ...]:
    """The whole numbers of the side that does the work, as in 6 = 30/5."""
    sides = text.split("=")
    worked = sides[0] if _OPERATOR.search(sides[0].lstrip("- ")) else max(sides, key=len)
    return tuple(map(int, _WHOLE_NUMBER.findall(worked)))


def _values(text: str) -> list[Number] | None:
    try:
        return sorted(map(_number, text.replace(",", " ").split()))
    except InputError:
        return None


_number = lru_cache(maxsize=4096)(read_number)


def is_winnable(position: Position, budget: search.Budget) -> bool | None:
    try:
        if search.can_win(position, budget):
            return True
    except SearchLimitError:
        return None
    return None if position.puzzle.rules.is_endless else False
