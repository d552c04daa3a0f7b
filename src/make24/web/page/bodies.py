"""The fields of what the page sends."""

from typing import Any

from make24.engine.notation.characters import without_surrogates

Body = dict[str, Any]


def part(body: Body, name: str) -> Body:
    value = body.get(name)
    return value if isinstance(value, dict) else {}


def text(body: Body, name: str) -> str:
    value = body.get(name)
    return "" if value is None or value is False else without_surrogates(str(value)).strip()
