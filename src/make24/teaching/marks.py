"""A class's marks, and the tables that a teacher reads them in."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from make24.engine.model.errors import quoted
from make24.engine.notation.names import name_key
from make24.grading.columns.pupils import Pupil
from make24.grading.columns.questions import Question, Worksheet
from make24.grading.replies.verdicts import BAD_ROW, BLANK
from make24.grading.tables.cells import Row, make_room
from make24.language import _, enumerated, sentences
from make24.teaching.reading.answers import Answer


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
    def is_hinted(self) -> bool:
        return self.answer.hints > 0 and bool(self.verdict["correct"])

    @property
    def sign(self) -> str:
        return HINTED if self.is_hinted else SIGNS[self.kind]

    @property
    def message(self) -> str:
        hints = _("Hints taken: {count}.").format(count=self.answer.hints)
        return sentences(self.verdict["message"], hints if self.answer.hints else "")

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
HINTED = "✓*"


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
    def hinted(self) -> int:
        return sum(mark.is_hinted for mark in self.marks)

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


def legend(marks: Marks) -> str:
    signs = _("{correct} right   {wrong} wrong   {blank} no answer   {open} see the notes")
    hinted = _("{sign} right with a hint").format(sign=HINTED)
    has_hinted = any(mark.is_hinted for mark in marks.marks)
    return signs.format(**SIGNS) + (f"   {hinted}" if has_hinted else "")


def hinted_note(count: int) -> str:
    return _("Right with a hint: {count}.").format(count=count) if count else ""


def read_class_list(text: str) -> list[str]:
    """It has a name on each line, or commas between them."""
    lines = [line for line in text.splitlines() if line.strip()]
    names = lines if len(lines) > 1 else re.split("[,，、;；\t]", text)
    return [" ".join(name.split()) for name in map(_without_number, names) if name_key(name)]


def absentees(marks: Marks, class_list: str) -> list[str]:
    """Notes on who is missing. A name that is listed twice is two pupils."""
    listed = read_class_list(class_list)
    if not listed:
        return []
    pupils = [each.pupil for each in marks.pupils()]
    present, wanted = (
        Counter(name_key(each.name) for each in pupils),
        Counter(map(name_key, listed)),
    )
    spelling = {name_key(name): name for name in [*(each.name for each in pupils), *listed]}
    missing = [spelling[key] for key in (wanted - present).elements()]
    strangers = [spelling[key] for key in present if key not in wanted]
    unsure = [
        namesakes_note(spelling[key], n) for key, n in wanted.items() if 1 < n <= present[key]
    ]
    notes = [_("Missing: {names}.").format(names=enumerated(missing))] if missing else []
    notes += unsure
    notes = notes or [_("Everyone on the class list is here.")]
    if strangers:
        notes.append(_("Not on the class list: {names}.").format(names=enumerated(strangers)))
    return notes


def namesakes_note(name: str, count: int) -> str:
    message = _(
        "{count} pupils are called {name}, so check whose hand-in is whose. "
        "One of them may be missing."
    )
    return message.format(count=count, name=quoted(name))


def _without_number(name: str) -> str:
    """A register numbers its pupils, as in "12. Mei"."""
    return re.sub(r"^\s*\d+[\s.)、．]+(?=\D)", "", name)
