"""Writing an expression in each notation."""

from collections.abc import Callable
from typing import Any

from make24.engine.model.expression import Card, Expression, Spelt, Step, Unary, node, steps
from make24.engine.model.numbers import Number, number_text
from make24.engine.model.operators import BASIC, OPERATORS
from make24.engine.model.printing import Style, Text

# Pieces for a page to draw: a text, or the formulas of {top, bottom}, {raised} or {root}.
Formula = list[Any]


class _Full(Text):
    brackets_all = True


class _Latex(Text):
    stacks_cards = True
    brackets = r"\left(", r"\right)"

    def stacks(self, division: Step) -> bool:
        return True

    def stacked(self, top: str, bottom: str) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def raised(self, exponent: Expression) -> str:
        return f"^{{{self.write(exponent)}}}"

    def rooted(self, operand: Expression) -> str:
        return rf"\sqrt{{{self.write(operand)}}}"


class _Drawn(Style[Formula]):
    stacks_cards = True

    def text(self, text: str) -> Formula:
        return [text]

    def stacks(self, division: Step) -> bool:
        return division.value.denominator != 1

    def stacked(self, top: Formula, bottom: Formula) -> Formula:
        return [{"top": top, "bottom": bottom}]

    def raised(self, exponent: Expression) -> Formula:
        return [{"raised": self.write(exponent)}]

    def rooted(self, operand: Expression) -> Formula:
        return [{"root": self.write(operand)}]


class _Inline(_Drawn):
    """For a screen, where a stacked fraction would be too small."""

    stacks_cards = False

    def stacks(self, division: Step) -> bool:
        return False

    def stacked(self, top: Formula, bottom: Formula) -> Formula:
        return [*top, "/", *bottom]


INLINE = _Inline("unicode", " ")
UNICODE = Text("unicode", " ")
_SPACED, _FULL = Text("ascii", " "), _Full("ascii")
_LATEX, _DRAWN = _Latex("latex", " "), _Drawn("unicode", " ")

unicode, drawn = UNICODE.write, _DRAWN.write


def unicode_number(value: Number) -> str:
    return unicode(Card(value))


def rpn(tree: Expression) -> str:
    if isinstance(tree, Step | Unary):
        return " ".join([*map(rpn, tree.operands), tree.operator])
    return str(tree)


def operation(step: Step | Unary) -> Expression:
    """One step on the values of its operands, such as 3 − (8/3)."""
    values = tuple(
        Card(operand.value) if operand.operands else operand for operand in step.operands
    )
    return node(step.operator, values, step.value)


def operation_text(step: Step | Unary, style: Text = UNICODE) -> str:
    return style.write(operation(step))


def step_text(step: Step | Unary, *, pretty: bool = True) -> str:
    if type(step) is Step and step.operator in BASIC:  # the commonest step, written quickly
        a, b, result = step.left.value, step.right.value, step.value
        is_plain = Spelt not in (type(step.left), type(step.right))
        if is_plain and type(a) is type(b) is type(result) is int and min(a, b, result) >= 0:
            sign = OPERATORS[step.operator].unicode if pretty else step.operator
            return f"{a} {sign} {b} = {result}"
    style = UNICODE if pretty else _SPACED
    return f"{operation_text(step, style)} = {style.write(Card(step.value))}"


def step_texts(expression: Expression, *, pretty: bool = True) -> list[str]:
    return [step_text(step, pretty=pretty) for step in steps(expression)]


def equation(expression: Expression, style: Text = UNICODE) -> str:
    return f"{style.write(expression)} = {style.write(Card(expression.value))}"


def drawn_equation(expression: Expression, style: _Drawn = _DRAWN) -> Formula:
    return [*style.write(expression), " = ", *style.write(Card(expression.value))]


NOTATIONS: dict[str, Callable[[Expression], str]] = {
    "infix": lambda tree: f"{tree} = {number_text(tree.value)}",
    "unicode": equation,
    "full": lambda tree: f"{_FULL.write(tree)} = {number_text(tree.value)}",
    "rpn": rpn,
    "latex": lambda tree: equation(tree, _LATEX),
    "steps": lambda tree: "; ".join(step_texts(tree, pretty=False)) or str(tree),
}
