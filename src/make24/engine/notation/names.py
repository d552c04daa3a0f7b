"""People's names."""

import re
import unicodedata

from make24.engine.model.errors import InputError
from make24.language import _

MAX_NAME_LENGTH = 40
# Joiners shape the letters or emoji on both sides of them, and tags spell out a region's flag.
_SHAPING = re.compile(
    r"(?<=[^\0-\x7f\s\u200c\u200d])[\u200c\u200d](?=[^\0-\x7f\s\u200c\u200d])"
    r"|(?<=\U0001f3f4)[\U000e0020-\U000e007f]{1,7}"
)
# Chinese, Japanese and Korean names are spaced out to line up in a list.
_WIDE = "[\u3005\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U000323af]"
_PADDING = re.compile(f"(?<={_WIDE}) (?={_WIDE})")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def read_name(name: object) -> str:
    """On one line, and without characters that could act on a screen."""
    typed = str(name or "")
    if len(_printable(typed, set())) > MAX_NAME_LENGTH:
        raise InputError(
            _("A name may have at most {limit} characters.").format(limit=MAX_NAME_LENGTH)
        )
    shaping = {place for found in _SHAPING.finditer(typed) for place in range(*found.span())}
    return _printable(typed, shaping)


def _printable(text: str, kept: set[int]) -> str:
    chars = (c if c.isprintable() or place in kept else " " for place, c in enumerate(text))
    return " ".join("".join(chars).split())


def exact_key(cell: object) -> str:
    """Tells "An Na" from "Anna". Case, width, joiners and spaces that only pad do not matter."""
    text = "" if cell is None else str(cell).removesuffix(".0")
    text = unicodedata.normalize("NFKC", text).casefold()
    if text.isascii():
        return " ".join(text.split())
    return _PADDING.sub("", " ".join(text.replace("\u200c", "").replace("\u200d", "").split()))


def full_name(first_name: str, surname: str) -> str:
    """In the order of its script: a Chinese, Japanese or Korean surname comes first."""
    if re.fullmatch(f"(?:{_WIDE}| )+", surname + first_name):
        return surname + first_name
    return f"{first_name} {surname}".strip()


def name_key(cell: object) -> str:
    """The same for spellings that differ only by case, width, spaces or joiners."""
    return exact_key(cell).replace(" ", "")


def visible_key(name: str) -> str:
    """What can be seen of a name. It is empty for one that shows nothing."""
    key = name_key(name)
    if all(unicodedata.category(c)[0] in "CMZ" or c in _BLANK_LETTERS for c in key):
        return ""
    return "".join(c for c in key if c.isprintable() and not _is_unseen(c))


def _is_unseen(char: str) -> bool:
    name = unicodedata.name(char, "")
    return char in _BLANK_LETTERS or "VARIATION SELECTOR" in name or "GRAPHEME JOINER" in name
