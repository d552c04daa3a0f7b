"""How long a puzzle takes people. docs/difficulty.md explains the model.

Floats estimate a time here. Whether a puzzle is solvable is settled exactly beforehand.
"""

import json
from bisect import bisect
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from math import exp, log
from typing import Any

from make24 import search
from make24.analysis import features
from make24.analysis.tricks import reason
from make24.language import _
from make24.model.errors import InputError
from make24.model.limits import MAX_CARDS_RATED
from make24.model.numbers import Number
from make24.model.puzzle import DEFAULT_TARGET, Puzzle
from make24.model.rules import CLASSIC
from make24.search import Node, solution_graph

LEVELS = range(1, 6)
READING_SECONDS = 3.5
# Every hand in the data takes three steps, so this is a guess: a step is one choice in about 30.
STEP_COST = 3.4


@dataclass(frozen=True, slots=True)
class Difficulty:
    """`calibrated` is false away from the classic four-card game, which the model was fitted to."""

    seconds: float
    level: int
    why: str
    calibrated: bool

    def __str__(self) -> str:
        text = _("Level {level}, about {seconds} seconds: {why}.")
        text = text.format(level=self.level, seconds=round(self.seconds), why=self.why)
        return text if self.calibrated else " ".join([text, _("This is an uncalibrated estimate.")])


def stars(level: int) -> str:
    return ("★" * level).ljust(len(LEVELS), "☆")


def rate(puzzle: Puzzle, budget: search.Budget) -> Difficulty | None:
    """None for an impossible puzzle."""
    check_rateable(len(puzzle.numbers))
    solution = search.find(puzzle, budget)
    if solution is None:
        return None
    time = seconds(puzzle, budget)
    calibrated = (
        (puzzle.rules, puzzle.target, len(puzzle.numbers)) == (CLASSIC, DEFAULT_TARGET, 4)
    ) and all(number in range(1, 14) for number in puzzle.numbers)
    return Difficulty(time, level_of(time, puzzle.rules.name), reason(solution), calibrated)


def check_rateable(cards: int) -> None:
    if cards > MAX_CARDS_RATED:
        message = _("Difficulty is rated for at most {limit} cards.")
        raise InputError(message.format(limit=MAX_CARDS_RATED))


def check_level(level: object, cards: int) -> None:
    if type(level) is not int or level not in LEVELS:
        raise InputError(_("A level is a whole number from 1 to 5."))
    check_rateable(cards)


def level_of(time: float, preset: str) -> int:
    cuts = _model()["cuts"]
    return 1 + bisect(cuts.get(preset, cuts["classic"]), time)


def seconds(puzzle: Puzzle, budget: search.Budget) -> float:
    """For a solvable puzzle. The more and the likelier its solutions, the sooner one is found."""

    @cache
    def ease(node: Node, last: bool) -> dict[str, float]:
        """The summed weight of a node's trees, by their last operator."""
        budget.check()
        sums = {} if node.ways else {features.CARD: 1.0}
        for symbol, left, right in node.ways:
            links = sum(
                _link_weight(symbol, left_kind, right_kind, last) * left_ease * right_ease
                for left_kind, left_ease in ease(left, False).items()
                for right_kind, right_ease in ease(right, False).items()
            )
            step = _step_weight(symbol, left.value, right.value, node.value, puzzle.target, last)
            sums[symbol] = sums.get(symbol, 0) + step * links
        return sums

    total = sum(sum(ease(root, True).values()) for root in solution_graph(puzzle, budget))
    model = _model()
    searching = model["intercept"] - model["slope"] * (log(total) + 3 * STEP_COST)
    return round(READING_SECONDS + exp(searching + _score(features.hand_features(puzzle))), 2)


@lru_cache(maxsize=1 << 14)
def _step_weight(
    symbol: str, a: Number, b: Number, value: Number, target: Number, last: bool
) -> float:
    if last:
        return exp(_score(features.last_step_features(symbol, a, b, target)) - STEP_COST)
    return exp(_score(features.step_features(symbol, a, b, value, target)) - STEP_COST)


@cache
def _link_weight(symbol: str, left: str, right: str, last: bool) -> float:
    return exp(_score(features.link_features(symbol, left, right, last=last)))


def _score(found: features.Features) -> float:
    weights: dict[str, float] = _model()["weights"]
    return sum(weights.get(name, 0) * amount for name, amount in found)


@cache
def _model() -> Any:
    return json.loads(files(__package__).joinpath("difficulty.json").read_bytes())
