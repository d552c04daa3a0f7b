"""The Solve tab."""

import re
from contextlib import suppress

from make24.engine import search
from make24.engine.analysis.difficulty import rate
from make24.engine.analysis.hints import hints_for
from make24.engine.analysis.ideas import MOST_IDEAS
from make24.engine.analysis.reach import answer_key
from make24.engine.analysis.reports import search_outcome
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.expression import Expression, Step, Unary, steps
from make24.engine.model.limits import MAX_CARDS_LISTED, MAX_CARDS_RATED
from make24.engine.model.numbers import number_text
from make24.engine.model.operators import OPERATORS
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.hands import read_number, reading_note
from make24.engine.notation.instructions import bound_note, instructions, no_solution
from make24.engine.notation.puzzles import is_range, read_range, split_target
from make24.engine.notation.spec import json_fields, puzzle_of, short_fields
from make24.engine.notation.writing import (
    INLINE,
    drawn_equation,
    equation,
    operation,
    step_texts,
    unicode_number,
)
from make24.engine.search import Budget
from make24.language import _, sentences
from make24.play.round.links import link_fields, link_to, read_link
from make24.web.page.bodies import Body, text

_EXTRA_SECONDS = 2
_MOST_TARGETS = 1000


def read_question(body: Body) -> tuple[Puzzle, str]:
    """The puzzle of a link or a form, and a note on how it was read."""
    if link := text(body, "link"):
        return read_link(link)
    preset = preset_of(puzzle_of(body | {"numbers": [1], "target": 1}).rules)
    numbers, own = body.get("numbers"), None
    if isinstance(numbers, str):
        numbers, own = split_target(numbers)
    boxed = text(body, "target")
    if own and boxed and read_number(boxed) not in (preset.target, read_number(own)):
        raise InputError(_("This hand has a target of its own, so empty the box for the target."))
    fields = {"numbers": numbers or preset.hand, "target": own or body.get("target")}
    return puzzle_of(body | fields), ""


def read_targets(body: Body) -> str:
    """The box for the target takes a range too."""
    link = text(body, "link")
    typed = link_fields(link).get("targets", "") if link else text(body, "target")
    return typed if link or is_range(typed) else ""


def explain(body: Body, budget: Budget) -> Body:
    """Ideas, hints and difficulty; or for a range of targets, the table of `reach`."""
    if targets := read_targets(body):
        return reach(body | {"targets": targets}, budget)
    puzzle, note = read_question(body)
    small = len(puzzle.numbers) <= MAX_CARDS_RATED
    outcome = search_outcome(puzzle, budget, closest=False)
    ideas, complete = outcome.solutions, False
    rating, closest, hints = None, None, []
    with suppress(SearchLimitError):
        if ideas:
            hints = hints_for(puzzle, budget)[:-1]
            rating = rate(puzzle, budget) if small else None
        elif outcome.status != "unknown":
            closest = search.closest(puzzle, budget.at_most(_EXTRA_SECONDS))
    if ideas and small:
        listed = search_outcome(
            puzzle, budget.at_most(_EXTRA_SECONDS), distinct="idea", limit=MOST_IDEAS + 1
        )
        ideas = listed.solutions[:MOST_IDEAS] or ideas
        complete = not listed.limit_reached and ideas == listed.solutions
    return _heading(puzzle, note) | {
        "status": outcome.status,
        "message": outcome.limit_reached,
        "verdict": outcome.limit_reached
        or (_("It can be done.") if ideas else no_solution(puzzle.rules)),
        "playable": len(puzzle.numbers) <= MAX_CARDS_LISTED,
        "rating": rating and {"level": rating.level, "text": str(rating)},
        "hints": hints,
        "ideas": list(map(_idea, ideas)),
        "complete": complete,
        "closest": closest and _idea(closest),
    }


def reach(body: Body, budget: Budget) -> Body:
    """The table of `reach --show`."""
    typed = text(body, "targets") or read_targets(body)
    puzzle, note = read_question(body | {"target": None})
    targets = read_range(typed) if typed else preset_of(puzzle.rules).reach
    if len(targets) > _MOST_TARGETS:
        raise InputError(_("A range may hold at most {limit} numbers.").format(limit=_MOST_TARGETS))
    key = answer_key(puzzle, targets, budget)
    verdict = _("Makes {count} of {total}.").format(count=len(key), total=len(targets))
    span = f"{targets[0]}-{targets[-1]}"
    return _heading(puzzle, note, span.replace("-", "–") if targets[0] >= 0 else span) | {
        "table_link": re.sub("&target=[^&]*", f"&targets={span}", link_to(puzzle)),
        "targets": span,
        "verdict": sentences(
            verdict, bound_note() if puzzle.rules.is_endless and len(key) < len(targets) else ""
        ),
        "rows": [[str(t), INLINE.write(key[t]) if t in key else None] for t in targets],
    }


def _heading(puzzle: Puzzle, note: str, targets: str = "") -> Body:
    """A result names what it is for."""
    target = targets or unicode_number(puzzle.target)
    return {
        "puzzle": json_fields(puzzle),
        "fields": short_fields(puzzle),
        "link": link_to(puzzle),
        "title": f"{puzzle.hand} → {target}",
        "instructions": instructions(puzzle.rules, target),
        "note": sentences(note, reading_note(puzzle.numbers, puzzle.target)),
    }


def _idea(solution: Expression) -> Body:
    return {
        "text": equation(solution),
        "formula": drawn_equation(solution, INLINE),
        "steps": step_texts(solution),
        "drawn_steps": [drawn_equation(operation(step), INLINE) for step in steps(solution)],
        "tree": _tree(solution),
    }


def _tree(node: Expression) -> Body:
    if not isinstance(node, Step | Unary):
        return {"value": str(node)}
    sign, operands = OPERATORS[node.operator].unicode, list(map(_tree, node.operands))
    return {"value": number_text(node.value), "sign": sign, "operands": operands}
