"""One round over HTTP, for a client that keeps the round and the score itself."""

from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from make24.engine.analysis.difficulty import one_level
from make24.engine.analysis.reports import Report
from make24.engine.model.errors import InputError
from make24.engine.model.limits import MAX_CARDS_LISTED
from make24.engine.model.numbers import number_text
from make24.engine.model.presets import preset_of
from make24.engine.notation.instructions import instructions
from make24.engine.notation.puzzles import read_rules
from make24.engine.notation.spec import json_fields
from make24.engine.notation.writing import equation, unicode, unicode_number
from make24.engine.search import Budget
from make24.language import _
from make24.play.player import settings
from make24.play.player.daily import daily_hand
from make24.play.round.actions import Action, apply_action
from make24.play.round.coaching import key_of
from make24.play.round.ending import ending_of
from make24.play.round.moves import MOST_TYPED, RoundRecord
from make24.play.round.state import MOST_MOVES, Round, Score
from make24.web.server.bodies import PuzzleBody
from make24.web.server.pools import run_search

router = APIRouter(prefix="/page", tags=["page"])

Count = Annotated[int, Field(ge=0, le=10**12)]
SentMove = (
    Annotated[str, Field(max_length=MOST_TYPED)]
    | tuple[int, str, int]
    | tuple[int, str]
    | tuple[int]
)
Moves = Annotated[list[SentMove], Field(max_length=MOST_MOVES)]
_COUNTERS = ("outcome", "rung", "hints", "mistakes", "revealed")


class SentRound(PuzzleBody):
    moves: Moves = Field([])
    earlier_wins: list[Moves] = Field([], max_length=100)
    outcome: Literal["playing", "won", "skipped"] = "playing"
    rung: Count = 0
    hints: Count = 0
    mistakes: Count = 0
    revealed: bool = False


class MoveBody(BaseModel):
    round: SentRound
    score: dict[Literal["rounds", "solved", "points", "streak", "best_streak"], Count] = {}
    action: Literal["look", "play", "undo", "hint", "none", "skip", "again"] = "look"
    move: SentMove = ""


class DealBody(BaseModel):
    rules: str = "classic"
    level: int | None = None
    impossible: bool = Field(False, description="Without a level, deal impossible hands too.")
    daily: bool = Field(False, description="The hand of the day, which turns at midnight UTC.")


@router.post("/deal")
async def deal(body: DealBody) -> Report:
    """A new round."""
    rules = read_rules(body.rules)
    if body.level is not None:
        one_level(body.level)
    any_level = "impossible" if body.impossible else ""
    chosen = settings.read_settings({"rules": rules.name, "level": str(body.level or any_level)})

    def work(budget: Budget) -> Report:
        if body.daily:
            return _view(Round(daily_hand(datetime.now(UTC).date())), budget)
        return _view(Round(settings.deal_puzzle(chosen, budget)), budget)

    return await run_search(preset_of(rules).deck.hand_size, work)


@router.post("/move")
async def move(body: MoveBody) -> Report:
    """The round and the score after one action."""
    puzzle = body.round.puzzle()
    if len(puzzle.numbers) > MAX_CARDS_LISTED:
        raise InputError(_("A hand may have at most {limit} cards.").format(limit=MAX_CARDS_LISTED))
    record = RoundRecord.read(vars(body.round))
    action = Action.read({"do": body.action, "move": body.move})

    def work(budget: Budget) -> Report:
        before = record.replay(puzzle, budget)
        before = replace(
            before, rungs={key_of(before.position): body.round.rung}, message="", tone="plain"
        )
        after = apply_action(before, action, budget)
        score = Score(**{str(name): count for name, count in body.score.items()})
        if before.outcome == "playing" and after.outcome != "playing":
            score = score.after(after)
        return _view(after, budget) | {"score": asdict(score)}

    return await run_search(len(puzzle.numbers), work)


def _view(state: Round, budget: Budget) -> Report:
    puzzle = state.puzzle
    played = {"moves": state.moves, "earlier_wins": [win.moves for win in state.earlier_wins]}
    return {
        "round": json_fields(puzzle) | played | {name: getattr(state, name) for name in _COUNTERS},
        "table": [
            {
                "value": number_text(tree.value),
                "from": unicode(tree) if tree.operands else "",
                "wins": state.position.would_win(tree),
            }
            for tree in state.table
        ],
        "look": preset_of(puzzle.rules).look,
        "instructions": instructions(puzzle.rules, unicode_number(puzzle.target)),
        "message": state.message,
        "tone": state.tone,
        "hints": state.coaching(budget).hints,
        "ending": None if state.outcome == "playing" else _ending(state, budget),
    }


def _ending(state: Round, budget: Budget) -> Report:
    remarks, ideas, found, rating = ending_of(state, budget)
    return {
        "remarks": remarks,
        "hunting": state.solution is not None,
        "points": state.points,
        "level": rating and rating.level,
        "ideas": [
            {"text": equation(s), "found": place in found}
            for place, s in enumerate(ideas.solutions)
        ],
    }
