"""Reading whole puzzles: a hand, a target, rules, and ranges of these."""

import re
from dataclasses import replace

from make24.language import LANGUAGES, _, language_of
from make24.model.errors import InputError, quoted
from make24.model.limits import MAX_DIGITS, MAX_TARGETS
from make24.model.operators import BASIC_OPERATORS
from make24.model.presets import PRESETS
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.notation.characters import plain_signs
from make24.notation.hands import read_hand, read_number

_WHOLE = rf"-?\d{{1,{MAX_DIGITS}}}"
_RANGE = re.compile(rf"({_WHOLE})(?: ?(?:-|~|\.\.|:|to) ?({_WHOLE}))?")


def read_puzzle(hand: object, target: object, rules: object, ops: object = None) -> Puzzle:
    return Puzzle(read_hand(hand), read_number(target), read_rules(rules, ops))


def read_rules(rules: object, ops: object = None) -> Rules:
    preset = PRESETS.get(rules.strip().lower()) if isinstance(rules, str) else None
    found = preset.rules if preset else rules
    if not isinstance(found, Rules):
        raise InputError(
            _("There are no rules called {name}. Choose from {names}.").format(
                name=quoted(rules), names=", ".join(PRESETS)
            )
        )
    if ops is None and found.operators == BASIC_OPERATORS:
        return found
    return replace(found, operators=_read_operators(found.operators if ops is None else ops))


def _read_operators(ops: object) -> str:
    typed = set(plain_signs(str(ops)).lower().translate(str.maketrans("x÷", "*/", " ,'")))
    if not typed or not typed <= set(BASIC_OPERATORS):
        raise InputError(
            _("{text} is not a choice of operators. Use some of + - * /.").format(text=quoted(ops))
        )
    return "".join(symbol for symbol in BASIC_OPERATORS if symbol in typed)


def read_range(text: str) -> range:
    """LOW-HIGH with both ends included, or a single whole number."""
    match = _RANGE.fullmatch(plain_signs(text).strip())
    if not match:
        raise InputError(
            _("{text} is not a range of whole numbers, such as 1-13.").format(text=quoted(text))
        )
    low, high = int(match[1]), int(match[2] or match[1])
    if low > high:
        raise InputError(_("The range {text} runs backwards.").format(text=quoted(text)))
    if high - low >= MAX_TARGETS:
        raise InputError(_("A range may hold at most {limit} numbers.").format(limit=MAX_TARGETS))
    return range(low, high + 1)


def read_language(tag: object) -> str:
    language = language_of(str(tag))
    if language is None:
        raise InputError(f"{quoted(tag)} is not one of {', '.join(LANGUAGES)}.")
    return language
