"""A player's progress as it is stored. docs/browser.md describes the format.

Whatever is damaged is mended on its own, so that one bad field loses nothing else.
"""

import json
import re
from dataclasses import dataclass, field, is_dataclass
from functools import lru_cache
from typing import Any, TypedDict

from make24.engine import search
from make24.engine.analysis.hints import RUNGS
from make24.engine.model.errors import InputError
from make24.engine.model.limits import MAX_CARDS_LISTED
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import hash64
from make24.engine.notation.spec import puzzle_of, rule_fields, short_fields
from make24.language import _
from make24.play.player.days import Calendar
from make24.play.player.log import Log
from make24.play.player.settings import Settings, read_settings
from make24.play.player.staircase import Path
from make24.play.player.upgrading import upgraded
from make24.play.round.coaching import key_of
from make24.play.round.fields import is_count, read_fields
from make24.play.round.links import link_to
from make24.play.round.moves import OUTCOMES, RoundRecord, read_moves
from make24.play.round.state import Move, Round, Score

VERSION = 5
_MOST_ROUNDS, MOST_SEEN, MOST_DAILIES = 12, 2000, 5


@dataclass
class SavedRound(RoundRecord):
    """A round with its puzzle, and with what the page knows of it."""

    puzzle: dict[str, Any] = field(default_factory=dict)
    origin: str = "dealt"  # "waiting" while another game is played, "link", or a daily hand's date
    ideas_shown: bool = False
    may_be_impossible: bool = True
    clock: int = 0
    turn: int = 0  # counts its changes, so that a tab which is behind can be told
    seconds: int = 0
    draft: str = ""
    lost_streak: int = 0  # that it ended

    @property
    def id(self) -> str:
        return _read_puzzle(json.dumps(self.puzzle))[1]

    @property
    def is_open(self) -> bool:
        return self.outcome == "playing" and not self.earlier_wins

    @property
    def is_daily(self) -> bool:
        return self.origin[:1].isdigit()

    @property
    def is_own(self) -> bool:
        """Whether it was dealt to the player, who has not finished it."""
        return self.is_open and self.origin == "dealt"

    def round(self, budget: search.Budget) -> Round:
        return self.replay(_read_puzzle(json.dumps(self.puzzle))[0], budget)

    def charge_hints(self, count: int) -> None:
        """As if she had taken the first hints of the hand as dealt, each of them once."""
        key = key_of(Position.dealt(puzzle_of(self.puzzle)))
        for rung in range(self.rungs.get(key, 0) + 1, min(count + 1, RUNGS)):
            self.rungs[key] = rung
            self.purchases.append([rung])
            self.hints += 1


@dataclass
class LearnRound(RoundRecord):
    """The latest round on the learner's path. It has no puzzle until there has been one."""

    puzzle: dict[str, Any] = field(default_factory=dict)
    stage: int = 1  # that she is playing
    hand_stage: int = 1  # that its hand is from
    purpose: str = ""  # as in a Deal
    shows_example: bool = False  # the stage's, which comes first
    has_passed: bool = False  # it finished the stage, or the test
    turn: int = 0
    seconds: int = 0
    wrong_finishes: int = 0
    asked: list[Move] = field(default_factory=list)  # a move whose card is still face down
    given: str = ""  # her wrong values for that card
    facts: str = ""  # as in a Hand
    wrong_sums: int = 0
    is_looked_up: bool = False  # under Solve
    stars: int = 0  # if it finished the stage
    ends_day: bool = False  # it was the day's fifth win
    finished_on: str = ""


@dataclass
class Progress:
    language: str = ""
    theme: str = ""
    muted: bool = False
    is_introduced: bool = False  # she has played or skipped the first guided hands
    sums: str = ""  # "on" or "off" for every stage
    table: str = ""
    settings: Settings = field(default_factory=lambda: read_settings({}))
    score: Score = field(default_factory=Score)  # of Play
    device: str = ""  # names this device's log
    logs: dict[str, Log] = field(default_factory=dict)
    calendar: Calendar = field(default_factory=Calendar)
    dailies: dict[str, Any] = field(default_factory=dict)  # date: its result, the latest last
    bests: dict[str, Any] = field(default_factory=dict)  # level: tenths of a second for ten hands
    path: Path = field(default_factory=Path)
    lesson: LearnRound = field(default_factory=LearnRound)
    counted: dict[str, Any] = field(default_factory=dict)  # a mark for each hand of a set or race
    runs: str = ""  # a hash for each of the latest runs that were dealt to her
    seen: str = ""  # a hash for each hand met, the latest last
    rounds: list[SavedRound] = field(default_factory=list)  # the current one first

    def stored(self) -> dict[str, Any]:
        parts = {name: vars(part) for name, part in vars(self).items() if is_dataclass(part)}
        parts["logs"] = {device: vars(log) for device, log in self.logs.items()}
        return {"version": VERSION} | vars(self) | parts | {"rounds": list(map(vars, self.rounds))}

    def meet(self, hashed: str) -> None:
        self.seen = " ".join([*self.seen.split()[-MOST_SEEN:], hashed])

    def meet_table(self, puzzle: Puzzle, targets: range) -> None:
        self.meet(f"{hash_of(puzzle, any_target=True)}:{targets[0]}:{targets[-1]}")

    def meet_unsolved(self, puzzle: Puzzle) -> None:
        """That it has no solution, which tells nothing of the same cards under other rules."""
        if (hashed := _unsolved_hash(puzzle)) not in self.seen:
            self.meet(hashed)

    def meet_hints(self, puzzle: Puzzle, count: int) -> None:
        if count > self.hints_met(puzzle):
            self.meet(f"{_hints_hash(puzzle)}:{count}")

    def hints_met(self, puzzle: Puzzle) -> int:
        """How many of its hints she has taken outside a round."""
        return max(map(int, re.findall(rf"{_hints_hash(puzzle)}:(\d)", self.seen)), default=0)

    def has_met(self, puzzle: Puzzle) -> bool:
        """A table that was stored without its range counts for every target."""
        ends = r"(?::(-?\d{1,99}):(-?\d{1,99}))?"
        tables = re.findall(hash_of(puzzle, any_target=True) + ends, self.seen)
        in_a_table = any(not low or int(low) <= puzzle.target <= int(high) for low, high in tables)
        return in_a_table or hash_of(puzzle) in self.seen or _unsolved_hash(puzzle) in self.seen

    def has_met_since(self, mark: str, puzzle: Puzzle) -> bool:
        """Whether she has seen the hand, or a hint for it, since she met that mark."""
        later = Progress(seen=self.seen.partition(mark)[2])
        return later.has_met(puzzle) or later.hints_met(puzzle) > 0

    def bring_forward(self, saved: SavedRound) -> None:
        """Her own open rounds and the latest daily hand are never forgotten."""
        others = [other for other in self.rounds if other.puzzle != saved.puzzle]
        daily = next((other.origin for other in others if other.is_daily), "")
        kept = [
            each
            for each in others
            if each.origin == daily or (each.is_open and each.origin != "link")
        ]
        others = kept + [each for each in others if not any(each is other for other in kept)]
        self.rounds = [saved, *others[: _MOST_ROUNDS - 1]]


class DamageView(TypedDict):
    """If the saved progress was damaged, the page keeps a copy of it as it was."""

    is_damaged: bool


class NoticeView(DamageView):
    notice: str


def hash_of(puzzle: Puzzle, *, any_target: bool = False) -> str:
    """The same under any rules, and for each order of the cards."""
    cards = " ".join(map(str, ("any" if any_target else puzzle.target, *sorted(puzzle.numbers))))
    return short_hash(cards)


def _unsolved_hash(puzzle: Puzzle) -> str:
    return short_hash(f"unsolved {rule_fields(puzzle.rules)} {list(map(str, puzzle.identity))}")


def _hints_hash(puzzle: Puzzle) -> str:
    return short_hash(f"hints {hash_of(puzzle)}")


def short_hash(text: str) -> str:
    return f"{hash64(text):016x}"[:7]


def read_progress(stored: object, budget: search.Budget) -> tuple[Progress, str]:
    """The progress, and what the player must be told of any damage."""
    damage: list[str] = []
    given = stored if isinstance(stored, dict) else {}
    is_first = given.get("version") == 1
    is_old = bool(given) and given.get("version") != VERSION
    progress = read_fields(Progress(), upgraded(given, damage) if is_old else given, damage)
    chosen = read_settings(progress.settings)
    damage += [name for name, value in progress.settings.items() if chosen.get(name) != value]
    progress.settings = chosen
    _mend_record(progress, damage)
    rounds = [SavedRound.read(each, damage) for each in progress.rounds[:_MOST_ROUNDS]]
    progress.rounds = list(filter(_is_sound, rounds))
    if is_first and progress.rounds and isinstance(given.get("round"), dict):
        saved, rung = progress.rounds[0], given["round"].get("rung")
        state = saved.round(budget)
        saved.rungs = {key_of(state.position): rung} if is_count(rung) else {}
        progress.meet(hash_of(state.puzzle))
    if stored is not None and given is not stored:
        return progress, _("Your saved progress could not be read, so the game starts afresh.")
    if damage or len(progress.rounds) < len(rounds):
        return progress, _("Some saved progress could not be read. The rest is kept.")
    return progress, ""


def _mend_record(progress: Progress, damage: list[str]) -> None:
    for name, is_sound in (("bests", is_count), ("counted", _is_text), ("dailies", _is_text)):
        table = getattr(progress, name)
        setattr(progress, name, {key: value for key, value in table.items() if is_sound(value)})
        if len(getattr(progress, name)) < len(table):
            damage.append(name)
    progress.logs = {device: Log.read(log, damage) for device, log in progress.logs.items()}
    for part in (progress.path, progress.calendar):
        before = dict(vars(part))
        part.mend()
        if vars(part) != before:
            damage.append(type(part).__name__)
    progress.lesson = LearnRound.read(vars(progress.lesson))
    progress.lesson.asked = read_moves(progress.lesson.asked)[:1]


def _is_text(value: object) -> bool:
    return isinstance(value, str)


@lru_cache(maxsize=1024)
def _read_puzzle(fields: str) -> tuple[Puzzle, str, dict[str, Any]]:
    """The puzzle, its link and its usual fields. Every action reads all the saved rounds."""
    puzzle = puzzle_of(json.loads(fields))
    return puzzle, link_to(puzzle), short_fields(puzzle)


def _is_sound(saved: SavedRound) -> bool:
    try:
        puzzle, _link, saved.puzzle = _read_puzzle(json.dumps(saved.puzzle))
    except (InputError, RecursionError):
        return False
    return saved.outcome in OUTCOMES and len(puzzle.numbers) <= MAX_CARDS_LISTED
