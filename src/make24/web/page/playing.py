"""The Play tab."""

from make24.game import progress, settings
from make24.notation.spec import short_fields
from make24.search import Budget
from make24.web.page.bodies import Body, part


def act(body: Body, budget: Budget) -> Body:
    """The saved progress and the view after one action."""
    action = part(body, "action")
    action |= {name: part(action, name) for name in ("settings", "puzzle", "ready")}
    saved, view = progress.act(body.get("saved"), action, budget)
    return {"saved": saved, "view": view}


def prepare(body: Body, budget: Budget) -> Body:
    """The next hand, which the page holds until it is wanted."""
    chosen = settings.mended(part(body, "settings"))
    return {"settings": chosen, "puzzle": short_fields(settings.dealt(chosen, budget.at_most(2)))}
