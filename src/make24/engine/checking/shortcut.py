"""The verdict on the commonest answer, in one pass: whole numbers, + - * / and round brackets.

Datasets hold millions of these. Anything else gets None here, and the full reading of `follow`.
"""

import re
from functools import lru_cache

from make24.engine.checking import brackets, faults
from make24.engine.checking.verdict import Verdict, correct
from make24.engine.model.numbers import Number, divide
from make24.engine.model.operators import BASIC_OPERATORS
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import CLASSIC, Fault, Rules

_TOKENS = re.compile(r"[0-9]+|[^ ]").findall
_NUMBERS = {str(number): number for number in range(1001)}
_DIVIDES = {"*": False, "×": False, "/": True, "÷": True}
_LONGEST = 200
_OPERAND = r"([0-9]{1,18}|\([0-9]{1,18}/[1-9][0-9]{0,17}\))"
_STEP = re.compile(
    rf" *{_OPERAND} ?([-+*/×÷−]) ?{_OPERAND}"
    r"(?: ?= ?(-?[0-9]{1,18}(?:/[1-9][0-9]{0,17})?))? *"
).fullmatch
_SIGNS = {"×": "*", "÷": "/", "−": "-"}


@lru_cache(maxsize=64)
def _knows(rules: Rules) -> bool:
    limits = rules.use_all, rules.fractions, rules.negatives, rules.zero
    return rules == Rules(rules.name, BASIC_OPERATORS, *limits)


# One loop with no calls: split into functions, it falls behind `eval` in the grading benchmark.
def quick_verdict(answer: str, puzzle: Puzzle) -> Verdict | None:  # noqa: C901
    rules = puzzle.rules
    if not 0 < len(answer) <= _LONGEST or not (rules is CLASSIC or _knows(rules)):
        return None
    limited = not (rules.fractions and rules.negatives and rules.zero)
    expression, equals, stated = answer.partition("=")
    used, outer = [], []
    # The value so far is total + sign × term, each a numerator and a denominator.
    total, total_below, sign, term, term_below, divides = 0, 1, 1, 1, 1, False
    wants_operand, signs = True, ""
    for token in _TOKENS(expression):
        if wants_operand:
            if token == "(":
                outer.append((total, total_below, sign, term, term_below, divides))
                total, total_below, sign, term, term_below, divides = 0, 1, 1, 1, 1, False
                continue
            if token not in _NUMBERS:
                return None
            top, below, wants_operand = _NUMBERS[token], 1, False
            used.append(top)
        elif token in _DIVIDES:
            divides, wants_operand, signs = _DIVIDES[token], True, signs + token
            continue
        elif token in "+-)":
            top, below = total * term_below + sign * term * total_below, total_below * term_below
            if limited and not rules.allows(divide(top, below)):
                return None
            if token != ")":
                total, total_below, term, term_below = top, below, 1, 1
                signs += token
                sign, divides, wants_operand = 1 if token == "+" else -1, False, True
                continue
            if not outer:
                return None
            total, total_below, sign, term, term_below, divides = outer.pop()
        else:
            return None
        if divides:
            top, below = below, top
        if not below:
            return None
        term, term_below = term * top, term_below * below
        if limited and not rules.allows(divide(term, term_below)):
            return None
    if wants_operand or outer or len(used) < 2:
        return None
    if sorted(used) != sorted(puzzle.numbers) and not _are_some_cards(used, puzzle):
        return None
    value = divide(total * term_below + sign * term * total_below, total_below * term_below)
    if limited and not rules.allows(value):
        return None
    if equals and not (type(value) is int and stated.strip(" ") == str(value)):
        return None
    if value != puzzle.target:
        if brackets.may_be_missing(used, signs, puzzle.target):
            return None
        return faults.missed_target(value, puzzle)
    return correct()


def _are_some_cards(used: list[int], puzzle: Puzzle) -> bool:
    if puzzle.rules.use_all:
        return False
    whole = all(type(number) is int for number in puzzle.numbers)  # or else 1/2 may be one card
    return whole and all(used.count(number) <= puzzle.numbers.count(number) for number in used)


def quick_step(line: str, position: Position) -> Position | None:
    """The position after a true and legal step such as 8*3, or 3 - (8/3) = 1/3, or else None."""
    match, rules = _STEP(line), position.puzzle.rules
    if not match or not rules.is_basic:
        return None
    left, sign, right, stated = match.groups()
    trees, operands = list(position.trees), []
    for value in (_value(left), _value(right)):
        for place in range(len(trees) - 1, -1, -1):
            if trees[place].value == value:
                operands.append(trees.pop(place))
                break
        else:
            return None
    step = rules.step(_SIGNS.get(sign, sign), *operands)
    if isinstance(step, Fault) or (stated and step.value != _value(stated)):
        return None
    # Beside a fraction on the table, 8/3 may be that fraction.
    if (
        sign == "/"
        and type(step.value) is not int
        and any(tree.value == step.value for tree in position.trees)
    ):
        return None
    step = position.puzzle.written_tree(step)
    return Position(position.puzzle, (*trees, step), step)


def _value(text: str) -> Number:
    if "/" not in text:
        return int(text)
    top, _slash, bottom = text.strip("()").partition("/")
    return divide(int(top), int(bottom or 1))
