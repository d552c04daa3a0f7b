"""The Mark tab."""

import base64
from itertools import islice

from make24.grading.class_marks import SIGNS, Mark, Marks, legend, marked, reason_names
from make24.grading.columns import Choices
from make24.grading.hand_lists import listed_puzzles
from make24.grading.questions import read_questions
from make24.grading.replies import LENIENT
from make24.grading.stream import ROWS_LOOKED_AT, Grader, check_hands
from make24.language import _
from make24.notation.puzzles import read_rules
from make24.search import Budget
from make24.tables.cells import as_text
from make24.tables.reading import Table
from make24.web.page.bodies import Body, part, text
from make24.web.page.uploads import uploaded

_MOST_ANSWERS = 50_000
_SECONDS_AN_ANSWER = 2
_MOST_SHOWN, _LONGEST_SHOWN = 10, 500


def mark(body: Body, budget: Budget) -> Body:
    """The grid, or with `download` the workbook in Base64."""
    grader = Grader(None, read_rules(text(body, "rules") or "classic"), LENIENT, _SECONDS_AN_ANSWER)
    questions, notes = None, list[str]()
    if part(body, "worksheet"):
        with uploaded(part(body, "worksheet")) as path:
            questions = read_questions(listed_puzzles(path, None, notes.append), None, grader.rules)
    with uploaded(part(body, "answers")) as path:
        table = Table(path, Choices())
        if not questions:
            check_hands(list(islice(table, ROWS_LOOKED_AT)), grader)
        marks = marked(table, questions, grader, map, budget, _MOST_ANSWERS)
        marks.notes.extend(filter(None, [*notes, table.encoding_note()]))
        if not body.get("download"):
            return _view(marks)
        from make24.grading.class_workbook import write_marks

        write_marks(marks, book := path.with_name("marks.out"))
        return {"workbook": base64.b64encode(book.read_bytes()).decode()}


def _view(marks: Marks) -> Body:
    numbers, totals, has_versions = marks.numbers(), marks.totals(), marks.has_versions()
    correct, total = totals.total(), len(marks.marks)
    headline = _("{correct} of {total} correct ({share})")
    return {
        "headline": headline.format(correct=correct, total=total, share=f"{correct / total:.0%}"),
        "legend": legend(),
        "notes": marks.notes[:100],
        "numbers": numbers,
        "totals": [*map(totals.__getitem__, numbers), f"{correct} / {total}"],
        "pupils": [
            {
                "name": f"{pupil.name} · {pupil.version}" if has_versions else pupil.name,
                "cells": [mark and _cell(mark) for mark in map(pupil.by_number().get, numbers)],
                "total": f"{pupil.correct} / {len(pupil.marks)}",
            }
            for pupil in marks.pupils()
        ],
        "hardest": [
            [f"{version * has_versions}{number}. {puzzle}", f"{right} / {answers}"]
            for (version, number, puzzle), right, _blank, answers, *_slip in marks.hardest()
            if right < answers
        ][:_MOST_SHOWN],
        "mistakes": [
            [reason_names()[mark.verdict["reason"]], count] for count, mark in marks.mistakes()
        ],
    }


def _cell(mark: Mark) -> Body:
    written = "" if mark.answer.cell is None else as_text(mark.answer.cell)
    return {
        "kind": mark.kind,
        "sign": SIGNS[mark.kind],
        "puzzle": mark.puzzle,
        "answer": written[:_LONGEST_SHOWN],
        "message": mark.verdict["message"],
    }
