"""Options that are given beside a stage, which fixes its own cards, target and rules."""

from collections.abc import Mapping
from typing import Any

from make24.engine.dealing.decks import COURT, read_deck
from make24.engine.dealing.stages import Stage
from make24.engine.model.errors import InputError
from make24.engine.notation.hands import read_number
from make24.engine.notation.puzzles import read_range, read_rules
from make24.language import _, control, no_effect


def contradiction(first: str, second: str) -> InputError:
    message = _("With {first}, leave out {second}.")
    return InputError(message.format(first=control(first), second=control(second)))


def warnings_beside(stage: Stage, options: Mapping[str, Any]) -> list[str]:
    """A warning for each option that agrees with the stage. Any other is refused."""
    warnings = []
    for name, value in options.items():
        if value is None or value is False or value == ():
            continue
        option = name.replace("_", "-")
        if not _agrees(stage, name, value):
            raise contradiction("stage", option)
        warnings.append(no_effect(option, _("A stage fixes its own cards, target and rules.")))
    return warnings


def _agrees(stage: Stage, name: str, value: Any) -> bool:
    match name:
        case "cards":
            return bool(value == stage.cards)
        case "target":
            return list(stage.targets) == [read_number(value)]
        case "targets":
            return read_range(value) == stage.targets
        case "values":
            return read_deck(value).values == stage.values
        case "large":
            return read_deck(large=value).large == 0
        case "rules":
            return read_rules(value, stage.rules.operators) == stage.rules
        case "ops":
            return read_rules(stage.rules, value) == stage.rules
        case "faces":
            read_rules(stage.rules, faces=value)  # refuses a value that J, Q and K cannot have
            return not any(card in stage.values for card in COURT)
    return False
