"""The verdict on the commonest answer, in one pass: whole numbers, + - * / and round brackets.

Datasets hold millions of these. Anything else gets None here, and the full reading of `follow`.
"""

import re
from dataclasses import replace
from functools import lru_cache

from make24.checking import faults
from make24.checking.verdict import Verdict, correct
from make24.model.numbers import divide
from make24.model.puzzle import Puzzle
from make24.model.rules import CLASSIC, Rules

_TOKENS = re.compile(r"[0-9]+|[^ ]").findall
_NUMBERS = {str(number): number for number in range(1001)}
_LONGEST = 200


@lru_cache(maxsize=64)
def _knows(rules: Rules) -> bool:
    return replace(rules, name=CLASSIC.name) == CLASSIC


def quick_verdict(answer: str, puzzle: Puzzle) -> Verdict | None:
    if len(answer) > _LONGEST or not (puzzle.rules is CLASSIC or _knows(puzzle.rules)):
        return None
    expression, equals, stated = answer.partition("=")
    used, outer = [], []
    # The value so far is total + term, each a numerator and a denominator.
    total, total_below, term, term_below, divides = 0, 1, 1, 1, False
    wants_operand = True
    for token in _TOKENS(expression):
        if wants_operand:
            if token == "(":
                outer.append((total, total_below, term, term_below, divides))
                total, total_below, term, term_below, divides = 0, 1, 1, 1, False
                continue
            if token not in _NUMBERS:
                return None
            top, below, wants_operand = _NUMBERS[token], 1, False
            used.append(top)
        elif token in "+-*/":
            if token in "+-":
                total, total_below = (
                    total * term_below + term * total_below,
                    total_below * term_below,
                )
                term, term_below = 1 if token == "+" else -1, 1
            divides, wants_operand = token == "/", True
            continue
        elif token == ")" and outer:
            top, below = total * term_below + term * total_below, total_below * term_below
            total, total_below, term, term_below, divides = outer.pop()
        else:
            return None
        if divides:
            top, below = below, top
        if not below:
            return None
        term, term_below = term * top, term_below * below
    if wants_operand or outer or len(used) < 2 or sorted(used) != sorted(puzzle.numbers):
        return None
    value = divide(total * term_below + term * total_below, total_below * term_below)
    if equals and not (type(value) is int and stated.strip(" ") == str(value)):
        return None
    if value != puzzle.target:
        return faults.missed_target(value, puzzle.target)
    return correct()
