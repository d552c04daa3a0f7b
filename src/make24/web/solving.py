"""Routes that solve, check and explain."""

from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from make24.analysis.difficulty import rate
from make24.analysis.hints import ladder
from make24.analysis.ideas import MOST_IDEAS
from make24.analysis.reports import (
    Report,
    outcome_report,
    puzzle_report,
    search_outcome,
    verdict_report,
)
from make24.marking.answers import mark
from make24.model.limits import MAX_CARDS_LISTED, MAX_CARDS_RATED
from make24.notation.claims import claims_no_solution
from make24.notation.hands import reading_note
from make24.search import Budget
from make24.web.lanes import searched
from make24.web.shapes import PuzzleBody, idea_view

router = APIRouter()

_MOST_SOLUTIONS = 1000


class SolveBody(PuzzleBody):
    all: bool | None = None
    distinct: Literal["idea", "algebra", "form"] = "idea"
    limit: int = Field(_MOST_SOLUTIONS, ge=1, le=_MOST_SOLUTIONS)
    closest: bool | None = None


class CheckBody(PuzzleBody):
    answer: str


@router.post("/solve")
async def solve(body: SolveBody) -> Report:
    """As `make24 solve --json`. `complete` is false if a limit cut the list short."""
    puzzle, distinct = body.puzzle(), body.distinct if body.all else None

    def work(budget: Budget) -> Report:
        outcome = search_outcome(
            puzzle, budget, distinct=distinct, limit=body.limit + 1, closest=body.closest
        )
        more = outcome.solutions[body.limit :]
        del outcome.solutions[body.limit :]
        return outcome_report(outcome) | ({"complete": False} if more else {})

    return await searched(len(puzzle.numbers), work)


@router.post("/check")
async def check(body: CheckBody) -> Report:
    """As `make24 check --json`."""
    puzzle = body.puzzle()
    cards_searched = len(puzzle.numbers) if claims_no_solution(body.answer) else 0
    verdict = await searched(cards_searched, lambda budget: mark(body.answer, puzzle, budget))
    return verdict_report(verdict)


@router.post("/page/explain", tags=["page"])
async def explain(body: PuzzleBody) -> Report:
    """Ideas, hints and difficulty, for the Solve tab."""
    puzzle = body.puzzle()
    cards = len(puzzle.numbers)

    def work(budget: Budget) -> Report:
        rating = rate(puzzle, budget) if cards <= MAX_CARDS_RATED else None
        distinct = "idea" if cards <= MAX_CARDS_RATED else None
        outcome = search_outcome(puzzle, budget, distinct=distinct, limit=MOST_IDEAS + 1)
        ideas = outcome.solutions[:MOST_IDEAS]
        return {
            "puzzle": puzzle_report(puzzle),
            "status": outcome.status,
            "message": outcome.limit_reached,
            "note": reading_note(puzzle.numbers, puzzle.target),
            "playable": cards <= MAX_CARDS_LISTED,
            "rating": rating and {"level": rating.level, "text": str(rating)},
            "hints": ladder(ideas[0], puzzle.rules)[:-1] if ideas else [],
            "ideas": list(map(idea_view, ideas)),
            "complete": bool(distinct) and not outcome.limit_reached and ideas == outcome.solutions,
            "closest": outcome.closest and idea_view(outcome.closest),
        }

    return await searched(cards, work)
