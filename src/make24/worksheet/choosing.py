"""Choosing the hands for each version of a sheet."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from make24 import search
from make24.analysis.difficulty import level_and_seconds
from make24.analysis.techniques import cards_of
from make24.game.decks import PRESET_DECK
from make24.language import _
from make24.model.dice import Dice
from make24.model.errors import InputError
from make24.model.expression import Expression
from make24.model.puzzle import Puzzle
from make24.worksheet.candidates import Key, candidates, has_one_hand, key_of
from make24.worksheet.order import Order

# Work that fills no gap, before other levels stand in. Trying a hand counts 1, and rating it more.
_PATIENCE, _RATING_WORK = 10_000, 30
_MOST_IN_VAIN = 100_000
_EXAMPLES_TRIED, _EXAMPLES_RATED = 2000, 12
_SPARE_TARGETS = 30


class Problem(NamedTuple):
    puzzle: Puzzle
    level: int = 0  # if it has been rated, and has a solution
    seconds: float = 0


def rated(puzzle: Puzzle, budget: search.Budget) -> Problem:
    found = level_and_seconds(puzzle, budget)
    return Problem(puzzle, *found) if found else Problem(puzzle)


def dealt_versions(
    order: Order, taken: set[Key], budget: search.Budget, say: Callable[[str], None]
) -> list[list[Problem]]:
    """Each rises through the levels. No hand is in two of them, if there are enough."""
    count = order.size - order.decoys
    if count < 1:
        raise InputError(_("At least one hand must have a solution."))
    pool = sorted(_pool(order, count, taken, budget), key=lambda problem: problem.seconds)
    if len(pool) < count:
        raise too_few(count, len(pool))
    if len(pool) < count * order.versions:
        message = _("Only {count} hands fit these choices, so some are in several versions.")
        say(message.format(count=len(pool)))
    # Neighbours in difficulty share a question number, and the easiest goes to each in turn.
    dice, columns = Dice(f"{order.seed} sharing"), []
    for place in range(count):
        alike = pool[place * len(pool) // count : (place + 1) * len(pool) // count]
        column = [alike[(place + turn) % len(alike)] for turn in range(len(alike))]
        while len(column) < order.versions:
            column += dice.shuffled(alike)
        columns.append(column)
    return [[column[version] for column in columns] for version in range(order.versions)]


def _pool(order: Order, count: int, taken: set[Key], budget: search.Budget) -> list[Problem]:
    levels, wanted = order.levels, count * order.versions
    places = [levels[place * len(levels) // count] for place in range(count)]
    gaps = {level: places.count(level) * order.versions for level in levels}
    chosen: list[Problem] = []
    spare: list[Problem] = []
    in_vain = 0
    for puzzle in candidates(order, taken, budget):
        in_vain += _RATING_WORK if puzzle else 1
        problem = puzzle and rated(puzzle, budget)
        if problem and gaps.get(problem.level):
            gaps[problem.level] -= 1
            chosen.append(problem)
            in_vain = 0
        elif problem and problem.level in levels:
            spare.append(problem)
        enough = len(chosen) + len(spare) >= wanted
        if len(chosen) == wanted or in_vain > (
            _PATIENCE if enough else _MOST_IN_VAIN + wanted * 300
        ):
            break
    return (chosen + spare)[:wanted]


def too_few(wanted: int, count: int) -> InputError:
    message = _("That takes {wanted} different hands, and only {count} fit these choices.")
    return InputError(message.format(wanted=wanted, count=count))


def with_decoys(
    order: Order, versions: list[list[Problem]], taken: set[Key], budget: search.Budget
) -> list[list[Problem]]:
    """Each version gets hands with no solution, in places of its own, until it has enough."""
    count = order.decoys - sum(not problem.level for problem in versions[0])
    if count <= 0:
        return versions
    one_hand = has_one_hand(order)
    taken = taken | {key_of(problem.puzzle, one_hand) for each in versions for problem in each}
    alike = replace(order, cards=len(versions[0][0].puzzle.numbers))
    tried = islice(candidates(alike, taken, budget, solvable=False), _MOST_IN_VAIN)
    decoys = list(islice(filter(None, tried), count * len(versions)))
    if len(decoys) < count:
        message = _("Only {count} hands with no solution fit these choices.")
        raise InputError(message.format(count=len(decoys)))
    dice, mixed = Dice(f"{order.seed} places"), [list(version) for version in versions]
    for turn in range(count * len(versions)):
        version = mixed[turn // count]
        version.insert(dice.below(len(version) + 1), Problem(decoys[turn % len(decoys)]))
    return mixed


def example(
    order: Order, puzzles: list[Puzzle], budget: search.Budget
) -> tuple[Puzzle, Expression] | None:
    """An easy puzzle like those on the sheet, which gives none of them away."""
    model, targets = puzzles[0], {puzzle.target for puzzle in puzzles}
    choice = PRESET_DECK if order.choice.kind else order.choice
    alike = replace(order, seed="example", cards=len(model.numbers), needs=(), choice=choice)
    one_hand = has_one_hand(alike)
    taken = {key_of(puzzle, one_hand) for puzzle in puzzles}
    # Where every such puzzle is on the sheet, the example makes some other number.
    near = range(low := int(min(targets)) + 1, low + len(targets) + _SPARE_TARGETS)
    attempts = [replace(alike, target=None, targets=goals) for goals in (near, range(1, 100))]
    if len(targets) == 1:
        attempts.insert(0, replace(alike, target=model.target, targets=None))

    def tells(puzzle: Puzzle, solution: Expression) -> bool:
        used = Counter(card.value for card in cards_of(solution))
        same = [other for other in puzzles if other.target == puzzle.target]
        return any(len(targets) > 1 or used <= Counter(other.numbers) for other in same)

    for attempt in attempts:
        tried = filter(None, islice(candidates(attempt, taken, budget), _EXAMPLES_TRIED))
        solved = ((puzzle, search.find(puzzle, budget)) for puzzle in tried)
        fair = ((puzzle, tree) for puzzle, tree in solved if tree and not tells(puzzle, tree))
        if some := list(islice(fair, _EXAMPLES_RATED)):
            return min(some, key=lambda pair: rated(pair[0], budget).seconds)
    return None
