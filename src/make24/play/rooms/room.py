"""A room: a set that many people play at once. `apply_event` is its only rule of change.

An event is a JSON object with a `do`, such as {"do": "join", "key": "9f2c", "name": "Mei"}.
To apply the same events at the same times always gives the same room.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple, Required, TypedDict

from make24.engine.analysis.reports import VerdictReport
from make24.engine.model.errors import InputError
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.names import name_key, read_name
from make24.language import _
from make24.play.sets.puzzle_set import PuzzleSet


class Event(TypedDict, total=False):
    """It is stored as it is. Each `do` has the fields that it needs."""

    do: Required[str]
    key: str  # of a player
    name: str
    device: str  # a hash that stays the same for all who join from one browser
    seconds: float  # all that has been added to a hand
    question: int | None
    phase: str | None  # that the host saw
    text: str
    verdict: VerdictReport


MOST_PLAYERS, MOST_TRIES = 200, 20
_MOST_NAMES = 5  # that are remembered of one player
_MOST_JOINS = 1000  # with those who were removed
_LEAST_POINTS, _MOST_POINTS, _MISTAKE_POINTS = 500, 1000, 100
_BLAMELESS = ("unreadable", "unknown")


class Standing(TypedDict):
    name: str
    points: int
    place: int


class ConflictError(InputError):
    """The event does not fit the room as it now is. A refusal to join has a `reason`."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


class Submission(NamedTuple):
    text: str
    verdict: VerdictReport  # as `check --json`
    seconds: float
    points: int


@dataclass(frozen=True)
class Player:
    name: str
    answers: Mapping[int, tuple[Submission, ...]] = field(default_factory=dict)  # by question
    points: int = 0
    # At the players' own pace:
    question: int = 1
    opened_at: float = 0
    device: str = ""
    earlier_names: tuple[str, ...] = ()
    is_renamed: bool = False  # by the host
    has_left: bool = False

    def has_solved(self, question: int) -> bool:
        return any(answer.points for answer in self.answers.get(question, ()))

    def last_answer(self, question: int) -> Submission | None:
        return next(reversed(self.answers.get(question, ())), None)

    def same_answer(self, question: int, text: str) -> Submission | None:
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
    barred: tuple[Player, ...] = ()  # who were removed, and whose names and devices stay out
    added: float = 0  # seconds, to the open hand

    @property
    def total(self) -> int:
        return len(self.set.puzzles)

    @property
    def opened(self) -> int:
        """How many of the hands have been shown."""
        return self.total if self.pace == "own" and self.question else self.question

    @property
    def deadline(self) -> float | None:
        """When the open hand closes by itself."""
        is_running = self.phase == "playing" and self.paused_at is None
        return self.closes_at if is_running and self.pace == "together" else None

    @property
    def closes_at(self) -> float:
        return self.opened_at + self.seconds + self.added

    @cached_property
    def standings(self) -> list[Standing]:
        """Equal points share a place: 1, 2, 2, 4."""
        ranked = sorted(self.players.values(), key=lambda player: -player.points)
        places: dict[int, int] = {}
        return [
            {"name": each.name, "points": each.points, "place": places.setdefault(each.points, n)}
            for n, each in enumerate(ranked, 1)
        ]

    def question_of(self, player: Player) -> int:
        is_own = self.pace == "own" and self.phase != "lobby"
        return player.question if is_own else self.question

    def puzzle(self, question: int) -> Puzzle:
        return self.set.puzzles[question - 1]


def apply_event(room: Room, event: Event, now: float) -> Room:
    """Gives the same room if the event changes nothing, and raises InputError if it is refused."""
    if room.deadline is not None and now >= room.deadline:
        room = replace(room, phase="reveal")
    match event["do"]:
        case "join":
            return _join(room, event, now)
        case "answer":
            return _close_if_finished(_answer(room, event, now))
        case "skip":
            return _close_if_finished(_skip(room, event, now))
        case "leave":
            return _close_if_finished(_leave(room, event["key"]))
        case "next":
            return _advance(room, event, now)
    return _control(room, event, now)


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
            return _rename(room, event)
        case "remove" if player := room.players.get(event["key"]):
            room = replace(room, removed=room.removed | {event["key"]})
            room = replace(_without_player(room, event["key"]), barred=(*room.barred, player))
            return _close_if_finished(room)
        case "readmit" if room.barred:
            return replace(room, barred=())
    return room


def _rename(room: Room, event: Event) -> Room:
    """The host's event is "rename", and a player's own is "name"."""
    player = room.players[event["key"]]
    name, earlier = free_name(room, event["name"], player), (*player.earlier_names, player.name)
    is_renamed = event["do"] == "rename"
    renamed = replace(
        player, name=name, earlier_names=earlier[-_MOST_NAMES:], is_renamed=is_renamed
    )
    return room if name == player.name else _with_player(room, event["key"], renamed)


def _leave(room: Room, key: str) -> Room:
    """Her answers stay in the results, and no hand waits for her."""
    player = room.players.get(key)
    if player is None or player.has_left:
        return room
    if not player.answers:
        return _without_player(room, key)
    return _with_player(room, key, replace(player, has_left=True))


def _without_player(room: Room, key: str) -> Room:
    return replace(room, players={k: each for k, each in room.players.items() if k != key})


def player_at(room: Room, key: str, question: int) -> Player:
    """Raises ConflictError unless that player may now work on that question."""
    player = room.players.get(key)
    if player is None:
        raise removal_error()
    if player.has_solved(question):
        raise ConflictError(_("You have already solved this hand."))
    if room.phase != "playing" or not question == room.question_of(player) <= room.total:
        raise ConflictError(_("That hand is not open."))
    if room.paused_at is not None:
        raise ConflictError(_("The game is paused. Wait for the host."))
    return player


def _with_player(room: Room, key: str, player: Player) -> Room:
    return replace(room, players={**room.players, key: player})


def _join(room: Room, event: Event, now: float) -> Room:
    if event["key"] in room.players:
        return room
    if event["key"] in room.removed:
        raise removal_error()
    if room.phase == "over":
        raise ConflictError(_("This race is over. Ask your teacher for the next code."), "over")
    if room.is_locked:
        message = _("This room is locked. Ask your teacher to unlock it, and try again.")
        raise ConflictError(message, "locked")
    if len(room.players) >= MOST_PLAYERS or len(room.removed) >= _MOST_JOINS:
        message = _("This room is full: the limit is {limit} players.")
        raise ConflictError(message.format(limit=MOST_PLAYERS), "full")
    start = now if room.paused_at is None else room.paused_at
    player = Player(free_name(room, event["name"]), opened_at=start, device=event.get("device", ""))
    return _with_player(room, event["key"], player)


def removal_error() -> ConflictError:
    return ConflictError(_("The host has removed you from this room."), "removed")


def free_name(room: Room, typed: object, owner: Player | None = None) -> str:
    """A second Mei is "Mei 2"."""
    if not (name := read_name(typed)):
        raise InputError(_("Type your name first."))
    taken = {name_key(each.name) for each in room.players.values() if each is not owner}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if name_key(each) not in taken)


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
    player = replace(player, answers=answers, points=player.points + points)
    if points and room.pace == "own":
        player = replace(player, question=question + 1, opened_at=now)
    return _with_player(room, key, player)


def _points(share_of_time: float, earlier: tuple[Submission, ...]) -> int:
    mistakes = sum(answer.verdict["reason"] not in _BLAMELESS for answer in earlier)
    lost = round((_MOST_POINTS - _LEAST_POINTS) * share_of_time) + _MISTAKE_POINTS * mistakes
    return max(_MOST_POINTS - lost, _LEAST_POINTS)


def _skip(room: Room, event: Event, now: float) -> Room:
    player, question = room.players.get(event["key"]), event["question"] or 0
    if room.pace != "own" or (player and player.question > question):
        return room
    player = player_at(room, event["key"], question)
    return _with_player(
        room, event["key"], replace(player, question=player.question + 1, opened_at=now)
    )


def _close_if_finished(room: Room) -> Room:
    players = [player for player in room.players.values() if not player.has_left]
    if room.phase != "playing" or not players:
        return room
    if room.pace == "own" and all(player.question > room.total for player in players):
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
    players = {
        key: replace(player, opened_at=player.opened_at + pause)
        for key, player in room.players.items()
    }
    return replace(room, opened_at=room.opened_at + pause, paused_at=None, players=players)
