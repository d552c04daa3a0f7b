"""What the page shows of a class book."""

from typing import TypedDict
from urllib.parse import urlencode

from make24.engine.analysis.techniques import names
from make24.engine.model.budget import Budget
from make24.engine.model.randomness import fresh_seed
from make24.language import _
from make24.play.sets.tasks import on_her_word
from make24.teaching.book.editing import last_action
from make24.teaching.book.entries import REMOVED
from make24.teaching.book.insight import (
    History,
    Missed,
    histories,
    most_missed,
    next_step,
    surname_of,
    trend_name,
)
from make24.teaching.book.marks import lesson_notes, marks_of
from make24.teaching.book.parts import KeptPaper, Pupil, Row
from make24.teaching.book.placing import writer_of
from make24.teaching.book.register import Register
from make24.teaching.lesson import TIERS, hinted_note
from make24.teaching.paper.fields import USUAL_TIERS
from make24.teaching.paper.next_sheet import next_form
from make24.teaching.paper.options import AUTO
from make24.teaching.paper.reports import unprintable_reports
from make24.web.page.teach.grid import GridView, grid_view, progress_of
from make24.web.page.teach.marks_view import MarksView, marks_view
from make24.web.page.teach.shelf import Change, change_of

_MOST_OFFERED, _MOST_WAITING_SHOWN, _MOST_NAMED = 3, 200, 6


class _LessonLabel(TypedDict):
    id: str
    title: str
    date: str
    is_learning: bool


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
    status: str
    everyone: list[tuple[str, str]]  # each pupil's id and name
    lessons: list[_LessonLabel]
    waiting: list[_WaitingView]
    last: Change | None


class _ScoreView(TypedDict):
    text: str  # a dash if she is missing, and nothing if the lesson was not hers
    share: float | None
    tier: str
    about: str


class _PupilView(TypedDict):
    id: str
    name: str
    own_name: str
    surname: str
    has_left: bool
    scores: list[_ScoreView]
    trend: str
    trend_name: str
    tier: str
    pinned: str
    missed: list[list[str]]
    hinted: str


class _NextStep(TypedDict):
    step: str  # "print", "mark" or "return"
    progress: str  # of the latest lesson
    title: str  # of the next
    link: str  # of its form
    has_codes: bool  # the last sheet had QR codes


class ClassView(_About):
    pupils: list[_PupilView]
    notes: list[str]
    missed: list[list[str]]
    next: _NextStep
    report_notes: list[str]
    spellings: list[tuple[str, str]]
    removed: list[_LessonLabel]


class _LearningView(TypedDict):
    pupils: list[tuple[str, int, int]]  # each with her stage and her wins
    notes: list[str]


class LessonView(_About):
    lesson: _LessonLabel | None
    marks: MarksView | None
    grid: GridView | None
    learning: _LearningView | None
    papers: list[_PaperView]


def class_view(register: Register) -> ClassView:
    pupils, labels, rows = histories(register), register.labels(), register.rows()
    spellings = register.directory.spellings.values()
    return {
        **_about(register, labels),
        "pupils": list(map(_pupil_view, pupils)),
        "notes": lesson_notes(register, rows[-1], _MOST_NAMED) if rows else [],
        "missed": _missed_view(most_missed(done for each in pupils for done in each.done)),
        "next": _next_view(register),
        "report_notes": unprintable_reports(register),
        "spellings": [(name, labels[pupil]) for name, pupil in spellings if pupil in labels],
        "removed": [_label(row) for row in register.all_rows.values() if row.status == REMOVED],
    }


def _next_view(register: Register) -> _NextStep:
    rows, form = register.rows(), next_form(register)
    has_codes = bool(form.pop("link", ""))
    if form.get("tiers") == AUTO:  # which the form asks for as its tiers beside a level or a stage
        form |= {"tiers": USUAL_TIERS} | (
            {} if "stage" in form else {"level": form.get("level", "1-5")}
        )
    had = dict.fromkeys(each.hand for row in rows for each in row.lesson().questions)
    form |= {"qr": "1" if has_codes else "", "exclude": "\n".join(had)}
    fields = (
        {"v": 1} | {name: value for name, value in form.items() if value} | {"seed": fresh_seed()}
    )
    return {
        "step": next_step(register),
        "progress": progress_of(register, rows[-1]) if rows else "",
        "title": form["title"],
        "link": urlencode(fields),
        "has_codes": has_codes,
    }


def _about(register: Register, labels: dict[Pupil, str]) -> _About:
    waiting = register.waiting()[:_MOST_WAITING_SHOWN]
    return {
        "name": register.name,
        "status": register.status,
        "everyone": [(pupil.id, label) for pupil, label in labels.items()],
        "lessons": list(map(_label, register.lessons())),
        "waiting": [_waiting_view(register, labels, paper) for paper in waiting],
        "last": change_of(register, last_action(register)),
    }


def _label(row: Row) -> _LessonLabel:
    return {
        "id": row.id,
        "title": row.set.title,
        "date": row.set.date,
        "is_learning": row.is_learning,
    }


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
    pupil = history.pupil
    return {
        "id": pupil.id,
        "name": history.name,
        "own_name": pupil.name,
        "surname": surname_of(pupil),
        "has_left": pupil.has_left,
        "scores": [_score_view(history, row, paper) for row, paper in history.lessons],
        "trend": history.trend,
        "trend_name": trend_name(history.trend),
        "tier": _("has left") if pupil.has_left else _(TIERS[history.tier]),
        "pinned": pupil.pinned,
        "missed": _missed_view(most_missed(history.done)),
        "hinted": hinted_note(sum(paper.hinted for paper in history.done)),
    }


def _score_view(history: History, row: Row, paper: KeptPaper | None) -> _ScoreView:
    if paper is None:
        is_absent = row.absent.get(history.pupil.id)
        lack = _("Absent") if is_absent else _("Not handed in") if history.is_missing(row) else ""
        return {
            "text": _("away") if is_absent else lack and "–",
            "share": None,
            "tier": "",
            "about": lack,
        }
    if row.is_learning:
        return {"text": paper.score, "share": None, "tier": "", "about": on_her_word()}
    about = (
        _("On the teacher's word: {count}.").format(count=paper.word_count)
        if paper.word_count
        else ""
    )
    return {
        "text": _score(paper),
        "share": paper.share,
        "tier": paper.version.tier,
        "about": about,
    }


def _score(paper: KeptPaper) -> str:
    return paper.score + ("*" if paper.hinted else "")


def _missed_view(missed: list[Missed]) -> list[list[str]]:
    return [[names().get(name, name), f"{count} / {total}"] for name, count, total in missed]


def lesson_view(register: Register, lesson_id: str, budget: Budget) -> LessonView:
    """Of the latest lesson, unless the book has the one that is named."""
    rows, about = register.lessons(), _about(register, register.labels())
    empty: LessonView = {
        **about, "lesson": None, "marks": None, "grid": None, "learning": None, "papers": [],
    }  # fmt: skip
    if not rows:
        return empty
    row = next((each for each in rows if each.id == lesson_id), rows[-1])
    title, day, counted = row.set.title, row.set.date, set(row.counted().values())
    # What she has replaced in the grid is of no more use.
    papers = [
        _paper_view(paper, paper in counted)
        for paper in row.papers.values()
        if not (paper.came.word and paper.status == REMOVED)
    ]
    if row.is_learning:
        learning = _learning_view(register, row)
        return {**empty, "lesson": _label(row), "learning": learning, "papers": papers}
    marks = marks_of(register, row, budget)
    marks.notes = lesson_notes(register, row, _MOST_NAMED)
    shown = marks_view(marks, f"{register.name} {title} {day}", f"{register.name} · {row.name}")
    return {
        **empty,
        "lesson": _label(row),
        "marks": shown,
        "grid": grid_view(register, row, marks),
        "papers": papers,
    }


def _learning_view(register: Register, row: Row) -> _LearningView:
    counted = row.counted()
    papers = {name: counted[p].came for p, name in register.labels().items() if p in counted}
    return {
        "pupils": [(name, came.stage, came.wins) for name, came in papers.items()],
        "notes": lesson_notes(register, row, _MOST_NAMED),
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
