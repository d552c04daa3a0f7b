"""A class's marks, and the tables that a teacher reads them in."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import NamedTuple

from make24.grading.class_answers import Answer, Collector
from make24.grading.columns import column_called, holds_replies
from make24.grading.questions import Question
from make24.grading.stream import BAD_ROW, BLANK, Grader, Task, graded
from make24.grading.summary import Summary
from make24.language import _
from make24.model.batches import Mapper
from make24.model.errors import InputError
from make24.search import Budget
from make24.tables.cells import Row, make_room
from make24.tables.reading import Record

_BATCH = 50


class Mark(NamedTuple):
    answer: Answer
    verdict: Row
    asked: Row  # the question, as cells

    @property
    def kind(self) -> str:
        """One of SIGNS. An open one needs the teacher's eye."""
        reason = self.verdict["reason"]
        kinds = {"correct": "correct", BLANK: BLANK, BAD_ROW: "open", "unknown": "open"}
        return kinds.get(reason, "wrong")

    @property
    def is_matched(self) -> bool:
        return not isinstance(self.answer.question, str)

    @property
    def puzzle(self) -> str:
        question = self.answer.question
        return "" if isinstance(question, str) else str(question.puzzle)

    def row(self) -> Row:
        """As a row of a long file."""
        numbering = {"version": self.answer.version, "question": self.answer.number}
        return numbering | self.asked | {"answer": self.answer.cell} | self.verdict


SIGNS = {"correct": "✓", "wrong": "✗", BLANK: "–", "open": "?"}


@dataclass
class Pupil:
    name: str
    details: Row
    version: str
    marks: list[Mark] = field(default_factory=list)

    @property
    def correct(self) -> int:
        return sum(mark.verdict["correct"] for mark in self.marks)

    def by_number(self) -> dict[int | None, Mark]:
        """A question of the sheet comes before a stray row with its number."""
        ordered = sorted(self.marks, key=lambda mark: mark.is_matched)
        return {mark.answer.number: mark for mark in ordered}


class Hardness(NamedTuple):
    question: Question
    correct: int
    blank: int
    total: int
    mistake: str  # the commonest, if there is any
    times: int


class Marks(NamedTuple):
    marks: list[Mark]
    notes: list[str]
    is_wide: bool
    name_columns: list[str]

    def pupils(self) -> list[Pupil]:
        pupils: dict[str, Pupil] = {}
        for mark in self.marks:
            _record, name, details, version, *_rest = mark.answer
            if name not in pupils:
                pupils[name] = Pupil(name, details, version)
            pupils[name].marks.append(mark)
        return list(pupils.values())

    def numbers(self) -> list[int]:
        return sorted({mark.answer.number or 0 for mark in self.marks if mark.is_matched})

    def totals(self) -> Counter[int | None]:
        """The right answers to each question number."""
        return Counter(mark.answer.number for mark in self.marks if mark.verdict["correct"])

    def has_versions(self) -> bool:
        return any(mark.answer.version not in ("", "A") for mark in self.marks)

    def hardest(self) -> list[Hardness]:
        groups: defaultdict[Question, list[Mark]] = defaultdict(list)
        for mark in self.marks:
            if not isinstance(mark.answer.question, str):
                groups[mark.answer.question].append(mark)
        rows = []
        for question, marks in groups.items():
            kinds = Counter(mark.kind for mark in marks)
            slips = Counter(mark.verdict["message"] for mark in marks if mark.kind == "wrong")
            slip, times = (slips.most_common(1) or [("", 0)])[0]
            rows.append(Hardness(question, kinds["correct"], kinds[BLANK], len(marks), slip, times))
        return sorted(rows, key=lambda row: row.correct / row.total)

    def mistakes(self) -> list[tuple[int, Mark]]:
        """How often each kind of mistake was made, with an example."""
        wrong = [mark for mark in self.marks if mark.kind == "wrong"]
        examples = {mark.verdict["reason"]: mark for mark in reversed(wrong)}
        counts = Counter(mark.verdict["reason"] for mark in wrong)
        return [(count, examples[reason]) for reason, count in counts.most_common()]

    def summary(self, by: tuple[str, ...]) -> Summary:
        """By pupil, unless other columns are named."""
        by = tuple(map(self._column_about, by))
        summary = Summary(by, estimates=False)
        by_pupil = (
            not by or [column_called(name, self.name_columns) for name in by] == self.name_columns
        )
        for mark in self.marks:
            group = summary.group_of(mark.row() | mark.answer.record.row) if by else None
            summary.count(mark.answer.pupil if by_pupil else group, None, [mark.verdict])
        summary.check_columns()
        return summary

    def _column_about(self, word: str) -> str:
        """A form's heading is a whole question, such as "1. Your name"."""
        own = self.marks[0].answer.record.row
        holding = [name for name in own if word.lower() in name.lower()]
        is_exact = column_called(word, [*own, *self.marks[0].row()])
        return holding[0] if len(holding) == 1 and not is_exact else word

    def long_rows(self) -> list[Row]:
        """For a wide file: each answer after its pupil's own columns."""
        rows = []
        for mark in self.marks:
            own, added = mark.answer.record.row, mark.row()
            own = {name: cell for name, cell in own.items() if name != "version"}
            rows.append(dict(zip(make_room(own, added), own.values(), strict=True)) | added)
        return rows


def marked(
    records: Iterable[Record], questions: list[Question] | None, grader: Grader, run: Mapper,
    budget: Budget, most: int | None = None,
) -> Marks:  # fmt: skip
    collector, answers = Collector(questions, grader), []
    for answer in budget.watching(collector.answers(records)):
        answers.append(answer)
        if most and len(answers) > most:
            message = _("The page marks at most {limit} answers. The command has no limit.")
            raise InputError(message.format(limit=most))
    if not answers:
        raise InputError(_("The file has no answers below its headings."))
    stream = budget.watching((answer.record, _task(answer)) for answer in answers)
    results = chain.from_iterable(graded(stream, grader, run, _BATCH))
    cells_of = cache(_question_cells)
    marks = [
        Mark(answer, verdicts[0], cells_of(answer.question))
        for answer, (_record, (_key, verdicts)) in zip(answers, results, strict=True)
    ]
    notes = collector.notes() + [
        _("Row {number}: {message}").format(number=mark.answer.record.number, **mark.verdict)
        for mark in marks
        if mark.kind == "open" and mark.is_matched
    ]
    return Marks(marks, notes, collector.is_wide, collector.name_columns)


def _task(answer: Answer) -> Task:
    if isinstance(answer.question, str):
        return Task(answer.question)
    column = answer.record.roles and answer.record.roles.answer
    return Task(answer.question.puzzle, [answer.cell], bool(column and holds_replies(column)))


def _question_cells(question: Question | str) -> Row:
    return {} if isinstance(question, str) else question.row()


def reason_names() -> dict[str, str]:
    return {
        "unreadable": _("It cannot be read"),
        "forbidden-operator": _("An operator that is not allowed"),
        "wrong-numbers": _("Not the numbers of the hand"),
        "division-by-zero": _("Division by zero"),
        "forbidden-step": _("A step that is not allowed"),
        "wrong-value": _("The wrong result"),
        "solvable": _("“No solution”, though there is one"),
    }


def legend() -> str:
    return _("{correct} right   {wrong} wrong   {blank} no answer   {open} see the notes").format(
        **SIGNS
    )
