"""The routes of rooms. docs/rooms.md describes them."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NotRequired, TypedDict

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from sse_starlette import EventSourceResponse

from make24.engine import search
from make24.engine.analysis.reports import VerdictReport, verdict_report
from make24.engine.checking.shortcut import quick_verdict
from make24.engine.checking.verdict import Verdict
from make24.engine.model.budget import Budget
from make24.engine.notation.characters import without_surrogates
from make24.grading.replies.verdicts import check_answer
from make24.play.rooms.room import player_at
from make24.play.rooms.state import Event
from make24.play.rooms.views import (
    IdeasView,
    MissedView,
    RoomView,
    WaitingView,
    ideas_view,
    missed_view,
    results_text,
    room_view,
    waiting_view,
)
from make24.play.round.actions import Action, apply_action
from make24.play.round.board import BoardView, board_view
from make24.play.round.moves import RoundRecord
from make24.play.round.state import MOST_MOVES, Move, Round
from make24.web.server.addresses import reachable_addresses
from make24.web.server.live_rooms import LiveRoom
from make24.web.server.pools import run_search
from make24.web.server.room_access import (
    Member,
    address_of,
    bearer_key,
    member,
    new_rooms,
    room_of_token,
    rooms_of,
)
from make24.web.server.room_settings import RoomBody, inbox_of, set_of
from make24.web.server.teacher_store import key_of

router = APIRouter(prefix="/rooms", tags=["rooms"])

_LONGEST_ANSWER = 500
_SLOW_READER_SECONDS, _USUAL_EXTENSION = 30, 30


class NameBody(BaseModel):
    name: str


class NextBody(BaseModel):
    phase: str | None = None
    question: int | None = None


class ControlBody(BaseModel):
    do: Literal[
        "pause", "resume", "lock", "unlock", "extend", "readmit", "end",
        "rename", "remove", "restore", "merge", "admit", "refuse",
    ]  # fmt: skip
    claim: int = 0  # its number
    question: int | None = None
    seconds: float | None = Field(None, gt=0, le=3600)  # all that is added to that question
    key: str = ""  # of a player
    into: str = ""  # the key of the player whom a merge keeps
    name: str = ""


class AnswerBody(BaseModel):
    question: int
    answer: str = Field(max_length=_LONGEST_ANSWER)


class MoveBody(BaseModel):
    question: int
    moves: list[Any] = Field([], max_length=MOST_MOVES)  # so far
    do: Literal["open", "play", "undo", "none", "skip"] = "open"
    move: Any = None


class NewRoom(TypedDict):
    code: str
    token: str


class AnswerReply(VerdictReport):
    points: int


class MoveReply(TypedDict):
    view: RoomView
    # A skip has neither of these.
    board: NotRequired[BoardView]
    moves: NotRequired[list[Move]]


# With `response_model`, FastAPI sends a reply as it is, since it reads no TypedDict before 3.12.
@router.post("", response_model=dict)
async def make(request: Request, body: RoomBody) -> NewRoom:
    """Makes a room, and gives its code and the host's token."""
    new_rooms.count(address_of(request))

    def work(budget: Budget) -> dict[str, Any]:
        puzzles = set_of(body, budget)
        inbox = {"inbox": code} if puzzles.lesson_id and (code := inbox_of(body)) else {}
        return {"set": puzzles.link, "has_decoys": puzzles.has_decoys(budget)} | inbox

    settings = await run_search(search.MOST_CARDS_RANKED, work) | {
        "seconds": body.seconds,
        "pace": body.pace,
    }
    token = secrets.token_urlsafe(24)
    live = await rooms_of(request).make(key_of(token), settings)
    live.addresses.add(address_of(request))
    return {"code": live.code, "token": token}


def _view(asker: Member) -> RoomView:
    live = asker.live
    shown = room_view(live.room, asker.key, live.now())
    if not asker.key:
        shown["made"], shown["lost"] = live.made, live.lost
        shown["lesson"] = [live.room.set.class_id, live.room.set.lesson_id] if live.inbox else None
    return shown


@router.post("/{code}/name", response_model=dict)
async def mend_name(request: Request, code: str, body: NameBody) -> RoomView:
    """Changes the player's own name, in the lobby."""
    player = await member(request, code, "player")
    await player.live.apply({"do": "name", "key": player.key, "name": body.name})
    return _view(player)


@router.get("/{code}/missed", response_model=list)
async def missed(request: Request, code: str) -> list[MissedView]:
    """A solution to each closed hand that the player missed."""
    live, key = await member(request, code, "player")
    room = live.room
    return await run_search(len(room.puzzle(1).numbers), partial(missed_view, room, key))


def _view_for(live: LiveRoom, token: str) -> RoomView | WaitingView:
    if token == live.host or token in live.room.keys:
        return _view(Member(live, live.room.keys.get(token, "")))
    return waiting_view(live.room, token)


@router.get("/{code}", response_model=dict)
async def view(request: Request, code: str) -> RoomView | WaitingView:
    """The room as the host or a player sees it."""
    return _view_for(await room_of_token(request, code), bearer_key(request))


@router.get("/{code}/events")
async def events(request: Request, code: str) -> Response:
    """The view now and at each change, as server-sent events."""
    live, token = await room_of_token(request, code), bearer_key(request)

    async def views() -> AsyncIterator[str]:
        changed, last = live.listen(token), None
        try:
            while changed in live.streams[token] and live.knows(token) and not live.is_deleted:
                changed.clear()
                shown = _view_for(live, token)
                # A clock that only runs on is no news, but one that has been set is.
                news = {**shown, "seconds_left": live.room.closes_at}
                if news != last:
                    yield json.dumps(shown)
                last = news
                await changed.wait()
        finally:
            with suppress(ValueError):
                live.streams[token].remove(changed)

    return EventSourceResponse(views(), sep="\n", ping=10, send_timeout=_SLOW_READER_SECONDS)


@router.post("/{code}/next", response_model=dict)
async def advance(request: Request, code: str, body: NextBody | None = None) -> RoomView:
    """Closes the open hand, or else opens the next."""
    host = await member(request, code, "host")
    seen = body or NextBody()
    await host.live.apply({"do": "next", "phase": seen.phase, "question": seen.question})
    return _view(host)


@router.post("/{code}/controls", response_model=dict)
async def control(request: Request, code: str, body: ControlBody) -> RoomView:
    """Pauses, locks or ends the race, adds time, or decides about a player or a claim."""
    host = await member(request, code, "host")
    event: Event = {"do": body.do, "key": body.key, "name": body.name}
    if body.do in ("admit", "refuse"):
        event["claim"] = body.claim
    elif body.do == "merge":
        event["into"] = body.into
    elif body.do == "extend":
        room = host.live.room
        event["question"] = body.question or room.question
        event["seconds"] = body.seconds or room.added + _USUAL_EXTENSION
    await host.live.apply(event)
    return _view(host)


@router.post("/{code}/answers", response_model=dict)
async def answer(request: Request, code: str, body: AnswerBody) -> AnswerReply:
    """As `make24 check --json`, with the `points` that the answer earned."""
    live, key = await member(request, code, "player")
    question, text = body.question, without_surrogates(body.answer).strip()
    async with live.turns[key]:  # so that one player cannot fill the queue of searches
        known = key in live.room.players and live.room.players[key].same_answer(question, text)
        if not known:
            player_at(live.room, key, question)
            puzzle = live.room.puzzle(question)
            # Most answers take less time to check than to hand to a thread.
            if (verdict := quick_verdict(text, puzzle)) is None:
                verdict = await run_search(len(puzzle.numbers), partial(check_answer, text, puzzle))
            room = await live.apply(_answer_event(key, question, text, verdict))
            known = room.players[key].answers[question][-1]
    return {**known.verdict, "points": known.points}


def _answer_event(key: str, question: int, text: str, verdict: Verdict) -> Event:
    report = verdict_report(verdict)
    return {"do": "answer", "key": key, "question": question, "text": text, "verdict": report}


@router.post("/{code}/moves", response_model=dict)
async def move(request: Request, code: str, body: MoveBody) -> MoveReply:
    """The page's board after one action. An action that is judged counts as an answer."""
    live, key = player = await member(request, code, "player")
    record, action = RoundRecord.read(vars(body)), Action.read(vars(body))
    if body.do == "skip":
        await live.apply({"do": "skip", "key": key, "question": body.question})
        return {"view": _view(player)}
    async with live.turns[key]:
        player_at(live.room, key, body.question)
        puzzle = live.room.puzzle(body.question)

        def work(budget: Budget) -> Round:
            return apply_action(record.replay(puzzle, budget), action, budget)

        state = await run_search(len(puzzle.numbers), work)
        if state.verdict is not None:
            text = state.written[:_LONGEST_ANSWER]
            await live.apply(_answer_event(key, body.question, text, state.verdict))
    return {"board": board_view(state), "moves": state.moves, "view": _view(player)}


@router.get("/{code}/ideas", response_model=dict)
async def ideas(request: Request, code: str) -> IdeasView:
    """The ideas that were found for the hand just closed, and those that were not."""
    room = (await member(request, code, "host")).live.room
    return await run_search(search.MOST_CARDS_RANKED, lambda budget: ideas_view(room, budget))


@router.get("/{code}/addresses")
async def addresses(request: Request, code: str) -> list[str]:
    """Where other devices can reach this server. It is empty if they cannot."""
    await member(request, code, "host")
    return reachable_addresses(*request.app.state.listening)


@router.get("/{code}/results")
async def results(request: Request, code: str) -> Response:
    """A CSV that `make24 grade` reads."""
    room = (await member(request, code, "host")).live.room
    return Response(await asyncio.to_thread(results_text, room), media_type="text/csv")


@router.delete("/{code}", status_code=204)
async def delete(request: Request, code: str) -> None:
    """Deletes the room with all its names and answers."""
    await rooms_of(request).delete((await member(request, code, "host")).live)
