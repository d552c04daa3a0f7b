"""Expression trees. Every node carries its exact value."""

from collections.abc import Iterator
from dataclasses import dataclass

from make24.model.numbers import Number, exact, number_text
from make24.model.operators import ATOM, OPERATORS

_ASCII = {symbol: symbol for symbol in OPERATORS}


@dataclass(frozen=True, slots=True)
class Card:
    value: Number

    def __str__(self) -> str:
        return number_text(self.value)


@dataclass(frozen=True, slots=True)
class Step:
    operator: str
    left: "Expression"
    right: "Expression"
    value: Number

    def __str__(self) -> str:
        return infix(self, _ASCII)


Expression = Card | Step


def combine(operator: str, left: Expression, right: Expression) -> Step:
    return Step(operator, left, right, exact(OPERATORS[operator].apply(left.value, right.value)))


def steps(expression: Expression) -> Iterator[Step]:
    """The steps in the order in which one works them out."""
    if isinstance(expression, Step):
        yield from steps(expression.left)
        yield from steps(expression.right)
        yield expression


def precedence(expression: Expression) -> int:
    return OPERATORS[expression.operator].precedence if isinstance(expression, Step) else ATOM


def is_plain(value: Number) -> bool:
    """Whole and not negative: such a number needs no brackets, and any pupil knows it."""
    return value.denominator == 1 and value >= 0


def infix(expression: Expression, signs: dict[str, str]) -> str:
    """The expression with the brackets that keep its tree, and no others."""
    if isinstance(expression, Card):
        return str(expression).replace("-", signs["-"].strip())
    return _operand(expression, signs, 0, True)


def _operand(node: Expression, signs: dict[str, str], least_precedence: int, leading: bool) -> str:
    if isinstance(node, Card):
        if is_plain(node.value):
            return number_text(node.value)
        text = infix(node, signs)
        return text if leading and node.value.denominator == 1 else f"({text})"
    own = OPERATORS[node.operator].precedence
    bracketed = own < least_precedence
    left = _operand(node.left, signs, own, leading or bracketed)
    text = left + signs[node.operator] + _operand(node.right, signs, own + 1, False)
    return f"({text})" if bracketed else text
