"""Whether a wrong answer only lacks brackets, as 1+2+3×4 does for 24."""

import operator
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

from make24.model.expression import Expression, Step, precedence
from make24.model.numbers import Number
from make24.model.operators import BASIC
from make24.model.rules import Rules

_MOST_NUMBERS = 6
_PRIME = 32_749
# Arithmetic modulo the prime, which is far quicker than that of fractions.
_MODULAR: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
    "/": lambda a, b: a * pow(b, -1, _PRIME),
}  # fmt: skip
_MODULAR |= {"×": _MODULAR["*"], "÷": _MODULAR["/"]}


def are_missing(
    tree: Expression, leaves: Sequence[Expression], wanted: Number, rules: Rules
) -> bool:
    """Whether more brackets would make the wanted value, in legal steps, from these leaves."""

    def values(parts: list[Expression], signs: list[str]) -> set[Number]:
        if not signs:
            inner = _unbracketed_run(parts[0], leaves)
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

    return 2 < len(leaves) <= _MOST_NUMBERS and wanted in values([tree], [])


def _unbracketed_run(
    tree: Expression, leaves: Sequence[Expression], least: int = 0
) -> tuple[list[Expression], list[str]]:
    """The operands and the signs that stand outside all brackets: 1+2×(3+4) has three operands."""
    is_basic = isinstance(tree, Step) and tree.operator in BASIC
    if not isinstance(tree, Step) or not is_basic or precedence(tree) < least or tree in leaves:
        return [tree], []
    lefts, left_signs = _unbracketed_run(tree.left, leaves, precedence(tree))
    rights, right_signs = _unbracketed_run(tree.right, leaves, precedence(tree) + 1)
    return lefts + rights, [*left_signs, tree.operator, *right_signs]


def may_be_missing(numbers: list[int], signs: list[str], wanted: Number) -> bool:
    """A quick test for the shortcut. Equal values have equal residues, so False is certain."""
    if not 2 < len(numbers) <= _MOST_NUMBERS:
        return False
    steps, first_whole = _every_bracketing(len(numbers))
    values = numbers.copy()
    try:
        for left, sign, right in steps:
            values.append(_MODULAR[signs[sign]](values[left], values[right]))
    except ValueError:  # a divisor has no inverse
        return True
    top, bottom = wanted.as_integer_ratio()
    return 0 in [(value * bottom - top) % _PRIME for value in values[first_whole:]]


@cache
def _every_bracketing(count: int) -> tuple[list[tuple[int, int, int]], int]:
    """Steps that each add a value to a list of `count` numbers, given as the places of their
    operands and sign; and the place from which the values use all the numbers."""
    places = {(n, n): [n] for n in range(count)}
    steps: list[tuple[int, int, int]] = []
    for length in range(1, count):
        for first, last in zip(range(count), range(length, count), strict=False):
            start = count + len(steps)
            for cut in range(first, last):
                steps += product(places[first, cut], [cut], places[cut + 1, last])
            places[first, last] = list(range(start, count + len(steps)))
    return steps, places[0, count - 1][0]
