"""The rules in a sentence or two, for a pupil."""

import re

from make24.engine.model.limits import SEARCH_BOUND
from make24.engine.model.operators import ATOM, OPERATORS, SIGN, Operator
from make24.engine.model.rules import Rules
from make24.engine.vocabulary import VOCABULARY
from make24.language import _, sentences


def _rows(rules: Rules) -> list[Operator]:
    return [OPERATORS[symbol] for symbol in rules.symbols]


def signs_of(rules: Rules) -> str:
    """A minus in front has the same sign as a subtraction, and joined digits have none."""
    return " ".join(row.unicode for row in _rows(rules) if row.precedence not in (SIGN, ATOM))


def instructions(rules: Rules, target: str) -> str:
    if rules.use_all:
        task = _("Use each number exactly once, with {signs} and brackets, to make {target}.")
    else:
        task = _(
            "Use any of the numbers, once at most, with {signs} and brackets, to make {target}."
        )
    text = task.format(signs=signs_of(rules), target=target)
    letter = VOCABULARY.unspaced_letter
    text = re.sub(f"(?<={letter}) (?={letter})", "", text)  # such a script sets only numbers apart
    remarks = [limits_on_steps(rules), *(_(row.remark) for row in _rows(rules) if row.remark)]
    order = _("Keep the numbers in order.") if rules.in_order else ""
    return sentences(text, *remarks, order)


def limits_on_steps(rules: Rules) -> str:
    """Only what the operators could do is worth a word."""
    if rules.fractions:
        return _("Fractions are allowed on the way.")
    if not {"-", "/"}.intersection(rules.operators) and not rules.allow:
        return ""
    if not rules.zero:
        return _("Every step must give a whole number above zero.")
    if "-" not in rules.operators or rules.negatives:
        return _("Every step must give a whole number.")
    return _("Every step must give a whole number, never one below zero.")


def no_solution(rules: Rules) -> str:
    """What it means that a whole search found nothing."""
    return sentences(no_solution_verdict(rules), bound_note() if rules.is_endless else "")


def no_solution_verdict(rules: Rules) -> str:
    return _("No solution was found.") if rules.is_endless else _("There is no solution.")


def bound_note() -> str:
    message = _(
        "The search covers every solution whose steps are all fractions "
        "with numerator and denominator below {bound}."
    )
    return message.format(bound=f"10^{len(str(SEARCH_BOUND)) - 1}")
