"""From a worksheet's content to PDF or pictures. Only the fonts that we ship are used."""

import json
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import typst
from fontTools.ttLib import TTFont

from make24.language import _
from make24.model.errors import InputError

_HERE = Path(__file__).parent


def printable(text: str) -> str:
    """The text on one line. Typst would print a missing glyph as a box, so that is an error."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    # Joiners, direction marks and variation selectors have no shape of their own.
    text = "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")
    for character in text:
        if not " " <= character <= "~" and ord(character) not in _covered():
            shown = character if character.isprintable() else ""
            message = _("The worksheet's fonts cannot print the character {character}.")
            raise InputError(message.format(character=f"{shown} (U+{ord(character):04X})".strip()))
    return text


@cache
def _covered() -> frozenset[int]:
    codes: set[int] = set()
    for path in _HERE.glob("fonts/*-Regular.*"):
        with TTFont(path, lazy=True) as font:
            codes.update(font.getBestCmap())
    return frozenset(codes)


def pdf(content: dict[str, Any]) -> bytes:
    document: bytes = _compiled(content, format="pdf")
    return document


def first_page_png(content: dict[str, Any]) -> bytes:
    # One page holds at most twenty problems, so the others need not be drawn.
    version = content["versions"][0]
    short = content | {"versions": [version | {"problems": version["problems"][:20]}]}
    pages: list[bytes] = _compiled(short, format="png", ppi=110)
    return pages[0]


def _compiled(content: dict[str, Any], **options: Any) -> Any:
    # The content arrives as JSON strings, which Typst never reads as markup.
    return typst.compile(
        str(_HERE / "sheet.typ"),
        font_paths=[str(_HERE / "fonts")],
        ignore_system_fonts=True,
        sys_inputs={"content": json.dumps(content)},
        **options,
    )
