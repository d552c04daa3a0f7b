"""Telling a row that sums up the others from a pupil who is called Sum."""

import re
from functools import lru_cache

from make24.engine.model.errors import InputError
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.answers import read_answer
from make24.engine.notation.claims import claims_no_solution
from make24.engine.notation.names import name_key
from make24.engine.vocabulary import VOCABULARY
from make24.grading.replies.attempts import is_attempt
from make24.grading.replies.final_answer import final_answer
from make24.grading.tables.cells import Row, as_text, is_blank
from make24.language import _

_TOTAL = re.compile(f"{VOCABULARY.total_label}:?")
_LONGEST_LABEL = 100
_ENDS = "123456789)>}"
# 3/4 is three right answers of four, even where 3 and 4 are among the cards.
_SCORE = re.compile(r"[\d.]++ ?/ ?[\d.]++")


def is_total_label(cell: object) -> bool:
    # Most answers and replies are ruled out by their last character.
    is_short = isinstance(cell, str) and len(cell) < _LONGEST_LABEL and cell[-1:] not in _ENDS
    return is_short and _is_total_text(cell)


@lru_cache(maxsize=4096)
def _is_total_text(text: str) -> bool:
    return bool(_TOTAL.fullmatch(name_key(text)))


def first_cell(row: Row) -> object:
    """A row with no name may have its label there."""
    for cell in row.values():
        if not is_blank(cell):
            return cell
    return None


def calculates_with(cell: object, puzzle: Puzzle) -> bool:
    """Whether a cell works on the puzzle's cards, or says that they have no solution."""
    text = "" if cell is None else as_text(cell).strip()
    if _SCORE.fullmatch(text) and len(puzzle.numbers) > 2:
        return False
    found = final_answer(text)
    texts = [text, found.answer] if found else [text]
    return any(claims_no_solution(each) or _is_attempt(each, puzzle) for each in texts)


def _is_attempt(text: str, puzzle: Puzzle) -> bool:
    try:
        return is_attempt(read_answer(text, puzzle), puzzle)
    except InputError:
        return False


def total_message() -> str:
    return _("This row sums up the others, so it is not marked.")
