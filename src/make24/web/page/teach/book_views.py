"""What the page shows of a class book."""

from typing import TypedDict
from urllib.parse import parse_qsl, urlencode

from make24.engine.analysis.techniques import names
from make24.engine.model.budget import Budget
from make24.engine.model.randomness import fresh_seed
from make24.language import _, enumerated
from make24.teaching.book.editing import last_action
from make24.teaching.book.entries import REMOVED
from make24.teaching.book.insight import History, Missed, histories, most_missed, trend_name
from make24.teaching.book.marks import lesson_notes, marks_of
from make24.teaching.book.parts import KeptPaper, Pupil, Row
from make24.teaching.book.placing import writer_of
from make24.teaching.book.register import Register
from make24.teaching.lesson import TIERS, hinted_note
from make24.teaching.paper.next_sheet import next_sheet_fields
from make24.teaching.paper.reports import unprintable_reports
from make24.web.page.teach.marks_view import MarksView, marks_view
from make24.web.page.teach.shelf import Change, change_of

_MOST_OFFERED, _MOST_WAITING_SHOWN = 3, 200
# What the next sheet keeps from the teacher's form.
_LOOKS = ("style", "paper", "lang", "no_stars", "duplex", "qr", "no_hints")


class _LessonLabel(TypedDict):
    id: str
    title: str
    date: str


class _PaperView(TypedDict):
    id: str
    name: str
    score: str
    pupil: str
    state: str  # "counted", "other", "waiting" or "removed"


class _WaitingView(TypedDict):
    id: str
    name: str
    about: str
    likely: list[tuple[str, str]]


class _About(TypedDict):
    name: str
    is_removed: bool
    everyone: list[tuple[str, str]]  # each pupil's id and name
    lessons: list[_LessonLabel]
    waiting: list[_WaitingView]
    last: Change | None


class _PupilView(TypedDict):
    id: str
    name: str
    own_name: str
    has_left: bool
    scores: list[str]  # a dash if she is missing, and nothing if the lesson was not hers
    shares: list[float | None]
    trend: str
    trend_name: str
    tier: str
    missed: list[list[str]]
    hinted: str


class ClassView(_About):
    pupils: list[_PupilView]
    notes: list[str]
    missed: list[list[str]]
    next: str
    tiers: list[list[str]]
    report_notes: list[str]
    spellings: list[tuple[str, str]]
    removed: list[_LessonLabel]


class LessonView(_About):
    lesson: _LessonLabel | None
    marks: MarksView | None
    papers: list[_PaperView]


def class_view(register: Register, form: str) -> ClassView:
    """`form` is the link of the sheet that the teacher made last."""
    pupils, labels, rows = histories(register), register.labels(), register.rows()
    looks = {name: value for name, value in parse_qsl(form[:100_000]) if name in _LOOKS}
    fields = {"v": 1} | next_sheet_fields(register) | looks | {"seed": fresh_seed()}
    present = [each for each in pupils if not each.pupil.has_left]
    spellings = register.directory.spellings.values()
    return {
        **_about(register, labels),
        "pupils": list(map(_pupil_view, pupils)),
        "notes": lesson_notes(register, rows[-1]) if rows else [],
        "missed": _missed_view(most_missed(done for each in pupils for done in each.done)),
        "next": urlencode(fields),
        "tiers": [
            [f"{letter} · {_(name)}", enumerated(p.name for p in present if p.tier == tier) or "–"]
            for letter, (tier, name) in zip("ABC", TIERS.items(), strict=True)
        ],
        "report_notes": unprintable_reports(register),
        "spellings": [(name, labels[pupil]) for name, pupil in spellings if pupil in labels],
        "removed": [_label(row) for row in register.all_rows.values() if row.status == REMOVED],
    }


def _about(register: Register, labels: dict[Pupil, str]) -> _About:
    waiting = register.waiting()[:_MOST_WAITING_SHOWN]
    return {
        "name": register.name,
        "is_removed": register.status == REMOVED,
        "everyone": [(pupil.id, label) for pupil, label in labels.items()],
        "lessons": list(map(_label, register.rows())),
        "waiting": [_waiting_view(register, labels, paper) for paper in waiting],
        "last": change_of(register, last_action(register)),
    }


def _label(row: Row) -> _LessonLabel:
    return {"id": row.id, "title": row.set.title, "date": row.set.date}


def _waiting_view(register: Register, labels: dict[Pupil, str], paper: KeptPaper) -> _WaitingView:
    came, counted = paper.came, paper.row.counted()
    likely = register.directory.likeliest(writer_of(came), labels)[:_MOST_OFFERED]
    # Of two who fit, the one who has no paper yet is the likelier.
    likely.sort(key=lambda pupil: pupil in counted)
    return {
        "id": paper.id,
        "name": came.name or "?",
        "about": paper.about,
        "likely": [(pupil.id, labels[pupil]) for pupil in likely],
    }


def _pupil_view(history: History) -> _PupilView:
    return {
        "id": history.pupil.id,
        "name": history.name,
        "own_name": history.pupil.name,
        "has_left": history.pupil.has_left,
        "scores": [
            _score(paper) if paper else "–" if history.is_missing(row) else ""
            for row, paper in history.papers
        ],
        "shares": [
            paper.correct / paper.total if paper else None for _row, paper in history.papers
        ],
        "trend": history.trend,
        "trend_name": trend_name(history.trend),
        "tier": _("has left") if history.pupil.has_left else _(TIERS[history.tier]),
        "missed": _missed_view(most_missed(history.done)),
        "hinted": hinted_note(sum(paper.hinted for paper in history.done)),
    }


def _score(paper: KeptPaper) -> str:
    return paper.score + ("*" if paper.hinted else "")


def _missed_view(missed: list[Missed]) -> list[list[str]]:
    return [[names().get(name, name), f"{count} / {total}"] for name, count, total in missed]


def lesson_view(register: Register, lesson_id: str, budget: Budget) -> LessonView:
    """Of the latest lesson, unless the book has the one that is named."""
    rows, about = register.rows(), _about(register, register.labels())
    if not rows:
        return {**about, "lesson": None, "marks": None, "papers": []}
    row = next((each for each in rows if each.id == lesson_id), rows[-1])
    title, day, counted = row.set.title, row.set.date, set(row.counted().values())
    marks = marks_of(register, row, budget)
    return {
        **about,
        "lesson": _label(row),
        "marks": marks_view(
            marks, f"{register.name} {title} {day}", f"{register.name} · {row.name}"
        ),
        "papers": [_paper_view(paper, paper in counted) for paper in row.papers.values()],
    }


def _paper_view(paper: KeptPaper, is_counted: bool) -> _PaperView:
    state = "counted" if is_counted else "other" if paper.pupil else "waiting"
    return {
        "id": paper.id,
        "name": paper.came.name or "?",
        "score": _score(paper),
        "pupil": paper.pupil.id if paper.pupil else "",
        "state": "removed" if paper.status == REMOVED else state,
    }
