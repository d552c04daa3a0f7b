"""The answers in a wide or a long file, each with its pupil and its question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from make24.grading.class_questions import Finder, check_numbering, questions_of, spelt_questions
from make24.grading.columns import Roles
from make24.grading.headings import Heading, Headings, read_heading, read_headings, read_version
from make24.grading.questions import Question
from make24.grading.rows import puzzle_cells, read_cells
from make24.grading.stream import Grader
from make24.language import _, enumerated
from make24.model.errors import InputError, quoted
from make24.notation.claims import is_no_answer
from make24.tables.cells import Row, as_text, is_blank, unguarded
from make24.tables.nesting import cell_at
from make24.tables.reading import Record

_MOST_NAMED = 20


class Answer(NamedTuple):
    record: Record  # of a wide file, with a pupil's own columns alone
    pupil: str
    details: Row  # such as the pupil's class
    version: str
    number: int | None
    question: Question | str  # or why there is none
    cell: object


class Collector:
    """Without a worksheet's questions, the file must spell out its own."""

    def __init__(self, questions: list[Question] | None, grader: Grader) -> None:
        self.finder = Finder(questions) if questions else None
        self.is_wide = False
        self.name_columns: list[str] = []
        self._grader = grader
        self._notes: dict[str, None] = {}
        self._rows: defaultdict[tuple[object, ...], list[int]] = defaultdict(list)
        self._asked: set[tuple[str, int]] = set()
        self._met: dict[tuple[object, ...], Question] = {}
        self._headings = cache(self._long_headings)
        self._columns = cache(self._matched_columns)

    def answers(self, records: Iterable[Record]) -> Iterator[Answer]:
        for record in records:
            if record.roles and record.roles.wide:
                self.is_wide = True
                yield from self._wide(record, record.roles.wide)
            elif record.roles:
                yield self._long(record, record.roles)
            else:
                yield Answer(record, _row_name(record), {}, "", None, self._fault(record), None)

    def notes(self) -> list[str]:
        """What the teacher should know, once all is read."""
        repeats = {
            message.format(name=quoted(name), rows=enumerated(map(str, rows[:_MOST_NAMED]))): None
            for (name, *_question), rows in self._rows.items()
            if len(rows) > 1
            for message in [_("{name} answered more than once, in rows {rows}. Each is marked.")]
        }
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
        version = self._version(record.row, headings)
        name, details = self._pupil(record, headings)
        columns = self._columns(headings, version)
        cells = [unguarded(record.row.get(column)) for column, _number, _question in columns]
        pupil = self._told_apart(name, record, None)
        asked = dict(headings.questions)
        own = record._replace(row={n: cell for n, cell in record.row.items() if n not in asked})
        for (_column, number, question), cell in zip(columns, cells, strict=True):
            if number is None and is_no_answer(cell):
                continue  # a question of another version
            fault = record.fault or (question if isinstance(question, str) else "")
            shown = version if isinstance(question, str) else question.version
            found = self._fault(record, fault) if fault else question
            yield Answer(own, pupil, details, shown, number, found, cell)

    def _matched_columns(
        self, headings: Headings, version: str
    ) -> list[tuple[str, int | None, Question | str]]:
        if not self.finder:
            spelt = spelt_questions(headings, self._grader)
            names = [name for name, heading in headings.questions if heading.hand]
            self._name_unused(headings, names)
            return [(name, each.number, each) for name, each in zip(names, spelt, strict=True)]
        check_numbering(headings)
        columns: list[tuple[str, int | None, Question | str]] = []
        taken: dict[Question, str] = {}
        for name, heading in questions_of(headings):
            if fault := self.finder.fault_of(version, heading):
                if not headings.of_kind("version"):
                    raise InputError(fault)
                columns.append((name, heading.number or len(columns) + 1, fault))
            elif question := self.finder.find(version, heading):
                if (other := taken.setdefault(question, name)) != name:
                    message = _("Both {first} and {second} are question {number}. Keep one.")
                    named = {"first": quoted(other), "second": quoted(name)}
                    raise InputError(message.format(number=question.number, **named))
                self._asked.add(question[:2])
                columns.append((name, question.number, question))
            elif heading.hand and self.finder.find("", heading):
                columns.append((name, None, _not_on_sheet(name, version)))
        if not columns:
            raise InputError(_not_on_sheet(headings.questions[0][0], ""))
        self._name_unused(headings, [name for name, _number, _question in columns])
        return columns

    def _name_unused(self, headings: Headings, used: list[str]) -> None:
        message = _("The column {name} matches no question, so it is not marked.")
        unknown = [name for name in headings.of_kind("") if name not in headings.pupil]
        for name in [*dict(headings.questions), *unknown]:
            if name not in used and not name.startswith("("):
                self._notes[message.format(name=quoted(name))] = None

    def _long_headings(self, names: tuple[str, ...], roles: Roles) -> Headings:
        used = {*roles.hand, roles.answer, roles.question, *roles.settings}
        return read_headings([name for name in names if name not in used])

    def _long(self, record: Record, roles: Roles) -> Answer:
        assert roles.answer
        headings = self._headings(tuple(record.row), roles)
        version, cell = (
            self._version(record.row, headings),
            unguarded(cell_at(record.row, roles.answer)),
        )
        name, details = self._pupil(record, headings)
        if not self.finder:
            found = self._own_question(record, roles)
            number = None if isinstance(found, str) else found.number
            pupil = self._told_apart(name, record, number) if number else name
            return Answer(record, pupil, details, "", number, found, cell)
        heading, label = _asked(record.row, roles)
        fault = record.fault or self.finder.fault_of(version, heading)
        if fault and not record.fault and not headings.of_kind("version"):
            raise InputError(fault)
        question = None if fault else self.finder.find(version, heading)
        if question is None:
            fault = self._fault(record, fault or _not_on_sheet(label, version))
            return Answer(record, name, details, version, heading.number, fault, cell)
        self._asked.add(question[:2])
        pupil = self._told_apart(name, record, question.number)
        return Answer(record, pupil, details, question.version, question.number, question, cell)

    def _own_question(self, record: Record, roles: Roles) -> Question | str:
        """Numbered in the order in which they first appear."""
        try:
            puzzle = read_cells(
                puzzle_cells(record.row, roles), self._grader.target, self._grader.rules
            )
        except InputError as error:
            return self._fault(record, str(error))
        question = Question("A", len(self._met) + 1, puzzle)
        known = self._met.setdefault((puzzle.rules, *puzzle.identity), question)
        return self._fault(record) if record.fault else known

    def _version(self, row: Row, headings: Headings) -> str:
        columns = headings.of_kind("version") if self.finder else []
        return read_version(row[columns[0]]) if columns else ""

    def _pupil(self, record: Record, headings: Headings) -> tuple[str, Row]:
        self.name_columns = headings.pupil
        cells = [unguarded(record.row[name]) for name in headings.pupil]
        name = " ".join(" ".join(as_text(cell).split()) for cell in cells if cell is not None)
        others = [each for each in headings.of_kind("class", "id") if each not in headings.pupil]
        nameless = _row_name(record) if self.is_wide or headings.pupil else "–"
        return name or nameless, {each: record.row[each] for each in others}

    def _told_apart(self, name: str, record: Record, number: int | None) -> str:
        """A second go, or a second pupil of that name, is never added to the first."""
        rows = self._rows[name, number]
        rows.append(record.number)
        return name if len(rows) == 1 else f"{name} ({len(rows)})"

    def _fault(self, record: Record, fault: str = "") -> str:
        fault = fault or record.fault
        self._notes[_("Row {number}: {message}").format(number=record.number, message=fault)] = None
        return fault


def _asked(row: Row, roles: Roles) -> tuple[Heading, str]:
    """What a row of a long file says of its question, and how it says so."""
    cells = puzzle_cells(row, roles)
    cards = cells.numbers if isinstance(cells.numbers, list) else [cells.numbers]
    hand = " ".join(map(str, cards))
    numbering = row[roles.question] if roles.question else None
    label = hand if is_blank(numbering) else str(numbering)
    heading = read_heading(label) or Heading()
    spelt = read_heading(hand) if len(cards) == 1 else None
    target = None if cells.target is None else str(cells.target)
    if spelt:
        return Heading(heading.number, spelt.hand, spelt.target or target), hand
    return Heading(heading.number, hand or None, target), hand or label


def _row_name(record: Record) -> str:
    return _("Row {number}").format(number=record.number)


def _not_on_sheet(label: str, version: str) -> str:
    if version:
        return _("{name} is not in version {letter}.").format(name=quoted(label), letter=version)
    return _("{name} is not on the worksheet.").format(name=quoted(label))
