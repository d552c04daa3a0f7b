"""Following a reply's calculations over the table, with every position that it may go back to."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from make24.engine import search
from make24.engine.analysis.techniques import cards_of
from make24.engine.checking import faults
from make24.engine.checking.shortcut import quick_step
from make24.engine.checking.verdict import Verdict, correct
from make24.engine.checking.work import follow
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.expression import Card, Expression
from make24.engine.model.numbers import Number
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.answers import Answer, Chain, read_answer
from make24.engine.notation.postfix import Numeral
from make24.grading.replies.verdicts import check_answer
from make24.language import _
from make24.research.review.asides import Asides
from make24.research.review.written_work import (
    OPERATOR,
    Calculation,
    claimed_values,
    numbers_in,
)

_MOST_SEARCHED, _MOST_TRIED, _MOST_LINES_REREAD = 100, 6, 20
_MOST_JOINED, _MOST_WAYS = 4, 3


@dataclass(frozen=True, slots=True)
class ReviewedStep:
    """`reason` is "correct" for a legal step. `solvable` is None where it is unknown.

    `repeat` says that the work had already reached the position that this step leads to.
    `text` is the step as it was written, and `span` its start and end in the reply.
    """

    line: int
    reason: str
    message: str
    left: tuple[Number, ...]
    solvable: bool | None
    repeat: bool = False
    text: str = field(default="", compare=False)
    span: tuple[int, int] = field(default=(0, 0), compare=False)


class _Table:
    __slots__ = ("_numbers", "key", "lines", "position", "start", "values")

    def __init__(
        self, position: Position, start: Position | None = None, lines: tuple[Chain, ...] = ()
    ) -> None:
        self.position, self.values = position, position.values
        # Under house rules, a later line may show which of two equal cards an earlier one meant.
        # So the lines since `start` are read again.
        self.start, self.lines = start or position, lines
        self._numbers: list[int] = []
        rules = position.puzzle.rules
        self.key: tuple[object, ...]  # the same for positions from which the same steps can follow
        if rules.is_basic:
            self.key = tuple(sorted(self.values))
        else:
            kinds = [(tree.value, bool(tree.operands)) for tree in position.trees]
            self.key = tuple(kinds if rules.in_order else sorted(kinds))

    @property
    def numbers(self) -> list[int]:
        """Those that its values are written with: two for a fraction."""
        if not self._numbers:
            self._numbers = [abs(value.numerator) for value in self.values]
            self._numbers += [value.denominator for value in self.values if type(value) is not int]
        return self._numbers

    def may_have(self, numbers: tuple[int, ...]) -> bool:
        own = self.numbers
        return all(numbers.count(number) <= own.count(number) for number in numbers)


class _Step(NamedTuple):
    verdict: Verdict
    after: _Table | None  # None if the table stays as it is
    is_lost: bool = False  # it came to a value that is no fraction


class Walk:
    """A long reply says the same things many times, so all that is worked out is remembered."""

    def __init__(self, work: str, puzzle: Puzzle, budget: search.Budget) -> None:
        self._work, self._puzzle, self._budget = work, puzzle, budget
        self._correct = correct()
        self._table = self._dealt = _Table(Position.dealt(puzzle))
        self._reached = {self._dealt.key}
        # The tables that hold each number, and under None all tables. The latest come last.
        self._index: defaultdict[int | None, dict[Hashable, _Table]] = defaultdict(dict)
        self._unindexed: list[_Table] = []  # work that never goes back needs no index
        self._solvable: dict[Hashable, bool | None] = {}
        self._steps: dict[tuple[Hashable, str], _Step] = {}
        self._is_lost = False

    @cached_property
    def _asides(self) -> Asides:
        return Asides(self._work, self._puzzle, self._budget)

    def judge(self, calculation: Calculation) -> _Step | None:
        """None if it is no step. Each step must be recorded before the next is judged."""
        text, claim = calculation.text, calculation.claim
        if calculation.is_final:
            return self._whole(text)
        after = None if claim is None else quick_step(text, self._table.position)
        if after and list((table := _Table(after)).key) == claimed_values(claim or ""):
            return _Step(self._correct, table)
        step = self._place_step(text, claim)
        if step is None and (step := self._misfit(text)).verdict.reason == "wrong-numbers":
            aside = claim is None and self._asides.judge(calculation)
            if aside is True:
                return None
            step = step if aside is False else _Step(aside, None)
        self._asides.note_step(text)
        return step

    def record(self, step: _Step, line: int, span: tuple[int, int]) -> ReviewedStep:
        verdict, after, is_lost = step
        self._is_lost = is_lost or (self._is_lost and not after)
        is_repeat = after is not None and after.key in self._reached
        if after:
            self._reached.add(after.key)
            self._unindexed.append(after)
            self._table = after
        table, key = self._table, self._table.key
        if key not in self._solvable:
            self._solvable[key] = is_winnable(table.position, self._budget)
        solvable = None if self._is_lost else self._solvable[key]
        text = self._work[span[0] : span[1]]
        return ReviewedStep(
            line, verdict.reason, verdict.message, table.values, solvable, is_repeat, text, span
        )

    @property
    def _holding(self) -> defaultdict[int | None, dict[Hashable, _Table]]:
        for table in self._unindexed:
            for number in (None, *table.numbers):
                holding = self._index[number]
                holding.pop(table.key, None)
                holding[table.key] = table
        self._unindexed.clear()
        return self._index

    def _place_step(self, text: str, claim: str | None) -> _Step | None:
        """From the table, or else from the cards or the latest position that has its numbers."""
        claimed = None if claim is None else claimed_values(claim)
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
        return fitting

    def _joined_table(self, text: str) -> _Table | None:
        """One that holds results from different places in the work, if they share no card."""
        if not self._puzzle.rules.is_basic or len(numbers := numbers_in(text)) > _MOST_JOINED:
            return None
        cards = Counter(self._puzzle.numbers)
        for trees in product(*map(self._ways_to, numbers)):
            used = Counter(card.value for tree in trees for card in cards_of(tree))
            if trees and used <= cards:
                rest = map(Card, (cards - used).elements())
                return _Table(Position(self._puzzle, (*rest, *trees)))
        return None

    def _ways_to(self, number: int) -> list[Expression]:
        """The card, and the latest results, that have this value."""
        tables = [self._dealt, *islice(reversed(self._holding.get(number, {}).values()), 8)]
        trees = (tree for table in tables for tree in table.position.trees if tree.value == number)
        return list(dict.fromkeys(trees))[:_MOST_WAYS]

    def _misfit(self, text: str) -> _Step:
        """The message is about the numbers that the step most likely meant, or the invented one."""
        numbers = numbers_in(text)
        wanted = Counter(numbers)
        table = min(self._table, self._dealt, key=lambda t: (wanted - Counter(t.numbers)).total())
        step = self._step(table, text)
        invented = [n for n in numbers if n not in self._holding and n not in self._dealt.numbers]
        if invented and self._puzzle.rules.is_basic and step.verdict.reason == "wrong-numbers":
            numeral = Numeral(invented[0], str(invented[0]))
            return _Step(faults.wrong_number([numeral], table.position), None)
        return step if step.verdict.reason == "wrong-numbers" else self._step(self._table, text)

    def _tables_for(self, text: str) -> Iterator[_Table]:
        """Those that may have its numbers. To pass over the others is only quicker."""
        numbers = numbers_in(text)
        is_plain = self._puzzle.rules.is_basic and "." not in text

        def may_fit(table: _Table) -> bool:
            return not is_plain or table.may_have(numbers)

        if may_fit(self._table):
            yield self._table
        if not OPERATOR.search(text.removeprefix("-")):  # 20 = 20 is no reason to go back
            return
        if may_fit(self._dealt):
            yield self._dealt
        holding = self._holding
        holders = [holding[number] for number in numbers if number in holding]
        likely = reversed(
            (min(holders, key=len) if holders and is_plain else holding[None]).values()
        )
        yield from list(islice(filter(may_fit, islice(likely, _MOST_SEARCHED)), _MOST_TRIED))
        if joined := self._joined_table(text):
            yield joined

    def _consider_a_fresh_start(self, table: _Table, text: str) -> None:
        """A step that fits the table may yet have been meant for the cards."""
        if table is not self._dealt and self._dealt.may_have(numbers_in(text)):
            fresh = self._step(self._dealt, text)
            if fresh.after and fresh.verdict:
                self._unindexed.append(fresh.after)

    def _step(self, table: _Table, text: str) -> _Step:
        if table.lines:
            return self._follow_step(table, text)
        if (step := self._steps.get((table.key, text))) is None:
            after = quick_step(text, table.position)
            step = _Step(correct(), _Table(after)) if after else self._follow_step(table, text)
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
        after = _Table(work.position)
        if fault is not None:  # later lines build on what was written
            return _Step(
                fault, after if fault.reason in ("wrong-value", "forbidden-step") else None
            )
        if not self._puzzle.rules.is_basic and len(lines) < _MOST_LINES_REREAD:
            after = _Table(after.position, table.start, lines)
        return _Step(correct(), after)

    def _whole(self, answer: str) -> _Step:
        """A final answer starts again from the cards."""
        if (step := self._steps.get((None, answer))) is None:
            after, is_lost = self._dealt, False
            with suppress(InputError, SearchLimitError):
                work = follow(read_answer(answer, self._puzzle), after.position, self._budget)
                is_lost = not work.lines[-1].is_exact
                after = after if is_lost else _Table(work.position)
            step = _Step(check_answer(answer, self._puzzle, self._budget), after, is_lost)
            self._steps[None, answer] = step
        return step


def is_winnable(position: Position, budget: search.Budget) -> bool | None:
    try:
        if search.can_win(position, budget):
            return True
    except SearchLimitError:
        return None
    return None if position.puzzle.rules.is_endless else False
