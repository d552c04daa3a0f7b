"""The parser of answers. It keeps its own stack, so no input can exhaust Python's."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from make24.language import _
from make24.model.errors import InputError, quoted
from make24.model.limits import MAX_ANSWER_LENGTH, MAX_ANSWER_TOKENS, MAX_NESTING
from make24.model.numbers import Number, exact
from make24.model.operators import OPERATORS
from make24.notation.characters import FACES
from make24.notation.cleaning import FRACTION, bare_arithmetic

NEGATE = "~"

# Numbers and operator symbols, in reverse Polish order.
Postfix = list[Number | str]
# The sides of one line of equalities.
Chain = list[Postfix]


class Answer(NamedTuple):
    lines: list[Chain]
    forbidden: str  # the first operator that no rules allow, if any
    slash_is_bar: bool  # the writer divides with ÷, so 1/3 may be a single number


_ALREADY_BARE = re.compile(r"[0-9+\-*/()= ]*").fullmatch
_TOKENS = re.compile(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+|\*\*|//|[^ ]").findall
_SMALL_NUMBERS: Mapping[str, Number] = {str(number): number for number in range(1000)} | FACES
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_BINARY = {symbol: symbol for symbol in OPERATORS} | {"x": "*", "÷": "/"}
_FORBIDDEN = {"**", "^", "//", "%", "!", "√", "∛"}
# While it waits for its two groups, a LaTeX fraction sits on the stack as one of these.
_NUMERATOR, _DENOMINATOR = FRACTION + "1", FRACTION + "2"
_PRECEDENCE = {symbol: operator.precedence for symbol, operator in OPERATORS.items()}
_PRECEDENCE |= {NEGATE: 3} | dict.fromkeys(["", *_CLOSERS, _NUMERATOR, _DENOMINATOR], 0)


def read_answer(text: str) -> Answer:
    """Raises InputError, with a message for the writer, if the text is no arithmetic."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise _too_long()
    lines, forbidden = [], ""
    if _ALREADY_BARE(text) and "**" not in text and "//" not in text:
        statements = [_tokens(text)]
    else:
        text = bare_arithmetic(text)
        tokens = _unwrapped(_tokens(text))
        forbidden = next((token for token in tokens if token in _FORBIDDEN), "")
        statements = _statements(_disarmed(tokens) if forbidden else tokens)
    for statement in statements:
        if "=" not in statement:
            lines.append([_postfix(statement)])
        elif chain := [_postfix(side) for side in _sides(statement)]:
            lines.append(chain)
    if not lines:
        raise _empty()
    return Answer(lines, forbidden, "÷" in text)


def _tokens(text: str) -> list[str]:
    tokens = _TOKENS(text)
    if len(tokens) > MAX_ANSWER_TOKENS:
        raise _too_long()
    return tokens


def _disarmed(tokens: list[str]) -> list[str]:
    """The tokens with forbidden operators made harmless, to see whether the rest is readable."""
    kept = []
    for token, following in zip(tokens, [*tokens[1:], ")"], strict=True):
        if token in ("**", "^", "//") or (token == "%" and following not in ")]}+-*/÷="):
            kept.append("*")
        elif token in "√∛":
            kept += ["(", "1", ")"]
        elif token not in _FORBIDDEN:
            kept.append(token)
    return kept


def _statements(tokens: list[str]) -> list[list[str]]:
    """Split at semicolons, commas and line ends, except where a line is plainly unfinished."""
    statements: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        current = statements[-1]
        if token not in ";,\n":
            if not current and len(statements) > 1 and token in "=+*/÷x":
                statements.pop()
            statements[-1].append(token)
            depth += (token in "([{") - (token in ")]}")
        elif current and (token != "\n" or not (depth or current[-1] in "=+-*/÷x")):
            statements.append([])
    return [statement for statement in statements if statement]


def _unwrapped(tokens: list[str]) -> list[str]:
    r"""Drop braces that span an equals sign, as those of \boxed{a = b} do."""
    opened: list[int] = []
    spanning = set()
    latest_equals = -1
    for index, token in enumerate(tokens):
        if token == "{":
            opened.append(index)
        elif token == "=":
            latest_equals = index
        elif token == "}" and opened and (start := opened.pop()) < latest_equals:
            spanning |= {start, index}
    return [token for index, token in enumerate(tokens) if index not in spanning]


def _sides(tokens: list[str]) -> list[list[str]]:
    sides: list[list[str]] = [[]]
    for token in tokens:
        if token == "=":
            sides.append([])
        else:
            sides[-1].append(token)
    return [side for side in sides if side not in ([], ["?"])]


def _postfix(tokens: list[str]) -> Postfix:
    """Dijkstra's shunting yard."""
    output: Postfix = []
    waiting = [""]
    depth = 0
    wants_operand = True
    previous = ""
    for token in tokens:
        if token in _BINARY:
            if wants_operand:
                _sign(token, previous, waiting)
            else:
                _shunt(_BINARY[token], waiting, output)
                wants_operand = True
        elif token in ")]}":
            if wants_operand:
                raise _missing_number(token)
            while _PRECEDENCE[waiting[-1]]:
                output.append(waiting.pop())
            if _CLOSERS.get(waiting.pop()) != token:
                raise _unmatched()
            depth -= 1
            if waiting[-1] == _NUMERATOR:
                waiting[-1], wants_operand = _DENOMINATOR, True
            elif waiting[-1] == _DENOMINATOR:
                waiting.pop()
                output.append("/")
        else:
            number = _SMALL_NUMBERS.get(token)
            if number is None and token not in _CLOSERS and token != FRACTION:
                number = _number(token)
            if not wants_operand:
                if previous not in ")]" and token not in "([":
                    raise InputError(_("An operator is missing between two numbers."))
                _shunt("*", waiting, output)
            elif token != "{" and waiting[-1] in (_NUMERATOR, _DENOMINATOR):
                raise InputError(_("A fraction needs a top and a bottom."))
            wants_operand = number is None
            if number is not None:
                output.append(number)
            elif token == FRACTION:
                waiting.append(_NUMERATOR)
            else:
                waiting.append(token)
                depth += 1
                if depth > MAX_NESTING:
                    raise InputError(
                        _("Brackets may be nested at most {limit} deep.").format(limit=MAX_NESTING)
                    )
        previous = token
    if wants_operand:
        raise _missing_number(previous) if previous else _empty()
    if depth:
        raise _unmatched()
    output += waiting[:0:-1]
    return output


def _shunt(symbol: str, waiting: list[str], output: Postfix) -> None:
    precedence = _PRECEDENCE[symbol]
    while _PRECEDENCE[waiting[-1]] >= precedence:
        output.append(waiting.pop())
    waiting.append(symbol)


def _sign(token: str, previous: str, waiting: list[str]) -> None:
    """An operator where a number should be: only a minus, or an opening plus, is a sign."""
    opening = previous in ("", *_CLOSERS)
    if waiting[-1] in (NEGATE, _NUMERATOR, _DENOMINATOR) or token not in ("+-" if opening else "-"):
        raise _missing_number(token)
    if token == "-":
        waiting.append(NEGATE)


def _number(token: str) -> Number:
    if not (token.isascii() and token[-1].isdigit()):
        raise InputError(
            _("I cannot read {text}. Use the numbers, + − × ÷ and brackets.").format(
                text=quoted(token)
            )
        )
    return exact(Fraction(Decimal(token)))


def _missing_number(token: str) -> InputError:
    if token == FRACTION:
        return InputError(_("A fraction needs a top and a bottom."))
    return InputError(_("A number is missing next to {text}.").format(text=quoted(token)))


def _unmatched() -> InputError:
    return InputError(_("A bracket has no partner. Check that each one is opened and closed."))


def _empty() -> InputError:
    return InputError(_("There is no calculation here. Write one, such as (1 + 2 + 3) × 4."))


def _too_long() -> InputError:
    return InputError(
        _("An answer may have at most {length} characters, and {tokens} numbers and signs.").format(
            length=MAX_ANSWER_LENGTH, tokens=MAX_ANSWER_TOKENS
        )
    )
