"""A class list in columns, below a row of headings."""

import re
from collections.abc import Callable
from typing import NamedTuple

from make24.engine.vocabulary import VOCABULARY
from make24.teaching.reading.class_list_columns import (
    IDENTIFYING,
    IDS,
    NAMES,
    column_kind,
    heading_count,
)
from make24.teaching.reading.listed_names import (
    ListedPupil,
    is_word,
    joined_name,
    name_and_surname,
    read_id,
    tidy,
    without_number,
)

Row = tuple[int, list[str]]  # after its number


class ClassList(NamedTuple):
    columns: tuple[str, ...]  # the identifying headings, as spelt; none if the list has none
    pupils: list[ListedPupil]
    points_row: tuple[str, ...]  # Canvas wants its own back in a file of marks
    left_out: tuple[str, ...]  # the other headings


def headed_list(
    headings: list[str], rows: list[Row], pass_over: Callable[[int, str], None]
) -> ClassList:
    headings, rows = _stacked(headings, rows)
    kinds = [_kind(heading, place, rows) for place, heading in enumerate(headings)]
    kept = [place for place, kind in enumerate(kinds) if kind in IDENTIFYING]
    pupils: list[ListedPupil] = []
    points_row: tuple[str, ...] = ()
    seen = set()
    places = list(range(len(headings)))
    later = [_places(headings, found) for _number, found in rows]
    for (number, found), own, below in zip(rows, later, [*later[1:], []], strict=False):
        if own:
            places = own
            continue
        if below and below != places and sum(bool(tidy(cell)) for cell in found) == 1:
            pass_over(number, " ".join(found))  # the title of another section
            continue
        row = [found[place] if 0 <= place < len(found) else "" for place in places]
        pupil = _pupil(kinds, row, tuple(row[place] for place in kept))
        if any(is_word(VOCABULARY.points_row, cell) for cell in pupil.cells):
            points_row = pupil.cells
        elif not _is_pupil(pupil, kinds, row) or (pupil.school_ids and pupil[:4] in seen):
            pass_over(number, " ".join(found))
        else:
            pupils.append(pupil)
            seen.add(pupil[:4])
    left_out = (tidy(each) for place, each in enumerate(headings) if place not in kept)
    columns = tuple(headings[place] for place in kept)
    return ClassList(columns, pupils, points_row, tuple(filter(None, left_out)))


def _stacked(headings: list[str], rows: list[Row]) -> tuple[list[str], list[Row]]:
    """A register that is to fit on one page has its halves side by side."""
    first = next(each for each in headings if column_kind(each) in NAMES)
    places = [place for place, each in enumerate(headings) if tidy(each) == tidy(first)]
    if len(places) == 1:
        return headings, rows
    width = places[1] - places[0]
    start = next(place for place, each in enumerate(headings) if tidy(each))
    parts = [
        slice(start + place - places[0], start + place - places[0] + width) for place in places
    ]
    stacked = [(number, cells[part]) for part in parts for number, cells in rows]
    return headings[parts[0]], [row for row in stacked if any(map(tidy, row[1]))]


def _kind(heading: str, place: int, rows: list[Row]) -> str:
    kind = column_kind(heading)
    if kind != "row number":
        return kind
    # No row has a number such as 20230101, so that is the school's own.
    cells = [read_id(cells[place]) for _number, cells in rows if place < len(cells)]
    numbers = [cell for cell in cells if re.fullmatch(r"[A-Za-z]*\d+", cell)]
    return "id" if numbers and all(len(each) > 3 for each in numbers) else kind


def _places(headings: list[str], later: list[str]) -> list[int]:
    """If a row heads a later page or section, where each column now is, or -1."""
    if not heading_count(later):
        return []
    if later == headings:
        return list(range(len(headings)))
    found = {tidy(cell).lower(): place for place, cell in enumerate(later) if tidy(cell)}
    places = [found.get(tidy(heading).lower(), -1) for heading in headings]
    return places if sum(place >= 0 for place in places) > 1 else []


def _pupil(kinds: list[str], row: list[str], cells: tuple[str, ...]) -> ListedPupil:
    filled: dict[str, list[str]] = {kind: [] for kind in IDENTIFYING}
    for kind, cell in zip(kinds, row, strict=True):
        if kind in filled and tidy(cell):
            filled[kind].append(without_number(cell) if kind in NAMES else tidy(cell))
    ids = (read_id(cell) for kind in IDS for cell in filled[kind])
    group = re.sub(r"^(\d+)\.0$", r"\1", "".join(filled["group"][:1]))
    return ListedPupil(*_name(filled), tuple(dict.fromkeys(filter(None, ids))), group, cells)


def _name(filled: dict[str, list[str]]) -> tuple[str, str]:
    whole, first = "".join(filled["name"][:1]), "".join(filled["first name"][:1])
    surname = " ".join(filled["surname"])
    if first and surname:
        return joined_name(first, surname), surname
    # "Name" is the surname beside "Vorname", and the first name beside "Surname".
    if whole and (first or surname) and not _holds(whole, first or surname):
        return joined_name(first or whole, surname or whole), surname or whole
    name, found = name_and_surname(whole or first or surname or "".join(filled["other name"][:1]))
    return name, found or surname


def _holds(whole: str, part: str) -> bool:
    if re.match(VOCABULARY.unspaced_letter, part):
        return len(whole) > len(part) and part in whole
    return set(re.findall(r"[^\s,]+", part.lower())) < set(re.findall(r"[^\s,]+", whole.lower()))


def _is_pupil(pupil: ListedPupil, kinds: list[str], row: list[str]) -> bool:
    cells = list(zip(kinds, row, strict=True))
    if any(kind == "role" and is_word(VOCABULARY.staff_role, cell) for kind, cell in cells):
        return False
    # A footer may start in the column of the numbers.
    spelt = " ".join(cell for kind, cell in cells if kind in NAMES)
    texts = [pupil.name, spelt, *(cell for kind, cell in cells if kind in ("row number", *IDS))]
    label, *rest = re.split("[:：]", pupil.name.lower())
    return not (
        not re.search(r"[^\W\d]", pupil.name)
        or is_word(VOCABULARY.pupil_detail, spelt)
        or any(is_word(VOCABULARY.list_remark, text) for text in texts)
        or (rest and re.search(VOCABULARY.other_person, label))
    )
