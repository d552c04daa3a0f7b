"""The teachers' class books, each a file in the data folder that `make24 book` can read too."""

import json
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypedDict, TypeVar

from make24.engine.model.errors import InputError
from make24.language import _
from make24.teaching.book import editing
from make24.teaching.book.entries import is_id
from make24.teaching.book.files import locked, write_book_file
from make24.teaching.book.model import Book
from make24.teaching.book.register import Register
from make24.teaching.book.stored import book_text, read_book_text
from make24.web.server.data_folder import DataFolder
from make24.web.server.teacher_store import Place

T = TypeVar("T")

MOST_CLASSES, MOST_MEGABYTES = 200, 12  # of a teacher, and of a book
_MOST_MEGABYTES_UNASKED = 10  # so that hand-ins leave the teacher room to put things right
_PRIVATE = 0o600
_DRAFT_SECONDS = 600


class BookFullError(InputError):
    """The change would make the book too large."""


class Head(TypedDict):
    key: str
    name: str
    status: str
    stamp: str  # which changes with the book


class BookStore:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder.path / "books"

    def path_of(self, place: Place) -> Path:
        return self._folder / f"{place.teacher}-{place.key}.json"

    def keys_of(self, teacher: str) -> list[str]:
        keys = (path.stem.partition("-")[2] for path in self._folder.glob(f"{teacher}-*.json"))
        return sorted(filter(is_id, keys))

    def heads_of(self, teacher: str) -> list[Head]:
        heads = []
        for key in self.keys_of(teacher):
            about = (path := self.path_of(Place(teacher, key))).stat()
            stamp = f"{about.st_mtime_ns} {about.st_size}"
            name, status = "?", ""  # one that cannot be read is listed, so that she hears of it
            with suppress(OSError):
                name, status = _name_and_status(path, stamp)
            heads.append(Head(key=key, name=name, status=status, stamp=stamp))
        return heads

    def read(self, place: Place) -> str | None:
        with suppress(FileNotFoundError):
            return self.path_of(place).read_text(encoding="utf-8-sig", errors="replace")
        return None

    def other_classes(self, place: Place) -> Iterator[Register]:
        """Those of its teacher that are in use, each read when it is asked for."""
        for head in self.heads_of(place.teacher):
            if head["key"] != place.key and not head["status"]:
                with suppress(InputError, OSError):
                    text = self.read(Place(place.teacher, head["key"]))
                    yield Register(read_book_text(text or ""))

    def save(self, place: Place, text: str, before: str | None) -> None:
        """If the book is no longer as it was `before`, the two are merged."""
        with locked(self._prepared(place), _PRIVATE):
            if (now := self.read(place)) not in (before, None):
                register = Register(read_book_text(now))
                editing.merge(register, read_book_text(text))
                text = book_text(register.book)
            if now is None and len(self.keys_of(place.teacher)) >= MOST_CLASSES:
                message = _("The server keeps at most {limit} classes for one teacher.")
                raise InputError(message.format(limit=MOST_CLASSES))
            self._write(place, text, now, MOST_MEGABYTES)

    def change(self, place: Place, work: Callable[[Register], T]) -> T:
        """For what comes by itself, which is no action of the teacher's."""
        with locked(self._prepared(place), _PRIVATE):
            text = self.read(place)
            register = Register(Book(place.key) if text is None else read_book_text(text), "")
            result = work(register)
            if register.recorded:
                self._write(place, book_text(register.book), text, _MOST_MEGABYTES_UNASKED)
        return result

    def _prepared(self, place: Place) -> Path:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        return self.path_of(place)

    def _write(self, place: Place, text: str, before: str | None, megabytes: int) -> None:
        if len(text.encode()) > max(megabytes << 20, len((before or "").encode())):
            message = _("A class book on the server may be at most {limit} MB. Start a new class.")
            raise BookFullError(message.format(limit=megabytes))
        write_book_file(self.path_of(place), text, _PRIVATE)

    def delete_drafts(self) -> None:
        """A server that was killed while it wrote leaves one, with pupils' names in it."""
        for draft in self._folder.glob(".make24-*"):
            with suppress(OSError):  # one that is in use may be gone by now
                if draft.stat().st_mtime < time.time() - _DRAFT_SECONDS:
                    shutil.rmtree(draft)


@lru_cache(maxsize=4096)
def _name_and_status(path: Path, _stamp: str) -> tuple[str, str]:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        stored = json.loads(path.read_bytes())
        return str(stored["name"]), str(stored.get("status", ""))
    return "?", ""


class BooksOfTeacher(Mapping[str, str]):
    """For one request. Each is read when it is first needed."""

    def __init__(self, store: BookStore, teacher: str | None) -> None:
        self._store, self._teacher = store, teacher or ""
        self._keys = store.keys_of(teacher) if teacher else []
        self.as_read: dict[str, str] = {}

    def __getitem__(self, key: str) -> str:
        if key not in self._keys:
            raise KeyError(key)
        if key not in self.as_read:
            self.as_read[key] = ""  # one that cannot be read counts as damaged
            with suppress(OSError):
                self.as_read[key] = self._store.read(Place(self._teacher, key)) or ""
        return self.as_read[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
