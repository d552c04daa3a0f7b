"""Two players at one screen: (saved duel, action) -> (saved duel, view)."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from make24 import search
from make24.game.actions import Action, apply_action
from make24.game.board import View, board_view
from make24.game.fields import read_fields
from make24.game.moves import RoundRecord
from make24.game.round import Round
from make24.game.sets import deal_set, read_hand_and_target
from make24.language import _
from make24.model.budget import Budget
from make24.model.errors import InputError
from make24.notation.writing import equation

_HANDS_TO_WIN, _SIDES = 5, (0, 1)


@dataclass
class SavedDuel:
    version: int = 1
    level: str = ""
    waiting_side: int = 0  # the other has the head start
    head_start: int = 0  # in seconds
    number: int = 0  # of the hand
    hand: str = ""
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


def act(stored: object, given: object, budget: Budget) -> tuple[View, View]:
    action = DuelAction.read(given)
    duel = read_fields(SavedDuel(), action.settings if action.do == "start" else stored)
    is_current = action.number == duel.number
    goes_on = action.do == "next" and is_current and duel.outcome and _champion(duel) is None
    if goes_on or not duel.hand or len(duel.moves) != len(_SIDES):
        puzzle = deal_set({"level": duel.level}, 1, budget).puzzles[0]
        duel.number, duel.hand = duel.number + 1, puzzle.hand
        duel.outcome, duel.passed, duel.moves = "", [], [[], []]
    puzzle = read_hand_and_target(duel.hand, {})
    rounds = [RoundRecord.read({"moves": moves}).replay(puzzle, budget) for moves in duel.moves]
    if action.side is not None and action.side in _SIDES and is_current and not duel.outcome:
        rounds[action.side] = _take_turn(duel, rounds[action.side], action, budget)
        duel.moves = [each.moves for each in rounds]
    return vars(duel), _view(duel, rounds, budget)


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


def _view(duel: SavedDuel, rounds: list[Round], budget: Budget) -> View:
    solution = next((state.solution for state in rounds if state.solution), None)
    if duel.outcome == "passed":
        solution = search.find(rounds[0].puzzle, budget)
    sides = []
    for side, state in enumerate(rounds):
        said: View = {}
        if solution:
            is_winner = duel.outcome == str(side)
            cheer = _("You win the duel!") if _champion(duel) == side else _("Your point!")
            message = cheer if is_winner else equation(solution)
            said = {"message": message, "tone": "good" if is_winner else "plain", "outcome": "over"}
        elif duel.passed == [1 - side]:
            said = {"message": state.message or _("The other player wants to pass.")}
        sides.append({
            "board": {**board_view(state), **said},
            "score": ("●" * duel.winners.count(side)).ljust(_HANDS_TO_WIN, "○"),
            "wait": duel.head_start if side == duel.waiting_side else 0,
            "has_passed": side in duel.passed,
        })  # fmt: skip
    return {
        "number": duel.number,
        "is_closed": bool(duel.outcome),
        "is_over": _champion(duel) is not None,
        "sides": sides,
    }
