"""Sentences that say "there is no solution": a denial, with no calculation and no doubt."""

import re

from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.cleaning import without_latex, without_words
from make24.engine.vocabulary import VOCABULARY

_LONGEST = 500
_DENIAL = re.compile(VOCABULARY.denial)
_DOUBT = re.compile(VOCABULARY.doubt)
_FAILURE = re.compile(VOCABULARY.failure)
_SIGN_OFF = re.compile(VOCABULARY.sign_off)
_NO_ANSWER = re.compile(f"{VOCABULARY.apology}?{VOCABULARY.blank}?").fullmatch
_UNSPACED = rf"(?:{VOCABULARY.unspaced_letter}|\d)"
CALCULATION = re.compile(
    r"[\d)}!²³] {0,2}(?:[-+*/×÷−x^=]|\\times|\\div|\\cdot) {0,2}[\d(\\{.]|frac\b|sqrt|[⅟√]"
)
_ANY_OPERATION = re.compile(rf"{CALCULATION.pattern}|\d[(\[]")


def is_no_answer(cell: object) -> bool:
    """Whether a pupil left it out, or said that they do not know."""
    if not isinstance(cell, str) or len(cell) > 40:
        return cell is None
    return bool(_NO_ANSWER(re.sub(r"[\W_]", "", cell.lower())))


def _words_of(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text))


def is_neutral(text: str) -> bool:
    """Whether a sentence holds no calculation, question, doubt or denial."""
    words = _words_of(text.lower())
    is_about_work = "?" in text or CALCULATION.search(text)
    return not (
        is_about_work or _DOUBT.search(words) or _DENIAL.search(words) or _FAILURE.search(words)
    )


def signs_off(text: str) -> bool:
    """Whether a line only offers more help, or says that each card was used once."""
    words = _words_of(text.lower())
    rest, count = _SIGN_OFF.subn("", words)
    if not count or _DENIAL.search(words) or _FAILURE.search(words) or _DOUBT.search(rest):
        return False
    return not _ANY_OPERATION.search(without_words(without_latex(plain_signs(text).lower())))


def claims_no_solution(text: str, puzzle: Puzzle | None = None) -> bool:
    """A sentence that names a number which is not in the puzzle speaks of something else."""
    if len(text) > _LONGEST:
        return False
    text = without_latex(plain_signs(text).lower())
    words = _words_of(text)
    spoken = re.sub(f"(?<={_UNSPACED}) (?={_UNSPACED})", "", words)
    if "?" in text or CALCULATION.search(text) or _DOUBT.search(words):
        return False
    if puzzle:
        named = f"{puzzle} {len(puzzle.numbers)}"
        if not set(re.findall(r"\d+", text)) <= set(re.findall(r"\d+", named)):
            return False
    return bool(_DENIAL.search(spoken))
