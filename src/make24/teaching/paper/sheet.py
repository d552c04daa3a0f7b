"""From an order to the questions of each version."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from make24.engine import search
from make24.engine.dealing.filters import Exclusions
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom
from make24.grading.columns.hand_lists import Listed
from make24.grading.columns.questions import Question, Worksheet, sheet_code
from make24.language import _
from make24.play.sets.puzzle_set import is_only_here
from make24.teaching.lesson import tier_of
from make24.teaching.paper.choosing import (
    Problem,
    deal_versions,
    rate_problem,
    with_decoys,
    without_repeats,
)
from make24.teaching.paper.options import SheetOptions, check_size
from make24.teaching.paper.own_hands import own_versions

_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]
_FEWEST_IN_A_RANGE = 5


class Copy(NamedTuple):
    """One pupil's. A spare has no name."""

    letter: str
    name: str = ""  # as the book shows it
    pupil_id: str = ""


class Sheet(NamedTuple):
    options: SheetOptions
    versions: dict[str, list[Problem]]
    is_range: bool  # one hand against many targets
    is_from_seed: bool  # so the order alone makes it again
    class_id: str = ""  # once it is a lesson in a class book
    lesson_id: str = ""
    inbox: str = ""  # that its QR codes carry
    copies: tuple[Copy, ...] = ()  # which are printed in place of one of each version
    is_dealt: bool = True
    class_name: str = ""

    def questions(self) -> list[Question]:
        return [
            Question(name, number, problem.puzzle)
            for name, problems in self.versions.items()
            for number, problem in enumerate(problems, 1)
        ]

    @property
    def code(self) -> str:
        return sheet_code(self.questions())

    @property
    def tier_count(self) -> int:
        return len(self.versions) if self.options.is_tiered else 0

    def worksheet(self, title: str) -> Worksheet:
        tiers = {letter: tier_of(letter, self.tier_count) for letter in self.versions}
        return Worksheet(
            title, title, self.questions(), self.options.in_steps, True, self.class_id,
            self.lesson_id, tiers if self.tier_count > 1 else {},
        )  # fmt: skip


def seconds_for(hands: int) -> float:
    """The usual time limit."""
    return 60 + hands / 2


def compose_sheet(
    options: SheetOptions,
    own: list[Listed] | None,
    earlier: Iterable[Puzzle],
    budget: search.Budget,
    say: Callable[[str], None],
) -> Sheet:
    for warning in options.warnings:
        say(warning)
    taken = without_repeats(earlier, bool(options.hand) or options.source.is_one_hand)
    is_from_seed = not (own or taken)
    if is_only_here(options.address):
        message = _("The QR code leads to {address}, which pupils cannot reach from their devices.")
        say(message.format(address=quoted(options.address)))
    if own is None and options.hand is None:
        dealt = with_decoys(options, deal_versions(options, taken, budget, say), taken, budget)
        return Sheet(options, dict(zip(_LETTERS, dealt, strict=False)), False, is_from_seed)
    versions = _given_versions(options, own, taken, budget, say)
    puzzles = [puzzle for each in versions.values() for puzzle in each]
    check_size(len(puzzles), options.versions if len(versions) == 1 else 1)
    is_alike = len({puzzle.numbers for puzzle in puzzles}) == 1
    is_range = bool(options.hand) or (is_alike and len(puzzles) >= _FEWEST_IN_A_RANGE)
    problems = [
        [Problem(puzzle) if is_range else rate_problem(puzzle, budget) for puzzle in each]
        for each in versions.values()
    ]
    names = list(versions)
    if len(versions) == 1 < options.versions:
        rng, names = SeededRandom(options.seed), _LETTERS
        problems += [rng.shuffled(problems[0]) for _version in range(1, options.versions)]
    problems = problems if is_range else with_decoys(options, problems, taken, budget)
    return Sheet(
        options, dict(zip(names, problems, strict=False)), is_range, is_from_seed, is_dealt=False
    )


def _given_versions(
    options: SheetOptions, own: list[Listed] | None, taken: Exclusions,
    budget: search.Budget, say: Callable[[str], None],
) -> dict[str, list[Puzzle]]:  # fmt: skip
    def is_excluded(puzzle: Puzzle) -> bool:
        if excluded := taken.has(puzzle.numbers, puzzle.target):
            say(_("{puzzle} was left out, since an earlier sheet has it.").format(puzzle=puzzle))
        return excluded

    if options.hand is None:
        return own_versions(options, own or [], is_excluded, budget, say)
    puzzles = [replace(options.hand, target=target) for target in options.source.targets or ()]
    if kept := [puzzle for puzzle in puzzles if not is_excluded(puzzle)]:
        return {"A": kept}
    raise InputError(_("Earlier sheets have all of these targets."))
