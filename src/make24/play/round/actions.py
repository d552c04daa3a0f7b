"""What a player does to a round. Each game adds the fields of its own to this action."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from make24.engine.model.budget import Budget
from make24.play.round.fields import read_fields
from make24.play.round.moves import read_move
from make24.play.round.state import NO_SOLUTION, Move, Round


@dataclass
class Action:
    do: str = ""
    move: Move = ""
    place: int | None = None  # on the table, or among the hands of a set

    @classmethod
    def read(cls, given: object) -> Self:
        action = read_fields(cls(), given)
        if action.do == "play" and isinstance(given, dict):
            action.move = read_move(given.get("move"))
        return action

    @property
    def is_typed(self) -> bool:
        return self.do == "play" and isinstance(self.move, str)


def apply_action(state: Round, action: Action, budget: Budget) -> Round:
    if state.outcome != "playing":
        return state.again() if action.do == "again" and state.solution else state
    verbs: dict[str, Callable[[], Round]] = {
        "play": lambda: state.play(action.move, budget),
        "undo": state.undo,
        "back": lambda: state.go_back(budget),
        "hint": lambda: state.hint(budget),
        "none": lambda: state.play(NO_SOLUTION, budget),
        "declare": lambda: state.declare(state.nearest if action.place is None else action.place),
        "skip": state.skip,
    }
    return verbs[action.do]() if action.do in verbs else state
