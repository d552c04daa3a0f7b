"""A book's marks as the school's gradebook takes them back."""

from collections import Counter
from pathlib import Path

from make24.grading.tables import separated
from make24.language import _
from make24.teaching.book.register import Register


def export_rows(register: Register) -> list[list[object]]:
    """The list's identifying columns, and then the number right in each lesson."""
    rows, pupils = register.rows(), register.pupils()
    columns, cells = list(register.list.columns), [register.cells_of(pupil) for pupil in pupils]
    if not columns:
        columns, ids = [_("Name")], [next(iter(pupil.school_ids), "") for pupil in pupils]
        if any(ids):
            columns, cells = (
                [*columns, "ID"],
                [[*own, each] for own, each in zip(cells, ids, strict=True)],
            )
    table: list[list[object]] = [[*columns, *lesson_headings(register)]]
    if register.list.points_row:
        sizes = [max(len(each.questions) for each in row.versions.values()) for row in rows]
        table.append([*register.list.points_row, *sizes])
    counted = [row.counted() for row in rows]
    for pupil, own in zip(pupils, cells, strict=True):
        table.append([*own, *(some[pupil].correct if pupil in some else None for some in counted)])
    return table


def lesson_headings(register: Register) -> list[str]:
    """No two are the same, and none ends in brackets, where Canvas looks for an id."""
    seen, headings = Counter[str](), []
    for row in register.rows():
        seen[heading := f"{row.set.title} {row.set.date}"] += 1
        headings.append(f"{heading} #{seen[heading]}" if seen[heading] > 1 else heading)
    return headings


def write_gradebook_csv(register: Register, path: Path) -> None:
    """With the byte-order mark only where Excel would garble the names without it."""
    rows = export_rows(register)
    is_plain = str(rows).isascii()
    separated.write(path, rows, ",", "utf-8" if is_plain else "utf-8-sig")
