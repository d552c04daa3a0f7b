"""Playing a set: (saved attempt, action) -> (saved attempt, view)."""

from dataclasses import dataclass, field
from typing import Any

from make24.analysis.hints import RUNGS
from make24.game.attempts import HINT_SECONDS, SKIP_SECONDS, Attempt, Entry, read_name, read_result
from make24.game.board import View, board_view
from make24.game.progress import acted
from make24.game.round import Round
from make24.game.saved import filled, is_count, read_moves
from make24.game.set_views import ending_view, introduction
from make24.game.sets import PuzzleSet, read_set
from make24.language import _
from make24.model.budget import Budget
from make24.model.errors import InputError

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
    entries: list[Any] = field(default_factory=list)


def act(stored: object, action: View, budget: Budget) -> tuple[View, View]:
    """The action's `link` names the set, and its `rival` any result that led to it."""
    play = _Play(read_set(str(action.get("link", ""))), stored, budget)
    play.saved.rival = str(action.get("rival") or play.saved.rival)
    if action.get("do") != "open" and action.get("turn") == play.saved.turn:
        play.take(action)
    saved = vars(play.saved) | {"entries": list(map(vars, play.entries))}
    return saved, play.view()


class _Play:
    def __init__(self, puzzles: PuzzleSet, stored: object, budget: Budget) -> None:
        self.set, self._budget, self._said = puzzles, budget, ""
        self.saved = filled(SavedAttempt(), stored, [])
        if self.saved.version > VERSION:
            raise InputError(_("This set was played in a newer version of make24."))
        if self.saved.link != puzzles.link or len(self.saved.entries) != len(puzzles.puzzles):
            self._start_afresh()
        self.entries = [filled(Entry(), entry, []) for entry in self.saved.entries]
        for entry in self.entries:
            entry.moves = read_moves(entry.moves)
            entry.rungs = {key: rung for key, rung in entry.rungs.items() if is_count(rung)}
        self.saved.current %= len(self.entries)

    def _start_afresh(self) -> None:
        entries: list[Any] = [{}] * len(self.set.puzzles)
        has_decoys = self.set.has_decoys(self._budget)
        self.saved = SavedAttempt(link=self.set.link, has_decoys=has_decoys, entries=entries)

    def _round(self, place: int) -> Round:
        return self.entries[place].round(self.set.puzzles[place], self._budget)

    def take(self, action: View) -> None:
        saved, verb = self.saved, action.get("do")
        saved.turn += 1
        if saved.stage == "start" and verb == "start":
            saved.name, saved.stage = read_name(action.get("name")), "playing"
            if not (saved.name or self.set.is_timed):
                raise InputError(_("Type your name first."))
        elif saved.stage == "playing":
            self._play(action)
        elif verb == "resume" and not self.set.is_timed:
            saved.stage = "playing"
        elif verb == "restart":
            turn = saved.turn
            self._start_afresh()
            self.saved.turn, self.entries = turn, [Entry() for _entry in self.entries]

    def _play(self, action: View) -> None:
        saved, verb, place = self.saved, action.get("do"), action.get("place")
        entry, state = self.entries[saved.current], self._round(saved.current)
        if state.outcome == "playing" and is_count(tenths := action.get("tenths")):
            entry.tenths = max(entry.tenths, min(int(tenths or 0), _MOST_TENTHS))
        if verb == "skip":
            self._move_on()
        elif verb == "finish":
            saved.stage = "finished"
        elif verb == "go" and not self.set.is_timed and place in range(len(self.entries)):
            saved.current = int(place or 0)
        elif verb in ("play", "undo", "none") or (verb == "hint" and self._can_hint(state)):
            after = acted(state, action, self._budget)
            entry.keep(after)
            if state.outcome != "won" == after.outcome:
                self._said = after.message
                self._move_on()

    def _can_hint(self, state: Round) -> bool:
        """The last hint is the answer, which a set never gives."""
        coaching = state.coaching(self._budget)
        is_left = coaching.rung < RUNGS - 1 and not (coaching.is_over or state.is_stuck)
        return self.set.has_hints and is_left and state.outcome == "playing"

    def _move_on(self) -> None:
        """To the next hand that is not yet won. Outside a run, skipped ones come round again."""
        count, current = len(self.entries), self.saved.current
        later = range(current + 1, count if self.set.is_timed else current + 1 + count)
        places = (n % count for n in later if self._round(n % count).outcome != "won")
        if (place := next(places, None)) is None:
            self.saved.stage = "finished"
        else:
            self.saved.current = place

    def view(self) -> View:
        saved, attempt = self.saved, Attempt(self.set, self.saved.name, self.entries)
        rival = read_result(saved.rival) if saved.rival else None
        view = {
            "link": self.set.link,
            "turn": saved.turn,
            "stage": saved.stage,
            "name": saved.name,
            "title": self.set.title or (_("Ten hands") if self.set.level else _("A set of hands")),
            "is_timed": self.set.is_timed,
            "level": self.set.level,
        }
        if saved.stage == "playing":
            return view | self._playing(attempt)
        if saved.stage == "finished":
            return view | ending_view(attempt, rival, self._budget)
        return view | {"introduction": introduction(self.set, rival, self._budget)}

    def _playing(self, attempt: Attempt) -> View:
        current, rounds = self.saved.current, attempt.rounds(self._budget)
        state, entry = rounds[current], self.entries[current]
        said = {"message": self._said, "tone": "good"} if self._said else {}
        price = _("Hint (+{seconds} s)").format(seconds=HINT_SECONDS)
        hint, skip = (
            (price, _("Skip (+{seconds} s)").format(seconds=SKIP_SECONDS))
            if self.set.is_timed
            else (_("Hint"), _("Skip"))
        )
        return {
            "board": board_view(state) | said,
            "current": current,
            "won": [each.outcome == "won" for each in rounds],
            "hints": state.coaching(self._budget).hints if state.outcome == "playing" else [],
            "hint_label": hint if self.set.has_hints else "",
            "can_hint": self._can_hint(state),
            "skip_label": skip,
            "can_claim": self.saved.has_decoys,
            "tenths": entry.tenths,
            # The rest of a run's clock.
            "earlier_tenths": sum(attempt.times(self._budget)[:current])
            + 10 * HINT_SECONDS * entry.hints
            if self.set.is_timed
            else 0,
        }
