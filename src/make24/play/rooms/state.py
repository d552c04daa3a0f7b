"""What a room holds, and the events that it takes.

A player's place has a key, which never changes. It is held by one token at a time, and the hash of
the first of them is the key. Only hashes of tokens are ever in a room.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Required, TypedDict

from make24.engine.analysis.reports import VerdictReport
from make24.engine.model.errors import InputError
from make24.engine.model.puzzle import Puzzle
from make24.play.sets.puzzle_set import PuzzleSet


class Event(TypedDict, total=False):
    """It is stored as it is. Each `do` has the fields that it needs."""

    do: Required[str]
    key: str  # of a player
    into: str  # the key of the player whom a merge keeps
    token: str
    claim: int  # its number
    name: str
    device: str  # a hash that stays the same for all who join from one browser
    seconds: float  # all that has been added to a hand
    question: int | None
    phase: str | None  # that the host saw
    text: str
    verdict: VerdictReport


MOST_PLAYERS, MOST_TRIES = 200, 20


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


class Claim(NamedTuple):
    """A pupil's request to come in, which waits for the host."""

    number: int  # on her screen and the host's, so that the host can tell who is asking
    key: str  # of the place that she says is hers. A newcomer has none.
    name: str
    device: str


@dataclass(frozen=True)
class Player:
    name: str
    token: str = ""
    answers: Mapping[int, tuple[Submission, ...]] = field(default_factory=dict)  # by question
    points: int = 0
    # At the players' own pace:
    question: int = 1
    opened_at: float = 0
    device: str = ""
    active_at: float = 0  # when she joined, or last answered or skipped
    earlier_names: tuple[str, ...] = ()
    is_renamed: bool = False  # by the host
    has_left: bool = False
    namesake: str = ""  # the key of the player who already had the name that she typed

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
    players: Mapping[str, Player] = field(default_factory=dict)  # by key, as are the next two
    departed: Mapping[str, Player] = field(default_factory=dict)  # who left the lobby
    barred: Mapping[str, Player] = field(default_factory=dict)  # whose names and devices stay out
    gone: frozenset[str] = frozenset()  # keys that have been taken out of `players`
    removed: frozenset[str] = frozenset()  # tokens
    replaced: frozenset[str] = frozenset()  # tokens whose place has gone to another
    claims: Mapping[str, Claim] = field(default_factory=dict)  # by token
    claims_made: int = 0
    is_version_1: bool = False  # while events that were stored under those rules are replayed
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

    @cached_property
    def keys(self) -> dict[str, str]:
        """The key of the place that each token holds."""
        return {player.token: key for key, player in self.players.items()}

    def player_or_departed(self, key: str) -> Player | None:
        return self.players.get(key) or self.departed.get(key)

    def question_of(self, player: Player) -> int:
        is_own = self.pace == "own" and self.phase != "lobby"
        return player.question if is_own else self.question

    def puzzle(self, question: int) -> Puzzle:
        return self.set.puzzles[question - 1]

    def with_player(self, key: str, player: Player) -> "Room":
        return replace(self, players={**self.players, key: player})
