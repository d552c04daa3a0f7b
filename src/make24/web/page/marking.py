"""The Mark tab."""

import base64
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from make24.grading.answer_files import answer_files
from make24.grading.class_grading import marked
from make24.grading.class_marks import SIGNS, Mark, Marks, legend
from make24.grading.columns import Choices
from make24.grading.questions import Worksheet, read_worksheet
from make24.grading.replies import LENIENT
from make24.grading.stream import Grader
from make24.grading.summary import reason_names
from make24.language import _, control
from make24.model.errors import InputError
from make24.model.presets import preset_of
from make24.model.rules import Rules
from make24.notation.puzzles import read_rules
from make24.search import Budget
from make24.tables.cells import as_text
from make24.tables.nesting import paths_of
from make24.tables.reading import NoHeaderError, Table
from make24.tables.writing import format_of
from make24.tables.xlsx_reading import sheets
from make24.web.page.bodies import Body, part, text
from make24.web.page.controls import ENCODINGS
from make24.web.page.uploads import download_name, is_pdf, uploaded

_MOST_ANSWERS, _MOST_COLUMNS = 50_000, 500
_SECONDS_AN_ANSWER = 2
_MOST_SHOWN, _LONGEST_SHOWN = 10, 500


def mark(body: Body, budget: Budget) -> Body:
    """The grid, or with `download` the workbook in Base64."""
    rules = read_rules(text(body, "rules") or "classic")
    grader, notes = Grader(None, rules, LENIENT, _SECONDS_AN_ANSWER), list[str]()
    worksheet = _worksheet(body, rules, notes)
    rules = worksheet.questions[0].puzzle.rules if worksheet else rules
    columns = [text(body, f"{role}_column") or None for role in ("hand", "answer", "target")]
    choices = Choices(columns[0], columns[1], columns[2], needs_cards=not preset_of(rules).hand)
    with (
        uploaded(part(body, "answers"), "answers") as path,
        answer_files([path], choices, _encoding(body), text(body, "sheet") or None) as files,
    ):
        marks = marked(files, worksheet, grader, map, budget, _MOST_ANSWERS)
        marks.notes.extend([*notes, *files.notes()])
        if not body.get("download"):
            return _view(marks)
        from make24.grading.class_workbook import write_marks

        write_marks(marks, book := path.with_name("marks.out"))
        title = worksheet.title or Path(worksheet.name).stem if worksheet else path.stem
        name = download_name(f"{title} {_('Marks')}", body)
        return {"workbook": base64.b64encode(book.read_bytes()).decode(), "name": f"{name}.xlsx"}


def contents(body: Body, _budget: Budget) -> Body:
    """The sheets and the columns of a file of answers, for the teacher to choose from."""
    with uploaded(part(body, "answers"), "answers") as path:
        titles: list[str] = []
        if format_of(path) == "xlsx":
            with sheets(path) as book:
                titles = list(book)
        # No column has this name, so the table tries every row that could be its header.
        table = Table(path, Choices(answer="\0"), _encoding(body), text(body, "sheet") or None)
        rows = list[tuple[str, ...]]()
        with suppress(NoHeaderError):
            rows = [tuple(paths_of(record.row)) for record in islice(table, 1)]
        headings = max(rows or table.tried, key=_headings_in, default=())
        return {"sheets": titles, "columns": headings[:_MOST_COLUMNS]}


def _headings_in(names: tuple[str, ...]) -> int:
    return sum(not re.fullmatch(r"\(\d+\)", name) for name in names)


def _encoding(body: Body) -> str | None:
    return text(body, "encoding") if text(body, "encoding") in ENCODINGS else None


def _worksheet(body: Body, rules: Rules, notes: list[str]) -> Worksheet | None:
    file = part(body, "worksheet")
    if is_pdf(part(body, "answers")) and not is_pdf(file):
        message = _(
            "The PDF is in the wrong box. It goes under {first}, and the table under {second}."
        )
        raise InputError(message.format(first=control("worksheet"), second=control("answers")))
    if not file:
        return None
    with uploaded(file, "worksheet") as path:
        return read_worksheet(path, None, rules, notes.append)


def _view(marks: Marks) -> Body:
    numbers, totals, has_versions = marks.numbers(), marks.totals(), marks.has_versions()
    correct, total = totals.total(), len(marks.counted())
    headline = _("{correct} of {total} correct ({share})")
    return {
        "headline": headline.format(
            correct=correct, total=total, share=f"{correct / total:.0%}" if total else "–"
        ),
        "doubt": marks.doubt,
        "source": str(marks.worksheet or ""),
        "legend": legend(),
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
