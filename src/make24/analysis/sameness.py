"""Keys that are equal exactly when two solutions are the same. docs/search.md defines them."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import prod
from typing import NamedTuple

from make24.model.expression import Card, Expression, Step, Unary, precedence
from make24.model.numbers import Number, magnitude
from make24.model.operators import ATOM, OPERATORS, PRODUCT, SUM


def _operands(node: Expression, level: int, power: int = 1) -> Iterator[tuple[int, Expression]]:
    """The terms of a sum or factors of a product, with -1 for those subtracted or divided by."""
    if not isinstance(node, Step) or precedence(node) != level:
        yield power, node
    else:
        yield from _operands(node.left, level, power)
        yield from _operands(
            node.right, level, power if OPERATORS[node.operator].commutes else -power
        )


def algebra_key(expression: Expression) -> str:
    return _signed_keys(expression)[0]


def _signed_keys(node: Expression) -> tuple[str, str]:
    """The normal forms of an expression and of its negation."""
    if isinstance(node, Card):
        return f"+[{node}]", f"-[{node}]"
    level = precedence(node)
    operands = [(power, _signed_keys(operand)) for power, operand in _operands(node, level)]
    if level == SUM:
        plus, minus = zip(*(keys[::power] for power, keys in operands), strict=True)
        return f"({''.join(sorted(plus))})", f"({''.join(sorted(minus))})"
    body = "".join(sorted(("*" if power > 0 else "/") + min(keys) for power, keys in operands))
    # A factor such as 5-5 turns into its own negation when equal cards swap, so no sign is left.
    sign = prod((plus < minus) - (plus > minus) for _power, (plus, minus) in operands)
    return f"{sign}{{{body}}}", f"{-sign}{{{body}}}"


class _Core(NamedTuple):
    """An expression turned so that its value is not negative."""

    key: str
    size: Number
    level: int
    operands: tuple[tuple[int, "_Core"], ...] = ()


def idea_key(expression: Expression) -> str:
    return _core(expression).key


def _core(node: Expression) -> _Core:
    if isinstance(node, Card):
        return _Core(f"[{node}]", magnitude(node.value), ATOM)
    if isinstance(node, Unary):
        return _core(node.operand)
    level = precedence(node)
    operands = []
    for power, operand in _operands(node, level):
        if level == SUM and (operand.value < 0) != (node.value < 0):
            power = -power
        core = _core(operand)
        # Dropping may leave a sum directly inside a sum, or a product inside a product.
        inner = core.operands if core.level == level and core.size else ((1, core),)
        operands += [(power * inner_power, part) for inner_power, part in inner]
    # Keep as few operands as give the same value; between equally few, the first by key.
    size = magnitude(node.value)
    for count in range(1, len(operands) + 1):
        cores = [
            _joined(level, kept, size)
            for kept in combinations(operands, count)
            if _is_all_that_matters(level, kept, operands)
        ]
        if cores:
            return min(cores, key=lambda core: core.key)
    raise AssertionError("keeping every operand is always allowed")


def _is_all_that_matters(
    level: int, kept: tuple[tuple[int, _Core], ...], operands: list[tuple[int, _Core]]
) -> bool:
    dropped = operands.copy()
    for operand in kept:
        dropped.remove(operand)
    if level == SUM:
        return sum(sign * core.size for sign, core in dropped) == 0
    has_numerator = any(power > 0 for power, _core in kept)
    return has_numerator and prod(Fraction(core.size) ** power for power, core in dropped) == 1


def _joined(level: int, operands: tuple[tuple[int, _Core], ...], size: Number) -> _Core:
    if len(operands) == 1:
        return operands[0][1]
    signs = {1: "*", -1: "/"} if level == PRODUCT else {1: "+", -1: "-"}
    # A sum that comes to zero is the same whichever way it is turned.
    turns = (1, -1) if level == SUM and not size else (1,)
    key = min("".join(sorted(signs[p * turn] + core.key for p, core in operands)) for turn in turns)
    return _Core(f"({key})", size, level, operands)
