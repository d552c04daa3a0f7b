"""Expression trees. Every node carries its exact value."""

from collections.abc import Iterator
from dataclasses import dataclass

from make24.model.numbers import Number, exact, number_text
from make24.model.operators import ATOM, OPERATORS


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
        return infix(self, {symbol: symbol for symbol in OPERATORS})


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

    def write(node: Expression, least_precedence: int, leading: bool) -> str:
        if isinstance(node, Card):
            text = str(node).replace("-", signs["-"].strip())
            bare = is_plain(node.value) or (leading and node.value.denominator == 1)
            return text if bare or node is expression else f"({text})"
        own = precedence(node)
        bracketed = own < least_precedence
        left = write(node.left, own, leading or bracketed)
        text = left + signs[node.operator] + write(node.right, own + 1, False)
        return f"({text})" if bracketed else text

    return write(expression, 0, True)
