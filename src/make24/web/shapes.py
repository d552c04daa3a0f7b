"""The shapes in which puzzles arrive and solutions leave."""

from typing import Annotated, Any

from pydantic import BaseModel, WithJsonSchema

from make24.analysis.reports import Report
from make24.model.expression import Expression, Step, Unary
from make24.model.numbers import number_text
from make24.model.operators import OPERATORS
from make24.model.puzzle import Puzzle
from make24.notation.puzzles import read_puzzle, read_rules
from make24.notation.writing import equation, step_texts

# Our own readers check these, since they name the cause better than a type error would.
_NUMBER = {"anyOf": [{"type": "number"}, {"type": "string"}]}
AnyNumber = Annotated[Any, WithJsonSchema(_NUMBER)]
AnyHand = Annotated[
    Any, WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "array", "items": _NUMBER}]})
]


class PuzzleBody(BaseModel):
    numbers: AnyHand
    target: AnyNumber = None
    rules: str | None = None
    ops: str | None = None
    allow: str | list[str] | None = None
    in_order: bool | None = None

    def puzzle(self) -> Puzzle:
        rules = read_rules(self.rules or "classic", self.ops, self.allow, self.in_order)
        return read_puzzle(self.numbers, self.target, rules)


def idea_view(solution: Expression) -> Report:
    return {"text": equation(solution), "steps": step_texts(solution), "tree": _tree(solution)}


def _tree(node: Expression) -> Report:
    if not isinstance(node, Step | Unary):
        return {"value": number_text(node.value)}
    sign, operands = OPERATORS[node.operator].unicode, list(map(_tree, node.operands))
    return {"value": number_text(node.value), "sign": sign, "operands": operands}
