"""The puzzles in a file: the rows of a table, or a plain list with one hand to a line."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date, time, timedelta
from pathlib import Path
from typing import NamedTuple

from make24.files.attachment import attached_list
from make24.files.cells import Row, is_blank, unguarded
from make24.files.columns import Choices, Roles, column_called
from make24.files.headings import read_heading, read_version
from make24.files.nesting import cell_at
from make24.files.reading import NoHeaderError, Table
from make24.files.writing import FORMATS
from make24.language import _
from make24.model.errors import InputError, printable_text, quoted
from make24.model.numbers import Number
from make24.model.puzzle import Puzzle
from make24.model.rules import CLASSIC, Rules
from make24.notation.characters import plain_signs
from make24.notation.hands import read_hand
from make24.notation.puzzles import read_puzzle

LIST_FORMAT = 1  # of a question list

_TIMES = (date, time, timedelta)
_MOST_LIST_BYTES = 1 << 20
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:[,\s]\d{3})+")
_DOTTED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_ITEM = re.compile(
    r"\s*(?:[(（]\d+[)）]|[qQ]?\d+(?:[)）:：]|[.．](?!\d)|、(?!.*、))"
    r"|第\d+[题題][:：]?|[①-⑳]|[-*•] )\s*(?=\S)"
)
_TIGHT_ITEM = re.compile(r"\s*(\d+)[.．,;\t]")
# An arrow, or a second cell after one that holds the whole hand.
_TARGET = re.compile(
    r"→|->|=>|[=＝]"
    r"""|^"?((?:[^,;\t" ]++ ++){2}[^,;\t"]++)"?[,;\t] ?(?=[^,;\t ]+[\s,;]*$)"""
)
_WORDS = re.compile(r"(?![atjqk]{4}\b)[a-z]{3}|[^\W\d_a-z零一二三四五六七八九十]", re.IGNORECASE)


class PuzzleCells(NamedTuple):
    """None leaves a choice to the options."""

    hand: object
    target: object = None
    rules: object = None
    ops: object = None
    allow: object = None
    in_order: object = None
    faces: object = None

    def puzzle(self, target: Number | None, rules: Rules) -> Puzzle:
        refuse_date(self.hand)
        goal = target if self.target is None else _ungrouped(self.target)
        return read_puzzle(self.hand, goal, self.rules or rules, *self[3:])


def puzzle_cells(row: Row, roles: Roles) -> PuzzleCells:
    hand, settings = roles.hand, roles.settings
    cards = row.get(hand[0])
    if len(hand) > 1 or type(cards) is not list:
        cards = [cell for name in hand if (cell := unguarded(cell_at(row, name))) is not None]
        cards = cards[0] if len(cards) == 1 else cards
    target = settings[0] and cell_at(row, settings[0])
    target = target if type(target) is int else unguarded(target)
    if not any(settings[1:]):
        return PuzzleCells(cards, target)
    return PuzzleCells(
        cards, target, *[name and unguarded(cell_at(row, name)) for name in settings[1:]]
    )


def refuse_date(cell: object) -> None:
    if isinstance(cell, _TIMES):
        message = _("Excel made a date of this cell: {text}. Format it as text and type it again.")
        raise InputError(message.format(text=quoted(cell)))


def _ungrouped(target: object) -> object:
    """A spreadsheet may save 1254 as 1,254 or 1 254, or as 1.254, which is ambiguous."""
    if not isinstance(target, str) or target.isdecimal():
        return target
    if _DOTTED.fullmatch(target.strip()):
        message = _("{text} could be thousands or a decimal. Write it whole or as a fraction.")
        raise InputError(message.format(text=quoted(target)))
    return re.sub(r"[,\s]", "", target) if _GROUPED.fullmatch(target.strip()) else target


class Listed(NamedTuple):
    line: int
    cells: PuzzleCells
    version: str = ""
    question: int | None = None


def listed_puzzles(
    path: Path, encoding: str | None, say: Callable[[str], None]
) -> Iterator[Listed]:
    """Of a table, a list or a worksheet. `say` hears of lines that were passed over."""
    if path.suffix.lower() == ".pdf":
        with attached_list(path) as attachment:
            yield from listed_puzzles(attachment, "utf-8", say)
        return
    table = Table(path, Choices(answers=False), encoding)
    kind = FORMATS.get(path.suffix.lower())
    try:
        for number, row, roles, fault, _size in table if kind else ():
            if table.header and table.header.delimiter and len(table.header.names) == 1:
                break  # only a heading, so commas may stand between cards
            if fault or roles is None:
                raise at_line(number, fault)
            if roles.wide:
                spelt = (each for _name, each in roles.wide.questions if each.hand)
                yield from (Listed(1, PuzzleCells(each.hand, each.target)) for each in spelt)
                return
            yield _listed(number, row, roles)
        else:
            if kind:
                return
    except NoHeaderError:
        if kind == "parquet":
            raise
    yield from _plain_list(_lines(table, kind), say)


def _listed(number: int, row: Row, roles: Roles) -> Listed:
    cells = puzzle_cells(row, roles)
    # A released dataset names its rules unless they are the classic ones.
    if str(row.get("id")).startswith("v1:") and not cells.rules:
        cells = cells._replace(rules=CLASSIC.name)
    heading = read_heading(row.get(roles.question)) if roles.question else None
    if heading is None or heading.number is None or roles.question in roles.hand:
        return Listed(number, cells)
    if str(row.get("format") or LIST_FORMAT).removesuffix(".0") != str(LIST_FORMAT):
        raise InputError(_("This question list needs a newer version of make24."))
    version = read_version(row.get(column_called("version", row) or "版本"))
    return Listed(number, cells, version or "A", heading.number)


def _lines(table: Table, kind: str | None) -> list[str]:
    if table.path.stat().st_size > _MOST_LIST_BYTES:
        raise InputError(_("A file of hands without a header may be at most 1 MB."))
    if kind == "xlsx":
        from make24.files.workbook import sheets

        with sheets(table.path) as book:
            rows = next(iter(book.values())).rows()
            return ["\t".join(str(cell) for cell in row if not is_blank(cell)) for row in rows]
    with table.opened() as file:
        return file.read().removeprefix("\ufeff").splitlines()


def _plain_list(lines: list[str], say: Callable[[str], None]) -> Iterator[Listed]:
    written = [(n, line.partition("#")[0]) for n, line in enumerate(lines, 1)]
    written = [(n, line) for n, line in written if plain_signs(line).strip(" ,;\"'")]
    while written and _is_heading(written[0][1]):
        say(_("Line {number} was taken for a heading.").format(number=written.pop(0)[0]))
    # 1.3 3 4 8 and 1,3,3,4,8 could be hands. Several lines that count up are a numbered list.
    marks = [_TIGHT_ITEM.match(line) for _number, line in written]
    counts_up = [mark and int(mark[1][:9]) for mark in marks] == list(range(1, len(marks) + 1))
    numbered = counts_up and len(marks) > 1
    numbered = numbered and all(len(re.findall(r"\w+", line)) > 4 for _number, line in written)
    for number, line in written:
        item = _ITEM.match(line) or (_TIGHT_ITEM.match(line) if numbered else None)
        line = line[item.end() if item else 0 :]
        arrow = _TARGET.search(line)
        if arrow:
            hand = arrow[1] or line[: arrow.start()]
            yield Listed(number, PuzzleCells(hand, line[arrow.end() :].strip(' ,;"\t')))
        else:
            yield Listed(number, PuzzleCells(line))


def _is_heading(line: str) -> bool:
    """Words, unless most of them are cards: that is a mistyped hand."""

    def is_card(word: str) -> bool:
        try:
            return bool(read_hand(word))
        except InputError:
            return False

    words = re.findall(r"[^\s,;\"']+", plain_signs(line))
    return bool(_WORDS.search(line)) and 2 * sum(map(is_card, words)) <= len(words)


def at_line(number: int, cause: object) -> InputError:
    return InputError(_("Line {number}: {message}").format(number=number, message=cause))


def excluded(
    paths: Iterable[Path], encoding: str | None, say: Callable[[str], None]
) -> Iterator[tuple[Puzzle, bool]]:
    """The puzzles of these files, each with whether its file names a target."""
    for path in paths:
        try:
            yield from puzzles_of(listed_puzzles(path, encoding, say))
        except InputError as error:
            raise InputError(f"{printable_text(path.name)}: {error}") from None


def puzzles_of(listed: Iterable[Listed]) -> Iterator[tuple[Puzzle, bool]]:
    line = 0
    for line, cells, *_numbering in listed:
        try:
            yield cells.puzzle(None, CLASSIC), cells.target is not None
        except InputError as error:
            raise at_line(line, error) from None
    if not line:
        raise InputError(_("The file has no hands. Write one on each line, such as 3 3 8 8."))
