"""From the tokens of one calculation to reverse Polish, by Dijkstra's shunting yard.

It keeps its own stack, so no input can exhaust Python's. It also reads operators that no rules
allow, so that those are called forbidden and not unreadable.
"""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from make24.language import _
from make24.model.errors import InputError, quoted
from make24.model.limits import MAX_NESTING
from make24.model.numbers import Number, exact
from make24.model.operators import NEGATE, POWER, PRODUCT, ROOT, SIGN, SUM, TIGHT
from make24.notation.characters import FACES, mixed_number
from make24.notation.cleaning import FRACTION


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
_AFTER = ("!", "!!")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_KNOWN = {str(n): Numeral(n, str(n)) for n in range(1000)}
_KNOWN |= {face: Numeral(value, str(value)) for face, value in FACES.items()}
# While it waits for its two groups, a LaTeX fraction sits on the stack as one of these.
_TOP, _BOTTOM = FRACTION + "1", FRACTION + "2"
_PRECEDENCE = dict(BETWEEN.values()) | {NEGATE: SIGN} | dict.fromkeys(_BEFORE.values(), TIGHT)
_PRECEDENCE |= dict.fromkeys(["", *_CLOSERS, _TOP, _BOTTOM], 0)


def postfix(tokens: list[str]) -> Postfix:
    output: Postfix = []
    waiting = [""]
    depth, wants_operand, previous = 0, True, ""
    for token in tokens:
        if wants_operand and token != "{" and waiting[-1] in (_TOP, _BOTTOM):
            raise _missing_number(FRACTION)
        if wants_operand and token in BETWEEN:
            # Only a minus, or an opening plus, is a sign.
            signs = ("+", "-") if previous in ("", *_CLOSERS) else ("-",)
            if waiting[-1] == NEGATE or token not in signs:
                raise _missing_number(token)
            waiting += [NEGATE] * (token == "-")
        elif token in BETWEEN:
            _shunt(BETWEEN[token][0], waiting, output)
            wants_operand = True
        elif wants_operand and token in (*_AFTER, *_CLOSERS.values()):
            raise _missing_number(token)
        elif token in _AFTER:
            output.append(token)
        elif token in ")]}":
            wants_operand, depth = _close(token, waiting, output), depth - 1
        else:
            opens = token in _CLOSERS or token in _BEFORE or token == FRACTION
            number = None if opens else _KNOWN.get(token) or _numeral(token)
            if not wants_operand:
                if previous not in (")", "]") and token not in "([√":
                    raise InputError(_("An operator is missing between two numbers."))
                _shunt("*", waiting, output)
            if number is None:
                waiting.append(_TOP if token == FRACTION else _BEFORE.get(token, token))
            else:
                output.append(number)
            wants_operand, depth = opens, depth + (token in _CLOSERS)
            if depth > MAX_NESTING:
                message = _("Brackets may be nested at most {limit} deep.")
                raise InputError(message.format(limit=MAX_NESTING))
        previous = token
    if wants_operand:
        raise _missing_number(previous)
    if depth:
        raise _unmatched()
    return [*output, *waiting[:0:-1]]


def _shunt(symbol: str, waiting: list[str], output: Postfix) -> None:
    least = _PRECEDENCE[symbol] + (symbol == "^")  # powers group from the right
    while _PRECEDENCE[waiting[-1]] >= least:
        output.append(waiting.pop())
    waiting.append(symbol)


def _close(bracket: str, waiting: list[str], output: Postfix) -> bool:
    """Whether another group must follow."""
    while _PRECEDENCE[waiting[-1]]:
        output.append(waiting.pop())
    if _CLOSERS.get(waiting.pop()) != bracket:
        raise _unmatched()
    if waiting[-1] == _TOP:
        waiting[-1] = _BOTTOM
        return True
    if waiting[-1] in (_BOTTOM, ROOT):  # sqrt(9)! is the factorial of the root
        output.append(waiting.pop().replace(_BOTTOM, "/"))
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
