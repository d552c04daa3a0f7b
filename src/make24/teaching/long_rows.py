"""A lesson's marks with a row for each answer, which `grade` can read again."""

from make24.engine.analysis.reports import verdict_report
from make24.grading.tables.cells import Row, make_room
from make24.language import _
from make24.teaching.lesson import TOTAL, Lesson, Mark, Paper


def answer_cells(mark: Mark) -> Row:
    numbering: Row = {"version": mark.version, "question": mark.number}
    asked = mark.question.cells if mark.question else {}
    return {**numbering, **asked, "answer": mark.answer, **verdict_report(mark.verdict)}


def known_cells(paper: Paper, mark: Mark) -> Row:
    """A total does not say which questions were right, so it has none of an answer's cells."""
    if paper.word != TOTAL or not paper.total:
        return answer_cells(mark)
    score = {"score": paper.correct, "out_of": paper.total}
    return {"version": mark.version, **score, "message": _("A total, on the teacher's word.")}


def listed_marks(paper: Paper) -> list[Mark]:
    """One for each row. A total has one row."""
    return paper.marks[:1] if paper.word == TOTAL else paper.marks


def own_cells(paper: Paper, mark: Mark) -> Row:
    """The columns that came with the answer."""
    if mark.origin:
        return mark.origin.record.row
    return {"name": paper.label, "hints": mark.hints, "seconds": mark.tenths / 10}


def long_rows(lesson: Lesson) -> list[Row]:
    rows = []
    for paper in lesson.papers:
        for mark in listed_marks(paper):
            own = {name: cell for name, cell in own_cells(paper, mark).items() if name != "version"}
            added = known_cells(paper, mark)
            rows.append(dict(zip(make_room(own, added), own.values(), strict=True)) | added)
    return rows
