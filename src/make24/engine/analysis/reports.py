"""The JSON objects that the command line and the HTTP API share."""

from dataclasses import dataclass, field
from itertools import islice
from typing import NotRequired, TypedDict, cast

from make24.engine import search
from make24.engine.analysis.solutions import distinct_solutions
from make24.engine.checking.verdict import Verdict
from make24.engine.model.errors import SearchLimitError
from make24.engine.model.expression import Expression
from make24.engine.model.numbers import number_text
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.hands import reading_note
from make24.engine.notation.instructions import no_solution
from make24.engine.notation.spec import json_fields
from make24.engine.notation.writing import NOTATIONS, rpn, step_texts


class PuzzleReport(TypedDict):
    numbers: list[str]
    target: str
    rules: str
    ops: str
    allow: list[str]
    in_order: bool
    faces: int | None


class SolutionReport(TypedDict):
    expression: str
    rpn: str
    steps: list[str]
    text: NotRequired[str]  # in the notation that was asked for


class ClosestReport(TypedDict):
    expression: str
    value: str
    text: NotRequired[str]


class OutcomeReport(PuzzleReport):
    status: str
    solutions: list[SolutionReport]
    complete: bool
    note: NotRequired[str]
    message: NotRequired[str]
    closest: NotRequired[ClosestReport]


class VerdictReport(TypedDict):
    correct: bool
    reason: str
    message: str


@dataclass
class Outcome:
    """All that a search learnt before it ended."""

    puzzle: Puzzle
    status: str = "unknown"
    solutions: list[Expression] = field(default_factory=list)
    closest: Expression | None = None
    limit_reached: str = ""  # the message, if a limit cut the search short


def search_outcome(
    puzzle: Puzzle,
    budget: search.Budget,
    *,
    distinct: str | None = None,
    limit: int | None = None,
    closest: bool | None = None,
) -> Outcome:
    """One solution, or all that are `distinct`. Countdown asks for the closest by default."""
    outcome = Outcome(puzzle)
    try:
        if distinct:
            for solution in islice(distinct_solutions(puzzle, budget, distinct), limit):
                outcome.solutions.append(solution)
                outcome.status = "solved"
        elif found := search.find(puzzle, budget):
            outcome.solutions, outcome.status = [found], "solved"
        if not outcome.solutions:
            outcome.status = "not-found" if puzzle.rules.is_endless else "impossible"
            if closest or (closest is None and preset_of(puzzle.rules).wants_closest):
                outcome.closest = search.closest(puzzle, budget)
    except SearchLimitError as error:
        outcome.limit_reached = str(error)
    return outcome


def puzzle_report(puzzle: Puzzle) -> PuzzleReport:
    return cast(PuzzleReport, json_fields(puzzle))


def _solution_report(solution: Expression, notation: str | None) -> SolutionReport:
    steps = step_texts(solution, pretty=False)
    report = SolutionReport(expression=str(solution), rpn=rpn(solution), steps=steps)
    if notation:
        report["text"] = NOTATIONS[notation](solution)
    return report


def outcome_report(
    outcome: Outcome, notation: str | None = None, limit: int | None = None
) -> OutcomeReport:
    """Only a search for one more than `limit` can tell whether the list is complete."""
    listed = outcome.solutions[:limit]
    report = cast(OutcomeReport, puzzle_report(outcome.puzzle)) | {
        "status": outcome.status,
        "solutions": [_solution_report(solution, notation) for solution in listed],
        "complete": not outcome.limit_reached and len(listed) == len(outcome.solutions),
    }
    if note := reading_note(outcome.puzzle.numbers, outcome.puzzle.target):
        report["note"] = note
    if outcome.status == "not-found":
        report["message"] = no_solution(outcome.puzzle.rules)
    if outcome.closest:
        value = number_text(outcome.closest.value)
        report["closest"] = {"expression": str(outcome.closest), "value": value}
        if notation:
            report["closest"]["text"] = NOTATIONS[notation](outcome.closest)
    return report


def verdict_report(verdict: Verdict) -> VerdictReport:
    reason = verdict.reason
    return {"correct": reason == "correct", "reason": reason, "message": verdict.message}


# Gives a file's added columns their types.
VERDICT_EXAMPLE = {"correct": True, "reason": "correct", "message": "Correct!"}
