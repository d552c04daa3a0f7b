"""Each fault in words that a ten-year-old can act on."""

import re
from collections import Counter
from collections.abc import Sequence

from make24.checking.verdict import Verdict
from make24.language import _, enumerated
from make24.model.expression import Step, Unary
from make24.model.numbers import Number, magnitude, number_text
from make24.model.operators import NEGATE, ROOT
from make24.model.position import Position
from make24.model.rules import Fault, Rules
from make24.notation.instructions import signs_of
from make24.notation.postfix import Numeral
from make24.notation.writing import UNICODE, operation_text


def explained(fault: Fault, rules: Rules) -> Verdict:
    if fault.step:
        if fault.step.value.denominator != 1:
            message = _("{step} is not a whole number. These rules allow no fractions.")
        elif fault.step.value < 0:
            message = _("{step} is below zero. These rules allow no negative numbers.")
        else:
            message = _("{step} is 0. These rules need every step to be above zero.")
        step = (
            operation_text(fault.step) if isinstance(fault.step, Step | Unary) else str(fault.step)
        )
        message = message.format(step=_short(step))
    elif fault.reason == "division-by-zero":
        message = _("You divided by something that comes to 0.")
    elif fault.reason == "unknown":
        message = _("That is no fraction, or is too large. To use it, type a whole answer.")
    elif fault.reason == "wrong-numbers":
        return _badly_spelt() if fault.operator else out_of_order()
    elif fault.reason == "forbidden-step":
        message = {
            "^": _("A number below zero can only be raised to a whole power."),
            ROOT: _("A number below zero has no square root."),
            "": _("A step comes to a kind of number that these rules forbid."),
        }.get(fault.operator, _("A factorial needs a whole number, 0 or more."))
    elif fault.operator == NEGATE:
        message = _("Here a minus sign must stand between two numbers.")
    else:
        sign = UNICODE.signs.get(fault.operator, fault.operator)
        message = _("You may not use {operator} here. Use only {allowed}.")
        message = message.format(operator=sign, allowed=signs_of(rules))
    return Verdict(fault.reason, message)


def out_of_order() -> Verdict:
    return Verdict(
        "wrong-numbers", _("Keep the cards in order, from left to right, and skip none.")
    )


def _badly_spelt() -> Verdict:
    message = _("Only dealt digits can be joined or take a point, and no number starts with 0.")
    return Verdict("wrong-numbers", message)


def undecided() -> Verdict:
    return Verdict("unknown", _("Unknown: this cannot be decided exactly."))


def nowhere_near(number: Number) -> Verdict:
    message = _("That is not exactly {number}: it is no fraction, or is far too large or small.")
    return Verdict("wrong-value", message.format(number=_short(number)))


def wrong_number(numerals: Sequence[Numeral], position: Position) -> Verdict:
    table = position.values
    rules = position.puzzle.rules
    if NEGATE in rules.symbols:
        table = tuple(map(magnitude, table))
        numerals = [Numeral(magnitude(n.value), n.text.lstrip("-")) for n in numerals]
    # A joined number stands for its digits.
    numerals = [
        part
        for n in numerals
        for part in (
            [Numeral(int(digit), digit) for digit in re.sub(r"^0\.|\.", "", n.text)]
            if n.value not in table and rules.spelt(re.sub(r"^0\.", ".", n.text))
            else [n]
        )
    ]
    used = [numeral.value for numeral in numerals]
    counts, dealt = Counter(used), Counter(table)
    if not (excess := [n for n in numerals if counts[n.value] > dealt[n.value]]):
        return _badly_spelt()
    value, text = excess[0]
    if position.latest:
        message = _("There is no {number} left to use. At that point you have {table}.")
    elif value in table:
        message = _("You used {number} {times}; the hand has {count}.")
    else:
        message = _("{number} is not one of your cards. You have {table}.")
    times = {2: _("twice"), 3: _("three times"), 4: _("four times"), 5: _("five times")}
    words = {1: _("one"), 2: _("two"), 3: _("three"), 4: _("four")}
    message = message.format(
        number=_short(text),
        table=listed(position.values),
        times=times.get(counts[value]) or _("{count} times").format(count=counts[value]),
        count=words.get(dealt[value], dealt[value]),
    )
    return Verdict("wrong-numbers", message)


def unfinished(position: Position) -> Verdict | None:
    """Why the latest value is no solution."""
    latest = position.latest
    if latest is None or position.solution:
        return None
    left = [tree.value for tree in position.trees if tree is not latest]
    if left and position.puzzle.rules.use_all:
        message = _("You left out {numbers}. Use every card once.")
        return Verdict("wrong-numbers", message.format(numbers=listed(left)))
    return missed_target(latest.value, position.puzzle.target)


def missed_target(value: Number, target: Number) -> Verdict:
    message = _("That makes {value}, not {target}.")
    return Verdict("wrong-value", message.format(value=_short(value), target=_short(target)))


def false_equality(actual: Number, stated: Number | str) -> Verdict:
    return _false(_("That makes {actual}, not {stated} as you wrote."), actual, stated)


def missing_brackets(actual: Number, stated: Number | str) -> Verdict:
    message = _(
        "As written that makes {actual}, not {stated}. Brackets are missing: without them, "
        "× and ÷ come first, and the rest goes from left to right."
    )
    return _false(message, actual, stated)


def rounded(actual: Number, stated: str) -> Verdict:
    message = _("{stated} is rounded: the exact value is {actual}. Keep it as a fraction.")
    return _false(message, actual, stated)


def runs_on() -> Verdict:
    message = _(
        "Both sides of an equals sign must be equal. Write each step on its own line, "
        "or write one expression with brackets."
    )
    return Verdict("wrong-value", message)


def denied() -> Verdict:
    return Verdict("wrong-value", _("An answer with ≠ does not claim to make the target."))


def _false(message: str, actual: Number, stated: Number | str) -> Verdict:
    return Verdict("wrong-value", message.format(actual=_short(actual), stated=_short(stated)))


def _short(value: Number | str) -> str:
    text = value if isinstance(value, str) else number_text(value)
    return text if len(text) <= 40 else f"{text[:18]}…{text[-18:]}"


def listed(numbers: Sequence[Number]) -> str:
    return enumerated(map(_short, numbers[:12])) + ("…" if len(numbers) > 12 else "")
