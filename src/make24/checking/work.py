"""Following written work over a Position, line by line, as a teacher would.

Each line takes values from the table and puts its result back. A one-line answer is the
shortest case of this. Where work can be read in several ways, the kindest reading counts.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from make24.checking import faults, reals, slips
from make24.checking.calculating import Inexact, Worked, calculated
from make24.checking.literals import with_fractions, with_signs
from make24.checking.placing import Placing, placings
from make24.checking.verdict import REASONS, Verdict, correct
from make24.model.expression import Card, Expression
from make24.model.numbers import Number
from make24.model.operators import BASIC_OPERATORS, NEGATE
from make24.model.position import Position
from make24.model.puzzle import Puzzle
from make24.model.rules import EVERYTHING, Fault, Rules
from make24.notation.answers import Answer, Chain
from make24.notation.postfix import Numeral, Postfix

_MOST_TRIES = 20_000


class Line(NamedTuple):
    """The record of one line: the position after it, and what was wrong with it."""

    position: Position
    faults: list[Verdict]
    is_exact: bool = True  # if not, the target stands in for its result


class Work(NamedTuple):
    lines: list[Line]

    @property
    def position(self) -> Position:
        return self.lines[-1].position

    def fault(self) -> Verdict | None:
        """The gravest fault. Work that is merely unfinished has none."""
        return gravest([fault for line in self.lines for fault in line.faults])

    def verdict(self) -> Verdict:
        """The verdict on the work as a whole answer."""
        found = (self.fault(), faults.unfinished(self.position))
        worst = gravest([fault for fault in found if fault is not None])
        return correct() if worst is None else worst


def gravest(found: list[Verdict]) -> Verdict | None:
    return min(found, key=lambda fault: REASONS.index(fault.reason), default=None)


def follow(answer: Answer, position: Position) -> Work:
    best, best_rank = Work([]), (False, -1)
    try:
        for work in _Reader(answer, position.puzzle.rules).readings(position):
            if position.puzzle.rules.is_basic or (verdict := work.verdict()):
                return work
            if (rank := (work.fault() is None, REASONS.index(verdict.reason))) > best_rank:
                best, best_rank = work, rank
    except _UndecidedError:
        solved = Card(position.puzzle.target)
        return Work(
            [Line(Position(position.puzzle, (solved,), solved), [faults.undecided()], False)]
        )
    return best


class _UndecidedError(Exception):
    """There are too many readings, or later lines build on a value that is no fraction."""


class _Calculation(NamedTuple):
    written: Postfix  # the side that uses the cards
    stated: Chain
    slips: list[Verdict]


class _Reader:
    def __init__(self, answer: Answer, rules: Rules) -> None:
        self._calculations = [
            each for chain in answer.lines for each in _calculations(chain, rules)
        ]
        self._calculations[-1].slips.extend([faults.denied()] if answer.denies else [])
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

    def _lines(
        self, line: _Calculation, position: Position, *, first: bool = False
    ) -> Iterator[Line]:
        """At least one reading of a line."""
        failure = None
        placed = False
        for postfix in self._resolved(line.written, position):
            found = [*_forbidden(postfix, line.stated, position.puzzle), *line.slips]
            numerals = [item for item in postfix if isinstance(item, Numeral)]
            failure = failure or (numerals, found)
            for placing in placings(numerals, position, self._spend):
                placed = True
                yield self._worked(line, postfix, placing, position, found.copy())
        if not first and position.solution and (not placed or not position.puzzle.rules.is_basic):
            # Finished steps are often summed up in one more line, which must be right as well.
            yield from self._lines(line, Position.dealt(position.puzzle), first=True)
        elif failure and not placed:
            yield Line(position, [*failure[1], self._misplaced(failure[0], position)])

    def _resolved(self, postfix: Postfix, position: Position) -> Iterator[Postfix]:
        table, rules = position.values, position.puzzle.rules
        # A sign belongs to its number, unless it can be a harmless minus in front of it.
        negates = NEGATE in rules.symbols and rules.negatives
        readings = iter([postfix])
        if "/" in postfix and any(number.denominator != 1 for number in table):
            at_hand = (*table, *(-number for number in table if negates))
            readings = with_fractions(postfix, at_hand, slash_is_bar=self._slash_is_bar)
        for reading in readings:
            self._spend(1 + len(postfix) // 10)
            if len(reading) == 1 < len(postfix) and rules.fractions and "/" in rules.operators:
                # A line that is only 8/3 divides, if it can, even when 8/3 is on the table too.
                signed = with_signs(postfix, table, always=True)
                operands = [item for item in signed if isinstance(item, Numeral)]
                if any(placings(operands, position, self._spend)):
                    yield signed
            yield with_signs(reading, table, always=negates or not _is_positive(position.puzzle))
            if rules.is_basic:
                return

    def _worked(
        self, line: _Calculation, postfix: Postfix, placing: Placing, position: Position,
        found: list[Verdict],
    ) -> Line:  # fmt: skip
        puzzle = position.puzzle
        if any(fault.reason == "forbidden-operator" for fault in found):
            return Line(position, found)
        worked = calculated(postfix, placing.leaves, puzzle.rules, found)
        if isinstance(worked, Inexact):
            if line is not self._calculations[-1]:
                raise _UndecidedError
            found.append(_unequal(worked, puzzle.target))
            result: Expression = Card(puzzle.target)
        else:
            result = worked
            for side in line.stated:
                if isinstance(stated := _stated(side, found), Inexact):
                    found.append(_unequal(stated, worked.value))
                elif stated.value != worked.value:
                    if all(fault.reason == "unknown" for fault in found):  # others come first
                        found.append(slips.false_equality(worked, side, stated.value))
                    result = Card(stated.value)  # later lines build on what was written
        after = position.merged(placing.places, result, len(position.trees))
        return Line(after, found, not isinstance(worked, Inexact))

    def _misplaced(self, numerals: list[Numeral], position: Position) -> Verdict:
        rules = position.puzzle.rules
        anyhow = replace(position.puzzle, rules=replace(rules, in_order=False))
        if rules.in_order and any(
            placings(numerals, replace(position, puzzle=anyhow), self._spend)
        ):
            return faults.out_of_order()
        return faults.wrong_number(numerals, position)


def _unequal(worked: Inexact, number: Number) -> Verdict:
    if worked.real is None or not reals.differs(worked.real, number):
        return faults.undecided()
    return faults.nowhere_near(number)


def _calculations(chain: Chain, rules: Rules) -> Iterator[_Calculation]:
    """In 1+2+3=6×4=24 the second side starts from the first one's value, so it is another step."""
    if _is_number(chain[0]):
        # The line may start with its result, though .4 = 2/5 starts with its card.
        longest = max(chain, key=lambda side: len(side) - side.count(NEGATE))
        spells = "decimal" in rules.allow and _is_number(longest) and "/" not in chain[0]
        if not spells and (not _runs_on(chain[0], longest) or len(chain[0]) == 1):
            chain = [longest, *(side for side in chain if side is not longest)]
    start = 0
    slip: list[Verdict] = []
    for place in range(1, len(chain)):
        if _runs_on(chain[place - 1], chain[place]):
            yield _Calculation(chain[start], chain[start + 1 : place], slip)
            start, slip = place, [faults.runs_on()]
    yield _Calculation(chain[start], chain[start + 1 :], slip)


def _is_number(side: Postfix) -> bool:
    return [item for item in side if isinstance(item, str) and item != NEGATE] in ([], ["/"])


def _runs_on(before: Postfix, side: Postfix) -> bool:
    if len(side) < 3 or not isinstance(side[0], Numeral):
        return False
    earlier, later = (getattr(_stated(each, []), "value", None) for each in (before, side))
    return side[0].value == earlier != later


def _stated(side: Postfix, found: list[Verdict]) -> Worked:
    numbers = (Card(item.value) for item in side if isinstance(item, Numeral))
    return calculated(side, numbers, EVERYTHING, found)


def _is_positive(puzzle: Puzzle) -> bool:
    return puzzle.target > 0 and min(puzzle.numbers) > 0


def _forbidden(calculation: Postfix, stated: Chain, puzzle: Puzzle) -> list[Verdict]:
    """A stated value may use more operators than the calculation, as in = -1/3."""
    rules = puzzle.rules
    allowed = set(rules.symbols)
    # A minus in front is harmless where turning some differences would remove it.
    harmless = {"+", "-"} <= allowed and _is_positive(puzzle) and not rules.in_order
    allowed = (
        allowed | {NEGATE} if harmless else allowed - ({NEGATE} if not rules.negatives else set())
    )
    used = [item for item in calculation if isinstance(item, str) and item not in allowed]
    allowed |= {*BASIC_OPERATORS, NEGATE}
    used += [i for side in stated for i in side if isinstance(i, str) and i not in allowed]
    return [faults.explained(Fault("forbidden-operator", sign), rules) for sign in used[:1]]
