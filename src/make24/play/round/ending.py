"""What there is to say when a round is over."""

from contextlib import suppress
from typing import NamedTuple

from make24.engine import search
from make24.engine.analysis.difficulty import Difficulty, rate
from make24.engine.analysis.hints import hinted_solution
from make24.engine.analysis.ideas import Ideas, ideas_of
from make24.engine.analysis.techniques import names, plan_of
from make24.engine.model.errors import SearchLimitError
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.notation.instructions import no_solution
from make24.engine.notation.writing import equation
from make24.language import _
from make24.play.round.state import Round

_SECONDS = 1.5


class Ending(NamedTuple):
    remarks: list[str]
    ideas: Ideas
    found: set[int | None]  # places among the ideas
    rating: Difficulty | None


def ending_of(state: Round, budget: search.Budget) -> Ending:
    """What takes too long is left out, so that no limit can undo a win."""
    puzzle, budget = state.puzzle, budget.at_most(_SECONDS)
    remarks, ideas, rating = [], Ideas([], False), None
    with suppress(SearchLimitError):
        rating = rate(puzzle, budget) if len(puzzle.numbers) <= MAX_CARDS_RATED else None
        ideas = ideas_of(puzzle, budget, first=hinted_solution(puzzle, budget) if rating else None)
        if not ideas.solutions and state.outcome != "won":
            remarks.append(no_solution(puzzle.rules))
        if state.scoring.near and not state.solution:
            best = ideas.solutions[0] if ideas.solutions else search.closest(puzzle, budget)
            remarks += (
                [_("The best possible: {solution}").format(solution=equation(best))] if best else []
            )
    if state.solution:
        if state.repeats_an_idea():
            remarks.append(_("That is an idea you already found, just rearranged."))
        elif state.earlier_wins:
            remarks.append(_("A new idea!"))
        remarks += [ideas.naming(state.solution)] if ideas.solutions else []
        technique = names()[plan_of(state.solution).technique]
        remarks.append(_("Your technique: {technique}.").format(technique=technique))
    wins = filter(None, (win.solution for win in (*state.earlier_wins, state)))
    return Ending(remarks, ideas, set(map(ideas.place_of, wins)), rating)
