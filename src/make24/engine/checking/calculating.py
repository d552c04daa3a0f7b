"""Working out one written calculation under the rules."""

from collections.abc import Iterable
from typing import NamedTuple

from make24.engine.checking import faults, reals, signs
from make24.engine.checking.verdict import Verdict
from make24.engine.model.budget import Budget
from make24.engine.model.expression import Card, Expression, Spelt, node
from make24.engine.model.operators import BASIC, NEGATE, OPERATORS
from make24.engine.model.printing import ASCII
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Fault, Rules
from make24.engine.notation.postfix import Numeral, Postfix

_LONGEST_TEXT = 200


class Inexact(NamedTuple):
    """A part whose value is no fraction that we can write down."""

    real: reals.Real | None  # None if it may have no value at all
    tree: Spelt = Spelt("", 0)  # its text and its steps, with 0 for a value


Worked = Expression | Inexact


def calculated(
    postfix: Postfix, leaves: Iterable[Expression], puzzle: Puzzle, budget: Budget
) -> tuple[Worked, list[Verdict]]:
    """The result and any faults. After a fault, it carries on with the best value that there is."""
    stack: list[Worked] = []
    found: list[Verdict] = []
    unused = iter(leaves)
    for item in postfix:
        if isinstance(item, Numeral):
            stack.append(next(unused))
        elif item not in OPERATORS:
            return Card(0), found
        else:
            count = OPERATORS[item].arity
            step = _step(item, stack[-count:], puzzle, budget)
            if isinstance(step, Fault):
                if all(step.reason != earlier.reason for earlier in found):
                    found.append(faults.explained(step, puzzle))
                step = step.step or Card(0)
            stack[-count:] = [step]
    return stack[0], found


def _step(operator: str, operands: list[Worked], puzzle: Puzzle, budget: Budget) -> Worked | Fault:
    rules = puzzle.rules
    exact = [operand for operand in operands if not isinstance(operand, Inexact)]
    if operator == "^" and not signs.may_be_exponent(_tree(operands[1]), rules):
        return Fault("forbidden-operator", NEGATE)
    if len(exact) == len(operands):
        if operator == NEGATE:
            return signs.negated(exact[0], puzzle)
        if operator not in BASIC:
            budget.check_arithmetic()
        step = rules.step(operator, *exact)
        if not (isinstance(step, Fault) and step.reason == "unknown"):
            return step
    budget.check_arithmetic()
    return _inexact_step(operator, operands, rules)


def _tree(worked: Worked) -> Expression:
    return worked.tree if isinstance(worked, Inexact) else worked


def _inexact_step(operator: str, operands: list[Worked], rules: Rules) -> Worked | Fault:
    values = [o.real if isinstance(o, Inexact) else reals.real(o.value) for o in operands]
    known = [value for value in values if value is not None]
    if len(known) < len(values):
        return Inexact(None)
    try:
        real = reals.applied(operator, *known)
    except ZeroDivisionError:
        return Fault("division-by-zero", operator)
    except reals.UndefinedError:
        return Fault("forbidden-step", operator)
    except reals.UndecidedError:
        return Inexact(None)
    shown = (o.tree if isinstance(o, Inexact) else Card(o.value) for o in operands)
    text = f"({ASCII.write(node(operator, tuple(shown), 0))[:_LONGEST_TEXT]})"
    value = reals.rational(real)
    tree = Spelt(text, value or 0, node(operator, tuple(map(_tree, operands)), 0))
    if value is not None:
        return tree if rules.allows(value) else Fault("forbidden-step", operator, tree)
    sign, _bits, whole = reals.outline(real)
    if (sign < 0 and not rules.negatives) or (isinstance(real, dict) and not rules.fractions):
        return Fault("forbidden-step", "")
    in_doubt = not (whole or rules.fractions) or not (sign or (rules.negatives and rules.zero))
    return Inexact(None if in_doubt else real, tree)
