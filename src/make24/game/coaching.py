"""Hints from a player's own position."""

from dataclasses import replace
from functools import lru_cache

from make24 import search
from make24.analysis.hints import easiest_plan, ladder
from make24.analysis.ideas import ideas_of
from make24.analysis.paths import candidates
from make24.analysis.sameness import idea_key
from make24.language import _, current
from make24.model.expression import Card, Expression, Spelt, node
from make24.model.position import Position
from make24.notation.instructions import no_solution


def ladder_from(position: Position, found: set[str], budget: search.Budget) -> list[str]:
    """Towards an idea that is not among those found. A dead end has one rung."""
    known = _known(position, frozenset(found), position.puzzle.decimals, current.get())
    known[:] = known or _searched(position, found, budget)
    return known.copy()


@lru_cache(maxsize=256)
def _known(*_key: object) -> list[str]:
    """A place to keep a ladder, which every view of its position needs again."""
    return []


def _searched(position: Position, found: set[str], budget: search.Budget) -> list[str]:
    rules = position.puzzle.rules
    here = replace(position.puzzle, numbers=position.values, rules=rules.without_words())
    solutions = candidates(here, budget)
    if rules.allow and not solutions:
        solutions = list(filter(None, [search.find_from(position, budget)]))
    if not solutions:
        dead_end = _("This is a dead end. Undo a step and try another way.")
        return [dead_end if position.latest else no_solution(rules)]
    if found and not position.latest:
        solutions += ideas_of(position.puzzle, budget.at_most(2)).solutions
    new = [
        s
        for s in solutions
        if not found or idea_key(_grafted(s, list(position.trees))) not in found
    ]
    plan = easiest_plan(new, here)
    return (
        ladder(plan) if plan else [_("No new idea is in sight from here. Try another first step.")]
    )


def _grafted(solution: Expression, table: list[Expression]) -> Expression:
    """With the work that is already done in the place of its values."""
    if isinstance(solution, Spelt):
        return solution
    if isinstance(solution, Card):
        return table.pop([tree.value for tree in table].index(solution.value))
    operands = tuple(_grafted(operand, table) for operand in solution.operands)
    return node(solution.operator, operands, solution.value)
