"""From an order to the questions of each version."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from make24 import search
from make24.files.puzzles import Listed
from make24.files.questions import Question
from make24.language import _
from make24.model.dice import Dice
from make24.model.errors import InputError
from make24.model.puzzle import Puzzle
from make24.worksheet.candidates import Key, has_one_hand, key_of
from make24.worksheet.choosing import Problem, dealt_versions, rated, with_decoys
from make24.worksheet.order import Order, check_size
from make24.worksheet.own_hands import own_versions

_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]
_FEWEST_IN_A_RANGE = 5


class Sheet(NamedTuple):
    order: Order
    versions: dict[str, list[Problem]]
    is_range: bool  # one hand against many targets
    is_from_seed: bool  # so the order alone makes it again

    def questions(self) -> list[Question]:
        return [
            Question(name, number, problem.puzzle)
            for name, problems in self.versions.items()
            for number, problem in enumerate(problems, 1)
        ]


def seconds_for(hands: int) -> float:
    """The usual time limit."""
    return 60 + hands / 2


def composed(
    order: Order,
    own: list[Listed] | None,
    earlier: Iterable[Puzzle],
    budget: search.Budget,
    say: Callable[[str], None],
) -> Sheet:
    one_hand = bool(order.hand) or has_one_hand(order)
    taken = {key_of(puzzle, one_hand) for puzzle in earlier}
    if own is None and order.hand is None:
        dealt = with_decoys(order, dealt_versions(order, taken, budget, say), taken, budget)
        return Sheet(order, dict(zip(_LETTERS, dealt, strict=False)), False, not taken)
    versions = _given(order, own, taken, one_hand, budget, say)
    puzzles = [puzzle for each in versions.values() for puzzle in each]
    check_size(len(puzzles), order.versions if len(versions) == 1 else 1)
    is_alike = len({puzzle.numbers for puzzle in puzzles}) == 1
    is_range = bool(order.hand) or (is_alike and len(puzzles) >= _FEWEST_IN_A_RANGE)
    problems = [
        [Problem(puzzle) if is_range else rated(puzzle, budget) for puzzle in each]
        for each in versions.values()
    ]
    names = list(versions)
    if len(versions) == 1 < order.versions:
        dice, names = Dice(order.seed), _LETTERS
        problems += [dice.shuffled(problems[0]) for _version in range(1, order.versions)]
    problems = problems if is_range else with_decoys(order, problems, taken, budget)
    return Sheet(order, dict(zip(names, problems, strict=False)), is_range, not (own or taken))


def _given(
    order: Order, own: list[Listed] | None, taken: set[Key], one_hand: bool,
    budget: search.Budget, say: Callable[[str], None],
) -> dict[str, list[Puzzle]]:  # fmt: skip
    def is_excluded(puzzle: Puzzle) -> bool:
        if excluded := key_of(puzzle, one_hand) in taken:
            say(_("{puzzle} was left out, since an earlier sheet has it.").format(puzzle=puzzle))
        return excluded

    if order.hand is None:
        return own_versions(order, own or [], is_excluded, budget)
    puzzles = [replace(order.hand, target=target) for target in order.targets or ()]
    if kept := [puzzle for puzzle in puzzles if not is_excluded(puzzle)]:
        return {"A": kept}
    raise InputError(_("Earlier sheets have all of these targets."))
