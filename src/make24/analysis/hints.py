"""A ladder of hints. Each rung tells more than the last, and all follow one solution."""

from make24 import search
from make24.analysis.paths import candidates, ease
from make24.analysis.techniques import Plan, cards_of, common_factor, easiest, idle_parts_last, walk
from make24.language import _, enumerated, sentences
from make24.model.expression import Expression, Spelt, Step, steps
from make24.model.numbers import divide
from make24.model.operators import JOIN, OPERATORS
from make24.model.puzzle import Puzzle
from make24.notation.instructions import no_solution
from make24.notation.writing import equation, step_text, unicode, unicode_number


def hints_for(puzzle: Puzzle, budget: search.Budget) -> list[str]:
    plan = easiest_plan(candidates(puzzle, budget), puzzle)
    return ladder(plan) if plan else [no_solution(puzzle.rules)]


def easiest_plan(solutions: list[Expression], puzzle: Puzzle) -> Plan | None:
    eases = {tree: ease(tree, puzzle) for tree in solutions}
    return idle_parts_last(easiest(eases), puzzle.rules) if eases else None


def ladder(plan: Plan) -> list[str]:
    """The technique, with no number; what to aim for; the first step; the answer."""
    work = list(steps(plan.core))
    aims = [_idle_remark(part) for part in plan.idle if part.operands]
    if factor := plan.technique == "common-factor" and common_factor(plan.core):
        times, shared = map(unicode_number, (divide(plan.core.value, factor), factor))
        aims.append(
            _("The common factor is {number}, and you need it {times} times.").format(
                number=shared, times=times
            )
        )
    if spelt := [unicode(part) for part in walk(plan.core) if isinstance(part, Spelt)]:
        aims.append(_("Write {number}.").format(number=spelt[0]))
    if len(work) > 1:
        aims.append(_("Aim for {step}.").format(step=step_text(work[-1])))
    elif work:
        aims.append(_("The work is done by {cards}.").format(cards=_listed(plan.core)))
    else:
        aims.append(_("Keep {cards} as it is.").format(cards=_listed(plan.core)))
    first = work[:1] or [step for part in plan.idle for step in steps(part)][:1]
    return [
        sentences(_("It can be done."), _nudge(plan)),
        sentences(*aims),
        _("Start with {step}.").format(step=step_text(first[0]))
        if first
        else _("Nothing else may change it."),
        _("The answer: {solution}").format(solution=equation(plan.solution)),
    ]


def _idle_remark(part: Expression) -> str:
    return _("Make {number} from {cards}.").format(number=part.value, cards=_listed(part))


def _listed(tree: Expression) -> str:
    *others, last = map(unicode, cards_of(tree))
    return (
        _("{first} and {second}").format(first=enumerated(others), second=last) if others else last
    )


def _nudge(plan: Plan) -> str:
    core, technique = plan.core, plan.technique
    if technique == "house-rule":
        return _house_nudge(plan.solution)
    if technique == "cancel":
        pair = any(len(cards_of(part)) == 2 for part in plan.idle)
        if pair:
            return _("Look for a pair that cancels, and make the target from the rest.")
        return _("Some cards can cancel each other out. Make the target from the rest.")
    if technique == "make-one" and any(part.operands for part in plan.idle):
        return _("Some cards can make a one, and multiplying by one changes nothing.")
    if technique == "factor-pair":
        return _factor_nudge(core)
    if technique == "adjust" and isinstance(core, Step):
        if core.left.operands and core.right.operands:
            return _(
                "Split the cards in two. Land near the target with some, and adjust with the rest."
            )
        if core.operator == "+":
            return _("Land below the target, then add what is missing.")
        return _("Go past the target, then take the excess away.")
    return {
        "make-one": _("Make a one from some of the cards, and put it to work."),
        "common-factor": _(
            "Take out a common factor: add or subtract two multiples of one number."
        ),
        "fraction": _("You will need a fraction on the way."),
        "divide": _("Make a multiple of the target, then divide."),
        "sum": _("Adding and subtracting will do the work."),
        "ready-made": _("The target is already on the table."),
    }[technique]


def _factor_nudge(product: Expression) -> str:
    ready, built = sorted(product.operands, key=lambda factor: bool(factor.operands))
    if not built.operands:
        return _("A factor pair of the target is already on the table.")
    if ready.operands:
        return _("Look for a factor pair of the target, and build both factors.")
    if ready.value < built.value:
        pair = _("One card is the smaller number of a factor pair.")
    else:
        pair = _("One card is the larger number of a factor pair.")
    operators = {step.operator for step in steps(built)}
    if operators <= {"+"}:
        return sentences(pair, _("Add other cards to get its partner."))
    if operators <= {"+", "-"}:
        return sentences(pair, _("Its partner takes a subtraction."))
    return sentences(pair, _("Its partner takes multiplying or dividing."))


def _house_nudge(solution: Expression) -> str:
    hints = (OPERATORS[step.operator].hint for step in steps(solution))
    return _(next(filter(None, hints), OPERATORS[JOIN].hint))
