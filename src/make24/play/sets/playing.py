"""Playing a set: (saved attempt, action) -> (saved attempt, view)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypedDict

from make24.engine.analysis.hints import RUNGS
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.notation.names import read_name, visible_key
from make24.language import _
from make24.play.round.actions import Action, apply_action
from make24.play.round.board import BoardView, HintView, board_coaching, board_view, hint_view
from make24.play.round.coaching import Coaching
from make24.play.round.fields import read_fields
from make24.play.round.state import Round
from make24.play.sets.attempts import Attempt, Entry, read_result
from make24.play.sets.puzzle_set import PuzzleSet, read_set
from make24.play.sets.views import SetEndingView, ending_view, introduction

VERSION = 1
_MOST_TENTHS = 10**7


@dataclass
class SavedAttempt:
    version: int = VERSION
    link: str = ""  # of its set
    name: str = ""
    stage: str = "start"  # then "playing" and "finished"
    current: int = 0
    turn: int = 0  # counts its changes, so that a tab which is behind cannot act
    has_decoys: bool = False
    rival: str = ""  # the result link of a friend's time to beat
    entries: list[Entry] = field(default_factory=list)

    def stored(self) -> dict[str, Any]:
        return vars(self) | {"entries": [entry.stored() for entry in self.entries]}


@dataclass
class SetAction(Action):
    link: str = ""  # of the set
    rival: str = ""  # any result link that led to it
    turn: int | None = None
    tenths: int = 0  # spent on the current hand
    name: str = ""


class SetView(TypedDict):
    """What is shown at every stage."""

    link: str
    turn: int
    stage: str
    name: str
    title: str
    has_clock: bool
    ending: str
    level: int


class StartView(SetView):
    introduction: list[str]


class HandView(HintView):
    board: BoardView
    current: int
    won: list[bool]
    hint_label: str
    can_hint: bool
    skip_label: str
    can_claim: bool
    tenths: int
    earlier_tenths: int
    result: str  # so far, for the player's record


class PlayingView(SetView, HandView):
    """At the stage "playing"."""


class FinishedSetView(SetView, SetEndingView):
    """At the stage "finished"."""


AttemptView = StartView | PlayingView | FinishedSetView


def act(stored: object, given: object, budget: Budget) -> tuple[Mapping[str, object], AttemptView]:
    action = SetAction.read(given)
    puzzles = read_set(action.link)
    play = _Play(puzzles, _read_attempt(stored, puzzles, budget), budget)
    own = Attempt(puzzles, play.saved.name, play.saved.entries)
    if action.rival and read_result(action.rival).link != own.link:
        play.saved.rival = action.rival
    if action.do != "open" and action.turn == play.saved.turn:
        play.take(action)
    return play.saved.stored(), play.view()


def _read_attempt(stored: object, puzzles: PuzzleSet, budget: Budget) -> SavedAttempt:
    saved = read_fields(SavedAttempt(), stored)
    if saved.version > VERSION:
        raise InputError(_("This set was played in a newer version of make24."))
    if saved.link != puzzles.link or len(saved.entries) != len(puzzles.puzzles):
        return _new_attempt(puzzles, budget)
    saved.entries = list(map(Entry.read, saved.entries))
    saved.current %= len(saved.entries)
    return saved


def _new_attempt(puzzles: PuzzleSet, budget: Budget) -> SavedAttempt:
    entries = [Entry() for _puzzle in puzzles.puzzles]
    return SavedAttempt(link=puzzles.link, has_decoys=puzzles.has_decoys(budget), entries=entries)


class _Play:
    def __init__(self, puzzles: PuzzleSet, saved: SavedAttempt, budget: Budget) -> None:
        self.set, self.kind, self.saved = puzzles, puzzles.kind, saved
        self._budget = budget
        self._praise = ""  # for the hand that was just won

    def _round(self, place: int) -> Round:
        return self.saved.entries[place].replay(self.set.puzzles[place], self._budget)

    def take(self, action: SetAction) -> None:
        saved = self.saved
        saved.turn += 1
        if saved.stage == "start" and action.do == "start":
            saved.name, saved.stage = read_name(action.name), "playing"
            if self.kind.ending == "hand-in" and not visible_key(saved.name):
                raise InputError(_("Type your name first."))
        elif saved.stage == "playing":
            self._play(action)
        elif action.do == "resume" and self.kind.skips_return:
            saved.stage = "playing"
        elif action.do == "restart":
            self.saved = _new_attempt(self.set, self._budget)
            self.saved.turn = saved.turn

    def _play(self, action: SetAction) -> None:
        saved, verb = self.saved, action.do
        entry, state = saved.entries[saved.current], self._round(saved.current)
        if state.outcome == "playing":
            entry.tenths = max(entry.tenths, min(action.tenths, _MOST_TENTHS))
        if verb == "skip":
            self._move_on()
        elif verb == "finish":
            saved.stage = "finished"
        elif verb == "go" and self.kind.skips_return and action.place in range(len(saved.entries)):
            saved.current = action.place or 0
        elif verb in ("play", "undo", "back", "none") or (
            verb == "hint" and self._can_hint(board_coaching(state, self._budget))
        ):
            after = apply_action(state, action, self._budget)
            entry.keep(after)
            if after.outcome == "won" and state.outcome != "won":
                self._praise = after.message
                self._move_on()

    def _can_hint(self, coaching: Coaching) -> bool:
        """The last hint is the answer, which a set never gives."""
        return self.set.has_hints and coaching.rung < RUNGS - 1 and not coaching.is_over

    def _move_on(self) -> None:
        """To the next hand that is not yet won."""
        count, current = len(self.saved.entries), self.saved.current
        places = list(range(current + 1, count))
        if self.kind.skips_return:
            places += range(current + 1)
        place = next((each for each in places if self._round(each).outcome != "won"), None)
        if place is None:
            self.saved.stage = "finished"
        else:
            self.saved.current = place

    def view(self) -> AttemptView:
        saved = self.saved
        attempt = Attempt(self.set, saved.name, saved.entries)
        rival = read_result(saved.rival) if saved.rival else None
        view: SetView = {
            "link": self.set.link,
            "turn": saved.turn,
            "stage": saved.stage,
            "name": saved.name,
            "title": self.set.title or (_("Ten hands") if self.set.level else _("A set of hands")),
            "has_clock": self.kind.has_clock,
            "ending": self.kind.ending,
            "level": self.set.level,
        }
        if saved.stage == "playing":
            return PlayingView(**view, **self._playing_view(attempt))
        if saved.stage == "finished":
            return FinishedSetView(**view, **ending_view(attempt, rival, self._budget))
        view["name"] = self.set.pupil_name
        return StartView(**view, introduction=introduction(self.set, rival, self._budget))

    def _playing_view(self, attempt: Attempt) -> HandView:
        current, rounds, kind = self.saved.current, attempt.rounds(self._budget), self.kind
        state, entry = rounds[current], self.saved.entries[current]
        board, coaching = board_view(state), board_coaching(state, self._budget)
        if self._praise:
            board["message"], board["tone"] = self._praise, "good"
        earlier = sum(attempt.times(self._budget)[:current]) if kind.has_clock else 0
        return {
            "board": board,
            "current": current,
            "won": [each.outcome == "won" for each in rounds],
            **hint_view(coaching),
            "hint_label": _with_price(_("Hint"), kind.hint_seconds) if self.set.has_hints else "",
            "can_hint": self._can_hint(coaching),
            "skip_label": _with_price(_("Skip"), kind.skip_seconds),
            "can_claim": self.saved.has_decoys,
            "tenths": entry.tenths,
            # The rest of the clock.
            "result": Attempt(self.set, self.saved.name, self.saved.entries).link,
            "earlier_tenths": earlier + 10 * kind.hint_seconds * entry.hints,
        }


def _with_price(label: str, seconds: int) -> str:
    return _("{label} (+{seconds} s)").format(label=label, seconds=seconds) if seconds else label
