"""The folder in which one server at a time keeps rooms, inboxes and class books."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from starlette.exceptions import HTTPException

from make24.language import _

T = TypeVar("T")

_LOCK = "server.lock"
# Without fullfsync, macOS leaves a commit in the drive's cache.
_SETTINGS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "fullfsync = ON",
)
_disk = ThreadPoolExecutor(1)


class FolderInUseError(Exception):
    """Another server holds the folder."""


class DataFolder:
    """Nothing is written until it is claimed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path / _LOCK, timeout=0, mode=0o600, thread_local=False)

    def claim(self) -> None:
        """The system gives up the lock when the process ends, however it ends."""
        if not self._lock.is_locked:
            self._private_file(_LOCK)
            try:
                self._lock.acquire()
            except Timeout:
                raise FolderInUseError from None

    def connect(
        self, name: str, schema: str, version: int, journal: str = "WAL"
    ) -> sqlite3.Connection:
        database = sqlite3.connect(self._private_file(name), check_same_thread=False)
        [found] = database.execute("PRAGMA user_version").fetchone()
        if found > version:
            database.close()
            raise sqlite3.DatabaseError("a newer version of make24 wrote it")
        for setting in (f"journal_mode = {journal}", *_SETTINGS):
            database.execute(f"PRAGMA {setting}")
        if found < version:
            script = f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {version}; COMMIT;"
            database.executescript(script)
        return database

    def _private_file(self, name: str) -> Path:
        """SQLite gives a database's new logs the same permissions."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (self.path / name).exists():
            (self.path / name).touch(0o600)
        for file in self.path.glob(f"{name}*"):
            file.chmod(0o600)
        return self.path / name


async def on_disk(work: Callable[..., T], *arguments: object) -> T:
    """All work on the databases is done by one thread."""
    with disk_errors():
        return await asyncio.get_running_loop().run_in_executor(_disk, work, *arguments)


@contextmanager
def disk_errors() -> Iterator[None]:
    try:
        yield
    except FolderInUseError:
        message = _(
            "Another make24 server on this computer keeps the rooms and classes. "
            "Use that one, or stop it."
        )
        raise HTTPException(503, message) from None
    except (sqlite3.Error, OSError) as error:
        message = _("The server could not use its disk, so nothing was saved: {cause}.")
        raise HTTPException(507, message.format(cause=getattr(error, "strerror", error))) from None
