"""Working out one written calculation under the rules."""

from collections.abc import Iterable
from typing import NamedTuple

from make24.checking import faults, reals
from make24.checking.verdict import Verdict
from make24.model.expression import Card, Expression, Spelt, Unary, node, steps
from make24.model.operators import NEGATE, OPERATORS
from make24.model.printing import ASCII
from make24.model.rules import Fault, Rules, tidied
from make24.notation.postfix import Numeral, Postfix

_LONGEST_TEXT = 200


class Inexact(NamedTuple):
    """A part whose value is no fraction that we can write down."""

    real: reals.Real | None  # None if it may have no value at all
    text: str = ""


Worked = Expression | Inexact


def calculated(
    postfix: Postfix, leaves: Iterable[Expression], rules: Rules, found: list[Verdict]
) -> Worked:
    """Adds any faults to `found`, and carries on with the best value that there is.

    The caller has seen to it that each minus in front of something is allowed or harmless.
    """
    stack: list[Worked] = []
    unused = iter(leaves)
    for item in postfix:
        if isinstance(item, Numeral):
            stack.append(next(unused))
        elif item not in OPERATORS:
            return Card(0)
        else:
            count = OPERATORS[item].arity
            step = _step(item, stack[-count:], rules)
            if isinstance(step, Fault):
                found.append(faults.explained(step, rules))
                step = step.step or Card(0)
            stack[-count:] = [step]
    return stack[0]


def _step(operator: str, operands: list[Worked], rules: Rules) -> Worked | Fault:
    exact = [operand for operand in operands if not isinstance(operand, Inexact)]
    if operator == "^" and _needs_its_sign(operands[1], rules):
        return Fault("forbidden-operator", NEGATE)
    if len(exact) < len(operands):
        return _inexact_step(operator, operands, rules)
    if operator == NEGATE:
        return tidied(Unary(NEGATE, exact[0], -exact[0].value))
    step = rules.step(operator, *exact)
    undecided = isinstance(step, Fault) and step.reason == "unknown"
    return _inexact_step(operator, operands, rules) if undecided else step


def _needs_its_sign(exponent: Worked, rules: Rules) -> bool:
    """The minus of 2^-1 cannot be turned away, as that of -1+5 can."""
    if NEGATE in rules.symbols and rules.negatives:
        return False
    if isinstance(exponent, Inexact):
        return False
    return exponent.value < 0 and any(step.operator == NEGATE for step in steps(exponent))


def _inexact_step(operator: str, operands: list[Worked], rules: Rules) -> Worked | Fault:
    values = [o.real if isinstance(o, Inexact) else reals.real(o.value) for o in operands]
    known = [value for value in values if value is not None]
    try:
        if len(known) < len(values):
            return Inexact(None)
        real = reals.applied(operator, *known)
    except ZeroDivisionError:
        return Fault("division-by-zero", operator)
    except reals.UndefinedError:
        return Fault("forbidden-step", operator)
    except reals.UndecidedError:
        return Inexact(None)
    shown = (Spelt(o.text, 0) if isinstance(o, Inexact) else Card(o.value) for o in operands)
    text = f"({ASCII.write(node(operator, tuple(shown), 0))[:_LONGEST_TEXT]})"
    if (value := reals.rational(real)) is not None:
        step = Spelt(text, value)
        return step if rules.allows(value) else Fault("forbidden-step", operator, step)
    sign, _bits, whole = reals.outline(real)
    if (sign < 0 and not rules.negatives) or (isinstance(real, dict) and not rules.fractions):
        return Fault("forbidden-step", "")
    in_doubt = not (whole or rules.fractions) or not (sign or (rules.negatives and rules.zero))
    return Inexact(None if in_doubt else real, text)
