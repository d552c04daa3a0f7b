"""Hints from a player's own position. A plan lasts for as long as the player follows it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from make24.engine import search
from make24.engine.analysis.hints import RUNGS, easiest_plan, is_told, ladder
from make24.engine.analysis.ideas import ideas_of
from make24.engine.analysis.sameness import idea_key
from make24.engine.analysis.techniques import cards_of, plan_of
from make24.engine.analysis.ways import Ways, candidates, ways_of
from make24.engine.model.budget import Budget
from make24.engine.model.expression import Card, Expression, Spelt, Step, Unary, node
from make24.engine.model.numbers import Number
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.instructions import no_solution
from make24.engine.notation.writing import unicode_number
from make24.language import _


class Coaching(NamedTuple):
    hints: list[str]  # those that were paid for, and still apply
    rung: int  # the next hint is one higher
    is_over: bool  # there is no further hint from here
    steps_back: int = 0  # if the hint is that this is a dead end, how far to go back
    in_sight: Sequence[str] = ()  # these hints, and those that were bought for other positions


def key_of(position: Position) -> str:
    values = position.values
    return " ".join(map(str, values if position.puzzle.rules.in_order else sorted(values)))


def coaching(
    positions: Sequence[Position], rungs: Mapping[str, int], found: frozenset[str], budget: Budget,
    known: Sequence[str] = (),
) -> Coaching:  # fmt: skip
    """For the last of a round's positions. `rungs` has the highest hint taken at each, by its key.

    The hints lead to an idea that is not among those `found`. One whose very words are `known`
    from another position is not sold again, and nor is a last step that an earlier hint has told.
    """
    solution: Expression | None = None
    hints: list[str] = []
    rung = 0
    for position in positions:
        solution = solution and _update_plan(solution, position, budget)
        if solution is None:
            hints, rung = [], 0
        elif rung == RUNGS - 1:
            rung -= 1  # the step that was given is made, so the next one can be given
        paid = min(rungs.get(key_of(position), 0), RUNGS)
        is_last_step = len(position.trees) == 2
        if paid <= rung and not known and not (is_last_step and hints):
            continue
        plan = solution or _plan_from(position, found, budget)
        rest = plan and _rest_of(plan, position)
        if not rest and paid > rung:
            return _dead_end(positions, found, budget)
        if rest:
            texts = ladder(plan_of(rest), len(position.trees))
            if is_last_step and is_told(rest, [*hints, *known]):
                rung = max(rung, RUNGS - 1)
            paid = max(paid, rung)
            while paid < RUNGS and texts[paid] in known:
                paid += 1
            if paid > rung:
                solution, hints, rung = plan, hints + texts[rung:paid], paid
    return Coaching(hints, rung, rung == RUNGS)


def hints_in_sight(bought: Mapping[str, Position], applying: list[str]) -> list[str]:
    """What was bought stays in sight. A hint for another position says which that was."""
    elsewhere = _("For {table}: {hint}")
    return [
        *(text for text in applying[:-1] if text not in bought),
        *(
            text if text in applying else elsewhere.format(table=_table_text(at), hint=text)
            for text, at in bought.items()
        ),
        *(text for text in applying[-1:] if text not in bought),
    ]


def first_dead_end(positions: Sequence[Position], found: frozenset[str], budget: Budget) -> int:
    """The place of the first position with no plan, after which none has one; or their count."""
    place = len(positions)
    while place and not _plan_from(positions[place - 1], found, budget):
        place -= 1
    return place


def _dead_end(positions: Sequence[Position], found: frozenset[str], budget: Budget) -> Coaching:
    here, place = positions[-1], first_dead_end(positions, found, budget)
    if place == len(positions):  # a whole answer, typed from the cards, has led out of it
        return Coaching([], 0, False)
    if found and search.can_win(here, budget):
        return Coaching([_("No new idea is in sight from here. Try another first step.")], 1, True)
    if place == 0:
        text = _("This is a dead end.") if found else no_solution(here.puzzle.rules)
        return Coaching([text], 1, True, len(positions) - 1 if found else 0)
    steps = len(positions) - place
    one = _("This is a dead end. Go back one step, to {table}.")
    several = _("This is a dead end. Go back {count} steps, to {table}.")
    text = (one if steps == 1 else several).format(
        count=steps, table=_table_text(positions[place - 1])
    )
    return Coaching([text], 1, True, steps)


def _table_text(position: Position) -> str:
    return " ".join(map(unicode_number, position.values))


@lru_cache(maxsize=256)
def _plan_cache(*_key: object) -> list[Expression | None]:
    """A place to keep a plan, which every view of its position needs again."""
    return []


def _plan_from(position: Position, found: frozenset[str], budget: Budget) -> Expression | None:
    """The easiest new solution from here, with the work that is already done inside it."""
    known = _plan_cache(position, found, position.puzzle.decimals)
    if not known:
        plan = easiest_plan(_new_ways(position, found, budget), _from_here(position).rules)
        known.append(_with_work_done(plan.solution, position) if plan else None)
    return known[0]


def _new_ways(position: Position, found: frozenset[str], budget: Budget) -> Ways:
    if not (found or position.puzzle.rules.allow):
        return ways_of(_from_here(position), budget)
    solutions = _solutions(position, budget)
    if found and solutions and not position.latest:
        solutions += ideas_of(position.puzzle, budget.at_most(2)).solutions
    new = [s for s in solutions if idea_key(_with_work_done(s, position)) not in found]
    return Ways.weighed(new, _from_here(position))


def _from_here(position: Position) -> Puzzle:
    puzzle = position.puzzle
    return replace(puzzle, numbers=position.values, rules=puzzle.rules.without_words())


def _solutions(position: Position, budget: Budget) -> list[Expression]:
    solutions = candidates(_from_here(position), budget)
    if position.puzzle.rules.allow and not solutions:
        return list(filter(None, [search.find_from(position, budget)]))
    return solutions


def _update_plan(solution: Expression, position: Position, budget: Budget) -> Expression | None:
    """The plan after a move. Told to make 6 from 1 2 3, a player may well start with 2 + 3."""
    if _rest_of(solution, position):
        return solution
    others = (_with_work_done(other, position) for other in _solutions(position, budget))
    return next((other for other in others if _aim(other) == _aim(solution)), None)


def _aim(solution: Expression) -> object:
    """What the first hint says."""
    plan = plan_of(solution)
    if plan.technique in ("sum", "cancel"):
        return plan.technique
    return getattr(plan.core, "operator", ""), sorted(part.value for part in plan.core.operands)


def _rest_of(solution: Expression, position: Position) -> Expression | None:
    """With a card in place of each part that is on the table; None if other work was done."""
    made = [_content(tree) for tree in position.trees if not isinstance(tree, Card)]
    if not made:
        return solution
    values = [value for value, _cards in made]  # quicker to compare than the cards

    def shorten(tree: Expression) -> Expression:
        if not isinstance(tree, Card) and tree.value in values and _content(tree) in made:
            made.remove(_content(tree))
            return Card(tree.value)
        if isinstance(tree, Step | Unary):
            return node(tree.operator, tuple(map(shorten, tree.operands)), tree.value)
        return tree

    rest = shorten(solution)
    return None if made else rest


def _content(tree: Expression) -> tuple[Number, list[str]]:
    return tree.value, sorted(map(str, cards_of(tree)))


def _with_work_done(solution: Expression, position: Position) -> Expression:
    return _graft(solution, list(position.trees))


def _graft(solution: Expression, table: list[Expression]) -> Expression:
    """With the work that is already done in the place of its values."""
    if isinstance(solution, Spelt):
        return solution
    if isinstance(solution, Card):
        return table.pop([tree.value for tree in table].index(solution.value))
    operands = tuple(_graft(operand, table) for operand in solution.operands)
    return node(solution.operator, operands, solution.value)
