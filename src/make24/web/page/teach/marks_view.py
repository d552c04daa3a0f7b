"""A lesson's marks as the page shows them."""

from typing import TypedDict

from make24.engine.model.limits import MAX_CARDS_RATED
from make24.grading.reasons import reason_names
from make24.language import _
from make24.play.sets.puzzle_set import PuzzleSet, link_for_class
from make24.teaching.lesson import Hardness, Lesson, Mark
from make24.teaching.paper.slips import unprintable_names

_MOST_SHOWN, _LONGEST_SHOWN, MOST_NOTES = 10, 500, 100


class CellView(TypedDict):
    kind: str
    sign: str
    puzzle: str
    answer: str
    message: str


class PaperRow(TypedDict):
    name: str
    cells: list[CellView | None]
    total: str


class MarksView(TypedDict):
    name: str  # for a file that is made from them
    headline: str
    doubt: str
    source: str
    legend: str
    notes: list[str]
    numbers: list[int]
    totals: list[int | str]
    pupils: list[PaperRow]
    hardest: list[tuple[str, str]]
    hardest_set: str
    slip_notes: list[str]
    mistakes: list[tuple[str, int]]


def marks_view(lesson: Lesson, name: str, source: str) -> MarksView:
    numbers, totals, has_versions = (
        lesson.numbers(),
        lesson.right_by_number(),
        lesson.has_versions(),
    )
    correct, total = lesson.correct, lesson.total
    headline = _("{correct} of {total} correct ({share})")
    missed = [row for row in lesson.hardest() if row.correct < row.total]
    return {
        "name": name,
        "headline": headline.format(
            correct=correct, total=total, share=f"{correct / total:.0%}" if total else "–"
        ),
        "doubt": lesson.doubt,
        "source": source,
        "legend": lesson.legend(),
        "notes": lesson.notes[:MOST_NOTES],
        "numbers": numbers,
        "totals": [*(totals[number] for number in numbers), f"{correct} / {total}"],
        "pupils": [
            {
                "name": f"{each.label} · {each.version}"
                if has_versions and each.version
                else each.label,
                "cells": [mark and _cell(mark) for mark in map(each.by_number().get, numbers)],
                "total": each.score if each.total else _("Not marked"),
            }
            for each in lesson.papers
        ],
        "hardest": [_hard_row(row, has_versions) for row in missed[:_MOST_SHOWN]],
        "hardest_set": _hardest_set(missed),
        "slip_notes": unprintable_names(lesson),
        "mistakes": [
            (reason_names()[mark.verdict.reason], count) for count, mark in lesson.mistakes()
        ],
    }


def _cell(mark: Mark) -> CellView:
    return {
        "kind": mark.kind,
        "sign": mark.sign,
        "puzzle": str(mark.question.puzzle) if mark.question else "",
        "answer": mark.text[:_LONGEST_SHOWN],
        "message": mark.message,
    }


def _hard_row(row: Hardness, has_versions: bool) -> tuple[str, str]:
    question = row.question
    number = f"{question.version if has_versions else ''}{question.number}"
    return f"{number}. {question.puzzle}", f"{row.correct} / {row.total}"


def _hardest_set(missed: list[Hardness]) -> str:
    puzzles = [row.question.puzzle for row in missed]
    playable = [
        p for p in puzzles if p.rules == puzzles[0].rules and len(p.numbers) <= MAX_CARDS_RATED
    ]
    hardest = tuple(dict.fromkeys(playable))[:_MOST_SHOWN]
    return link_for_class(PuzzleSet(hardest, _("Hardest questions"))) if hardest else ""
