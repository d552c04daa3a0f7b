"""The shape in which a puzzle arrives."""

from typing import Annotated, Any

from pydantic import BaseModel, WithJsonSchema

from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.spec import puzzle_of

# Our own readers check these, since they name the cause better than a type error would.
_NUMBER = {"anyOf": [{"type": "number"}, {"type": "string"}]}
AnyNumber = Annotated[Any, WithJsonSchema(_NUMBER)]
AnyHand = Annotated[
    Any, WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "array", "items": _NUMBER}]})
]


class RulesBody(BaseModel):
    target: AnyNumber = None
    rules: str | None = None
    ops: str | None = None
    allow: str | list[str] | None = None
    in_order: bool | None = None
    faces: int | None = None


class PuzzleBody(RulesBody):
    numbers: AnyHand

    def puzzle(self) -> Puzzle:
        return puzzle_of(vars(self))
