"""Whether a wrong answer only lacks brackets, as 1+2+3×4 does for 24."""

import operator
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import product

from make24.engine.model.expression import Expression, Step, precedence
from make24.engine.model.numbers import Number
from make24.engine.model.operators import BASIC
from make24.engine.model.rules import Rules

_MOST_NUMBERS = 6
_PRIME = 32_749
_Operation = Callable[[int, int], int]


def _divide(a: int, b: int) -> int:
    return a * pow(b, -1, _PRIME) % _PRIME


# Arithmetic modulo the prime, which is far quicker than that of fractions.
_MODULAR: dict[str, _Operation] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "×": operator.mul,
    "/": _divide, "÷": _divide,
}  # fmt: skip


def are_missing(
    tree: Expression, leaves: Sequence[Expression], wanted: Number, rules: Rules
) -> bool:
    """Whether more brackets would make the wanted value, in legal steps, from these leaves."""

    def values(parts: list[Expression], signs: list[str]) -> set[Number]:
        if not signs:
            inner = _run(parts[0], leaves)
            return values(*inner) if inner[1] else {parts[0].value}
        made = (
            BASIC[sign](a, b)
            for cut, sign in enumerate(signs, 1)
            for a, b in product(
                values(parts[:cut], signs[: cut - 1]), values(parts[cut:], signs[cut:])
            )
            if b or sign != "/"
        )
        return set(filter(rules.allows, made))

    if not 2 < len(leaves) <= _MOST_NUMBERS:
        return False
    parts, signs = _run(tree, leaves, through_brackets=True)
    numbers = [part.value for part in parts if type(part.value) is int]
    if len(numbers) == len(parts) and not may_be_missing(numbers, "".join(signs), wanted):
        return False
    return wanted in values([tree], [])


def _run(
    tree: Expression,
    leaves: Sequence[Expression],
    least: int = 0,
    *,
    through_brackets: bool = False,
) -> tuple[list[Expression], list[str]]:
    """The operands and the signs that stand outside all brackets: 1+2×(3+4) has three operands."""
    if not isinstance(tree, Step) or tree.operator not in BASIC or id(tree) in map(id, leaves):
        return [tree], []
    own = precedence(tree)
    if own < least and not through_brackets:
        return [tree], []
    lefts, left_signs = _run(tree.left, leaves, own, through_brackets=through_brackets)
    rights, right_signs = _run(tree.right, leaves, own + 1, through_brackets=through_brackets)
    return lefts + rights, [*left_signs, tree.operator, *right_signs]


def may_be_missing(numbers: list[int], signs: str, wanted: Number) -> bool:
    """A quick test that comes first. Equal values have equal residues, so False is certain."""
    if not 2 < len(numbers) <= _MOST_NUMBERS:
        return False
    try:
        residue = wanted % _PRIME if type(wanted) is int else _divide(*wanted.as_integer_ratio())
        return residue in _residues(numbers, _operations(signs))
    except ValueError:  # a divisor has no inverse
        return True


@lru_cache(maxsize=2048)
def _operations(signs: str) -> list[_Operation]:
    return [_MODULAR[sign] for sign in signs]


def _residues(numbers: list[int], operations: list[_Operation]) -> Collection[int]:
    """Of the values under every bracketing."""
    if len(numbers) == 4:  # the usual hand is spelt out, for the sake of the grading benchmark
        (a, b, c, d), (f, g, h) = numbers, operations
        ab, bc, cd = f(a, b), g(b, c), h(c, d)
        return (
            h(g(ab, c), d) % _PRIME, h(f(a, bc), d) % _PRIME, g(ab, cd) % _PRIME,
            f(a, h(bc, d)) % _PRIME, f(a, g(b, cd)) % _PRIME,
        )  # fmt: skip
    made = {
        last(left, right) % _PRIME
        for cut, last in enumerate(operations, 1)
        for left, right in product(
            _residues(numbers[:cut], operations[: cut - 1]),
            _residues(numbers[cut:], operations[cut:]),
        )
    }
    return made or numbers
