"""How long a puzzle takes people. docs/difficulty.md explains the model."""

from bisect import bisect
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from math import exp, fsum, hypot

from make24.engine import search
from make24.engine.analysis.hints import easiest_plan
from make24.engine.analysis.techniques import Plan, names
from make24.engine.analysis.ways import Ways, model, ways_of
from make24.engine.model.errors import InputError
from make24.engine.model.expression import Step, Unary
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.model.numbers import magnitude
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import DEFAULT_TARGET, Puzzle
from make24.engine.model.rules import CLASSIC
from make24.engine.notation.puzzles import read_range
from make24.engine.notation.writing import operation, operation_text
from make24.language import _, sentences

LEVELS = range(1, 6)
READING_SECONDS = 3.5
CARD_SIZES, TARGET_SIZES = (13, 30, 100), (50, 1000)
_LONGEST_SECONDS = 900  # nobody searches for longer, so estimates level off here


@dataclass(frozen=True, slots=True)
class Difficulty:
    """`calibrated` is false away from the classic four-card game, which the model was fitted to."""

    seconds: float
    level: int
    why: str
    calibrated: bool
    technique: str

    def __str__(self) -> str:
        text = _("Level {level}, about {seconds} seconds: {why}.")
        text = text.format(level=self.level, seconds=round(self.seconds), why=self.why)
        return text if self.calibrated else sentences(text, _("This is an uncalibrated estimate."))


def stars(level: int) -> str:
    return ("★" * level).ljust(len(LEVELS), "☆")


def rate(puzzle: Puzzle, budget: search.Budget) -> Difficulty | None:
    """None for an impossible puzzle."""
    check_rateable(len(puzzle.numbers))
    ways = ways_of(puzzle, budget)
    if not (hinted := easiest_plan(ways, puzzle.rules)):
        return None
    game = replace(puzzle.rules, faces=None), puzzle.target, len(puzzle.numbers)
    calibrated = game == (CLASSIC, DEFAULT_TARGET, 4) and set(puzzle.numbers) <= set(range(1, 14))
    level, seconds = _level_and_seconds(ways, puzzle)
    technique = ways.plan.technique
    return Difficulty(seconds, level, _why(technique, hinted), calibrated, technique)


def level_and_seconds(puzzle: Puzzle, budget: search.Budget) -> tuple[int, float] | None:
    """Those of `rate`, without the cost of explaining them."""
    check_rateable(len(puzzle.numbers))
    ways = ways_of(puzzle, budget)
    return _level_and_seconds(ways, puzzle) if ways.eases else None


def _level_and_seconds(ways: Ways, puzzle: Puzzle) -> tuple[int, float]:
    searching = exp(model()["intercept"]) * fsum(ways.eases.values()) ** -model()["slope"]
    seconds = round(READING_SECONDS + searching / hypot(1, searching / _LONGEST_SECONDS), 2)
    return 1 + bisect(model()["cuts"][peer_group(puzzle)], seconds), seconds


def level_of(puzzle: Puzzle, budget: search.Budget) -> int | None:
    """To deal at one level rates many hands, so those of the classic game are looked up."""
    if puzzle.rules == CLASSIC and puzzle.target == DEFAULT_TARGET and not puzzle.decimals:
        level = _classic_levels().get(tuple(sorted(puzzle.numbers)))
        if level is not None:
            return level or None
    found = level_and_seconds(puzzle, budget)
    return found[0] if found else None


@cache
def _classic_levels() -> dict[tuple[object, ...], int]:
    """scripts/update_levels.py writes the file: a digit for each hand, and 0 for no solution."""
    digits = "".join(files(__package__).joinpath("levels.txt").read_text("ascii").split())
    hands = combinations_with_replacement(range(1, 14), 4)
    return dict(zip(hands, map(int, digits), strict=True))


def peer_group(puzzle: Puzzle) -> str:
    """The name of the puzzles that this one is ranked among."""
    preset, cards = preset_of(puzzle.rules), max(len(puzzle.numbers), 4)
    if any(number.denominator != 1 for number in puzzle.numbers) and cards == 4:
        return "fractions"
    largest, target = max(map(magnitude, puzzle.numbers)), magnitude(puzzle.target)
    deck = preset.deck
    within_deck = largest <= max(*deck.cards, 9) and target <= max(
        deck.target_range[-1], TARGET_SIZES[0]
    )
    if cards == deck.hand_size and within_deck and preset.rules.name in model()["cuts"]:
        return preset.rules.name
    largest = next(size for size in CARD_SIZES if largest <= size or size == CARD_SIZES[-1])
    return f"{cards} cards to {largest}, target to {TARGET_SIZES[target > TARGET_SIZES[0]]}"


def check_rateable(cards: int) -> None:
    if cards > MAX_CARDS_RATED:
        message = _("Difficulty is rated for at most {limit} cards.")
        raise InputError(message.format(limit=MAX_CARDS_RATED))


def one_level(level: object) -> range:
    if type(level) is not int or level not in LEVELS:
        raise InputError(_("A level is a whole number from 1 to 5."))
    return range(level, level + 1)


def read_levels(text: str) -> range:
    levels = read_range(text)
    return range(one_level(levels[0]).start, one_level(levels[-1]).stop)


def _why(technique: str, plan: Plan) -> str:
    """It names a step of the solution that the hints lead to."""
    name = names()[technique]
    if not isinstance(plan.core, Step | Unary):
        return name
    if technique == "fraction":
        name = _("needs a fraction on the way")
    if any(part.operands for part in plan.idle):
        message = _("{technique}; the rest is {step}")
    elif isinstance(last := plan.solution, Step) and operation(last) != operation(plan.core):
        message = _("{technique}; the main step is {step}")  # a spare card comes after it
    else:
        message = _("{technique}; ends in {step}")
    return message.format(technique=name, step=operation_text(plan.core))
