"""Reading JSON from outside into a dataclass, whose defaults give the kind of each field."""

from dataclasses import is_dataclass
from typing import TypeVar

from make24.engine.notation.characters import without_surrogates

T = TypeVar("T")

_MOST_DIGITS = 15


def read_fields(default: T, given: object, damage: list[str] | None = None) -> T:
    """A field that is missing keeps its default. So does a wrong one, which is added to `damage`.

    A default of None stands for a count that may be left out.
    """
    damage = [] if damage is None else damage
    if not isinstance(given, dict):
        damage.append(type(default).__name__)
        return default
    fields = dict(vars(default))
    for name, usual in vars(default).items():
        if given.get(name, usual) is usual:  # missing or unchanged, as most fields are
            continue
        value = _read_value(usual, given[name], damage)
        if value is None:
            damage.append(name)
        else:
            fields[name] = value
    return type(default)(**fields)


def _read_value(default: object, value: object, damage: list[str]) -> object:
    """None if the value is not of the default's kind."""
    if default is None or type(default) is int:
        is_digits = isinstance(value, str) and value.isdecimal() and len(value) <= _MOST_DIGITS
        return int(str(value)) if is_digits or is_count(value) else None
    if type(value) is type(default):
        return without_surrogates(value) if isinstance(value, str) else value
    return read_fields(default, value, damage) if is_dataclass(default) else None


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 10**_MOST_DIGITS


def is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(is_count, value))
