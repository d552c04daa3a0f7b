"""The operators, as data. A house rule is one row here, with its arithmetic in powers.py."""

import operator
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from make24.engine.model import powers
from make24.engine.model.numbers import Number, divide
from make24.language import N_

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
    spoken: str  # for a screen reader
    commutes: bool = False
    button: str = ""  # what the page shows for it, if not its sign
    # The other fields are for house rules.
    word: str = ""  # as in --allow
    label: str = ""
    hint: str = ""
    remark: str = ""  # for the instructions, if the sign does not explain itself
    fault: str = ""  # why it may have no value
    is_finite: bool = False  # so that a search can still prove "impossible"
    # The operation and its inverse, on ratios. See powers.py.
    forwards: Callable[..., powers.Result] = NotImplemented
    backwards: Callable[..., powers.Operands] = NotImplemented


BASIC: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": divide,
}  # fmt: skip
BASIC_OPERATORS = "".join(BASIC)
_NO_FACTORIAL = N_("A factorial needs a whole number, 0 or more.")
_SPELL_A_NUMBER = N_("You will need to join digits, or use a decimal point.")
OPERATORS = {
    "+": Operator(2, SUM, "+", "+", "+", N_("plus"), commutes=True),
    "-": Operator(2, SUM, "-", "−", "-", N_("minus")),
    "*": Operator(2, PRODUCT, "*", "×", r"\times", N_("times"), commutes=True),
    "/": Operator(2, PRODUCT, "/", "÷", r"\div", N_("divided by")),
    "^": Operator(
        2, POWER, "^", "^", "^", N_("to the power of"), button="xʸ",
        word="power", label=N_("Powers"), hint=N_("You will need a power."),
        fault=N_("A number below zero can only be raised to a whole power."),
        forwards=powers.power, backwards=powers.bases_and_exponents,
    ),
    ROOT: Operator(
        1, TIGHT, "sqrt", "√", r"\sqrt", N_("square root"),
        word="root", label=N_("Square roots"), hint=N_("You will need a square root."),
        fault=N_("A number below zero has no square root."),
        forwards=powers.square_root, backwards=powers.squared,
    ),
    "!": Operator(
        1, TIGHT, "!", "!", "!", N_("factorial"),
        word="factorial", label=N_("Factorials"), hint=N_("You will need a factorial."),
        fault=_NO_FACTORIAL,
        forwards=partial(powers.factorial, 1), backwards=partial(powers.unfactorial, 1),
    ),
    "!!": Operator(
        1, TIGHT, "!!", "!!", "!!", N_("double factorial"),
        word="double-factorial", label=N_("Double factorials"),
        hint=N_("You will need a double factorial."),
        remark=N_("7!! means 7 × 5 × 3 × 1."), fault=_NO_FACTORIAL,
        forwards=partial(powers.factorial, 2), backwards=partial(powers.unfactorial, 2),
    ),
    NEGATE: Operator(
        1, SIGN, "-", "−", "-", N_("change the sign"), button="±",
        word="negate", label=N_("A minus in front"),
        hint=N_("You will need a minus sign in front."),
        remark=N_("A minus sign may stand in front of anything."), is_finite=True,
        forwards=powers.negation, backwards=powers.unnegated,
    ),
    JOIN: Operator(
        2, ATOM, "", "", "", N_("Join digits"), button="1‿2",
        word="join", label=N_("Join digits"), hint=_SPELL_A_NUMBER,
        remark=N_("You may put digits side by side, as in 27."), is_finite=True,
    ),
    POINT: Operator(
        1, ATOM, "", "", "", N_("decimal point"), button=".x",
        word="decimal", label=N_("Decimal points"), hint=_SPELL_A_NUMBER,
        remark=N_("You may use a decimal point, as in .4."), is_finite=True,
    ),
}  # fmt: skip
# Each house rule's word, with the move that it allows.
WORDS = {row.word: symbol for symbol, row in OPERATORS.items() if row.word}
