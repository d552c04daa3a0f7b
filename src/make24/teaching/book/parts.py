"""The pupils, lessons and papers that a book's entries describe."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

from make24.engine.checking.verdict import Verdict
from make24.engine.model.errors import InputError
from make24.grading.reasons import reason_names
from make24.grading.replies.verdicts import BAD_ROW, BLANK
from make24.language import _
from make24.play.sets.tasks import learnt_text
from make24.teaching.book.entries import (
    CHOSEN,
    REMOVED,
    REPLACED,
    LessonSet,
    MarkSet,
    PaperCame,
    PresenceSet,
    PupilNamed,
)
from make24.teaching.lesson import Lesson, LessonQuestion, Mark

# A book keeps no messages, since they are worked out again in the language of the day.
_VERDICTS = {reason: Verdict(reason, "") for reason in reason_names()}

_LONGEST_SHOWN = 30

Hands = Counter[object]


def hands_of(questions: list[LessonQuestion]) -> Hands:
    return Counter(map(identity_of, questions))


def identity_of(question: LessonQuestion) -> object:
    return question.puzzle.rules, question.puzzle.identity


@dataclass(eq=False)
class Pupil:
    named: PupilNamed
    renamed_from: dict[str, str] = field(default_factory=dict)  # the name before each new one
    presences: list[PresenceSet] = field(default_factory=list)
    papers: dict[str, "KeptPaper"] = field(default_factory=dict)
    status: str = ""
    pinned: str = ""  # her tier, if the teacher has chosen it
    is_only_seen: bool = False  # on papers, and never named by the teacher

    @property
    def id(self) -> str:
        return self.named.pupil

    @property
    def is_shown(self) -> bool:
        """One who came with a wrong file goes when its papers do."""
        is_known = self.status != REMOVED and not self.is_only_seen
        return is_known or any(not paper.is_removed for paper in self.papers.values())

    @property
    def name(self) -> str:
        return self.named.name

    @property
    def school_ids(self) -> list[str]:
        """Those of the list, and then those of her papers."""
        given = (each for paper in self._kept() for each in paper.school_ids)
        return list(dict.fromkeys([*self.named.school_ids, *given]))

    @property
    def groups(self) -> list[str]:
        given = [self.named.group, *(paper.group for paper in self._kept())]
        return list(dict.fromkeys(filter(None, given)))

    def _kept(self) -> list[PaperCame]:
        return [paper.came for paper in self.papers.values() if not paper.is_removed]

    @property
    def has_left(self) -> bool:
        return bool(self.presences) and self.presences[-1].has_left

    def had_left_by(self, row: "Row") -> bool:
        return self.has_left and self.presences[-1].since <= row.at

    def is_expected_at(self, at: float) -> bool:
        earlier = [each for each in self.presences if each.since <= at]
        return not earlier[-1].has_left if earlier else not self.presences


@dataclass(eq=False)
class Version:
    id: str
    letter: str
    tier: str
    questions: list[LessonQuestion]

    @cached_property
    def hands(self) -> Hands:
        return hands_of(self.questions)


@dataclass(eq=False)
class KeptPaper:
    came: PaperCame
    at: int
    row: "Row"
    version: Version
    pupil: Pupil | None = None
    status: str = ""
    decided: int = 0  # when it got its status
    changes: dict[int, MarkSet] = field(default_factory=dict)  # to its marks, by their places
    is_placed: bool = False  # by the teacher
    has_teachers_status: bool = False
    updates: int = 1  # the times that it came, or got a status by itself

    @property
    def id(self) -> str:
        return self.came.paper

    @property
    def is_removed(self) -> bool:
        return REMOVED in (self.status, self.row.status)

    @property
    def marks(self) -> list[Mark]:
        came, none, marks = self.came, [0] * len(self.came.reasons), []
        answers = came.places, came.texts, self.reasons, came.hints or none, came.tenths or none
        for place, text, reason, hints, tenths in zip(*answers, strict=True):
            change = self.changes.get(place)
            is_word = not change.text if change else bool(came.word)
            question, text = self.version.questions[place], (change and change.text) or text
            marks.append(Mark(question, text, _VERDICTS[reason], hints, tenths, is_word=is_word))
        return marks

    @property
    def reasons(self) -> Sequence[str]:
        if not self.changes:
            return self.came.reasons
        pairs = zip(self.came.places, self.came.reasons, strict=True)
        return [self.changes[p].reason if p in self.changes else reason for p, reason in pairs]

    @property
    def word_count(self) -> int:
        """How many of its marks are on the teacher's word."""
        typed = sum(bool(change.text) for change in self.changes.values())
        return (self.total if self.came.word else len(self.changes)) - typed

    @property
    def correct(self) -> int:
        return self.reasons.count("correct")

    @property
    def total(self) -> int:
        """Without the cells that a file has spoilt, until the teacher marks them."""
        return len(self.reasons) - self.reasons.count(BAD_ROW)

    @property
    def share(self) -> float | None:
        return self.correct / self.total if self.total else None

    @property
    def is_blank(self) -> bool:
        return self.reasons.count(BLANK) == self.total

    @property
    def hinted(self) -> int:
        return list(compress(self.reasons, self.came.hints)).count("correct")

    @property
    def score(self) -> str:
        if self.row.is_learning:
            return learnt_text(self.came.stage, self.came.wins)
        return f"{self.correct} / {self.total}"

    @property
    def about(self) -> str:
        """What may help the teacher to tell whose it is."""
        came, first = self.came, next(filter(None, self.came.texts), "")[:_LONGEST_SHOWN]
        return " · ".join(
            filter(None, [*came.school_ids, came.group, self.score, first, self.row.name])
        )

    def rank(self) -> tuple[object, ...]:
        """Of a pupil's papers, the highest counts. The order of their arrival plays no part."""
        hints = sum(self.came.hints)
        chosen = self.decided if self.status == CHOSEN else 0
        stands = self.status != REPLACED
        if self.row.is_learning:
            return chosen, stands, self.came.wins, self.came.stage, self.id
        answered = self.total - self.reasons.count(BLANK)
        # An empty paper has no hints, and must not win by that.
        return chosen, stands, self.correct, answered > 0, -self.hinted, -hints, answered, self.id


@dataclass(eq=False)
class Row:
    """A lesson of the book."""

    set: LessonSet
    at: int
    versions: dict[str, Version] = field(default_factory=dict)
    papers: dict[str, KeptPaper] = field(default_factory=dict)
    status: str = ""
    form: Mapping[str, str] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)  # the id of each pupil's version
    absent: dict[str, bool] = field(default_factory=dict)
    # By pupil, the teacher's marks that her absence took away.
    overruled: dict[str, KeptPaper | None] = field(default_factory=dict)
    is_returned: bool = False

    @property
    def id(self) -> str:
        return self.set.lesson

    @property
    def is_learning(self) -> bool:
        return self.set.minutes > 0

    def _check_hands(self) -> None:
        if self.is_learning:
            raise InputError(_("A lesson of Learn has no hands to print or mark."))

    def version_of(self, pupil: Pupil) -> Version:
        """The one that she was given, or else the core."""
        self._check_hands()
        usual = list({version.letter: version for version in self.versions.values()}.values())
        core = next((version for version in usual if version.tier == "core"), usual[0])
        return self.versions.get(self.given.get(pupil.id, ""), core)

    @property
    def name(self) -> str:
        return f"{self.set.title} ({self.set.date})"

    @property
    def held_at(self) -> float:
        """When its first paper came. Whoever was in the class then is expected at it."""
        return next((paper.at for paper in self.papers.values()), math.inf)

    def kept(self) -> list[KeptPaper]:
        return [paper for paper in self.papers.values() if paper.status != REMOVED]

    def waiting(self) -> list[KeptPaper]:
        return [paper for paper in self.kept() if not paper.pupil and paper.status != REPLACED]

    def counted(self) -> dict[Pupil, KeptPaper]:
        counted: dict[Pupil, KeptPaper] = {}
        for paper in self.kept():
            if paper.pupil:
                other = counted.setdefault(paper.pupil, paper)
                if other is not paper and paper.rank() > other.rank():
                    counted[paper.pupil] = paper
        return counted

    def lesson(self) -> Lesson:
        """Without papers. A version that a correction has left unused is not part of it."""
        self._check_hands()
        used = {paper.version for paper in self.counted().values()}
        latest = {version.letter: version for version in self.versions.values()}
        versions: dict[str, Version] = {}
        for version in self.versions.values():
            if version in used or latest[version.letter] is version:
                letter = version.letter
                while letter in versions:
                    letter += "′"
                versions[letter] = version
                for question in version.questions:
                    question.version = letter
        own = self.set
        return Lesson(
            own.title,
            [question for version in versions.values() for question in version.questions],
            in_steps=own.in_steps,
            code="" if own.is_whole else own.code,
            id=own.lesson,
            date=own.date,
            tiers={letter: version.tier for letter, version in versions.items() if version.tier},
        )
