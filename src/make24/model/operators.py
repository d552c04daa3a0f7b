"""The operators, as data."""

import operator
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from make24.model import powers
from make24.model.numbers import Number, divide

SUM, PRODUCT, SIGN, POWER, TIGHT, ATOM = range(1, 7)
NEGATE, ROOT = "neg", "sqrt"
# These two spell a number with dealt digits, so they are moves but not steps.
JOIN, POINT = "join", "point"


class Operator(NamedTuple):
    arity: int
    precedence: int
    ascii: str
    unicode: str
    latex: str
    commutes: bool = False
    word: str = ""  # the house rule that allows it
    # On ratios, after the most bits that a result may have. See powers.py.
    forwards: Callable[..., powers.Result] = NotImplemented
    backwards: Callable[..., powers.Operands] = NotImplemented


BASIC: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": divide,
}  # fmt: skip
BASIC_OPERATORS = "".join(BASIC)
OPERATORS = {
    "+": Operator(2, SUM, "+", "+", "+", commutes=True),
    "-": Operator(2, SUM, "-", "−", "-"),
    "*": Operator(2, PRODUCT, "*", "×", r"\times", commutes=True),
    "/": Operator(2, PRODUCT, "/", "÷", r"\div"),
    "^": Operator(
        2, POWER, "^", "^", "^", False, "power", powers.power, powers.bases_and_exponents
    ),
    ROOT: Operator(
        1, TIGHT, "sqrt", "√", r"\sqrt", False, "root", powers.square_root, powers.squared
    ),
    "!": Operator(
        1, TIGHT, "!", "!", "!", False, "factorial",
        partial(powers.factorial, 1), partial(powers.unfactorial, 1),
    ),
    "!!": Operator(
        1, TIGHT, "!!", "!!", "!!", False, "double-factorial",
        partial(powers.factorial, 2), partial(powers.unfactorial, 2),
    ),
    NEGATE: Operator(1, SIGN, "-", "−", "-", False, "negate", powers.negation, powers.unnegated),
}  # fmt: skip
# Each house rule's word, with the move that it allows.
WORDS = {row.word: symbol for symbol, row in OPERATORS.items() if row.word}
WORDS |= {"join": JOIN, "decimal": POINT}
