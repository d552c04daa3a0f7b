"""Following written work over a Position, line by line, as a teacher would.

Each line takes values from the table and puts its result back. A one-line answer is the
shortest case of this. Where work can be read in several ways, the kindest reading counts.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from make24.engine.checking import brackets, faults, reals, signs
from make24.engine.checking.calculating import Inexact, Worked, calculated
from make24.engine.checking.literals import with_fractions, with_signs
from make24.engine.checking.placing import Placing, placings
from make24.engine.checking.verdict import REASONS, Verdict, correct
from make24.engine.model.budget import Budget
from make24.engine.model.expression import Card, Expression
from make24.engine.model.numbers import Number
from make24.engine.model.operators import BASIC_OPERATORS, NEGATE
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import EVERYTHING
from make24.engine.notation.answers import Answer, Chain, read_answer
from make24.engine.notation.postfix import Numeral, Postfix

_MOST_TRIES, _TRIES_WITHOUT_A_LIMIT = 20_000, 1000
_ANYTHING_GOES = Puzzle((), 0, EVERYTHING)


class Line(NamedTuple):
    """The record of one line: the position after it, and what was wrong with it."""

    position: Position
    faults: list[Verdict]
    is_exact: bool = True  # if not, the target stands in for its result
    tree: Expression | None = None  # as it was worked out, whatever result was stated
    leaves: tuple[Expression, ...] = ()  # what it took from the table


class Work(NamedTuple):
    lines: list[Line]

    @property
    def position(self) -> Position:
        return self.lines[-1].position

    def fault(self) -> Verdict | None:
        """The gravest fault. Work that is merely unfinished has none."""
        return gravest([fault for line in self.lines for fault in line.faults])

    def bare_verdict(self) -> Verdict:
        """The verdict on the work as a whole answer, with no advice."""
        found = (self.fault(), faults.unfinished(self.position))
        worst = gravest([fault for fault in found if fault is not None])
        return correct() if worst is None else worst

    def verdict(self) -> Verdict:
        """The same, which also says if the last line only lacks brackets."""
        verdict, (*earlier, last) = self.bare_verdict(), self.lines
        puzzle = last.position.puzzle
        is_miss = verdict.reason == "wrong-value" and not last.faults
        if not (is_miss or verdict.reason == "forbidden-step") or any(e.faults for e in earlier):
            return verdict
        if last.tree and brackets.are_missing(last.tree, last.leaves, puzzle.target, puzzle.rules):
            if is_miss:
                return faults.missing_brackets(puzzle.written(last.tree.value), puzzle.target)
            return faults.with_bracket_advice(verdict)
        return verdict


def gravest(found: list[Verdict]) -> Verdict | None:
    return min(found, key=lambda fault: REASONS.index(fault.reason), default=None)


def full_verdict(text: str, puzzle: Puzzle, budget: Budget) -> Verdict:
    """On a whole answer. Raises InputError if it is no arithmetic."""
    return follow(read_answer(text, puzzle), Position.dealt(puzzle), budget).verdict()


def follow(answer: Answer, position: Position, budget: Budget) -> Work:
    """Raises SearchLimitError if powers, roots or factorials take longer than the budget."""
    work = _kindest_reading(answer, position, budget)
    if work.position.solution and work.fault() is None:
        return work
    for alternative in answer.alternatives():
        other = _kindest_reading(alternative, position, budget)
        if other.bare_verdict():
            return other
        may_count = alternative.is_likely or other.fault() is None
        if may_count and _plausibility(alternative, other) > _plausibility(answer, work):
            answer, work = alternative, other
    return work


def _plausibility(answer: Answer, work: Work) -> tuple[bool, bool, int, int, Fraction]:
    """Of readings that are no solution, the writer meant the one with least wrong with it."""
    # To read 4,8 as the end of a step leaves a number on its own.
    has_lone_number = any(len(chain) == len(chain[0]) == 1 for chain in answer.lines)
    count = sum(len(line.faults) for line in work.lines)
    reason = REASONS.index(work.bare_verdict().reason)
    return not has_lone_number, not count, reason, -count, -max(map(_error, work.lines))


def _error(line: Line) -> Fraction:
    """How far the stated result is from the true one, from 0 to 1."""
    if line.tree is None or line.position.latest is None:
        return Fraction(0)
    actual, stated = Fraction(line.tree.value), Fraction(line.position.latest.value)
    return abs(actual - stated) / (abs(actual) + abs(stated) or 1)


def _kindest_reading(answer: Answer, position: Position, budget: Budget) -> Work:
    best, best_rank = Work([]), (False, -1)
    try:
        for work in _Reader(answer, position.puzzle, budget).readings(position):
            if position.puzzle.rules.is_basic or (verdict := work.bare_verdict()):
                return work
            if (rank := (work.fault() is None, REASONS.index(verdict.reason))) > best_rank:
                best, best_rank = work, rank
    except _UndecidedError:
        solved = Card(position.puzzle.target)
        after = Position(position.puzzle, (solved,), solved)
        return Work([Line(after, [faults.undecided()], is_exact=False)])
    return best


class _UndecidedError(Exception):
    """There are too many readings, or later lines build on a value that is no fraction."""


class _Calculation(NamedTuple):
    written: Postfix  # the side that uses the cards
    stated: Chain
    faults: list[Verdict]  # that it has under every reading


class _Reader:
    def __init__(self, answer: Answer, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle, self._rules, self._budget = puzzle, puzzle.rules, budget
        self._calculations = [each for chain in answer.lines for each in self._split(chain)]
        if answer.denies:
            self._calculations[-1].faults.append(faults.denied())
        self._slash_is_bar = answer.slash_is_bar
        self._tries = 0

    def readings(self, position: Position) -> Iterator[Work]:
        lines: list[Line] = []
        choices = [self._lines(self._calculations[0], position, first=True)]
        while choices:
            del lines[len(choices) - 1 :]
            if (line := next(choices[-1], None)) is None:
                choices.pop()
                continue
            lines.append(line)
            if len(lines) == len(self._calculations):
                yield Work(lines.copy())
            else:
                choices.append(self._lines(self._calculations[len(lines)], line.position))

    def _spend(self, tries: int = 1) -> None:
        self._tries += tries
        if self._tries > _MOST_TRIES:
            raise _UndecidedError
        if self._tries > _TRIES_WITHOUT_A_LIMIT:
            self._budget.check_arithmetic()

    def _split(self, chain: Chain) -> Iterator[_Calculation]:
        """In 1+2+3=6×4=24 the second side starts from the first one's value: it is another step."""
        if _is_number(chain[0]):
            # The line may start with its result, though .4 = 2/5 starts with its card.
            longest = max(chain, key=lambda side: len(side) - side.count(NEGATE))
            spells = "decimal" in self._rules.allow and _is_number(longest) and "/" not in chain[0]
            if not spells and (not self._runs_on(chain[0], longest) or len(chain[0]) == 1):
                chain = [longest, *(side for side in chain if side is not longest)]
        start = 0
        found: list[Verdict] = []
        for place in range(1, len(chain)):
            if self._runs_on(chain[place - 1], chain[place]):
                yield _Calculation(chain[start], chain[start + 1 : place], found)
                start, found = place, [faults.runs_on()]
        yield _Calculation(chain[start], chain[start + 1 :], found)

    def _runs_on(self, before: Postfix, side: Postfix) -> bool:
        if len(side) < 3 or not isinstance(side[0], Numeral):
            return False
        earlier, later = (getattr(self._stated(each)[0], "value", None) for each in (before, side))
        return side[0].value == earlier != later

    def _stated(self, side: Postfix) -> tuple[Worked, list[Verdict]]:
        """A side that only states a value, which is bound neither by the cards nor by the rules."""
        numbers = (Card(item.value) for item in side if isinstance(item, Numeral))
        return calculated(side, numbers, _ANYTHING_GOES, self._budget)

    def _lines(
        self, line: _Calculation, position: Position, *, first: bool = False
    ) -> Iterator[Line]:
        """At least one reading of a line."""
        failure = None
        placed = False
        for postfix in self._resolved(line.written, position):
            found = [*_forbidden(postfix, line.stated, self._puzzle), *line.faults]
            numerals = [item for item in postfix if isinstance(item, Numeral)]
            failure = failure or (numerals, found)
            for placing in placings(numerals, position, self._spend):
                placed = True
                yield self._worked(line, postfix, placing, position, found)
        if not first and position.solution and (not placed or not self._rules.is_basic):
            # Finished steps are often summed up in one more line, which must be right as well.
            yield from self._lines(line, Position.dealt(self._puzzle), first=True)
        elif failure and not placed:
            yield Line(position, [*failure[1], self._misplaced(failure[0], position)])

    def _resolved(self, postfix: Postfix, position: Position) -> Iterator[Postfix]:
        """The ways to read 1/2 and -6 as single numbers, the likeliest first."""
        table, rules = position.values, self._rules
        readings = iter([postfix])
        if "/" in postfix and any(number.denominator != 1 for number in table):
            at_hand = (*table, *(-number for number in table if signs.is_free(rules)))
            readings = with_fractions(postfix, at_hand, slash_is_bar=self._slash_is_bar)
        for reading in readings:
            self._spend(1 + len(postfix) // 10)
            if len(reading) == 1 < len(postfix) and rules.fractions and "/" in rules.operators:
                # A line that is only 8/3 divides, if it can, even when 8/3 is on the table too.
                signed = with_signs(postfix, table, always=True)
                operands = [item for item in signed if isinstance(item, Numeral)]
                if any(placings(operands, position, self._spend)):
                    yield signed
            if NEGATE in reading:
                reading = with_signs(reading, table, always=signs.joins_its_number(self._puzzle))
            yield reading
            if rules.is_basic:
                return

    def _worked(
        self, line: _Calculation, postfix: Postfix, placing: Placing, position: Position,
        known: list[Verdict],
    ) -> Line:  # fmt: skip
        if any(fault.reason == "forbidden-operator" for fault in known):
            return Line(position, known)
        worked, found = calculated(postfix, placing.leaves, self._puzzle, self._budget)
        found = known + found
        if isinstance(worked, Inexact):
            if line is not self._calculations[-1]:
                raise _UndecidedError
            after = position.merged(placing.places, Card(self._puzzle.target), len(position.trees))
            return Line(after, [*found, _unequal(worked, self._puzzle.target)], is_exact=False)
        result = worked
        for side in line.stated:
            stated, more = self._stated(side)
            found += more
            if isinstance(stated, Inexact):
                found.append(_unequal(stated, worked.value))
            elif stated.value != worked.value:
                if all(fault.reason == "unknown" for fault in found):  # others come first
                    found.append(self._false_equality(worked, placing, side, stated.value))
                result = Card(stated.value)  # later lines build on what was written
        after = position.merged(placing.places, result, len(position.trees))
        return Line(after, found, True, worked, placing.leaves)

    def _false_equality(
        self, worked: Expression, placing: Placing, side: Postfix, stated: Number
    ) -> Verdict:
        actual, stated = self._puzzle.written(worked.value), self._puzzle.written(stated)
        if brackets.are_missing(worked, placing.leaves, stated, EVERYTHING):
            return faults.missing_brackets(actual, stated)
        written = side[0].text if len(side) == 1 and isinstance(side[0], Numeral) else None
        return faults.false_equality(actual, stated, written)

    def _misplaced(self, numerals: list[Numeral], position: Position) -> Verdict:
        if self._rules.in_order:
            anyhow = replace(self._puzzle, rules=replace(self._rules, in_order=False))
            if any(placings(numerals, replace(position, puzzle=anyhow), self._spend)):
                return faults.out_of_order()
        return faults.wrong_number(numerals, position)


def _unequal(worked: Inexact, number: Number) -> Verdict:
    if worked.real is None or not reals.differs(worked.real, number):
        return faults.undecided()
    return faults.nowhere_near(number)


def _is_number(side: Postfix) -> bool:
    return [item for item in side if isinstance(item, str) and item != NEGATE] in ([], ["/"])


def _forbidden(calculation: Postfix, stated: Chain, puzzle: Puzzle) -> list[Verdict]:
    """The first forbidden operator, if any. A stated value may use more, as in = -1/3."""
    allowed = set(puzzle.rules.symbols)
    if NEGATE in calculation and signs.is_allowed(puzzle):
        allowed.add(NEGATE)
    for side in (calculation, *stated):
        for before, item in pairwise(side):
            if isinstance(item, str) and item not in allowed:
                operand = before.text if isinstance(before, Numeral) else "3"
                return [faults.forbidden_operator(item, puzzle.rules, operand)]
        allowed.update(BASIC_OPERATORS, [NEGATE])
    return []
