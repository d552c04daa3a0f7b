"""Each fault in words that a child can act on."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from make24.engine.checking import signs
from make24.engine.checking.verdict import Verdict
from make24.engine.model.expression import Card, Expression, Step, Unary
from make24.engine.model.numbers import Number, magnitude, number_text
from make24.engine.model.operators import NEGATE, OPERATORS
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Fault, Rules
from make24.engine.notation.instructions import signs_of
from make24.engine.notation.postfix import Numeral
from make24.engine.notation.writing import UNICODE, operation_text
from make24.language import _, enumerated, sentences

_SHORT = 10**18


def explained(fault: Fault, puzzle: Puzzle) -> Verdict:
    if fault.step:
        message = _forbidden_value(puzzle.written_tree(fault.step))
    elif fault.reason == "division-by-zero":
        message = _("You divided by something that comes to 0.")
    elif fault.reason == "unknown":
        message = _("That is no fraction, or is too large. To use it, type a whole answer.")
    elif fault.reason == "wrong-numbers":
        return _badly_spelt() if fault.operator else out_of_order()
    elif fault.reason == "forbidden-step":
        other = _("A step makes a kind of number that is not allowed in this game.")
        message = _(OPERATORS[fault.operator].fault) if fault.operator else other
    else:
        return forbidden_operator(fault.operator, puzzle.rules)
    return Verdict(fault.reason, message)


def _forbidden_value(step: Expression) -> str:
    if step.value.denominator != 1:
        message = _("{step} is not a whole number. These rules allow no fractions.")
    elif step.value < 0:
        message = _("{step} is below zero. In this game, no step may go below zero.")
    else:
        message = _("{step} is 0. These rules need every step to be above zero.")
    text = operation_text(step) if isinstance(step, Step | Unary) else str(step)
    return message.format(step=_short(text))


def forbidden_operator(operator: str, rules: Rules, operand: str = "3") -> Verdict:
    if operator == NEGATE:
        return Verdict("forbidden-operator", _("Here a minus sign must stand between two numbers."))
    sign = _short(UNICODE.signs.get(operator, operator))
    message = _("You may not use {operator} here. Use only {allowed}.")
    message = message.format(operator=sign, allowed=signs_of(rules))
    if operator.startswith("!!") and "!" in rules.symbols:
        advice = _("For the factorial of a factorial, write ({number}!)!.")
        message = sentences(message, advice.format(number=_short(operand)))
    return Verdict("forbidden-operator", message)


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
    if signs.is_free(rules):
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
    others = [tree for tree in position.trees if tree is not latest]
    left = [tree.value for tree in others]
    if left and position.puzzle.rules.use_all:
        if all(isinstance(tree, Card) for tree in others):
            message = _("You left out {numbers}. Use every card once.").format(numbers=listed(left))
        else:
            message = _("Your steps end with {numbers}. Go on until only one number is left.")
            message = message.format(numbers=listed(position.values))
        return Verdict("wrong-numbers", message)
    return missed_target(latest.value, position.puzzle)


def missed_target(value: Number, puzzle: Puzzle) -> Verdict:
    message = _("That makes {value}, not {target}.")
    target = puzzle.target
    if type(value) is type(target) is int and abs(value) + abs(target) < _SHORT:
        return _missed_by_whole_number(message, value, target)
    shown = {"value": _short(puzzle.written(value)), "target": _short(target)}
    return Verdict("wrong-value", message.format(**shown))


@lru_cache(maxsize=4096)
def _missed_by_whole_number(message: str, value: int, target: int) -> Verdict:
    """The wrong answers of a run keep making the same few values."""
    return Verdict("wrong-value", message.format(value=value, target=target))


def false_equality(actual: Number, stated: Number, written: str | None) -> Verdict:
    """`written` is the stated value's text, if that is one number."""
    places = len(written.partition(".")[2].rstrip("0")) if written else 0
    if places and magnitude(actual - stated) * 10**places < 1:
        message = _("{stated} is rounded: the exact value is {actual}. Keep it as a fraction.")
    else:
        message = _("That makes {actual}, not {stated} as you wrote.")
    shown = {"actual": _short(actual), "stated": _short(written or stated)}
    return Verdict("wrong-value", message.format(**shown))


def missing_brackets(actual: Number, wanted: Number) -> Verdict:
    message = _("As written that makes {actual}, not {stated}.")
    message = message.format(actual=_short(actual), stated=_short(wanted))
    return with_bracket_advice(Verdict("wrong-value", message))


def with_bracket_advice(verdict: Verdict) -> Verdict:
    advice = _(
        "Brackets are missing: without them, × and ÷ come first, "
        "and the rest goes from left to right."
    )
    return Verdict(verdict.reason, sentences(verdict.message, advice))


def runs_on() -> Verdict:
    message = _(
        "Both sides of an equals sign must be equal. Write each step on its own line, "
        "or write one expression with brackets."
    )
    return Verdict("wrong-value", message)


def denied() -> Verdict:
    return Verdict("wrong-value", _("An answer with ≠ does not claim to make the target."))


def _short(value: Number | str) -> str:
    text = value if isinstance(value, str) else number_text(value)
    if len(text) <= 40:
        return text
    # With its middle cut out, a fraction would read as a huge whole number.
    is_fraction = not isinstance(value, str) and value.denominator != 1
    return _("a very long fraction") if is_fraction else f"{text[:18]}…{text[-18:]}"


def listed(numbers: Sequence[Number]) -> str:
    return enumerated(map(_short, numbers[:12])) + ("…" if len(numbers) > 12 else "")
