"""What a teacher asks for, on the command line or in the form."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from make24.engine.analysis.difficulty import LEVELS, check_rateable, read_levels
from make24.engine.dealing.decks import HandSource, read_deck, without_unused
from make24.engine.dealing.requirements import check_requirements, read_requirements
from make24.engine.dealing.stage_hands import puzzles_of
from make24.engine.dealing.stage_options import contradiction, warnings_beside
from make24.engine.dealing.stages import read_stage
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.limits import MAX_SHEET_HANDS, MAX_TITLE_LENGTH, MAX_VERSIONS
from make24.engine.model.numbers import number_text
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import fresh_seed
from make24.engine.model.rules import Rules
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.hands import read_number
from make24.engine.notation.puzzles import read_puzzle, read_range
from make24.engine.notation.spec import RULE_FIELDS, PuzzleSpec, changes_to_preset
from make24.grading.columns.hand_lists import Listed
from make24.language import _, current
from make24.teaching.paper.characters import printable
from make24.teaching.paper.fields import USUAL_TIERS, values_of

USUAL_COUNT = 20
AUTO = "auto"  # tiers that rank whichever hands fit, where the levels would not tell them apart
AUTO_TIERS = 3
# What the form fills in for pupils of each age. Levels alone come from practised players.
_YOUNG = {"count": "10", "answers": "steps", "times_tables": "1", "no_stars": "1"}
STARTING_POINTS = {
    "5": _YOUNG | {"cards": "3", "ops": "+", "values": "1-6", "target": "6-15"},
    "6": _YOUNG | {"cards": "3", "ops": "+-", "values": "1-10", "target": "1-20"},
    "7": _YOUNG | {"cards": "3", "values": "1-9", "target": "10-30", "level": "1-3"},
    "8": _YOUNG | {"count": "8", "values": "1-9", "level": "1-3"},
    "9": {"count": "10", "values": "1-10", "level": "1-3"},
    "11": {},
}

_MOST_FOR_TABLES = 4
_FOR_DEALING = ("level", "cards", "values", "large", "deck", "must_use", "times_tables")
# The fields whose choice is made by a teacher's own hands, one hand for every target, or a stage.
UNUSED_WITH = {
    "hands": (*_FOR_DEALING, "tiers", "hand", "targets", "stage"),
    "hand": (*_FOR_DEALING, "count", "tiers", "decoys", "target", "stage"),
    "stage": (*_FOR_DEALING, "target", "targets", "rules", *RULE_FIELDS),
}


@dataclass(frozen=True)
class SheetOptions:
    """None leaves a choice to the preset, or to the teacher's own hands."""

    source: HandSource
    seed: str
    count: int | None
    levels: range
    versions: int
    required: tuple[str, ...]
    decoys: int
    hand: Puzzle | None  # to be set against each of the targets
    title: str
    paper: str
    style: str
    stars: bool
    duplex: bool
    tiers: tuple[range, ...] = ()  # the levels of each version
    in_steps: bool = False
    times_tables: bool = False
    address: str = ""  # of the page that its QR codes lead to
    has_hints: bool = True  # when it is played on screen
    has_auto_tiers: bool = False
    warnings: tuple[str, ...] = ()  # about the options that have no effect

    def __post_init__(self) -> None:
        check_rateable(self.source.cards or 0)
        check_size(self.size, self.versions)
        check_requirements(self.required, self.rules)
        if max(len(self.title), len(self.seed)) > MAX_TITLE_LENGTH:
            message = _("A title or a seed may have at most {limit} characters.")
            raise InputError(message.format(limit=MAX_TITLE_LENGTH))
        if self.in_steps and (self.rules.allow or self.style == "cutouts"):
            raise InputError(
                _("Boxes for steps do not go with house rules, cut-outs or a single hand.")
            )
        if self.times_tables and (self.rules.is_endless or self.source.size > _MOST_FOR_TABLES):
            raise InputError(_("The times tables go with at most four cards, and no house rules."))
        if self.decoys and self.rules.is_endless:
            raise InputError(_("With powers, roots or factorials, no hand is proved impossible."))

    @property
    def rules(self) -> Rules:
        return self.source.rules

    @property
    def is_tiered(self) -> bool:
        return self.has_auto_tiers or bool(self.tiers)

    @property
    def size(self) -> int:
        """The questions in each version, as far as the order tells."""
        if self.hand:
            return len(self.source.targets or ())
        stage = self.source.stage
        return self.count or (min(USUAL_COUNT, len(puzzles_of(stage))) if stage else USUAL_COUNT)

    def dealing(self) -> dict[str, object]:
        """The options that choose its hands. One that is false is not given."""
        values, large, kind = self.source.choice
        dealing: dict[str, object] = {
            "seed": (not self.hand or self.versions > 1) and self.seed,
            "hand": self.hand and self.hand.hand,
            "count": not self.hand and self.size,
            "level": self.levels != LEVELS and _range_text(self.levels),
            "rules": self.rules.name,
            **changes_to_preset(self.rules),
            "cards": self.source.cards,
            "values": values and _range_text(values),
            "large": large is not None and str(large),
            "deck": kind,
            "target": self.source.target is not None and number_text(self.source.target),
            "targets": self.source.targets and _range_text(self.source.targets),
            "must-use": ",".join(self.required),
            "decoys": self.decoys,
            "versions": self.versions > 1 and not self.is_tiered and self.versions,
            "tiers": AUTO if self.has_auto_tiers else ",".join(map(_range_text, self.tiers)),
            "times-tables": self.times_tables,
        }
        if stage := self.source.stage:
            unused = [name.replace("_", "-") for name in UNUSED_WITH["stage"]]
            kept = {name: each for name, each in dealing.items() if name not in unused}
            dealing = {"stage": stage.number} | kept
        return dealing

    def looks(self) -> dict[str, object]:
        return {
            "no-stars": not self.stars,
            "duplex": self.duplex,
            "answers": self.in_steps and "steps",
            "link": self.address,
            "no-hints": bool(self.address) and not self.has_hints,
            "style": self.style != values_of("style")[0] and self.style,
            "paper": self.paper != values_of("paper")[0] and self.paper,
            "lang": current.get(),
            "title": self.title,
        }

    def command(self, record: str = "") -> str:
        """The command that makes the same sheet again: from its seed, or from the PDF `record`."""
        options = ({"hands": record} if record else self.dealing()) | self.looks()
        words = (
            f"--{name.replace('_', '-')}" + ("" if value is True else f" {_word(str(value))}")
            for name, value in options.items()
            if value
        )
        output = "again.pdf" if record == "copy.pdf" else "copy.pdf"
        return " ".join([f"make24 worksheet -o {output}", *words])


def check_size(count: int, versions: int, most: int = MAX_SHEET_HANDS) -> None:
    if versions > MAX_VERSIONS or count * versions > most:
        message = _("A worksheet may have at most {hands} hands in {versions} versions.")
        raise InputError(message.format(hands=most, versions=MAX_VERSIONS))


def read_options(fields: Mapping[str, Any], own: list[Listed] | None) -> SheetOptions:
    """The fields are named like the command's options, and hold counts as integers."""
    given = {name: value for name, value in fields.items() if value not in (None, "", ())}
    asked = {name: value for name, value in given.items() if value}
    if own is not None:
        _refuse_together("hands", [name for name in UNUSED_WITH["hands"] if name in asked])
    if "hand" in given:
        _refuse_together("hand", [name for name in UNUSED_WITH["hand"] if name in asked])
    stage = read_stage(given["stage"]) if "stage" in given else None
    # To ask for no large tiles is a choice too.
    fixed = {name: asked.get(name) for name in UNUSED_WITH["stage"]} | {"large": given.get("large")}
    warnings = warnings_beside(stage, fixed) if stage else []
    _refuse_together("targets", ["target"] if {"target", "targets"} <= given.keys() else [])
    # Levels rank hands among those of four cards, for practised players.
    is_for_children = given.get("cards", 4) < 4 or "stage" in given
    is_auto = given.get("tiers", "").strip().lower() == AUTO
    is_auto |= bool(given.get("tiers") == USUAL_TIERS and is_for_children)
    tiers = _read_tiers(given["tiers"]) if "tiers" in given and not is_auto else ()
    if tiers:
        _refuse_together("tiers", [name for name in ("level", "stage") if name in given])
    tier_count = AUTO_TIERS if is_auto else len(tiers)
    if tier_count and given.get("versions", 1) not in (1, tier_count):
        _refuse_together("tiers", ["versions"])
    required = read_requirements(given.get("must_use", ""))
    named = own[0].cells if own and "rules" not in given else PuzzleSpec()
    usual = "classic" if "deck" in given or "fraction" in required else "whole"
    rules = PuzzleSpec.of(named._asdict() | asked).chosen_rules(usual)
    hand = read_puzzle(given["hand"], None, rules) if "hand" in given else None
    targets = read_range(given["targets"]) if "targets" in given else None
    choice = read_deck(*map(given.get, ("values", "large", "deck")))
    if own is None and hand is None and stage is None:
        rules, choice, warnings = without_unused(rules, choice)
    source = HandSource(
        rules,
        choice,
        given.get("cards"),
        read_number(given["target"]) if "target" in given else None,
        targets or (preset_of(rules).reach if hand else None),
    )
    return SheetOptions(
        source=HandSource.of_stage(stage) if stage else source,
        seed=printable(given.get("seed") or str(fresh_seed())),
        count=given.get("count"),
        levels=read_levels(given["level"]) if "level" in given else LEVELS,
        versions=tier_count or given.get("versions", 1),
        required=required,
        decoys=given.get("decoys", 0),
        hand=hand,
        title=printable(given.get("title", "")),
        paper=_read_choice(given, "paper"),
        style=_read_choice(given, "style"),
        stars=not given.get("no_stars"),
        duplex=bool(given.get("duplex")),
        tiers=tiers,
        in_steps=_read_choice(given, "answers") == "steps",
        times_tables=bool(given.get("times_tables")),
        address=given.get("link", ""),
        has_auto_tiers=is_auto,
        has_hints=not given.get("no_hints"),
        warnings=tuple(warnings),
    )


def _read_tiers(text: str) -> tuple[range, ...]:
    return tuple(map(read_levels, re.findall(r"[^,;、]+", plain_signs(text)) or [text]))


def _refuse_together(first: str, others: list[str]) -> None:
    if others:
        raise contradiction(first, others[0].replace("_", "-"))


def _read_choice(given: Mapping[str, Any], name: str) -> str:
    choices, value = values_of(name), given.get(name)
    if value and value not in choices:
        raise InputError(f"{quoted(value)} is not one of {', '.join(choices)}.")
    return value or choices[0]


def _range_text(values: range) -> str:
    return f"{values[0]}-{values[-1]}" if len(values) > 1 else str(values[0])


def _word(text: str) -> str:
    """Double quotes suit Windows too, but a shell looks inside them for a few characters."""
    safe = shlex.quote(text)
    return safe if safe == text or re.search(r"""["$`\\!]""", text) else f'"{text}"'
