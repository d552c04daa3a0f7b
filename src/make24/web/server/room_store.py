"""Rooms on disk. Each is its settings and a list of events, in SQLite."""

import json
import math
import sqlite3
from functools import cached_property
from typing import Any, NamedTuple

from make24.play.rooms.state import Event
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
_IS_OF_CLASS = """instr(settings, '"inbox"')"""

Timed = tuple[float, Event]


class StoredRoom(NamedTuple):
    made: float
    host: str  # a hash of the host's token
    settings: dict[str, Any]
    events: list[Timed]
    next_number: int = 0  # of an event, counting any that cannot be read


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
            "SELECT made, host, CAST(settings AS BLOB) FROM rooms WHERE code = ?", [code]
        ).fetchone()
        if row is None:
            return None
        query = "SELECT number, at, CAST(event AS BLOB) FROM events WHERE code = ? ORDER BY number"
        rows = database.execute(query, [code]).fetchall()
        events = [(at, event) for _number, at, text in rows if (event := _read_event(at, text))]
        return StoredRoom(
            row[0], row[1], json.loads(row[2]), events, rows[-1][0] + 1 if rows else 0
        )

    def of_classes(self) -> dict[str, float]:
        """The rooms whose marks go to a class book: each code, and when it was made."""
        if not self.path.exists():
            return {}
        self._folder.claim()
        query = f"SELECT code, made FROM rooms WHERE {_IS_OF_CLASS}"
        return dict(self._database.execute(query))

    def delete(self, code: str = "", made_before: float = 0) -> None:
        """That room, and the old ones that are for no class, and so owe no marks."""
        if not self.path.exists():
            return
        with self._database as database:
            query = f"DELETE FROM rooms WHERE code = ? OR (made < ? AND NOT {_IS_OF_CLASS})"
            deleted = database.execute(query, [code, made_before]).rowcount
        if deleted:  # the log would still hold the pupils' names
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _read_event(at: object, text: bytes | None) -> Event | None:
    """None for a damaged row."""
    try:
        event: Event = json.loads(text or "")
        is_sound = all(
            isinstance(event.get(name, ""), str) for name in ("do", "key", "token", "text")
        )
    except (ValueError, AttributeError, RecursionError):
        return None
    return event if is_sound and isinstance(at, float) and math.isfinite(at) else None
