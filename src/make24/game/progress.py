"""A player's progress through many rounds: (saved state, action) -> (saved state, view).

Each action names its round and the turn that the player saw, so a tab that is behind, a reload or
a second tap can never act twice. A hand that comes by a link pays only if it is new to the player.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from make24 import search
from make24.analysis.difficulty import rate
from make24.game import daily, settings
from make24.game.links import read_link
from make24.game.round import NO_SOLUTION, Round
from make24.game.saved import MOST_TYPED, Progress, SavedRound, hash_of, opened, read_move
from make24.game.views import progress_view, round_view
from make24.language import _, sentences
from make24.model.errors import InputError, SearchLimitError
from make24.model.limits import MAX_CARDS_LISTED, MAX_CARDS_RATED
from make24.model.presets import preset_of
from make24.model.puzzle import DEFAULT_TARGET, Puzzle
from make24.notation.spec import puzzle_of, short_fields

Json = dict[str, Any]

_DEALING_SECONDS = 5
_RECENT_HANDS, _MOST_REDEALS = 30, 12


def act(stored: object, action: Json, budget: search.Budget) -> tuple[Json, Json]:
    progress, damage = opened(stored, budget)
    turn = _Turn(progress, action, budget, damage)
    saved = turn.taken()
    progress.bring_forward(saved)
    view = round_view(saved, saved.round(budget), budget)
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


def _is_classic(puzzle: Puzzle) -> bool:
    """Only such hands are alike enough to measure speed by."""
    return len(puzzle.numbers) == 4 and puzzle.target == DEFAULT_TARGET and not puzzle.rules.allow


@dataclass
class _Turn:
    progress: Progress
    action: Json
    budget: search.Budget
    notice: str = ""

    def tell(self, message: str) -> None:
        self.notice = sentences(self.notice, message)

    def taken(self) -> SavedRound:
        """The round to show afterwards."""
        rounds, verb = self.progress.rounds, self.action.get("do")
        named = next((each for each in rounds if each.id == self.action.get("round")), None)
        in_step = named is not None and named.turn == self.action.get("turn")
        if named and in_step:
            self._note_desk(named)
        match verb:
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
                if verb == "deal" or self._nothing_is_at_stake(named):
                    return self._fresh()
            case _ if named and in_step:
                self._play(named)
            case _:
                self.tell(_("This round went on in another tab. Here is where it stands."))
        return named or self._current()

    def _note_desk(self, saved: SavedRound) -> None:
        seconds = self.action.get("seconds")
        if saved.outcome == "playing" and type(seconds) is int:
            saved.seconds = max(saved.seconds, min(seconds, 10**6))
        saved.draft = str(self.action.get("draft") or "")[:MOST_TYPED]

    def _play(self, saved: SavedRound) -> None:
        before = saved.round(self.budget)
        late = saved.is_open and 0 < saved.clock <= saved.seconds
        after = before.declare(before.nearest) if late else acted(before, self.action, self.budget)
        saved.ideas_shown |= self.action.get("do") == "ideas" and before.outcome != "playing"
        if late:
            self.tell(_("Time is up."))
        if isinstance(self.action.get("move"), str) and after.tone != "bad":
            saved.draft = ""  # a wrong answer stays, to be mended
        self._keep(saved, after)

    def _keep(self, saved: SavedRound, after: Round) -> None:
        """The one place where a round is paid: as it goes from open to finished."""
        was_open = saved.is_open
        saved.keep(after)
        saved.turn += 1
        if not was_open or saved.is_open:
            return
        self.progress.score = self.progress.score.after(after)
        if (
            after.points
            and after.outcome == "won"
            and not after.hints
            and _is_classic(after.puzzle)
        ):
            today = daily.read_date(self.action.get("today"))
            self.progress.count_speed(today, 1, 10 * max(saved.seconds, 1))
        if saved.origin[:1].isdigit():
            daily.record(self.progress.daily, daily.read_date(saved.origin), after, saved.seconds)
        unseen = after.outcome == "skipped" and not (
            after.history or after.hints or saved.seconds > 5
        )
        if after.counts and not unseen and len(after.puzzle.numbers) <= MAX_CARDS_RATED:
            with suppress(SearchLimitError):
                if rating := rate(after.puzzle, self.budget.at_most(1)):
                    met, unaided = self.progress.techniques.get(rating.technique, (0, 0))
                    won = after.outcome == "won" and not (after.hints or after.revealed)
                    self.progress.techniques[rating.technique] = [met + 1, unaided + won]

    def _current(self) -> SavedRound:
        return self.progress.rounds[0] if self.progress.rounds else self._dealt()

    def _own(self) -> SavedRound:
        """There is no new hand while the player's own is open, so no detour is a free skip."""
        mine = (each for each in self.progress.rounds if each.is_open and each.origin == "dealt")
        return next(mine, None) or self._dealt()

    def _choose(self) -> None:
        self.progress.settings = settings.mended(
            self.progress.settings | dict(self.action.get("settings") or {})
        )

    def _nothing_is_at_stake(self, shown: SavedRound | None) -> bool:
        """Then a new choice deals at once, unless the player is still moving through a list."""
        mine = (each for each in self.progress.rounds if each.origin == "dealt" or each is shown)
        if any(map(self._is_at_stake, mine)) or self.action.get("browsing"):
            self.tell(_("Your new settings start with the next hand."))
            return False
        return True

    def _is_at_stake(self, saved: SavedRound) -> bool:
        is_begun = saved.moves or saved.hints or saved.mistakes or saved.revealed
        return saved.is_open and bool(is_begun or self.progress.score.streak)

    def _fresh(self) -> SavedRound:
        """The player's open round is a skip if anything was at stake, and else never happened."""
        fresh = self._dealt()
        for each in [
            each for each in self.progress.rounds if each.is_open and each.origin == "dealt"
        ]:
            if self._is_at_stake(each):
                self._keep(each, each.round(self.budget).skip())
            else:
                self.progress.rounds.remove(each)
        return fresh

    def _dealt(self) -> SavedRound:
        chosen = self.progress.settings
        try:
            puzzle = self._new_puzzle(chosen, self.budget.at_most(_DEALING_SECONDS))
        except (InputError, SearchLimitError):
            self.tell(_("No hand was found for that level or technique, so here is another."))
            puzzle = self._new_puzzle(chosen | {"level": "", "technique": ""}, self.budget)
        scoring = preset_of(puzzle.rules).scoring
        clock = scoring.clock if chosen["clock"] else 0
        saved = self._begun(puzzle, "dealt", practice=bool(self._known(puzzle)), clock=clock)
        saved.may_be_impossible = chosen["level"] == "impossible" and not chosen["technique"]
        return saved

    def _new_puzzle(self, chosen: settings.Settings, budget: search.Budget) -> Puzzle:
        """Not one of the latest rounds, if there is another. The page may have one ready."""
        ready = dict(self.action.get("ready") or {})
        is_ready = ready.get("settings") == chosen
        puzzle = (
            puzzle_of(ready.get("puzzle") or {}) if is_ready else settings.dealt(chosen, budget)
        )
        for _try in range(_MOST_REDEALS):
            if not self._known(puzzle):
                break
            puzzle = settings.dealt(chosen, budget)
        return puzzle

    def _linked(self, link: str) -> SavedRound | None:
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
            puzzle, "link", practice=self.progress.has_met(puzzle)
        )

    def _daily(self) -> SavedRound:
        day = daily.read_date(self.action.get("today"))
        puzzle = daily.daily_hand(day)
        met = hash_of(puzzle) in self.progress.seen.split()[-_RECENT_HANDS:]
        done = self.progress.daily.date >= str(day)
        begun = next((each for each in self.progress.rounds if each.origin == str(day)), None)
        saved = begun or self._known(puzzle) or self._begun(puzzle, "", practice=met or done)
        saved.may_be_impossible = False
        saved.origin = str(day)
        if not saved.is_open:  # it came by a link first
            state = saved.round(self.budget)
            first = state.changed(outcome="won") if state.earlier_wins else state
            daily.record(self.progress.daily, day, first, saved.seconds)
        return saved

    def _peek(self, puzzle: Puzzle) -> None:
        """The player has looked the answer up, perhaps in a table of every target."""
        is_table = bool(self.action.get("every_target"))
        seen = hash_of(puzzle, any_target=is_table)
        self.progress.meet(seen)
        for each in self.progress.rounds:
            if each.is_open and hash_of(puzzle_of(each.puzzle), any_target=is_table) == seen:
                each.revealed = True

    def _known(self, puzzle: Puzzle) -> SavedRound | None:
        return next(
            (each for each in self.progress.rounds if each.puzzle == short_fields(puzzle)), None
        )

    def _begun(
        self, puzzle: Puzzle, origin: str, *, practice: bool = False, clock: int = 0
    ) -> SavedRound:
        self.progress.meet(hash_of(puzzle))
        # A round of the same puzzle has the same id, so its turns must not count again from 0.
        turn = earlier.turn + 1 if (earlier := self._known(puzzle)) else 0
        return SavedRound(short_fields(puzzle), origin, practice=practice, clock=clock, turn=turn)
