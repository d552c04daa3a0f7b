"""The inboxes of the HTTP API on disk. Each is a list of result links, in SQLite."""

import hashlib
import sqlite3
import time
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from make24.web.server.data_folder import DataFolder

VERSION = 2
WEEKS_OPEN = 8
SECONDS_OPEN = WEEKS_OPEN * 7 * 24 * 3600
_SECONDS_UNREAD, _SECONDS_READ = 366 * 24 * 3600, 7 * 24 * 3600  # that links are then kept
MOST_INBOXES, MOST_LINKS = 5000, 5000  # on the server, and in one inbox
MOST_BYTES, MOST_BYTES_IN_ALL = 5 << 20, 1 << 30
_NAME = "inboxes.sqlite"
# Version 1 did not note what was read, so its links count as unread.
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS inboxes (
    code TEXT PRIMARY KEY, made REAL, teacher TEXT, links INTEGER, bytes INTEGER
);
CREATE TABLE IF NOT EXISTS links (
    code TEXT REFERENCES inboxes ON DELETE CASCADE, number INTEGER, digest TEXT, link TEXT,
    PRIMARY KEY (code, number), UNIQUE (code, digest)
);
CREATE TABLE IF NOT EXISTS keeping (
    code TEXT PRIMARY KEY REFERENCES inboxes ON DELETE CASCADE, until REAL
);
INSERT OR IGNORE INTO keeping
    SELECT code, strftime('%s') + {_SECONDS_UNREAD} FROM inboxes WHERE links;
"""
_IS_KEPT = "(made >= :now - :open OR code IN (SELECT code FROM keeping WHERE until >= :now))"


class Inbox(NamedTuple):
    teacher: str  # a hash of the token
    made: float

    @property
    def is_open(self) -> bool:
        return self.made + SECONDS_OPEN > time.time()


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

    def find(self, code: str) -> Inbox | None:
        """None if there is no such inbox."""
        if not self._exists:
            return None
        self._folder.claim()
        query = f"SELECT teacher, made FROM inboxes WHERE code = :code AND {_IS_KEPT}"
        row = self._database.execute(query, _now_with(code)).fetchone()
        return Inbox(*row) if row else None

    def add(self, code: str, link: str, is_suspect: bool) -> bool:
        """False if there is no room. Otherwise the link is on the disk when this returns."""
        digest = hashlib.sha256(link.encode()).hexdigest()[:32]
        with self._database as database:
            query = "SELECT 1 FROM links WHERE code = ? AND digest = ?"
            if database.execute(query, [code, digest]).fetchone():
                return True
            query = "SELECT links, bytes FROM inboxes WHERE code = ?"
            links, size = database.execute(query, [code]).fetchone() or (MOST_LINKS, 0)
            is_full = (self._folder.path / _NAME).stat().st_size > MOST_BYTES_IN_ALL
            if is_suspect or is_full or links >= MOST_LINKS or size + len(link) > MOST_BYTES:
                return False
            database.execute("INSERT INTO links VALUES (?, ?, ?, ?)", [code, links, digest, link])
            query = "UPDATE inboxes SET links = ?, bytes = ? WHERE code = ?"
            database.execute(query, [links + 1, size + len(link), code])
            database.execute(
                "REPLACE INTO keeping VALUES (?, ?)", [code, time.time() + _SECONDS_UNREAD]
            )
        return True

    def links(self, code: str, after: int, is_read: bool) -> list[str]:
        if is_read:
            with suppress(sqlite3.OperationalError), self._database as database:  # on a full disk
                query = "UPDATE keeping SET until = ?2 WHERE code = ?1 AND until > ?2"
                database.execute(query, [code, time.time() + _SECONDS_READ])
        query = "SELECT link FROM links WHERE code = ? AND number >= ? ORDER BY number"
        return [str(link) for (link,) in self._database.execute(query, [code, after])]

    def delete(self, code: str = "") -> None:
        """That inbox, and all that are too old."""
        if not self._exists:
            return
        with self._database as database:
            query = f"DELETE FROM inboxes WHERE code = :code OR NOT {_IS_KEPT}"
            deleted = database.execute(query, _now_with(code)).rowcount
        if deleted:  # the log would still hold the pupils' names
            database.execute("VACUUM")
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _now_with(code: str) -> dict[str, object]:
    return {"code": code, "now": time.time(), "open": SECONDS_OPEN}
