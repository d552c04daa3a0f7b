"""What the page shows of a round and of the player's progress."""

from datetime import date
from typing import TypedDict

from make24.engine import search
from make24.engine.analysis.hints import RUNGS
from make24.engine.analysis.techniques import names
from make24.engine.model.presets import preset_of
from make24.engine.model.rules import CLASSIC
from make24.engine.notation.writing import INLINE, Formula, drawn_equation
from make24.language import _, sentences
from make24.play.player.record_views import RecordView, record_view
from make24.play.player.saved import Progress, SavedRound
from make24.play.player.settings import Offers, Settings, offers_of, technique_of
from make24.play.round.board import BoardView, HintView, board_coaching, board_view, hint_view
from make24.play.round.coaching import Coaching
from make24.play.round.ending import ending_of
from make24.play.round.state import Round


class IdeaView(TypedDict):
    formula: Formula | None  # None while the player may still hunt for it
    found: bool


class EndingView(TypedDict):
    remarks: str
    points: int
    level: int | None
    can_hunt: bool
    ideas: list[IdeaView]


class DeclarationView(TypedDict):
    label: str
    earns_points: bool


class RoundView(BoardView, HintView):
    id: str
    turn: int
    label: str
    shows_rules: bool
    is_dealt: bool
    nearest: int
    can_claim: bool
    declarations: list[DeclarationView]  # one for each card, if the game has them
    hunting: bool
    hint_label: str
    skip_label: str
    skip_warning: str  # to be confirmed first
    can_leave: bool
    cost: str
    stakes: str
    found: list[Formula]
    clock: int
    seconds: int
    draft: str
    ending: EndingView | None


class ProgressView(RecordView):
    settings: Settings
    offers: Offers
    own_is_waiting: bool
    own_is_open: bool
    is_daily: bool
    practising: str


def round_view(progress: Progress, saved: SavedRound, budget: search.Budget) -> RoundView:
    state = saved.round(budget)
    playing = state.outcome == "playing"
    coaching = board_coaching(state, budget)
    cannot_claim = state.puzzle.rules.is_endless or state.earlier_wins or state.scoring.near
    streak = progress.score.streak if state.counts else 0  # that is at stake
    board, is_plain = board_view(state), state.puzzle.rules == CLASSIC
    game = "" if is_plain else _(preset_of(state.puzzle.rules).label)
    warning = _("If you skip the daily hand, it counts as lost, and you cannot try it again.")
    return {
        **board,
        "id": saved.id,
        "turn": saved.turn,
        "label": " · ".join(filter(None, [game, _label(saved, state)])),
        "shows_rules": playing and not is_plain,
        "is_dealt": saved.origin == "dealt",
        "nearest": state.nearest,
        "can_claim": saved.may_be_impossible and not cannot_claim,
        "declarations": _declarations(state, board, streak) if state.scoring.near else [],
        "hunting": bool(state.earlier_wins),
        **hint_view(coaching),
        "hint_label": _hint_label(state, coaching, streak),
        "skip_label": _ending_the_streak(_("Skip")) if streak else _("Skip"),
        "skip_warning": warning if saved.is_daily and saved.is_open else "",
        # A shared hand can be left at no cost, since it stays open.
        "can_leave": saved.origin != "dealt" and bool(streak),
        "cost": _cost(state) if playing else "",
        "stakes": stakes(state),
        "found": [
            drawn_equation(win.solution, INLINE) for win in state.earlier_wins if win.solution
        ],
        "clock": saved.clock if saved.is_open else 0,
        "seconds": saved.seconds,
        "draft": saved.draft,
        "ending": None if playing else _ending(saved, state, budget),
    }


def _label(saved: SavedRound, state: Round) -> str:
    if state.earlier_wins:
        return _("Hunting for another idea")
    if saved.is_daily:
        return _("Daily hand of {date}").format(date=saved.origin)
    return _("Shared hand") if saved.origin == "link" else ""


def _ending_the_streak(label: str) -> str:
    return _("{label} (ends streak)").format(label=label)


def _declarations(state: Round, board: BoardView, streak: int) -> list[DeclarationView]:
    views: list[DeclarationView] = []
    for card, shown in zip(state.table, board["table"], strict=True):
        label, points = _("Declare {value}").format(value=shown["value"]), state.worth(card.value)
        if streak and not points:
            label = _ending_the_streak(label)
        views.append({"label": label, "earns_points": bool(points)})
    return views


def _cost(state: Round) -> str:
    """What the board must say of the points just now."""
    if state.earlier_wins:
        return ""
    if state.practice or state.revealed:
        return stakes(state)
    if state.mistakes and state.scoring.mistake:
        message = _("Each mistake costs {cost}. This hand is now worth {points}.")
        return message.format(cost=state.scoring.mistake, points=state.worth(state.puzzle.target))
    return ""


def _hint_label(state: Round, coaching: Coaching, streak: int) -> str:
    """With the price that it really has. Empty when there is none left."""
    if coaching.is_over:
        return ""
    target, is_answer = state.puzzle.target, coaching.rung == RUNGS - 1
    after = state.changed(hints=state.hints + 1, revealed=state.revealed or is_answer)
    label = _("Show the answer") if is_answer else _("Hint")
    if is_answer and streak:
        return _ending_the_streak(_("Answer"))
    cost = state.worth(target) - after.worth(target)
    return _("{label} (−{points})").format(label=label, points=cost) if cost else label


def stakes(state: Round) -> str:
    if state.earlier_wins:
        return _("No points are at stake, and hints are free.")
    if state.practice:
        return _(
            "This hand is only practice: you score for a hand only the first time that you see it."
        )
    if state.revealed:
        return _("You have seen the answer, so this hand earns nothing and ends your streak.")
    scoring, target = state.scoring, state.puzzle.target
    near = _("Within {distance}: {points} points.")
    return sentences(
        _("Worth {points} points.").format(points=state.worth(target)),
        *(
            near.format(distance=most, points=state.worth(target + most))
            for most, _full in scoring.near
        ),
        _("A mistake costs {points}.").format(points=scoring.mistake) if scoring.mistake else "",
        _("The last hint is the answer: like a skip, it earns nothing and ends your streak."),
    )


def _ending(saved: SavedRound, state: Round, budget: search.Budget) -> EndingView:
    """The level is told only now, since to have one gives away that a hand is solvable."""
    remarks, ideas, found, rating = ending_of(state, budget)
    unfound = set(range(len(ideas.solutions))) - found
    can_hunt = bool(state.solution and unfound) and not saved.ideas_shown
    if can_hunt:
        remarks.append(_("There are other ways. Can you find one?"))
    if saved.lost_streak:
        remarks.insert(0, _("That ends your streak of {count}.").format(count=saved.lost_streak))
    return {
        "remarks": sentences(*remarks, stakes(state) if state.practice else ""),
        "points": state.points,
        "level": rating.level if rating else None,
        "can_hunt": can_hunt,
        "ideas": [
            {
                "formula": None
                if can_hunt and place in unfound
                else drawn_equation(solution, INLINE),
                "found": place in found,
            }
            for place, solution in enumerate(ideas.solutions)
        ],
    }


def progress_view(progress: Progress, today: date) -> ProgressView:
    own = [each.is_own for each in progress.rounds]
    return {
        **record_view(progress, today),
        "settings": progress.settings,
        "offers": offers_of(progress.settings),
        "own_is_waiting": any(own[1:]),
        "own_is_open": any(own),
        "is_daily": progress.rounds[0].origin == str(today),
        "practising": names().get(technique_of(progress.settings), ""),
    }
