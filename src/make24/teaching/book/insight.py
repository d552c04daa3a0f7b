"""What a book shows about each pupil and about the class."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

from make24.grading.replies.verdicts import BAD_ROW, BLANK
from make24.language import _
from make24.teaching.book.parts import KeptPaper, Pupil, Row
from make24.teaching.book.register import Register
from make24.teaching.lesson import TIERS, TOTAL

_RECENT, _FEWEST_FOR_A_TREND = 3, 4  # lessons
_CLEAR_CHANGE, _FEWEST_ANSWERS_CHANGED = Fraction(1, 5), 3
_MOVES_DOWN, _MOVES_UP = Fraction(1, 2), Fraction(17, 20)  # shares that are right with no hint
_MOST_TECHNIQUES = 3
_TIERS = list(TIERS)


class Missed(NamedTuple):
    technique: str
    missed: int
    total: int


class History(NamedTuple):
    """One pupil's term."""

    pupil: Pupil
    name: str
    lessons: list[tuple[Row, KeptPaper | None]]  # by date

    @property
    def papers(self) -> list[tuple[Row, KeptPaper | None]]:
        """Of the lessons that give marks."""
        return [(row, paper) for row, paper in self.lessons if not row.is_learning]

    @property
    def done(self) -> list[KeptPaper]:
        return [paper for _row, paper in self.papers if paper and paper.total]

    @property
    def unhurried(self) -> list[KeptPaper]:
        """Without races, whose marks depend on the clock, the device and when she joined."""
        return [paper for paper in self.done if not paper.came.is_race]

    def is_missing(self, row: Row) -> bool:
        """Whether she owes a paper that she lacks. Nobody does before the first has come."""
        return bool(row.papers) and self.pupil.is_expected_at(row.held_at)

    @property
    def own(self) -> list[tuple[Row, KeptPaper | None]]:
        """The lessons that she did or missed."""
        return [(row, paper) for row, paper in self.papers if paper or self.is_missing(row)]

    @property
    def trend(self) -> str:
        """Her latest lessons against as many before them: "up", "down", "steady" or nothing."""
        done = self.unhurried
        if len(done) < _FEWEST_FOR_A_TREND:
            return ""
        count = min(_RECENT, len(done) // 2)
        before, after = done[-2 * count : -count], done[-count:]
        change = _share(after) - _share(before)
        answers = abs(change) * sum(paper.total for paper in after)
        is_clear = abs(change) >= _CLEAR_CHANGE and answers >= _FEWEST_ANSWERS_CHANGED
        step = sum(map(_place, after)) - sum(map(_place, before))
        # Harder work explains fewer right answers, and easier work more.
        if step > 0:
            has_moved_up = _place(after[-1]) > _place(before[-1])
            return "up" if (change > 0 if is_clear else has_moved_up) else "steady"
        if not is_clear or (step < 0 and change > 0):
            return "steady"
        return "up" if change > 0 else "down"

    @property
    def tier(self) -> str:
        """For her next sheet."""
        return self.pupil.pinned or self.suggested_tier

    @property
    def suggested_tier(self) -> str:
        """It is at most one step from where she last worked."""
        if not (recent := self.unhurried[-_RECENT:]):
            return "core"
        place = _place(recent[-1])
        recent = recent[-1:] if recent[-1].version.tier else recent
        share = sum(Fraction(p.correct - p.hinted, p.total) for p in recent) / len(recent)
        step = 1 if share >= _MOVES_UP else -1 if share < _MOVES_DOWN else 0
        return _TIERS[min(max(place + step, 0), len(_TIERS) - 1)]


def _share(papers: list[KeptPaper]) -> Fraction:
    return Fraction(sum(paper.correct for paper in papers), sum(paper.total for paper in papers))


def _place(paper: KeptPaper) -> int:
    return _TIERS.index(paper.version.tier or "core")


def histories(register: Register) -> list[History]:
    rows = [(row, row.counted()) for row in register.lessons()]
    return [
        History(pupil, label, [(row, counted.get(pupil)) for row, counted in rows])
        for pupil, label in register.labels().items()
    ]


def most_missed(papers: Iterable[KeptPaper]) -> list[Missed]:
    """By share, drawn towards a half so that one miss in one try does not lead."""
    totals, misses = Counter[str](), Counter[str]()
    for paper in (each for each in papers if each.came.word != TOTAL):
        techniques = [paper.version.questions[place].technique for place in paper.came.places]
        # In a race, she may never have seen a hand that she left blank.
        untried = {BAD_ROW, BLANK} if paper.came.is_race else {BAD_ROW}
        no_miss, reasons = {"correct", *untried}, paper.reasons
        totals.update(compress(techniques, (reason not in untried for reason in reasons)))
        misses.update(compress(techniques, (reason not in no_miss for reason in reasons)))
    found = [Missed(name, count, totals[name]) for name, count in misses.items() if name and count]
    found.sort(key=lambda each: -Fraction(each.missed + 1, each.total + 2))
    return found[:_MOST_TECHNIQUES]


def surname_of(pupil: Pupil) -> str:
    """For sorting. A name that is one word, as a Chinese one is, begins with its surname."""
    return pupil.named.surname or pupil.name.partition(",")[0].rpartition(" ")[2]


def unmarked(register: Register, row: Row) -> list[Pupil]:
    """Those who are expected at a lesson, and have neither a paper nor an absence."""
    counted, pupils = row.counted(), register.pupils()
    expected = (pupil for pupil in pupils if pupil.is_expected_at(row.held_at))
    return [pupil for pupil in expected if pupil not in counted and not row.absent.get(pupil.id)]


def next_step(register: Register) -> str:
    """What the class's latest lesson needs: "mark", "return", or else "print" for a new one."""
    if not (rows := register.rows()) or (row := rows[-1]).is_returned:
        return "print"
    marked = len(row.counted())
    return "return" if marked and 4 * len(unmarked(register, row)) <= marked else "mark"


def trend_name(trend: str) -> str:
    return {"up": _("Rising"), "down": _("Falling"), "steady": _("Steady"), "": ""}[trend]


def book_report(register: Register) -> dict[str, object]:
    def score(paper: KeptPaper) -> dict[str, object]:
        if paper.row.is_learning:
            return {"stage": paper.came.stage, "wins": paper.came.wins, "on_her_word": True}
        return {"correct": paper.correct, "total": paper.total, "tier": paper.version.tier or None}

    numbers = {row: number for number, row in enumerate(register.lessons(), 1)}
    return {
        "lessons": [{"title": row.set.title, "date": row.set.date} for row in numbers],
        "pupils": [
            {
                "name": each.name,
                "id": next(iter(each.pupil.school_ids), None),
                "has_left": each.pupil.has_left,
                "scores": [paper and score(paper) for _row, paper in each.lessons],
                "hinted": [paper and paper.hinted for _row, paper in each.lessons],
                "on_word": [paper and paper.word_count for _row, paper in each.lessons],
            }
            for each in histories(register)
        ],
        "waiting": [
            {"name": paper.came.name, "lesson": numbers[paper.row], **score(paper)}
            for paper in register.waiting()
        ],
    }
