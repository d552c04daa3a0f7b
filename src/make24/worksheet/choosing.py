"""Choosing the hands for each version of a sheet."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from make24 import search
from make24.analysis.difficulty import rate
from make24.language import _
from make24.model.decks import HandList
from make24.model.dice import Dice, Shuffle
from make24.model.errors import InputError
from make24.model.expression import Expression
from make24.model.presets import preset_of
from make24.model.puzzle import Puzzle
from make24.worksheet.order import Order

_TARGETS_TRIED = 10
# Work that fills no gap, before other levels stand in. Trying a hand counts 1, and rating it more.
_PATIENCE, _RATING_WORK = 10_000, 30
_EXAMPLES_TRIED = 2000
_EXAMPLE_CARDS = (8, 4, 2, 6, 3, 1)


class Problem(NamedTuple):
    seconds: float
    level: int
    puzzle: Puzzle


def rated(puzzle: Puzzle, budget: search.Budget) -> Problem:
    rating = rate(puzzle, budget)
    assert rating
    return Problem(rating.seconds, rating.level, puzzle)


def dealt_versions(order: Order, budget: search.Budget) -> list[list[Problem]]:
    """Each rises through the levels, and no hand is in two of them."""
    levels, wanted = order.levels, order.count * order.versions
    places = [levels[place * len(levels) // order.count] for place in range(order.count)]
    gaps = {level: places.count(level) * order.versions for level in levels}
    chosen: list[Problem] = []
    spare: list[Problem] = []
    in_vain = 0
    for puzzle in _tried(order, budget):
        in_vain += _RATING_WORK if puzzle else 1
        problem = puzzle and rated(puzzle, budget)
        if problem and gaps.get(problem.level):
            gaps[problem.level] -= 1
            chosen.append(problem)
            in_vain = 0
        elif problem and problem.level in levels:
            spare.append(problem)
        if len(chosen) == wanted or (in_vain > _PATIENCE and len(chosen) + len(spare) >= wanted):
            break
    chosen = sorted((chosen + spare)[:wanted], key=lambda problem: problem.seconds)
    if len(chosen) < wanted:
        raise too_few(wanted, len(chosen))
    # Neighbours in difficulty share a question number, and the easiest goes to each in turn.
    step = order.versions
    return [
        [chosen[place * step + (place + version) % step] for place in range(order.count)]
        for version in range(step)
    ]


def too_few(wanted: int, count: int) -> InputError:
    message = _("That takes {wanted} different hands, and only {count} fit these choices.")
    return InputError(message.format(wanted=wanted, count=count))


def own_versions(order: Order, puzzles: list[Puzzle], budget: search.Budget) -> list[list[Problem]]:
    """The teacher's order first, then the same hands in other orders."""
    problems = [rated(puzzle, budget) for puzzle in puzzles]
    dice = Dice(order.seed)
    return [problems, *(dice.shuffled(problems) for _version in range(1, order.versions))]


def example(
    order: Order, problems: list[Problem], budget: search.Budget
) -> tuple[Puzzle, Expression]:
    """An easy puzzle like those on the sheet, which gives none of them away."""
    model = problems[0].puzzle
    taken = {tuple(sorted(problem.puzzle.numbers)) for problem in problems}
    alike = replace(order, seed="example", cards=len(model.numbers), target=model.target)
    unused = (
        puzzle
        for puzzle in islice(_tried(alike, budget), _EXAMPLES_TRIED)
        if puzzle and tuple(sorted(puzzle.numbers)) not in taken
    )
    puzzle = min(islice(unused, 12), key=lambda puzzle: rated(puzzle, budget).seconds, default=None)
    if puzzle and (solution := search.find(puzzle, budget)):
        return puzzle, solution
    # Every such puzzle is on the sheet, so the example makes some other number.
    for cards in (_EXAMPLE_CARDS, (32, 2, 2, 2, 2, 2)):
        puzzle = replace(model, numbers=cards[: len(model.numbers)], target=0)
        if solution := search.closest(puzzle, budget):
            return replace(puzzle, target=solution.value), solution
    raise AssertionError("any one operator makes something of the last cards")


def _tried(order: Order, budget: search.Budget) -> Iterator[Puzzle | None]:
    """For each hand, a solvable puzzle if one is found."""
    deck, dice = preset_of(order.rules).deck, Dice(order.seed)
    targets = (deck.targets or deck.cards) if order.target is None else [order.target]
    for hand in _hands(order):
        budget.check()
        cards, attempts = tuple(dice.shuffled(hand)), min(len(targets), _TARGETS_TRIED)
        puzzles = (Puzzle(cards, dice.choice(targets), order.rules) for _try in range(attempts))
        yield next((puzzle for puzzle in puzzles if search.find(puzzle, budget)), None)


def _hands(order: Order) -> Iterator[tuple[int, ...]]:
    """Every hand once, in the seed's order."""
    deck = preset_of(order.rules).deck
    hands = HandList(deck, order.cards or deck.hand_size, order.values)
    for index in Shuffle(hands.count, order.seed):
        hand = hands.at(index)
        if order.values or all(hand.count(card) <= deck.cards.count(card) for card in hand):
            yield hand
