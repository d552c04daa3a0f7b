"""The puzzles in a file: the rows of a table, or a plain list with one hand to a line."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from make24.engine.dealing.dataset_sampler import read_id
from make24.engine.model.errors import InputError, as_damage, at_line, printable_text
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import CLASSIC
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.hands import reads_as_cards
from make24.engine.notation.lists import LIST_NUMBER, with_clear_numbers
from make24.engine.notation.puzzles import TARGET_MARK
from make24.engine.notation.spec import PuzzleSpec
from make24.engine.vocabulary import VOCABULARY
from make24.grading.columns.attachment import attached_list
from make24.grading.columns.headings import read_heading, read_version
from make24.grading.columns.roles import Choices, Roles, column_called
from make24.grading.columns.rows import puzzle_cells, read_cells
from make24.grading.tables.archives import unpacked_file
from make24.grading.tables.cells import Row, is_blank
from make24.grading.tables.reading import NoHeaderError, Table
from make24.grading.tables.writing import FORMATS
from make24.language import _

LIST_FORMAT = 1  # of a question list

_MOST_LIST_BYTES = 1 << 20
_ITEM = re.compile(rf"\s*(?:[qQ]?{LIST_NUMBER}|\d{{4,5}}[.)] |[-*•] )\s*(?=\S)")
# A mark such as an arrow, or a second cell after one that holds the whole hand.
_TARGET = re.compile(
    TARGET_MARK + r"""|^"?((?:[^,;\t" ]++ ++){2}[^,;\t"]++)"?[,;\t] ?(?=[^,;\t ]+[\s,;]*$)"""
)
_CARD_LETTERS = "".join(name for name in VOCABULARY.card_names if len(name) == 1)
_WORDS = re.compile(rf"(?![atjqk]{{4}}\b)[a-z]{{3}}|[^\W\d_a-z{_CARD_LETTERS}]", re.IGNORECASE)


class Listed(NamedTuple):
    line: int
    cells: PuzzleSpec
    version: str = ""
    question: int | None = None
    tier: str = ""
    ids: tuple[str, ...] = ("", "")  # of the class and the lesson that it was made for


def read_listed_puzzles(
    path: Path, encoding: str | None, say: Callable[[str], None]
) -> Iterator[Listed]:
    """Of a table, a list or a worksheet. `say` hears of lines that were passed over."""
    if path.suffix.lower() == ".pdf":
        with attached_list(path) as attachment:
            yield from read_listed_puzzles(attachment, "utf-8", say)
        return
    with unpacked_file(path) as inside:
        yield from _of_table(Table(inside, Choices(answers=False), encoding), say)


def _of_table(table: Table, say: Callable[[str], None]) -> Iterator[Listed]:
    kind = FORMATS.get(table.path.suffix.lower())
    try:
        for number, row, roles, fault, *_rest in table if kind else ():
            if table.header and table.header.delimiter and len(table.header.names) == 1:
                break  # only a heading, so commas may stand between cards
            if fault or roles is None:
                raise at_line(number, fault)
            if roles.wide:
                spelt = (each for _name, each in roles.wide.questions if each.hand)
                yield from (Listed(1, PuzzleSpec(each.hand, each.target)) for each in spelt)
                return
            yield _read_row(number, row, roles)
        else:
            if kind:
                return
    except NoHeaderError:
        if kind == "parquet":
            raise
    yield from _plain_list(_lines(table, kind), say)


def _read_row(number: int, row: Row, roles: Roles) -> Listed:
    cells = puzzle_cells(row, roles)
    # A released dataset names its rules unless they are the classic ones.
    if str(row.get("id")).startswith("v1:") and not cells.rules:
        cells = cells._replace(rules=CLASSIC.name)
    heading = read_heading(row.get(roles.question)) if roles.question else None
    if heading is None or heading.number is None or roles.question in roles.hand:
        return Listed(number, cells)
    if str(row.get("format") or LIST_FORMAT).removesuffix(".0") != str(LIST_FORMAT):
        raise InputError(_("This question list needs a newer version of make24."))
    columns = (column_called(name, row) for name in VOCABULARY.version_columns)
    version = read_version(next((row.get(column) for column in columns if column), None))
    tier, *ids = (str(row.get(name) or "") for name in ("tier", "class_id", "lesson_id"))
    return Listed(number, cells, version or "A", heading.number, tier, tuple(ids))


def _lines(table: Table, kind: str | None) -> list[tuple[int, str]]:
    if table.path.stat().st_size > _MOST_LIST_BYTES:
        raise InputError(_("A file of hands without a header may be at most 1 MB."))
    if kind == "xlsx":
        from make24.grading.tables.xlsx_reading import sheets

        with sheets(table.path) as book:
            rows = (row for sheet in islice(book.values(), 1) for row in sheet.rows())
            return [
                (number, "\t".join(str(cell) for cell in cells.values() if not is_blank(cell)))
                for number, cells in rows
            ]
    with as_damage(table.path.name), table.opened() as file:
        return list(enumerate(file.read().splitlines(), 1))


def _plain_list(lines: list[tuple[int, str]], say: Callable[[str], None]) -> Iterator[Listed]:
    written = [(n, line.partition("#")[0]) for n, line in lines]
    written = [(n, line) for n, line in written if plain_signs(line).strip(" ,;\"'")]
    while written and _is_heading(written[0][1]):
        say(_("Line {number} was taken for a heading.").format(number=written.pop(0)[0]))
    written = _without_index(written)
    texts = [line for _number, line in written]
    clear = with_clear_numbers(texts)
    # Hands such as 1,2,3,4,5 and 2,2,3,4,5 may count up by chance, so every line must be numbered.
    if clear and clear[0].startswith("1) ") and all(map(str.__ne__, clear, texts)):
        texts = clear
    for (number, _as_typed), line in zip(written, texts, strict=True):
        item = _ITEM.match(line)
        line = line[item.end() if item else 0 :]
        arrow = _TARGET.search(line)
        if own := read_id(line):
            yield Listed(number, own)
        elif arrow:
            hand = arrow[1] or line[: arrow.start()]
            yield Listed(number, PuzzleSpec(hand, line[arrow.end() :].strip(' ,;"\t')))
        else:
            yield Listed(number, PuzzleSpec(line))


def _without_index(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """pandas numbers its rows, and any columns that have no names, from 0."""
    rows = [re.split("[,;\t]", line) for _number, line in lines]
    if len(rows) > 1 and len(rows[0]) > 1 and rows[0] == ["", *map(str, range(len(rows[0]) - 1))]:
        lines, rows = lines[1:], rows[1:]
    elif len(rows) < 3 or any(row[0] != str(n) or not row[1:] for n, row in enumerate(rows)):
        return lines
    return [(n, line[len(row[0]) + 1 :]) for (n, line), row in zip(lines, rows, strict=True)]


def _is_heading(line: str) -> bool:
    """Words, unless most of them are cards: that is a mistyped hand."""

    words = re.findall(r"[^\s,;\"']+", plain_signs(line))
    return bool(_WORDS.search(line)) and 2 * sum(map(reads_as_cards, words)) <= len(words)


def read_excluded(
    paths: Iterable[Path], encoding: str | None, say: Callable[[str], None]
) -> Iterator[tuple[Puzzle, bool]]:
    """The puzzles of these files, each with whether its file names a target."""
    for path in paths:
        try:
            yield from puzzles_of(read_listed_puzzles(path, encoding, say))
        except InputError as error:
            raise InputError(f"{printable_text(path.name)}: {error}") from None


def puzzles_of(listed: Iterable[Listed]) -> Iterator[tuple[Puzzle, bool]]:
    line = 0
    for line, cells, *_numbering in listed:
        try:
            yield read_cells(cells, None, CLASSIC), cells.target is not None
        except InputError as error:
            raise at_line(line, error) from None
    if not line:
        raise InputError(_("The file has no hands. Write one on each line, such as 3 3 8 8."))
