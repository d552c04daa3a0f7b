"""The Solve tab."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NotRequired, Required, TypedDict

from make24.engine import search
from make24.engine.analysis.difficulty import rate
from make24.engine.analysis.hints import hinted_solution, hints_for
from make24.engine.analysis.ideas import ideas_of
from make24.engine.analysis.reach import answer_key
from make24.engine.analysis.reports import search_outcome
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.expression import Expression, Step, Unary, steps
from make24.engine.model.limits import MAX_CARDS_LISTED, MAX_CARDS_RATED
from make24.engine.model.numbers import Number, number_text
from make24.engine.model.operators import OPERATORS
from make24.engine.model.presets import Preset, preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.hands import read_number, reading_note
from make24.engine.notation.instructions import bound_note, instructions, no_solution_verdict
from make24.engine.notation.puzzles import is_range, read_range, split_target
from make24.engine.notation.spec import puzzle_of, short_fields
from make24.engine.notation.writing import (
    INLINE,
    Formula,
    drawn_equation,
    equation,
    operation,
    unicode_number,
)
from make24.engine.search import Budget
from make24.language import _, sentences
from make24.play.round.links import link_fields, link_to, read_link
from make24.web.page.boxes import typed_text

_EXTRA_SECONDS = 2
_MOST_TARGETS = 1000


@dataclass
class Question:
    """A link, or else the fields of the form."""

    link: str = ""
    numbers: object = None
    target: object = None  # or a range of them
    rules: object = None
    ops: object = None
    allow: object = None
    in_order: object = None
    faces: object = None


class Tree(TypedDict):
    value: str
    # A card has neither of these.
    sign: NotRequired[str]
    operands: NotRequired[list["Tree"]]


class Idea(TypedDict):
    text: str
    formula: Formula
    drawn_steps: list[Formula]
    tree: Tree


class Rating(TypedDict):
    level: int
    text: str


class SolveReply(TypedDict, total=False):
    """The screen shows one result at a time, and a link or a form may ask for either kind."""

    fields: Required[Mapping[str, object]]
    link: Required[str]
    title: Required[str]
    instructions: Required[str]
    note: Required[str]
    verdict: Required[str]
    # For one target.
    playable: bool
    is_unsolved: bool  # the search ended, and found no solution
    rating: Rating | None
    hints: list[str]
    ideas: list[Idea]
    complete: bool
    closest: Idea | None
    # For a range of targets.
    table_link: str
    targets: str
    rows: list[tuple[str, Formula | None]]


def read_question(question: Question) -> tuple[Puzzle, str]:
    """The puzzle of a link or a form, and a note on how it was read."""
    if link := question.link.strip():
        return read_link(link)
    numbers, target = _hand_and_target(question)
    is_table = is_range(typed_text(target))
    fields = {"numbers": numbers or _preset(question).hand, "target": None if is_table else target}
    return puzzle_of(vars(question) | fields), ""


def _preset(question: Question) -> Preset:
    return preset_of(puzzle_of(vars(question) | {"numbers": [1], "target": 1}).rules)


def _hand_and_target(question: Question) -> tuple[object, object]:
    """The target, or a range of them, may follow the hand or stand in its own box."""
    if not isinstance(question.numbers, str):
        return question.numbers, question.target
    hand, own = split_target(question.numbers)
    boxed = typed_text(question.target)
    if own and boxed and _goal(boxed) not in (_preset(question).target, _goal(own)):
        raise InputError(_("This hand has a target of its own, so empty the box for the target."))
    return hand.strip(), own or question.target


def _goal(text: str) -> Number | range:
    return read_range(text) if is_range(text) else read_number(text)


def read_targets(question: Question) -> str:
    """The range that a table is asked for, if there is one."""
    if link := question.link.strip():
        return link_fields(link).get("targets", "")
    typed = typed_text(_hand_and_target(question)[1])
    return typed if is_range(typed) else ""


def explain(question: Question, budget: Budget) -> SolveReply:
    """Ideas, hints and difficulty; or for a range of targets, the table of `reach`."""
    if read_targets(question):
        return reach(question, budget)
    puzzle, note = read_question(question)
    small = len(puzzle.numbers) <= MAX_CARDS_RATED
    outcome = search_outcome(puzzle, budget, closest=False)
    ideas, complete = outcome.solutions, False
    rating, closest, hints = None, None, []
    with suppress(SearchLimitError):
        if ideas:
            hints = hints_for(puzzle, budget)[:-1]
            ideas = [hinted_solution(puzzle, budget) or ideas[0]]
            rating = rate(puzzle, budget) if small else None
        elif outcome.status != "unknown":
            closest = search.closest(puzzle, budget.at_most(_EXTRA_SECONDS))
    if ideas and small:
        listed = ideas_of(puzzle, budget.at_most(_EXTRA_SECONDS), first=ideas[0])
        ideas, complete = listed.solutions, listed.complete
    verdict = _("It can be done.") if ideas else no_solution_verdict(puzzle.rules)
    if outcome.status == "not-found":
        note = sentences(note, bound_note())
    return _heading(puzzle, note, outcome.limit_reached or verdict) | {
        "playable": len(puzzle.numbers) <= MAX_CARDS_LISTED,
        "is_unsolved": outcome.status in ("impossible", "not-found"),
        "rating": {"level": rating.level, "text": str(rating)} if rating else None,
        "hints": hints,
        "ideas": list(map(_idea, ideas)),
        "complete": complete,
        "closest": _idea(closest) if closest else None,
    }


def reach(question: Question, budget: Budget) -> SolveReply:
    """The table of `reach --show`."""
    typed = read_targets(question)
    puzzle, note = read_question(question)
    targets = read_range(typed) if typed else preset_of(puzzle.rules).reach
    if len(targets) > _MOST_TARGETS:
        raise InputError(_("A range may hold at most {limit} numbers.").format(limit=_MOST_TARGETS))
    key = answer_key(puzzle, targets, budget)
    verdict = _("Makes {count} of {total}.").format(count=len(key), total=len(targets))
    span = f"{targets[0]}-{targets[-1]}"
    if puzzle.rules.is_endless and len(key) < len(targets):
        note = sentences(note, bound_note())
    return _heading(puzzle, note, verdict, span.replace("-", "–") if targets[0] >= 0 else span) | {
        "table_link": re.sub("&target=[^&]*", f"&targets={span}", link_to(puzzle)),
        "targets": span,
        "rows": [(str(t), INLINE.write(key[t]) if t in key else None) for t in targets],
    }


def _heading(puzzle: Puzzle, note: str, verdict: str, targets: str = "") -> SolveReply:
    """A result names what it is for."""
    target = targets or unicode_number(puzzle.target)
    return {
        "fields": short_fields(puzzle),
        "link": link_to(puzzle),
        "title": f"{puzzle.hand} → {target}",
        "instructions": instructions(puzzle.rules, target),
        "note": sentences(note, reading_note(puzzle.numbers, puzzle.target)),
        "verdict": verdict,
    }


def _idea(solution: Expression) -> Idea:
    return {
        "text": equation(solution),
        "formula": drawn_equation(solution, INLINE),
        "drawn_steps": [drawn_equation(operation(step), INLINE) for step in steps(solution)],
        "tree": _tree(solution),
    }


def _tree(node: Expression) -> Tree:
    if not isinstance(node, Step | Unary):
        return {"value": str(node)}
    sign, operands = OPERATORS[node.operator].unicode, list(map(_tree, node.operands))
    return {"value": number_text(node.value), "sign": sign, "operands": operands}
