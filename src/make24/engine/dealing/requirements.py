"""What a hand cannot be solved without: an operator, a house rule or a technique."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import islice

from make24.engine import search
from make24.engine.analysis.difficulty import rate
from make24.engine.analysis.sameness import IdeaKeys
from make24.engine.analysis.techniques import names, plan_of
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.operators import BASIC, WORDS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.notation.characters import plain_signs
from make24.language import _

_OTHER_NAMES = {
    "x": "*", "÷": "/", "^": "power", "√": "root", "sqrt": "root", "!": "factorial",
    "!!": "double-factorial", "fractions": "fraction",
}  # fmt: skip
_MOST_SOLUTIONS = 400


def read_requirements(text: str) -> tuple[str, ...]:
    typed = re.findall(r"[a-z]{2,}(?:-[a-z]+)*|!!|[^\s,;']", plain_signs(text).lower())
    required = tuple(dict.fromkeys(_OTHER_NAMES.get(word, word) for word in typed))
    known = [*BASIC, *WORDS, *names()]
    if unknown := [requirement for requirement in required if requirement not in known]:
        message = _("There is no operator or technique called {name}. Choose from {names}.")
        raise InputError(message.format(name=quoted(unknown[0]), names=", ".join(known)))
    return required


def check_requirements(required: tuple[str, ...], rules: Rules) -> None:
    for requirement in required:
        if _without(requirement, rules) == rules:
            message = _("The hands cannot need {name}, since these rules do not allow it.")
            raise InputError(message.format(name=quoted(requirement)))


def requires(puzzle: Puzzle, requirement: str, budget: search.Budget) -> bool:
    """For a solvable puzzle."""
    if rules := _without(requirement, puzzle.rules):
        return not (rules.operators and search.find(replace(puzzle, rules=rules), budget))
    rating = rate(puzzle, budget)
    if not rating or rating.technique != requirement:
        return False
    # One idea can be written in ways that hide its technique, as 3 × 8 + 5 − 5 does.
    listed = search.ranked(search.narrowed(puzzle), budget, every_form=False)
    solutions, key_of = list(islice(listed, _MOST_SOLUTIONS)), IdeaKeys()
    techniques = defaultdict(set)
    for solution in solutions:
        techniques[key_of(solution)].add(plan_of(solution).technique)
    return len(solutions) < _MOST_SOLUTIONS and all(
        requirement in each for each in techniques.values()
    )


def _without(requirement: str, rules: Rules) -> Rules | None:
    """None for a technique that no rule forbids."""
    if requirement in BASIC:
        return replace(rules, operators=rules.operators.replace(requirement, ""))
    if requirement in WORDS or requirement == "house-rule":
        kept = () if requirement == "house-rule" else rules.allow
        return replace(rules, allow=tuple(word for word in kept if word != requirement))
    return replace(rules, fractions=False) if requirement == "fraction" else None
