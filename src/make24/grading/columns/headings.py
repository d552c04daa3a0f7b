"""What a heading says in a file with a row for each pupil: a question, or who the pupil is."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from make24.engine.notation.characters import SUITS, plain_signs
from make24.engine.notation.claims import CALCULATION
from make24.engine.notation.lists import CLEAR_NUMBER, DOUBTFUL_NUMBER, with_clear_numbers
from make24.engine.vocabulary import VOCABULARY
from make24.grading.columns.exports import IGNORED, export_of, own_heading

_DETAILS = {
    "version": VOCABULARY.version_heading,
    "class": VOCABULARY.class_heading,
    "id": VOCABULARY.id_heading,
    "name": VOCABULARY.name_heading,
    "account": "^account$",
    "other": f"^{IGNORED}$|{VOCABULARY.other_heading}",
}
# Quizzes put columns of their own beside each question.
_ABOUT_A_QUESTION = re.compile(VOCABULARY.mark_heading, re.IGNORECASE)
_WORTH = re.compile(rf"(?i)[(\[] ?\d+ ?{VOCABULARY.points} ?[)\]]")
_LISTED = re.compile(rf"{CLEAR_NUMBER}|{DOUBTFUL_NUMBER}|\d{{1,3}}(?:$| - )")
_NAMED = re.compile(
    rf"(?i){VOCABULARY.nth_question}"
    rf"|(?:{VOCABULARY.question_word}|#)[ _#.]{{0,2}}(\d{{1,3}})(?!\d|[ ,]+\d)"
)
# Version B, (B), and the B of B3 or B-Q3.
_VERSION = re.compile(
    rf"{VOCABULARY.named_version}|\(([A-Z])\)|^(?!Q)([A-Z])[-_.: ]*(?=Q?\d{{1,3}}$)"
)
# To try again from each digit of a long number would be quadratic.
_NUMBER = r"-?(?<!\d)\d++(?:[./]\d++)?"
_TARGET = re.compile(
    rf"(?i)(?:{VOCABULARY.before_target}|→|-?>|=>?) ?:? ?({_NUMBER})"
    rf"|(?<!\d)(\d++){VOCABULARY.after_target}"
)
_HOW_MANY = re.compile(rf"(?i)\d ?{VOCABULARY.counted_cards}")
_CARD = rf"(?:{_NUMBER}|(?<![A-Za-z])[AJQK](?![A-Za-z]))"
_RUN = re.compile(rf"{_CARD}(?:(?:[ ,;、{SUITS}]|{VOCABULARY.and_word})+{_CARD})+")
_FOUR_CARDS = re.compile(r"(?<![A-Za-z\d])[\dAJQK]{4}(?![A-Za-z\d])")


class Heading(NamedTuple):
    """Of a question. It has at least a number, a hand or a target."""

    number: int | None = None
    hand: str | None = None
    target: str | None = None
    is_listed: bool = False  # the number is only its place in a form, which may ask a name first
    version: str = ""


class Headings(NamedTuple):
    questions: tuple[tuple[str, Heading], ...]
    details: tuple[tuple[str, str], ...]  # each other column with its kind, which may be ""

    def of_kind(self, *kinds: str) -> list[str]:
        return [name for name, kind in self.details if kind in kinds]

    @property
    def pupil(self) -> list[str]:
        named = self.of_kind("name") or self.of_kind("account")
        return named or self.of_kind("id")[:1] or self.of_kind("")[:1]

    @property
    def are_wide(self) -> bool:
        """A title or a row of answers can hold numbers and hands too."""
        others = [name for name, _kind in self.details if not re.fullmatch(r"\(\d+\)", name)]
        if self.of_kind("name", "account", "id"):
            return (
                any(each.number or each.hand for _name, each in self.questions)
                or len(self.questions) > 1
            )
        is_most = len(self.questions) > max(len(self.of_kind("")), 1)
        return is_most and not any(map(CALCULATION.search, others))


@lru_cache(maxsize=64)
def read_headings(names: tuple[str, ...]) -> Headings:
    questions, details = [], []
    for name, text in zip(names, with_clear_numbers(own_headings(names)), strict=True):
        kind = kind_of(text)
        heading = None if re.fullmatch(r"\(\d+\)", name) else _question_heading(text)
        if _ABOUT_A_QUESTION.search(text) or text == IGNORED:
            details.append((name, "other"))
        elif heading and (heading.hand or not kind or not heading.is_listed):
            questions.append((name, heading))
        else:
            details.append((name, kind))
    return Headings(tuple(questions), tuple(details))


@lru_cache(maxsize=1024)
def kind_of(heading: str) -> str:
    """What a column says about a pupil, if anything."""
    text = unicodedata.normalize("NFC", heading).lower().strip()
    return next((kind for kind, words in _DETAILS.items() if re.search(words, text)), "")


def own_headings(names: tuple[str, ...]) -> list[str]:
    """Tidied, in our own words for a known export, and without what tells repeats apart."""
    export, earlier = export_of(names), set[str]()
    texts: list[str] = []
    numbered = 0
    for name in names:
        text = re.sub(r" \(\d+\)$", "", name)
        if text not in earlier:
            is_counted = export and export.counts_repeats and _is_counted_repeat(name, earlier)
            text = name[:-1] if is_counted else name
        earlier.add(text)
        text = own_heading(export, text) if export else text
        if text.startswith("{number}"):
            text, numbered = text.removeprefix("{number}"), numbered + 1
            text = text if read_heading(text) else f"{numbered}) {text}"
        texts.append(_tidy(text))
    return texts


def _is_counted_repeat(name: str, earlier: set[str]) -> bool:
    """Q12 is a second Q1, unless it follows Q11."""
    match = re.fullmatch(r"(.*\d)([2-9])", name)
    if not match or match[1] not in earlier:
        return False
    return f"{match[1]}{int(match[2]) - 1}" not in earlier


def _question_heading(text: str) -> Heading | None:
    if match := _VERSION.search(text):
        rest = (text[: match.start()] + " " + text[match.end() :]).strip(" -:_.,")
        if heading := read_heading(rest):
            return heading._replace(version=match[match.lastindex or 0])
    return read_heading(text)


def listed_number(name: str) -> int | None:
    mark = _LISTED.match(_tidy(name))
    return int(re.sub(r"\D", "", mark[0])) if mark else None


def read_heading(cell: object) -> Heading | None:
    """Such as 3, Q3, "3. Make 24 with 8 1 1 1" or the hand alone."""
    text, number, is_listed = _tidy(cell), None, False
    if mark := _LISTED.match(text):
        number, text = int(re.sub(r"\D", "", mark[0])), text[mark.end() :].strip()
        is_listed = bool(text)
    if named := _NAMED.search(text):
        number, is_listed = _read_count(named[named.lastindex or 0]), False
        text = text.replace(named[0], " | ", 1)
    text = _HOW_MANY.sub(" | ", plain_signs(text))
    targets = {goal[1] or goal[2] for goal in _TARGET.finditer(text)}
    text = _TARGET.sub(" | ", text)
    sure = bool(number or targets)
    hands = [run for run in _RUN.findall(text) if sure or len(re.findall(_CARD, run)) > 2]
    hands = hands or (_FOUR_CARDS.findall(text) if sure or len(text) == 4 else [])
    # Any other number might be the target, so then the heading does not spell out a puzzle.
    if (
        len(hands) == 1
        and len(targets) < 2
        and not re.search(r"[\d¼-¾⅐-⅞]", text.replace(hands[0], ""))
    ):
        hand = re.sub(VOCABULARY.and_word, " ", hands[0])
        return Heading(number, hand, next(iter(targets), None), is_listed)
    if len(targets) == 1 and not re.search(r"\d", text):  # as under four fours
        return Heading(number, None, targets.pop(), is_listed)
    return None if number is None else Heading(number, is_listed=is_listed)


def read_version(cell: object) -> str:
    """The letters of "Version b"."""
    return re.sub(rf"(?i){VOCABULARY.version_word}|[\s:.]", "", _tidy(cell).upper())


def _tidy(cell: object) -> str:
    text = "、".join(map(plain_signs, ("" if cell is None else str(cell)[:500]).split("、")))
    text = re.sub(r"^(\d+)\.0$", r"\1", " ".join(_WORTH.sub("", text).split()))
    return text.strip("*' ")


def _read_count(count: str) -> int:
    return int(count) if count.isdecimal() else VOCABULARY.counts[count]
