"""The report for parents: a page for each child, which names no other."""

from itertools import accumulate, pairwise
from typing import TypedDict

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, quoted
from make24.language import _, current, sentences
from make24.teaching.book.insight import History, histories
from make24.teaching.book.parts import KeptPaper, Pupil, Row
from make24.teaching.book.register import Register
from make24.teaching.lesson import TIERS, hinted_note
from make24.teaching.paper.characters import with_boxes
from make24.teaching.paper.home_practice import HomePractice

_LESSONS_LISTED, _LESSONS_COMPARED = 8, 6
_LONGEST_NAME = 60


class ReportsContent(TypedDict):
    template: str
    preview: str
    language: str
    title: str
    class_name: str
    words: dict[str, str]
    pages: list[dict[str, object]]


def reports_content(
    register: Register, budget: Budget, pupil: Pupil | None = None
) -> ReportsContent:
    rows, pupils = register.rows(), _pupils(register, pupil)
    if not pupils or not (pupil or any(row.papers for row in rows)):
        raise InputError(_("The class book has no marks yet."))
    home = HomePractice(rows, budget)
    return {
        "template": "reports",
        "preview": "",
        "language": current.get(),
        "title": _("Report for parents"),
        "class_name": with_boxes(register.name)[:_LONGEST_NAME],
        "words": {
            "about": _(
                "In these puzzles, your child combines a few numbers to make a target. "
                "That practises mental arithmetic and patient trying."
            ),
            "plot": _("Puzzles solved so far"),
            "lessons": _("The latest lessons"),
            "example": _("An example to go through together"),
            "home": _("To try at home"),
            "answers": _("Answers, of which there may be others:"),
        },
        "pages": [_page(each, home) for each in budget.watching(pupils)],
    }


def unprintable_reports(register: Register, pupil: Pupil | None = None) -> list[str]:
    message = _("The fonts cannot print all of {name}. Write it by hand on page {number}.")
    return [
        message.format(name=quoted(each.name), number=number)
        for number, each in enumerate(_pupils(register, pupil), 1)
        if "□" in with_boxes(each.name)
    ]


def _pupils(register: Register, pupil: Pupil | None) -> list[History]:
    """The one who is asked for, or else all who have not left."""
    return [h for h in histories(register) if (h.pupil is pupil if pupil else not h.pupil.has_left)]


def _page(history: History, home: HomePractice) -> dict[str, object]:
    pupil, own = history.pupil, dict(history.own)
    lessons = [
        (row, paper) for row, paper in history.papers if row in own or row.absent.get(pupil.id)
    ]
    harder = [after for before, after in pairwise(history.done) if _is_harder(after, before)]
    absences = sum(not paper and row.absent.get(pupil.id, False) for row, paper in lessons)
    days = [row.set.date for row, paper in lessons if paper]
    return {
        "name": with_boxes(pupil.name)[:_LONGEST_NAME],
        "summary": _summary(history, absences),
        # A share of right answers would fall whenever she moved on to harder work.
        "solved": list(accumulate(paper.correct for paper in history.done)),
        "dates": list(dict.fromkeys(days[:1] + days[-1:])),
        "lessons": [
            _lesson_row(row, paper, pupil, is_harder=paper in harder)
            for row, paper in lessons[-_LESSONS_LISTED:]
        ],
        "home": home.of(history),
    }


def _is_harder(paper: KeptPaper, other: KeptPaper) -> bool:
    tiers, own, others = list(TIERS), paper.version.tier, other.version.tier
    return bool(own and others) and tiers.index(own) > tiers.index(others)


def _summary(history: History, absences: int) -> str:
    papers = history.done
    absent = _("Lessons missed through absence: {count}.").format(count=absences)
    absent = absent if absences else ""
    if not papers:
        is_new = not (history.own or absences) and any(row.papers for row, _own in history.papers)
        welcome = _("Your child has just joined the class. Here are some puzzles to start with.")
        return welcome if is_new else sentences(_("Your child has no marks yet."), absent)
    counts = _("Lessons marked: {done}. Puzzles that were right: {correct} of {total}.").format(
        done=len(papers),
        correct=sum(paper.correct for paper in papers),
        total=sum(paper.total for paper in papers),
    )
    hinted = hinted_note(sum(paper.hinted for paper in papers))
    return sentences(counts, hinted, absent, _progress(history))


def _progress(history: History) -> str:
    """Scores are compared only within one tier."""
    recent = (history.unhurried or history.done)[-_LESSONS_COMPARED:]
    if _is_harder(recent[-1], recent[0]):
        return _("Your child has moved on to harder puzzles.")
    if len({paper.version.tier or "core" for paper in recent}) > 1:
        return _("Some sheets were harder than others, so their scores cannot be compared.")
    return {
        "up": _("The latest lessons went better than those before."),
        "down": _("The latest lessons went less well than those before, and may have been harder."),
        "steady": _("The results are steady."),
    }.get(history.trend, "")


def _lesson_row(row: Row, paper: KeptPaper | None, pupil: Pupil, *, is_harder: bool) -> list[str]:
    """With no paper, the book cannot tell work that is missing from work that is not yet marked."""
    missing = _("Absent") if row.absent.get(pupil.id) else _("No mark")
    harder = _("Harder puzzles than the time before.") if is_harder else ""
    note = sentences(harder, hinted_note(paper.hinted)) if paper else ""
    title = with_boxes(row.set.title)[:_LONGEST_NAME]
    return [row.set.date, title, paper.score if paper else missing, note]
