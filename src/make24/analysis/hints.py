"""A ladder of hints, each telling more than the last."""

from make24.analysis.tricks import nudge
from make24.language import _
from make24.model.expression import Expression, Step, Unary, steps
from make24.model.operators import OPERATORS
from make24.model.rules import Rules
from make24.notation.instructions import no_solution
from make24.notation.writing import equation, step_text


def ladder(solution: Expression | None, rules: Rules) -> list[str]:
    if solution is None:
        return [no_solution(rules)]
    possible = _("It can be done.")
    answer = _("The answer: {solution}").format(solution=equation(solution))
    if not isinstance(solution, Step | Unary):
        return [possible, _("It takes no step at all."), _("Look at each card."), answer]
    first = next(steps(solution))
    start = _("Start with {step}.").format(step=step_text(first))
    if first is solution:
        sign = OPERATORS[solution.operator].unicode
        return [
            " ".join([possible, _("One step is enough.")]),
            _("Use {sign}.").format(sign=sign),
            start,
            answer,
        ]
    end = _("The last step is {step}.").format(step=step_text(solution))
    return [f"{possible} {nudge(solution)}", end, start, answer]
