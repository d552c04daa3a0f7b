"""The page's routes. The server, the static site's worker and the page's scripts all read this.

A route is a function `name(request: SomeRequest, budget: Budget) -> SomeReply`. The request is a
dataclass with a default for each field, which is filled from the JSON. The reply is a TypedDict.
"""

import json
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar, get_type_hints

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, SearchLimitError
from make24.language import _, controls, enumerated, speaking
from make24.play.round.fields import read_fields
from make24.web.page.controls import labels_of

T = TypeVar("T")

SEARCH_SECONDS, MEGABYTES = 8, 400  # the rest of the promised 10 s is for writing the reply
_SITE_SEARCH_SECONDS = 30  # there a search is slower, holds up nobody, and can be cancelled
MOST_MEGABYTES = 5  # of an uploaded file


class BodyLimit(NamedTuple):
    kilobytes: int
    seconds: int  # to send it in


USUAL_BODY, _LISTS = BodyLimit(64, 5), BodyLimit(1024, 15)
_FILES = BodyLimit(MOST_MEGABYTES * 3 * 1024, 60)  # two files, a third larger in Base64


class Route(NamedTuple):
    module: str  # which has a function of the route's name
    kind: str  # "play", "search", "sheet", "file" or "book"
    body: BodyLimit = USUAL_BODY


ROUTES = {
    "act": Route("playing", "play", _LISTS),
    "peek": Route("playing", "play", _LISTS),
    "prepare": Route("playing", "play"),
    "attempt": Route("playing", "play", _LISTS),
    "locate": Route("playing", "play", _LISTS),
    "task": Route("playing", "play"),
    "run": Route("playing", "play", _LISTS),
    "learn": Route("playing", "play", _LISTS),
    "parent": Route("playing", "play", _LISTS),
    "guide": Route("playing", "play"),
    "record": Route("playing", "play", _LISTS),
    "duel": Route("playing", "play"),
    "pack_player": Route("moving", "play", _FILES),
    "preview_player": Route("moving", "play", _FILES),
    "merge_player": Route("moving", "play", _FILES),
    "qr": Route("sharing", "play"),
    "present": Route("teach.presenting", "play"),
    "fresh": Route("teach.presenting", "play"),
    "explain": Route("solving", "search"),
    "reach": Route("solving", "search"),
    "plan": Route("teach.sheets", "sheet", _LISTS),
    "worksheet": Route("teach.sheets", "sheet", _FILES),
    "form": Route("teach.sheets", "sheet", _LISTS),
    "assign": Route("teach.sheets", "sheet", _FILES),
    "next_lesson": Route("teach.lessons", "sheet", _FILES),
    "copies": Route("teach.lessons", "sheet", _FILES),
    "hands": Route("teach.sheets", "file", _FILES),
    "contents": Route("teach.marking", "file", _FILES),
    "mark": Route("teach.marking", "file", _FILES),
    "slips": Route("teach.marking", "file", _FILES),
    "enter": Route("teach.marking", "file", _FILES),
    "workbook": Route("teach.marking", "file", _FILES),
    "reports": Route("teach.marking", "file", _FILES),
    "book": Route("teach.books", "book", _FILES),
    "set_hands": Route("teach.books", "book", _FILES),
    "set_learn": Route("teach.books", "book", _FILES),
    "collect": Route("teach.collecting", "book", _FILES),
    "class_list": Route("teach.class_lists", "file", _FILES),
    "typed_list": Route("teach.class_lists", "file", _FILES),
}
# The time limit of each kind of route, counted from a request's arrival.
SECONDS = {"play": SEARCH_SECONDS, "search": SEARCH_SECONDS, "sheet": 810, "file": 120, "book": 120}


@cache
def handler_of(name: str) -> tuple[Callable[[Any, Budget], Mapping[str, object]], type]:
    """With the type of its request. It is imported only now, so that the site starts sooner."""
    handler = getattr(import_module(f"make24.web.page.{ROUTES[name].module}"), name)
    return handler, next(iter(get_type_hints(handler).values()))


def read_request(kind: type[T], body: Mapping[str, object]) -> T:
    """A field that is null counts as missing, and one of the wrong type is refused."""
    wrong: list[str] = []
    given = {name: value for name, value in body.items() if value is not None}
    request = read_fields(kind(), given, wrong)
    if wrong:
        message = _("The page sent something unexpected ({fields}). Reload it, and try again.")
        raise InputError(message.format(fields=enumerated(wrong)))
    return request


def handle(name: str, body: Mapping[str, object], budget: Budget) -> Mapping[str, object]:
    handler, kind = handler_of(name)
    request: object = read_request(kind, body)
    labels = {option: f'"{label}"' for option, label in labels_of(ROUTES[name].module).items()}
    token = controls.set(labels)
    try:
        return handler(request, budget)
    except OSError as error:
        message = _(
            "A temporary file could not be written: {cause}. Free some space, and try again."
        )
        raise InputError(message.format(cause=error.strerror)) from None
    finally:
        controls.reset(token)


def routes_for_scripts() -> dict[str, dict[str, bool]]:
    """A teacher's routes take long, and need the readers and writers of files."""
    return {
        name: {
            "isSearch": route.kind == "search",
            "isTeaching": route.kind in ("sheet", "file"),
            "isLong": route.kind in ("sheet", "file", "book"),
        }
        for name, route in ROUTES.items()
    }


def answer(name: str, body: str, language: str) -> str:
    """For the static site's worker: from JSON to the JSON of {content} or {refusal, control}."""
    kind = ROUTES[name].kind
    budget = Budget(_SITE_SEARCH_SECONDS if kind == "search" else SECONDS[kind], MEGABYTES)
    with speaking(language):
        try:
            return json.dumps({"content": handle(name, json.loads(body), budget)})
        except InputError as error:
            return json.dumps({"refusal": str(error), "control": error.control})
        except SearchLimitError as error:
            return json.dumps({"refusal": str(error), "control": ""})
