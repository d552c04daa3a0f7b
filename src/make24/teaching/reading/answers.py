"""The answers in a wide or a long file, each with its pupil and its question."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from make24.engine.model.errors import InputError, quoted
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.claims import is_no_answer
from make24.engine.notation.names import name_key
from make24.engine.notation.spec import PuzzleSpec
from make24.grading.columns.answer_files import needs_worksheet
from make24.grading.columns.headings import (
    Heading,
    Headings,
    read_heading,
    read_version,
)
from make24.grading.columns.pupils import Pupil, headings_about_pupil, name_in
from make24.grading.columns.questions import Question
from make24.grading.columns.roles import Roles
from make24.grading.columns.rows import Defaults, puzzle_cells, read_cells
from make24.grading.columns.total_rows import (
    calculates_with,
    first_cell,
    is_total_label,
    total_message,
)
from make24.grading.tables.cells import Row, is_blank, unguarded
from make24.grading.tables.nesting import cell_at
from make24.grading.tables.reading import Record
from make24.language import _, control, enumerated, sentences
from make24.teaching.reading.own_marks import no_worksheet_for_totals, tick_in, total_in
from make24.teaching.reading.questions import Finder, OwnQuestions, check_numbering, spelt_questions
from make24.teaching.reading.versions import Answers, GivenVersions, likeliest_version
from make24.teaching.reading.writers import Writer, Writers

_AS_A_HEADING = 2  # which counts for more than one row


class AnswerCell(NamedTuple):
    record: Record  # of a wide file, with a pupil's own columns alone
    writer: Writer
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

    def __init__(
        self, questions: list[Question] | None, defaults: Defaults, records: Sequence[Record]
    ) -> None:
        self.finder = Finder(questions) if questions else None
        self._defaults, self.writers = defaults, Writers(records)
        self._notes: dict[str, None] = {}
        self._asked: set[tuple[str, int]] = set()
        self._unlisted = Counter[str]()  # the hands that the file has and the worksheet lacks
        self._own_questions = OwnQuestions()
        self._done: defaultdict[Pupil, set[Question]] = defaultdict(set)
        self._assumed: dict[str, str] = {}  # versions that the file lacks, by their rows' places
        self._sections = cache(self._checked_sections)
        self._columns = cache(self._matched_columns)

    def answers(self, records: Iterable[Record]) -> Iterator[AnswerCell]:
        for record in records:
            if record.roles and self._is_total(record, headings_about_pupil(record)):
                self.note(record, total_message())
            elif record.roles and record.roles.wide:
                yield from self._wide(record, record.roles.wide)
            else:
                yield self.answer_in(record)

    def ticks(self, records: Iterable[Record]) -> Iterator[AnswerCell]:
        """Each cell is whether the answer was right, or None."""
        for record in records:
            for given in self._wide(record, record.roles.wide):
                yield given._replace(cell=tick_in(given.cell))

    def totals(self, records: Iterable[Record], possible: Sequence[object]) -> Iterator[AnswerCell]:
        """As ticks, with the right ones first."""
        if not self.finder:
            raise no_worksheet_for_totals()
        for record in records:
            headings = record.roles.wide
            [(column, heading)] = headings.questions
            version, writer = self._version(record, headings), self.writers.of(record, None)
            own = record._replace(row={n: cell for n, cell in record.row.items() if n != column})
            if fault := self.finder.fault_of(version, heading):
                if not headings.of_kind("version"):
                    raise InputError(fault)
                yield AnswerCell(own, writer, version, None, self.note(record, fault), None)
                continue
            version = version or self.finder.versions[0]
            questions = [each for each in self.finder.questions if each.version == version]
            right = total_in(record, len(questions), possible)
            for place, question in enumerate(questions):
                yield AnswerCell(own, writer, version, question.number, question, place < right)

    def assume_versions(
        self, records: Iterable[Record], given: GivenVersions, *, are_answers: bool
    ) -> None:
        """For the rows that need a version and state none."""
        if not self.finder or len(self.finder.versions) < 2:
            return
        turns, rows = Counter[object](), defaultdict(list)
        for record in records:
            if answers := self._lacking_version(record):
                signature = self.writers.signature(record)
                # Namesakes answer the same questions, and may have had different versions.
                turns[asked := (signature, answers[0][0])] += 1
                rows[signature, turns[asked]].append((record, answers))
        unknown = _("The lesson does not say which version {name} had, so {letter} was taken.")
        for (signature, _turn), own in rows.items():
            if (letter := given.letter_of(*signature)) not in self.finder.versions:
                written = [each for _record, some in own for each in some] if are_answers else []
                letter = likeliest_version(written, self.finder, given.core)
                self.note(own[0][0], unknown.format(name=quoted(signature[0]), letter=letter))
            self._assumed |= {record.place: letter for record, _answers in own}

    def _lacking_version(self, record: Record) -> Answers:
        """The answers of a row, unless a cell, a section or their hands tell its version."""
        roles, answers = record.roles, Answers()
        if not roles:
            return []
        headings = headings_about_pupil(record)
        if roles.wide:
            columns = self._sections(headings).get("", [])
            answers = [(heading, unguarded(record.row.get(name))) for name, heading in columns]
        else:
            with suppress(InputError):  # which `answer_in` reports
                cell = unguarded(cell_at(record.row, roles.answer))
                answers = [(_read_question(record.row, roles)[0], cell)]
        is_told = self._version(record, headings) or all(each.hand for each, _cell in answers)
        return [] if is_told or self._is_total(record, headings) else answers

    def _is_total(self, record: Record, headings: Headings) -> bool:
        if not is_total_label(name_in(record.row, headings) or first_cell(record.row)):
            return False
        if record.roles.wide:
            cells = [(record.row.get(name), heading) for name, heading in headings.questions]
        else:
            cell = cell_at(record.row, record.roles.answer)
            cells = [(cell, _read_question(record.row, record.roles)[0])]
        version = self._version(record, headings)
        return not any(
            calculates_with(unguarded(cell), puzzle)
            for cell, heading in cells
            for puzzle in self._puzzles_meant(heading, version)
        )

    def _puzzles_meant(self, heading: Heading, version: str) -> list[Puzzle]:
        """With no version to go by, a heading may mean a puzzle of each."""
        if self.finder:
            versions = [version] if version in self.finder.versions else self.finder.versions
            found = (self.finder.find(each, heading) for each in versions)
            return [question.puzzle for question in found if question]
        hand = heading.hand or preset_of(self._defaults.rules).hand
        try:
            return [PuzzleSpec(hand, heading.target).puzzle(*self._defaults)]
        except InputError:
            return []

    def notes(self) -> list[str]:
        """What the teacher should know, once all is read."""
        missing, versions = defaultdict(list), {version for version, _number in self._asked}
        for version, number, _puzzle in self.finder.questions if self.finder else ():
            if version in versions and (version, number) not in self._asked:
                missing[number].append(version)
        numbers = [
            str(number) if len(some) == len(versions) else f"{number} ({enumerated(some[:9])})"
            for number, some in sorted(missing.items())
        ]
        lack = _("The file has no answers to these questions, so they are not counted: {numbers}.")
        lacks = [lack.format(numbers=enumerated(numbers))] if missing else []
        return [*lacks, *self._notes, *self.writers.notes()]

    def check_worksheet(self) -> None:
        """A hand beside a whole sheet may be a bonus. In place of another, it is a mix-up."""
        matched = len({number for _version, number in self._asked})
        is_a_slip = self._unlisted.total() == 1 and matched > 1  # in one row of a long file
        if (
            self._unlisted
            and not is_a_slip
            and (self._lacks_some() or len(self._unlisted) > matched)
        ):
            raise InputError(
                sentences(_not_on_sheet(next(iter(self._unlisted)), ""), other_sheet())
            )

    def _lacks_some(self) -> bool:
        versions = {version for version, _number in self._asked}
        questions = self.finder.questions if self.finder else []
        return any(q.version in versions and q[:2] not in self._asked for q in questions)

    def doubt(self) -> str:
        if not self._unlisted or (len(self._unlisted) == 1 and not self._lacks_some()):
            return ""
        message = _(
            "The file has hands that are not on the worksheet, such as {hand}, and they are not "
            "marked. Is this the right worksheet?"
        )
        return message.format(hand=quoted(next(iter(self._unlisted))))

    def _wide(self, record: Record, headings: Headings) -> Iterator[AnswerCell]:
        section, version = self._section_of(record, headings)
        writer, asked = self.writers.of(record, None), dict(headings.questions)
        own = record._replace(row={n: cell for n, cell in record.row.items() if n not in asked})
        if section is None:
            fault = _('It is not clear which section was answered, and a "version" must say which.')
            yield AnswerCell(own, writer, version, None, self.note(record, fault), None)
            return
        for name, number, question in self._columns(headings, section, version):
            cell = unguarded(record.row.get(name))
            if number is None and _is_unanswered(cell):
                continue  # a question of another version
            if isinstance(question, Question) and not record.fault:
                yield AnswerCell(own, writer, question.version, number, question, cell, name)
            else:
                fault = self.note(record, record.fault or str(question))
                yield AnswerCell(own, writer, version, number, fault, cell, name)

    def _checked_sections(self, headings: Headings) -> dict[str, list[tuple[str, Heading]]]:
        if not self.finder:
            return {"": []}
        check_numbering(headings)
        return self.finder.sections(headings)

    def _section_of(self, record: Record, headings: Headings) -> tuple[str | None, str]:
        """The section of the form that a pupil answered, and the pupil's version."""
        sections, stated = self._sections(headings), self._version(record, headings)
        if len(sections) == 1:
            [section] = sections
            return section, section or stated
        filled = [
            section for section, questions in sections.items()
            if not all(_is_unanswered(record.row.get(name)) for name, _heading in questions)
        ]  # fmt: skip
        if len(filled) != 1:
            if filled and stated in sections:
                note = _("Several sections were answered. Only that of version {letter} is marked.")
                self.note(record, note.format(letter=stated))
            return stated if stated in sections else None, stated
        first = sections[filled[0]][0][1]
        return filled[0], filled[0] if first.hand or first.version or not stated else stated

    def _matched_columns(self, headings: Headings, section: str, version: str) -> list[_Column]:
        if not self.finder:
            spelt = spelt_questions(headings, self._defaults)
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
            elif question := self.finder.find(version, heading, taken):
                if (other := taken.setdefault(question, name)) != name:
                    message = _("Both {first} and {second} are question {number}. Keep one.")
                    named = {"first": quoted(other), "second": quoted(name)}
                    raise InputError(message.format(number=question.number, **named))
                self._asked.add(question[:2])
                columns.append(_Column(name, question.number, question))
            elif heading.hand and self.finder.find("", heading):
                columns.append(_Column(name, None, _not_on_sheet(name, version)))
            elif heading.hand:
                self._unlisted[heading.hand] += _AS_A_HEADING
        if not columns:
            raise InputError(sentences(_not_on_sheet(sections[section][0][0], ""), other_sheet()))
        expected = headings.questions if len(sections) == 1 else sections[section]
        self._name_unused(headings, expected, {column.name for column in columns})
        return columns

    def _name_unused(
        self, headings: Headings, questions: Iterable[tuple[str, Heading]], used: Container[str]
    ) -> None:
        message = _("The column {name} matches no question, so it is not marked.")
        for name in [*dict(questions), *headings.of_kind("unused")]:
            if name not in used and not name.startswith("("):
                self._notes[message.format(name=quoted(name))] = None

    def answer_in(self, record: Record) -> AnswerCell:
        """That of a row of a long file."""
        if not record.roles:
            writer = self.writers.of(record)
            return AnswerCell(record, writer, "", None, self.note(record, record.fault), None)
        roles, headings = record.roles, headings_about_pupil(record)
        version, writer = self._version(record, headings), self.writers.of(record)
        pupil = writer.pupil
        cell = unguarded(cell_at(record.row, roles.answer))
        try:
            heading, label = _read_question(record.row, roles)
        except InputError as error:  # a pattern found no cards
            heading, label, record = Heading(), "", record._replace(fault=str(error))
        if record.fault:
            question: Question | str = record.fault
        elif self.finder:
            question = self._sheet_question(self.finder, version, heading, label, headings, pupil)
        else:
            question = self._own_question(record, heading, pupil)
        if isinstance(question, str):
            fault = self.note(record, question)
            return AnswerCell(record, writer, version, heading.number, fault, cell, roles.answer)
        writer = self.writers.of(record, question.number)
        version = question.version if self.finder else ""
        return AnswerCell(record, writer, version, question.number, question, cell, roles.answer)

    def _sheet_question(
        self, finder: Finder, version: str, heading: Heading, label: str, headings: Headings,
        pupil: Pupil,
    ) -> Question | str:  # fmt: skip
        fault = finder.fault_of(version, heading)
        if fault and not headings.of_kind("version"):
            raise InputError(fault)
        if fault or (question := finder.find(version, heading, self._done[pupil])) is None:
            if heading.hand and not finder.find("", heading):
                self._unlisted[heading.hand] += 1
            return fault or _not_on_sheet(label, version)
        self._asked.add(question[:2])
        self._done[pupil].add(question)
        return question

    def _own_question(self, record: Record, heading: Heading, pupil: Pupil) -> Question | str:
        roles = record.roles
        cells = puzzle_cells(record.row, roles)
        if roles.about:  # its cell is a question's whole text
            if heading.hand is None:
                message = _("The heading {name} does not spell out a hand.")
                raise InputError(
                    sentences(message.format(name=quoted(cells.numbers)), needs_worksheet())
                )
            cells = PuzzleSpec(heading.hand, heading.target)
        try:
            puzzle = read_cells(cells, *self._defaults)
        except InputError as error:
            return str(error)
        is_numbered = roles.question and roles.question not in roles.hand
        label = name_key(record.row[roles.question]) if is_numbered else ""
        return self._own_questions.find(puzzle, label, pupil)

    def _version(self, record: Record, headings: Headings) -> str:
        columns = headings.of_kind("version") if self.finder else []
        stated = read_version(record.row[columns[0]]) if columns else ""
        return stated or (self._assumed.get(record.place, "") if self._assumed else "")

    def note(self, record: Record, message: str) -> str:
        self._notes[record.about(message)] = None
        return message


def _is_unanswered(cell: object) -> bool:
    return is_no_answer(cell) and tick_in(cell) is None


def _read_question(row: Row, roles: Roles) -> tuple[Heading, str]:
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
    heading = Heading(number, None if roles.about else hand or None, target)
    return heading, hand or label or str(target)


def _not_on_sheet(label: str, version: str) -> str:
    if version:
        return _("{name} is not in version {letter}.").format(name=quoted(label), letter=version)
    return _("{name} is not on the worksheet.").format(name=quoted(label))


def other_sheet() -> str:
    return _("Check that {control} is the sheet that they answered.").format(
        control=control("worksheet")
    )
