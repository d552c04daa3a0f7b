"""A round for a learner who has not met brackets, where each card shows only its last step."""

from make24.engine.model.expression import Expression, Step
from make24.engine.notation.writing import step_text
from make24.play.round.board import BoardView, board_view
from make24.play.round.state import Round


def board_in_steps(state: Round) -> BoardView:
    board = board_view(state)
    for card, tree in zip(board["table"], state.table, strict=True):
        if isinstance(tree, Step):
            card["from"] = [step_text(tree).rpartition(" = ")[0]]
    return board


def tapped(step: Expression, state: Round) -> tuple[int, str, int]:
    """The move that makes a step of two values that are on the table."""
    assert isinstance(step, Step)
    values = state.position.values
    first = values.index(step.left.value)
    others = (place for place, value in enumerate(values) if value == step.right.value)
    return first, step.operator, next(place for place in others if place != first)
