"""The Mark tab."""

import base64
import re
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from make24.answer_files.columns import Choices
from make24.answer_files.questions import Worksheet, read_worksheet
from make24.answer_files.rows import Defaults
from make24.classroom.hand_ins import HandIn, by_set, name_of
from make24.classroom.marks import SIGNS, Mark, Marks, absentees, legend
from make24.classroom.reasons import reason_names
from make24.game.sets import PuzzleSet
from make24.language import _, control, sentences
from make24.marking.judge import Judge
from make24.marking.marking import Marking
from make24.marking.opening import Reading, open_source
from make24.marking.sources import HandInSource
from make24.model.budget import Budget
from make24.model.errors import InputError
from make24.model.limits import MAX_CARDS_RATED
from make24.model.rules import Rules
from make24.notation.puzzles import read_rules
from make24.replies.final_answer import LENIENT
from make24.tables.cells import as_text
from make24.tables.nesting import paths_of
from make24.tables.reading import NoHeaderError, Table
from make24.tables.writing import format_of
from make24.tables.xlsx_reading import sheets
from make24.web.page.bodies import Body, part, text
from make24.web.page.controls import ENCODINGS
from make24.web.page.uploads import download_name, is_given, is_pdf, uploaded_file
from make24.worksheet.slips import slips_content, unprintable_names

_MOST_ANSWERS, _MOST_COLUMNS = 50_000, 500
_SECONDS_AN_ANSWER = 2
_ROLES = ("hand", "answer", "target")
_MOST_SHOWN, _LONGEST_SHOWN = 10, 500


def mark(body: Body, budget: Budget) -> Body:
    """The grid, or with `download` the workbook in Base64. Any hand-ins come back to be kept."""
    marks, name, hand_ins = _marks(body, budget)
    name = download_name(f"{name} {_('Marks')}", body)
    if body.get("download"):
        from make24.classroom.workbook import write_marks

        with TemporaryDirectory(prefix="make24-") as folder:
            write_marks(marks, book := Path(folder, "marks.out"))
            return {
                "workbook": base64.b64encode(book.read_bytes()).decode(),
                "name": f"{name}.xlsx",
            }
    sets = [
        [key, f"{name_of(some[0].attempt.set)} × {len(some)}"]
        for key, some in by_set(hand_ins).items()
    ]
    return _view(marks) | {"name": name, "sets": sets, "hand_ins": [each.link for each in hand_ins]}


def slips(body: Body, budget: Budget) -> Body:
    """The content of a PDF with a slip for each pupil."""
    return slips_content(_marks(body, budget)[0], budget)


def _marks(body: Body, budget: Budget) -> tuple[Marks, str, list[HandIn]]:
    """The marks, what to call them, and the hand-ins that they were made from."""
    defaults, notes = Defaults(None, read_rules(text(body, "rules") or "classic")), list[str]()
    hand, answer, target = (text(body, f"{role}_column") or None for role in _ROLES)
    reading = Reading(
        _worksheet(body, defaults.rules, notes),
        defaults,
        Choices(hand, answer, target),
        _encoding(body),
        text(body, "sheet") or None,
        text(body, "kept"),
        text(body, "set"),
    )
    with ExitStack() as stack:
        paths = []
        if is_given(part(body, "answers")) or not reading.kept:
            paths.append(stack.enter_context(uploaded_file(part(body, "answers"), "answers")))
        source = stack.enter_context(open_source(paths, reading, budget))
        marking = Marking(source, Judge(defaults, LENIENT, _SECONDS_AN_ANSWER))
        marks = marking.class_marks(budget, _MOST_ANSWERS if source.files else None)
    marks.notes[:0] = absentees(marks, text(body, "class_list"))
    marks.notes.extend((source.files.notes() if source.files else []) + notes)
    sheet = marks.worksheet
    name = sheet.title or sheet.name.removesuffix(".pdf") if sheet else paths[0].stem
    return marks, name, source.hand_ins if isinstance(source, HandInSource) else []


def _hardest_set(marks: Marks) -> str:
    missed = [row.question.puzzle for row in marks.hardest() if row.correct < row.total]
    playable = [
        p for p in missed if p.rules == missed[0].rules and len(p.numbers) <= MAX_CARDS_RATED
    ]
    hardest = tuple(dict.fromkeys(playable))[:_MOST_SHOWN]
    return PuzzleSet(hardest, _("Hardest questions")).link if hardest else ""


def contents(body: Body, _budget: Budget) -> Body:
    """The sheets and the columns of a file of answers, for the teacher to choose from."""
    with uploaded_file(part(body, "answers"), "answers") as path:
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
    with uploaded_file(file, "worksheet") as path:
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
        "sign": SIGNS[mark.kind],
        "puzzle": mark.puzzle,
        "answer": written[:_LONGEST_SHOWN],
        "message": sentences(mark.verdict["message"], _hints_note(mark)),
    }


def _hints_note(mark: Mark) -> str:
    """Only a hand-in knows, and it has no columns."""
    record = mark.answer.record
    hints = record.row.get("hints") if record.roles is None else 0
    return _("Hints taken: {count}.").format(count=hints) if hints else ""
