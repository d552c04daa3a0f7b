"""Writing an expression in each notation."""

from collections.abc import Callable

from make24.model.expression import Card, Expression, Step, infix, is_plain, precedence, steps
from make24.model.numbers import Number, magnitude, number_text
from make24.model.operators import OPERATORS, SUM

_UNICODE = {symbol: f" {operator.unicode} " for symbol, operator in OPERATORS.items()}
_SPACED = {symbol: f" {symbol} " for symbol in OPERATORS}


def unicode(expression: Expression) -> str:
    return infix(expression, _UNICODE)


def unicode_number(value: Number) -> str:
    return unicode(Card(value))


def full(expression: Expression) -> str:
    if isinstance(expression, Card):
        return str(expression) if is_plain(expression.value) else f"({expression})"
    return f"({full(expression.left)}{expression.operator}{full(expression.right)})"


def rpn(expression: Expression) -> str:
    if isinstance(expression, Card):
        return str(expression)
    return f"{rpn(expression.left)} {rpn(expression.right)} {expression.operator}"


def latex(expression: Expression) -> str:
    if isinstance(expression, Card):
        numerator, slash, denominator = number_text(magnitude(expression.value)).partition("/")
        sign = "-" if expression.value < 0 else ""
        return sign + (rf"\frac{{{numerator}}}{{{denominator}}}" if slash else numerator)
    if expression.operator == "/":
        return rf"\frac{{{latex(expression.left)}}}{{{latex(expression.right)}}}"
    operator = OPERATORS[expression.operator]
    left, right = latex(expression.left), latex(expression.right)
    if precedence(expression.left) < operator.precedence:
        left = rf"\left({left}\right)"
    # A stacked fraction holds itself together.
    loose = isinstance(expression.right, Step) and expression.right.operator != "/"
    if right.startswith("-") or (
        loose and precedence(expression.right) in (SUM, operator.precedence)
    ):
        right = rf"\left({right}\right)"
    return f"{left} {operator.latex} {right}"


def operation_text(step: Step, signs: dict[str, str] = _UNICODE) -> str:
    """One step on the values of its operands, such as 3 − (8/3)."""
    alone = Step(step.operator, Card(step.left.value), Card(step.right.value), step.value)
    return infix(alone, signs)


def step_text(step: Step, *, pretty: bool = True) -> str:
    signs = _UNICODE if pretty else _SPACED
    return f"{operation_text(step, signs)} = {infix(Card(step.value), signs)}"


def step_texts(expression: Expression, *, pretty: bool = True) -> list[str]:
    return [step_text(step, pretty=pretty) for step in steps(expression)]


def equation(expression: Expression) -> str:
    return f"{unicode(expression)} = {unicode_number(expression.value)}"


NOTATIONS: dict[str, Callable[[Expression], str]] = {
    "infix": lambda tree: f"{tree} = {number_text(tree.value)}",
    "unicode": equation,
    "full": lambda tree: f"{full(tree)} = {number_text(tree.value)}",
    "rpn": rpn,
    "latex": lambda tree: f"{latex(tree)} = {latex(Card(tree.value))}",
    "steps": lambda tree: "; ".join(step_texts(tree, pretty=False)) or str(tree),
}
