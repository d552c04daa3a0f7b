"""What a teacher asks for."""

import shlex
from dataclasses import dataclass

from make24.analysis.difficulty import LEVELS, check_level, check_rateable
from make24.language import _, current
from make24.model.errors import InputError
from make24.model.limits import MAX_SHEET_HANDS, MAX_TITLE_LENGTH, MAX_VERSIONS
from make24.model.numbers import Number, number_text
from make24.model.operators import BASIC_OPERATORS
from make24.model.rules import Rules


@dataclass(frozen=True)
class Order:
    """None leaves a choice to the preset."""

    rules: Rules
    seed: str
    count: int = 20
    levels: range = LEVELS
    versions: int = 1
    cards: int | None = None
    values: range | None = None
    target: Number | None = None
    title: str = ""
    paper: str = "a4"
    style: str = "cards"
    hands_file: str = ""

    def __post_init__(self) -> None:
        check_rateable(self.cards or 0)
        for level in (self.levels[0], self.levels[-1]):
            check_level(level, 0)
        if self.versions > MAX_VERSIONS or self.count * self.versions > MAX_SHEET_HANDS:
            message = _("A worksheet may have at most {hands} hands in {versions} versions.")
            raise InputError(message.format(hands=MAX_SHEET_HANDS, versions=MAX_VERSIONS))
        if max(len(self.title), len(self.seed)) > MAX_TITLE_LENGTH:
            message = _("A title or a seed may have at most {limit} characters.")
            raise InputError(message.format(limit=MAX_TITLE_LENGTH))

    def command(self) -> str:
        """The command that makes the same sheet again."""
        options = {
            "seed": self.seed,
            "hands": self.hands_file,
            "count": self.count,
            "level": self.levels != LEVELS and _range_text(self.levels),
            "rules": self.rules.name,
            "ops": self.rules.operators != BASIC_OPERATORS and self.rules.operators,
            "cards": self.cards,
            "values": self.values and _range_text(self.values),
            "target": self.target is not None and number_text(self.target),
            "versions": self.versions > 1 and self.versions,
            "style": self.style != "cards" and self.style,
            "paper": self.paper != "a4" and self.paper,
            "lang": current.get(),
            "title": self.title,
        }
        words = (f"--{name} {shlex.quote(str(value))}" for name, value in options.items() if value)
        return " ".join(["make24 worksheet", *words])


def _range_text(values: range) -> str:
    return f"{values[0]}-{values[-1]}" if len(values) > 1 else str(values[0])
