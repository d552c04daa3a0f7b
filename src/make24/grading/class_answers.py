"""The answers in a wide or a long file, each with its pupil and its question."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from make24.grading.answer_files import needs_worksheet
from make24.grading.class_questions import Finder, check_numbering, spelt_questions
from make24.grading.columns import Roles
from make24.grading.headings import Heading, Headings, read_heading, read_headings, read_version
from make24.grading.pupils import Pupil, Roster, is_total
from make24.grading.questions import Question
from make24.grading.rows import puzzle_cells, read_cells
from make24.grading.stream import Grader
from make24.language import _, control, enumerated, sentences
from make24.model.errors import InputError, quoted
from make24.notation.claims import is_no_answer
from make24.notation.spec import PuzzleSpec
from make24.tables.cells import Row, as_text, is_blank, unguarded
from make24.tables.nesting import cell_at
from make24.tables.reading import Record

_MOST_NAMED = 20


class Answer(NamedTuple):
    record: Record  # of a wide file, with a pupil's own columns alone
    pupil: Pupil
    version: str
    number: int | None
    question: Question | str  # or why there is none
    cell: object
    column: str = ""


class _Column(NamedTuple):
    name: str
    number: int | None
    question: Question | str


class Collector:
    """Without a worksheet's questions, the file must spell out its own."""

    def __init__(self, questions: list[Question] | None, grader: Grader) -> None:
        self.finder = Finder(questions) if questions else None
        self.is_wide = False
        self.name_columns: list[str] = []
        self._grader, self._roster = grader, Roster()
        self._notes: dict[str, None] = {}
        self._rows: defaultdict[tuple[Pupil, int | None], list[int]] = defaultdict(list)
        self._asked: set[tuple[str, int]] = set()
        self._met: dict[tuple[object, ...], Question] = {}
        self._sections = cache(self._checked_sections)
        self._columns = cache(self._matched_columns)

    def answers(self, records: Iterable[Record]) -> Iterator[Answer]:
        for record in records:
            if not record.roles:
                pupil = self._roster.pupil(record.place)
                yield Answer(record, pupil, "", None, self._fault(record, record.fault), None)
                continue
            self.is_wide |= bool(record.roles.wide)
            headings = record.roles.wide or headings_about_pupil(tuple(record.row), record.roles)
            if is_total(_name(record, headings), record.row):
                self._notes[total_note(record)] = None
            elif record.roles.wide:
                yield from self._wide(record, headings)
            else:
                yield self._long(record, headings)

    def notes(self) -> list[str]:
        """What the teacher should know, once all is read."""
        repeat = _("{name} answered more than once, in rows {rows}. Each is marked.")
        repeats = dict.fromkeys(
            repeat.format(name=quoted(pupil), rows=enumerated(map(str, rows[:_MOST_NAMED])))
            for (pupil, _number), rows in self._rows.items()
            if len(rows) > 1
        )
        missing, versions = defaultdict(list), {version for version, _number in self._asked}
        for version, number, _puzzle in self.finder.questions if self.finder else ():
            if version in versions and (version, number) not in self._asked:
                missing[number].append(version)
        numbers = [
            str(number) if len(some) == len(versions) else f"{number} ({enumerated(some[:9])})"
            for number, some in sorted(missing.items())
        ]
        lack = _("The file has no answers to these questions, so they are not counted: {numbers}.")
        return [*[lack.format(numbers=enumerated(numbers))] * bool(missing), *self._notes, *repeats]

    def _wide(self, record: Record, headings: Headings) -> Iterator[Answer]:
        section, version = self._section_of(record, headings)
        pupil, asked = self._pupil(record, headings, None), dict(headings.questions)
        own = record._replace(row={n: cell for n, cell in record.row.items() if n not in asked})
        if section is None:
            fault = _('It is not clear which section was answered, and a "version" must say which.')
            yield Answer(own, pupil, version, None, self._fault(record, fault), None)
            return
        for name, number, question in self._columns(headings, section, version):
            cell = unguarded(record.row.get(name))
            if number is None and is_no_answer(cell):
                continue  # a question of another version
            if isinstance(question, Question) and not record.fault:
                yield Answer(own, pupil, question.version, number, question, cell, name)
            else:
                fault = self._fault(record, record.fault or str(question))
                yield Answer(own, pupil, version, number, fault, cell, name)

    def _checked_sections(self, headings: Headings) -> dict[str, list[tuple[str, Heading]]]:
        if not self.finder:
            return {"": []}
        check_numbering(headings)
        return self.finder.sections(headings)

    def _section_of(self, record: Record, headings: Headings) -> tuple[str | None, str]:
        """The section of the form that a pupil answered, and the pupil's version."""
        sections, stated = self._sections(headings), self._version(record.row, headings)
        if len(sections) == 1:
            [section] = sections
            return section, section or stated
        filled = [
            section for section, questions in sections.items()
            if not all(is_no_answer(record.row.get(name)) for name, _heading in questions)
        ]  # fmt: skip
        if len(filled) != 1:
            if filled and stated in sections:
                note = _("Several sections were answered. Only that of version {letter} is marked.")
                self._notes[record.about(note.format(letter=stated))] = None
            return stated if stated in sections else None, stated
        first = sections[filled[0]][0][1]
        return filled[0], filled[0] if first.hand or first.version or not stated else stated

    def _matched_columns(self, headings: Headings, section: str, version: str) -> list[_Column]:
        if not self.finder:
            spelt = spelt_questions(headings, self._grader)
            self._name_unused(headings, headings.questions, spelt.keys())
            return [_Column(name, question.number, question) for name, question in spelt.items()]
        sections = self._sections(headings)
        columns: list[_Column] = []
        taken: dict[Question, str] = {}
        has_versions = len(sections) > 1 or bool(headings.of_kind("version"))
        for name, heading in sections[section]:
            if fault := self.finder.fault_of(version, heading):
                if not has_versions:
                    raise InputError(fault)
                columns.append(_Column(name, heading.number or len(columns) + 1, fault))
            elif question := self.finder.find(version, heading):
                if (other := taken.setdefault(question, name)) != name:
                    message = _("Both {first} and {second} are question {number}. Keep one.")
                    named = {"first": quoted(other), "second": quoted(name)}
                    raise InputError(message.format(number=question.number, **named))
                self._asked.add(question[:2])
                columns.append(_Column(name, question.number, question))
            elif heading.hand and self.finder.find("", heading):
                columns.append(_Column(name, None, _not_on_sheet(name, version)))
        if not columns:
            raise InputError(sentences(_not_on_sheet(sections[section][0][0], ""), _other_sheet()))
        expected = headings.questions if len(sections) == 1 else sections[section]
        self._name_unused(headings, expected, {column.name for column in columns})
        return columns

    def _name_unused(
        self, headings: Headings, questions: Iterable[tuple[str, Heading]], used: Container[str]
    ) -> None:
        message = _("The column {name} matches no question, so it is not marked.")
        named = headings.pupil
        for name in [*dict(questions), *headings.of_kind("")]:
            if name not in used and name not in named and not name.startswith("("):
                self._notes[message.format(name=quoted(name))] = None

    def _long(self, record: Record, headings: Headings) -> Answer:
        roles, version = record.roles, self._version(record.row, headings)
        heading, label = _asked(record.row, roles)
        if record.fault:
            question: Question | str = record.fault
        elif self.finder:
            question = self._sheet_question(self.finder, version, heading, label, headings)
        else:
            question = self._own_question(record, heading)
        cell = unguarded(cell_at(record.row, roles.answer))
        if isinstance(question, str):
            pupil, fault = self._pupil(record, headings, 0), self._fault(record, question)
            return Answer(record, pupil, version, heading.number, fault, cell, roles.answer)
        pupil = self._pupil(record, headings, question.number)
        version = question.version if self.finder else ""
        return Answer(record, pupil, version, question.number, question, cell, roles.answer)

    def _sheet_question(
        self, finder: Finder, version: str, heading: Heading, label: str, headings: Headings
    ) -> Question | str:
        fault = finder.fault_of(version, heading)
        if fault and not headings.of_kind("version"):
            raise InputError(fault)
        if fault or (question := finder.find(version, heading)) is None:
            return fault or _not_on_sheet(label, version)
        self._asked.add(question[:2])
        return question

    def _own_question(self, record: Record, heading: Heading) -> Question | str:
        """Numbered in the order in which they first appear."""
        cells = puzzle_cells(record.row, record.roles)
        if record.roles.about:  # its cell is a question's whole text
            if heading.hand is None:
                message = _("The heading {name} does not spell out a hand.")
                raise InputError(
                    sentences(message.format(name=quoted(cells.numbers)), needs_worksheet())
                )
            cells = PuzzleSpec(heading.hand, heading.target)
        try:
            puzzle = read_cells(cells, self._grader.target, self._grader.rules)
        except InputError as error:
            return str(error)
        question = Question("A", len(self._met) + 1, puzzle)
        return self._met.setdefault((puzzle.rules, *puzzle.identity), question)

    def _version(self, row: Row, headings: Headings) -> str:
        columns = headings.of_kind("version") if self.finder else []
        return read_version(row[columns[0]]) if columns else ""

    def _pupil(self, record: Record, headings: Headings, number: int | None) -> Pupil:
        """`number` is the question that the row answers: None for all, and 0 for none."""
        self.name_columns = headings.pupil
        nameless = record.place if self.is_wide or headings.pupil else "–"
        name = _name(record, headings) or nameless
        group = next((record.row[each] for each in headings.of_kind("class")), None)
        pupil = self._roster.pupil(name, group)
        if number != 0:
            rows = self._rows[pupil, number]
            rows.append(record.number)
            pupil = self._roster.pupil(name, group, len(rows))
        others = [each for each in headings.of_kind("class", "id") if each not in headings.pupil]
        pupil.details = pupil.details or {each: record.row[each] for each in others}
        return pupil

    def _fault(self, record: Record, fault: str) -> str:
        self._notes[record.about(fault)] = None
        return fault


@lru_cache(maxsize=64)
def headings_about_pupil(names: tuple[str, ...], roles: Roles) -> Headings:
    """In a file with a row for each answer."""
    used = {*roles.hand, roles.answer, roles.question, *roles.settings}
    return roles.about or read_headings(tuple(name for name in names if name not in used))


def total_note(record: Record) -> str:
    return record.about(_("This row sums up the others, so it is not marked."))


def _name(record: Record, headings: Headings) -> str:
    for columns in (headings.pupil, headings.of_kind("account")):
        cells = [unguarded(record.row[name]) for name in columns]
        if name := " ".join(as_text(cell) for cell in cells if cell is not None):
            return "" if name.lower() == "anonymous" else name
    return ""


def _asked(row: Row, roles: Roles) -> tuple[Heading, str]:
    """What a row of a long file says of its question, and how it says so."""
    cells = puzzle_cells(row, roles)
    cards = cells.numbers if isinstance(cells.numbers, list) else [cells.numbers]
    hand = " ".join(map(str, cards))
    numbering = row[roles.question] if roles.question else None
    label = hand if is_blank(numbering) else str(numbering)
    if roles.about:  # Kahoot numbers a question "1 Type answer"
        label = label.partition(" ")[0]
    number = (read_heading(label) or Heading()).number
    spelt = read_heading(hand) if len(cards) == 1 else None
    target = None if cells.target is None else str(cells.target)
    if spelt:
        return Heading(number, spelt.hand, spelt.target or target), hand
    return Heading(number, None if roles.about else hand or None, target), hand or label or str(
        target
    )


def _not_on_sheet(label: str, version: str) -> str:
    if version:
        return _("{name} is not in version {letter}.").format(name=quoted(label), letter=version)
    return _("{name} is not on the worksheet.").format(name=quoted(label))


def _other_sheet() -> str:
    return _("Check that {control} is the sheet that they answered.").format(
        control=control("worksheet")
    )
