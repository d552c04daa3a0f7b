"""From the tokens of one calculation to reverse Polish, by Dijkstra's shunting yard.

It keeps its own stack, so no input can exhaust Python's. It also reads operators that no rules
allow, so that those are called forbidden and not unreadable.
"""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from make24.engine.model.errors import InputError, quoted
from make24.engine.model.limits import MAX_NESTING
from make24.engine.model.numbers import Number, exact
from make24.engine.model.operators import NEGATE, POWER, PRODUCT, ROOT, SIGN, SUM, TIGHT
from make24.engine.notation.characters import FACES, mixed_number
from make24.engine.notation.cleaning import FRACTION
from make24.engine.vocabulary import VOCABULARY
from make24.language import _


class Numeral(NamedTuple):
    value: Number
    text: str  # as it was written


# Numbers, and the symbols of operators.
Postfix = list[Numeral | str]

BETWEEN = {
    "+": ("+", SUM), "-": ("-", SUM), "*": ("*", PRODUCT), "x": ("*", PRODUCT),
    "/": ("/", PRODUCT), "÷": ("/", PRODUCT), "//": ("//", PRODUCT), "%": ("%", PRODUCT),
    "^": ("^", POWER), "**": ("^", POWER),
}  # fmt: skip
_BEFORE = {"√": ROOT, "∛": "∛"}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_KNOWN = {str(n): Numeral(n, str(n)) for n in range(1000)}
_KNOWN |= {face: Numeral(value, str(value)) for face, value in FACES.items()}
# While it waits for its two groups, a LaTeX fraction sits on the stack as one of these.
_TOP, _BOTTOM = FRACTION + "1", FRACTION + "2"
_OPENERS = _BEFORE | {bracket: bracket for bracket in _CLOSERS} | {FRACTION: _TOP}
_OR = re.compile(VOCABULARY.or_word).match
_PRECEDENCE = dict(BETWEEN.values()) | {NEGATE: SIGN} | dict.fromkeys(_BEFORE.values(), TIGHT)
_PRECEDENCE |= dict.fromkeys(["", *_CLOSERS, _TOP, _BOTTOM], 0)


def postfix(tokens: list[str]) -> Postfix:
    parser = _Parser()
    wants_operand, previous = True, ""
    for token in tokens:
        read = parser.before_operand if wants_operand else parser.after_operand
        wants_operand, previous = read(token, previous), token
    if wants_operand:
        raise _missing_number(previous)
    if parser.depth:
        raise _unmatched()
    return [*parser.output, *parser.waiting[:0:-1]]


class _Parser:
    """Each method that reads a token says whether an operand must come next."""

    def __init__(self) -> None:
        self.output: Postfix = []
        self.waiting = [""]
        self.depth = 0

    def before_operand(self, token: str, previous: str) -> bool:
        if token != "{" and self.waiting[-1] in (_TOP, _BOTTOM):
            raise _missing_number(FRACTION)
        if token in _OPENERS:
            self._open(token)
            return True
        if token in BETWEEN:
            # Only a minus, or an opening plus, is a sign.
            signs = ("+", "-") if previous in ("", *_CLOSERS) else ("-",)
            if self.waiting[-1] == NEGATE or token not in signs:
                raise _missing_number(token)
            if token == "-":
                self.waiting.append(NEGATE)
            return True
        if token[0] in "!)]}":
            raise _missing_number(token)
        self.output.append(_KNOWN.get(token) or _numeral(token))
        return False

    def after_operand(self, token: str, previous: str) -> bool:
        if token in BETWEEN:
            self._shunt(BETWEEN[token][0])
            return True
        if token in ")]}":
            return self._close(token)
        if token[0] == "!":
            self.output.append(token)
            return False
        if _OR(token):
            raise InputError(_("Give just one answer."))
        if token not in _OPENERS and token not in _KNOWN:
            _numeral(token)  # which refuses a word
        if previous not in (")", "]") and token not in "([√":
            raise InputError(_("A sign is missing between two numbers."))
        self._shunt("*")
        return self.before_operand(token, previous)

    def _shunt(self, symbol: str) -> None:
        least = _PRECEDENCE[symbol] + (symbol == "^")  # powers group from the right
        while _PRECEDENCE[self.waiting[-1]] >= least:
            self.output.append(self.waiting.pop())
        self.waiting.append(symbol)

    def _open(self, token: str) -> None:
        self.waiting.append(_OPENERS[token])
        self.depth += token in _CLOSERS
        if self.depth > MAX_NESTING:
            message = _("Brackets may be nested at most {limit} deep.")
            raise InputError(message.format(limit=MAX_NESTING))

    def _close(self, bracket: str) -> bool:
        waiting = self.waiting
        while _PRECEDENCE[waiting[-1]]:
            self.output.append(waiting.pop())
        if _CLOSERS.get(waiting.pop()) != bracket:
            raise _unmatched()
        self.depth -= 1
        if waiting[-1] == _TOP:
            waiting[-1] = _BOTTOM
            return True
        if waiting[-1] in (_BOTTOM, ROOT):  # sqrt(9)! is the factorial of the root
            self.output.append(waiting.pop().replace(_BOTTOM, "/"))
        return False


def _numeral(token: str) -> Numeral:
    if token.isascii() and token[-1].isdigit():
        return Numeral(exact(Fraction(Decimal(token))), token)
    if (mixed := mixed_number(token)) is not None:
        return Numeral(mixed, token)
    message = _("I cannot read {text}. Use the numbers, + − × ÷ and brackets.")
    raise InputError(message.format(text=quoted(token)))


def _missing_number(token: str) -> InputError:
    if token == FRACTION:
        return InputError(_("A fraction needs a top and a bottom."))
    return InputError(_("A number is missing next to {text}.").format(text=quoted(token)))


def _unmatched() -> InputError:
    return InputError(_("A bracket has no partner. Check that each one is opened and closed."))
