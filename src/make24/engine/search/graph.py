"""All solutions at once, as a graph in which they share their subtrees."""

from dataclasses import dataclass
from functools import cache

from make24.engine.model.numbers import Number, Ratio, divide
from make24.engine.model.puzzle import Puzzle
from make24.engine.search.parts import Part, each_usable_part, part_of
from make24.engine.search.tables import Tables


@dataclass(eq=False, slots=True)
class Node:
    """A value made from certain cards, with each last step that makes it. A card has none."""

    value: Number
    ways: list[tuple[str, "Node", "Node"]]


def roots(puzzle: Puzzle, tables: Tables) -> list[Node]:
    """A root for each choice of cards. A sum or product comes in one of its two orders."""

    @cache
    def node(part: Part, value: Ratio) -> Node:
        # Two equal parts give each step twice, the second time perhaps with its sides swapped.
        ways = dict.fromkeys(
            (s, y, b, x, a) if s in "+*" and (y, b) < (x, a) else (s, x, a, y, b)
            for s, x, a, y, b in tables.ways(part, value)
        )
        tables.store(len(ways))
        return Node(divide(*value), [(s, node(x, a), node(y, b)) for s, x, a, y, b in ways])

    target = puzzle.target.as_integer_ratio()
    parts = each_usable_part(part_of(puzzle.numbers), puzzle.rules, tables.budget)
    return [node(part, target) for part in parts if node(part, target).ways or part == (target,)]
