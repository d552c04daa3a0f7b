"""A class's marks, and the tables that a teacher reads them in."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from make24.answer_files.questions import Question, Worksheet
from make24.classroom.answers import Answer
from make24.classroom.pupils import Pupil
from make24.language import _, enumerated
from make24.notation.names import name_key
from make24.replies.verdicts import BAD_ROW, BLANK
from make24.tables.cells import Row, make_room


class Mark(NamedTuple):
    answer: Answer
    verdict: Row
    asked: Row  # the question, as cells
    is_counted: bool  # in the totals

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


class PupilMarks(NamedTuple):
    pupil: Pupil
    marks: list[Mark]

    @property
    def version(self) -> str:
        return self.marks[0].answer.version

    @property
    def correct(self) -> int:
        return sum(mark.verdict["correct"] for mark in self.marks)

    @property
    def total(self) -> int:
        """0 for a pupil who cannot be marked, such as for want of a version."""
        return sum(mark.is_counted for mark in self.marks)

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
    worksheet: Worksheet | None
    doubt: str = ""

    def pupils(self) -> list[PupilMarks]:
        groups = defaultdict(list)
        for mark in self.marks:
            groups[mark.answer.pupil].append(mark)
        return [PupilMarks(pupil, marks) for pupil, marks in groups.items()]

    def counted(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.is_counted]

    def unmarked(self) -> list[str]:
        return [str(each.pupil) for each in self.pupils() if not each.total]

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

    def long_rows(self) -> list[Row]:
        """For a wide file: each answer after its pupil's own columns."""
        rows = []
        for mark in self.marks:
            own, added = mark.answer.record.row, mark.row()
            own = {name: cell for name, cell in own.items() if name != "version"}
            rows.append(dict(zip(make_room(own, added), own.values(), strict=True)) | added)
        return rows


def legend() -> str:
    return _("{correct} right   {wrong} wrong   {blank} no answer   {open} see the notes").format(
        **SIGNS
    )


def absentees(marks: Marks, class_list: str) -> list[str]:
    """Notes on who is missing. The list has a name on each line, or commas between them."""
    lines = [line for line in class_list.splitlines() if line.strip()]
    names = lines if len(lines) > 1 else re.split("[,，、;；\t]", class_list)
    listed = {name_key(name): " ".join(name.split()) for name in map(_without_number, names)}
    listed.pop("", None)
    present = {name_key(each.pupil.name): each.pupil.name for each in marks.pupils()}
    missing = [name for key, name in listed.items() if key not in present]
    strangers = [name for key, name in present.items() if key not in listed]
    if not listed:
        return []
    notes = [
        _("Missing: {names}.").format(names=enumerated(missing))
        if missing
        else _("Everyone on the class list is here.")
    ]
    if strangers:
        notes.append(_("Not on the class list: {names}.").format(names=enumerated(strangers)))
    return notes


def _without_number(name: str) -> str:
    """A register numbers its pupils, as in "12. Mei"."""
    return re.sub(r"^\s*\d+[\s.)、．]+(?=\D)", "", name)
