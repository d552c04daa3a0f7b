"""A room: a set that many people play at once. `applied` is its only rule of change.

An event is a JSON object with a `do`, such as {"do": "join", "key": "9f2c", "name": "Mei"}.
To apply the same events at the same times always gives the same room.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from make24.game.attempts import read_name
from make24.game.sets import PuzzleSet
from make24.grading.pupils import folded
from make24.language import _
from make24.model.errors import InputError
from make24.model.puzzle import Puzzle

Event = dict[str, Any]

MOST_PLAYERS, MOST_TRIES = 200, 20
_MOST_JOINS = 1000  # with those who were removed
_LEAST_POINTS, _MOST_POINTS, _MISTAKE_POINTS = 500, 1000, 100
_BLAMELESS = ("unreadable", "unknown")


class ConflictError(InputError):
    """The event does not fit the room as it now is."""


class Answer(NamedTuple):
    text: str
    verdict: dict[str, Any]  # as `check --json`
    seconds: float
    points: int


@dataclass(frozen=True)
class Player:
    name: str
    answers: Mapping[int, tuple[Answer, ...]] = field(default_factory=dict)  # by question
    points: int = 0
    # At the players' own pace:
    question: int = 1
    opened_at: float = 0

    def has_solved(self, question: int) -> bool:
        return any(answer.points for answer in self.answers.get(question, ()))

    def same_answer(self, question: int, text: str) -> Answer | None:
        return next((each for each in self.answers.get(question, ()) if each.text == text), None)


@dataclass(frozen=True)
class Room:
    set: PuzzleSet
    seconds: float  # for each hand
    pace: str  # "together" or "own"
    has_decoys: bool
    phase: str = "lobby"  # then "playing", "reveal" and "over"
    question: int = 0  # from 1. At the players' own pace, each has their own.
    opened_at: float = 0
    paused_at: float | None = None
    is_locked: bool = False
    players: Mapping[str, Player] = field(default_factory=dict)  # by a hash of their token
    removed: frozenset[str] = frozenset()

    @property
    def total(self) -> int:
        return len(self.set.puzzles)

    @property
    def deadline(self) -> float | None:
        """When the open hand closes by itself."""
        is_running = self.phase == "playing" and self.paused_at is None
        return self.opened_at + self.seconds if is_running and self.pace == "together" else None

    def question_of(self, player: Player) -> int:
        is_own = self.pace == "own" and self.phase != "lobby"
        return player.question if is_own else self.question

    def puzzle(self, question: int) -> Puzzle:
        return self.set.puzzles[question - 1]


def applied(room: Room, event: Event, now: float) -> Room:
    """Gives the same room if the event changes nothing, and raises InputError if it is refused."""
    if room.deadline is not None and now >= room.deadline:
        room = replace(room, phase="reveal")
    match event["do"]:
        case "join":
            return _joined(room, event, now)
        case "answer":
            return _closed_if_finished(_answered(room, event, now))
        case "skip":
            return _closed_if_finished(_skipped(room, event, now))
        case "next":
            return _advanced(room, event, now)
    return _controlled(room, event, now)


def _controlled(room: Room, event: Event, now: float) -> Room:
    match event["do"]:
        case "pause" if room.phase == "playing" and room.paused_at is None:
            return replace(room, paused_at=now)
        case "resume" if room.paused_at is not None:
            return _resumed(room, now - room.paused_at)
        case "lock" | "unlock" if room.is_locked != (event["do"] == "lock"):
            return replace(room, is_locked=not room.is_locked)
        case "rename" if player := room.players.get(event["key"]):
            name = _free_name(room, event["name"], player)
            return _with(room, event["key"], replace(player, name=name))
        case "remove" if event["key"] in room.players:
            others = {key: each for key, each in room.players.items() if key != event["key"]}
            removed = room.removed | {event["key"]}
            return _closed_if_finished(replace(room, players=others, removed=removed))
    return room


def player_at(room: Room, key: str, question: int) -> Player:
    """Raises ConflictError unless that player may now work on that question."""
    player = room.players.get(key)
    if player is None:
        raise ConflictError(_("The host has removed you from this room."))
    if player.has_solved(question):
        raise ConflictError(_("You have already solved this hand."))
    if room.phase != "playing" or not question == room.question_of(player) <= room.total:
        raise ConflictError(_("That hand is not open."))
    if room.paused_at is not None:
        raise ConflictError(_("The game is paused. Wait for the host."))
    return player


def _with(room: Room, key: str, player: Player) -> Room:
    return replace(room, players={**room.players, key: player})


def _joined(room: Room, event: Event, now: float) -> Room:
    if event["key"] in room.players:
        return room
    if room.is_locked or room.phase == "over" or event["key"] in room.removed:
        raise ConflictError(_("This room takes no more players."))
    if len(room.players) >= MOST_PLAYERS or len(room.removed) >= _MOST_JOINS:
        raise ConflictError(
            _("This room is full: the limit is {limit} players.").format(limit=MOST_PLAYERS)
        )
    start = now if room.paused_at is None else room.paused_at
    return _with(room, event["key"], Player(_free_name(room, event["name"]), opened_at=start))


def _free_name(room: Room, typed: object, owner: Player | None = None) -> str:
    """A second Mei is "Mei 2"."""
    if not (name := read_name(typed)):
        raise InputError(_("Type your name first."))
    taken = {folded(each.name) for each in room.players.values() if each is not owner}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if folded(each) not in taken)


def _answered(room: Room, event: Event, now: float) -> Room:
    key, question = event["key"], event["question"]
    if key in room.players and room.players[key].same_answer(question, event["text"]):
        return room
    player = player_at(room, key, question)
    earlier = player.answers.get(question, ())
    if len(earlier) >= MOST_TRIES:
        raise ConflictError(
            _("You have had all {limit} tries at this hand.").format(limit=MOST_TRIES)
        )
    seconds = max(now - max(room.opened_at, player.opened_at * (room.pace == "own")), 0)
    points = _points(seconds / room.seconds, earlier) if event["verdict"]["correct"] else 0
    answer = Answer(event["text"], event["verdict"], seconds, points)
    answers = {**player.answers, question: (*earlier, answer)}
    player = replace(player, answers=answers, points=player.points + points)
    if points and room.pace == "own":
        player = replace(player, question=question + 1, opened_at=now)
    return _with(room, key, player)


def _points(share_of_time: float, earlier: tuple[Answer, ...]) -> int:
    mistakes = sum(answer.verdict["reason"] not in _BLAMELESS for answer in earlier)
    lost = round((_MOST_POINTS - _LEAST_POINTS) * share_of_time) + _MISTAKE_POINTS * mistakes
    return max(_MOST_POINTS - lost, _LEAST_POINTS)


def _skipped(room: Room, event: Event, now: float) -> Room:
    player = room.players.get(event["key"])
    if room.pace != "own" or (player and player.question > event["question"]):
        return room
    player = player_at(room, event["key"], event["question"])
    return _with(room, event["key"], replace(player, question=player.question + 1, opened_at=now))


def _closed_if_finished(room: Room) -> Room:
    players = room.players.values()
    if room.phase != "playing" or not players:
        return room
    if room.pace == "own" and all(player.question > room.total for player in players):
        return replace(room, phase="over", paused_at=None)
    if room.pace == "together" and all(player.has_solved(room.question) for player in players):
        return replace(room, phase="reveal", paused_at=None)
    return room


def _advanced(room: Room, event: Event, now: float) -> Room:
    """If the host saw another phase or question, this is a repeat."""
    is_current = event.get("phase") in (None, room.phase) and event.get("question") in (
        None,
        room.question,
    )
    if room.phase == "over" or not is_current:
        return room
    if room.phase == "playing":
        return replace(room, phase="over" if room.pace == "own" else "reveal", paused_at=None)
    if room.question == room.total:
        return replace(room, phase="over")
    return replace(room, phase="playing", question=room.question + 1, opened_at=now)


def _resumed(room: Room, pause: float) -> Room:
    players = {
        key: replace(player, opened_at=player.opened_at + pause)
        for key, player in room.players.items()
    }
    return replace(room, opened_at=room.opened_at + pause, paused_at=None, players=players)
