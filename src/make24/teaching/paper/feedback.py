"""What slips and reports share: a right answer, and like hands to try."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TypedDict

from make24.engine.analysis.beginners import adding_suffices
from make24.engine.analysis.difficulty import Difficulty, rate
from make24.engine.analysis.ideas import ideas_of
from make24.engine.analysis.times_tables import within_the_tables
from make24.engine.dealing.decks import DeckChoice, HandSource
from make24.engine.dealing.filters import SOLVABLE, Exclusions
from make24.engine.dealing.sheet_sampler import candidates
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.expression import Expression
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.instructions import no_solution
from make24.engine.notation.writing import equation, unicode_number
from make24.teaching.lesson import LessonQuestion
from make24.teaching.paper.content import written

_HANDS_TRIED, _HANDS_RATED = 500, 25
_SECONDS_A_SEARCH = 5
_MOST_FOR_TABLES = 4
_USUAL_HIGHEST, _MOST_HIGHEST = 9, 100


class DrawnHand(TypedDict):
    cards: list[str]
    target: str


class SheetKind(NamedTuple):
    """What one hand does not tell about its sheet."""

    in_steps: bool
    highest: int  # of its cards

    @classmethod
    def of(cls, questions: Iterable[LessonQuestion], in_steps: bool) -> "SheetKind":
        cards = (int(card) for question in questions for card in question.puzzle.numbers)
        # Only the youngest, who write steps, are kept to smaller cards than usual.
        least = 1 if in_steps else _USUAL_HIGHEST
        return cls(in_steps, min(max([least, *cards]), _MOST_HIGHEST))


def drawn_hand(puzzle: Puzzle) -> DrawnHand:
    cards = list(map(unicode_number, puzzle.numbers))
    return {"cards": cards, "target": unicode_number(puzzle.target)}


def plain_solution(puzzle: Puzzle, in_steps: bool, budget: Budget) -> Expression | None:
    """For a sheet in steps, one that keeps to the times tables."""
    is_small = in_steps and not puzzle.rules.allow and len(puzzle.numbers) <= _MOST_FOR_TABLES
    return within_the_tables(puzzle, budget) if is_small else None


def written_answer(solution: Expression, puzzle: Puzzle, in_steps: bool) -> list[object]:
    """As the pieces of a formula."""
    if in_steps and not puzzle.rules.allow:
        return written(solution, in_steps=True)
    return [equation(solution)]


def right_answer(puzzle: Puzzle, in_steps: bool, budget: Budget) -> list[object]:
    limit = budget.at_most(_SECONDS_A_SEARCH)
    try:
        plain = plain_solution(puzzle, in_steps, limit)
        ideas = [plain] if plain else ideas_of(puzzle, limit, 1).solutions
    except SearchLimitError:
        return []
    return written_answer(ideas[0], puzzle, in_steps) if ideas else [no_solution(puzzle.rules)]


def like_hands(
    puzzle: Puzzle, kind: SheetKind, count: int, taken: Exclusions, budget: Budget
) -> list[Puzzle]:
    """With its rules, size, target and sort of cards, and if possible its technique and level."""
    if len(puzzle.numbers) > MAX_CARDS_RATED:
        return []
    deck = DeckChoice(range(1, kind.highest + 1))
    if any(card.denominator != 1 for card in puzzle.numbers):
        deck = DeckChoice(kind="decimals" if puzzle.decimals else "fractions")
    source = HandSource(puzzle.rules, deck, len(puzzle.numbers), puzzle.target)
    limit, gaps = budget.at_most(_SECONDS_A_SEARCH), dict[Puzzle, int]()
    with suppress(SearchLimitError, InputError):
        model, adds = rate(puzzle, limit), adding_suffices(puzzle, limit)
        is_plain = plain_solution(puzzle, kind.in_steps, limit) is not None
        tried = islice(candidates(source, SOLVABLE, puzzle.hand, taken, limit), _HANDS_TRIED)
        fit = (h for h in tried if h and (not is_plain or within_the_tables(h, limit)))
        for other in islice(fit, _HANDS_RATED):
            gaps[other] = _gap(model, rate(other, limit)) + (adding_suffices(other, limit) != adds)
            if list(gaps.values()).count(0) == count:
                break
    return sorted(gaps, key=gaps.__getitem__)[:count]


def _gap(model: Difficulty | None, other: Difficulty | None) -> int:
    if model is None or other is None:
        return 0
    return abs(model.level - other.level) + 2 * (model.technique != other.technique)
