"""Who a row belongs to."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from make24.engine.notation.names import exact_key, full_name, name_key
from make24.engine.vocabulary import VOCABULARY
from make24.grading.columns.headings import Headings, read_headings
from make24.grading.columns.roles import Roles, with_name
from make24.grading.tables.cells import Row, as_text, unguarded
from make24.grading.tables.reading import Record

_EMAIL = re.compile(r"[^@\s]++@[^@\s.]++\.[^@\s]++")
_MOST_COMPARED = 100  # pupils of one name in one class


def headings_about_pupil(record: Record) -> Headings:
    roles: Roles = record.roles
    return roles.wide or roles.writer or _beside_an_answer(tuple(record.row), roles)


@lru_cache(maxsize=64)
def _beside_an_answer(names: tuple[str, ...], roles: Roles) -> Headings:
    used = {*roles.hand, roles.answer, roles.question, *roles.settings}
    headings = roles.about or read_headings(tuple(name for name in names if name not in used))
    return with_name(headings, roles.name)


def text_in(row: Row, column: str) -> str:
    """A spreadsheet's 17.0 is 17."""
    cell = unguarded(row.get(column))
    text = "" if cell is None else as_text(cell).strip()
    return text.removesuffix(".0") if text[:-2].isdecimal() else text


def is_email(text: str) -> bool:
    return bool(_EMAIL.fullmatch(text))


def name_in(row: Row, headings: Headings) -> str:
    for columns in (headings.pupil, headings.of_kind("account")):
        surnames = _surname_columns(tuple(columns))
        others = [each for each in columns if each not in surnames]
        if name := full_name(_joined(row, others), _joined(row, surnames)):
            return "" if name.lower() in VOCABULARY.anonymous else name
    return ""


@lru_cache(maxsize=64)
def _surname_columns(columns: tuple[str, ...]) -> list[str]:
    """Beside a column of first names, one that is called just "Nom" holds the surnames."""

    def ending_with(words: str) -> list[str]:
        return [each for each in columns if re.search(f"(?:{words})$", _letters(each))]

    firsts = ending_with(VOCABULARY.list_first_name)
    others = [each for each in columns if firsts and each not in firsts]
    return ending_with(VOCABULARY.list_surname) or (others if len(others) == 1 else [])


def _letters(heading: str) -> str:
    text = unicodedata.normalize("NFKD", heading).casefold().partition("(")[0]
    return "".join(filter(str.isalpha, text))


def _joined(row: Row, columns: list[str]) -> str:
    return " ".join(filter(None, (text_in(row, column) for column in columns)))


@dataclass(eq=False)
class Pupil:
    name: str  # as it was first spelt
    group: str
    ids: dict[str, str]  # by their columns
    # For each class, the pupils of this name.
    namesakes: "dict[str, list[Pupil]]" = field(repr=False)
    turn: int = 1  # a second try, or a second pupil of that name, is never added to the first

    def __str__(self) -> str:
        """With just what tells her from the others of her name."""
        group = self.group if len(self.namesakes) > 1 else ""
        is_alone = len(self.namesakes[name_key(self.group)]) == 1
        school_id = "" if is_alone else next(iter(self.ids.values()), "")
        turn = self.turn if self.turn > 1 else ""
        return self.name + "".join(f" ({each})" for each in (group, school_id, turn) if each)

    def has_ids(self, ids: Mapping[str, str]) -> bool:
        """The first column that both have decides, since a pupil may have two addresses."""
        column = next((each for each in ids if each in self.ids), None)
        return column is not None and name_key(ids[column]) == name_key(self.ids[column])


class Roster:
    """One name in two classes, or with two IDs, is two pupils."""

    def __init__(self) -> None:
        self._named: dict[str, dict[str, list[Pupil]]] = defaultdict(dict)
        self._turns: dict[tuple[Pupil, int], Pupil] = {}
        self._firsts: dict[Pupil, Pupil] = {}

    def pupil(
        self, name: str, group: object = None, turn: int = 1, ids: Mapping[str, str] | None = None
    ) -> Pupil:
        namesakes, ids = self._named[exact_key(name)], dict(ids or {})
        first = next((each[0] for each in namesakes.values()), None)
        alike = namesakes.setdefault(name_key(group), [])
        found = next((each for each in alike[-_MOST_COMPARED:] if each.has_ids(ids)), None)
        if not found and len(alike) == 1 and not alike[0].ids.keys() & ids.keys():
            found = alike[0]  # nothing speaks against the only one
        if not found and not ids:
            found = next((each for each in alike[-_MOST_COMPARED:] if not each.ids), None)
        if not found:
            shown = "" if group is None else str(group).strip()
            found = Pupil(first.name if first else " ".join(name.split()), shown, {}, namesakes)
            alike.append(found)
        found.ids |= {column: cell for column, cell in ids.items() if column not in found.ids}
        return self.at_turn(found, turn)

    def at_turn(self, pupil: Pupil, turn: int) -> Pupil:
        first = self._firsts.get(pupil, pupil)
        if turn == 1:
            return first
        if (first, turn) not in self._turns:
            later = self._turns[first, turn] = replace(first, turn=turn)
            self._firsts[later] = first
        return self._turns[first, turn]
