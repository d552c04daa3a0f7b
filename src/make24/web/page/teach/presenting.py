"""The Present screen: a set on the projector."""

from dataclasses import dataclass
from typing import Required, TypedDict

from make24.engine.analysis.hints import hinted_solution, hints_for
from make24.engine.analysis.ideas import ideas_of
from make24.engine.analysis.reports import verdict_report
from make24.engine.model.budget import Budget
from make24.engine.notation.writing import step_texts
from make24.grading.replies.verdicts import check_answer
from make24.language import _
from make24.play.round.board import BoardView, board_view
from make24.play.round.state import Round
from make24.play.sets.puzzle_set import deal_set, read_set
from make24.web.page.boxes import typed_count

_IDEAS_SHOWN, _MOST_DEALT = 4, 50


@dataclass
class PresentRequest:
    link: str = ""
    place: object = None
    answer: str = ""


class PresentReply(TypedDict, total=False):
    total: Required[int]
    board: BoardView
    hint: str
    ideas: list[list[str]]  # the steps of each
    # With an `answer`, these stand in place of the three above.
    correct: bool
    message: str


def present(request: PresentRequest, budget: Budget) -> PresentReply:
    """One hand of a set with its hint and its ideas, or the verdict on an `answer` to it."""
    puzzles = read_set(request.link.strip()).puzzles
    puzzle = puzzles[typed_count(request.place, _("Hand"), range(len(puzzles))) or 0]
    if answer := request.answer.strip():
        verdict = verdict_report(check_answer(answer, puzzle, budget))
        return {"total": len(puzzles), "correct": verdict["correct"], "message": verdict["message"]}
    ideas = ideas_of(puzzle, budget, _IDEAS_SHOWN, hinted_solution(puzzle, budget)).solutions
    return {
        "total": len(puzzles),
        "board": board_view(Round(puzzle)),
        "hint": hints_for(puzzle, budget)[0],
        "ideas": list(map(step_texts, ideas)),
    }


@dataclass
class FreshRequest:
    level: object = None
    count: object = None


class FreshReply(TypedDict):
    link: str


def fresh(request: FreshRequest, budget: Budget) -> FreshReply:
    """The link of a set of new hands."""
    count = typed_count(request.count, _("Hands"), range(1, _MOST_DEALT + 1)) or 10
    return {"link": deal_set({"level": request.level}, count, budget).link}
