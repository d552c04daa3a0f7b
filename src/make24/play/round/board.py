"""What the page's one board shows of a round, in practice, a set, a duel or a race."""

import re
from typing import TypedDict

from make24.engine.model.budget import Budget
from make24.engine.model.expression import Card, Expression
from make24.engine.model.numbers import number_text
from make24.engine.model.operators import OPERATORS
from make24.engine.model.position import Position
from make24.engine.model.presets import preset_of
from make24.engine.model.rules import Rules
from make24.engine.notation.hands import reading_note
from make24.engine.notation.instructions import instructions
from make24.engine.notation.writing import INLINE, unicode_number
from make24.language import _, sentences
from make24.play.round.coaching import Coaching
from make24.play.round.state import Round

_LONG_NUMBER = re.compile(r"\d{21,}")


# "from" is the formula that made a value. It is empty for joined digits, and None for a dealt card.
CardView = TypedDict("CardView", {"value": str, "from": object, "wins": bool, "slot": int})


class OperatorView(TypedDict):
    symbol: str
    sign: str
    operands: int


class BoardView(TypedDict):
    announcement: str
    target: str
    dealt: int
    look: str
    table: list[CardView]
    selected: int | None
    operators: list[OperatorView]
    instructions: str
    message: str
    tone: str
    outcome: str
    can_undo: bool
    is_stuck: bool


class HintView(TypedDict):
    hints: list[str]
    back_label: str


def board_view(state: Round) -> BoardView:
    puzzle, position = state.puzzle, state.position
    target = unicode_number(puzzle.target)
    latest = [place for place, tree in enumerate(state.table) if tree is position.latest]
    return {
        "announcement": _("Make {target} from {hand}.").format(target=target, hand=puzzle.hand),
        "target": number_text(puzzle.target),
        "dealt": len(puzzle.numbers),
        "look": preset_of(puzzle.rules).look,
        "table": [
            _card(tree, position.would_win(tree), slot)
            for tree, slot in zip(state.table, _slots(state), strict=True)
        ],
        "selected": latest[0] if latest and not state.is_stuck else None,
        "operators": operator_views(puzzle.rules),
        "instructions": sentences(
            instructions(puzzle.rules, target), reading_note(puzzle.numbers, puzzle.target)
        ),
        "message": shorten_numbers(state.message),
        "tone": state.tone,
        "outcome": state.outcome,
        "can_undo": bool(state.history),
        "is_stuck": state.outcome == "playing" and state.is_stuck,
    }


def board_coaching(state: Round, budget: Budget) -> Coaching:
    """A round that is over shows no hints. This is slow, so a view asks once."""
    return state.coaching(budget) if state.outcome == "playing" else Coaching([], 0, True)


def hint_view(coaching: Coaching) -> HintView:
    """The hints in sight, and the label of a button that leads out of a dead end."""
    steps, label = coaching.steps_back, ""
    if steps:
        label = _("Go back {count} steps").format(count=steps) if steps > 1 else _("Go back")
    return {"hints": list(map(shorten_numbers, coaching.in_sight)), "back_label": label}


def shorten_numbers(text: str) -> str:
    """256! has 507 digits, and the board has room for its two ends."""
    return _LONG_NUMBER.sub(lambda digits: f"{digits[0][:5]}…{digits[0][-3:]}", text)


def operator_views(rules: Rules) -> list[OperatorView]:
    return [
        {"symbol": symbol, "sign": row.button or row.unicode, "operands": row.arity}
        for symbol, row in OPERATORS.items()
        if symbol in rules.symbols
    ]


def _card(tree: Expression, wins: bool, slot: int) -> CardView:
    work: object = None if isinstance(tree, Card) else []
    if tree.operands:
        work = INLINE.write(tree)
    value = number_text(tree.value) if tree.operands else str(tree)
    return {"value": shorten_numbers(value), "from": work, "wins": wins, "slot": slot}


def _slots(state: Round) -> list[int]:
    """Where each value lies: a card keeps its place, and a result takes that of an operand."""
    lying = list(enumerate(Position.dealt(state.puzzle).trees))
    for move, after in state.history:
        tapped = [] if isinstance(move, str) else [lying[p] for p in move if isinstance(p, int)]
        free = [each for each in lying if each not in tapped]
        kept = []
        for tree in after.trees:
            same = next((each for each in free if each[1] == tree), None)
            kept.append(None if tapped and tree is after.latest else same)
            if same and kept[-1]:
                free.remove(same)
        spare = [slot for slot, _tree in free + tapped]
        lying = [
            each or (spare.pop() if spare else 0, tree)
            for each, tree in zip(kept, after.trees, strict=True)
        ]
    slots = [slot for slot, _tree in lying]
    # A whole answer, typed in the middle of a game, may put back cards that had been used.
    return slots if len(set(slots)) == len(slots) else list(range(len(slots)))
