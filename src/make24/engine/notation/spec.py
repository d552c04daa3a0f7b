"""A puzzle's fields, as they come in from any source and go out to any format."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from make24.engine.model.numbers import Number, number_text
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import CLASSIC, Rules
from make24.engine.notation.puzzles import read_puzzle, read_rules

RULE_FIELDS = ("ops", "allow", "in_order", "faces")
TARGET_KEYS = ("target", "targets", "goal")  # of a dataset's row


class PuzzleSpec(NamedTuple):
    """The fields as they were given, not yet read. None leaves a field to a default."""

    numbers: object = None
    target: object = None
    rules: object = None
    ops: object = None
    allow: object = None
    in_order: object = None
    faces: object = None

    @staticmethod
    def of(fields: Mapping[str, Any]) -> "PuzzleSpec":
        """From a link, a form, a request or a dataset's row. Other keys are passed over."""
        given = map(fields.get, PuzzleSpec._fields)
        return PuzzleSpec(*[None if _is_empty(value) else value for value in given])

    def chosen_rules(self, default: Rules | str = CLASSIC) -> Rules:
        return read_rules(self.rules or default, self.ops, self.allow, self.in_order, self.faces)

    def puzzle(self, target: Number | None = None, rules: Rules | str = "") -> Puzzle:
        """The arguments stand in for fields that were left out."""
        numbers, own_target, own_rules, *changes = self
        goal = target if own_target is None else own_target
        return read_puzzle("" if numbers is None else numbers, goal, own_rules or rules, *changes)


def _is_empty(value: object) -> bool:
    """A form has "" for an empty field, and pandas has NaN."""
    return value == "" if isinstance(value, str) else isinstance(value, float) and value != value


def puzzle_of(fields: Mapping[str, Any]) -> Puzzle:
    return PuzzleSpec.of(fields).puzzle()


def rule_fields(rules: Rules) -> dict[str, Any]:
    """Every field of the rules, with the house rules in one text."""
    changes = rules.operators, ",".join(rules.allow), rules.in_order, rules.faces
    return {"rules": rules.name} | dict(zip(RULE_FIELDS, changes, strict=True))


def changes_to_preset(rules: Rules) -> dict[str, Any]:
    """Just the fields that, with the preset's name, give these rules again."""
    preset = preset_of(rules).rules
    added = replace(rules, allow=tuple(word for word in rules.allow if word not in preset.allow))
    own, usual = rule_fields(added), rule_fields(preset)
    return {name: own[name] for name in RULE_FIELDS if own[name] and own[name] != usual[name]}


def short_fields(puzzle: Puzzle) -> dict[str, Any]:
    """As links and saved rounds hold a puzzle. `rules` is last, so a cut link lacks it."""
    return _values(puzzle) | changes_to_preset(puzzle.rules) | {"rules": puzzle.rules.name}


def json_fields(puzzle: Puzzle) -> dict[str, Any]:
    """As --json and the HTTP API give a puzzle."""
    return _values(puzzle) | rule_fields(puzzle.rules) | {"allow": list(puzzle.rules.allow)}


def _values(puzzle: Puzzle) -> dict[str, Any]:
    return {"numbers": puzzle.hand.split(), "target": number_text(puzzle.target)}


def puzzle_in_row(row: Mapping[str, Any]) -> Puzzle | None:
    """A dataset has its cards under "nums" or "numbers". None if the row has neither."""
    target = next((row[key] for key in TARGET_KEYS if row.get(key) is not None), None)
    for name in ("nums", "numbers"):
        spec = PuzzleSpec.of({**row, "numbers": row.get(name), "target": target})
        if spec.numbers is not None:
            return spec.puzzle()
    return None
