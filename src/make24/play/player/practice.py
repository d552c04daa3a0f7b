"""A player's progress through many rounds: (saved state, action) -> (saved state, view).

Each action names its round and the turn that the player saw, so a tab that is behind, a reload or
a second tap can never act twice. A hand that comes by a link pays only if it is new to the player.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from make24.engine import search
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.limits import MAX_CARDS_LISTED
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.spec import puzzle_of, short_fields
from make24.language import _, sentences
from make24.play.player import daily, record, settings
from make24.play.player.practice_views import ProgressView, RoundView, progress_view, round_view
from make24.play.player.saved import NoticeView, Progress, SavedRound, hash_of, read_progress
from make24.play.round.actions import Action, apply_action
from make24.play.round.links import read_link
from make24.play.round.moves import MOST_TYPED
from make24.play.round.state import Round

_DEALING_SECONDS = 5
_RECENT_HANDS, _MOST_REDEALS = 30, 12
_MOST_SECONDS, _SECONDS_TO_SEE_A_HAND = 10**6, 5


@dataclass
class ReadyHand:
    """One that the page had dealt ahead, and the settings that it was dealt for."""

    settings: dict[str, Any] = field(default_factory=dict)
    puzzle: dict[str, Any] = field(default_factory=dict)


@dataclass
class PracticeAction(Action):
    today: str = ""
    round: str = ""  # its id
    turn: int | None = None
    seconds: int = 0  # on the page's timer
    draft: str = ""  # a half-typed answer
    ready: ReadyHand = field(default_factory=ReadyHand)
    link: str = ""  # to open
    settings: dict[str, Any] = field(default_factory=dict)  # to choose
    browsing: bool = False  # the player is still moving through a list of settings


class PracticeView(RoundView, ProgressView, NoticeView):
    """All that the Play screen shows."""


def act(
    stored: object, given: object, budget: search.Budget
) -> tuple[Mapping[str, object], PracticeView]:
    action = PracticeAction.read(given)
    progress, damage = read_progress(stored, budget)
    turn = _Turn(progress, action, daily.read_date(action.today), budget, damage)
    saved = turn.take()
    progress.bring_forward(saved)
    view: PracticeView = {
        **round_view(progress, saved, budget),
        **progress_view(progress, turn.today),
        "notice": turn.notice,
        "is_damaged": bool(damage),
    }
    return progress.stored(), view


@dataclass
class _Turn:
    progress: Progress
    action: PracticeAction
    today: date
    budget: search.Budget
    notice: str = ""

    def tell(self, message: str) -> None:
        self.notice = sentences(self.notice, message)

    def take(self) -> SavedRound:
        """Gives the round to show afterwards."""
        action = self.action
        named = next((each for each in self.progress.rounds if each.id == action.round), None)
        in_step = named is not None and named.turn == action.turn
        if named and in_step:
            self._note_time_and_draft(named)
        match action.do:
            case "open":
                linked = self._open_link(action.link) if action.link else None
                return linked or named or self._current()
            case "next":
                return self._own()
            case "daily":
                return self._daily()
            case "game":
                self._choose()
                return self._switch_game() or self._deal()
            case "choose" if action.settings.get("technique"):
                return self._practise()
            case "choose" | "deal":
                self._choose()
                if action.do == "deal" or self._nothing_is_at_stake(named):
                    return self._fresh()
            case _ if named and in_step:
                self._play(named)
            case _:
                self.tell(_("This round went on in another tab. Here is where it stands."))
        return named or self._current()

    def _note_time_and_draft(self, saved: SavedRound) -> None:
        if saved.outcome == "playing":
            saved.seconds = max(saved.seconds, min(self.action.seconds, _MOST_SECONDS))
        saved.draft = self.action.draft[:MOST_TYPED]

    def _play(self, saved: SavedRound) -> None:
        before = saved.round(self.budget)
        if saved.is_open and 0 < saved.clock <= saved.seconds:
            self.tell(_("Time is up."))
            after = before.declare(before.nearest)
        else:
            after = apply_action(before, self.action, self.budget)
        if self.action.do == "ideas" and before.outcome != "playing":
            saved.ideas_shown = True
        if self.action.is_typed and after.tone != "bad":
            saved.draft = ""  # a wrong answer stays, to be mended
        self._keep(saved, after)

    def _keep(self, saved: SavedRound, after: Round) -> None:
        """The one place where a round is paid: as it goes from open to finished."""
        was_open = saved.is_open
        saved.keep(after)
        saved.turn += 1
        if not was_open or saved.is_open:
            return
        streak = self.progress.score.streak
        self.progress.score = self.progress.score.after(after)
        saved.lost_streak = 0 if self.progress.score.streak else streak
        if saved.is_daily:
            daily.record_daily(self.progress, daily.read_date(saved.origin), after, saved.seconds)
        if after.counts:
            hand = record.hand_of(
                after, 10 * max(saved.seconds, 1), self.today, self.budget.at_most(1)
            )
            was_seen = after.history or after.hints or saved.seconds > _SECONDS_TO_SEE_A_HAND
            is_unseen = after.outcome == "skipped" and not was_seen
            record.add_hand(self.progress, hand._replace(technique="") if is_unseen else hand)

    def _current(self) -> SavedRound:
        return self.progress.rounds[0] if self.progress.rounds else self._deal()

    def _own(self) -> SavedRound:
        """There is no new hand while the player's own is open, so no detour is a free skip."""
        mine = (each for each in self.progress.rounds if each.is_own)
        return next(mine, None) or self._deal()

    def _practise(self) -> SavedRound:
        self._choose()
        waiting = self._switch_game()
        return waiting if waiting and not self._nothing_is_at_stake(waiting) else self._fresh()

    def _switch_game(self) -> SavedRound | None:
        """A round that is open waits for the player to come back to its game, at no cost."""
        chosen = self.progress.settings
        rounds = [each for each in self.progress.rounds if each.is_open]
        for each in rounds:
            if each.origin in ("dealt", "waiting"):
                each.origin = "waiting"
        for each in rounds:
            if each.origin == "waiting" and each.puzzle["rules"] == chosen["rules"]:
                each.origin = "dealt"
                return each
        return None

    def _choose(self) -> None:
        self.progress.settings = settings.with_choices(self.progress.settings, self.action.settings)

    def _nothing_is_at_stake(self, shown: SavedRound | None) -> bool:
        """Then a new choice deals at once, unless the player is still moving through a list."""
        mine = (each for each in self.progress.rounds if each.origin == "dealt" or each is shown)
        if any(map(self._is_at_stake, mine)) or self.action.browsing:
            self.tell(_("Your new settings start with the next hand."))
            return False
        return True

    def _is_at_stake(self, saved: SavedRound) -> bool:
        is_begun = saved.moves or saved.hints or saved.mistakes or saved.revealed
        return saved.is_open and bool(is_begun or self.progress.score.streak)

    def _fresh(self) -> SavedRound:
        """The player's open round is a skip if anything was at stake, and else never happened."""
        fresh = self._deal()
        for each in [each for each in self.progress.rounds if each.is_own]:
            if self._is_at_stake(each):
                self._keep(each, each.round(self.budget).skip())
            else:
                self.progress.rounds.remove(each)
        return fresh

    def _deal(self) -> SavedRound:
        chosen = self.progress.settings
        try:
            puzzle = self._new_puzzle(chosen, self.budget.at_most(_DEALING_SECONDS))
        except (InputError, SearchLimitError):
            self.tell(_("No hand was found for that level or technique, so here is another."))
            puzzle = self._new_puzzle(chosen | {"level": "", "technique": ""}, self.budget)
        scoring = preset_of(puzzle.rules).scoring
        clock = scoring.clock if chosen["clock"] else 0
        saved = self._begin(puzzle, "dealt", practice=bool(self._known(puzzle)), clock=clock)
        saved.may_be_impossible = chosen["level"] == "impossible" and not settings.technique_of(
            chosen
        )
        return saved

    def _new_puzzle(self, chosen: settings.Settings, budget: search.Budget) -> Puzzle:
        """Not one of the latest rounds, if there is another. The page may have one ready."""
        if self.action.ready.settings == chosen:
            puzzle = puzzle_of(self.action.ready.puzzle)
        else:
            puzzle = settings.deal_puzzle(chosen, budget)
        for _try in range(_MOST_REDEALS):
            if not self._known(puzzle):
                break
            puzzle = settings.deal_puzzle(chosen, budget)
        return puzzle

    def _open_link(self, link: str) -> SavedRound | None:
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
        return self._known(puzzle) or self._begin(
            puzzle, "link", practice=self.progress.has_met(puzzle)
        )

    def _daily(self) -> SavedRound:
        day = self.today
        puzzle = daily.daily_hand(day)
        met = hash_of(puzzle) in self.progress.seen.split()[-_RECENT_HANDS:]
        done = str(day) in self.progress.dailies
        begun = next((each for each in self.progress.rounds if each.origin == str(day)), None)
        saved = begun or self._known(puzzle) or self._begin(puzzle, "", practice=met or done)
        saved.may_be_impossible = False
        saved.origin = str(day)
        if not saved.is_open:  # it came by a link first
            state = saved.round(self.budget)
            first = state.changed(outcome="won") if state.earlier_wins else state
            daily.record_daily(self.progress, day, first, saved.seconds)
        return saved

    def _known(self, puzzle: Puzzle) -> SavedRound | None:
        return next(
            (each for each in self.progress.rounds if each.puzzle == short_fields(puzzle)), None
        )

    def _begin(
        self, puzzle: Puzzle, origin: str, *, practice: bool = False, clock: int = 0
    ) -> SavedRound:
        self.progress.meet(hash_of(puzzle))
        # A round of the same puzzle has the same id, so its turns must not count again from 0.
        turn = earlier.turn + 1 if (earlier := self._known(puzzle)) else 0
        saved = SavedRound(
            puzzle=short_fields(puzzle), origin=origin, practice=practice, clock=clock, turn=turn
        )
        if origin != "dealt" and not practice:  # a hand that is dealt comes again only by chance
            saved.charge_hints(self.progress.hints_met(puzzle))
        return saved
