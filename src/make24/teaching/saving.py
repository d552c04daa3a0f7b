"""Writing a class's marks to a file."""

from pathlib import Path

from make24.engine.analysis.reports import VERDICT_EXAMPLE, verdict_report
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.tables.cells import columns_of
from make24.grading.tables.extending import write_extended
from make24.grading.tables.replacing import replacing
from make24.grading.tables.writing import format_of, write_table
from make24.teaching.lesson import Lesson
from make24.teaching.long_rows import long_rows


def save_marks(lesson: Lesson, files: AnswerFiles | None, output: Path) -> None:
    """A workbook opens on the grid. Any other format has a row for each answer."""
    if format_of(output) == "xlsx":
        from make24.teaching.workbook import write_marks

        with replacing(output) as draft:
            write_marks(lesson, draft)
    elif files is None or files.roles.wide:
        rows = long_rows(lesson)
        write_table(output, columns_of(rows), [rows], for_excel=True)
    else:
        found = {mark.origin.order: mark for mark in lesson.marks() if mark.origin}
        added = [
            (mark.origin.record, dict(verdict_report(mark.verdict)))
            for _order, mark in sorted(found.items())
            if mark.origin
        ]
        write_extended(files.tables, output, dict(VERDICT_EXAMPLE), [added])
