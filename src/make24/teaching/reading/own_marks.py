"""A teacher's own marks in a table: ticks and crosses, or each pupil's total."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from make24.engine.model.errors import InputError, quoted
from make24.engine.notation.characters import SMALL_FRACTIONS, plain_signs
from make24.engine.notation.claims import CALCULATION, is_no_answer
from make24.engine.vocabulary import VOCABULARY
from make24.grading.columns.answer_files import needs_worksheet
from make24.grading.columns.pupils import name_in, text_in
from make24.grading.columns.roles import TOTAL_HEADING, simplified
from make24.grading.columns.total_rows import first_cell, is_total_label, total_message
from make24.grading.tables.cells import as_text, unguarded
from make24.grading.tables.reading import Record
from make24.language import _, sentences
from make24.teaching.lesson import TICKS, TOTAL

_WHOLE = r"(\d{1,4})(?:[.,]0+)?"
_TICK = re.compile(rf"[✓✔√☑✅🗸🗹]|1(?:[.,]0+)?|=?true(?:\(\))?|{VOCABULARY.tick}")
# Plain signs have * for × and ✖.
_CROSS = re.compile(rf"[✗✘*x☒❌❎🗴🗶🗷]|0(?:[.,]0+)?|=?false(?:\(\))?|{VOCABULARY.cross}")
_ABSENT = re.compile(rf"\(?{VOCABULARY.absent}[.)]?")
_NOT_HANDED_IN = re.compile(rf"\(?{VOCABULARY.not_handed_in}[.)]?")
_SCORE = re.compile(rf"{_WHOLE}(?:(?:/|{VOCABULARY.out_of}){_WHOLE})?{VOCABULARY.points}?")
_MONTH = f"(?:{'|'.join(VOCABULARY.months)})"
_PART, _YEAR = rf"(\d\d?|{_MONTH})", r"20\d\d"
_DATES = (
    rf"(?:{_YEAR}{VOCABULARY.after_year})?{_PART}{VOCABULARY.after_month}{_PART}{VOCABULARY.after_day}",
    rf"{_YEAR}[-/]{_PART}[-/]{_PART}(?:t?00:00:00)?",
    rf"{_PART}[-/.]{_PART}[-/.]{_YEAR}",
    rf"(\d\d?)[-.]?({_MONTH})",
    rf"({_MONTH})-?(\d\d?)",
)


def _plain(cell: object) -> str:
    cell = unguarded(cell)
    return "" if cell is None else "".join(plain_signs(as_text(cell)).lower().split())


def tick_in(cell: object) -> bool | None:
    """Whether it says that an answer is right. None if it is no tick and no cross."""
    text = _plain(cell)
    return True if _TICK.fullmatch(text) else False if _CROSS.fullmatch(text) else None


def _is_empty(cell: object) -> bool:
    text = _plain(cell).strip("-")
    is_words = any(map(str.isalpha, text))
    is_lacking = _ABSENT.fullmatch(text) or _NOT_HANDED_IN.fullmatch(text)
    return not text or bool(is_lacking) or (is_words and is_no_answer(text))


def _filled(record: Record) -> list[object]:
    cells = (record.row.get(name) for name, _heading in record.roles.wide.questions)
    return [cell for cell in cells if not _is_empty(cell)]


def says_absent(record: Record) -> bool:
    cells = (record.row.get(name) for name, _heading in record.roles.wide.questions)
    return any(_ABSENT.fullmatch(_plain(cell)) for cell in cells) and not _filled(record)


def _is_drawn_tick(cell: object) -> bool:
    """A 1 may be a sum or a quiz's points, and a pupil may answer with an x."""
    return bool(tick_in(cell)) and not _plain(cell)[0].isdigit()


def _label(record: Record) -> object:
    return name_in(record.row, record.roles.wide) or first_cell(record.row)


def _is_points_row(record: Record) -> bool:
    return bool(re.fullmatch(VOCABULARY.points_row, str(_label(record)).strip().lower()))


def _sums_up(record: Record) -> bool:
    is_labelled = is_total_label(_label(record)) or _is_points_row(record)
    return is_labelled and not any(map(_is_drawn_tick, _filled(record)))


def word_of(records: Sequence[Record]) -> str:
    """TICKS or TOTAL, or nothing for a file of answers."""
    rows = [record for record in records if record.roles]
    if not rows or not all(record.roles.wide for record in rows):
        return ""
    if rows[0].roles.is_total:
        return TOTAL
    cells = [(row, cell) for row in rows if not _sums_up(row) for cell in _filled(row)]
    others = [(row, cell) for row, cell in cells if tick_in(cell) is None]
    if not others:
        return TICKS if cells else ""
    if 2 * len(others) < len(cells) and any(_is_drawn_tick(cell) for _row, cell in cells):
        message = _("The file holds ticks, but {text} is neither a tick nor a cross.")
        row, cell = others[0]
        raise InputError(row.about(message.format(text=quoted(cell))))
    return ""


def marked_rows(records: Sequence[Record], word: str, notes: list[str]) -> Iterator[Record]:
    """Those of the pupils who have a mark."""
    for record in records:
        if record.fault:
            raise InputError(record.about(record.fault))
        if _sums_up(record):
            notes.append(record.about(total_message()))
            continue
        if word == TICKS:
            notes += _other_totals(record)
        else:
            _refuse_answers(record)
        if _filled(record):
            yield record


def _other_totals(record: Record) -> Iterator[str]:
    right = sum(bool(tick_in(cell)) for cell in _filled(record))
    message = _("{name} says {text}, but the ticks come to {count}. Only the ticks count.")
    for name, _kind in record.roles.wide.details:
        score = _SCORE.fullmatch(_plain(record.row.get(name)))
        if score and TOTAL_HEADING.fullmatch(simplified(name)) and int(score[1]) != right:
            said = message.format(name=quoted(name), text=quoted(score[0]), count=right)
            yield record.about(said)


def _refuse_answers(record: Record) -> None:
    """Beside working, a score is a quiz's own and not the teacher's word."""
    for name in record.roles.wide.of_kind("unused"):
        text = text_in(record.row, name)
        if len(re.findall(r"\d+", text)) > 2 and CALCULATION.search(text):
            message = _("The column {name} seems to hold answers. Call it Q1, Q2 and so on.")
            raise InputError(record.about(message.format(name=quoted(name))))


def no_worksheet_for_totals() -> InputError:
    return InputError(sentences(_("The file holds only totals."), needs_worksheet()))


def points_possible(records: Sequence[Record]) -> list[object]:
    """What a gradebook's own row says that the totals are out of."""
    rows = (record for record in records if record.roles and _is_points_row(record))
    return [cell for record in rows for cell in _filled(record)]


def total_in(record: Record, size: int, possible: Sequence[object]) -> int:
    """How many of `size` questions were right. Whatever says out of how many must agree."""
    [(column, _heading)] = record.roles.wide.questions
    cell = record.row[column]
    right, out_of = _score(cell, size)
    beside = [
        c for n, c in record.row.items() if re.fullmatch(VOCABULARY.most_heading, simplified(n))
    ]
    stated = [*re.findall(r"\d+", column), *possible, *beside]
    sizes = [out_of, *(_score(each, size)[0] for each in stated if not _is_empty(each))]
    if other := next((each for each in sizes if each not in (None, size)), None):
        message = _("{text} is out of {other}, but the worksheet has {count} questions.")
        raise InputError(record.about(message.format(text=quoted(cell), other=other, count=size)))
    if right is None or right > size or out_of == 0:
        message = _("{text} is no total. Write a whole number from 0 to {most}, or absent.")
        raise InputError(record.about(message.format(text=quoted(cell), most=size)))
    return right


def _score(cell: object, size: int) -> tuple[int | None, int | None]:
    """Excel makes 4 March or 3 April of 3/4, so the smaller part of a date is the number right."""
    text = _plain(cell)
    if score := _SCORE.fullmatch(SMALL_FRACTIONS.get(text, text)):
        return int(score[1]), int(score[2]) if score[2] else None
    parts = [cell.month, cell.day] if isinstance(cell, date) else _date_parts(text)
    return (min(parts), size) if parts and max(parts) == size else (None, None)


def _date_parts(text: str) -> list[int]:
    found = next(filter(None, (re.fullmatch(pattern, text) for pattern in _DATES)), None)
    return [VOCABULARY.months.get(part) or int(part) for part in found.groups()] if found else []
