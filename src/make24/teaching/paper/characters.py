"""Which text the worksheet's fonts can print."""

import unicodedata
from functools import cache
from pathlib import Path

from make24.engine.model.errors import InputError
from make24.language import _

FONTS = Path(__file__).with_name("fonts")


def printable(text: str) -> str:
    """The text on one line. Typst would print a missing glyph as a box, so that is an error."""
    text = _visible(text)
    for character in text:
        if not " " <= character <= "~" and character not in covered():
            shown = character if character.isprintable() else ""
            message = _("The worksheet's fonts cannot print the character {character}.")
            raise InputError(message.format(character=f"{shown} (U+{ord(character):04X})".strip()))
    return text


@cache
def covered() -> frozenset[str]:
    return frozenset((FONTS / "characters.txt").read_text(encoding="utf-8")) - {"\n"}


def with_boxes(text: str) -> str:
    """The text on one line, with a box for each character that cannot be printed."""
    return "".join(c if " " <= c <= "~" or c in covered() else "□" for c in _visible(text))


def _visible(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    # Joiners, direction marks and variation selectors have no shape of their own.
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")
