"""What a book shows about each pupil and about the class."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from make24.language import N_, _
from make24.teaching.book.register import Register
from make24.teaching.lesson import Lesson, Paper

TIERS = (N_("Support"), N_("Core"), N_("Extension"))
_RECENT = 3  # lessons
_CLEAR_CHANGE = 0.1
_MOVES_DOWN, _MOVES_UP = 0.5, 0.85  # shares of answers that are right with no hint
_MOST_TECHNIQUES = 3


class Missed(NamedTuple):
    technique: str
    missed: int
    total: int


class History(NamedTuple):
    """One pupil's term."""

    pupil: str
    papers: list[tuple[Lesson, Paper | None]]  # by date

    @property
    def done(self) -> list[tuple[Lesson, Paper]]:
        return [(lesson, paper) for lesson, paper in self.papers if paper]

    @property
    def shares(self) -> list[float | None]:
        return [each.correct / each.total if each else None for _lesson, each in self.papers]

    @property
    def trend(self) -> str:
        """Her latest lessons against as many before them: "up", "down", "steady" or nothing."""
        shares = [share for share in self.shares if share is not None]
        if not (count := min(_RECENT, len(shares) // 2)):
            return ""
        change = fmean(shares[-count:]) - fmean(shares[-2 * count : -count])
        if abs(change) < _CLEAR_CHANGE:
            return "steady"
        return "up" if change > 0 else "down"

    @property
    def tier(self) -> int:
        """A place in TIERS, at most one step from where she last worked."""
        if not (recent := self.done[-_RECENT:]):
            return 1
        lesson, paper = recent[-1]
        tier, letters = 1, _tier_letters(lesson)
        if paper.version in letters:
            tier, recent = letters.index(paper.version), recent[-1:]
        share = fmean((each.correct - each.hinted) / each.total for _lesson, each in recent)
        if share >= _MOVES_UP:
            return min(tier + 1, len(TIERS) - 1)
        return max(tier - 1, 0) if share < _MOVES_DOWN else tier


def _tier_letters(lesson: Lesson) -> list[str]:
    """Versions are tiers if each is clearly harder than the one before."""
    levels = {
        letter: fmean(question.level for question in version)
        for letter, version in lesson.versions().items()
    }
    letters = ["A", "B", "C"]
    is_rising = all(harder - easier >= 0.5 for easier, harder in pairwise(levels.values()))
    return letters if len(levels) > 1 and set(levels) <= set(letters) and is_rising else []


def histories(register: Register) -> list[History]:
    return [
        History(pupil, [(row.lesson, row.counted(pupil)) for row in register.rows])
        for pupil in register.pupils
    ]


def most_missed(papers: Iterable[tuple[Lesson, Paper]]) -> list[Missed]:
    """By share, drawn towards a half so that one miss in one try does not lead."""
    totals, misses = Counter[str](), Counter[str]()
    for _lesson, paper in papers:
        marks = [(m.question.technique, m.verdict.reason) for m in paper.marks if m.question]
        totals.update([technique for technique, _reason in marks])
        misses.update([technique for technique, reason in marks if reason != "correct"])
    found = [Missed(name, count, totals[name]) for name, count in misses.items() if name and count]
    found.sort(key=lambda each: -(each.missed + 1) / (each.total + 2))
    return found[:_MOST_TECHNIQUES]


def trend_name(trend: str) -> str:
    return {"up": _("Rising"), "down": _("Falling"), "steady": _("Steady"), "": ""}[trend]


def book_report(register: Register) -> dict[str, Any]:
    def score(paper: Paper | None) -> dict[str, int] | None:
        return {"correct": paper.correct, "total": paper.total} if paper else None

    return {
        "lessons": [{"title": row.lesson.title, "date": row.lesson.date} for row in register.rows],
        "pupils": [
            {
                "name": each.pupil,
                "scores": [score(paper) for _lesson, paper in each.papers],
                "hinted": [paper and paper.hinted for _lesson, paper in each.papers],
            }
            for each in histories(register)
        ],
    }
