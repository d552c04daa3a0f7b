"""What was typed in a form's box, which a request holds as any JSON."""

from make24.engine.model.errors import InputError
from make24.engine.notation.characters import without_surrogates
from make24.language import _


def typed_text(value: object) -> str:
    return "" if value is None or value is False else without_surrogates(str(value)).strip()


def typed_count(value: object, label: str, allowed: range) -> int | None:
    """None if the box is empty."""
    if not (typed := typed_text(value)):
        return None
    if not (typed.isdecimal() and len(typed) < 9 and int(typed) in allowed):
        message = _("{name} must be a whole number from {low} to {high}.")
        raise InputError(message.format(name=label, low=allowed[0], high=allowed[-1]))
    return int(typed)
