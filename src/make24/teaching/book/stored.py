"""A book as JSON. docs/class-book.md describes the format."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, get_type_hints

from make24.engine.model.errors import InputError
from make24.engine.notation.characters import without_surrogates
from make24.grading.reasons import reason_names
from make24.language import _
from make24.teaching.book.dates import read_date
from make24.teaching.book.entries import (
    KINDS,
    Entry,
    Fact,
    LessonRenamed,
    LessonSet,
    MarkSet,
    PaperCame,
    TierPinned,
    VersionSet,
    is_id,
)
from make24.teaching.book.model import Book
from make24.teaching.lesson import TIERS

FORMAT, VERSION = "make24 class book", 2
_NAMES = {kind: name for name, kind in KINDS.items()}
_REASONS = frozenset(reason_names())


def book_text(book: Book) -> str:
    """The name and the status are repeated for lists of classes. What is empty is left out."""
    entries = [
        {"id": entry.id, "at": entry.at, "kind": _NAMES[type(entry.fact)]}
        | ({"action": entry.action} if entry.action else {})
        | _fields(entry.fact)
        for entry in book.entries
    ]
    head = {"format": FORMAT, "version": VERSION, "id": book.id}
    head |= {"name": book.name, "status": book.status}
    text = json.dumps(head | {"entries": entries}, ensure_ascii=False, separators=(",", ":"))
    return without_surrogates(text)


def _fields(fact: Fact) -> dict[str, object]:
    named = zip(fact._fields, fact, strict=True)
    return {name: value for name, value in named if value or name not in fact._field_defaults}


def read_book_text(content: str | bytes) -> Book:
    try:
        stored = json.loads(content)
    except (ValueError, TypeError, RecursionError):
        raise damaged() from None
    return read_book(stored)


def read_book(stored: Any) -> Book:
    """All of it or nothing, since a book that was read in part would be saved in part."""
    if isinstance(stored, dict) and stored.get("format") == "make24 backup":
        raise InputError(_("This is a backup of all classes. Open it on the page, under Classes."))
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise damaged()
    if type(stored.get("version")) is int and stored["version"] > VERSION:
        raise InputError(_("This class book needs a newer version of make24."))
    try:
        if stored.get("version") == VERSION:
            entries = sorted(map(_read_entry, checked(stored["entries"], list)), key=_time)
            book = Book(checked_text(stored["id"]), entries)
        else:
            from make24.teaching.book.version_1 import migrated

            book = migrated(stored)
        _check_facts([entry.fact for entry in book.entries])
    except (ValueError, TypeError, KeyError, IndexError, AttributeError):
        raise damaged() from None
    if not is_id(book.id):
        raise damaged()
    return book


def _time(entry: Entry) -> tuple[int, str]:
    return entry.at, entry.id


def _read_entry(stored: Any) -> Entry:
    kind, readers = KINDS[stored["kind"]], _readers(stored["kind"])
    fields = {name: read(stored[name]) for name, read in readers if name in stored}
    action = checked_text(stored.get("action", ""))
    return Entry(checked(stored["at"], int), checked_text(stored["id"]), action, kind(**fields))


@cache
def _readers(kind: str) -> list[tuple[str, Callable[[Any], Any]]]:
    readers: dict[object, Callable[[Any], Any]] = {
        str: checked_text,
        int: lambda value: checked(value, int),
        bool: lambda value: checked(value, bool),
        Sequence[str]: partial(_checked_list, kind=str),
        Sequence[int]: partial(_checked_list, kind=int),
        Mapping[str, str]: lambda value: {k: checked_text(each) for k, each in value.items()},
        Sequence[Sequence[Any]]: lambda value: checked(value, list),
    }
    return [(name, readers[hint]) for name, hint in get_type_hints(KINDS[kind]).items()]


def _check_facts(facts: list[Fact]) -> None:
    sizes = {fact.version: len(fact.questions) for fact in facts if isinstance(fact, VersionSet)}
    lessons = {fact.lesson for fact in facts if isinstance(fact, LessonSet)}
    learning = {fact.lesson for fact in facts if isinstance(fact, LessonSet) and fact.minutes}
    for fact in facts:
        match fact:
            case PaperCame() if fact.lesson in learning:
                has_answers = any((fact.version, fact.places, fact.texts, fact.reasons))
                is_whole = fact.stage > 0 and fact.wins >= 0 and not has_answers
            case PaperCame():
                is_whole = fact.lesson in lessons and _has_answers(fact, sizes[fact.version])
            case VersionSet():
                is_whole = _are_questions(fact.questions) and fact.tier in ("", *TIERS)
                is_whole = is_whole and fact.lesson not in learning
            case MarkSet():
                is_whole = not fact.reason or fact.reason in _REASONS
            case TierPinned():
                is_whole = fact.tier in ("", *TIERS)
            case LessonSet() | LessonRenamed():
                is_whole = read_date(fact.date) == fact.date
            case _:
                is_whole = True
        if not is_whole:
            raise ValueError


def _are_questions(rows: Sequence[Sequence[Any]]) -> bool:
    return bool(rows) and all(list(map(type, row)) == [int, str, str, int] for row in rows)


def _has_answers(paper: PaperCame, size: int) -> bool:
    count = len(paper.places)
    lengths = {len(paper.texts), len(paper.reasons), len(paper.hints) or count}
    is_even = lengths | {len(paper.tenths) or count} == {count}
    are_known = _REASONS.issuperset(paper.reasons)
    return is_even and are_known and 0 <= min(paper.places) <= max(paper.places) < size


def _checked_list(value: Any, kind: type) -> Any:
    if not set(map(type, checked(value, list))) <= {kind}:
        raise TypeError
    # The garbage collector passes over tuples, of which a term has thousands.
    return tuple(value if kind is int or "".join(value).isascii() else map(checked_text, value))


def checked(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value


def checked_text(value: object) -> str:
    text: str = checked(value, str)
    return text if text.isascii() else without_surrogates(text)


def damaged() -> InputError:
    return InputError(_("This is not a class book, or it is damaged. Nothing was changed."))
