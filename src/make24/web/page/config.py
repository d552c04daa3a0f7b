"""All that the page is told when it starts: its words, its lists and its limits."""

from collections.abc import Mapping
from typing import TypedDict

from make24.engine.model.operators import WORDS
from make24.engine.model.presets import PRESETS, Preset
from make24.engine.notation.puzzles import TARGET_MARK, takes_plates
from make24.language import LANGUAGE_NAMES, speaking
from make24.play.round.board import OperatorView, operator_views
from make24.teaching.paper.fields import FIELDS
from make24.teaching.paper.options import STARTING_POINTS, UNUSED_WITH
from make24.web.page.routes import MOST_MEGABYTES, routes_for_scripts
from make24.web.page.words import catalogue, lists

_LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}
_DIGITS = range(10)
_FOR_THE_FORM = ("name", "kind", "section", "placeholder", "longest")


class PresetView(TypedDict):
    """What Solve's keypad and a placeholder board need."""

    keys: list[tuple[str, str]]  # each with its name and its value
    slots: int
    hand: str
    target: str
    hasOwnTarget: bool  # every deal has that target
    look: str
    joins: bool  # a run of digits is a card for each
    plates: bool  # and so is a number plate
    operators: list[OperatorView]


class Config(TypedDict):
    catalogues: Mapping[str, Mapping[str, object]]
    languages: dict[str, str]
    choices: dict[str, list[str]]
    presets: dict[str, PresetView]
    targetMark: str  # a pattern, to be matched in either case
    sheetFields: list[dict[str, object]]
    megabytes: int
    ages: Mapping[str, object]
    unused: Mapping[str, object]
    routes: dict[str, dict[str, bool]]


def config() -> Config:
    catalogues = {}
    for language in LANGUAGE_NAMES:
        with speaking(language):
            catalogues[language] = catalogue()
    return {
        "catalogues": catalogues,
        "languages": LANGUAGE_NAMES,
        "choices": {kind: list(names) for kind, names in lists().items()} | {"allow": list(WORDS)},
        "presets": {name: _preset(preset) for name, preset in PRESETS.items()},
        "targetMark": TARGET_MARK.replace("(?i:", "(?:"),  # Safari lacks such groups
        "sheetFields": [{key: getattr(field, key) for key in _FOR_THE_FORM} for field in FIELDS],
        "megabytes": MOST_MEGABYTES,
        "ages": STARTING_POINTS,
        "unused": UNUSED_WITH,
        "routes": routes_for_scripts(),
    }


def _preset(preset: Preset) -> PresetView:
    cards = sorted(set(map(int, preset.deck.cards)))
    letters = _LETTERS if preset.look == "cards" else {}
    values = _DIGITS if cards[-1] in _DIGITS else cards
    return {
        "keys": [(letters.get(value, str(value)), str(value)) for value in values],
        "slots": preset.deck.hand_size,
        "hand": " ".join(map(str, preset.hand)),
        "target": str(preset.target),
        "hasOwnTarget": len(preset.deck.targets) == 1,
        "look": preset.look,
        "joins": "join" in preset.rules.allow,
        "plates": takes_plates(preset.rules),
        "operators": operator_views(preset.rules),
    }
