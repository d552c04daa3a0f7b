"""The puzzle in a row of a table."""

import re
from contextlib import suppress
from datetime import date, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from make24.engine.dealing.dataset_sampler import read_id
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.numbers import Number
from make24.engine.model.operators import OPERATORS
from make24.engine.model.presets import PRESETS, preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import CLASSIC, Rules
from make24.engine.notation.hands import read_hand
from make24.engine.notation.prompts import read_prompt
from make24.engine.notation.puzzles import read_puzzle
from make24.engine.notation.spec import PuzzleSpec
from make24.engine.vocabulary import VOCABULARY
from make24.grading.columns.roles import Roles
from make24.grading.replies.prompts import prompt_text
from make24.grading.tables.cells import Row, unguarded
from make24.grading.tables.nesting import cell_at
from make24.language import LANGUAGES, _, control, speaking

_TIMES = (date, time, timedelta)
_NO_RULES = PuzzleSpec()[2:]
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:[,\s]\d{3})+")
_DOTTED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
# A whole word, unless its script has no spaces.
_AND = rf"\b{VOCABULARY.and_word}\b|(?={VOCABULARY.unspaced_letter}){VOCABULARY.and_word}"


class Defaults(NamedTuple):
    """For a row that has no target or no rules of its own."""

    target: Number | None = None
    rules: Rules = CLASSIC


def puzzle_cells(row: Row, roles: Roles) -> PuzzleSpec:
    if roles.pattern:
        return _by_pattern(row, roles, roles.pattern)
    cells = _named_cells(row, roles)
    if roles.run.own and (own := own_puzzle(row, roles)):
        rules = cells.rules or own.rules
        return cells._replace(numbers=own.numbers, target=own.target, rules=rules)
    if roles.needs_own:
        raise InputError(_("No cards were found in {name}.").format(name=quoted(roles.hand[0])))
    return cells


def own_puzzle(row: Row, roles: Roles) -> PuzzleSpec | None:
    """From a prompt or an id that make24 wrote, unless other columns have the whole puzzle."""
    has_cards = len(roles.hand) != 1 or roles.hand[0] not in roles.run.own
    if has_cards and roles.settings[0]:
        return None
    texts = (prompt_text(cell_at(row, name)) for name in roles.run.own)
    own = next(filter(None, (read_prompt(text) or read_id(text) for text in texts)), None)
    if own and has_cards:
        with suppress(InputError):
            cards = sorted(read_hand(_named_cells(row, roles).numbers))
            return own if cards == sorted(read_hand(own.numbers)) else None
    return own


def _named_cells(row: Row, roles: Roles) -> PuzzleSpec:
    hand, settings = roles.hand, roles.settings
    cards = row.get(hand[0]) if hand else None
    if len(hand) > 1 or type(cards) is not list:
        cards = [cell for name in hand if (cell := unguarded(cell_at(row, name))) is not None]
        cards = cards[0] if len(cards) == 1 else cards
    target = settings[0] and cell_at(row, settings[0])
    if type(target) is float and _DOTTED.fullmatch(str(target)):
        target = Decimal(str(target))  # only as text could it be thousands
    elif type(target) is not int:
        target = unguarded(target)
    if not any(settings[1:]):
        return PuzzleSpec(cards, target)
    return PuzzleSpec(
        cards, target, *[name and unguarded(cell_at(row, name)) for name in settings[1:]]
    )


def refuse_date(cell: object) -> None:
    if isinstance(cell, _TIMES):
        message = _("Excel made a date of this cell: {text}. Format it as text and type it again.")
        raise InputError(message.format(text=quoted(cell)))


def _without_grouping(target: str) -> str:
    """A spreadsheet may save 1254 as 1,254 or 1 254, or as 1.254, which is ambiguous."""
    if _DOTTED.fullmatch(target.strip()):
        message = _("{text} could be thousands or a decimal. Write it whole or as a fraction.")
        raise InputError(message.format(text=quoted(target)))
    return re.sub(r"[,\s]", "", target) if _GROUPED.fullmatch(target.strip()) else target


def read_cells(cells: PuzzleSpec, target: Number | None, rules: Rules) -> Puzzle:
    """The target and the rules are for a row that has none of its own."""
    # Files hold millions of rows with just a list of cards and a target.
    if type(cells.target) is int and type(cells.numbers) is list and cells[2:] == _NO_RULES:
        return read_puzzle(cells.numbers or preset_of(rules).hand, cells.target, rules)
    refuse_date(cells.numbers)
    if isinstance(cells.target, str):
        cells = cells._replace(target=_without_grouping(cells.target))
    if isinstance(cells.rules, str) and not cells.rules.isascii():
        cells = cells._replace(rules=_own_words(cells.rules))
    if isinstance(cells.allow, str) and not cells.allow.isascii():
        cells = cells._replace(allow=_own_words(cells.allow))
    if type(cells.numbers) is list and not cells.numbers:
        cells = cells._replace(numbers=preset_of(cells.chosen_rules(rules)).hand)
    return cells.puzzle(target, rules)


def _own_words(cell: str) -> str:
    """A workbook of marks in Chinese has the labels of presets and house rules."""
    labels = {preset.label: name for name, preset in PRESETS.items()}
    labels |= {row.label: row.word for row in OPERATORS.values() if row.word}
    words: dict[str, str] = {}
    for language in LANGUAGES:
        with speaking(language):
            words |= {_(label): word for label, word in labels.items()}
    return ",".join(words.get(label, label) for label in cell.split("、"))


def read_pattern(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text)
    except (re.error, RecursionError, OverflowError) as error:
        message = _("{control} is no regular expression: {cause}")
        raise InputError(message.format(control=control("hand-pattern"), cause=error)) from None
    if "numbers" not in pattern.groupindex:
        message = _("{control} needs a group for the cards: (?P<numbers>…).")
        raise InputError(message.format(control=control("hand-pattern")))
    return pattern


def _by_pattern(row: Row, roles: Roles, pattern: re.Pattern[str]) -> PuzzleSpec:
    """The last match counts, since a prompt's examples come before its question."""
    cells = _named_cells(row, roles)
    matches = list(pattern.finditer(prompt_text(cells.numbers)))
    if not matches or not matches[-1]["numbers"]:
        message = _("{control} finds no cards in {name}.")
        raise InputError(
            message.format(control=control("hand-pattern"), name=quoted(roles.hand[0]))
        )
    found = matches[-1].groupdict()
    numbers = re.sub(_AND, " ", found["numbers"])
    return cells._replace(numbers=numbers, target=found.get("target") or cells.target)
