"""Inboxes on disk. Each is a list of result links, in SQLite."""

import hashlib
import sqlite3
import time
from functools import cached_property

from make24.web.server.data_folder import DataFolder

VERSION = 1
WEEKS_KEPT = 8
MOST_INBOXES, MOST_LINKS = 5000, 5000  # on the server, and in one inbox
MOST_BYTES, MOST_BYTES_IN_ALL = 5 << 20, 1 << 30
_NAME = "inboxes.sqlite"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS inboxes (
    code TEXT PRIMARY KEY, made REAL, teacher TEXT, links INTEGER, bytes INTEGER
);
CREATE TABLE IF NOT EXISTS links (
    code TEXT REFERENCES inboxes ON DELETE CASCADE, number INTEGER, digest TEXT, link TEXT,
    PRIMARY KEY (code, number), UNIQUE (code, digest)
);
"""


class InboxStore:
    """For one thread at a time."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    @cached_property
    def _database(self) -> sqlite3.Connection:
        return self._folder.connect(_NAME, _SCHEMA, VERSION)

    @property
    def _exists(self) -> bool:
        return (self._folder.path / _NAME).exists()

    def make(self, code: str, teacher: str) -> bool:
        """False if the server has too many. `teacher` is a hash of the token."""
        self._folder.claim()
        with self._database as database:
            if database.execute("SELECT count(*) FROM inboxes").fetchone()[0] >= MOST_INBOXES:
                return False
            database.execute(
                "INSERT INTO inboxes VALUES (?, ?, ?, 0, 0)", [code, time.time(), teacher]
            )
        return True

    def teacher_of(self, code: str) -> str | None:
        """None if there is no such inbox."""
        if not self._exists:
            return None
        self._folder.claim()
        query = "SELECT teacher FROM inboxes WHERE code = ? AND made >= ?"
        row = self._database.execute(query, [code, _oldest_kept()]).fetchone()
        return str(row[0]) if row else None

    def add(self, code: str, link: str) -> bool:
        """False if there is no room. Otherwise the link is on the disk when this returns."""
        digest = hashlib.sha256(link.encode()).hexdigest()[:32]
        with self._database as database:
            query = "SELECT 1 FROM links WHERE code = ? AND digest = ?"
            if database.execute(query, [code, digest]).fetchone():
                return True
            query = "SELECT links, bytes FROM inboxes WHERE code = ?"
            links, size = database.execute(query, [code]).fetchone() or (MOST_LINKS, 0)
            is_full = (self._folder.path / _NAME).stat().st_size > MOST_BYTES_IN_ALL
            if is_full or links >= MOST_LINKS or size + len(link) > MOST_BYTES:
                return False
            database.execute("INSERT INTO links VALUES (?, ?, ?, ?)", [code, links, digest, link])
            query = "UPDATE inboxes SET links = ?, bytes = ? WHERE code = ?"
            database.execute(query, [links + 1, size + len(link), code])
        return True

    def links(self, code: str, after: int) -> list[str]:
        query = "SELECT link FROM links WHERE code = ? AND number >= ? ORDER BY number"
        return [str(link) for (link,) in self._database.execute(query, [code, after])]

    def delete(self, code: str = "") -> None:
        """That inbox, and all that are too old."""
        if not self._exists:
            return
        with self._database as database:
            query = "DELETE FROM inboxes WHERE code = ? OR made < ?"
            deleted = database.execute(query, [code, _oldest_kept()]).rowcount
        if deleted:  # the log would still hold the pupils' names
            database.execute("VACUUM")
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _oldest_kept() -> float:
    return time.time() - WEEKS_KEPT * 7 * 24 * 3600
