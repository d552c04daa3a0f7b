"""The Play tab."""

from make24.game import progress, settings
from make24.game.links import fields_of
from make24.page.bodies import Body, part
from make24.search import Budget


def act(body: Body, budget: Budget) -> Body:
    action = part(body, "action")
    action |= {name: part(action, name) for name in ("settings", "puzzle", "ready")}
    saved, view = progress.act(body.get("saved"), action, budget)
    return {"saved": saved, "view": view}


def prepare(body: Body, budget: Budget) -> Body:
    """The next hand, which the page holds until it is wanted."""
    chosen = settings.mended(part(body, "settings"))
    return {"settings": chosen, "puzzle": fields_of(settings.dealt(chosen, budget.at_most(2)))}
