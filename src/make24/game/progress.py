"""A player's progress through many rounds: (saved state, action) -> (saved state, view).

Each action names its round and the turn that the player saw, so a tab that is behind, a reload or
a second tap can never act twice. A hand that comes by a link pays only if it is new to the player.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from make24 import search
from make24.analysis.difficulty import rate
from make24.game import daily, settings
from make24.game.links import fields_of, puzzle_of, read_link
from make24.game.round import NO_SOLUTION, Round
from make24.game.saved import MOST_TYPED, Progress, Sitting, mark_of, opened, read_move
from make24.game.views import progress_view, round_view
from make24.language import _, sentences
from make24.model.errors import InputError, SearchLimitError
from make24.model.limits import MAX_CARDS_LISTED, MAX_CARDS_RATED
from make24.model.numbers import decimals
from make24.model.presets import preset_of
from make24.model.puzzle import Puzzle

Json = dict[str, Any]

_DEALING_SECONDS = 5
_RECENT_HANDS = 30


def act(stored: object, action: Json, budget: search.Budget) -> tuple[Json, Json]:
    progress, damaged = opened(stored, budget)
    turn = _Turn(progress, action, budget)
    if damaged:
        turn.tell(_("Some saved progress could not be read. The rest is kept."))
    sitting = turn.taken()
    progress.bring_forward(sitting)
    with decimals(puzzle_of(sitting.puzzle).decimals):
        view = round_view(sitting, sitting.round(budget), budget)
    view |= progress_view(progress, daily.read_date(action.get("today"))) | {"notice": turn.notice}
    return progress.stored(), view


def acted(state: Round, action: Json, budget: search.Budget) -> Round:
    match state.outcome == "playing", action.get("do"):
        case True, "play":
            return state.play(read_move(action.get("move")), budget)
        case True, "undo":
            return state.undo()
        case True, "hint":
            return state.hint(budget)
        case True, "none":
            return state.play(NO_SOLUTION, budget)
        case True, "declare":
            place = action.get("place")
            return state.declare(place if type(place) is int else state.nearest)
        case True, "skip":
            return state.skip()
        case False, "again" if state.solution:
            return state.again()
    return state


@dataclass
class _Turn:
    progress: Progress
    action: Json
    budget: search.Budget
    notice: str = ""

    def tell(self, message: str) -> None:
        self.notice = sentences(self.notice, message)

    def taken(self) -> Sitting:
        """The round to show afterwards."""
        rounds, deed = self.progress.rounds, self.action.get("do")
        named = next((each for each in rounds if each.id == self.action.get("round")), None)
        in_step = named is not None and named.turn == self.action.get("turn")
        if named and in_step:
            self._note_desk(named)
        match deed:
            case "open" if self.action.get("link"):
                return self._linked(str(self.action["link"])) or named or self._current()
            case "open":
                return named or self._current()
            case "next":
                return self._own()
            case "daily":
                return self._daily()
            case "peek":
                self._peek(puzzle_of(dict(self.action.get("puzzle") or {})))
            case "choose" | "deal":
                self._choose()
                if deed == "deal" or self._nothing_is_at_stake(named):
                    return self._fresh()
            case _ if named and in_step:
                self._play(named)
            case _:
                self.tell(_("This round went on in another tab. Here is where it stands."))
        return named or self._current()

    def _note_desk(self, sitting: Sitting) -> None:
        seconds = self.action.get("seconds")
        if sitting.outcome == "playing" and type(seconds) is int:
            sitting.seconds = max(sitting.seconds, min(seconds, 10**6))
        sitting.draft = str(self.action.get("draft") or "")[:MOST_TYPED]

    def _play(self, sitting: Sitting) -> None:
        before = sitting.round(self.budget)
        late = sitting.is_open and 0 < sitting.clock <= sitting.seconds
        after = before.declare(before.nearest) if late else acted(before, self.action, self.budget)
        sitting.ideas_shown |= self.action.get("do") == "ideas" and before.outcome != "playing"
        if late:
            self.tell(_("Time is up."))
        if isinstance(self.action.get("move"), str) and after.tone != "bad":
            sitting.draft = ""  # a wrong answer stays, to be mended
        self._keep(sitting, after)

    def _keep(self, sitting: Sitting, after: Round) -> None:
        """The one place where a round is paid: as it goes from open to finished."""
        was_open = sitting.is_open
        sitting.keep(after)
        sitting.turn += 1
        if not was_open or sitting.is_open:
            return
        self.progress.score = self.progress.score.after(after)
        if sitting.origin[:1].isdigit():
            daily.record(
                self.progress.daily, daily.read_date(sitting.origin), after, sitting.seconds
            )
        unseen = after.outcome == "skipped" and not (
            after.history or after.hints or sitting.seconds > 5
        )
        if after.counts and not unseen and len(after.puzzle.numbers) <= MAX_CARDS_RATED:
            with suppress(SearchLimitError):
                if rating := rate(after.puzzle, self.budget.at_most(1)):
                    met, unaided = self.progress.techniques.get(rating.technique, (0, 0))
                    won = after.outcome == "won" and not (after.hints or after.revealed)
                    self.progress.techniques[rating.technique] = [met + 1, unaided + won]

    def _current(self) -> Sitting:
        return self.progress.rounds[0] if self.progress.rounds else self._dealt()

    def _own(self) -> Sitting:
        """There is no new hand while the player's own is open, so no detour is a free skip."""
        mine = (each for each in self.progress.rounds if each.is_open and each.origin == "dealt")
        return next(mine, None) or self._dealt()

    def _choose(self) -> None:
        self.progress.settings = settings.mended(
            self.progress.settings | dict(self.action.get("settings") or {})
        )

    def _nothing_is_at_stake(self, shown: Sitting | None) -> bool:
        """Then a new choice deals at once, unless the player is still moving through a list."""
        at_stake = [
            each for each in self.progress.rounds
            if each.is_open and (each.origin == "dealt" or each is shown)
            if each.moves or each.hints or each.mistakes or self.progress.score.streak
        ]  # fmt: skip
        if at_stake or self.action.get("browsing"):
            self.tell(_("Your new settings start with the next hand."))
            return False
        return True

    def _fresh(self) -> Sitting:
        fresh = self._dealt()
        for each in self.progress.rounds:
            if each.is_open and each.origin == "dealt":
                self._keep(each, each.round(self.budget).skip())
        return fresh

    def _dealt(self) -> Sitting:
        chosen, ready = self.progress.settings, dict(self.action.get("ready") or {})
        try:
            if ready.get("settings") == chosen:
                puzzle = puzzle_of(dict(ready.get("puzzle") or {}))
            else:
                puzzle = settings.dealt(chosen, self.budget.at_most(_DEALING_SECONDS))
        except (InputError, SearchLimitError):
            self.tell(_("No hand was found for that level or technique, so here is another."))
            puzzle = settings.dealt(chosen | {"level": "", "technique": ""}, self.budget)
        clock = preset_of(puzzle.rules).scoring.clock if chosen["clock"] else 0
        return self._begun(puzzle, "dealt", clock=clock)

    def _linked(self, link: str) -> Sitting | None:
        try:
            puzzle, note = read_link(link)
            if len(puzzle.numbers) > MAX_CARDS_LISTED:
                raise InputError(
                    _("A hand may have at most {limit} cards.").format(limit=MAX_CARDS_LISTED)
                )
        except InputError as error:
            self.tell(str(error))
            return None
        self.tell(note)
        return self._known(puzzle) or self._begun(
            puzzle, "link", practice=mark_of(puzzle) in self.progress.seen
        )

    def _daily(self) -> Sitting:
        day = daily.read_date(self.action.get("today"))
        puzzle = daily.daily_hand(day)
        met = mark_of(puzzle) in self.progress.seen.split()[-_RECENT_HANDS:]
        done = self.progress.daily.date >= str(day)
        sitting = self._known(puzzle) or self._begun(puzzle, "", practice=met or done)
        sitting.origin = str(day)
        if not sitting.is_open:  # it came by a link first
            state = sitting.round(self.budget)
            first = replace(state, outcome="won") if state.earlier_wins else state
            daily.record(self.progress.daily, day, first, sitting.seconds)
        return sitting

    def _peek(self, puzzle: Puzzle) -> None:
        """The player has looked the answer up."""
        self.progress.meet(puzzle)
        for each in self.progress.rounds:
            if each.is_open and mark_of(puzzle_of(each.puzzle)) == mark_of(puzzle):
                each.revealed = True

    def _known(self, puzzle: Puzzle) -> Sitting | None:
        return next(
            (each for each in self.progress.rounds if each.puzzle == fields_of(puzzle)), None
        )

    def _begun(
        self, puzzle: Puzzle, origin: str, *, practice: bool = False, clock: int = 0
    ) -> Sitting:
        self.progress.meet(puzzle)
        return Sitting(fields_of(puzzle), origin, practice=practice, clock=clock)
