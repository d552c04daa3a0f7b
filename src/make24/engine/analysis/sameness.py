"""Keys that are equal exactly when two solutions are the same. docs/search.md defines them."""

from collections.abc import Iterator
from math import lcm, prod
from typing import NamedTuple

from make24.engine.model.expression import Card, Expression, Spelt, Step, Unary, precedence
from make24.engine.model.numbers import Number, magnitude
from make24.engine.model.operators import ATOM, BASIC, NEGATE, OPERATORS, PRODUCT, SUM

_MOST_REMEMBERED = 200_000


def _operands(node: Expression, level: int, power: int = 1) -> Iterator[tuple[int, Expression]]:
    """The terms of a sum or factors of a product, with -1 for those subtracted or divided by."""
    if isinstance(node, Unary) and node.operator == NEGATE and level == SUM:
        yield from _operands(node.operand, level, -power)
    elif not (isinstance(node, Step) and node.operator in BASIC) or precedence(node) != level:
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
    if isinstance(node, Card | Spelt):
        return f"+[{node}]", f"-[{node}]"
    if node.operator == NEGATE:
        plus, minus = _signed_keys(node.operands[0])
        return minus, plus
    level = precedence(node)
    if node.operator not in BASIC:
        body = f"{node.operator}<{','.join(map(algebra_key, node.operands))}>"
        return f"+{body}", f"-{body}"
    operands = [(power, _signed_keys(operand)) for power, operand in _operands(node, level)]
    if level == SUM:
        added, taken = zip(*(keys[::power] for power, keys in operands), strict=True)
        return f"({''.join(sorted(added))})", f"({''.join(sorted(taken))})"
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
    return IdeaKeys()(expression)


class IdeaKeys:
    """The same function, for many solutions that share subtrees."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Expression, _Core]] = {}

    def __call__(self, expression: Expression) -> str:
        return self._core(expression).key

    def _core(self, node: Expression) -> _Core:
        if known := self._known.get(id(node)):
            return known[1]
        if isinstance(node, Card | Spelt):
            core = _Core(f"[{node}]", magnitude(node.value), ATOM)
        elif node.operator in BASIC:
            core = self._flat_core(node, precedence(node))
        else:
            core = self._house_core(node)
        if len(self._known) < _MOST_REMEMBERED:
            self._known[id(node)] = node, core  # the node is held, so no other gets its id
        return core

    def _flat_core(self, node: Expression, level: int) -> _Core:
        operands = []
        for power, operand in _operands(node, level):
            if level == SUM and (operand.value < 0) != (node.value < 0):
                power = -power
            core = self._core(operand)
            # Dropping may leave a sum directly inside a sum, or a product inside a product.
            if core.level == level and core.size:
                operands += [(power * inner_power, part) for inner_power, part in core.operands]
            else:
                operands.append((power, core))
        # Keep as few operands as give the same value; between equally few, the first by key.
        choices = [
            tuple(operand for place, operand in enumerate(operands) if not group >> place & 1)
            for group in _idle_groups(level, operands)
        ]
        choices = [kept for kept in choices if any(p > 0 or level == SUM for p, _core in kept)]
        fewest, size = min(map(len, choices)), magnitude(node.value)
        return min(_joined(level, kept, size) for kept in choices if len(kept) == fewest)

    def _house_core(self, node: Step | Unary) -> _Core:
        first, size = node.operands[0], magnitude(node.value)
        if node.operator == "^" and size in (0, 1):
            return _Core(f"^{size}", size, ATOM)
        if size == magnitude(first.value):  # a minus, or a step that changes nothing
            return self._core(first)
        # However a 0 was made, what is made of it is one idea.
        keys = [self._core(first).key if first.value else "0"]
        keys += ["-" * (other.value < 0) + self._core(other).key for other in node.operands[1:]]
        return _Core(f"{node.operator}<{','.join(keys)}>", size, ATOM)


def _idle_groups(level: int, operands: list[tuple[int, _Core]]) -> list[int]:
    """The groups of terms that come to 0, or of factors that come to 1, each as a set of bits."""
    ratios = [core.size.as_integer_ratio() for _power, core in operands]
    if level == SUM:
        sums, unit = [0], lcm(*[bottom for _top, bottom in ratios])
        for (sign, _core), (top, bottom) in zip(operands, ratios, strict=True):
            term = sign * top * unit // bottom
            sums += [total + term for total in sums]
        return [group for group, total in enumerate(sums) if not total]
    tops, bottoms = [1], [1]
    for (power, _core), ratio in zip(operands, ratios, strict=True):
        top, bottom = ratio[::power]
        tops += [other * top for other in tops]
        bottoms += [other * bottom for other in bottoms]
    return [group for group, top in enumerate(tops) if top == bottoms[group] != 0]


def _joined(level: int, operands: tuple[tuple[int, _Core], ...], size: Number) -> _Core:
    if len(operands) == 1:
        return operands[0][1]
    signs = {1: "*", -1: "/"} if level == PRODUCT else {1: "+", -1: "-"}
    # A sum that comes to zero is the same whichever way it is turned.
    turns = (1, -1) if level == SUM and not size else (1,)
    key = min("".join(sorted(signs[p * turn] + core.key for p, core in operands)) for turn in turns)
    return _Core(f"({key})", size, level, operands)
