"""Answers that are worked out ahead, so that the page can give them before Python has loaded."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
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
from make24.play.player.guided import GuidedAction
from make24.play.player.learning_views import map_view
from make24.play.player.saved import Progress
from make24.play.round.board import BoardView

_SMALL_LESSONS = 2  # the hand of four cards comes after the first screen


class ClassicAnswers(TypedDict):
    rules: str
    target: str
    hands: dict[str, list[object]]


class GuideNode(TypedDict, total=False):
    view: Mapping[str, object]  # without the moves
    is_refused: bool  # so the move that led here is not kept
    next: dict[str, "GuideNode"]  # by the move, such as "0 + 1"
    after_undo: Mapping[str, object]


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


def first_lessons() -> dict[str, list[object]]:
    """For each language, and packed: a newcomer's map, and the guided hands that are small."""
    lessons = {}
    for language in LANGUAGES:
        with speaking(language):
            guides = {
                f"lesson {lesson}": guide_tree(GuidedAction(lesson=lesson))
                for lesson in range(_SMALL_LESSONS)
            }
            lessons[language] = packed({"guides": guides, "map": map_view(Progress(), date.max)})
    return lessons


def guide_tree(hand: GuidedAction) -> GuideNode:
    """The replies of `guide` for every way to tap through that hand."""
    nodes: dict[str, GuideNode] = {}

    def node_after(action: GuidedAction) -> GuideNode:
        view = guided.act(action, Budget())
        moves, shown = list[object](view["moves"]), {**view, "moves": None}
        if action.do == "play" and len(moves) == len(action.moves):
            return {"view": shown, "is_refused": True}
        # Many orders of moves leave the same board, and all that follows is then the same too.
        if (key := json.dumps(shown)) not in nodes:
            node = nodes[key] = {"view": shown}
            if tried := moves_on(view["board"]):
                plays = [replace(hand, do="play", move=move, moves=moves) for move in tried]
                names = (" ".join(map(str, move)) for move in tried)
                node["next"] = dict(zip(names, map(node_after, plays), strict=True))
                # An undo shows the same board with no message.
                board = view["board"] | {"message": "", "tone": "plain"}
                node["after_undo"] = shown | {"board": board}
        return nodes[key]

    return node_after(hand)


def moves_on(board: BoardView) -> list[list[object]]:
    pairs = permutations(range(len(board["table"])), 2)
    return [[a, each["symbol"], b] for a, b in pairs for each in board["operators"]]


def packed(whole: object) -> list[object]:
    """Each different part of a JSON value once, with the whole last. The page unpacks it.

    A list holds null and the places of its items. An object holds the place of its list of keys,
    and the places of its values.
    """
    parts: list[object] = []
    places: dict[str, int] = {}

    def place_of(value: object) -> int:
        if isinstance(value, dict):
            value = [place_of(list(value)), *map(place_of, value.values())]
        elif isinstance(value, list | tuple):
            value = [None, *map(place_of, value)]
        place = places.setdefault(repr(value), len(parts))
        if place == len(parts):
            parts.append(value)
        return place

    place_of(whole)
    return parts


# By the name under which the page asks for it.
PRECOMPUTED: dict[str, Callable[[], Mapping[str, object]]] = {
    "answers": classic_answers,
    "lessons": first_lessons,
}
