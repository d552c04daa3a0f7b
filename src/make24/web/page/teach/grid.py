"""A lesson as a grid of pupils by questions, and what the teacher does in it."""

from dataclasses import dataclass
from typing import TypedDict

from make24.engine.model.errors import InputError
from make24.language import _
from make24.play.round.fields import read_fields
from make24.teaching.book.insight import unmarked
from make24.teaching.book.parts import KeptPaper, Pupil, Row
from make24.teaching.book.register import Register
from make24.teaching.book.ticking import Ticker
from make24.teaching.lesson import TIERS, TOTAL, Lesson, Paper

_MOST_TICKS, _LONGEST_SHOWN = 2000, 500


@dataclass
class _Tick:
    do: str = ""
    pupil: str = ""
    place: int = 0
    text: str = ""


def apply_ticks(register: Register, lesson_id: str, ticks: list[object]) -> list[str]:
    """They come several at once if she is quick. One that is refused stops no other."""
    row, faults = register.row(lesson_id), []
    for tick in (read_fields(_Tick(), each) for each in ticks[:_MOST_TICKS]):
        try:
            _apply(Ticker(register, row, register.pupil(tick.pupil)), tick)
        except InputError as error:
            faults.append(str(error))
    return faults


def _apply(ticker: Ticker, tick: _Tick) -> None:
    match tick.do:
        case "all":
            ticker.all_right()
        case "right" | "wrong":
            ticker.set_mark(tick.place, is_right=tick.do == "right")
        case "restore":
            ticker.restore_mark(tick.place)
        case "answer":
            ticker.check_answer(tick.place, tick.text)
        case "total":
            ticker.set_total(tick.text)
        case "absent":
            ticker.set_absent()
        case "present":
            ticker.set_present()
        case "clear":
            ticker.clear()
        case "version":
            ticker.set_version(tick.text)


class GridCell(TypedDict):
    kind: str  # empty if it has no mark
    sign: str
    answer: str
    message: str
    is_word: bool
    is_overruled: bool


class GridRow(TypedDict):
    id: str
    name: str
    version: str
    state: str  # "untouched", "absent", "ticks", "total" or "answers"
    cells: list[GridCell | None]  # None for a question that her paper lacks
    correct: int | None
    total: int


class GridVersion(TypedDict):
    name: str
    letter: str
    questions: list[tuple[int, str]]


class GridView(TypedDict):
    rows: list[GridRow]
    versions: dict[str, GridVersion]
    progress: str
    is_done: bool


_EMPTY = GridCell(kind="", sign="", answer="", message="", is_word=False, is_overruled=False)


def grid_view(register: Register, row: Row, marks: Lesson) -> GridView:
    """`marks` are those that count, with their messages."""
    counted, explained = row.counted(), {paper.pupil_id: paper for paper in marks.papers}
    pupils = register.labels().items()
    rows = [
        _row_view(row, pupil, label, counted.get(pupil), explained.get(pupil.id))
        for pupil, label in pupils
        if pupil in counted or not pupil.has_left
    ]
    return {
        "rows": rows,
        "versions": {
            version.id: {
                "name": _(TIERS[version.tier])
                if version.tier
                else _("Version {letter}").format(letter=version.letter),
                "letter": version.letter,
                "questions": [(each.number, str(each.puzzle)) for each in version.questions],
            }
            for version in row.versions.values()
        },
        "progress": progress_of(register, row),
        "is_done": not unmarked(register, row),
    }


def progress_of(register: Register, row: Row) -> str:
    counted = row.counted()
    absent = sum(1 for p in register.pupils() if row.absent.get(p.id) and p not in counted)
    counts = {"marked": len(counted), "absent": absent, "left": len(unmarked(register, row))}
    return _("Marked: {marked}. Absent: {absent}. Still to mark: {left}.").format(**counts)


def _row_view(
    row: Row, pupil: Pupil, name: str, kept: KeptPaper | None, paper: Paper | None
) -> GridRow:
    version = kept.version if kept else row.version_of(pupil)
    cells: list[GridCell | None] = [_EMPTY] * len(version.questions)
    if kept and paper and paper.word != TOTAL:
        cells = [None] * len(cells)
        for place, mark in zip(kept.came.places, paper.marks, strict=True):
            cells[place] = {
                "kind": mark.kind,
                "sign": mark.sign,
                "answer": mark.text[:_LONGEST_SHOWN],
                "message": mark.message,
                "is_word": mark.is_word,
                "is_overruled": place in kept.changes,
            }
    untouched = "absent" if row.absent.get(pupil.id) else "untouched"
    return {
        "id": pupil.id,
        "name": name,
        "version": version.id,
        "state": (kept.came.word or "answers") if kept else untouched,
        "cells": cells,
        "correct": kept.correct if kept else None,
        "total": kept.total if kept else len(cells),
    }
