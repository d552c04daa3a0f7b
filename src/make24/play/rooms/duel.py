"""Two players at one screen: (saved duel, action) -> (saved duel, view)."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypedDict

from make24.engine import search
from make24.engine.analysis.difficulty import level_of
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.writing import equation
from make24.language import _, sentences
from make24.play.round.actions import Action, apply_action
from make24.play.round.board import BoardView, board_view
from make24.play.round.fields import read_fields
from make24.play.round.moves import RoundRecord
from make24.play.round.state import Round
from make24.play.sets.puzzle_set import deal_set, read_hand_and_target

_HANDS_TO_WIN, _SIDES = 5, (0, 1)
_MOST_SEEN = 100  # fewer than any level has


@dataclass
class SavedDuel:
    version: int = 1
    level: str = ""
    waiting_side: int = 0  # the other has the head start
    head_start: int = 0  # in seconds
    number: int = 0  # of the hand
    hand: str = ""
    other_hand: str = ""  # for the side that waits, who could otherwise think ahead
    seen: list[Any] = field(default_factory=list)  # hands, so that none comes twice
    outcome: str = ""  # of the hand: "0" or "1" for its winner, or "passed"
    winners: list[Any] = field(default_factory=list)  # of the hands so far
    passed: list[Any] = field(default_factory=list)
    moves: list[Any] = field(default_factory=lambda: [[], []])


@dataclass
class DuelAction(Action):
    side: int | None = None
    number: int | None = None  # of the hand that the player saw
    seconds: int = 0  # since the deal
    settings: dict[str, Any] = field(default_factory=dict)  # of a new duel


class SideView(TypedDict):
    board: BoardView
    note: str
    score: str
    wait: int
    has_passed: bool


class DuelView(TypedDict):
    number: int
    is_closed: bool
    is_over: bool
    waits: bool  # for the players to go on, so that they can read a solution that neither found
    is_under_way: bool
    sides: list[SideView]


def act(stored: object, given: object, budget: Budget) -> tuple[Mapping[str, object], DuelView]:
    action = DuelAction.read(given)
    duel = read_fields(SavedDuel(), action.settings if action.do == "start" else stored)
    if action.do == "again" and _champion(duel) is not None:
        duel = SavedDuel(
            1, duel.level, duel.waiting_side, duel.head_start, duel.number, seen=duel.seen
        )
    is_current = action.number == duel.number
    goes_on = action.do == "next" and is_current and duel.outcome and _champion(duel) is None
    if goes_on or not duel.hand or len(duel.moves) != len(_SIDES):
        _deal(duel, budget)
    rounds = [
        RoundRecord.read({"moves": moves}).replay(_puzzle_of(duel, side), budget)
        for side, moves in enumerate(duel.moves)
    ]
    if action.side is not None and action.side in _SIDES and is_current and not duel.outcome:
        rounds[action.side] = _take_turn(duel, rounds[action.side], action, budget)
        duel.moves = [each.moves for each in rounds]
    return vars(duel), _view(duel, rounds, budget)


def _deal(duel: SavedDuel, budget: Budget) -> None:
    first = _new_puzzle(duel, duel.level, budget)
    duel.number, duel.hand, duel.other_hand = duel.number + 1, first.hand, ""
    if duel.head_start:
        duel.other_hand = _new_puzzle(duel, str(level_of(first, budget)), budget).hand
    duel.outcome, duel.passed, duel.moves = "", [], [[], []]


def _new_puzzle(duel: SavedDuel, level: str, budget: Budget) -> Puzzle:
    while True:
        budget.check()
        puzzle = deal_set({"level": level}, 1, budget).puzzles[0]
        if (cards := sorted(puzzle.numbers)) not in duel.seen[-_MOST_SEEN:]:
            duel.seen = [*duel.seen, cards][-_MOST_SEEN:]
            return puzzle


def _puzzle_of(duel: SavedDuel, side: int) -> Puzzle:
    own = duel.other_hand if side == duel.waiting_side else ""
    return read_hand_and_target(own or duel.hand, {})


def _take_turn(duel: SavedDuel, state: Round, action: DuelAction, budget: Budget) -> Round:
    side = action.side
    if side == duel.waiting_side and action.seconds < duel.head_start:
        return state
    if action.do == "pass":
        others = [each for each in _SIDES if each != side and each in duel.passed]
        duel.passed = others if side in duel.passed else [*others, side]
        duel.outcome = "passed" if len(duel.passed) == len(_SIDES) else ""
    elif action.do in ("play", "undo"):
        with suppress(InputError):  # a quick tap on a card that has just gone
            state = apply_action(state, action, budget)
    if state.outcome == "won":
        duel.outcome = str(side)
        duel.winners.append(side)
    return state


def _champion(duel: SavedDuel) -> int | None:
    return next((side for side in _SIDES if duel.winners.count(side) >= _HANDS_TO_WIN), None)


def _view(duel: SavedDuel, rounds: list[Round], budget: Budget) -> DuelView:
    sides: list[SideView] = []
    for side, state in enumerate(rounds):
        board = board_view(state)
        if duel.outcome:
            board["message"], board["tone"] = _closing_words(duel, side, rounds, budget)
            board["outcome"] = "over"
        is_asked = duel.passed == [1 - side] and not duel.outcome
        sides.append({
            "board": board,
            "note": _("The other player wants to pass.") if is_asked else "",
            "score": ("●" * duel.winners.count(side)).ljust(_HANDS_TO_WIN, "○"),
            "wait": duel.head_start if side == duel.waiting_side else 0,
            "has_passed": side in duel.passed,
        })  # fmt: skip
    return {
        "number": duel.number,
        "is_closed": bool(duel.outcome),
        "is_over": _champion(duel) is not None,
        "waits": duel.outcome == "passed" or _champion(duel) is not None,
        "is_under_way": any((duel.number > 1, duel.winners, duel.passed, *duel.moves)),
        "sides": sides,
    }


def _closing_words(
    duel: SavedDuel, side: int, rounds: list[Round], budget: Budget
) -> tuple[str, str]:
    """With their tone."""
    champion = _champion(duel)
    if duel.outcome == str(side):
        cheer = _("You win the duel!") if champion == side else _("Your point!")
        return cheer, "good"
    solution = None if duel.other_hand else rounds[1 - side].solution
    solution = solution or search.find(rounds[side].puzzle, budget)
    news = ""
    if champion is not None:
        news = _("Blue wins the duel.") if champion else _("Green wins the duel.")
    return sentences(news, equation(solution) if solution else ""), "plain"
