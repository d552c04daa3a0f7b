"""Whose paper each row of a file belongs to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from make24.engine.model.errors import quoted
from make24.engine.notation.names import exact_key, name_key
from make24.grading.columns.identity import CLOCK
from make24.grading.columns.pupils import (
    Pupil,
    Roster,
    headings_about_pupil,
    is_email,
    name_in,
    text_in,
)
from make24.grading.tables.cells import Row
from make24.grading.tables.reading import Record
from make24.language import _, enumerated
from make24.teaching.lesson import Mark, Paper

_MOST_NAMED = 20


@dataclass(eq=False)
class Writer:
    """Of one paper."""

    pupil: Pupil
    name: str  # empty if the file names nobody
    details: Row
    school_ids: dict[str, str] = field(default_factory=dict)  # by their columns


class Writers:
    def __init__(self, records: Sequence[Record]) -> None:
        self._roster, self._shared = Roster(), _shared_ids(records)
        self._writers: dict[Pupil, Writer] = {}
        # The rows in which a pupil answers each question.
        self._rows: defaultdict[Pupil, dict[int | None, list[Record]]] = defaultdict(dict)
        self._namesakes: dict[Pupil, bool] = {}
        # A row with no ID can only be placed once all those with one are known.
        for record in records:
            if record.roles and self._ids(record):
                self._pupil(record)

    def of(self, record: Record, number: int | None = 0) -> Writer:
        """`number` is the question that the row answers: None for all, and 0 for none."""
        pupil = self._pupil(record) if record.roles else self._roster.pupil(record.place)
        if number != 0:
            rows = self._rows[pupil].setdefault(number, [])
            rows.append(record)
            pupil = self._roster.at_turn(pupil, len(rows))
        if pupil not in self._writers:
            self._writers[pupil] = _writer(pupil, record)
        writer = self._writers[pupil]
        if number != 0 or pupil not in self._rows:
            writer.school_ids = self._ids(record) | writer.school_ids
        return writer

    def paper(self, writer: Writer, marks: list[Mark]) -> Paper:
        """Once all is read."""
        pupil = writer.pupil
        return Paper(
            writer.name,
            str(pupil),
            marks,
            writer.details,
            school_ids=tuple(sorted(writer.school_ids.values(), key=is_email)),
            group=pupil.group,
            namesake=pupil.turn if self._are_namesakes(self._roster.at_turn(pupil, 1)) else 0,
        )

    def notes(self) -> Iterable[str]:
        repeat = _("{name} answered more than once, in rows {rows}. Each is marked.")
        namesakes = _("Several pupils are called {name}, in rows {rows}. Each is marked apart.")
        for pupil, questions in self._rows.items():
            repeated = [rows for rows in questions.values() if len(rows) > 1]
            are_namesakes = self._are_namesakes(pupil)
            for rows in repeated[:1] if are_namesakes else repeated:
                numbers = enumerated(str(record.number) for record in rows[:_MOST_NAMED])
                message = namesakes if are_namesakes else repeat
                yield message.format(name=quoted(pupil), rows=numbers)

    def signature(self, record: Record) -> tuple[str, tuple[str, ...], str]:
        """The name, the IDs and the class that a row gives."""
        name = name_in(record.row, headings_about_pupil(record))
        return name, tuple(self._ids(record).values()), _group(record)

    def _pupil(self, record: Record) -> Pupil:
        headings = headings_about_pupil(record)
        nameless = record.place if record.roles.wide or headings.pupil else "–"
        name = name_in(record.row, headings) or nameless
        return self._roster.pupil(name, _group(record), ids=self._ids(record))

    def _ids(self, record: Record) -> dict[str, str]:
        group = name_key(_group(record)) if record.roles else ""
        return {
            column: cell
            for column, cell in _id_cells(record).items()
            if (column, group, name_key(cell)) not in self._shared
        }

    def _are_namesakes(self, pupil: Pupil) -> bool:
        if pupil not in self._namesakes:
            questions = self._rows.get(pupil, {})
            is_whole_twice = None in questions or len(questions) > 1
            self._namesakes[pupil] = (
                is_whole_twice
                and bool(self._writers[pupil].name)
                and all(len(rows) > 1 for rows in questions.values())
                and not any(map(self._shows_one_pupil, questions.values()))
            )
        return self._namesakes[pupil]

    def _shows_one_pupil(self, rows: list[Record]) -> bool:
        """The lesson's date in every row says nothing about who wrote it."""
        columns = Counter(column for record in rows for column in self._ids(record))
        if len(rows) in columns.values():
            return True
        for column in headings_about_pupil(rows[0]).of_kind("time"):
            times = {text_in(record.row, column) for record in rows}
            if all(times) and (len(times) > 1 or any(map(CLOCK.search, times))):
                return True
        return False


def _writer(pupil: Pupil, record: Record) -> Writer:
    if not record.roles:
        return Writer(pupil, "", {})
    headings = headings_about_pupil(record)
    others = [each for each in headings.of_kind("class", "id") if each not in headings.pupil]
    name = pupil.name if name_in(record.row, headings) else ""
    return Writer(pupil, name, {each: record.row.get(each) for each in others})


def _group(record: Record) -> str:
    columns = headings_about_pupil(record).of_kind("class")
    return text_in(record.row, columns[0]) if columns else ""


def _id_cells(record: Record) -> dict[str, str]:
    """The IDs come before the e-mail addresses."""
    columns = headings_about_pupil(record).of_kind("id") if record.roles else []
    cells = ((column, text_in(record.row, column)) for column in columns)
    filled = [(column, cell) for column, cell in cells if any(map(str.isalnum, cell))]
    return dict(sorted(filled, key=lambda pair: is_email(pair[1])))


def _shared_ids(records: Sequence[Record]) -> set[tuple[str, str, str]]:
    """Such as a parent's address or a quiz's ID. "Ann" and "Ann Lee" may well be one pupil."""
    names = defaultdict(set)
    for record in records:
        for column, cell in _id_cells(record).items():
            name = exact_key(name_in(record.row, headings_about_pupil(record)))
            names[column, name_key(_group(record)), name_key(cell)].add(name)
    return {key for key, own in names.items() if not _could_be_one(own)}


def _could_be_one(names: set[str]) -> bool:
    longest = max(names, key=len)
    words = set(longest.split())
    return all(name_key(name) == name_key(longest) or set(name.split()) <= words for name in names)
