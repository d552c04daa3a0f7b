"""The JSON objects that the command line and the HTTP API share."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any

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

Report = dict[str, Any]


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


def _solution_report(solution: Expression, notation: str | None) -> Report:
    steps = step_texts(solution, pretty=False)
    return {"expression": str(solution), "rpn": rpn(solution), "steps": steps} | _text(
        solution, notation
    )


def _text(solution: Expression, notation: str | None) -> Report:
    return {"text": NOTATIONS[notation](solution)} if notation else {}


def outcome_report(outcome: Outcome, notation: str | None = None) -> Report:
    report = json_fields(outcome.puzzle) | {
        "status": outcome.status,
        "solutions": [_solution_report(solution, notation) for solution in outcome.solutions],
        "complete": not outcome.limit_reached,
    }
    if note := reading_note(outcome.puzzle.numbers, outcome.puzzle.target):
        report["note"] = note
    if outcome.status == "not-found":
        report["message"] = no_solution(outcome.puzzle.rules)
    if outcome.closest:
        value = number_text(outcome.closest.value)
        closest = {"expression": str(outcome.closest), "value": value}
        report["closest"] = closest | _text(outcome.closest, notation)
    return report


def verdict_report(verdict: Verdict) -> Report:
    reason = verdict.reason
    return {"correct": reason == "correct", "reason": reason, "message": verdict.message}


# Gives a file's added columns their types.
VERDICT_EXAMPLE = {"correct": True, "reason": "correct", "message": "Correct!"}
