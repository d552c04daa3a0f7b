"""What a teacher would call the thinking in a solution."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from make24.engine.analysis.sameness import IdeaKeys
from make24.engine.model.expression import Expression, Spelt, Step, node, steps
from make24.engine.model.numbers import Number
from make24.engine.model.operators import BASIC
from make24.engine.model.rules import Fault, Rules
from make24.language import _


def names() -> dict[str, str]:
    """The codes never change."""
    return {
        "factor-pair": _("a factor pair"),
        "cancel": _("a pair that cancels"),
        "make-one": _("making or using a 1"),
        "adjust": _("landing near and closing the gap"),
        "common-factor": _("using a common factor"),
        "fraction": _("a fraction on the way"),
        "divide": _("dividing at the end"),
        "sum": _("only adding and taking away"),
        "house-rule": _("a house rule"),
        "ready-made": _("the target is one of the cards"),
    }


class Plan(NamedTuple):
    """A solution, split into the part that does the work and the parts that only use up cards."""

    solution: Expression
    core: Expression
    idle: list[Expression]  # each comes to 0 or 1

    @property
    def technique(self) -> str:
        core, made = self.core, [part.value for part in self.idle if part.operands]
        work = list(steps(core))
        if any(map(_is_house, walk(self.solution))):
            return "house-rule"
        if needs_a_fraction(self.solution):
            return "fraction"
        if made:
            return "cancel" if 0 in made else "make-one"
        if not work:
            return "ready-made"
        if all(step.operator in "+-" for step in work):
            # In (10 + 13 + 1) × 1, the spare 1 takes a multiplication.
            return "sum" if all(s.operator in "+-" for s in steps(self.solution)) else "make-one"
        if any(s.value == 1 and (s.operator == "/" or s in core.operands) for s in work[:-1]):
            return "make-one"
        if work[-1].operator in "+-":
            return "common-factor" if common_factor(core) else "adjust"
        return "factor-pair" if work[-1].operator == "*" else "divide"


def plan_of(solution: Expression) -> Plan:
    idle: list[Expression] = []

    def core(tree: Expression) -> Expression:
        if not isinstance(tree, Step):
            return tree
        neutral = int(tree.operator not in "+-")
        sides = [(tree.left, tree.right), (tree.right, tree.left)]
        for kept, other in sides[: 1 + (tree.operator in "+*")]:
            if other.value == neutral:
                idle.append(other)
                return core(kept)
        return node(tree.operator, (core(tree.left), core(tree.right)), tree.value)

    return Plan(solution, core(solution), idle)


def easiest(eases: dict[Expression, float]) -> Plan:
    """Of the idea that people find most easily, the form that is clearest to teach."""
    whole = [tree for tree in eases if not needs_a_fraction(tree)]
    # Where the cards simply add up, nobody looks further.
    sums = [tree for tree in whole if {step.operator for step in steps(tree)} == {"+"}]
    ideas, key_of = defaultdict(list), IdeaKeys()
    for tree in sums or whole or eases:
        ideas[key_of(tree) if len(eases) > 1 else ""].append(tree)
    best = max(sorted(ideas), key=lambda key: round(sum(eases[t] for t in ideas[key]), 9))

    def clearness(plan: Plan) -> tuple[object, ...]:
        cancels = any(part.value == 0 for part in plan.idle)
        ease = round(eases[plan.solution], 9)
        return (
            -len(cards_of(plan.core)),
            cancels,
            -str(plan.core).count("("),
            ease,
            str(plan.solution),
        )

    return max(map(plan_of, ideas[best]), key=clearness)


def idle_parts_last(plan: Plan, rules: Rules) -> Plan:
    """3 × 8 + (5 − 5) shows the idea better than (3 − (5 − 5)) × 8 does."""
    solution = plan.core
    for part in plan.idle:
        step = rules.step("*" if part.value else "+", solution, part)
        if isinstance(step, Fault) or rules.in_order:
            return plan
        solution = step
    return plan._replace(solution=solution)


def adding_first(plan: Plan, rules: Rules) -> Plan:
    """Beginners learn to add three cards and take the last away: 7 + 10 + 10 − 3."""
    terms = list(_terms(plan.solution))
    added, taken = ([term for term, sign in terms if sign == each] for each in (1, -1))
    if rules.in_order or (len(added), len(taken)) != (3, 1) or any(t.operands for t, _s in terms):
        return plan
    solution = added[0]
    for operator, card in zip("++-", added[1:] + taken, strict=True):
        step = rules.step(operator, solution, card)
        if isinstance(step, Fault):
            return plan
        solution = step
    return plan if plan.idle else plan_of(solution)


def _terms(tree: Expression, sign: int = 1) -> Iterator[tuple[Expression, int]]:
    if isinstance(tree, Step) and tree.operator in ("+", "-"):
        yield from _terms(tree.left, sign)
        yield from _terms(tree.right, sign if tree.operator == "+" else -sign)
    else:
        yield tree, sign


def needs_a_fraction(solution: Expression) -> bool:
    return any(step.value.denominator != 1 for step in steps(solution) if step is not solution)


def common_factor(tree: Expression) -> Number | None:
    """The card that both terms of a × b ± a × c hold. In 3 × 9 − 3, people see 27 − 3."""
    if any(getattr(term, "operator", "") != "*" for term in tree.operands):
        return None
    factors = [{p.value for p in term.operands if not p.operands} for term in tree.operands]
    return max(set.intersection(*factors) - {0, 1}, default=None)


def walk(tree: Expression) -> Iterator[Expression]:
    for operand in tree.operands:
        yield from walk(operand)
    yield tree


def cards_of(tree: Expression) -> list[Expression]:
    return [part for part in walk(tree) if not part.operands]


def _is_house(tree: Expression) -> bool:
    return isinstance(tree, Spelt) or getattr(tree, "operator", "+") not in BASIC
