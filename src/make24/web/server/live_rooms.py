"""Rooms while they are played: one event at a time, saved before anyone hears of it."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from starlette.exceptions import HTTPException

from make24.engine.model.errors import InputError
from make24.language import _
from make24.play.rooms.requests import check_request
from make24.play.rooms.room import apply_event
from make24.play.rooms.state import Event, Room
from make24.play.sets.puzzle_set import read_set
from make24.web.server.data_folder import DataFolder, on_disk
from make24.web.server.room_store import RoomStore, StoredRoom, Timed

MOST_ROOMS, DAYS_KEPT = 5000, 7
CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 5  # none that looks like another
_MOST_EVENTS, _MOST_STREAMS = 100_000, 4  # of a room, and of one member
# How long others may wait to hear of a player's answer, so that many answers make one message.
_HOST_WAITS, _PLAYERS_WAIT = 0.4, 2
_IDLE_SECONDS = 3600
_VERSION = 2  # of a room's events. A room whose settings name none has version 1.
# Puts a room's marks into the book that an inbox leads to. The second text is the room's id.
MarkTaker = Callable[[str, str, Room], Awaitable[None]]
_DAMAGE = (InputError, ValueError, TypeError, LookupError, ArithmeticError)


class LiveRoom:
    def __init__(self, code: str, stored: StoredRoom, store: RoomStore, take: MarkTaker) -> None:
        self.code, self.made, self.host = code, stored.made, stored.host
        self.addresses: set[str] = set()  # from which its members have called
        self.turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)  # by member
        self.streams: defaultdict[str, list[asyncio.Event]] = defaultdict(list)  # by token
        self.is_deleted = False
        # Points follow this clock, which no change to the computer's own can move.
        latest = max([time.time(), *(at for at, _event in stored.events)])
        self._clock_offset = latest - time.monotonic()
        # The time for which the server was down counts as idle.
        last_at = max([self.made, *(at for at, _event in stored.events)])
        self.used_at = last_at - self._clock_offset
        self._store, self._lock, self._saved = store, asyncio.Lock(), stored.next_number
        self._handing_in = asyncio.Lock()  # so that an older room never follows a newer one
        self._closing: asyncio.Task[None] | None = None
        self._waits: set[float] = set()  # that are running
        settings = stored.settings
        self.inbox, self._take, self._taken = str(settings.get("inbox", "")), take, -1
        self.room = Room(
            read_set(settings["set"]),
            float(settings["seconds"]),
            settings["pace"],
            settings["has_decoys"],
            is_version_1=settings.get("version", 1) == 1,
        )
        self.lost = stored.next_number - len(stored.events)  # events that are damaged
        for at, event in stored.events:
            try:
                self.room = apply_event(self.room, event, at)
            except _DAMAGE:
                self.lost += 1
        # After a restart, the open hand waits for the host. That is saved with the next event.
        self._unsaved: list[Timed] = [(at, {"do": "pause"}) for at, _event in stored.events[-1:]]
        # What is stored was replayed by the rules of its version, and the rest follows today's.
        if self.room.is_version_1:
            self._unsaved.append((last_at, {"do": "upgrade"}))
        for at, event in self._unsaved:
            self.room = apply_event(self.room, event, at)

    def now(self) -> float:
        return time.monotonic() + self._clock_offset

    def knows(self, token: str) -> bool:
        """Whether it is the host's, a player's, or that of a pupil who waits to be let in."""
        return token == self.host or token in self.room.keys or token in self.room.claims

    @property
    def is_idle(self) -> bool:
        return self.used_at < time.monotonic() - _IDLE_SECONDS and not any(self.streams.values())

    async def apply(self, event: Event) -> Room:
        # A request that is dropped halfway must not leave the disk ahead of the room.
        room = await asyncio.shield(self._apply(event, self.now()))
        if room.phase == "over":
            with suppress(HTTPException):  # the next sweep tries again
                await asyncio.shield(self.hand_in())
        return room

    async def hand_in(self) -> None:
        """Gives the marks so far to the class that the race was set for, if any."""
        async with self._handing_in:
            if self.inbox and self._taken != (saved := self._saved):
                # A code may come again for another room, and the host's token does not.
                await self._take(self.inbox, self.host, self.room)
                self._taken = saved

    async def _apply(self, event: Event, now: float) -> Room:
        async with self._lock:
            check_request(self.room, event)
            before, after = self.room, apply_event(self.room, event, now)
            if after is before:
                return after
            if self._saved >= _MOST_EVENTS:
                raise HTTPException(429, _("This room has reached its limit. Make a new one."))
            events = [*self._unsaved, (now, event)]
            await on_disk(self._store.append, self.code, self._saved, events)
            self.room, self._unsaved, self._saved = after, [], self._saved + len(events)
            if event["do"] in ("join", "answer", "skip") and after.phase == before.phase:
                self.tell(after.players[event["key"]].token)
                self._tell_soon(_HOST_WAITS, self.host)
                if _changes_standings(event):
                    self._tell_soon(_PLAYERS_WAIT)
            else:
                self.tell()
            if after.deadline != before.deadline:
                self._close_at(after.deadline)
            return after

    def _close_at(self, deadline: float | None) -> None:
        async def close(deadline: float) -> None:
            while self.room.deadline == deadline and not self.is_deleted:
                await asyncio.sleep(max(deadline - self.now(), 0.05))
                with suppress(HTTPException):  # a full disk: try again
                    await self.apply({"do": "time"})

        if self._closing:
            self._closing.cancel()
        self._closing = None if deadline is None else asyncio.create_task(close(deadline))

    def listen(self, token: str) -> asyncio.Event:
        """Set at each change. A member's oldest stream makes way, since it may be a dead one."""
        streams = self.streams[token]
        streams.append(asyncio.Event())
        if len(streams) > _MOST_STREAMS:
            streams.pop(0).set()
        return streams[-1]

    def tell(self, member: str | None = None) -> None:
        """Wakes the streams of one member, or of all."""
        for key in [member] if member else list(self.streams):
            for changed in self.streams.get(key, ()):
                changed.set()

    def _tell_soon(self, seconds: float, member: str | None = None) -> None:
        def tell() -> None:
            self._waits.remove(seconds)
            self.tell(member)

        if seconds not in self._waits:
            self._waits.add(seconds)
            asyncio.get_running_loop().call_later(seconds, tell)


class Rooms:
    def __init__(self, folder: DataFolder, take: MarkTaker) -> None:
        self._store, self._take = RoomStore(folder), take
        self._settled: set[str] = set()  # rooms that left memory with their marks handed in
        self._live: dict[str, LiveRoom] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}

    async def make(self, host: str, settings: dict[str, Any]) -> LiveRoom:
        if await on_disk(self._store.count) >= MOST_ROOMS:
            message = _("The server holds its limit of {limit} rooms. Delete an old one.")
            raise HTTPException(429, message.format(limit=MOST_ROOMS))
        stored = StoredRoom(time.time(), host, settings | {"version": _VERSION}, [])
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _place in range(CODE_LENGTH))
            if await on_disk(self._store.add, code, stored):
                return self._live.setdefault(code, LiveRoom(code, stored, self._store, self._take))

    async def find(self, code: str) -> LiveRoom | None:
        if code not in self._live:
            await self._load_once(code)
        live = self._live.get(code)
        if live is None or live.made < _oldest_kept():
            return None
        live.used_at = time.monotonic()
        return live

    async def _load_once(self, code: str) -> None:
        """After a restart all of a room's phones ask at once, and share one loading."""
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load(code))
        await asyncio.shield(self._loading[code])

    async def _load(self, code: str) -> None:
        try:
            if stored := await on_disk(self._store.read, code):
                self._live.setdefault(code, LiveRoom(code, stored, self._store, self._take))
        except _DAMAGE:
            raise HTTPException(404, _("This room is damaged. Make a new one.")) from None
        finally:
            del self._loading[code]

    async def delete(self, live: LiveRoom) -> None:
        await live.hand_in()
        await on_disk(self._store.delete, live.code)
        self._settled.discard(live.code)
        self._forget(live)

    def _forget(self, live: LiveRoom) -> None:
        self._live.pop(live.code, None)
        live.is_deleted = True
        live.tell()

    async def sweep(self) -> None:
        """Deletes old rooms, and takes idle ones out of memory. Their marks are handed in first."""
        with suppress(HTTPException):
            await self._load_owing()
        for live in list(self._live.values()):
            with suppress(HTTPException):  # the room stays until its book can take the marks
                await self._sweep_room(live)
        with suppress(HTTPException):
            await on_disk(self._store.delete, "", _oldest_kept())

    async def _load_owing(self) -> None:
        """The rooms of classes that may owe marks, or are to be deleted."""
        for code, made in (await on_disk(self._store.of_classes)).items():
            is_old = made < _oldest_kept()
            if code in self._live or (code in self._settled and not is_old):
                continue
            try:
                await self._load_once(code)
            except HTTPException as error:
                if is_old and error.status_code == 404:  # it is damaged
                    await on_disk(self._store.delete, code)

    async def _sweep_room(self, live: LiveRoom) -> None:
        if live.made < _oldest_kept():
            return await self.delete(live)
        if live.is_idle or live.room.phase == "over":
            await live.hand_in()
        # To load a room pauses it, so one that is running stays.
        is_running = live.room.phase == "playing" and live.room.paused_at is None
        if live.is_idle and not is_running:
            self._settled.add(live.code)
            self._forget(live)


def _changes_standings(event: Event) -> bool:
    return event["do"] == "join" or (event["do"] == "answer" and event["verdict"]["correct"])


def _oldest_kept() -> float:
    return time.time() - DAYS_KEPT * 24 * 3600
