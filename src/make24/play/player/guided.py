"""Guided hands: the three of a first visit, and the worked example of each stage.

Any move is allowed. For as long as the player follows the hand's steps, the next is pointed out.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypedDict

from make24.engine import search
from make24.engine.dealing.stages import Stage, read_stage, stage_heading
from make24.engine.model.budget import Budget
from make24.engine.model.expression import Expression, Step
from make24.engine.model.presets import PRESETS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.notation.puzzles import read_puzzle, split_target
from make24.engine.notation.writing import step_text
from make24.language import N_, _
from make24.play.round.actions import Action, apply_action
from make24.play.round.board import BoardView
from make24.play.round.in_steps import board_in_steps, tapped
from make24.play.round.moves import RoundRecord, read_moves
from make24.play.round.state import Move, Round


class GuidedHand(NamedTuple):
    puzzle: str
    steps: str
    sentence: str
    rules: Rules = PRESETS["whole"].rules


FIRST_LESSONS = (
    GuidedHand("3 5 = 8", "3+5", N_("Make {target} from the cards: tap 3, then +, then 5.")),
    GuidedHand(
        "2 4 3 = 18", "2+4 6*3", N_("Two cards make a new card, and you go on with that one.")
    ),
    GuidedHand(
        "1 3 2 4", "1+3 2+4 4*6",
        N_("This is the 24 game: use each of the four cards exactly once to make {target}."),
    ),
)  # fmt: skip


@dataclass
class GuidedAction:
    do: str = ""
    move: object = None
    stage: int = 0  # whose example it is; or else
    lesson: int = 0  # its place among the first lessons
    moves: list[object] = field(default_factory=list)  # so far


class GuidedView(TypedDict):
    board: BoardView
    moves: list[Move]
    heading: str
    sentence: str
    steps: list[str]
    done: int | None  # how many of the steps, or None if the player has left them
    taps: list[int | str] | None
    is_lost: bool


def lesson_of(stage: Stage) -> GuidedHand:
    return GuidedHand(stage.example, stage.steps, stage.teaching, stage.rules)


@cache
def _script(lesson: GuidedHand) -> list[Round]:
    """The round as it is dealt, and after each of the lesson's steps."""
    hand, target = split_target(lesson.puzzle)
    rounds = [Round(read_puzzle(hand, target, lesson.rules))]
    for step in lesson.steps.split():
        rounds.append(rounds[-1].play(step, Budget()))
    return rounds


def worked_example(stage: Stage) -> tuple[Puzzle, Expression]:
    won = _script(lesson_of(stage))[-1]
    assert won.solution, "a test plays every example"
    return won.puzzle, won.solution


def act(action: GuidedAction, budget: Budget) -> GuidedView:
    stage = read_stage(action.stage) if action.stage else None
    lesson = lesson_of(stage) if stage else FIRST_LESSONS[action.lesson % len(FIRST_LESSONS)]
    script = _script(lesson)
    state = RoundRecord(read_moves(action.moves)).replay(script[0].puzzle, budget)
    if action.do in ("play", "undo"):
        state = apply_action(state, Action.read(vars(action)), budget)
    board, steps = board_in_steps(state), [each.position.latest for each in script[1:]]
    tables = [sorted(each.position.values) for each in script[:-1]]
    values = sorted(state.position.values)
    done = tables.index(values) if values in tables else None
    is_playing = state.outcome == "playing"
    return {
        "board": board,
        "moves": state.moves,
        "heading": stage_heading(stage) if stage else "",
        "sentence": _(lesson.sentence).format(target=board["target"]),
        "steps": [step_text(step) for step in steps if isinstance(step, Step)],
        "done": done if is_playing else len(steps),
        "taps": _taps(steps[done], state, board) if done is not None else None,
        "is_lost": is_playing and not search.can_win(state.position, budget),
    }


def _taps(step: Expression | None, state: Round, board: BoardView) -> list[int | str]:
    """The slot of a card, the symbol of an operator, and the slot of another card."""
    assert step
    first, operator, second = tapped(step, state)
    return [board["table"][first]["slot"], operator, board["table"][second]["slot"]]
