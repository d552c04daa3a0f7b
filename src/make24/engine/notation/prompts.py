"""The prompt that a dataset gives a model, and the puzzle that is read back from it."""

import re
from functools import lru_cache

from make24.engine.model.operators import BASIC_OPERATORS, OPERATORS
from make24.engine.model.presets import PRESETS
from make24.engine.model.rules import Rules
from make24.engine.notation.instructions import instructions
from make24.engine.notation.puzzles import read_rules
from make24.engine.notation.spec import PuzzleSpec
from make24.language import speaking

_ASCII = str.maketrans({"−": "-", "×": "*", "÷": "/", "√": "sqrt"})
_PROMPT = re.compile(
    r"The numbers are ([-\d, ]{1,999})\. (Use [^.]{1,60}, with ([^,]{1,40}) and brackets, to make )"
    r"(-?\d{1,100})(\..{0,500}?) Think it through"
)


def default_prompt(rules: Rules, *, some_impossible: bool) -> str:
    form = "Think it through, then give one expression between <answer> and </answer>."
    otherwise = " If it cannot be done, answer <answer>no solution</answer>."
    return f"The numbers are {{numbers}}. {_task(rules)} {form}{otherwise * some_impossible}"


def _task(rules: Rules) -> str:
    """Always in English, so that the rows do not depend on the locale."""
    with speaking("en"):
        return instructions(rules, "{target}").translate(_ASCII)


def read_prompt(text: str) -> PuzzleSpec | None:
    """The last in a text, since examples come before the question. None for anyone else's."""
    match = _PROMPT.match(text, max(text.rfind("The numbers are "), 0))
    if not match:
        return None
    numbers, opening, signs, target, closing = match.groups()
    rules = _rules_of(f"{opening}{{target}}{closing}", signs)
    return PuzzleSpec(numbers.split(", "), int(target), rules) if rules else None


@lru_cache(maxsize=64)
def _rules_of(task: str, signs: str) -> Rules | None:
    """Those for which we would write the same words."""
    listed = signs.split()
    ops = "".join(sign for sign in BASIC_OPERATORS if sign in listed)
    allow = [
        row.word
        for row in OPERATORS.values()
        if row.word
        and (row.remark in task if row.remark else row.unicode.translate(_ASCII) in listed)
    ]
    candidates = (
        read_rules(name, ops, allow, in_order) for in_order in (False, True) for name in PRESETS
    )
    return next((rules for rules in candidates if _task(rules) == task), None) if ops else None
