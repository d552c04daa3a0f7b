"""Who a row belongs to."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from make24.engine.notation.names import name_key
from make24.engine.vocabulary import VOCABULARY
from make24.grading.columns.headings import Headings, read_headings
from make24.grading.columns.roles import Roles
from make24.grading.tables.cells import Row, as_text, unguarded
from make24.grading.tables.reading import Record


def headings_about_pupil(record: Record) -> Headings:
    headings: Headings = record.roles.wide or _beside_an_answer(tuple(record.row), record.roles)
    return headings


@lru_cache(maxsize=64)
def _beside_an_answer(names: tuple[str, ...], roles: Roles) -> Headings:
    used = {*roles.hand, roles.answer, roles.question, *roles.settings}
    return roles.about or read_headings(tuple(name for name in names if name not in used))


def name_in(row: Row, headings: Headings) -> str:
    for columns in (headings.pupil, headings.of_kind("account")):
        cells = [unguarded(row[name]) for name in columns]
        if name := " ".join(as_text(cell) for cell in cells if cell is not None):
            return "" if name.lower() in VOCABULARY.anonymous else name
    return ""


@dataclass(eq=False)
class Pupil:
    name: str  # as it was first spelt
    group: str
    turn: int = 1  # a second try, or a second pupil of that name, is never added to the first
    has_namesake: bool = False  # in another class
    details: Row = field(default_factory=dict)  # such as the class and the ID

    def __str__(self) -> str:
        group = f" ({self.group})" if self.has_namesake and self.group else ""
        turn = f" ({self.turn})" if self.turn > 1 else ""
        return f"{self.name}{group}{turn}"


class Roster:
    """One name in two classes is two pupils."""

    def __init__(self) -> None:
        self._named: dict[str, dict[tuple[str, int], Pupil]] = defaultdict(dict)

    def pupil(self, name: str, group: object = None, turn: int = 1) -> Pupil:
        named, own_group = self._named[name_key(name)], name_key(group)
        if (own_group, turn) not in named:
            first = next(iter(named.values()), None)
            shown = "" if group is None else str(group).strip()
            new = Pupil(first.name if first else " ".join(name.split()), shown, turn)
            named[own_group, turn] = new
            if first and (first.has_namesake or name_key(first.group) != own_group):
                new.has_namesake = True
                for other in () if first.has_namesake else named.values():
                    other.has_namesake = True
        return named[own_group, turn]
