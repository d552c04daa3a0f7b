"""The Present screen: a set on the projector."""

from make24.engine.analysis.hints import hints_for
from make24.engine.analysis.ideas import ideas_of
from make24.engine.analysis.reports import verdict_report
from make24.engine.model.budget import Budget
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.notation.writing import step_texts
from make24.grading.replies.verdicts import check_answer
from make24.language import _
from make24.play.round.board import board_view
from make24.play.round.state import Round
from make24.play.sets.puzzle_set import deal_set, read_set
from make24.web.page.bodies import Body, count, text

_IDEAS_SHOWN, _MOST_DEALT = 4, 50


def present(body: Body, budget: Budget) -> Body:
    """One hand of a set with its hint and its ideas, or the verdict on an `answer` to it."""
    puzzles = read_set(text(body, "link"))
    total = len(puzzles.puzzles)
    puzzle = puzzles.puzzles[count(body, "place", _("Hand"), range(total), 0) or 0]
    if answer := text(body, "answer"):
        return verdict_report(check_answer(answer, puzzle, budget))
    ideas = ideas_of(puzzle, budget, _IDEAS_SHOWN).solutions
    return {
        "total": total,
        "board": board_view(Round(puzzle)),
        "hint": hints_for(puzzle, budget)[0],
        "ideas": list(map(step_texts, ideas)),
    }


def fresh(body: Body, budget: Budget) -> Body:
    """The link of a set of new hands."""
    how_many = count(body, "count", _("Hands"), range(1, _MOST_DEALT + 1), 10) or 10
    cards = count(body, "cards", _("Cards in a hand"), range(1, MAX_CARDS_RATED + 1), None)
    return {"link": deal_set(body | {"cards": cards}, how_many, budget).link}
