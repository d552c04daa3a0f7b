"""Each fault in words that a ten-year-old can act on."""

from collections.abc import Sequence

from make24.checking.verdict import Verdict
from make24.language import _
from make24.model.numbers import Number, number_text
from make24.model.operators import OPERATORS


def forbidden_operator(symbol: str, allowed: str) -> Verdict:
    def sign(symbol: str) -> str:
        return OPERATORS[symbol].unicode if symbol in OPERATORS else symbol

    message = _("You may not use {operator} here. Use only {allowed}.")
    return Verdict(
        "forbidden-operator",
        message.format(operator=sign(symbol), allowed=" ".join(map(sign, allowed))),
    )


def forbidden_sign() -> Verdict:
    return Verdict("forbidden-operator", _("Here a minus sign must stand between two numbers."))


def not_dealt(number: Number, hand: Sequence[Number]) -> Verdict:
    message = _("{number} is not one of your cards. You have {hand}.")
    return Verdict("wrong-numbers", message.format(number=_short(number), hand=_listed(hand)))


def not_left(number: Number, left: Sequence[Number]) -> Verdict:
    message = _("There is no {number} left to use. At that point you have {left}.")
    return Verdict("wrong-numbers", message.format(number=_short(number), left=_listed(left)))


def overused(number: Number, used: int, dealt: int) -> Verdict:
    times = {2: _("twice"), 3: _("three times"), 4: _("four times"), 5: _("five times")}
    counts = {1: _("one"), 2: _("two"), 3: _("three"), 4: _("four")}
    message = _("You used {number} {times}; the hand has {count}.").format(
        number=_short(number),
        times=times.get(used) or _("{count} times").format(count=used),
        count=counts.get(dealt, dealt),
    )
    return Verdict("wrong-numbers", message)


def left_out(numbers: Sequence[Number]) -> Verdict:
    message = _("You left out {numbers}. Use every card once.")
    return Verdict("wrong-numbers", message.format(numbers=_listed(numbers)))


def division_by_zero() -> Verdict:
    return Verdict("division-by-zero", _("You divided by something that comes to 0."))


def forbidden_step(left: Number, symbol: str, right: Number, value: Number) -> Verdict:
    if value.denominator != 1:
        message = _("{step} is not a whole number. These rules allow no fractions.")
    elif value < 0:
        message = _("{step} is below zero. These rules allow no negative numbers.")
    else:
        message = _("{step} is 0. These rules need every step to be above zero.")
    step = f"{_short(left)} {OPERATORS[symbol].unicode} {_short(right)}"
    return Verdict("forbidden-step", message.format(step=step))


def false_equality(actual: Number, stated: Number) -> Verdict:
    message = _("That makes {actual}, not {stated} as you wrote.")
    return Verdict("wrong-value", message.format(actual=_short(actual), stated=_short(stated)))


def missed_target(value: Number, target: Number) -> Verdict:
    message = _("That makes {value}, not {target}.")
    return Verdict("wrong-value", message.format(value=_short(value), target=_short(target)))


def _short(value: Number) -> str:
    text = number_text(value)
    return text if len(text) <= 40 else f"{text[:18]}…{text[-18:]}"


def _listed(numbers: Sequence[Number]) -> str:
    return ", ".join(map(_short, numbers[:12])) + ("…" if len(numbers) > 12 else "")
