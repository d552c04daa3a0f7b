"""A book's file, which one program at a time changes."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
def locked(path: Path, mode: int = 0o644) -> Iterator[None]:
    """The book itself is replaced at each change, so the lock is a hidden file beside it."""
    final = path.resolve()
    if not final.parent.is_dir():
        raise InputError(_("There is no folder {path}.").format(path=path.parent))
    try:
        with FileLock(final.with_name(f".{final.name}.lock"), timeout=_SECONDS_TO_WAIT, mode=mode):
            yield
    except Timeout:
        message = _("Another program is changing {path}. Try again when it has finished.")
        raise InputError(message.format(path=path)) from None


def write_book_file(path: Path, text: str, mode: int = 0o666) -> None:
    """It is on the disk when this returns. `mode` is for a new file."""
    with replacing(path) as draft:
        draft.touch(mode)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            _sync(file.fileno())
    if sys.platform != "win32":  # the new name is in the folder, which has its own cache
        folder = os.open(path.resolve().parent, os.O_RDONLY)
        try:
            with suppress(OSError):  # some file systems do not offer it
                _sync(folder)
        finally:
            os.close(folder)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync leaves it in the drive's cache
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
