"""Dealing for a dataset, in a seeded order. docs/datasets.md describes the distribution.

Draws are numbered: every hand once in a shuffled order, then every hand again with another target,
and so on. A draw follows from its number alone, so any worker can make it, and none repeats.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import factorial
from typing import NamedTuple

from make24.engine import search
from make24.engine.checking.shortcut import quick_verdict
from make24.engine.checking.work import full_verdict
from make24.engine.dealing.filters import HandFilter
from make24.engine.dealing.numbering import HandList
from make24.engine.model.budget import Budget
from make24.engine.model.numbers import Number
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import Shuffle, hash64
from make24.engine.model.rules import Rules
from make24.engine.notation.spec import PuzzleSpec

ID_VERSION = "v1"

_ID = re.compile(rf"(?<![^\W_]){ID_VERSION}:([-\d,]{{1,999}})=(-?\d{{1,100}})")
_STRIDE = 1_000_003  # a prime above the widest range of targets, so it visits each of them
SECONDS_A_PUZZLE = 120
_MOST_CARDS_LISTED = 4


class Drawn(NamedTuple):
    id: str
    nums: list[int]
    target: int
    solution: str | None


class Sample(NamedTuple):
    puzzles: list[Drawn]
    weight: int  # how many puzzles those stand for: each is one of its hand's targets
    deepest: int  # the most targets that any of the hands has


def puzzle_id(hand: tuple[int, ...], target: int, *, in_order: bool = False) -> str:
    return f"{ID_VERSION}:{','.join(map(str, hand if in_order else sorted(hand)))}={target}"


def read_id(text: str) -> PuzzleSpec | None:
    """An id may have more around it, such as the number of a sample. It holds no rules."""
    match = _ID.search(text)
    return match and PuzzleSpec(match[1].split(","), int(match[2]))


def split_of(identity: str, test_share: Fraction) -> str:
    """From the puzzle alone. Datasets rely on this, so it must never change."""
    is_test = hash64(identity) * test_share.denominator < test_share.numerator << 64
    return "test" if is_test else "train"


@dataclass(frozen=True)
class Sampler:
    """The solvable puzzles of one hand size, or the impossible ones."""

    hands: HandList
    targets: range
    rules: Rules
    seed: str
    wanted: HandFilter
    split: str | None
    test_share: Fraction

    @cached_property
    def lists_targets(self) -> bool:
        """A small hand misses most targets of a range, so it is quicker to list those it makes."""
        return (
            bool(self.wanted.solvable)
            and self.hands.size <= _MOST_CARDS_LISTED
            and len(self.targets) > 1
        )

    def __call__(self, draws: range) -> Sample:
        count, targets, seed = self.hands.count, self.targets, self.seed
        order = _shuffle(count, f"{seed} {self.hands.size}")
        hands = [self.hands.at(order[number % count]) for number in draws]
        puzzles, weight, deepest = [], 0, 0
        for number, hand, row in zip(draws, hands, self._rows(hands), strict=True):
            turn, choices = number // count, row.count(1) if row else len(targets)
            deepest = max(deepest, choices)
            if turn < choices:
                shuffle_key, first = divmod(hash64(f"{seed} {hand}"), choices)
                index = (first + turn * _STRIDE) % choices
                if row:
                    index = row.replace(b"\x01", b"\x00", index).index(1)
                if drawn := self._drawn(hand, targets[index], shuffle_key + turn):
                    puzzles.append(drawn)
                    weight += choices
        return Sample(puzzles, weight, deepest)

    def _rows(self, hands: list[tuple[int, ...]]) -> Iterator[bytes]:
        """For each hand, a byte for each target; or nothing, where targets are simply tried."""
        matrix, width = b"", len(self.targets)
        if self.lists_targets:
            numbers: list[tuple[Number, ...]] = list(hands)
            matrix = search.reachable(numbers, self.targets, self.rules, search.Budget())
        return (matrix[place * width : (place + 1) * width] for place in range(len(hands)))

    def _drawn(self, hand: tuple[int, ...], target: int, shuffle_key: int) -> Drawn | None:
        rules = self.rules
        identity = puzzle_id(hand, target, in_order=rules.in_order)
        if self.split and split_of(identity, self.test_share) != self.split:
            return None
        # A limit ends the run. Skipping the puzzle would tie the rows to the machine's speed.
        puzzle, budget = Puzzle(hand, target, rules), Budget(SECONDS_A_PUZZLE)
        text = search.solution_text(puzzle, budget)
        if (text is not None) != self.wanted.solvable:
            return None
        if self.wanted.rates and not self.wanted.suits(puzzle, budget):
            return None
        if text and not (quick_verdict(text, puzzle) or full_verdict(text, puzzle, budget)):
            raise AssertionError(f"{text} does not solve {puzzle}. Please report this.")
        order = _order(len(hand), 0 if rules.in_order else shuffle_key % factorial(len(hand)))
        return Drawn(identity, [hand[place] for place in order], target, text)


_shuffle = lru_cache(maxsize=10)(Shuffle)


@lru_cache(maxsize=1024)
def _order(size: int, shuffle_key: int) -> list[int]:
    """The order of the cards that a random number picks."""
    left, places = list(range(size)), []
    while left:
        shuffle_key, place = divmod(shuffle_key, len(left))
        places.append(left.pop(place))
    return places
