"""The sheet that follows a class's latest, as the fields of the form."""

import re
from collections.abc import Mapping
from math import ceil
from typing import Any

from make24.engine.analysis.times_tables import within_the_tables
from make24.engine.model.budget import Budget
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.model.numbers import number_text
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.spec import changes_to_preset
from make24.language import _
from make24.teaching.book.register import Register
from make24.teaching.lesson import Lesson
from make24.teaching.paper.fields import FIELDS
from make24.teaching.paper.options import AUTO
from make24.teaching.paper.sheet import Sheet

LOOKS = ("count", "answers", "style", "paper", "lang", "no_stars", "duplex", "link", "no_hints")
_FEWEST_VALUES, _FEWEST_HANDS, _USUAL_HANDS, _MOST_FOR_TABLES = 9, 4, 8, 4
_LAST_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?=\D*$)")


def form_of(sheet: Sheet, lesson: Lesson) -> dict[str, str]:
    """What a book keeps of how a sheet was made. Own hands are kept as hands of their kind."""
    options = sheet.options
    kind = options.dealing() if sheet.is_dealt or options.hand else _kind_of(lesson)
    return _as_form(kind | options.looks() | {"seed": "", "range": sheet.is_range})


def _as_form(options: Mapping[str, object]) -> dict[str, str]:
    given = {name.replace("-", "_"): value for name, value in options.items() if value}
    return {name: "1" if value is True else str(value) for name, value in given.items()}


def form_like(lesson: Lesson) -> dict[str, str]:
    """For a lesson that was not printed here."""
    return _as_form(_kind_of(lesson) | {"answers": lesson.in_steps and "steps"})


def next_form(register: Register) -> dict[str, str]:
    """Like the class's last sheet, and in tiers. A race or a set of its own is no sheet."""
    rows = register.rows()
    printed = [row.form for row in rows if row.form]
    form = dict(printed[-1]) if printed else form_like(rows[-1].lesson()) if rows else {}
    for name in ("versions", "range"):
        form.pop(name, None)
    if "hand" not in form:
        form = {"tiers": AUTO, "count": str(_USUAL_HANDS)} | form
    return form | {"title": _next_title(form.get("title", ""), len(rows) + 1)}


def _next_title(title: str, number: int) -> str:
    """Week 3 is followed by Week 4. Any other title is of its own lesson alone."""
    found = _LAST_NUMBER.search(title)
    if found and found[0] != "24":
        return f"{title[: found.start()]}{int(found[0]) + 1}{title[found.end() :]}"
    return usual_title(number)


def usual_title(number: int) -> str:
    return _("Lesson {number}").format(number=number)


def as_options(form: Mapping[str, str]) -> dict[str, Any]:
    """As `read_options` takes them."""
    counts = {field.name for field in FIELDS if field.counts}
    return {
        name: int(value) if name in counts and value.isdecimal() else value
        for name, value in form.items()
    }


def _kind_of(lesson: Lesson) -> dict[str, object]:
    puzzles = [question.puzzle for question in lesson.questions]
    rules, cards = puzzles[0].rules, max(len(puzzle.numbers) for puzzle in puzzles)
    deck, levels = preset_of(rules).deck, [each.level for each in lesson.questions if each.level]
    fields: dict[str, object] = {"rules": rules.name, **changes_to_preset(rules)}
    fields["count"] = max(*map(len, lesson.versions().values()), _FEWEST_HANDS)
    fields["level"] = levels and f"{min(levels)}-{max(levels)}"
    fields["cards"] = cards != deck.hand_size and max(min(cards, MAX_CARDS_RATED), 2)
    numbers = [number for puzzle in puzzles for number in puzzle.numbers]
    if any(number.denominator != 1 for number in numbers):
        fields["deck"] = "decimals" if puzzles[0].decimals else "fractions"
    elif not deck.special_counts and max(numbers) < max(deck.cards):
        fields["values"] = f"1-{max(*numbers, _FEWEST_VALUES)}"
    targets = sorted({puzzle.target for puzzle in puzzles})
    if len(targets) > 1:
        fields["targets"] = f"{int(targets[0])}-{ceil(targets[-1])}"
    else:
        fields["target"] = number_text(targets[0])
    is_small = lesson.in_steps and cards <= _MOST_FOR_TABLES and not rules.allow
    return fields | {"times_tables": is_small and all(map(_is_in_the_tables, puzzles))}


def _is_in_the_tables(puzzle: Puzzle) -> bool:
    return within_the_tables(puzzle, Budget()) is not None
