"""What kind of thinking a solution takes, in words."""

from make24.language import _
from make24.model.expression import Expression, Step, Unary, steps
from make24.model.numbers import magnitude
from make24.notation.writing import operation_text


def reason(solution: Expression) -> str:
    """A few words on the simplest solution. It has a fraction only if every solution has one."""
    if not isinstance(solution, Step | Unary):
        return _("the target is one of the cards")
    ending = _("ends in {step}").format(step=operation_text(solution))
    need = {
        "fraction": _("needs a fraction on the way"),
        "negative": _("needs a negative number on the way"),
        "sum": _("only adding and subtracting"),
        "large": _("passes through a large number"),
    }.get(_kind(solution))
    return _("{need}; {ending}").format(need=need, ending=ending) if need else ending


def nudge(solution: Step | Unary) -> str:
    """The same without giving away any number."""
    return {
        "fraction": _("You will need a fraction on the way."),
        "negative": _("You will need a negative number on the way."),
        "sum": _("Adding and subtracting are enough."),
        "large": _("Go well past the target, then come back."),
        "*": _("Look for two numbers that multiply to the target."),
        "/": _("Look for two numbers that divide to give the target."),
        "+": _("Get part of the way, then add the rest."),
        "-": _("Go past the target, then take something away."),
    }[_kind(solution)]


def _kind(solution: Step | Unary) -> str:
    on_the_way = [step.value for step in steps(solution)][:-1]
    if any(value.denominator != 1 for value in on_the_way):
        return "fraction"
    if any(value < 0 for value in on_the_way):
        return "negative"
    if all(step.operator in "+-" for step in steps(solution)):
        return "sum"
    if any(value > max(2 * magnitude(solution.value), 48) for value in on_the_way):
        return "large"
    return solution.operator
