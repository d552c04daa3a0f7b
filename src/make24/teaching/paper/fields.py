"""A worksheet's options, a row for each. The command, the page's form and its link follow from it.

`read_options` in options.py gives a field its meaning.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from make24.engine.analysis.difficulty import LEVELS
from make24.engine.analysis.techniques import names
from make24.engine.dealing.stages import STAGES
from make24.engine.model.limits import MAX_CARDS_RATED, MAX_TITLE_LENGTH, MAX_VERSIONS
from make24.engine.model.presets import PRESETS
from make24.language import LANGUAGE_NAMES, N_, _

MOST_FORM_HANDS = 1500  # typesetting takes memory for each
USUAL_TIERS = "1,2-3,4-5"


class Field(NamedTuple):
    name: str
    # A choice is one of its `choices`. A text's choices are only what the form offers.
    kind: Literal["text", "count", "flag", "choice", "list"] = "text"
    # In the form. A field with no section has no box of its own there.
    section: Literal["", "main", "more", "own", "earlier", "class"] = ""
    label: str = ""
    choices: Callable[[], dict[str, str]] | None = None  # each value with its name
    placeholder: str = ""
    counts: range | None = None  # the command has the same lowest, and no highest
    longest: int | None = None
    # On the command line. A field with no help has no flag, or one that other commands share.
    help: str = ""
    metavar: str | None = None
    is_for_everyone: bool = False


def level_names() -> dict[str, str]:
    return {str(level): f"{level} {'★' * level}" for level in LEVELS}


def _levels() -> dict[str, str]:
    ranges = {"": (1, 5), "1-3": (1, 3), "3-5": (3, 5)}
    rising = _("Rising, {low} to {high}")
    named = {text: rising.format(low=low, high=high) for text, (low, high) in ranges.items()}
    return named | level_names()


def _presets() -> dict[str, str]:
    presets = {name: _(preset.label) for name, preset in PRESETS.items()}
    return {"": _("Whole numbers if possible")} | presets


def _requirements() -> dict[str, str]:
    signs = {"": _("Anything"), "+": "+", "-": "−", "*": "×", "/": "÷", "*/": "× ÷"}
    return signs | {code: name for code, name in names().items() if code != "ready-made"}


def operator_names() -> dict[str, str]:
    return {"": "+ − × ÷", "+-*": "+ − ×", "+-": "+ −", "+": "+"}


def face_names() -> dict[str, str]:
    return {"": "11, 12, 13", "10": "10", "1": "1"}


def large_tile_names() -> dict[str, str]:
    return {"": _("By chance")} | {count: count for count in "01234"}


def _stages() -> dict[str, str]:
    return {"": _("None")} | {
        str(each.number): f"{each.number}. {_(each.title)}" for each in STAGES
    }


FIELDS = (
    Field(
        "stage", "text", "main", N_("Stage"), _stages,
        help="A stage of the beginner's path.", metavar="N", is_for_everyone=True,
    ),
    Field(
        "title", "text", "main", N_("Title"), longest=MAX_TITLE_LENGTH,
        help="The heading of the sheet.", is_for_everyone=True,
    ),
    Field(
        "count", "count", "main", N_("Hands"), placeholder="20",
        counts=range(1, MOST_FORM_HANDS + 1), help="Hands.  [default: 20]", is_for_everyone=True,
    ),
    Field(
        "level", "text", "more", N_("Level"), _levels,
        help="One level, or a rising range.  [default: 1-5]", metavar="1-5", is_for_everyone=True,
    ),
    Field("rules", "text", "more", N_("Rules"), _presets),
    Field("ops", "text", "more", N_("Operators"), operator_names),
    Field("values", "text", "more", N_("Card range"), placeholder="1-13"),
    Field("target", "text", "more", N_("Target, or a range such as 10-30"), placeholder="24"),
    Field("targets", help="Give each hand a target from this range.", metavar="LOW-HIGH"),
    Field(
        "versions", "count", "main", N_("Versions"), placeholder="1",
        counts=range(1, MAX_VERSIONS + 1), help="Parallel sheets.", is_for_everyone=True,
    ),
    Field(
        "tiers", "text", "main", N_("Tiers"),
        lambda: {"": _("None"), USUAL_TIERS: _("Support, core and extension")},
        help="A version for each level or range; or auto, for three.", metavar="1,2-3,4-5",
    ),
    Field(
        "answers", "choice", "more", N_("Space for answers"),
        lambda: {"line": _("One line"), "steps": _("Boxes for each step")},
        help="One line, or boxes for each step.",
    ),
    Field(
        "cards", "count", "more", N_("Cards in a hand"), placeholder="4",
        counts=range(2, MAX_CARDS_RATED + 1), help="Cards in a hand.",
    ),
    Field(
        "style", "choice", "more", N_("Drawn as"),
        lambda: {"cards": _("Cards"), "numbers": _("Numbers"), "cutouts": _("Cards to cut out")},
        help="How hands are drawn.",
    ),
    Field(
        "must_use", "text", "more", N_("Each hand needs"), _requirements,
        help="Operators, house rules or techniques that each hand needs.", metavar="SIGNS",
    ),
    Field(
        "decoys", "count", "more", N_("Hands with no solution"), placeholder="0",
        counts=range(MOST_FORM_HANDS), help="Hands with no solution.",
    ),
    Field(
        "deck", "text", "more", N_("Deck"),
        lambda: {"": _("Whole numbers"), "fractions": _("Fractions"), "decimals": _("Decimals")},
    ),
    Field("faces", "text", "more", N_("J, Q and K count"), face_names),
    Field("large", "text", "more", N_("Large tiles"), large_tile_names),
    Field(
        "paper", "choice", "more", N_("Paper"), lambda: {"a4": "A4", "letter": "Letter"},
        help="[default: a4]",
    ),
    Field(
        "lang", "text", "more", N_("Language of the sheet"),
        lambda: {"": _("Same as this page")} | LANGUAGE_NAMES,
    ),
    Field(
        "times_tables", "flag", "more", N_("Times tables only, with no trick"),
        help="Only hands within 10 × 10, with no trick.",
    ),
    Field("no_stars", "flag", "more", N_("No stars"), help="Do not print the levels."),
    Field(
        "duplex", "flag", "more", N_("Two-sided printing"),
        help="Start each version and key on a sheet of its own.",
    ),
    Field("hands", "list", "own", N_("One hand on each line"), placeholder="3 3 4 8\n2 5 10 → 20"),
    Field(
        "hand", "text", "own", N_("One hand for every target"), placeholder="2027",
        help="Set this one hand against all of --targets.", metavar="CARDS",
    ),
    Field("exclude", "list", "earlier", N_("One hand on each line")),
    Field("qr", "flag", "class", N_("Print the QR code")),
    Field(
        "no_hints", "flag", "class", N_("No hints on screen"),
        help="Give no hints to pupils who follow the link.",
    ),
    Field("allow"),
    Field("in_order"),
    Field("seed"),
)  # fmt: skip


def values_of(name: str) -> tuple[str, ...]:
    """Those of a choice. The first is its default."""
    [choices] = [field.choices for field in FIELDS if field.name == name]
    return tuple(choices() if choices else ())
