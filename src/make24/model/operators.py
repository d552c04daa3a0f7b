"""The operators, as data."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from make24.model.numbers import Number, divide

SUM, PRODUCT, ATOM = 1, 2, 3


class Operator(NamedTuple):
    precedence: int
    inverts: bool  # subtracts or divides by its right operand, so the order of operands matters
    apply: Callable[[Number, Number], Number]
    unicode: str
    latex: str


OPERATORS = {
    "+": Operator(SUM, False, operator.add, "+", "+"),
    "-": Operator(SUM, True, operator.sub, "−", "-"),
    "*": Operator(PRODUCT, False, operator.mul, "×", r"\times"),
    "/": Operator(PRODUCT, True, divide, "÷", r"\div"),
}
ALL_OPERATORS = "".join(OPERATORS)
