"""What each column of a class list holds, from its heading."""

import re
import unicodedata
from functools import lru_cache

from make24.engine.vocabulary import VOCABULARY

NAMES = ("name", "surname", "first name", "other name")
IDS = ("school id", "id", "login", "email", "seat")  # the best first
IDENTIFYING = (*NAMES, *IDS, "group")

_KINDS = {
    "surname": VOCABULARY.list_surname,
    "first name": VOCABULARY.list_first_name,
    "name": VOCABULARY.list_name,
    "other name": VOCABULARY.list_other_name,
    "school id": VOCABULARY.list_school_id,
    "id": VOCABULARY.list_id,
    "login": VOCABULARY.list_login,
    "email": VOCABULARY.list_email,
    "seat": VOCABULARY.list_seat,
    "group": VOCABULARY.list_group,
    "row number": VOCABULARY.list_row_number,
    "role": VOCABULARY.list_role,
    "detail": VOCABULARY.list_detail,
}
_LONGEST_HEADING = 80


@lru_cache(maxsize=1024)
def column_kind(heading: str) -> str:
    """Empty if it is unknown. Only whole headings count: "School name" heads no pupils."""
    if len(heading) > _LONGEST_HEADING:
        return ""
    letters = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
    text = "".join(char for char in letters if not unicodedata.combining(char)).casefold()
    if re.search(VOCABULARY.other_person, text.replace("_", " ")):
        return ""
    # A heading may have a remark in brackets, or be in two languages.
    spellings = [text, re.sub(r"\(.*\)", "", text)]
    if re.search(VOCABULARY.unspaced_letter, text):
        other_half = re.sub(VOCABULARY.unspaced_letter, "", text)
        half = "".join(re.findall(VOCABULARY.unspaced_letter, text))
        spellings += [half] if _kind_of_words(other_half) else []
    return next(filter(None, map(_kind_of_words, spellings)), "")


def _kind_of_words(text: str) -> str:
    rest, is_pupils = re.subn(VOCABULARY.pupil_word, "", " ".join(re.findall(r"[^\W_]+|#", text)))
    rest = rest.replace(" ", "")
    kind = next((kind for kind, words in _KINDS.items() if re.fullmatch(words, rest)), "")
    if is_pupils and kind in ("id", "row number"):
        return "school id"
    return "name" if is_pupils and not rest else kind


def heading_count(cells: list[str]) -> int:
    """How many of the cells are known headings; none unless one of them heads names."""
    kinds = [kind for kind in map(column_kind, cells) if kind]
    return len(kinds) if set(kinds) & set(NAMES) else 0
