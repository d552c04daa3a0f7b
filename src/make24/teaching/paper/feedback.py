"""What slips and reports share: a right answer, and like hands to try."""

from contextlib import suppress
from itertools import islice
from typing import TypedDict

from make24.engine.analysis.difficulty import Difficulty, rate
from make24.engine.analysis.ideas import ideas_of
from make24.engine.analysis.times_tables import within_the_tables
from make24.engine.dealing.decks import DeckChoice, HandSource
from make24.engine.dealing.filters import SOLVABLE, Exclusions
from make24.engine.dealing.sheet_sampler import candidates
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.instructions import no_solution
from make24.engine.notation.writing import equation, unicode_number
from make24.teaching.paper.content import written

_HANDS_TRIED, _HANDS_RATED = 500, 25
_SECONDS_A_SEARCH = 5
_MOST_FOR_TABLES = 4


class DrawnHand(TypedDict):
    cards: list[str]
    target: str


def drawn_hand(puzzle: Puzzle) -> DrawnHand:
    cards = list(map(unicode_number, puzzle.numbers))
    return {"cards": cards, "target": unicode_number(puzzle.target)}


def right_answer(puzzle: Puzzle, in_steps: bool, budget: Budget) -> list[object]:
    """As the pieces of a formula. In steps, it keeps to the times tables if it can."""
    limit = budget.at_most(_SECONDS_A_SEARCH)
    in_steps = in_steps and not puzzle.rules.allow
    try:
        is_small = in_steps and len(puzzle.numbers) <= _MOST_FOR_TABLES
        plain = within_the_tables(puzzle, limit) if is_small else None
        ideas = [plain] if plain else ideas_of(puzzle, limit, 1).solutions
    except SearchLimitError:
        return []
    if not ideas:
        return [no_solution(puzzle.rules)]
    return written(ideas[0], in_steps=True) if in_steps else [equation(ideas[0])]


def like_hands(puzzle: Puzzle, count: int, taken: Exclusions, budget: Budget) -> list[Puzzle]:
    """With as many cards and the same target, and if possible the same technique and level."""
    if len(puzzle.numbers) > MAX_CARDS_RATED:
        return []
    highest = min(max(9, int(max(puzzle.numbers))), 100)
    deck = DeckChoice(range(1, highest + 1))
    source = HandSource(puzzle.rules, deck, len(puzzle.numbers), puzzle.target)
    limit, gaps = budget.at_most(_SECONDS_A_SEARCH), dict[Puzzle, int]()
    with suppress(SearchLimitError, InputError):
        model = rate(puzzle, limit)
        tried = islice(candidates(source, SOLVABLE, puzzle.hand, taken, limit), _HANDS_TRIED)
        for other in islice(filter(None, tried), _HANDS_RATED):
            gaps[other] = _gap(model, rate(other, limit))
            if list(gaps.values()).count(0) == count:
                break
    return sorted(gaps, key=gaps.__getitem__)[:count]


def _gap(model: Difficulty | None, other: Difficulty | None) -> int:
    if model is None or other is None:
        return 0
    return abs(model.level - other.level) + 2 * (model.technique != other.technique)
