"""A class list as a school keeps it, from a file or from pasted text."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from make24.engine.model.errors import InputError, at_line, damaged, quoted
from make24.grading.tables import separated, text
from make24.grading.tables.writing import FORMATS, format_of
from make24.language import _, control, enumerated, sentences
from make24.teaching.reading.class_list_columns import column_kind, heading_count
from make24.teaching.reading.headed_lists import ClassList, Row, headed_list
from make24.teaching.reading.listed_names import LONGEST_NAME, UNSPACED, ListedPupil, tidy
from make24.teaching.reading.typed_lists import Line, typed_pupils

__all__ = ["MOST_PUPILS", "ClassList", "ListedPupil", "list_text", "read_class_list"]

MOST_PUPILS = 5000
_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 2 * MOST_PUPILS, 500, 5_000_000
_MOST_WORDS = 12 * MOST_PUPILS  # in a list without headings
_ROWS_ABOVE_HEADINGS, _ROWS_ABOVE_A_LONE_HEADING = 50, 5
_MOST_NOTES = 20

PassOver = Callable[[int, str], None]
_T = TypeVar("_T")


def read_class_list(path: Path, encoding: str | None, say: Callable[[str], None]) -> ClassList:
    """`say` hears of each line that is passed over."""
    passed: list[Line] = []

    def pass_over(number: int, line: str) -> None:
        passed.append((number, tidy(line)))

    if FORMATS.get(path.suffix.lower()) not in ("csv", "tsv", "xlsx"):
        message = _("A class list must be a .csv, .tsv, .txt or .xlsx file, and {name} is not.")
        raise InputError(message.format(name=quoted(path.name)))
    if format_of(path) == "xlsx":
        found = _from_workbook(path, pass_over, say)
    else:
        found = _from_text(_text_of(path, encoding, say), pass_over)
    _check(found.pupils)
    for number, line in sorted(passed)[:_MOST_NOTES]:
        message = _("Line {number} names no new pupil, so it is left out: {text}")
        say(message.format(number=number, text=quoted(line)))
    if len(passed) > _MOST_NOTES:
        say(_("In all, {count} lines are left out.").format(count=len(passed)))
    return found._replace(pupils=_without_shared_ids(found.pupils, say))


def list_text(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Text that is read as the same list again."""
    if len(columns) > 1:
        return "\n".join(separated.joined(row, "\t") for row in [columns, *rows])
    names = [row[0] for row in rows]
    plain = "\n".join([*columns, *names])
    with suppress(InputError):
        if [each.cells[0] for each in _from_text(plain, lambda *_line: None).pupils] == names:
            return plain
    return "\n".join([*columns, *map(_in_quotes, names)])


def _in_quotes(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _text_of(path: Path, named: str | None, say: Callable[[str], None]) -> str:
    if path.stat().st_size < 20 and text.is_empty(path.read_bytes()):
        return ""
    encoding = text.encoding_of(path, named, is_json=False)
    try:
        with text.opened(path, encoding) as file:
            content = file.read(_MOST_CHARACTERS + 1)
    except UnicodeError as error:
        raise damaged(path.name, error) from None
    if len(content) > _MOST_CHARACTERS:
        raise _too_long()
    if re.search("[\0\ud800-\udfff]", content):
        message = _("{name} cannot be read as text. Save it as UTF-8.")
        raise InputError(sentences(message.format(name=quoted(path.name)), text.encoding_advice()))
    if not named and "utf" not in encoding and not content.isascii():
        message = _("The file was read as {encoding}. If names look wrong, set {control}.")
        say(message.format(encoding=encoding, control=control("encoding")))
    return content


def _from_text(content: str, pass_over: PassOver) -> ClassList:
    content = re.sub(r"\A(?:sep=.)(?=[\r\n])", "", content)  # a hint for Excel
    numbered = enumerate(io.StringIO(content, newline=None), 1)
    lines = _limited((n, line.rstrip("\n")) for n, line in numbered if line.strip(" \t\n,;"))
    tops = {
        delimiter: _headings(list(islice(_rows(content, delimiter), _ROWS_ABOVE_HEADINGS)))
        for delimiter in separated.DELIMITERS
    }
    delimiter = max(tops, key=lambda each: _rank(tops[each]))
    headings = tops[delimiter]
    if headings and len(headings[1]) > 1:
        rows = _limited(_rows(content, delimiter))
        _check_not_shifted(headings, rows, delimiter)
        return _below(headings, rows, pass_over)
    if not headings and (spaced := _spaced_table(lines)):
        return _below(*spaced, pass_over)
    return _typed(headings, lines, pass_over)


def _rows(content: str, delimiter: str) -> Iterable[Row]:
    number = 1
    for cells, raw in separated.split(io.StringIO(content, newline=None), delimiter):
        row = list(raw.rstrip("\n").split(delimiter) if cells is None else cells)[:_MOST_COLUMNS]
        if any(map(tidy, row)):
            # Canvas indents its row of points.
            row[0] = " " * (len(raw) - len(raw.lstrip(" "))) + row[0].lstrip(" ")
            yield number, row
        number += raw.count("\n")


def _headings(rows: list[Row]) -> Row | None:
    """A title such as "Pupils" may stand above the real headings."""
    best = max(rows[:_ROWS_ABOVE_HEADINGS], key=lambda row: heading_count(row[1]), default=None)
    if best is None or not (count := heading_count(best[1])):
        return None
    is_lone = count == 1 and len(best[1]) == 1
    return None if is_lone and rows.index(best) > _ROWS_ABOVE_A_LONE_HEADING else best


def _rank(headings: Row | None) -> tuple[int, int]:
    return (heading_count(headings[1]), len(headings[1])) if headings else (0, 0)


def _check_not_shifted(headings: Row, rows: list[Row], delimiter: str) -> None:
    """The comma of "Okoro, Tess" moves every later cell, unless the name is in quotes."""
    first, names = headings
    width = len(names)
    for number, cells in rows if delimiter in ",，" else ():
        if number > first and heading_count(cells) > 1:
            width = len(cells)
        elif number > first and any(map(tidy, cells[width:])):
            message = _(
                "The row has more cells than there are headings. Give each column a heading, "
                "and put quotation marks around a name that holds a comma."
            )
            raise at_line(number, message)


def _spaced_table(lines: list[Line]) -> tuple[Row, list[Row]] | None:
    """Text that is copied from a PDF or a chat has spaces between its columns."""
    padded = rf"(?<!\S)(?=\S\s+\S(?!\S))({UNSPACED.pattern})\s+({UNSPACED.pattern})"
    rows = [(number, line.split()) for number, line in lines]
    headings = _headings(rows)
    if not headings or not all(map(column_kind, headings[1])):
        return None
    width = len(headings[1])
    for place, (number, line) in enumerate(lines):
        if len(rows[place][1]) > width:
            rows[place] = number, re.sub(padded, r"\1\2", line, count=1).split()
    fits = all(len(cells) == width for number, cells in rows if number > headings[0])
    return (headings, rows) if fits else None


def _from_workbook(path: Path, pass_over: PassOver, say: Callable[[str], None]) -> ClassList:
    from make24.grading.tables.xlsx_reading import sheets

    with sheets(path) as book:
        grids = {
            title: [(number, _cells(row)) for number, row in _limited(sheet.filled(()))]
            for title, sheet in book.items()
            if sheet.source.sheet_state == "visible"
        }
    filled = [title for title, rows in grids.items() if rows]
    titles = [title for title in filled if _headings(grids[title])] or filled
    if len(titles) > 1:
        message = _("Several sheets could be the class list: {names}. Keep just one, or paste it.")
        raise InputError(message.format(names=enumerated(map(quoted, titles[:10]))))
    if len(filled) > 1:
        say(_("The class list is read from the sheet {name}.").format(name=quoted(titles[0])))
    rows = grids[titles[0]] if titles else []
    if headings := _headings(rows):
        return _below(headings, rows, pass_over)
    lines = [(n, "\t".join(_in_quotes(c) if "," in c else tidy(c) for c in row)) for n, row in rows]
    return _typed(None, lines, pass_over)


def _cells(row: dict[int, object]) -> list[str]:
    cells = (row.get(column) for column in range(1, min(max(row), _MOST_COLUMNS) + 1))
    return [
        "" if cell is None else str(cell).removesuffix(".0" if isinstance(cell, float) else "")
        for cell in cells
    ]


def _below(headings: Row, rows: list[Row], pass_over: PassOver) -> ClassList:
    for number, cells in rows[: rows.index(headings)]:
        pass_over(number, " ".join(cells))
    return headed_list(headings[1], rows[rows.index(headings) + 1 :], pass_over)


def _typed(heading: Row | None, lines: list[Line], pass_over: PassOver) -> ClassList:
    start, columns = heading or (0, [])
    if sum(len(re.findall(r"\w+", line)) for _number, line in lines) > _MOST_WORDS:
        raise _too_long()
    for number, line in lines:
        if number < start:
            pass_over(number, line)
    pupils = typed_pupils([line for line in lines if line[0] > start], bool(heading), pass_over)
    return ClassList(tuple(columns), pupils, (), ())


def _limited(rows: Iterable[_T]) -> list[_T]:
    found = list(islice(rows, _MOST_ROWS + 1))
    if len(found) > _MOST_ROWS:
        raise _too_long()
    return found


def _too_long() -> InputError:
    message = _("This is too long for a class list, which may have at most {limit} pupils.")
    return InputError(message.format(limit=MOST_PUPILS))


def _check(pupils: list[ListedPupil]) -> None:
    if not pupils:
        raise InputError(_("The class list has no names."))
    if len(pupils) > MOST_PUPILS:
        raise _too_long()
    for pupil in pupils:
        if len(pupil.name) > LONGEST_NAME:
            message = _("The name {name} has more than {limit} characters.")
            raise InputError(message.format(name=quoted(pupil.name), limit=LONGEST_NAME))


def _without_shared_ids(pupils: list[ListedPupil], say: Callable[[str], None]) -> list[ListedPupil]:
    """Twins may have one e-mail address, and it must not give one the marks of the other."""
    counts = Counter(each.casefold() for pupil in pupils for each in pupil.school_ids)
    if shared := [each for each, count in counts.items() if count > 1]:
        message = _("Several pupils have the same ID, so it tells none of them apart: {ids}")
        say(message.format(ids=enumerated(map(quoted, shared[:10]))))
    return [
        pupil._replace(school_ids=tuple(i for i in pupil.school_ids if counts[i.casefold()] == 1))
        for pupil in pupils
    ]
