"""Expression trees. Every node carries its exact value."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from make24.engine.model.numbers import Number, exact, number_text
from make24.engine.model.operators import ATOM, BASIC, OPERATORS


class _Tree:
    __slots__ = ()

    @property
    def operands(self) -> tuple["Expression", ...]:
        return ()

    def __str__(self) -> str:
        return printing.ASCII.write(self)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"<Expression {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class Card(_Tree):
    value: Number

    def __str__(self) -> str:
        return number_text(self.value)


@dataclass(frozen=True, slots=True, repr=False)
class Spelt(_Tree):
    """A number that is known by its text: dealt digits, as in 27 or .4, or (sqrt(2)*sqrt(8))."""

    text: str
    value: Number
    work: "Expression | None" = field(default=None, compare=False)  # its irrational steps


@dataclass(frozen=True, slots=True, repr=False)
class Step(_Tree):
    operator: str
    left: "Expression"
    right: "Expression"
    value: Number

    @property
    def operands(self) -> tuple["Expression", ...]:
        return self.left, self.right


@dataclass(frozen=True, slots=True, repr=False)
class Unary(_Tree):
    operator: str
    operand: "Expression"
    value: Number

    @property
    def operands(self) -> tuple["Expression", ...]:
        return (self.operand,)


Expression = Card | Spelt | Step | Unary


def node(operator: str, operands: tuple[Expression, ...], value: Number) -> Step | Unary:
    if len(operands) == 1:
        return Unary(operator, operands[0], value)
    return Step(operator, operands[0], operands[1], value)


def combine(operator: str, left: Expression, right: Expression) -> Step:
    """For a step that is known to be legal. Any other goes through Rules.step."""
    return Step(operator, left, right, exact(BASIC[operator](left.value, right.value)))


def steps(expression: Expression) -> Iterator[Step | Unary]:
    """The steps in the order in which one works them out."""
    waiting, backwards = [expression], []
    while waiting:
        if isinstance(tree := waiting.pop(), Step | Unary):
            backwards.append(tree)
            waiting += tree.operands
    return reversed(backwards)


def precedence(tree: Expression) -> int:
    return OPERATORS[tree.operator].precedence if isinstance(tree, Step | Unary) else ATOM


# The printer and the trees need each other.
from make24.engine.model import printing  # noqa: E402
