"""One hand against a range of targets, with a solution for each: an answer key."""

from collections.abc import Sequence
from dataclasses import replace

from make24.engine import search
from make24.engine.model.expression import Expression
from make24.engine.model.numbers import Number
from make24.engine.model.position import Position
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle


def answer_key(
    puzzle: Puzzle, targets: Sequence[Number], budget: search.Budget
) -> dict[Number, Expression]:
    """For the targets that can be made. The Year Game has its digits in order where they can be."""
    attempts = [puzzle.rules]
    if preset_of(puzzle.rules).prefers_order and not puzzle.rules.in_order:
        attempts.insert(0, replace(puzzle.rules, in_order=True))
    key: dict[Number, Expression] = {}
    for rules in attempts:
        open_targets = [target for target in targets if target not in key]
        found = search.find_each(Position.dealt(replace(puzzle, rules=rules)), open_targets, budget)
        key |= {t: solution for t, solution in zip(open_targets, found, strict=True) if solution}
    return dict(sorted(key.items()))
