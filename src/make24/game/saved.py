"""A player's progress as it is stored. docs/browser.md describes the format.

Whatever is damaged is mended on its own, so that one bad field loses nothing else.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import Any, TypeVar

from make24 import search
from make24.game import settings
from make24.game.coaching import key_of
from make24.game.links import link_to
from make24.game.round import MOST_MOVES, Move, Round, Score
from make24.language import _
from make24.model.errors import InputError
from make24.model.limits import MAX_CARDS_LISTED
from make24.model.puzzle import Puzzle
from make24.model.randomness import hash64
from make24.notation.spec import puzzle_of, short_fields

T = TypeVar("T")

VERSION = 3
MOST_TYPED = 1000
_MOST_ROUNDS, _MOST_SEEN, _MOST_WINS, _MOST_DAYS = 8, 2000, 100, 60
_OUTCOMES = ("playing", "won", "declared", "skipped")
_COUNTERS = ("outcome", "rungs", "hints", "mistakes", "revealed", "practice")


@dataclass
class SavedRound:
    """A round as plain data, with what the page knows of it."""

    puzzle: dict[str, Any] = field(default_factory=dict)
    origin: str = "dealt"  # or "link", or the date of a daily hand
    moves: list[Any] = field(default_factory=list)
    earlier_wins: list[Any] = field(default_factory=list)
    attempt: list[Any] = field(default_factory=list)  # one move at most
    outcome: str = "playing"
    declared: int = 0
    rungs: dict[str, Any] = field(default_factory=dict)
    hints: int = 0
    mistakes: int = 0
    revealed: bool = False
    practice: bool = False
    ideas_shown: bool = False
    may_be_impossible: bool = True
    clock: int = 0
    turn: int = 0  # counts its changes, so that a tab which is behind can be told
    seconds: int = 0
    draft: str = ""

    @property
    def id(self) -> str:
        return _read(json.dumps(self.puzzle))[1]

    @property
    def is_open(self) -> bool:
        return self.outcome == "playing" and not self.earlier_wins

    def round(self, budget: search.Budget) -> Round:
        """The moves are played again, so no stored value has to be trusted."""
        state = Round(_read(json.dumps(self.puzzle))[0])
        for moves in self.earlier_wins:
            state = replayed(state, moves, budget).again()
        # What a move offers to pay depends on these, so they are in place before the moves.
        state = state.changed(hints=self.hints, revealed=self.revealed, practice=self.practice)
        state = replayed(state, self.moves, budget)
        state = state.changed(**{name: getattr(self, name) for name in _COUNTERS})
        if self.outcome == "declared":
            return state.declare(self.declared)
        if self.outcome == "skipped":
            return state.skip()
        said = replayed(state, self.attempt, budget.at_most(2))
        return state.changed(message=said.message, tone=said.tone, attempt=said.attempt)

    def keep(self, state: Round) -> None:
        vars(self).update({name: getattr(state, name) for name in _COUNTERS})
        self.moves, self.earlier_wins = state.moves, [win.moves for win in state.earlier_wins]
        self.attempt = [state.attempt] if state.attempt else []
        self.declared = state.declared or 0


def read_move(move: object) -> Move:
    match move:
        case str():
            return move[:MOST_TYPED]
        case [int() as a]:
            return (a,)
        case [int() as a, str() as symbol]:
            return a, symbol
        case [int() as a, str() as symbol, int() as b]:
            return a, symbol, b
    raise InputError("That is no move.")


def read_moves(moves: object) -> list[Move]:
    """Without whatever is no move."""
    found = []
    for move in moves[: MOST_MOVES + 1] if isinstance(moves, list) else ():
        with suppress(InputError):
            found.append(read_move(move))
    return found


def replayed(state: Round, moves: list[Any], budget: search.Budget) -> Round:
    for move in moves:
        budget.check()
        with suppress(InputError):
            state = state.play(read_move(move), budget)
    return state


@dataclass
class Daily:
    date: str = ""  # of the latest one that was finished
    result: str = ""
    won_on: str = ""
    run: int = 0
    best_run: int = 0


@dataclass
class Progress:
    language: str = ""
    theme: str = ""
    muted: bool = False
    settings: dict[str, Any] = field(default_factory=dict)
    score: Score = field(default_factory=Score)
    techniques: dict[str, Any] = field(default_factory=dict)  # code: [hands met, won unaided]
    daily: Daily = field(default_factory=Daily)
    bests: dict[str, Any] = field(default_factory=dict)  # level: tenths of a second for ten hands
    days: dict[str, Any] = field(default_factory=dict)  # date: [hands won, their tenths]
    seen: str = ""  # a hash for each hand met, the latest last
    rounds: list[Any] = field(default_factory=list)  # of SavedRound, the current one first

    def stored(self) -> dict[str, Any]:
        parts = {"score": vars(self.score), "daily": vars(self.daily)}
        return {"version": VERSION} | vars(self) | parts | {"rounds": list(map(vars, self.rounds))}

    def meet(self, hashed: str) -> None:
        self.seen = " ".join([*self.seen.split()[-_MOST_SEEN:], hashed])

    def has_met(self, puzzle: Puzzle) -> bool:
        return hash_of(puzzle) in self.seen or hash_of(puzzle, any_target=True) in self.seen

    def count_speed(self, day: date, hands: int, tenths: int) -> None:
        won, spent = self.days.get(str(day), (0, 0))
        self.days[str(day)] = [won + hands, spent + tenths]
        self.days = dict(sorted(self.days.items())[-_MOST_DAYS:])

    def bring_forward(self, saved: SavedRound) -> None:
        """The player's own open round is never among those that are forgotten."""
        others = [other for other in self.rounds if other.puzzle != saved.puzzle]
        others.sort(key=lambda other: not (other.is_open and other.origin != "link"))
        self.rounds = [saved, *others[: _MOST_ROUNDS - 1]]


def hash_of(puzzle: Puzzle, *, any_target: bool = False) -> str:
    """The same under any rules, and for each order of the cards."""
    cards = " ".join(map(str, ("any" if any_target else puzzle.target, *sorted(puzzle.numbers))))
    return short_hash(cards)


def short_hash(text: str) -> str:
    return f"{hash64(text):016x}"[:7]


def opened(stored: object, budget: search.Budget) -> tuple[Progress, str]:
    """The progress, and what the player must be told of any damage."""
    damage: list[object] = []
    given = stored if isinstance(stored, dict) else {}
    is_first = given.get("version") == 1
    progress = filled(Progress(), _from_version_1(given) if is_first else given, damage)
    chosen = settings.mended(progress.settings)
    damage += [name for name, value in progress.settings.items() if chosen.get(name) != value]
    progress.settings = chosen
    progress.techniques, progress.days = _pairs(progress.techniques), _pairs(progress.days)
    progress.bests = {level: best for level, best in progress.bests.items() if is_count(best)}
    saved_rounds = [filled(SavedRound(), each, damage) for each in progress.rounds[:_MOST_ROUNDS]]
    progress.rounds = list(filter(_is_sound, saved_rounds))
    if is_first and progress.rounds:
        saved, rung = progress.rounds[0], given["round"].get("rung")
        state = saved.round(budget)
        saved.rungs = {key_of(state.position): rung} if type(rung) is int else {}
        progress.meet(hash_of(state.puzzle))
    if stored is not None and given is not stored:
        return progress, _("Your saved progress could not be read, so the game starts afresh.")
    is_damaged = damage or len(progress.rounds) < len(saved_rounds)
    return progress, _(
        "Some saved progress could not be read. The rest is kept."
    ) if is_damaged else ""


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 10**15


def _pairs(table: dict[str, Any]) -> dict[str, Any]:
    return {
        name: pair for name, pair in table.items()
        if isinstance(pair, list) and len(pair) == 2 and all(map(is_count, pair))
    }  # fmt: skip


@lru_cache(maxsize=1024)
def _read(fields: str) -> tuple[Puzzle, str, dict[str, Any]]:
    """The puzzle, its link and its usual fields. Every action reads all the saved rounds."""
    puzzle = puzzle_of(json.loads(fields))
    return puzzle, link_to(puzzle), short_fields(puzzle)


def _is_sound(saved: SavedRound) -> bool:
    try:
        puzzle, _link, saved.puzzle = _read(json.dumps(saved.puzzle))
    except (InputError, RecursionError):
        return False
    saved.moves, saved.attempt = read_moves(saved.moves), read_moves(saved.attempt)[:1]
    saved.earlier_wins = list(map(read_moves, saved.earlier_wins[:_MOST_WINS]))
    saved.rungs = {key: rung for key, rung in saved.rungs.items() if type(rung) is int}
    return saved.outcome in _OUTCOMES and len(puzzle.numbers) <= MAX_CARDS_LISTED


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    new = old | {"settings": {name: old[name] for name in ("rules", "level") if name in old}}
    if isinstance(kept := old.get("round"), dict):
        desk = {name: old[name] for name in ("seconds", "draft") if name in old}
        new["rounds"] = [kept | desk | {"puzzle": kept}]
    return new


def filled(default: T, given: object, damage: list[object]) -> T:
    """A dataclass with each given field that is of the right kind."""
    if not isinstance(given, dict):
        damage.append(given)
        return default
    sound = dict(vars(default))
    for name, usual in sound.items():
        value = given.get(name, usual)
        if type(usual) in (Score, Daily):
            sound[name] = filled(usual, given.get(name, {}), damage)
        elif type(value) is type(usual) is not int:
            sound[name] = value
        elif type(usual) is int and str(value).isdecimal() and len(str(value)) < 16:
            sound[name] = int(value)
        else:
            damage.append(name)
    return type(default)(**sound)
