"""Writing a class's marks to a file."""

from pathlib import Path

from make24.engine.analysis.reports import VERDICT_EXAMPLE
from make24.grading.tables.cells import columns_of
from make24.grading.tables.extending import write_extended
from make24.grading.tables.reading import Table
from make24.grading.tables.replacing import replacing
from make24.grading.tables.writing import format_of, write_table
from make24.teaching.marks import Marks


def save_marks(marks: Marks, tables: list[Table], output: Path) -> None:
    """A workbook opens on the grid. Any other format has a row for each answer."""
    if format_of(output) == "xlsx":
        from make24.teaching.workbook import write_marks

        with replacing(output) as draft:
            write_marks(marks, draft)
    elif marks.is_wide:
        rows = marks.long_rows()
        write_table(output, columns_of(rows), [rows], for_excel=True)
    else:
        added = [(mark.answer.record, mark.verdict) for mark in marks.marks]
        write_extended(tables, output, VERDICT_EXAMPLE, [added])
