"""A class's marks. Files, hand-ins and the class book all give a Lesson with its papers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple
from urllib.parse import unquote_plus

from make24.engine.checking.verdict import Verdict
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.spec import puzzle_of
from make24.grading.columns.questions import Question, Worksheet
from make24.grading.reasons import MARKED_WRONG
from make24.grading.replies.verdicts import BAD_ROW, BLANK
from make24.grading.tables.cells import Row, as_text
from make24.grading.tables.reading import Record
from make24.language import N_, _, sentences
from make24.play.round.links import link_fields, link_to

SIGNS = {"correct": "✓", "wrong": "✗", BLANK: "–", "open": "?"}
HINTED = "✓*"
TICKS, TOTAL = "ticks", "total"
TIERS = {"support": N_("Support"), "core": N_("Core"), "extension": N_("Extension")}
_KINDS = {"correct": "correct", BLANK: BLANK, BAD_ROW: "open", "unknown": "open"}


@dataclass(eq=False)
class LessonQuestion:
    version: str
    number: int
    link: str  # of its puzzle, which is read only when it is needed
    technique: str = ""
    level: int = 0

    @classmethod
    def of(cls, question: Question) -> "LessonQuestion":
        own = cls(question.version, question.number, link_to(question.puzzle))
        own.puzzle = question.puzzle
        return own

    @property
    def hand(self) -> str:
        return unquote_plus(self.link.partition("cards=")[2].partition("&")[0])

    @cached_property
    def puzzle(self) -> Puzzle:
        return puzzle_of(link_fields(self.link) | {"numbers": self.hand.split()})

    @cached_property
    def cells(self) -> Row:
        """As in a question list."""
        return Question(self.version, self.number, self.puzzle).row()


class Origin(NamedTuple):
    """Where an answer stands in a file, and which question the file says that it is for."""

    order: int
    record: Record  # of a wide file, with a pupil's own columns alone
    column: str
    version: str
    number: int | None


class Mark(NamedTuple):
    question: LessonQuestion | None  # None if the answer matches none
    answer: object  # as it was given
    verdict: Verdict
    hints: int = 0  # only a hand-in knows these
    tenths: int = 0
    origin: Origin | None = None
    is_counted: bool = True  # in the totals
    is_word: bool = False  # the teacher's, and not the checker's

    @property
    def version(self) -> str:
        return (
            self.origin.version if self.origin else self.question.version if self.question else ""
        )

    @property
    def number(self) -> int | None:
        return self.question.number if self.question else self.origin and self.origin.number

    @property
    def text(self) -> str:
        return "" if self.answer is None else as_text(self.answer)

    @property
    def kind(self) -> str:
        """One of SIGNS. An open one needs the teacher's eye."""
        return _KINDS.get(self.verdict.reason, "wrong")

    @property
    def is_hinted(self) -> bool:
        return self.hints > 0 and self.verdict.correct

    @property
    def sign(self) -> str:
        return HINTED if self.is_hinted else SIGNS[self.kind]

    @property
    def message(self) -> str:
        hints = _("Hints taken: {count}.").format(count=self.hints)
        return sentences(self.verdict.message, hints if self.hints else "")


@dataclass(eq=False)
class Paper:
    """One hand-in, or one pupil's answers from a file."""

    name: str  # as she wrote it. It is empty if the file names nobody.
    label: str  # that tells it from the lesson's other papers
    marks: list[Mark]
    details: Row = field(default_factory=dict)  # such as her class and her ID
    id: str = ""  # a hash of its content, so that a book takes the same one once
    school_ids: tuple[str, ...] = ()  # her IDs and e-mail addresses, as the file spells them
    group: str = ""  # her class, as the file spells it
    namesake: int = 0  # counts from 1, if the file has several pupils that nothing tells apart
    pupil_id: str = ""  # in a class book, if she played her own named copy
    # TICKS or TOTAL, if it is on the teacher's word. A total does not say which were right.
    word: str = ""
    is_race: bool = False

    @property
    def version(self) -> str:
        return self.marks[0].version

    @cached_property
    def correct(self) -> int:
        return [mark.verdict.reason for mark in self.marks].count("correct")

    @cached_property
    def hinted(self) -> int:
        return sum(mark.is_hinted for mark in self.marks if mark.hints)

    @cached_property
    def total(self) -> int:
        """0 for a pupil who cannot be marked, such as for want of a version.

        A cell that the file has spoilt is no fault of hers, so it is left out.
        """
        return sum(mark.is_counted and mark.verdict.reason != BAD_ROW for mark in self.marks)

    @property
    def score(self) -> str:
        return f"{self.correct} / {self.total}"

    def by_number(self) -> dict[int | None, Mark]:
        """A question of the sheet comes before a stray row with its number."""
        if self.word == TOTAL:
            return {}
        ordered = sorted(self.marks, key=lambda mark: mark.question is not None)
        return {mark.number: mark for mark in ordered}


class Hardness(NamedTuple):
    question: LessonQuestion
    correct: int
    blank: int
    total: int
    mistake: str  # the commonest, if there is any
    times: int


@dataclass(eq=False)
class Lesson:
    title: str
    questions: list[LessonQuestion]
    papers: list[Paper] = field(default_factory=list)
    in_steps: bool = False  # its sheet asks for each step on a line of its own
    code: str = ""  # that the versions of its sheet share, if only hand-ins say what they are
    id: str = ""  # in a class book
    date: str = ""
    tiers: Mapping[str, str] = field(default_factory=dict)  # of each version that has one
    worksheet: Worksheet | None = None  # that it has just been marked against
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # why the marks may be a misreading
    absent: list[Paper] = field(default_factory=list)  # by the teacher's file. They have no marks.

    @classmethod
    def of(cls, sheet: Worksheet) -> "Lesson":
        """Before any paper has come."""
        title = sheet.title or (Path(sheet.name).stem if sheet.is_teachers else sheet.name)
        tiers = {letter: tier for letter, tier in sheet.tiers.items() if tier in TIERS}
        questions = list(map(LessonQuestion.of, sheet.questions))
        own = cls(title, questions, in_steps=sheet.in_steps, id=sheet.lesson_id, tiers=tiers)
        own.worksheet = sheet
        return own

    def versions(self) -> dict[str, list[LessonQuestion]]:
        versions: dict[str, list[LessonQuestion]] = {}
        for question in sorted(self.questions, key=lambda each: (each.version, each.number)):
            versions.setdefault(question.version, []).append(question)
        return versions

    def marks(self) -> Iterator[Mark]:
        """Those that are known one by one."""
        return (mark for paper in self.papers if paper.word != TOTAL for mark in paper.marks)

    @property
    def correct(self) -> int:
        return sum(paper.correct for paper in self.papers)

    @property
    def total(self) -> int:
        return sum(paper.total for paper in self.papers)

    def numbers(self) -> list[int]:
        """Of the questions that were answered."""
        return sorted({mark.question.number for mark in self.marks() if mark.question})

    def right_by_number(self) -> Counter[int | None]:
        return Counter(mark.number for mark in self.marks() if mark.verdict.correct)

    def has_versions(self) -> bool:
        return any(mark.version not in ("", "A") for paper in self.papers for mark in paper.marks)

    def hardest(self) -> list[Hardness]:
        groups = defaultdict(list)
        for mark in self.marks():
            if mark.question and mark.verdict.reason != BAD_ROW:
                groups[mark.question].append(mark)
        rows = []
        for question, marks in groups.items():
            kinds = Counter(mark.kind for mark in marks)
            slips = Counter(m.verdict.message for m in marks if m.kind == "wrong" and not m.is_word)
            slip, times = (slips.most_common(1) or [("", 0)])[0]
            rows.append(Hardness(question, kinds["correct"], kinds[BLANK], len(marks), slip, times))
        return sorted(rows, key=lambda row: row.correct / row.total)

    def mistakes(self) -> list[tuple[int, Mark]]:
        """How often each kind of mistake was made, with an example."""
        wrong = [mark for mark in self.marks() if mark.kind == "wrong" and not mark.is_word]
        examples = {mark.verdict.reason: mark for mark in reversed(wrong)}
        counts = Counter(mark.verdict.reason for mark in wrong)
        return [(count, examples[reason]) for reason, count in counts.most_common()]

    def legend(self) -> str:
        signs = _("{correct} right   {wrong} wrong   {blank} no answer   {open} see the notes")
        hinted = _("{sign} right with a hint").format(sign=HINTED)
        has_hinted = any(paper.hinted for paper in self.papers)
        return signs.format(**SIGNS) + (f"   {hinted}" if has_hinted else "")


def on_word(is_right: bool) -> Verdict:
    if is_right:
        return Verdict("correct", _("Right, on the teacher's word."))
    return Verdict(MARKED_WRONG, _("Wrong, on the teacher's word."))


def tier_of(letter: str, count: int) -> str:
    """Of a version of a sheet with `count` tiers, which rise from A. Any other has none."""
    place = ascii_uppercase.find(letter) if len(letter) == 1 else -1
    if count < 2 or not 0 <= place < count:
        return ""
    return "support" if place == 0 else "extension" if 1 < place == count - 1 else "core"


def hinted_note(count: int) -> str:
    return _("Right with a hint: {count}.").format(count=count) if count else ""
