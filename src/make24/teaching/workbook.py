"""The marks as a workbook, which opens on a grid of pupils by questions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from make24.engine.model.operators import OPERATORS, WORDS
from make24.engine.model.presets import PRESETS
from make24.grading.reasons import reason_names, reason_text
from make24.grading.tables.cells import Row, columns_of
from make24.grading.tables.xlsx_writing import Rows, Styled, new_workbook
from make24.language import N_, _, codes_are_words, enumerated
from make24.teaching.lesson import TOTAL, Lesson, Mark
from make24.teaching.long_rows import known_cells, listed_marks

_COLOURS = {"correct": "#C6EFCE", "wrong": "#F8B9B4", "blank": "#EDEDED", "open": "#FFE699"}
_HEADING = {"bold": True, "bg_color": "#DDE5E0"}
_WARNING = {"bold": True, "bg_color": "#FFE699", "text_wrap": True, "valign": "top"}
_WARNING_COLUMNS = 12
_CENTRED = {"align": "center"}
_SHARE = _CENTRED | {"num_format": "0%"}
_NARROW = 10  # such a column is centred
_MOST_CHARACTERS = 5000  # of an answer


def write_marks(lesson: Lesson, path: Path) -> None:
    with new_workbook(path) as book:
        for write in (_grid, _answers, _hardest, _mistakes):
            write(book, lesson)
        notes = new_sheet(book, _("Notes"), [(_("Notes"), 110)])
        for note in filter(
            None, (lesson.doubt, str(lesson.worksheet or ""), lesson.legend(), *lesson.notes)
        ):
            notes.add([note])


def new_sheet(book: Any, title: str, columns: Sequence[tuple[str, int]], warning: str = "") -> Rows:
    """Each column has a heading and a width. A warning stands above them."""
    rows = Rows(book, title)
    rows.sheet.freeze_panes(2 if warning else 1, 1)
    rows.sheet.repeat_rows(1 if warning else 0)
    if warning:
        style = book.add_format(_WARNING)
        rows.sheet.merge_range(0, 0, 0, max(len(columns), _WARNING_COLUMNS) - 1, "", style)
        rows.sheet.set_row(0, 20 + len(warning) // 4)
        rows.add([Styled(warning, style)])
    rows.sheet.set_landscape()
    rows.sheet.fit_to_pages(1, 0)
    headings = []
    for place, (heading, width) in enumerate(columns):
        style = _SHARE if heading == "%" else _CENTRED if width <= _NARROW else {"align": "left"}
        rows.sheet.set_column(place, place, width, book.add_format(style))
        headings.append(Styled(heading, book.add_format(style | _HEADING)))
    rows.add(headings)
    return rows


def _grid(book: Any, lesson: Lesson) -> None:
    pupils, numbers, totals = lesson.papers, lesson.numbers(), lesson.right_by_number()
    details = columns_of(each.details for each in pupils)
    versions = [(_("Version"), 9)] if lesson.has_versions() else []
    longest = max((len(each.label.encode()) for each in pupils), default=0)
    front = [
        (_("Name"), min(max(longest + 2, 20), 60)),
        *((name, 14) for name in details),
        *versions,
    ]
    back = [(_("Correct"), 10), (_("Out of"), 9), ("%", 7)]
    rows = new_sheet(
        book, _("Marks"), [*front, *((str(number), 4) for number in numbers), *back], lesson.doubt
    )
    styles = {kind: book.add_format(_CENTRED | {"bg_color": c}) for kind, c in _COLOURS.items()}
    for each in pupils:
        cells = {n: Styled(mark.sign, styles[mark.kind]) for n, mark in each.by_number().items()}
        who = [
            each.label,
            *map(each.details.get, details),
            *([each.version] if versions else []),
        ]
        score = (
            [each.correct, each.total, each.correct / each.total]
            if each.total
            else [_("Not marked")]
        )
        rows.add([*who, *map(cells.get, numbers), *score])
    label, count, share = (book.add_format(_HEADING | style) for style in ({}, _CENTRED, _SHARE))
    correct, total = lesson.correct, lesson.total
    sums = [*[None] * (len(front) - 1), *map(totals.__getitem__, numbers), correct, total]
    cells_of_sums = (Styled(each, count) for each in sums)
    rows.add(
        [
            Styled(_("Total"), label),
            *cells_of_sums,
            Styled(correct / total if total else None, share),
        ]
    )


def _answers(book: Any, lesson: Lesson) -> None:
    """Under the headings of a long file, so that it can be marked again."""
    answers = [
        {"name": paper.label}
        | _in_words(known_cells(paper, mark))
        | ({} if paper.word == TOTAL else {"answer": _shown(mark), "message": mark.message})
        for paper in lesson.papers
        for mark in listed_marks(paper)
    ]
    widths = {"name": 20, "cards": 18, "allow": 20, "answer": 30, "reason": 18, "message": 90}
    needless = ("correct",) if lesson.has_versions() else ("correct", "version")
    names = [name for name in columns_of(answers) if name not in needless]
    rows = new_sheet(
        book,
        _("Answers"),
        [(_(name) if name in _HEADINGS else name, widths.get(name, _NARROW)) for name in names],
    )
    rows.sheet.autofilter(0, 0, len(answers), len(names) - 1)
    for answer in answers:
        rows.add(map(answer.get, names))


# The headings of the Answers sheet. In each language, they are among those that `grade` reads.
_HEADINGS = (
    N_("name"), N_("version"), N_("question"), N_("cards"), N_("target"), N_("rules"), N_("ops"),
    N_("allow"), N_("in_order"), N_("faces"), N_("answer"), N_("reason"), N_("message"),
)  # fmt: skip


def _in_words(row: Row) -> Row:
    if codes_are_words() or "reason" not in row:
        return row
    labels = {"reason": reason_text(row["reason"])}
    if "rules" in row:
        labels["rules"] = _(PRESETS[row["rules"]].label)
    if "allow" in row:
        labels["allow"] = enumerated(_(OPERATORS[WORDS[w]].label) for w in row["allow"].split(","))
    return row | labels | ({"in_order": _("yes")} if "in_order" in row else {})


def _hardest(book: Any, lesson: Lesson) -> None:
    columns = [
        (_("Question"), 10), (_("Version"), 9), (_("Cards"), 26), (_("Correct"), 9),
        (_("Blank"), 9), (_("Out of"), 9), ("%", 7), (_("Times"), 8), (_("Commonest mistake"), 90),
    ]  # fmt: skip
    rows = new_sheet(book, _("Hardest questions"), columns)
    for question, correct, blank, total, mistake, times in lesson.hardest():
        counts = correct, blank, total, correct / total
        rows.add(
            [
                question.number,
                question.version,
                str(question.puzzle),
                *counts,
                times or None,
                mistake,
            ]
        )


def _mistakes(book: Any, lesson: Lesson) -> None:
    columns = [(_("Mistake"), 34), (_("Times"), 8), (_("Example"), 44), (_("message"), 90)]
    rows = new_sheet(book, _("Commonest mistakes"), columns)
    for count, mark in lesson.mistakes():
        example = f"{mark.question and mark.question.puzzle}: {_shown(mark)}"
        rows.add([reason_names()[mark.verdict.reason], count, example, mark.verdict.message])


def _shown(mark: Mark) -> str | None:
    text = None if mark.answer is None else mark.text
    return text[:_MOST_CHARACTERS] + "…" if text and len(text) > _MOST_CHARACTERS else text
