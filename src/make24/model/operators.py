"""The operators, as data."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from make24.model.numbers import Number, divide

SUM, PRODUCT, SIGN, POWER, ATOM = 1, 2, 3, 4, 5
NEGATE = "neg"


class Operator(NamedTuple):
    arity: int
    precedence: int
    commutes: bool
    apply: Callable[..., Number]
    ascii: str
    unicode: str
    latex: str


OPERATORS = {
    "+": Operator(2, SUM, True, operator.add, "+", "+", "+"),
    "-": Operator(2, SUM, False, operator.sub, "-", "−", "-"),
    "*": Operator(2, PRODUCT, True, operator.mul, "*", "×", r"\times"),
    "/": Operator(2, PRODUCT, False, divide, "/", "÷", r"\div"),
    NEGATE: Operator(1, SIGN, False, operator.neg, "-", "−", "-"),
}
BASIC_OPERATORS = "+-*/"
