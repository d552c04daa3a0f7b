"""Everything that a worksheet says, as plain data for the template."""

from string import ascii_uppercase
from typing import Any

from make24 import __version__, search
from make24.analysis.ideas import MOST_IDEAS, ideas_of
from make24.language import _, current
from make24.model.errors import InputError, quoted
from make24.model.numbers import Number
from make24.model.presets import preset_of
from make24.notation.instructions import instructions
from make24.notation.writing import drawn_equation, unicode_number
from make24.worksheet.choosing import Problem, example
from make24.worksheet.order import Order

_IDEAS_SHOWN = 3
_LONGEST_NUMBER = 8


def content(order: Order, versions: list[list[Problem]], budget: search.Budget) -> dict[str, Any]:
    problems = [problem for version in versions for problem in version]
    targets = {problem.puzzle.target for problem in problems}
    target = unicode_number(min(targets)) if len(targets) == 1 else None
    shown, solution = example(order, problems, budget)
    names = [_("Version {letter}").format(letter=letter) for letter in ascii_uppercase]
    return {
        "language": current.get(),
        "paper": {"a4": "a4", "letter": "us-letter"}[order.paper],
        "style": order.style,
        "suits": preset_of(order.rules).look == "cards",
        "own-targets": target is None,
        "title": order.title
        or (_("Make {target}").format(target=target) if target else _("Make the target")),
        "blanks": [_("Name"), _("Class"), _("Date")],
        "rules": instructions(order.rules, target or _("the target")),
        "example-label": _("Example"),
        "example": {
            "cards": list(map(_printed, shown.numbers)),
            "answer": drawn_equation(solution),
        },
        "key-label": _("Answer key"),
        "key-note": _("Other orders of the same steps are right too."),
        "footer": f"{order.command()}  (make24 {__version__})",
        "versions": [
            {
                "name": name if len(versions) > 1 else "",
                "problems": [_problem(problem, budget) for problem in version],
            }
            for name, version in zip(names, versions, strict=False)
        ],
    }


def _problem(problem: Problem, budget: search.Budget) -> dict[str, Any]:
    ideas = ideas_of(problem.puzzle, budget)
    budget.check()  # so a list that is not complete is a long one
    if not ideas.complete:
        count = _("over {count} ideas").format(count=MOST_IDEAS)
    elif len(ideas.solutions) == 1:
        count = _("1 idea")
    else:
        count = _("{count} ideas").format(count=len(ideas.solutions))
    return {
        "cards": list(map(_printed, problem.puzzle.numbers)),
        "target": _printed(problem.puzzle.target),
        "level": problem.level,
        "answers": list(map(drawn_equation, ideas.solutions[:_IDEAS_SHOWN])),
        "count": count,
    }


def _printed(number: Number) -> str:
    text = unicode_number(number)
    if len(text) > _LONGEST_NUMBER:
        raise InputError(_("{text} is too long to print on a card.").format(text=quoted(text)))
    return text
