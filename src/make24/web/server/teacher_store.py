"""Teachers' keys, and the codes of their classes' inboxes, in SQLite. Only a key's hash is kept."""

import hashlib
import secrets
import sqlite3
import time
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from make24.web.server.data_folder import DataFolder

VERSION = 1
_NAME = "teachers.sqlite"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS folder AS SELECT lower(hex(randomblob(4))) AS id;
CREATE TABLE IF NOT EXISTS keys (hash TEXT PRIMARY KEY, teacher TEXT, is_new INTEGER);
CREATE TABLE IF NOT EXISTS inboxes (code TEXT PRIMARY KEY, teacher TEXT, class TEXT, until REAL);
CREATE INDEX IF NOT EXISTS by_teacher ON inboxes (teacher);
"""


class Place(NamedTuple):
    """Where a class's book is."""

    teacher: str
    key: str


class ClassInbox(NamedTuple):
    place: Place
    makes_lessons: bool  # an earlier release made it, whose links name no lesson


def key_of(token: str) -> str:
    """Only this hash is stored, so a copy of the database lets nobody in."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


class TeacherStore:
    """For one thread at a time. Nothing is written until there is a teacher."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    @cached_property
    def _database(self) -> sqlite3.Connection:
        # With a write-ahead log, it could not even be read after a start on a full disk.
        return self._folder.connect(_NAME, _SCHEMA, VERSION, journal="TRUNCATE")

    @property
    def exists(self) -> bool:
        return (self._folder.path / _NAME).exists()

    def folder_id(self) -> str:
        """Empty until there is a teacher."""
        if not self.exists:
            return ""
        self._folder.claim()
        return str(self._database.execute("SELECT id FROM folder").fetchone()[0])

    def teacher_with(self, key: str) -> str | None:
        """A new key shuts out the old one only once it is used, since its reply may be lost."""
        query = "SELECT teacher, is_new FROM keys WHERE hash = ?"
        row = self._database.execute(query, [key_of(key)]).fetchone() if self.exists else None
        if row and row[1]:
            with suppress(sqlite3.OperationalError), self._database as database:  # on a full disk
                database.execute("DELETE FROM keys WHERE teacher = ?", row[:1])
                database.execute("INSERT INTO keys VALUES (?, ?, 0)", [key_of(key), row[0]])
        return str(row[0]) if row else None

    def has_used_a_key(self, teacher: str) -> bool:
        query = "SELECT 1 FROM keys WHERE teacher = ? AND NOT is_new"
        return bool(self._database.execute(query, [teacher]).fetchone())

    def new_teacher(self) -> tuple[str, str]:
        """Her id and her key."""
        self._folder.claim()
        teacher = secrets.token_hex(6)
        return teacher, self.new_key(teacher)

    def new_key(self, teacher: str) -> str:
        key = secrets.token_hex(20)
        with self._database as database:
            database.execute("DELETE FROM keys WHERE teacher = ? AND is_new", [teacher])
            database.execute("INSERT INTO keys VALUES (?, ?, 1)", [key_of(key), teacher])
        return key

    def codes_of(self, teacher: str, classes: list[str]) -> dict[str, str]:
        """The inbox of each class, which is made if it has none."""
        query = "SELECT class, code FROM inboxes WHERE teacher = ? AND until IS NULL"
        codes = dict(self._database.execute(query, [teacher]))
        if new := {key: secrets.token_hex(12) for key in classes if key not in codes}:
            with self._database as database:
                rows = [(code, teacher, key) for key, code in new.items()]
                database.executemany("INSERT INTO inboxes VALUES (?, ?, ?, NULL)", rows)
        return codes | new

    def tie_old_inbox(self, code: str, place: Place, until: float) -> Place:
        """Where it is tied to, which an earlier try may have settled."""
        with self._database as database:
            database.execute(
                "INSERT OR IGNORE INTO inboxes VALUES (?, ?, ?, ?)", [code, *place, until]
            )
        query = "SELECT teacher, class FROM inboxes WHERE code = ?"
        return Place(*self._database.execute(query, [code]).fetchone())

    def move_inbox(self, code: str, teacher: str) -> None:
        with self._database as database:
            database.execute("UPDATE inboxes SET teacher = ? WHERE code = ?", [teacher, code])

    def inbox(self, code: str) -> ClassInbox | None:
        query = "SELECT teacher, class, until FROM inboxes WHERE code = ?"
        row = self._database.execute(query, [code]).fetchone() if self.folder_id() else None
        return row and ClassInbox(Place(*row[:2]), (row[2] or 0) > time.time())
