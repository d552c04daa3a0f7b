"""Following written work over a Position, line by line, as a teacher would.

Each line takes values from the table and puts its result back. A one-line answer is the
shortest case of this.
"""

from collections.abc import Iterator
from typing import NamedTuple

from make24.checking import faults, slips
from make24.checking.literals import with_fractions, with_signs
from make24.checking.verdict import REASONS, Verdict, correct
from make24.model.expression import Card, Expression, Unary
from make24.model.numbers import Number
from make24.model.operators import BASIC_OPERATORS, NEGATE, OPERATORS
from make24.model.position import Position
from make24.model.puzzle import Puzzle
from make24.model.rules import CLASSIC, Fault, Rules
from make24.notation.answers import Answer, Chain
from make24.notation.postfix import Numeral, Postfix


class Line(NamedTuple):
    """The record of one line: the position after it, and what was wrong with it."""

    position: Position
    faults: list[Verdict]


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
    lines: list[Line] = []
    for chain in answer.lines:
        for calculation, stated, runs_on in _calculations(chain):
            line = _followed(calculation, stated, position, answer.slash_is_bar)
            if line.position is position and lines and position.solution:
                # Finished steps are often summed up in one more line, which must be right as well.
                dealt = Position.dealt(position.puzzle)
                line = _followed(calculation, stated, dealt, answer.slash_is_bar)
            line.faults.extend(runs_on)
            lines.append(line)
            position = line.position
    if answer.denies:
        lines[-1].faults.insert(0, faults.denied())
    return Work(lines)


def _calculations(chain: Chain) -> Iterator[tuple[Postfix, Chain, list[Verdict]]]:
    """The side that uses the cards, the sides that state its value, and any run-on equals sign.

    In 1+2+3=6×4=24 the second side starts from the first one's value, so it is another step.
    """
    if [item for item in chain[0] if isinstance(item, str) and item != NEGATE] in ([], ["/"]):
        # The line may start with its result.
        longest = max(chain, key=lambda side: len(side) - side.count(NEGATE))
        if not _runs_on(chain[0], longest) or len(chain[0]) == 1:
            chain = [longest, *(side for side in chain if side is not longest)]
    start = 0
    slip: list[Verdict] = []
    for place in range(1, len(chain)):
        if _runs_on(chain[place - 1], chain[place]):
            yield chain[start], chain[start + 1 : place], slip
            start, slip = place, [faults.runs_on()]
    yield chain[start], chain[start + 1 :], slip


def _runs_on(before: Postfix, side: Postfix) -> bool:
    if len(side) < 3 or not isinstance(side[0], Numeral):
        return False
    return side[0].value == _stated(before, []) != _stated(side, [])


def _followed(written: Postfix, stated: Chain, position: Position, slash_is_bar: bool) -> Line:
    puzzle = position.puzzle
    calculation = _resolved(written, position, slash_is_bar)
    found = _forbidden(calculation, stated, puzzle)
    numerals = [item for item in calculation if isinstance(item, Numeral)]
    places = _places(numerals, position)
    if places is None:
        found.append(faults.wrong_number(numerals, position))
    if places is None or any(fault.reason == "forbidden-operator" for fault in found):
        return Line(position, found)
    tree = _tree(calculation, [position.trees[place] for place in places], puzzle.rules, found)
    result = tree
    for side in stated:
        if (value := _stated(side, found)) != tree.value:
            found.append(slips.false_equality(tree, side, value))
            result = Card(value)  # later lines build on what was written
    return Line(position.merged(places, result, len(position.trees)), found)


def _signs_are_free(puzzle: Puzzle) -> bool:
    """Whether a minus in front is harmless: turning some differences then removes it."""
    return {"+", "-"} <= set(puzzle.rules.operators) and _is_positive(puzzle)


def _is_positive(puzzle: Puzzle) -> bool:
    return puzzle.target > 0 and min(puzzle.numbers) > 0


def _resolved(postfix: Postfix, position: Position, slash_is_bar: bool) -> Postfix:
    table, rules = position.values, position.puzzle.rules
    if "/" in postfix and any(number.denominator != 1 for number in table):
        joined = with_fractions(postfix, table, slash_is_bar=slash_is_bar)
        # A line that is only 8/3 divides, if it can, even when 8/3 is on the table too.
        operands = [n for n in with_signs(postfix, table, always=True) if isinstance(n, Numeral)]
        divides = rules.fractions and "/" in rules.operators and _places(operands, position)
        postfix = postfix if len(joined) == 1 and divides else joined
    if NEGATE in postfix:
        return with_signs(postfix, table, always=not _is_positive(position.puzzle))
    return postfix


def _forbidden(calculation: Postfix, stated: Chain, puzzle: Puzzle) -> list[Verdict]:
    """A stated value may use more operators than the calculation, as in = -1/3."""
    allowed = {*puzzle.rules.symbols, *([NEGATE] if _signs_are_free(puzzle) else [])}
    used = [item for item in calculation if isinstance(item, str) and item not in allowed]
    allowed |= {*BASIC_OPERATORS, NEGATE}
    used += [i for side in stated for i in side if isinstance(i, str) and i not in allowed]
    return [faults.explained(Fault("forbidden-operator", sign), puzzle.rules) for sign in used[:1]]


def _places(numerals: list[Numeral], position: Position) -> list[int] | None:
    """Where each number lies on the table. Of equal values, the latest goes first."""
    free = dict(enumerate(position.values))
    places = []
    for numeral in numerals:
        place = next((p for p in reversed(free) if free[p] == numeral.value), None)
        if place is None:
            return None
        del free[place]
        places.append(place)
    return places


def _stated(side: Postfix, found: list[Verdict]) -> Number:
    numbers: list[Expression] = [Card(item.value) for item in side if isinstance(item, Numeral)]
    return _tree(side, numbers, CLASSIC, found).value


def _tree(
    postfix: Postfix, leaves: list[Expression], rules: Rules, found: list[Verdict]
) -> Expression:
    """Adds any faults to `found`, and carries on with the best value that there is."""
    stack: list[Expression] = []
    unused = iter(leaves)
    for item in postfix:
        if isinstance(item, Numeral):
            stack.append(next(unused))
        elif item == NEGATE:
            stack[-1] = Unary(NEGATE, stack[-1], -stack[-1].value)
        elif item not in OPERATORS:
            return Card(0)
        else:
            step = rules.step(item, *stack[-2:])
            if isinstance(step, Fault):
                found.append(faults.explained(step, rules))
                step = step.step or Card(0)
            stack[-2:] = [step]
    return stack[0]
