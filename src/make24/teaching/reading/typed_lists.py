"""A class list without columns that have headings: a name on each line, or several on a line."""

import re
from collections.abc import Callable
from typing import NamedTuple

from make24.engine.model.errors import InputError, at_line, quoted
from make24.engine.vocabulary import VOCABULARY
from make24.language import _
from make24.teaching.reading.class_list_columns import column_kind, heading_count
from make24.teaching.reading.listed_names import (
    NUMBER,
    UNSPACED,
    ListedPupil,
    is_word,
    name_and_surname,
    read_id,
    tidy,
    without_number,
)

Line = tuple[int, str]  # after its number

_FIELD = re.compile(r' *"((?:[^"]|"")*+)" *(?=[\t,;|，；、]|$)|([^\t,;|，；、]+)')
_NUMBER_IN_A_RUN = re.compile(
    rf"(?:^|(?<=[\s,;，；、])|(?<={VOCABULARY.unspaced_letter}))(?={NUMBER}[\s,]{{0,9}}[^\W\d])"
)
_EMAIL = re.compile(r"[<(]?([^\s@<(]+@[^\s@>)]+)[>)]?")
_ID = re.compile(r"[A-Za-z]{0,4}-?\d{4,}[A-Za-z]?|[A-Za-z]\d{3}")
_PHONE = re.compile(r"1[3-9]\d{9}|0[79]\d{8,9}")
_DATE = re.compile(r"\d+(?:[-/.]\d+){2}")


class _Entry(NamedTuple):
    """A line, or one numbered item of it."""

    line: int
    text: str
    names: list[str]  # or parts of one name
    ids: list[str]
    has_details: bool  # a number, an ID or the like, which belongs to one pupil


def typed_pupils(
    lines: list[Line], has_heading: bool, pass_over: Callable[[int, str], None]
) -> list[ListedPupil]:
    items: list[Line] = []
    for number, line in lines:
        if _is_remark(line) or _is_remark(_without_label(line)):
            pass_over(number, line)
        elif not items and not has_heading and _are_headings(line):
            message = _('No heading says which column holds the names. Call that one "Name".')
            raise at_line(number, message)
        else:
            items += [(number, item) for item in _items(_without_label(line.rstrip("。 ")))]
    # M and F may be initials, unless they end every line.
    endings = [re.split(r"[\s,;]", text.strip())[-1] for _number, text in items]
    is_pattern = len(items) > 2 or all(re.search(r"[,;]\w+$", text) for _number, text in items)
    has_genders = is_pattern and all(is_word(VOCABULARY.gender, each) for each in endings)
    entries = []
    for (number, text), ending in zip(items, endings, strict=True):
        entry = _entry(number, text.strip().removesuffix(ending) if has_genders else text)
        if entry.names:
            entries.append(entry._replace(has_details=entry.has_details or has_genders))
        else:
            pass_over(number, text)
    return [
        ListedPupil(*name_and_surname(name), tuple(entry.ids), "", (name,))
        for entry, names in zip(entries, _names_of(entries, has_heading), strict=True)
        for name in names
    ]


def _fields(line: str) -> list[str]:
    return list(filter(None, (tidy(each[1] or each[2] or "") for each in _FIELD.finditer(line))))


def _are_headings(line: str) -> bool:
    fields = _fields(line)
    is_known = any(len(field) > 1 and column_kind(field) for field in fields)
    return is_known and len(fields) > 1 and not any(map(_is_detail, fields))


def _is_remark(line: str) -> bool:
    text = " ".join(_fields(line))
    label, *rest = re.split("[:：]", text.lower(), maxsplit=1)
    words = text.split()
    return (
        is_word(VOCABULARY.list_remark, text)
        or is_word(VOCABULARY.list_remark, line.strip('" '))
        or rest == [""]
        or bool(rest and re.search(VOCABULARY.other_person, label))
        or bool(heading_count([text]))
        or (all(map(column_kind, words)) and len(words) > 1)
    )


def _without_label(line: str) -> str:
    """As in "Group 1: Ann, Bob"."""
    label, *rest = re.split("[:：]", line, maxsplit=1)
    is_label = column_kind(label) or is_word(VOCABULARY.list_remark, label + ":")
    is_group = is_word(VOCABULARY.pupil_detail, label) and not label.strip().isdecimal()
    return rest[0] if rest and (is_label or is_group) else line


def _items(line: str) -> list[str]:
    """A line is split after each <address>, or if each of its numbers comes before a name."""
    if line.count(">") > 1:
        return [item for item in re.split("(?<=>)[,;]", line) if item.strip()]
    items = [item for item in _NUMBER_IN_A_RUN.split(line.strip()) if item.strip()]
    is_run = len(items) > 1 and re.match(NUMBER, items[0])
    return items if is_run and all(_entry(0, item).names for item in items) else [line]


def _entry(line: int, text: str) -> _Entry:
    names: list[str] = []
    details: list[str] = []
    for match in _FIELD.finditer(text):
        field = tidy(match[1].replace('""', '"') if match[1] else match[2] or "")
        is_initial = len(field) == 1 and field.isascii() and len(names) == 1 and "\t" not in text
        if names and is_word(VOCABULARY.name_suffix, field):
            names[-1] += f", {field}"
        elif field and _is_detail(field) and not (is_initial and field.isalpha()):
            details.append(field)
        elif field:
            words = _words(field, details)
            is_run = not match[1] and all(map(UNSPACED.match, words))
            names += words if is_run else [" ".join(words)] if words else []
    genders = [each for each in details if is_word(VOCABULARY.gender, each.strip("()（）"))]
    is_of_each = len(names) > 1 and len(genders) == len(names) == len(details)
    return _Entry(line, text, names, _ids(details), bool(details) and not is_of_each)


def _is_detail(field: str) -> bool:
    return bool(
        not re.search(r"[^\W\d]|[\U0001f000-\U0001faff]", field)
        or re.fullmatch(NUMBER, field)
        or _is_id(field)
        or is_word(rf"\(?{VOCABULARY.gender}\)?|{VOCABULARY.pupil_detail}", field)
    )


def _is_id(word: str) -> bool:
    return bool(_EMAIL.fullmatch(word) or _ID.fullmatch(word.strip("()（）")))


def _words(field: str, details: list[str]) -> list[str]:
    """Those that belong to names, with a padded name as one. The others go to `details`."""
    name = field if _is_id(field.split()[0]) else without_number(field)
    if name != field:
        details.append(field.removesuffix(name).strip(" .．、:：-–"))
    words: list[str] = []
    for word in re.sub(rf"[(（]{VOCABULARY.gender}[)）]", r" \g<0>", name).split():
        is_unspaced = UNSPACED.fullmatch(word)
        last = words[-1] if words and UNSPACED.fullmatch(words[-1]) else ""
        if is_unspaced and (len(last) == 1 or is_word(VOCABULARY.long_surname, last)):
            words[-1] += f" {word}"
        elif _is_detail_among_words(word, bool(words), UNSPACED.search(name) is not None):
            details.append(word)
        else:
            words.append(word)
    if len(words) > 1 and len(words[-1]) == 1 and UNSPACED.fullmatch(words[-1]):
        words[-2:] = [" ".join(words[-2:])]
    return words


def _is_detail_among_words(word: str, follows_name: bool, is_unspaced: bool) -> bool:
    """The ends of "Mia F" and "Mia 2" tell two pupils apart, so they stay."""
    if follows_name and not is_unspaced and re.fullmatch(r"\d{1,4}", word):
        return False
    if _is_id(word) or _DATE.fullmatch(word) or is_word(rf"\({VOCABULARY.gender}\)", word):
        return True
    is_initial = word.isascii() and word.isalpha()
    return _is_detail(word) and not is_initial and (is_unspaced or not follows_name)


def _ids(details: list[str]) -> list[str]:
    numbers = [read_id(each.strip("()（）")) for each in details]
    ids = [each for each in numbers if _ID.fullmatch(each) and not _PHONE.fullmatch(each)]
    # A second long number may be a birthday.
    return ids[:1] + [match[1] for match in map(_EMAIL.fullmatch, details) if match]


def _names_of(entries: list[_Entry], has_heading: bool) -> list[list[str]]:
    """Two words on a line may be two pupils, one pupil, or a pupil and something else."""
    counts = {len(entry.names) for entry in entries}
    is_alone = len(entries) == 1
    are_pairs = max(counts, default=0) == 2 and (has_heading or not is_alone)
    is_grid = len(counts) == 1 and not is_alone
    several = [entry for entry in entries if len(entry.names) > 1]
    # "Ann Lee, Bob Ray" is as likely two pupils as one, unless other lines show the pattern.
    are_long = len(several) > 1 and all(" " in name for each in several for name in each.names)
    found = []
    for entry in entries:
        if len(entry.names) == 1:
            found.append(entry.names)
        elif (are_pairs or entry.has_details) and (name := _surname_first(entry)):
            if are_long and not has_heading and not entry.has_details:
                raise _unclear(entry)
            found.append([name])
        elif entry.has_details or (not is_alone and _may_be_columns(entry, is_grid, len(entries))):
            raise _unclear(entry)
        else:
            found.append(entry.names)
    return found


def _surname_first(entry: _Entry) -> str:
    """The name as it was typed, if it is like "Okoro, Tess"."""
    if len(entry.names) != 2 or (UNSPACED.match(entry.names[0]) and len(entry.names[0]) > 1):
        return ""
    text = tidy(entry.text)
    start, end = text.find(entry.names[0]), text.rfind(entry.names[1])
    between = text[start + len(entry.names[0]) : end]
    is_pair = start >= 0 and between.strip() in (",", "，")
    return between.join(entry.names) if is_pair else ""


def _may_be_columns(entry: _Entry, is_grid: bool, rows: int) -> bool:
    if "\t" in entry.text.strip():
        return True
    if "、" in entry.text:
        return False
    if all(map(UNSPACED.match, entry.names)) and not re.search("[,;|]", entry.text):
        return is_grid and len(entry.names) == 2 and rows > 2
    return is_grid or not re.search("[,;] |[，；]", entry.text)


def _unclear(entry: _Entry) -> InputError:
    message = _(
        "It is not clear which part of {text} is a pupil's name. Put one name on each line, "
        'or add a first row of headings, such as "Name", or "Surname" and "First name".'
    )
    return at_line(entry.line, message.format(text=quoted(tidy(entry.text))))
