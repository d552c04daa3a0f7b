"""Everything that the page can ask for. A route is imported when it is first used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from make24.page.bodies import Body
from make24.search import Budget

# The module of each.
ROUTES = {
    "act": "playing", "prepare": "playing", "explain": "solving", "reach": "solving",
    "plan": "sheets", "worksheet": "sheets", "hands": "sheets", "mark": "marking",
}  # fmt: skip


def route(name: str) -> Callable[[Body, Budget], Any]:
    function: Callable[[Body, Budget], Any] = getattr(
        import_module(f"make24.page.{ROUTES[name]}"), name
    )
    return function
