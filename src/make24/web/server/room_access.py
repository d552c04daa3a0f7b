"""Who may do what in a room, and how often."""

import time
import unicodedata
from collections import Counter
from typing import Literal, NamedTuple

from fastapi import Request
from starlette.exceptions import HTTPException

from make24.language import _
from make24.play.rooms.requests import moved_message
from make24.web.server.live_rooms import CODE_LENGTH, LiveRoom, Rooms
from make24.web.server.teacher_store import key_of


class RateLimit:
    """Counts for each caller, and starts afresh every so many seconds."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._counts, self._since = Counter[str](), 0.0

    def is_reached(self, caller: str) -> bool:
        if time.monotonic() - self._since > self._seconds:
            self._counts, self._since = Counter(), time.monotonic()
        return self._counts[caller] >= self._most

    def add(self, caller: str, count: int = 1) -> None:
        self._counts[caller] += count

    def check(self, caller: str) -> None:
        if self.is_reached(caller):
            raise HTTPException(
                429, _("There were too many requests. Wait a minute, and try again.")
            )

    def count(self, caller: str) -> None:
        self.check(caller)
        self.add(caller)


# A whole class shares one address, so a member's requests are counted by their token.
_requests = RateLimit(1000, 10)
_wrong_codes = RateLimit(200, 60)
new_rooms = RateLimit(300, 60)


class Member(NamedTuple):
    live: LiveRoom
    key: str  # of a player's place. The host has none.


def bearer_key(request: Request) -> str:
    scheme, _space, token = request.headers.get("authorization", "").partition(" ")
    return key_of(token.strip()) if scheme.lower() == "bearer" else ""


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def rooms_of(request: Request) -> Rooms:
    rooms: Rooms = request.app.state.rooms
    return rooms


async def _found(request: Request, code: str) -> LiveRoom:
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).upper()))
    live = await rooms_of(request).find(code) if len(code) == CODE_LENGTH else None
    if live is None:
        _wrong_codes.count(address_of(request))
        raise HTTPException(404, _("There is no room with that code. Check it on the screen."))
    return live


async def room_to_join(request: Request, code: str) -> LiveRoom:
    """Past the limit on wrong codes, an address can join only a room that it is already in."""
    live = await _found(request, code)
    if address_of(request) not in live.addresses:
        _wrong_codes.check(address_of(request))
    return live


async def room_of_token(request: Request, code: str) -> LiveRoom:
    """For the host, a player, or a pupil who waits to be let in."""
    live = await _found(request, code)
    token = bearer_key(request)
    if token in live.room.removed:
        raise HTTPException(403, _("The host has removed you from this room."))
    if token in live.room.replaced:
        raise HTTPException(410, moved_message())
    if not live.knows(token):
        _wrong_codes.count(address_of(request))
        raise HTTPException(401, _("Join the room first."))
    _requests.count(token)
    live.addresses.add(address_of(request))
    return live


async def member(request: Request, code: str, role: Literal["host", "player"]) -> Member:
    live = await room_of_token(request, code)
    token = bearer_key(request)
    if token != live.host and token not in live.room.keys:
        raise HTTPException(401, _("Join the room first."))
    if (role == "host") != (token == live.host):
        raise HTTPException(
            403, _("Only the host may do that.") if role == "host" else _("The host cannot play.")
        )
    return Member(live, live.room.keys.get(token, ""))
