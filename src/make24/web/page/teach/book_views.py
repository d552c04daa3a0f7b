"""What the page shows of a class book."""

from typing import TypedDict
from urllib.parse import parse_qsl, urlencode

from make24.engine.analysis.techniques import names
from make24.engine.model.budget import Budget
from make24.engine.model.randomness import fresh_seed
from make24.engine.notation.names import name_key
from make24.language import _, enumerated
from make24.teaching.book.insight import TIERS, History, Missed, histories, most_missed, trend_name
from make24.teaching.book.model import papers_of
from make24.teaching.book.register import Register, Row
from make24.teaching.lesson import Paper, hinted_note
from make24.teaching.paper.next_sheet import next_sheet_fields
from make24.teaching.paper.reports import unprintable_reports
from make24.web.page.teach.marks_view import MarksView, marks_view

# What the next sheet keeps from the teacher's form.
_LOOKS = ("style", "paper", "lang", "no_stars", "duplex", "qr", "no_hints")


class _LessonLabel(TypedDict):
    id: str
    title: str
    date: str


class _About(TypedDict):
    name: str
    class_list: str
    listed: list[str]
    everyone: list[str]
    strangers: list[str]
    matches: list[list[str]]
    lessons: list[_LessonLabel]


class _PupilView(TypedDict):
    name: str
    scores: list[str | None]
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


class LessonView(_About):
    lesson: _LessonLabel | None
    marks: MarksView | None
    papers: list[dict[str, str]]


def class_view(register: Register, form: str) -> ClassView:
    """`form` is the link of the sheet that the teacher made last."""
    book, pupils = register.book, histories(register)
    looks = {name: value for name, value in parse_qsl(form[:100_000]) if name in _LOOKS}
    fields = {"v": 1} | next_sheet_fields(book) | looks | {"seed": fresh_seed()}
    tiers = [[each.pupil for each in pupils if each.tier == tier] for tier in range(len(TIERS))]
    return {
        **_about(register),
        "pupils": list(map(_pupil_view, pupils)),
        "notes": register.notes(register.rows[-1]) if register.rows else [],
        "missed": _missed_view(most_missed(done for each in pupils for done in each.done)),
        "next": urlencode(fields),
        "tiers": [
            [f"{letter} · {_(tier)}", enumerated(members) or "–"]
            for letter, tier, members in zip("ABC", TIERS, tiers, strict=True)
        ],
        "report_notes": unprintable_reports(register),
    }


def _about(register: Register) -> _About:
    book = register.book
    typed = {paper.name for lesson in book.lessons for paper in lesson.papers}
    spelling = {name_key(name): name for name in sorted(typed)}
    return {
        "name": book.name,
        "class_list": "\n".join(book.class_list),
        "listed": register.listed,
        "everyone": register.pupils,
        "strangers": register.strangers,
        "matches": [[spelling.get(key, key), pupil] for key, pupil in book.matches.items()],
        "lessons": [
            {"id": lesson.id, "title": lesson.title, "date": lesson.date}
            for lesson, _papers in register.rows
        ],
    }


def _pupil_view(history: History) -> _PupilView:
    return {
        "name": history.pupil,
        "scores": [_score(paper) if paper else None for _lesson, paper in history.papers],
        "shares": history.shares,
        "trend": history.trend,
        "trend_name": trend_name(history.trend),
        "tier": _(TIERS[history.tier]),
        "missed": _missed_view(most_missed(history.done)),
        "hinted": hinted_note(sum(paper.hinted for _lesson, paper in history.done)),
    }


def _score(paper: Paper) -> str:
    return paper.score + ("*" if paper.hinted else "")


def _missed_view(missed: list[Missed]) -> list[list[str]]:
    return [[names().get(name, name), f"{count} / {total}"] for name, count, total in missed]


def lesson_view(register: Register, lesson_id: str, budget: Budget) -> LessonView:
    """Of the latest lesson, unless the book has the one that is named."""
    if not register.rows:
        return {**_about(register), "lesson": None, "marks": None, "papers": []}
    row = next((each for each in register.rows if each.lesson.id == lesson_id), register.rows[-1])
    lesson = row.lesson
    return {
        **_about(register),
        "lesson": {"id": lesson.id, "title": lesson.title, "date": lesson.date},
        "marks": marks_view(
            register.counted(lesson, budget),
            f"{lesson.title} {lesson.date}",
            f"{lesson.title} · {lesson.date}",
        ),
        "papers": _papers_view(register, row),
    }


def _papers_view(register: Register, row: Row) -> list[dict[str, str]]:
    def view(paper: Paper, pupil: str, state: str) -> dict[str, str]:
        about = {"id": paper.id, "name": paper.name, "score": _score(paper)}
        return about | {"pupil": pupil, "state": state}

    kept = [
        view(paper, pupil, "counted" if paper is row.counted(pupil) else "replaced")
        for pupil in register.pupils
        for paper in row.papers.get(pupil, ())
    ]
    return kept + [
        view(paper, "", "removed") for paper in papers_of(row.lesson) if paper.is_removed
    ]
