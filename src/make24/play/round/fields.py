"""Reading JSON from outside into a dataclass, by the type of each field."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import TypeVar, get_args, get_origin, get_type_hints, is_typeddict

from make24.engine.notation.characters import without_surrogates

T = TypeVar("T")

_MOST_DIGITS = 15


def read_fields(default: T, given: object, damage: list[str] | None = None) -> T:
    """A field that is missing keeps its default. So does a wrong one, which is added to `damage`.

    An `int` is a count, an `object` is any JSON, and a dataclass is read in the same way. The items
    of a list or a dict are not checked.
    """
    damage = [] if damage is None else damage
    if not isinstance(given, dict):
        damage.append(type(default).__name__)
        return default
    owner: type = type(default)
    fields, kinds = dict(vars(default)), _kinds(owner)
    for name, usual in vars(default).items():
        if given.get(name, usual) is usual:  # missing or unchanged, as most fields are
            continue
        value = _read_value(kinds[name], usual, given[name], damage)
        if value is None:
            damage.append(name)
        else:
            fields[name] = value
    return type(default)(**fields)


@cache
def _kinds(owner: type) -> dict[str, type]:
    """The class of each field, such as `list` for `list[str] | None`."""
    kinds = {}
    for name, hint in get_type_hints(owner).items():
        given = get_args(hint)[0] if isinstance(hint, UnionType) else hint
        kinds[name] = dict if is_typeddict(given) else get_origin(given) or given
    return kinds


def _read_value(kind: type, default: object, value: object, damage: list[str]) -> object:
    """None if the value is not of that kind."""
    if kind is int:
        is_digits = isinstance(value, str) and value.isdecimal() and len(value) <= _MOST_DIGITS
        return int(str(value)) if is_digits or is_count(value) else None
    if kind is object or type(value) is kind or (kind is Mapping and isinstance(value, Mapping)):
        return without_surrogates(value) if isinstance(value, str) else value
    return read_fields(default or kind(), value, damage) if is_dataclass(kind) else None


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 10**_MOST_DIGITS


def is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(is_count, value))
