"""A book's file, which one program at a time changes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from make24.engine.model.errors import InputError, printable_text
from make24.grading.tables.replacing import replacing
from make24.language import _
from make24.teaching.book.model import Book
from make24.teaching.book.stored import read_book_text

_SECONDS_TO_WAIT = 120


def read_book_file(path: Path) -> Book:
    try:
        return read_book_text(path.read_bytes())
    except InputError as error:
        raise InputError(f"{printable_text(path.name)}: {error}") from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The book itself is replaced at each change, so the lock is a hidden file beside it."""
    final = path.resolve()
    if not final.parent.is_dir():
        raise InputError(_("There is no folder {path}.").format(path=path.parent))
    try:
        with FileLock(final.with_name(f".{final.name}.lock"), timeout=_SECONDS_TO_WAIT):
            yield
    except Timeout:
        message = _("Another program is changing {path}. Try again when it has finished.")
        raise InputError(message.format(path=path)) from None


def write_book_file(path: Path, text: str) -> None:
    """It is on the disk when this returns."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
