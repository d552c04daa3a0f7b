"""One puzzle, played a step at a time by a model."""

import re
from collections.abc import Mapping
from typing import Any

from make24.engine import search
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.numbers import Number, number_text
from make24.engine.notation.claims import claims_no_solution
from make24.engine.notation.instructions import instructions
from make24.engine.notation.spec import puzzle_in_row
from make24.grading.replies.final_answer import final_answer
from make24.grading.tables.nesting import cell_at, unpacked
from make24.language import speaking
from make24.play.round.state import NO_SOLUTION, Round
from make24.research.review.walk import is_winnable

_SECONDS = 10
_WORD = re.compile(r"[^\W\d]").search
# The usual messages may say that brackets would mend the answer, and so that the puzzle can be won.
_REFUSALS = {
    "wrong-value": "That is false, or it uses up the numbers without making the target.",
    "forbidden-step": "The rules do not allow that step.",
}


class _NotResetError(InputError, AttributeError):
    """As an AttributeError, it lets `inspect.getmembers` list an environment that has no puzzle."""


def _ground_truth(row: dict[str, Any]) -> Mapping[str, Any]:
    """Where verl's layout has the puzzle."""
    truth = unpacked(cell_at(row, "reward_model.ground_truth"))
    return truth if isinstance(truth, Mapping) else {}


class Environment:
    """It fits TRL's `environment_factory`, which offers each public method to the model as a tool.

    The model is never told whether a position can be won. The trainer can read `solvable`.
    A miss is a step that is refused, or that uses up the numbers without making the target. With
    no limit on misses, a list of blind guesses would win most games.
    """

    def __init__(self, max_turns: int = 30, max_misses: int | None = 1) -> None:
        if type(max_turns) is not int or max_turns < 1:
            raise InputError("max_turns must be a whole number above 0.")
        if max_misses is not None and (type(max_misses) is not int or max_misses < 1):
            raise InputError("max_misses must be a whole number above 0, or None.")
        self._max_turns, self._turns, self._gave_up = max_turns, 0, False
        self._max_misses, self._misses = max_misses, 0
        self._state: Round | None = None

    def reset(self, numbers: Any = None, /, **row: Any) -> str:
        """Starts the puzzle of a dataset's row, whose other columns are ignored."""
        self._state = None
        if numbers is not None:
            row = {**numbers, **row} if isinstance(numbers, Mapping) else row | {"nums": numbers}
        puzzle = puzzle_in_row(row) or puzzle_in_row(_ground_truth(row))
        if puzzle is None:
            raise InputError('The puzzle needs its cards under "nums" or "numbers".')
        self._state, self._turns, self._gave_up = Round(puzzle), 0, False
        self._misses = 0
        with speaking("en"):
            task = instructions(puzzle.rules, number_text(puzzle.target))
        # TRL adds this to the end of the prompt.
        return f"\n{task} You have {self._max_turns} turns.{self._rule_on_misses()} {self._table()}"

    def _rule_on_misses(self) -> str:
        if self._max_misses is None:
            return ""
        count = "1 miss" if self._max_misses == 1 else f"{self._max_misses} misses"
        return (
            f" The game ends after {count}. A miss is a step that is refused, or that uses up"
            " the numbers without making the target."
        )

    def step(self, calculation: str) -> str:
        """Replaces some of the numbers that are left with the result of a calculation on them.

        Args:
            calculation: One step such as 8/3, or a whole answer such as (1+2+3)*4.

        Returns:
            What happened, and the numbers that are left.
        """
        if self.done:
            return "The game is over."
        text = "" if calculation is None else str(calculation)
        if "</answer>" in text and (tagged := final_answer(text, strict=True)):
            text = tagged.answer
        if _WORD(text) and claims_no_solution(text):
            return self.no_solution()
        before = self._round
        # The table shows a third as 1/3, so that is what 8 / 1/3 divides by.
        for fraction in (number_text(value) for value in self.left if value.denominator != 1):
            text = re.sub(rf" / {fraction}(?![\d/])", f" / ({fraction})", text)
        try:
            after = before.play(text, search.Budget(_SECONDS))
        except SearchLimitError as limit:
            return self._told(before, str(limit), is_miss=True)
        if after.history is not before.history:
            return self._told(after, "", is_miss=len(after.table) == 1 and not after.solution)
        reason = "" if after.verdict is None else after.verdict.reason
        if reason == "solvable":
            return self.no_solution()
        return self._told(after, _REFUSALS.get(reason, after.message), is_miss=True)

    def undo(self) -> str:
        """Takes back the latest step.

        Returns:
            The numbers that are left.
        """
        if self.done:
            return "The game is over."
        after = self._round.undo()
        return self._told(after, after.message)

    def no_solution(self) -> str:
        """Ends the game by saying that the target cannot be made from the numbers that were dealt.

        Returns:
            That the game is over.
        """
        if not self.done:
            self._state = self._round.play(NO_SOLUTION, search.Budget(_SECONDS))
            self._gave_up = True
        return "The game is over."

    def get_reward(self) -> float:
        """1.0 for a win or a true "no solution", and otherwise 0.0."""
        return float(self._round.outcome == "won")

    @property
    def left(self) -> tuple[Number, ...]:
        return self._round.position.values

    @property
    def solvable(self) -> bool | None:
        """Whether the target can be made from what is left. It is None where that is unknown."""
        return is_winnable(self._round.position, search.Budget(_SECONDS))

    @property
    def done(self) -> bool:
        is_spent = self._turns >= self._max_turns or self._misses == self._max_misses
        return self._gave_up or self._round.outcome == "won" or is_spent

    @property
    def _round(self) -> Round:
        if self._state is None:
            raise _NotResetError("Call reset first.")
        return self._state

    def _told(self, after: Round, remark: str, *, is_miss: bool = False) -> str:
        self._state, self._turns = after, self._turns + 1
        self._misses += is_miss
        if after.outcome == "won":
            return "Correct! The game is over."
        ending = "You have no turns left." if self._turns >= self._max_turns else ""
        if self._misses == self._max_misses:
            ending = "You have no misses left. The game is over."
        return f"{remark} {self._table()} {ending}".strip()

    def _table(self) -> str:
        return f"Numbers left: {' '.join(map(number_text, self.left))}."
