"""A book as a workbook of pupils by lessons."""

from pathlib import Path

from make24.engine.analysis.techniques import names
from make24.grading.tables.xlsx_writing import new_workbook
from make24.language import _, enumerated, sentences
from make24.teaching.book.export import export_rows, lesson_headings
from make24.teaching.book.insight import History, histories, most_missed, trend_name
from make24.teaching.book.parts import KeptPaper
from make24.teaching.book.register import Register
from make24.teaching.lesson import TIERS, hinted_note
from make24.teaching.workbook import new_sheet


def missed_text(history: History) -> str:
    return enumerated(names().get(each.technique, "") for each in most_missed(history.done))


def write_book(register: Register, path: Path) -> None:
    """Scores are numbers, so that a teacher can calculate with them."""
    pupils, lessons = histories(register), [(each, 22) for each in lesson_headings(register)]
    totals = [(_("Correct"), 10), (_("Out of"), 9), ("%", 7)]
    with new_workbook(path) as book:
        # A gradebook reads the first sheet, and would take any other column for a lesson.
        headings, *exported = export_rows(register)
        rows = new_sheet(book, _("Marks"), [(str(heading), 22) for heading in headings])
        for cells in exported:
            rows.add(cells)
        advice = [(_("Trend"), 12), (_("Next tier"), 12), (_("Missed most"), 70)]
        rows = new_sheet(book, _("Term"), [(_("Name"), 24), *lessons, *totals, *advice])
        for each in pupils:
            correct, total = sum(p.correct for p in each.done), sum(p.total for p in each.done)
            scores = [
                paper and f"{paper.score} {_tier(paper)}".strip() for _row, paper in each.papers
            ]
            words = trend_name(each.trend), _(TIERS[each.tier]), missed_text(each)
            rows.add(
                [each.name, *scores, correct, total, correct / total if total else None, *words]
            )
        about = [(_("Name"), 24), (_("Date"), 12), (_("Title"), 30)]
        rows = new_sheet(book, _("Lessons"), [*about, *totals, (_("Notes"), 40), (_("Tier"), 12)])
        for each in pupils:
            for row, paper in each.own:
                lack = _("Absent") if row.absent.get(each.pupil.id) else _("Not handed in")
                cells = _score_cells(paper) if paper else [None, None, None, lack]
                rows.add([each.name, row.set.date, row.set.title, *cells])


def _tier(paper: KeptPaper) -> str:
    return _(TIERS[paper.version.tier]) if paper.version.tier else ""


def _score_cells(paper: KeptPaper) -> list[object]:
    on_word = _("On the teacher's word: {count}.").format(count=paper.word_count)
    notes = sentences(hinted_note(paper.hinted), on_word if paper.word_count else "")
    return [paper.correct, paper.total, paper.share, notes, _tier(paper)]
