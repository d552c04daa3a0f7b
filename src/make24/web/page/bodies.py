"""The fields of what the page sends."""

from typing import Any

from make24.engine.model.errors import InputError
from make24.engine.notation.characters import without_surrogates
from make24.language import _

Body = dict[str, Any]


def part(body: Body, name: str) -> Body:
    value = body.get(name)
    return value if isinstance(value, dict) else {}


def text(body: Body, name: str) -> str:
    value = body.get(name)
    return "" if value is None or value is False else without_surrogates(str(value)).strip()


def count(body: Body, name: str, label: str, allowed: range, default: int | None) -> int | None:
    if not (typed := text(body, name)):
        return default
    if not (typed.isdecimal() and len(typed) < 9 and int(typed) in allowed):
        message = _("{name} must be a whole number from {low} to {high}.")
        raise InputError(message.format(name=label, low=allowed[0], high=allowed[-1]))
    return int(typed)
