"""Routes that solve and check."""

from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from make24.engine.analysis.reports import (
    OutcomeReport,
    VerdictReport,
    outcome_report,
    search_outcome,
    verdict_report,
)
from make24.engine.notation.claims import claims_no_solution
from make24.engine.search import MOST_CARDS_RANKED, Budget
from make24.grading.replies.verdicts import check_answer
from make24.web.server.bodies import PuzzleBody
from make24.web.server.pools import run_search

router = APIRouter()

_MOST_SOLUTIONS = 1000
_LONGEST_QUICK_ANSWER = 4000


class SolveBody(PuzzleBody):
    all: bool | None = None
    distinct: Literal["idea", "algebra", "form"] = "idea"
    limit: int = Field(_MOST_SOLUTIONS, ge=1, le=_MOST_SOLUTIONS)
    closest: bool | None = None


class CheckBody(PuzzleBody):
    answer: str


@router.post("/solve", response_model=dict)
async def solve(body: SolveBody) -> OutcomeReport:
    """As `make24 solve --json`. `complete` is false if a limit cut the list short."""
    puzzle, distinct = body.puzzle(), body.distinct if body.all else None

    def work(budget: Budget) -> OutcomeReport:
        outcome = search_outcome(
            puzzle, budget, distinct=distinct, limit=body.limit + 1, closest=body.closest
        )
        return outcome_report(outcome, limit=body.limit)

    return await run_search(len(puzzle.numbers), work)


@router.post("/check", response_model=dict)
async def check(body: CheckBody) -> VerdictReport:
    """As `make24 check --json`."""
    puzzle = body.puzzle()
    cards_searched = len(puzzle.numbers) if claims_no_solution(body.answer) else 0
    if len(body.answer) > _LONGEST_QUICK_ANSWER:
        cards_searched = max(cards_searched, MOST_CARDS_RANKED)
    verdict = await run_search(
        cards_searched, lambda budget: check_answer(body.answer, puzzle, budget)
    )
    return verdict_report(verdict)
