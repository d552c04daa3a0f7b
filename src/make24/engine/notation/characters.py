"""The many ways to type one sign.

Unicode's own NFKC is too eager for arithmetic: it would read 2² as 22 and 3½ as 31/2.
"""

import codecs
import re
from fractions import Fraction

_SPELLINGS = {
    "-": "−‐‑‒–—―﹣➖",
    "+": "﹢➕",
    "*": "×✕✖⨯·⋅∙•∗＊・‧﹡",
    "/": "∕⁄",
    "÷": "➗",
    "=": "﹦═🟰",
    "(": "﹙",
    ")": "﹚",
    "[": "【〔〖﹝",
    "]": "】〕〗﹞",
    ",": "、､﹐",
    "'": "‘’",
    '"': "“”「」",
    " ": "\t\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000",
    "\n": "\r\v\f\x85\u2028\u2029",
    "": "\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff",
}
_FULL_WIDTH = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_TABLE = _FULL_WIDTH | {ord(char): sign for sign, chars in _SPELLINGS.items() for char in chars}

SUITS = "♠♥♦♣♤♡♢♧"
FACES = {"a": 1, "t": 10, "j": 11, "q": 12, "k": 13}
SMALL_FRACTIONS = {
    "½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5", "⅖": "2/5",
    "⅗": "3/5", "⅘": "4/5", "⅙": "1/6", "⅚": "5/6", "⅛": "1/8", "⅜": "3/8", "⅝": "5/8", "⅞": "7/8",
}  # fmt: skip


_SURROGATE = re.compile("[\ud800-\udfff]")
_MIXED = re.compile(r"(-?)(\d{1,100}) +(\d{1,100})/(\d{1,100})")


def mixed_number(text: str) -> Fraction | None:
    """1½ or 1 1/2."""
    match = _MIXED.fullmatch(
        text[:-1] + " " + SMALL_FRACTIONS.get(text[-1:], "")
    ) or _MIXED.fullmatch(text)
    if not match or not 0 < int(match[3]) < int(match[4]):
        return None
    return (int(match[2]) + Fraction(int(match[3]), int(match[4]))) * (-1 if match[1] else 1)


def plain_signs(text: str) -> str:
    return text.translate(_TABLE)


# What an encoding that lacks our signs gets instead.
ASCII_SIGNS = "make24-ascii-signs"
_ASCII = dict(zip("−×÷★☆·–╭╮╰╯─│♠♥♣♦", "-*/*..-++++-|SHCD", strict=True))
_ASCII |= {"→": "->", "←": "<-", "…": "...", "√": "sqrt", "≠": "!="}


def _ascii_signs(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _ASCII.get(error.object[error.start], "?"), error.start + 1


codecs.register_error(ASCII_SIGNS, _ascii_signs)


def without_surrogates(text: str) -> str:
    """JSON can hold half of a character, which no file, link or database can."""
    return _SURROGATE.sub("\ufffd", text)
