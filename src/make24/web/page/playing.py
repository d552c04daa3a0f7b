"""The Play tab."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypedDict, TypeVar

from make24.engine.analysis.difficulty import LEVELS
from make24.engine.dealing.stages import read_stage
from make24.engine.model.errors import InputError
from make24.engine.notation.names import read_name
from make24.engine.notation.spec import short_fields
from make24.engine.search import Budget
from make24.language import _
from make24.play.player import guided, learning, practice, settings
from make24.play.player.daily import read_date
from make24.play.player.parent_view import ParentView, parent_view
from make24.play.player.peeks import note_peek
from make24.play.player.runs import Finished, FinishedView, start_run, update_record
from make24.play.player.saved import DamageView, short_hash
from make24.play.rooms.duel import DuelView
from make24.play.rooms.duel import act as duel_action
from make24.play.sets import playing as set_play
from make24.play.sets.puzzle_set import read_set
from make24.play.sets.tasks import (
    MOST_WINS,
    LearnResult,
    learnt_text,
    read_hand_in,
    read_task,
    task_link,
)
from make24.web.page.boxes import typed_count

V = TypeVar("V")


@dataclass
class TurnRequest:
    """Each game reads these itself, since it mends what is damaged."""

    saved: object = None
    action: object = None


class TurnReply(TypedDict, Generic[V]):
    saved: Mapping[str, object]
    view: V


def act(request: TurnRequest, budget: Budget) -> TurnReply[practice.PracticeView]:
    """The saved progress and the view after one action."""
    saved, view = practice.act(request.saved, request.action, budget)
    return {"saved": saved, "view": view}


@dataclass
class PeekRequest:
    saved: object = None
    peek: object = None


def peek(request: PeekRequest, budget: Budget) -> TurnReply[DamageView]:
    """The saved progress after the player has looked up an answer."""
    saved, view = note_peek(request.saved, request.peek, budget)
    return {"saved": saved, "view": view}


@dataclass
class PrepareRequest:
    settings: dict[str, object] = field(default_factory=dict)


class PrepareReply(TypedDict):
    settings: settings.Settings
    puzzle: Mapping[str, object]


def prepare(request: PrepareRequest, budget: Budget) -> PrepareReply:
    """The next hand, which the page holds until it is wanted."""
    chosen = settings.read_settings(request.settings)
    return {
        "settings": chosen,
        "puzzle": short_fields(settings.deal_puzzle(chosen, budget.at_most(2))),
    }


def attempt(request: TurnRequest, budget: Budget) -> TurnReply[set_play.AttemptView]:
    """The saved attempt at a set, and the view after one action."""
    saved, view = set_play.act(request.saved, request.action, budget)
    return {"saved": saved, "view": view}


@dataclass
class LocateRequest:
    link: str = ""
    is_result: bool = False


class LocateReply(TypedDict):
    link: str
    key: str
    ending: str
    result: str | None


def locate(request: LocateRequest, _budget: Budget) -> LocateReply:
    """The set of a set link or a result link, and the key under which to save an attempt at it."""
    link = request.link.strip()
    result = read_hand_in(link) if request.is_result else None
    puzzles = result.set if result else read_set(link)
    own = task_link(puzzles) if puzzles.minutes else puzzles.link
    return {
        "link": own,
        "key": short_hash(own),
        "ending": puzzles.kind.ending,
        "result": result.link if result else None,
    }


@dataclass
class TaskRequest:
    link: str = ""
    name: str = ""
    is_begun: bool = False  # from then on, it needs her name
    stage: int = 1
    wins: int = 0


class TaskReply(TypedDict):
    lesson: str
    title: str
    minutes: int
    name: str
    headline: str
    result: str


def task(request: TaskRequest, _budget: Budget) -> TaskReply:
    """What a link to some minutes of Learn asks for, and the hand-in for a stage and wins."""
    own, name = read_task(request.link.strip()), read_name(request.name)
    if request.is_begun and not name:
        raise InputError(_("Type a name first."))
    wins = min(max(request.wins, 0), MOST_WINS)
    result = LearnResult(own, name, read_stage(request.stage).number, wins)
    return {
        "lesson": own.lesson_id,
        "title": own.title,
        "minutes": own.minutes,
        "name": name,
        "headline": learnt_text(result.stage, wins),
        "result": result.link,
    }


@dataclass
class RunRequest:
    saved: object = None
    level: object = None


class RunView(DamageView):
    link: str


def run(request: RunRequest, budget: Budget) -> TurnReply[RunView]:
    """The saved progress, and the link of ten new hands of one level."""
    level = typed_count(request.level, _("Level"), LEVELS) or 1
    saved, view, link = start_run(request.saved, level, budget)
    return {"saved": saved, "view": RunView(**view, link=link)}


@dataclass
class RecordRequest(Finished):
    saved: object = None


def record(request: RecordRequest, budget: Budget) -> TurnReply[FinishedView]:
    """The saved progress after any finished set or race, and the player's record."""
    saved, view = update_record(request.saved, request, budget)
    return {"saved": saved, "view": view}


def learn(request: TurnRequest, budget: Budget) -> TurnReply[learning.LearnView]:
    """The saved progress and the view after one action on the learner's path."""
    saved, view = learning.act(request.saved, request.action, budget)
    return {"saved": saved, "view": view}


@dataclass
class ParentRequest:
    saved: object = None
    today: str = ""


def parent(request: ParentRequest, budget: Budget) -> ParentView:
    """What a parent is told. It changes nothing."""
    return parent_view(request.saved, read_date(request.today), budget)


def guide(request: guided.GuidedAction, budget: Budget) -> guided.GuidedView:
    """A guided hand after one action."""
    return guided.act(request, budget)


def duel(request: TurnRequest, budget: Budget) -> TurnReply[DuelView]:
    """The saved duel and the view after one action."""
    saved, view = duel_action(request.saved, request.action, budget)
    return {"saved": saved, "view": view}
