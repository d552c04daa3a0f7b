"""People's names."""

import unicodedata

from make24.language import _
from make24.model.errors import InputError

MAX_NAME_LENGTH = 40


def read_name(name: object) -> str:
    """On one line, and without characters that could act on a screen."""
    words = "".join(char if char.isprintable() else " " for char in str(name or "")).split()
    if len(text := " ".join(words)) > MAX_NAME_LENGTH:
        raise InputError(
            _("A name may have at most {limit} characters.").format(limit=MAX_NAME_LENGTH)
        )
    return text


def name_key(cell: object) -> str:
    """The same for spellings that differ only by case, width or spaces."""
    text = "" if cell is None else str(cell).removesuffix(".0")
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
