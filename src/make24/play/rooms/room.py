"""A room: a set that many people play at once. `apply_event` is its only rule of change.

An event is a JSON object with a `do`, such as {"do": "join", "key": "9f2c", "name": "Mei"}.
To apply the same events at the same times always gives the same room.
"""

from collections.abc import Mapping
from dataclasses import replace

from make24.language import _
from make24.play.rooms import places
from make24.play.rooms.state import MOST_TRIES, ConflictError, Event, Player, Room, Submission

_LEAST_POINTS, _MOST_POINTS, _MISTAKE_POINTS = 500, 1000, 100
_BLAMELESS = ("unreadable", "unknown")


def apply_event(room: Room, event: Event, now: float) -> Room:
    """Gives the same room if the event changes nothing, and raises InputError if it is refused."""
    if room.deadline is not None and now >= room.deadline:
        room = replace(room, phase="reveal")
    match event["do"]:
        case "answer":
            return _close_if_finished(_answer(room, event, now))
        case "skip":
            return _close_if_finished(_skip(room, event, now))
        case "next":
            return _advance(room, event, now)
        case "join" | "return" | "claim" | "admit" | "refuse" | "merge" | "restore":
            return _enter(room, event, now)
        case "leave":
            return _close_if_finished(places.leave(room, event["key"]))
        case "remove":
            return _close_if_finished(places.remove(room, event["key"]))
    return _control(room, event, now)


def _enter(room: Room, event: Event, now: float) -> Room:
    match event["do"]:
        case "join":
            return places.join(room, event, now)
        case "return":
            return places.give_place(room, event["key"], event["token"], event["device"])
        case "claim":
            return places.claim(room, event)
        case "admit":
            return _close_if_finished(places.admit(room, event["claim"], now))
        case "refuse":
            return places.refuse(room, event["claim"])
        case "merge":
            return _close_if_finished(places.merge(room, event["key"], event.get("into", "")))
    return places.restore(room, event["key"])


def _control(room: Room, event: Event, now: float) -> Room:
    match event["do"]:
        case "pause" if room.phase == "playing" and room.paused_at is None:
            return replace(room, paused_at=now)
        case "resume" if room.paused_at is not None:
            return _resume(room, now - room.paused_at)
        case "lock" | "unlock" if room.is_locked != (event["do"] == "lock"):
            return replace(room, is_locked=not room.is_locked)
        case "extend" if room.phase == "playing" and event["question"] == room.question:
            return replace(room, added=event["seconds"]) if event["seconds"] > room.added else room
        case "rename" | "name" if event["key"] in room.players:
            return places.rename(room, event)
        case "readmit" if room.barred:
            return replace(room, barred={})
        case "end" if room.phase in ("playing", "reveal"):
            return replace(room, phase="over", paused_at=None)
        case "upgrade":
            return replace(room, is_version_1=False)
    return room


def player_at(room: Room, key: str, question: int) -> Player:
    """Raises ConflictError unless that player may now work on that question."""
    player = room.players.get(key)
    if player is None:
        raise places.removal_error()
    if player.has_solved(question):
        raise ConflictError(_("You have already solved this hand."))
    if room.phase != "playing" or not question == room.question_of(player) <= room.total:
        raise ConflictError(_("That hand is not open."))
    if room.paused_at is not None:
        raise ConflictError(_("The game is paused. Wait for the host."))
    return player


def _answer(room: Room, event: Event, now: float) -> Room:
    key, question = event["key"], event["question"] or 0
    if key in room.players and room.players[key].same_answer(question, event["text"]):
        return room
    player = player_at(room, key, question)
    earlier = player.answers.get(question, ())
    if len(earlier) >= MOST_TRIES:
        raise ConflictError(
            _("You have had all {limit} tries at this hand.").format(limit=MOST_TRIES)
        )
    opened_at = max(room.opened_at, player.opened_at) if room.pace == "own" else room.opened_at
    seconds = max(now - opened_at, 0)
    points = _points(seconds / room.seconds, earlier) if event["verdict"]["correct"] else 0
    answer = Submission(event["text"], event["verdict"], seconds, points)
    answers = {**player.answers, question: (*earlier, answer)}
    player = replace(player, answers=answers, points=player.points + points, active_at=now)
    if points and room.pace == "own":
        player = replace(player, question=question + 1, opened_at=now)
    return room.with_player(key, player)


def _points(share_of_time: float, earlier: tuple[Submission, ...]) -> int:
    mistakes = sum(answer.verdict["reason"] not in _BLAMELESS for answer in earlier)
    lost = round((_MOST_POINTS - _LEAST_POINTS) * share_of_time) + _MISTAKE_POINTS * mistakes
    return max(_MOST_POINTS - lost, _LEAST_POINTS)


def _skip(room: Room, event: Event, now: float) -> Room:
    player, question = room.players.get(event["key"]), event["question"] or 0
    if room.pace != "own" or (player and player.question > question):
        return room
    player = player_at(room, event["key"], question)
    return room.with_player(
        event["key"], replace(player, question=player.question + 1, opened_at=now, active_at=now)
    )


def _close_if_finished(room: Room) -> Room:
    players = [player for player in room.players.values() if not player.has_left]
    if room.phase != "playing" or not players:
        return room
    is_finished = room.pace == "own" and all(player.question > room.total for player in players)
    if is_finished and room.is_version_1:
        return replace(room, phase="over", paused_at=None)
    if room.pace == "together" and all(player.has_solved(room.question) for player in players):
        return replace(room, phase="reveal", paused_at=None)
    return room


def _advance(room: Room, event: Event, now: float) -> Room:
    """If the host saw another phase or question, this is a repeat."""
    is_same_phase = event.get("phase") in (None, room.phase)
    is_same_question = event.get("question") in (None, room.question)
    if room.phase == "over" or not (is_same_phase and is_same_question):
        return room
    if room.phase == "playing":
        return replace(room, phase="over" if room.pace == "own" else "reveal", paused_at=None)
    if room.question == room.total:
        return replace(room, phase="over")
    return replace(room, phase="playing", question=room.question + 1, opened_at=now, added=0)


def _resume(room: Room, pause: float) -> Room:
    def later(players: Mapping[str, Player]) -> dict[str, Player]:
        return {
            key: replace(player, opened_at=player.opened_at + pause)
            for key, player in players.items()
        }

    room = replace(room, players=later(room.players), departed=later(room.departed))
    return replace(room, opened_at=room.opened_at + pause, paused_at=None)
