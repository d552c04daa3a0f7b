"""A class's marks as the page shows them, from a file or from a class book."""

from make24.engine.model.limits import MAX_CARDS_RATED
from make24.grading.reasons import reason_names
from make24.grading.tables.cells import as_text
from make24.language import _
from make24.play.sets.puzzle_set import PuzzleSet, link_for_class
from make24.teaching.marks import Mark, Marks, legend
from make24.teaching.paper.slips import unprintable_names
from make24.web.page.bodies import Body

_MOST_SHOWN, _LONGEST_SHOWN = 10, 500


def marks_view(marks: Marks) -> Body:
    numbers, totals, has_versions = marks.numbers(), marks.totals(), marks.has_versions()
    correct, total = totals.total(), len(marks.counted())
    headline = _("{correct} of {total} correct ({share})")
    return {
        "headline": headline.format(
            correct=correct, total=total, share=f"{correct / total:.0%}" if total else "–"
        ),
        "doubt": marks.doubt,
        "source": str(marks.worksheet or ""),
        "legend": legend(marks),
        "notes": marks.notes[:100],
        "numbers": numbers,
        "totals": [*map(totals.__getitem__, numbers), f"{correct} / {total}"],
        "pupils": [
            {
                "name": f"{each.pupil} · {each.version}"
                if has_versions and each.version
                else str(each.pupil),
                "cells": [mark and _cell(mark) for mark in map(each.by_number().get, numbers)],
                "total": f"{each.correct} / {each.total}" if each.total else _("Not marked"),
            }
            for each in marks.pupils()
        ],
        "hardest": [
            [f"{version if has_versions else ''}{number}. {puzzle}", f"{right} / {answers}"]
            for (version, number, puzzle), right, _blank, answers, *_slip in marks.hardest()
            if right < answers
        ][:_MOST_SHOWN],
        "hardest_set": _hardest_set(marks),
        "slip_notes": unprintable_names(marks),
        "mistakes": [
            [reason_names()[mark.verdict["reason"]], count] for count, mark in marks.mistakes()
        ],
    }


def _cell(mark: Mark) -> Body:
    written = "" if mark.answer.cell is None else as_text(mark.answer.cell)
    return {
        "kind": mark.kind,
        "sign": mark.sign,
        "puzzle": mark.puzzle,
        "answer": written[:_LONGEST_SHOWN],
        "message": mark.message,
    }


def _hardest_set(marks: Marks) -> str:
    missed = [row.question.puzzle for row in marks.hardest() if row.correct < row.total]
    playable = [
        p for p in missed if p.rules == missed[0].rules and len(p.numbers) <= MAX_CARDS_RATED
    ]
    hardest = tuple(dict.fromkeys(playable))[:_MOST_SHOWN]
    return link_for_class(PuzzleSet(hardest, _("Hardest questions"))) if hardest else ""
