"""Where a minus may stand in front of something.

With the house rule `negate`, that is a step like any other. Without it, such a minus is let pass
where it is harmless: -1+5 could have been written 5-1.
"""

from itertools import product

from make24.engine.model.expression import Expression, Spelt, Step, Unary, steps
from make24.engine.model.operators import BASIC, NEGATE
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Fault, Rules, tidied


def is_free(rules: Rules) -> bool:
    """Whether it may stand in front of anything."""
    return NEGATE in rules.symbols and rules.negatives


def is_harmless(puzzle: Puzzle) -> bool:
    """With positive cards and a positive target, turning some differences removes every minus."""
    rules = puzzle.rules
    can_turn = "+" in rules.operators and "-" in rules.operators and not rules.in_order
    return can_turn and _is_positive(puzzle)


def is_allowed(puzzle: Puzzle) -> bool:
    """Whether it may stand anywhere at all."""
    return NEGATE in puzzle.rules.symbols or is_harmless(puzzle)


def joins_its_number(puzzle: Puzzle) -> bool:
    """Whether -5 is always read as one number, even if no such card is on the table."""
    return is_free(puzzle.rules) or not _is_positive(puzzle)


def negated(operand: Expression, puzzle: Puzzle) -> Expression | Fault:
    if is_harmless(puzzle):
        return tidied(Unary(NEGATE, operand, -operand.value))
    return puzzle.rules.step(NEGATE, operand)


def may_be_exponent(tree: Expression, rules: Rules) -> bool:
    """2^(-3+1) could have been written 2^(1-3), but nothing removes the minus of 2^-1."""
    if is_free(rules) or tree.value > 0:
        return True
    if not rules.negatives and tree.value < 0:
        return all(step.operator != NEGATE for step in steps(tree))
    return 1 in _signs(tree)


def _is_positive(puzzle: Puzzle) -> bool:
    return puzzle.target > 0 and min(puzzle.numbers) > 0


def _signs(tree: Expression) -> set[int]:
    """Which of a tree's value (1) and its opposite (-1) can be written with no minus in front."""
    if isinstance(tree, Spelt) and tree.work:
        return _signs(tree.work)
    if isinstance(tree, Unary) and tree.operator == NEGATE:
        return {-sign for sign in _signs(tree.operand)}
    if not isinstance(tree, Step):
        return {1}
    if tree.operator not in BASIC:
        is_odd_power = tree.operator == "^" and tree.right.value % 2 == 1
        return _signs(tree.left) if is_odd_power else {1}
    pairs = list(product(_signs(tree.left), _signs(tree.right)))
    if tree.operator in "*/":
        return {left * right for left, right in pairs}
    # A sum can take the sign of either of its terms.
    turn = 1 if tree.operator == "+" else -1
    return {sign for left, right in pairs for sign in (left, turn * right)}
