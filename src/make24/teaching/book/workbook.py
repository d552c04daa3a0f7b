"""A book as a workbook of pupils by lessons."""

from pathlib import Path

from make24.engine.analysis.techniques import names
from make24.grading.tables.xlsx_writing import new_workbook
from make24.language import _, enumerated
from make24.teaching.book.insight import History, histories, most_missed, trend_name
from make24.teaching.book.parts import KeptPaper
from make24.teaching.book.register import Register
from make24.teaching.lesson import TIERS, hinted_note
from make24.teaching.workbook import new_sheet


def missed_text(history: History) -> str:
    return enumerated(names().get(each.technique, "") for each in most_missed(history.done))


def write_book(register: Register, path: Path) -> None:
    """Scores are numbers, so that a teacher can calculate with them."""
    pupils = histories(register)
    lessons = [(f"{row.set.date} {row.set.title}", 22) for row in register.rows()]
    with new_workbook(path) as book:
        totals = [(_("Correct"), 10), (_("Out of"), 9), ("%", 7)]
        advice = [(_("Trend"), 12), (_("Next tier"), 12), (_("Missed most"), 70)]
        rows = new_sheet(book, _("Marks"), [(_("Name"), 24), *lessons, *totals, *advice])
        for each in pupils:
            correct = sum(paper.correct for paper in each.done)
            total = sum(paper.total for paper in each.done)
            scores = [paper and paper.correct for _row, paper in each.papers]
            words = trend_name(each.trend), _(TIERS[each.tier]), missed_text(each)
            share = correct / total if total else None
            rows.add([each.name, *scores, correct, total, share, *words])
        about = [(_("Name"), 24), (_("Date"), 12), (_("Title"), 30)]
        rows = new_sheet(book, _("Lessons"), [*about, *totals, (_("Notes"), 40)])
        for each in pupils:
            for row, paper in each.own:
                rows.add([each.name, row.set.date, row.set.title, *_score_cells(paper)])


def _score_cells(paper: KeptPaper | None) -> list[object]:
    if paper is None:
        return [None, None, None, _("Not handed in")]
    total = paper.total
    return [paper.correct, total, paper.correct / total, hinted_note(paper.hinted)]
