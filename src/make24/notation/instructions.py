"""The rules in a sentence or two, for a pupil."""

from make24.language import _
from make24.model.operators import OPERATORS
from make24.model.rules import Rules


def signs_of(rules: Rules) -> str:
    return " ".join(OPERATORS[symbol].unicode for symbol in rules.symbols)


def instructions(rules: Rules, target: str) -> str:
    if rules.use_all:
        task = _("Use each number exactly once, with {signs} and brackets, to make {target}.")
    else:
        task = _(
            "Use any of the numbers, once at most, with {signs} and brackets, to make {target}."
        )
    if rules.fractions:
        steps = _("Fractions are allowed on the way.")
    elif rules.zero:
        steps = _("Every step must give a whole number, never one below zero.")
    else:
        steps = _("Every step must give a whole number above zero.")
    return _("{task} {steps}").format(
        task=task.format(signs=signs_of(rules), target=target), steps=steps
    )
