"""The date of a lesson."""

import re
from contextlib import suppress
from datetime import date

from make24.engine.model.errors import InputError
from make24.engine.notation.characters import plain_signs
from make24.engine.vocabulary import VOCABULARY
from make24.language import _

_DATE = re.compile(
    rf"(\d{{4}})(?:[-/.]|{VOCABULARY.after_year})(\d\d?)"
    rf"(?:[-/.]|{VOCABULARY.after_month})(\d\d?){VOCABULARY.after_day}?"
)


def read_date(text: str) -> str:
    """The year comes first, since 03/04/2027 is a different day in different countries."""
    found = _DATE.fullmatch(plain_signs(text).strip())
    with suppress(ValueError):
        if found:
            return str(date(*map(int, found.groups())))
    raise InputError(_("Write the date with the year first, such as 2027-01-12."))


def days_between(first: str, second: str) -> int:
    return abs((date.fromisoformat(first) - date.fromisoformat(second)).days)
