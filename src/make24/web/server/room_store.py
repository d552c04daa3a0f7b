"""Rooms on disk. Each is its settings and a list of events, in SQLite."""

import json
import sqlite3
from functools import cached_property
from typing import Any, NamedTuple

from make24.game.room import Event
from make24.web.server.data_folder import DataFolder

VERSION = 1
_NAME = "rooms.sqlite"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY, made REAL, host TEXT, settings TEXT);
CREATE TABLE IF NOT EXISTS events (
    code TEXT REFERENCES rooms ON DELETE CASCADE, number INTEGER, at REAL, event TEXT,
    PRIMARY KEY (code, number)
) WITHOUT ROWID;
"""

Timed = tuple[float, Event]


class StoredRoom(NamedTuple):
    made: float
    host: str  # a hash of the host's token
    settings: dict[str, Any]
    events: list[Timed]


class RoomStore:
    """For one thread at a time. Nothing is written until a room is made."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder, self.path = folder, folder.path / _NAME

    @cached_property
    def _database(self) -> sqlite3.Connection:
        return self._folder.connect(_NAME, _SCHEMA, VERSION)

    def count(self) -> int:
        self._folder.claim()
        return int(self._database.execute("SELECT count(*) FROM rooms").fetchone()[0])

    def add(self, code: str, room: StoredRoom) -> bool:
        """False if the code is taken."""
        with self._database as database:
            row = code, room.made, room.host, json.dumps(room.settings)
            return (
                database.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?)", row).rowcount
                > 0
            )

    def append(self, code: str, first_number: int, events: list[Timed]) -> None:
        """They are on the disk when this returns."""
        rows = [
            (code, n, at, json.dumps(event)) for n, (at, event) in enumerate(events, first_number)
        ]
        with self._database as database:
            database.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)

    def read(self, code: str) -> StoredRoom | None:
        if not self.path.exists():
            return None
        self._folder.claim()
        database = self._database
        row = database.execute(
            "SELECT made, host, settings FROM rooms WHERE code = ?", [code]
        ).fetchone()
        if row is None:
            return None
        rows = database.execute(
            "SELECT at, event FROM events WHERE code = ? ORDER BY number", [code]
        )
        return StoredRoom(
            row[0], row[1], json.loads(row[2]), [(at, json.loads(e)) for at, e in rows]
        )

    def delete(self, code: str = "", made_before: float = 0) -> None:
        if not self.path.exists():
            return
        with self._database as database:
            query = "DELETE FROM rooms WHERE code = ? OR made < ?"
            deleted = database.execute(query, [code, made_before]).rowcount
        if deleted:  # the log would still hold the pupils' names
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
