"""The routes by which a pupil comes into a room, comes back to it, and leaves it."""

import secrets
from typing import TypedDict

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from make24.play.rooms.entering import (
    Arrival,
    Namesake,
    claim_event,
    join_event,
    merge_claim_event,
    namesakes,
)
from make24.web.server.live_rooms import LiveRoom
from make24.web.server.room_access import bearer_key, member, room_of_token, room_to_join
from make24.web.server.teacher_store import key_of

router = APIRouter(prefix="/rooms", tags=["rooms"])


class JoinBody(BaseModel):
    name: str
    secret: str | None = Field(None, min_length=16)  # if the same is sent twice, one player joins
    device: str = ""  # the same for all who join from one browser


class ClaimBody(JoinBody):
    # It opens the places of those who played on it, so it must be too long to guess.
    device: str = Field(min_length=16)
    key: str = ""  # of the place that she says is hers


class NewPlayer(TypedDict):
    token: str
    name: str
    code: str


class Current(TypedDict):
    key: str
    name: str


class Choices(TypedDict):
    namesakes: list[Namesake]
    current: Current | None  # the player whose token came with the request


def _token_and_arrival(live: LiveRoom, body: JoinBody) -> tuple[str, Arrival]:
    token = key_of(f"{live.code} {body.secret}") if body.secret else secrets.token_urlsafe(24)
    device = key_of(f"{live.code} {body.device}") if body.device else ""
    return token, Arrival(key_of(token), body.name, device)


@router.post("/{code}/players", response_model=dict)
async def join(request: Request, code: str, body: JoinBody) -> NewPlayer:
    """Gives the player's token, and their name in this room."""
    live = await room_to_join(request, code)
    token, arrival = _token_and_arrival(live, body)
    room = await live.apply(join_event(live.room, arrival))
    return {"token": token, "name": room.players[room.keys[arrival.token]].name, "code": live.code}


@router.post("/{code}/namesakes", response_model=dict)
async def find_namesakes(request: Request, code: str, body: ClaimBody) -> Choices:
    """The players that a pupil who types this name may be. It changes nothing."""
    live = await room_to_join(request, code)
    arrival = _token_and_arrival(live, body)[1]._replace(token=bearer_key(request))
    current: Current | None = None
    if key := live.room.keys.get(arrival.token):
        current = {"key": key, "name": live.room.players[key].name}
    return {"namesakes": namesakes(live.room, arrival), "current": current}


@router.post("/{code}/claims", response_model=dict)
async def claim(request: Request, code: str, body: ClaimBody) -> dict[str, str]:
    """Gives a token that holds her place, or that waits for the host."""
    live = await room_to_join(request, code)
    token, arrival = _token_and_arrival(live, body)
    await live.apply(claim_event(live.room, arrival, body.key))
    return {"token": token}


@router.post("/{code}/merge", status_code=204)
async def ask_to_merge(request: Request, code: str) -> None:
    """A player who joined as "Mei 2" asks the host for Mei's place."""
    live, key = await member(request, code, "player")
    await live.apply(merge_claim_event(live.room, key))


@router.post("/{code}/leave", status_code=204)
async def leave(request: Request, code: str) -> None:
    """Any answers stay in the results. A pupil who waits for the host stops waiting."""
    live, token = await room_of_token(request, code), bearer_key(request)
    if token in live.room.claims and token not in live.room.keys:
        await live.apply({"do": "refuse", "claim": live.room.claims[token].number})
    else:
        await live.apply({"do": "leave", "key": (await member(request, code, "player")).key})
