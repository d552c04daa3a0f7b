"""Answering the page from inside its own worker, as the server does over HTTP."""

import json
from importlib import import_module

from make24.language import speaking
from make24.model.errors import InputError, SearchLimitError
from make24.page import MEGABYTES, SEARCH_SECONDS
from make24.search import Budget

# Each route's module, which is imported when it is first used.
_MODULES = {
    "act": "playing", "prepare": "playing", "explain": "solving", "reach": "solving",
    "plan": "sheets", "worksheet": "sheets", "hands": "sheets", "mark": "marking",
}  # fmt: skip


def answer(route: str, body: str, language: str) -> str:
    """From JSON to the JSON of {content} or {refusal}."""
    module = import_module(f"make24.page.{_MODULES[route]}")
    budget = Budget(getattr(module, "SECONDS", SEARCH_SECONDS), MEGABYTES)
    with speaking(language):
        try:
            return json.dumps({"content": getattr(module, route)(json.loads(body), budget)})
        except (InputError, SearchLimitError) as error:
            return json.dumps({"refusal": str(error)})
