"""Answers that are worked out ahead, so that the page can give them before Python has loaded."""

import json
from collections.abc import Callable, Mapping
from datetime import date
from itertools import combinations_with_replacement, permutations
from typing import TypedDict

from make24.engine.analysis.difficulty import level_of
from make24.engine.analysis.hints import hinted_solution
from make24.engine.model.budget import Budget
from make24.engine.model.presets import PRESETS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import CLASSIC
from make24.engine.notation.writing import equation, step_texts
from make24.language import LANGUAGES, speaking
from make24.play.player import guided
from make24.play.player.guided import FIRST_LESSONS, GuidedAction, GuidedView
from make24.play.player.learning_views import MapView, map_view
from make24.play.player.saved import Progress

_MOST_CARDS_IN_FULL = 3


class ClassicAnswers(TypedDict):
    rules: str
    target: str
    hands: dict[str, list[object]]


class FirstLessons(TypedDict):
    guide: list[dict[str, Mapping[str, object]]]
    map: MapView


def classic_answers() -> ClassicAnswers:
    """For each hand, with its cards in rising order: its level, its solution and the steps.

    The level of a hand with no solution is 0.
    """
    preset = PRESETS[CLASSIC.name]
    hands = combinations_with_replacement(sorted(set(preset.deck.cards)), preset.deck.hand_size)
    puzzles = (Puzzle(hand, preset.target, CLASSIC) for hand in hands)
    return {
        "rules": CLASSIC.name,
        "target": str(preset.target),
        "hands": {puzzle.hand: _answer(puzzle) for puzzle in puzzles},
    }


def _answer(puzzle: Puzzle) -> list[object]:
    solution = hinted_solution(puzzle, Budget())
    if solution is None:
        return [0]
    return [level_of(puzzle, Budget()), equation(solution), *step_texts(solution)]


def first_lessons() -> dict[str, FirstLessons]:
    """For each language, a newcomer's map, and the replies of `guide` for the first hands.

    Each reply is under its moves as JSON, and holds only what differs from its hand's first reply.
    """
    lessons: dict[str, FirstLessons] = {}
    for language in LANGUAGES:
        with speaking(language):
            lessons[language] = {
                "guide": list(map(_lesson_replies, range(len(FIRST_LESSONS)))),
                "map": map_view(Progress(), date.max),
            }
    return lessons


def _lesson_replies(lesson: int) -> dict[str, Mapping[str, object]]:
    first = guided.act(GuidedAction(lesson=lesson), Budget())
    replies: dict[str, Mapping[str, object]] = {"[]": first}
    waiting = [first]
    while waiting:
        view = waiting.pop()
        for move in _moves_from(view):
            action = GuidedAction("play", move, lesson=lesson, moves=list(view["moves"]))
            after = guided.act(action, Budget())
            key = json.dumps([*view["moves"], move], separators=(",", ":"))
            board = _changes(first["board"], after["board"])
            replies[key] = _changes(first, after) | {"board": board}
            if after["moves"] != view["moves"]:
                waiting.append(after)
    return replies


def _moves_from(view: GuidedView) -> list[list[object]]:
    """Every move. Four cards have too many, so of those only the one that is pointed out."""
    board = view["board"]
    if board["dealt"] > _MOST_CARDS_IN_FULL:
        places: dict[int | str, int] = {
            card["slot"]: place for place, card in enumerate(board["table"])
        }
        return [[places.get(tap, tap) for tap in view["taps"]]] if view["taps"] else []
    pairs = permutations(range(len(board["table"])), 2)
    return [[a, each["symbol"], b] for a, b in pairs for each in board["operators"]]


def _changes(before: Mapping[str, object], after: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in after.items() if value != before[name]}


# By the name under which the page asks for it.
PRECOMPUTED: dict[str, Callable[[], Mapping[str, object]]] = {
    "answers": classic_answers,
    "lessons": first_lessons,
}
