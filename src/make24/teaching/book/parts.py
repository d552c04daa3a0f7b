"""The pupils, lessons and papers that a book's entries describe."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

from make24.engine.checking.verdict import Verdict
from make24.grading.reasons import reason_names
from make24.grading.replies.verdicts import BLANK
from make24.teaching.book.entries import (
    CHOSEN,
    REMOVED,
    REPLACED,
    LessonSet,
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

    @property
    def id(self) -> str:
        return self.came.paper

    @property
    def is_removed(self) -> bool:
        return REMOVED in (self.status, self.row.status)

    @cached_property
    def marks(self) -> list[Mark]:
        came, none = self.came, [0] * self.total
        questions = map(self.version.questions.__getitem__, came.places)
        verdicts = map(_VERDICTS.__getitem__, self.reasons)
        return list(
            map(Mark, questions, came.texts, verdicts, came.hints or none, came.tenths or none)
        )

    @property
    def reasons(self) -> Sequence[str]:
        return self.came.reasons

    @property
    def correct(self) -> int:
        return self.reasons.count("correct")

    @property
    def total(self) -> int:
        return len(self.reasons)

    @property
    def is_blank(self) -> bool:
        return self.reasons.count(BLANK) == self.total

    @property
    def hinted(self) -> int:
        return list(compress(self.reasons, self.came.hints)).count("correct")

    @property
    def score(self) -> str:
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

    @property
    def id(self) -> str:
        return self.set.lesson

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
