"""Routes of the game. The server keeps nothing: the page sends its round along with each move."""

from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from make24.analysis.difficulty import rate
from make24.analysis.ideas import ideas_of
from make24.analysis.reports import Report, puzzle_report
from make24.game.dealing import deals
from make24.game.round import Round, Score
from make24.language import _
from make24.model.errors import InputError
from make24.model.expression import Card
from make24.model.limits import MAX_CARDS_LISTED, MAX_CARDS_RATED
from make24.model.numbers import number_text
from make24.model.presets import preset_of
from make24.model.rules import CLASSIC
from make24.notation.instructions import instructions
from make24.notation.puzzles import read_rules
from make24.notation.writing import equation, unicode, unicode_number
from make24.search import Budget
from make24.web.lanes import searched
from make24.web.shapes import PuzzleBody

router = APIRouter(prefix="/page", tags=["page"])

_DAILY_LEVEL = 4

Count = Annotated[int, Field(ge=0, le=10**12)]
SentMove = Annotated[str, Field(max_length=1000)] | tuple[int, str, int] | tuple[int]
Moves = Annotated[list[SentMove], Field(max_length=MAX_CARDS_LISTED + 1)]


class SavedRound(PuzzleBody):
    """The page stores this as it is, so a field may be added but never changed."""

    moves: Moves = Field([])
    earlier_wins: list[Moves] = Field([], max_length=100)
    outcome: Literal["playing", "won", "skipped"] = "playing"
    rung: Count = 0
    hints: Count = 0
    mistakes: Count = 0
    revealed: bool = False


class MoveBody(BaseModel):
    round: SavedRound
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
    rules, level, seed = read_rules(body.rules), body.level, None
    if body.daily:
        rules, level, seed = CLASSIC, _DAILY_LEVEL, f"daily {datetime.now(UTC).date()}"

    def work(budget: Budget) -> Report:
        solvable = level is not None or not body.impossible
        puzzle = next(
            deals(
                rules, seed, solvable=solvable, level=level, timeout=max(budget.seconds_left(), 0)
            )
        )
        return _view(Round(puzzle), budget)

    return await searched(preset_of(rules).deck.hand_size, work)


@router.post("/move")
async def move(body: MoveBody) -> Report:
    """The round and the score after one action."""
    puzzle = body.round.puzzle()
    if len(puzzle.numbers) > MAX_CARDS_LISTED:
        raise InputError(_("A hand may have at most {limit} cards.").format(limit=MAX_CARDS_LISTED))

    def work(budget: Budget) -> Report:
        before = _restored(Round(puzzle), body.round, budget)
        after = _acted(before, body, budget)
        score = Score(**{str(name): count for name, count in body.score.items()})
        if before.outcome == "playing" != after.outcome:
            score = score.after(after)
        return _view(after, budget) | {"score": asdict(score)}

    return await searched(len(puzzle.numbers), work)


def _restored(state: Round, saved: SavedRound, budget: Budget) -> Round:
    for moves in [*saved.earlier_wins, saved.moves]:
        state = state.again()
        for made in moves:
            budget.check()
            state = state.play(made, budget)
    kept = saved.model_dump(include={"outcome", "rung", "hints", "mistakes", "revealed"})
    return replace(state, message="", tone="plain", **kept)


def _acted(state: Round, body: MoveBody, budget: Budget) -> Round:
    match state.outcome == "playing", body.action:
        case True, "play":
            return state.play(body.move, budget)
        case True, "undo":
            return state.undo()
        case True, "hint":
            return state.hint(budget)
        case True, "none":
            return state.claim_no_solution(budget)
        case True, "skip":
            return state.skip()
        case False, "again" if state.solution:
            return state.again()
    return state


def _view(state: Round, budget: Budget) -> Report:
    puzzle = state.puzzle
    saved = puzzle_report(puzzle) | {
        "moves": state.moves,
        "earlier_wins": [win.moves for win in state.earlier_wins],
        **{
            name: getattr(state, name)
            for name in ("outcome", "rung", "hints", "mistakes", "revealed")
        },
    }
    table = [
        {
            "value": number_text(tree.value),
            "from": "" if isinstance(tree, Card) else unicode(tree),
            "wins": state.position.would_win(tree),
        }
        for tree in state.table
    ]
    return {
        "round": saved,
        "table": table,
        "look": preset_of(puzzle.rules).look,
        "instructions": instructions(puzzle.rules, unicode_number(puzzle.target)),
        "message": state.message,
        "tone": state.tone,
        "hints": state.ladder(budget)[: state.rung] if state.rung else [],
        "ending": None if state.outcome == "playing" else _ending(state, budget),
    }


def _ending(state: Round, budget: Budget) -> Report:
    """The level is told only now, since to have one gives away that a hand is solvable."""
    small = len(state.puzzle.numbers) <= MAX_CARDS_RATED
    rating = rate(state.puzzle, budget) if small else None
    ideas = ideas_of(state.puzzle, budget)
    wins = [win.solution for win in (*state.earlier_wins, state)]
    found = {ideas.place_of(solution) for solution in wins if solution}
    remarks = []
    if state.solution:
        if state.repeats_an_idea():
            remarks.append(_("That is an idea you already found, just rearranged."))
        elif state.earlier_wins:
            remarks.append(_("A new idea!"))
        remarks.append(ideas.naming(state.solution))
    elif not ideas.solutions and state.outcome == "skipped":
        remarks.append(_("There is no solution."))
    return {
        "remarks": remarks,
        "hunting": state.solution is not None,
        "points": state.points,
        "level": rating and rating.level,
        "ideas": [
            {"text": equation(solution), "found": place in found}
            for place, solution in enumerate(ideas.solutions)
        ],
    }
