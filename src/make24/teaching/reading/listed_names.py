"""One pupil's name and IDs, as a class list spells them."""

import re
import unicodedata
from typing import NamedTuple

from make24.engine.vocabulary import VOCABULARY

LONGEST_NAME = 100
# 1   1.   (1)   #1   ①   and the number that a school gives a pupil
NUMBER = (
    rf"(?:[①-⑳]|(?:[(（\[#]|(?i:no\.) ?)?(?<!\d)\d++(?:\.0\b)?"
    rf"(?: ?{VOCABULARY.after_list_number}|[)）\].．、:：]| ?[-–] |(?![A-Za-z]\b)))"
)
UNSPACED = re.compile(rf"(?:{VOCABULARY.unspaced_letter}|[\u3400-\u4dbf\U00020000-\U0003ffff·•])+")
_BEFORE_NAME = re.compile(rf"^(?:{NUMBER}|[-–•*·])\s*(?=[^\W\d])")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


class ListedPupil(NamedTuple):
    name: str  # as it is shown, with the first name first where the list tells them apart
    surname: str  # empty unless the list says which it is
    school_ids: tuple[str, ...]  # the best first
    group: str
    cells: tuple[str, ...]  # as spelt, one for each of the list's columns


def tidy(cell: str) -> str:
    """On one line, and without characters that could act on a screen."""
    return " ".join(re.sub(r"[\0-\x1f\x7f-\x9f]", " ", _INVISIBLE.sub("", cell)).split())


def is_word(pattern: str, cell: str) -> bool:
    """Whether the whole cell is one of these words of the vocabulary."""
    text = unicodedata.normalize("NFKC", tidy(cell)).lower()
    return len(text) <= LONGEST_NAME and bool(re.fullmatch(pattern, text))


def without_number(cell: str) -> str:
    return _BEFORE_NAME.sub("", tidy(cell))


def name_and_surname(cell: str) -> tuple[str, str]:
    """From a whole name, which may be "Okoro, Tess"."""
    parts = [part.strip() for part in re.split("[,，]", tidy(cell)) if part.strip()]
    suffixes = [part for part in parts[1:] if is_word(VOCABULARY.name_suffix, part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 2:
        return " ".join([joined_name(parts[1], parts[0]), *suffixes]), parts[0]
    name = " ".join([", ".join(parts), *suffixes])
    # A register pads a name of two characters to the width of three.
    closed = name.replace(" ", "")
    is_padded = len(closed) < 4 or re.match(VOCABULARY.long_surname, closed)
    return closed if is_padded and UNSPACED.fullmatch(closed) else name, ""


def joined_name(first_name: str, surname: str) -> str:
    closed = (surname + first_name).replace(" ", "")
    return closed if UNSPACED.fullmatch(closed) else f"{first_name} {surname}".strip()


def read_id(cell: str) -> str:
    """A spreadsheet writes 17 as 17.0, and keeps the zeros of 007 with '007 or ="007"."""
    text = re.sub(r'^="(.*)"$', r"\1", tidy(cell)).removeprefix("'")
    text = re.sub(r"^(\d+)[.,]0$", r"\1", text)
    is_rounded = re.fullmatch(r"\d[.,]\d+E\+\d+", text)
    return text if re.search(r"\w", text) and not is_rounded else ""
