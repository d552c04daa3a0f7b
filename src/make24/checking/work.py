"""Following written work line by line, as a teacher would.

Each line takes numbers from the table and puts its result back. A one-line answer is the
shortest case of this.
"""

from collections.abc import Sequence

from make24.checking import faults
from make24.checking.literals import with_fractions, with_signs
from make24.checking.verdict import REASONS, Verdict, correct
from make24.model.expression import Card, Expression, combine
from make24.model.numbers import Number, divide
from make24.model.operators import ALL_OPERATORS
from make24.model.puzzle import Puzzle
from make24.model.rules import PRESETS, Rules
from make24.notation.answers import NEGATE, Answer, Chain, Postfix

_ANY_STEP = PRESETS["classic"]


class Work:
    """The state of the table after an answer, and the faults met on the way."""

    def __init__(self, answer: Answer, puzzle: Puzzle, table: Sequence[Number]) -> None:
        self.puzzle = puzzle
        self.table = list(table)  # the latest result is last
        self.faults: list[Verdict] = []
        self.calculations: list[Postfix] = []
        if answer.forbidden:
            self.faults.append(faults.forbidden_operator(answer.forbidden, puzzle.rules.operators))
            return
        self._slash_is_bar = answer.slash_is_bar or len(answer.lines) > 1
        for chain in answer.lines:
            self._follow(chain)

    def fault(self) -> Verdict | None:
        """The gravest fault so far. Work that is merely unfinished has none."""
        if len(self.faults) > 1:
            return min(self.faults, key=lambda fault: REASONS.index(fault.reason))
        return self.faults[0] if self.faults else None

    def verdict(self) -> Verdict:
        """The verdict on the work as a whole answer."""
        table, puzzle = self.table, self.puzzle
        if len(table) > 1 and puzzle.rules.use_all:
            self.faults.append(faults.left_out(table[:-1]))
        elif table[-1] != puzzle.target and not self.faults:
            return faults.missed_target(table[-1], puzzle.target)
        fault = self.fault()
        return correct() if fault is None else fault

    def trees(self, start: Sequence[Expression]) -> list[Expression]:
        """What faultless work turns these trees into. A minus sign becomes a step from 0."""
        table = list(start)
        for calculation in self.calculations:
            stack: list[Expression] = []
            for item in calculation:
                if item == NEGATE:
                    stack.append(combine("-", Card(0), stack.pop()))
                elif isinstance(item, str):
                    stack[-2:] = [combine(item, stack[-2], stack[-1])]
                else:
                    latest = max(i for i, tree in enumerate(table) if tree.value == item)
                    stack.append(table.pop(latest))
            table += stack
        return table

    def _follow(self, chain: Chain) -> None:
        written = chain[0] if len(chain) == 1 else _working_side(chain)
        calculation = self._resolved(written)
        left = self._without(calculation)
        if left is None and self.calculations and self._is_finished():
            # Finished steps are often summed up in one more line, which must be right as well.
            self.table, self.calculations = list(self.puzzle.numbers), []
            return self._follow(chain)
        rules = self.puzzle.rules
        if rules.operators != ALL_OPERATORS or NEGATE in calculation:
            self._check_operators(calculation)
        if left is None:
            self.faults.append(self._wrong_number(calculation))
            return None
        value = self._value(calculation, rules)
        actual = value
        for side in chain:
            if side is not written and (stated := self._value(side, _ANY_STEP)) != actual:
                self.faults.append(faults.false_equality(actual, stated))
                value = stated  # later lines build on what was written
        self.table = [*left, value]
        self.calculations.append(calculation)
        return None

    def _is_finished(self) -> bool:
        complete = len(self.table) == 1 or not self.puzzle.rules.use_all
        return complete and self.table[-1] == self.puzzle.target

    def _signs_are_free(self) -> bool:
        """Whether a leading minus is harmless: it can then be rearranged away."""
        return self.puzzle.target > 0 and min(self.puzzle.numbers) > 0

    def _resolved(self, postfix: Postfix) -> Postfix:
        if "/" in postfix and any(number.denominator != 1 for number in self.table):
            joined = with_fractions(postfix, self.table, slash_is_bar=self._slash_is_bar)
            # A line that is only 8/3 divides, if it can, even when 8/3 is on the table too.
            divides = (
                len(joined) == 1
                and self.puzzle.rules.fractions
                and "/" in self.puzzle.rules.operators
                and self._without(with_signs(postfix, self.table, always=True)) is not None
            )
            postfix = postfix if divides else joined
        if NEGATE in postfix:
            return with_signs(postfix, self.table, always=not self._signs_are_free())
        return postfix

    def _without(self, calculation: Postfix) -> list[Number] | None:
        left = self.table.copy()
        try:
            for item in calculation:
                if not isinstance(item, str):
                    left.remove(item)
        except ValueError:
            return None
        return left

    def _check_operators(self, calculation: Postfix) -> None:
        allowed = self.puzzle.rules.operators
        for item in calculation:
            if item == NEGATE:
                if not (self._signs_are_free() and "+-" in allowed):
                    self.faults.append(faults.forbidden_sign())
            elif isinstance(item, str) and item not in allowed:
                self.faults.append(faults.forbidden_operator(item, allowed))

    def _wrong_number(self, calculation: Postfix) -> Verdict:
        table = self.table
        used = [item for item in calculation if not isinstance(item, str)]
        number = next(number for number in used if used.count(number) > table.count(number))
        if len(table) < len(self.puzzle.numbers):
            return faults.not_left(number, table)
        if number in table:
            return faults.overused(number, used.count(number), table.count(number))
        return faults.not_dealt(number, table)

    def _value(self, postfix: Postfix, rules: Rules) -> Number:
        # Pairs of integers, reduced once at the end, are several times quicker than Fraction.
        stack: list[tuple[int, int]] = []
        for item in postfix:
            if not isinstance(item, str):
                stack.append(item.as_integer_ratio())
                continue
            r, s = stack.pop()
            if item == NEGATE:
                stack.append((-r, s))
                continue
            p, q = stack.pop()
            if item == "+":
                result = p * s + r * q, q * s
            elif item == "-":
                result = p * s - r * q, q * s
            elif item == "*":
                result = p * r, q * s
            elif r:
                result = p * s, q * r
            else:
                self.faults.append(faults.division_by_zero())
                return 0
            if not rules.fractions and not rules.allows(value := divide(*result)):
                self.faults.append(faults.forbidden_step(divide(p, q), item, divide(r, s), value))
                rules = _ANY_STEP
            stack.append(result)
        return divide(*stack[0])


def _working_side(chain: Chain) -> Postfix:
    """The side that uses the cards: the first, unless the line starts with its result."""
    operators = [item for item in chain[0] if isinstance(item, str) and item != NEGATE]
    if operators not in ([], ["/"]):
        return chain[0]
    return max(chain, key=lambda side: len(side) - side.count(NEGATE))
