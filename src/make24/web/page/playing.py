"""The Play tab."""

from make24.engine.analysis.difficulty import LEVELS
from make24.engine.notation.spec import short_fields
from make24.engine.search import Budget
from make24.language import _
from make24.play.player import guided, learning, practice, settings
from make24.play.player.peeks import note_peek
from make24.play.player.runs import start_run, update_record
from make24.play.player.saved import short_hash
from make24.play.rooms.duel import act as duel_action
from make24.play.sets import playing as set_play
from make24.play.sets.attempts import read_result
from make24.play.sets.puzzle_set import read_set
from make24.web.page.bodies import Body, count, part, text


def act(body: Body, budget: Budget) -> Body:
    """The saved progress and the view after one action."""
    saved, view = practice.act(body.get("saved"), body.get("action"), budget)
    return {"saved": saved, "view": view}


def peek(body: Body, budget: Budget) -> Body:
    """The saved progress after the player has looked up an answer."""
    saved, view = note_peek(body.get("saved"), body.get("peek"), budget)
    return {"saved": saved, "view": view}


def prepare(body: Body, budget: Budget) -> Body:
    """The next hand, which the page holds until it is wanted."""
    chosen = settings.read_settings(part(body, "settings"))
    return {
        "settings": chosen,
        "puzzle": short_fields(settings.deal_puzzle(chosen, budget.at_most(2))),
    }


def attempt(body: Body, budget: Budget) -> Body:
    """The saved attempt at a set, and the view after one action."""
    saved, view = set_play.act(body.get("saved"), body.get("action"), budget)
    return {"saved": saved, "view": view}


def locate(body: Body, _budget: Budget) -> Body:
    """The set of a set link or a result link, and the key under which to save an attempt at it."""
    link = text(body, "link")
    result = read_result(link) if body.get("is_result") else None
    puzzles = result.set if result else read_set(link)
    return {
        "link": puzzles.link,
        "key": short_hash(puzzles.link),
        "ending": puzzles.kind.ending,
        "result": result and result.link,
    }


def run(body: Body, budget: Budget) -> Body:
    """The saved progress, and the link of ten new hands of one level."""
    level = count(body, "level", _("Level"), LEVELS, 1) or 1
    saved, view = start_run(body.get("saved"), level, budget)
    return {"saved": saved, "view": view, "link": view["link"]}


def record(body: Body, budget: Budget) -> Body:
    """The saved progress after any finished set or race, and the player's record."""
    saved, view = update_record(body.get("saved"), body, budget)
    return {"saved": saved, "view": view}


def learn(body: Body, budget: Budget) -> Body:
    """The saved progress and the view after one action on the learner's path."""
    saved, view = learning.act(body.get("saved"), body.get("action"), budget)
    return {"saved": saved, "view": view}


def guide(body: Body, budget: Budget) -> Body:
    """A guided hand after one action."""
    return guided.act(body, budget)


def duel(body: Body, budget: Budget) -> Body:
    """The saved duel and the view after one action."""
    saved, view = duel_action(body.get("saved"), body.get("action"), budget)
    return {"saved": saved, "view": view}
