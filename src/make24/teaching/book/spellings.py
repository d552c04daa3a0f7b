"""When two spellings are one name, one ID or one class."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from make24.engine.notation.names import name_key

_ACCENT = re.compile("[\u0300-\u036f]")
_PUNCTUATION = re.compile("['’‘ʼ`.\\-‐‑–·・‧]")
# Unicode does not take these letters apart into a letter and an accent.
_STROKED = str.maketrans({"ø": "o\u0338", "ł": "l\u0338", "đ": "d\u0338", "ı": "i\u0338"})
_ROOM_NUMBER = re.compile(r" \d{1,3}$")
_ALIKE = 0.6


@lru_cache(maxsize=4096)
def forms_of(name: str) -> tuple[str, ...]:
    """Without spaces and punctuation, but with accents. "Okoro, Tess" has both orders."""
    key = unicodedata.normalize("NFD", name_key(name.replace("´", ""))).translate(_STROKED)
    last, comma, first = _PUNCTUATION.sub("", key).partition(",")
    return tuple(filter(None, (first + last, last + first) if comma else (last,)))


def without_accents(form: str) -> str:
    return _ACCENT.sub("", form)


def are_one_name(first: Iterable[str], second: Iterable[str]) -> bool:
    """Accents may be dropped. Other accents make another name, as in Hà and Hạ."""

    def fit(one: str, other: str) -> bool:
        letters, others = Counter(one), Counter(other)
        is_same = without_accents(one) == without_accents(other)
        return is_same and (letters <= others or others <= letters)

    others = list(second)
    return any(fit(one, other) for one in first for other in others)


def likeness(first: str, second: str) -> float:
    """From 0 to 1. A part of a name, or its words in another order, are very like it."""
    ones, others = (
        [
            without_accents(form)
            for word in name.replace(",", " ").split()
            for form in forms_of(word)
        ]
        for name in (first[:100], second[:100])
    )
    if not ones or not others:
        return 0
    one, other = sorted(("".join(ones), "".join(others)), key=len)
    is_part = len(one) > 1 and (other.startswith(one) or other.endswith(one))
    if is_part or set(ones) <= set(others) or set(others) <= set(ones):
        return 0.9
    return SequenceMatcher(None, one, other).ratio()


def are_alike(first: str, second: str) -> bool:
    """A room calls the second Mei "Mei 2", and she may be any Mei."""
    spellings = dict.fromkeys([first, _ROOM_NUMBER.sub("", first)])
    return any(likeness(each, second) >= _ALIKE for each in spellings)


def id_keys(school_ids: Iterable[str]) -> set[str]:
    """A spreadsheet drops leading zeros."""
    return {key.lstrip("0") or "0" for key in map(name_key, school_ids) if key}


def ids_differ(first: set[str], second: set[str]) -> bool:
    """An e-mail address and a number say nothing against each other."""
    kinds = {"@" in key for key in first} & {"@" in key for key in second}
    return bool(kinds) and not first & second


def groups_differ(group: str, others: list[str]) -> bool:
    """ "4B" and "Year 4 B" are one class, and "1B" and "11B" are not."""

    def words(text: str) -> str:
        parts = re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFKC", text).casefold())
        return f" {' '.join(parts)} "

    own = words(group)
    known = [each for each in map(words, others) if each.strip()]
    return bool(own.strip() and known) and not any(own in each or each in own for each in known)
