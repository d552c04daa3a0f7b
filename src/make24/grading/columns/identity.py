"""Which columns of a class's file say who wrote a row. Headings alone cannot, so the cells help."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from make24.engine.model.errors import InputError, quoted
from make24.engine.notation.claims import CALCULATION
from make24.engine.notation.names import MAX_NAME_LENGTH, exact_key
from make24.engine.vocabulary import VOCABULARY
from make24.grading.columns.exports import BARE_ID, RESPONSE_ID
from make24.grading.columns.headings import Headings
from make24.grading.columns.pupils import headings_about_pupil, is_email, name_in, text_in
from make24.grading.columns.roles import Roles, holds_replies
from make24.grading.tables.nesting import cell_at
from make24.grading.tables.reading import Record
from make24.language import _, advice, sentences

CLOCK = re.compile(
    rf"(?<!\d)\d{{1,2}}(?:[:：h]|{VOCABULARY.after_hour})\d\d(?!\d)"
    r"|^(?:[45]\d{4}\.\d+|1\d{9}(?:\d{3})?)$"
)
_DATE = re.compile(
    r"(?<!\d)\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}(?!\d)"
    rf"|\d ?(?:월|{VOCABULARY.after_month}) ?\d"
    r"|(?<!\d)\d{1,2}\.?[ -][^\W\d]{3,12}\.?,?[ -]\d\d|[^\W\d]{3,12}\.? \d{1,2},? \d{4}"
)
_LONGEST_TIME = 60
_SENTENCE = re.compile(r"[!?。！？…]|\w{4}\.$|(?:\S+ ){5}")


def identified(records: Sequence[Record]) -> list[Record]:
    """The same rows, with roles that give each column about the pupil its true kind."""
    tables: defaultdict[tuple[Roles, Headings], list[Record]] = defaultdict(list)
    for record in records:
        if record.roles:
            tables[record.roles, headings_about_pupil(record)].append(record)
    checked = {key: _roles_by_cells(*key, rows) for key, rows in tables.items()}
    return [
        each._replace(roles=checked[each.roles, headings_about_pupil(each)]) if each.roles else each
        for each in records
    ]


def _roles_by_cells(roles: Roles, headings: Headings, records: list[Record]) -> Roles:
    kinds = {name: _kind_by_cells(name, kind, records) for name, kind in headings.details}

    def known() -> Headings:
        return headings._replace(details=tuple(kinds.items()))

    if not known().of_kind("name", "account"):
        kinds |= dict.fromkeys(_name_column(known(), records), "name")
    kinds |= dict.fromkeys(known().of_kind(""), "unused")
    kinds |= {name: "other" for name in known().of_kind("id") if _is_no_id(name, known(), records)}
    return roles._replace(wide=known()) if roles.wide else roles._replace(writer=known())


def _filled(name: str, records: list[Record]) -> list[str]:
    return [text for record in records if (text := text_in(record.row, name))]


def _are_mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _is_time(cell: str) -> bool:
    return len(cell) < _LONGEST_TIME and bool(CLOCK.search(cell) or _DATE.search(cell))


def _kind_by_cells(name: str, kind: str, records: list[Record]) -> str:
    if kind not in ("", "other"):
        return kind
    cells = _filled(name, records)
    if _are_mostly(_is_time, cells):
        return "time"
    if kind:
        return "other"
    return "id" if _are_mostly(is_email, cells) else ""


def _name_column(headings: Headings, records: list[Record]) -> list[str]:
    """The one with an unknown heading that holds the names, if there is one."""
    cells = {name: _filled(name, records) for name in headings.of_kind("")}
    cells = {name: own for name, own in cells.items() if _are_mostly(_could_be_name, own)}
    found = [name for name, own in cells.items() if _are_mostly(_is_words, own)]
    if not found and not headings.of_kind("id"):  # pupils may go by a code
        found = [
            name
            for name in cells
            if not _counts_rows(name, records) and not _differs_for_each_answer(name, records)
        ]
    if holds_replies(records[0].roles.answer or ""):
        return found[:1]
    # A remark is often left out, and a class or a school is the same in many rows.
    found = _keep(found, lambda name: 2 * len(cells[name]) > len(records))
    variety = {name: len(set(map(exact_key, cells[name]))) for name in found}
    found = _keep(found, lambda name: 2 * variety[name] > max(variety.values()))
    found = _keep(found, lambda name: _stands_before_answers(name, records[0]))
    if len(found) > 1:
        message = _("Both {first} and {second} could hold the pupils' names.")
        message = message.format(first=quoted(found[0]), second=quoted(found[1]))
        raise InputError(sentences(message, name_advice()))
    return found


def name_advice() -> str:
    choose = advice("name-column", _("Or choose it with {control}."))
    return sentences(_('Call the column of the names "name".'), choose)


def _keep(names: list[str], test: Callable[[str], bool]) -> list[str]:
    """All of them, if none passes."""
    return list(filter(test, names)) or names


def _could_be_name(cell: str) -> bool:
    is_short = len(cell) <= MAX_NAME_LENGTH
    return is_short and not (_SENTENCE.search(cell) or CALCULATION.search(cell))


def _is_words(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not any(map(str.isdigit, cell))


def _stands_before_answers(name: str, record: Record) -> bool:
    roles, columns = record.roles, list(record.row)
    first = roles.wide.questions[0][0] if roles.wide else roles.answer
    return first not in columns or columns.index(name) < columns.index(first)


def _is_no_id(name: str, headings: Headings, records: list[Record]) -> bool:
    if RESPONSE_ID.search(name):
        return True
    if name in headings.pupil:
        return bool(BARE_ID.fullmatch(name) and headings.of_kind("time")) and _counts_rows(
            name, records
        )
    if _differs_for_each_answer(name, records, headings):
        return True
    # A school may count its pupils from 1 too, but a form puts its count first, or has a time.
    is_like_a_form = headings.of_kind("time") or name == next(iter(records[0].row))
    return bool(BARE_ID.fullmatch(name) and is_like_a_form) and _counts_rows(name, records)


def _counts_rows(name: str, records: list[Record]) -> bool:
    """Whether it holds 1, 2, 3 and so on in each file, in any order."""
    files = defaultdict(list)
    for record in records:
        if cell := text_in(record.row, name).rstrip("."):
            files[record.label].append(cell)
    return all(
        any(set(cells) == set(map(str, range(first, first + len(cells)))) for first in (0, 1))
        for cells in files.values()
    )


def _differs_for_each_answer(
    name: str, records: list[Record], headings: Headings | None = None
) -> bool:
    """Whether no cell repeats in a long file, though one name answers several questions."""
    roles = records[0].roles
    filled = [record for record in records if text_in(record.row, name)]
    cells = {(record.label, text_in(record.row, name)) for record in filled}
    if roles.wide or len(cells) < len(filled):
        return False
    asked = defaultdict(set)
    for record in filled:
        question = [cell_at(record.row, each) for each in (*roles.hand, roles.question) if each]
        asked[exact_key(name_in(record.row, headings)) if headings else ""].add(str(question))
    return any(len(questions) > 1 for questions in asked.values())
