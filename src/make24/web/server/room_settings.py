"""What a host asks for when making a room."""

import re
from collections.abc import Set
from typing import Literal

from pydantic import ConfigDict, Field

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.notation.spec import puzzle_of
from make24.language import _
from make24.play.sets.puzzle_set import (
    MOST_HANDS,
    PuzzleSet,
    deal_set,
    read_hand_and_target,
    read_set,
)
from make24.web.server.bodies import AnyHand, RulesBody

_FOR_DEALING = {"count", "level", "values", "cards", "large", "deck", "targets", "seed", "stage"}
_OF_THE_RACE = {"seconds", "pace"}


class RoomBody(RulesBody):
    model_config = ConfigDict(extra="forbid")

    set: str | None = None  # a set link
    hands: list[AnyHand] | str | None = None
    count: int | None = Field(None, ge=1, le=MOST_HANDS)
    level: int | str | None = None
    values: str | None = None
    cards: int | None = Field(None, ge=2)
    large: int | None = None
    deck: str | None = None
    targets: str | None = None
    seed: int | str | None = None
    stage: int | str | None = None
    seconds: float = Field(60, gt=0, le=3600)
    pace: Literal["together", "own"] = "together"


def _refuse_beside(first: str, others: Set[str]) -> None:
    if others:
        message = _("With {first}, leave out {second}.")
        raise InputError(message.format(first=first, second=min(others)))


def set_of(body: RoomBody, budget: Budget) -> PuzzleSet:
    given = {name: value for name, value in vars(body).items() if value not in (None, "")}
    source = next((name for name in ("set", "hands") if name in given), None)
    if source is None:
        if "stage" in given:
            _refuse_beside("stage", given.keys() - _OF_THE_RACE - {"stage", "count", "seed"})
        return deal_set(given, body.count or 10, budget)
    unused = given.keys() - _OF_THE_RACE - {source} if body.set else given.keys() & _FOR_DEALING
    _refuse_beside(source, unused)
    if body.set:
        return read_set(re.sub(r"^.*#[a-z]*\?", "", body.set))
    hands = re.split("[;\n]", body.hands) if isinstance(body.hands, str) else body.hands or []
    hands = [hand for hand in hands if str(hand).strip()]
    puzzles = [
        read_hand_and_target(hand, given)
        if isinstance(hand, str)
        else puzzle_of(given | {"numbers": hand})
        for hand in hands[: MOST_HANDS + 1]
    ]
    if not puzzles:
        raise InputError(_("A room needs at least one hand."))
    return read_set(PuzzleSet(tuple(puzzles)).link)


def inbox_of(body: RoomBody) -> str:
    """Where the marks of a race go, if its set is a class's lesson."""
    found = re.search(r"[?&]inbox=([0-9a-f]{24})\b", body.set or "")
    return found[1] if found else ""
