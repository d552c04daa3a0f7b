"""The calculations in a line of reasoning, without the words around them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from make24.engine.notation.characters import plain_signs
from make24.engine.notation.cleaning import FRACTION, without_latex, without_words
from make24.engine.vocabulary import VOCABULARY
from make24.research.review.worded_steps import LATEST, in_signs

# (left: 4 2 4)
CLAIM = re.compile(rf"\({VOCABULARY.numbers_left}:? ?([-\d/., ]{{0,500}})\)", re.IGNORECASE)
# left: (9 - 5) = 4, 2, 4
_LISTING = re.compile(rf"{VOCABULARY.numbers_left} ?:(?:[^.;a-z]|\.\d)*")
# Step 1 - 4 * 5
_STEP_DASH = re.compile(rf"{VOCABULARY.step_word} ?\d\d?\*{{0,2}} - ")
# 1,287
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3}){1,9}(?![\d,]\d|\d)")
# **bold**, but not 2**3
_BOLD = re.compile(r"(?<![\d)])(?<![\d)] )\*\*|\*\*(?! ?[\d(])")
# 3 x 8, and 8:2 or 8 : 2
_TIMES = re.compile(r"(?<=[\d)]) ?x ?(?=[\d(])")
_COLON = re.compile(r"(?<=[\d)])(?<!step \d)(?::| : )(?=[\d(])")
# ≈ 3.33 and ≠ 24 and = 3.33... state no exact value
_NO_VALUE = re.compile(r"(?:≈|≠| !=|\\approx|\\neq?) ?-?[\d./]*|= ?-?\d+\.\d+(?:\.\.\.|…)")
# = 2 2/3
_MIXED = re.compile(r"= ?(\d+) (\d+/\d+)(?![\d ]*[-+*/×÷=])")
_ARITHMETIC = re.compile(
    rf"(?:[-\d+*/×÷=^√!%()\[\]{{}} {FRACTION}{LATEST}²³]|\.\d"
    r"|(?<![a-z'’])[ajqk](?![a-z'’])(?! [\d(]))+"
)
# "1 4*5", "(1) 4*5" and "= 4 (4+2)*4" each hold two things.
_GAP = re.compile(r"(?<=\d) +(?=\d)|^ *\(\d{1,2}\) +(?=[\d(])|(= ?-?[\d./]+) +(?=[(\[])")
_BULLET = re.compile(r"^[ >#]*(?:[-+*•] +)+")
_BRACKET = re.compile(r"[()\[\]{}=]")
_OPERATION = re.compile(
    rf"[\d)\]}}!ajqk{LATEST}] *[-+*/×÷^%]+ *[-\d(\[{{.√ajqk{FRACTION}]"
    rf"|[√²³{FRACTION}]|[\d)]!|\d ?\(|\) ?[\d(]"
)
# 8/3, 1-13 and "24 -5" are a number, a range and a list.
_NUMBERS = re.compile(r"\(?-?\d+(?:[-/]\d+)?\)?(?: +-\d+(?:/\d+)?)*").fullmatch
_DIGIT = re.compile(r"[\d=]")


def calculations_in(line: str, *, has_factorial: bool) -> list[str]:
    """From "So 4 * 5 = 20, then add: 20 + 10 = 30!" it gives 4 * 5 = 20 and 20 + 10 = 30.

    One that starts with "=" carries on from the line before, and LATEST from the step before.
    """
    if not _DIGIT.search(line):
        return []
    text = _plain(line)
    found: list[str] = []
    for piece in _pieces(text):
        is_alone = len(text) - len(piece) < 3 and piece.strip() == text.strip(" .")
        piece = piece.strip(" ") if has_factorial else piece.strip(" !")
        if piece.startswith("=") and text.startswith(piece):
            if value := piece.rstrip(" =-*"):
                found.append(value)
            continue
        if found and piece.startswith(("+", "×", "÷")):
            piece = LATEST + piece  # as in 4 × 5 = 20, + 6 = 26
        if calculation := _trimmed(piece, is_alone=is_alone):
            found.append(calculation)
    return found


def _plain(line: str) -> str:
    text = _NO_VALUE.sub(";", plain_signs(line).lower().replace("`", " "))
    text = _STEP_DASH.sub(";", text)
    if "\\" in text or "$" in text or "&=" in text:
        text = without_latex(re.sub(r"\\[)\]]", ";", text))
    text = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), _BOLD.sub(" ", text))
    text = in_signs(text)
    text = _COLON.sub("÷", _TIMES.sub("*", _MIXED.sub(r"= (\1+\2)", text)))
    return _BULLET.sub("", without_words(_LISTING.sub(";", text))).strip()


def _pieces(text: str) -> Iterator[str]:
    for run in _ARITHMETIC.findall(text):
        if len(run) > 1:
            for part in _GAP.sub(r"\1;", run).split(";"):
                yield from _between_brackets(part)


def _between_brackets(text: str) -> list[str]:
    """Split at each bracket that belongs to the prose: it has no partner, or holds an "="."""
    opened, cuts = list[int](), list[int]()
    for mark in _BRACKET.finditer(text):
        if mark[0] in "([{":
            opened.append(mark.start())
        elif mark[0] == "=":
            cuts += opened
            opened.clear()
        elif opened:
            opened.pop()
        else:
            cuts.append(mark.start())
    edges = [-1, *cuts, *opened, len(text)]
    return [text[start + 1 : end] for start, end in pairwise(edges)]


def _trimmed(piece: str, *, is_alone: bool) -> str:
    """Nothing, if it is no calculation, or a part of one that has a word for an operand."""
    if piece.startswith("*") and piece.endswith("*"):
        piece = piece.strip("* ")
    has_dash = piece.startswith("- ")
    piece = piece.removeprefix("- ").lstrip("= ")
    is_cut_off = piece.endswith(("+", "*", "/", "×", "÷", "^")) and "=" not in piece
    if is_cut_off or piece.startswith(("+", "*", "/", "×", "÷", "^", "%")):
        return ""
    piece = piece.rstrip(" =-+*/×÷^%")
    if not _OPERATION.search(piece.partition("=")[0] if has_dash else piece):
        return piece if is_alone and "=" in piece else ""
    return piece if is_alone or not _NUMBERS(piece) else ""
