"""What a player of the page can choose, and the deals that follow from it."""

from collections.abc import Mapping
from typing import Any, TypedDict, cast

from make24.engine.analysis.difficulty import LEVELS, read_levels
from make24.engine.analysis.techniques import names
from make24.engine.dealing.deals import deals
from make24.engine.dealing.decks import KINDS, HandSource, read_deck
from make24.engine.dealing.filters import HandFilter
from make24.engine.model.operators import WORDS
from make24.engine.model.presets import PRESETS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import CLASSIC
from make24.engine.notation.puzzles import read_rules
from make24.engine.search import Budget

HouseRules = TypedDict(
    "HouseRules",
    {
        "power": bool,
        "root": bool,
        "factorial": bool,
        "double-factorial": bool,
        "negate": bool,
        "join": bool,
        "decimal": bool,
    },
)


class Settings(HouseRules):
    rules: str
    level: str
    deck: str
    large: str
    technique: str
    clock: bool
    in_order: bool
    other_games: dict[str, dict[str, Any]]  # what she chose in each, by its rules


class Offers(TypedDict):
    """Which choices mean something under the chosen preset."""

    deck: bool
    large: bool
    clock: bool


DECKS: dict[str, dict[str, Any]] = {
    "": {}, "1-9": {"values": "1-9"}, "1-10": {"values": "1-10"},
    "faces-10": {"faces": 10}, "faces-1": {"faces": 1},
    **{kind: {"kind": kind} for kind in KINDS},
}  # fmt: skip
# The first of each is the default.
_CHOICES: dict[str, tuple[object, ...]] = {
    "rules": tuple(PRESETS),
    "level": ("", *map(str, LEVELS), "impossible"),
    "deck": tuple(DECKS),
    "large": ("", *"01234"),
    "technique": ("", *names()),
    **dict.fromkeys(["clock", "in_order", *WORDS], (False, True)),
}
# The other choices go with any game.
_PER_GAME = ("deck", "in_order", *WORDS)


def read_settings(given: Mapping[str, object]) -> Settings:
    chosen = {
        name: given[name] if given.get(name) in each else each[0] for name, each in _CHOICES.items()
    }
    games = given.get("other_games")
    others = {
        rules: _choices_of_game(each)
        for rules, each in (games.items() if isinstance(games, dict) else ())
        if rules in PRESETS and isinstance(each, dict)
    }
    return cast(Settings, {**chosen, "other_games": others})


def _choices_of_game(given: Mapping[str, object]) -> dict[str, object]:
    """Those that are not the default."""
    return {name: given[name] for name in _PER_GAME if given.get(name) in _CHOICES[name][1:]}


def with_choices(old: Settings, given: Mapping[str, object]) -> Settings:
    """Each game keeps its deck and house rules. To choose a game or a level ends a practice."""
    new: dict[str, object] = {**old}
    if read_settings(given)["technique"]:
        given = {**given, "rules": CLASSIC.name}
    elif "rules" in given or "level" in given:
        new["technique"] = ""
    rules = read_settings({**old, **given})["rules"]
    if rules != old["rules"]:
        games = old["other_games"] | {old["rules"]: _choices_of_game(old)}
        new |= dict.fromkeys(_PER_GAME) | games.pop(rules, {})
        new["other_games"] = {name: each for name, each in games.items() if each}
    return read_settings({**new, **given})


def technique_of(settings: Settings) -> str:
    """The one that she is practising. Techniques belong to the 24 game."""
    return settings["technique"] if settings["rules"] == CLASSIC.name else ""


def offers_of(settings: Settings) -> Offers:
    preset = PRESETS[settings["rules"]]
    return {
        "deck": preset.look == "cards",
        "large": bool(preset.deck.special),
        "clock": bool(preset.scoring.clock),
    }


def deal_puzzle(settings: Settings, budget: Budget) -> Puzzle:
    """A technique to practise comes before the level."""
    offers, level, technique = (
        offers_of(settings),
        settings["level"],
        technique_of(settings) or None,
    )
    deck = DECKS[settings["deck"] if offers["deck"] else ""]
    words = [word for word in WORDS if settings.get(word)]
    rules = read_rules(settings["rules"], None, words, settings["in_order"], deck.get("faces"))
    large = settings["large"] if offers["large"] and settings["large"] else None
    source = HandSource(rules, read_deck(deck.get("values"), large, deck.get("kind")))
    may_be_impossible = level == "impossible" and not (rules.is_endless or technique)
    levels = read_levels(level) if level.isdigit() and not technique else None
    wanted = HandFilter(None if may_be_impossible else True, levels, technique)
    return next(deals(source, wanted, timeout=max(budget.seconds_left(), 0)))
