"""One round of the game, for the terminal and the browser alike. Each move gives a new Round."""

from dataclasses import dataclass, replace

from make24 import search
from make24.analysis.hints import ladder
from make24.analysis.sameness import idea_key
from make24.checking import faults
from make24.checking.verdict import Verdict, correct
from make24.checking.work import follow
from make24.language import _
from make24.marking.answers import mark, mark_no_solution
from make24.model.errors import InputError
from make24.model.expression import Expression, Step, steps
from make24.model.operators import NEGATE
from make24.model.position import Position
from make24.model.puzzle import Puzzle
from make24.model.rules import Fault
from make24.notation.answers import read_answer
from make24.notation.writing import step_text

# Typed work; the places of two values with an operator between them; or one value as it stands.
Move = str | tuple[int, str, int] | tuple[int]

_FULL_POINTS, _HINT_COST, _MISTAKE_COST, _LEAST_POINTS = 100, 25, 10, 10


@dataclass(frozen=True)
class Round:
    puzzle: Puzzle
    history: tuple[tuple[Move, Position], ...] = ()
    outcome: str = "playing"  # or "won" or "skipped"
    rung: int = 0  # hints taken at this position
    hints: int = 0
    mistakes: int = 0
    revealed: bool = False
    earlier_wins: tuple["Round", ...] = ()  # of the same puzzle, while hunting for other ideas
    # About the latest move only. The tone is "plain", "good", "bad" or "hint".
    message: str = ""
    tone: str = "plain"

    @property
    def position(self) -> Position:
        return self.history[-1][1] if self.history else Position.dealt(self.puzzle)

    @property
    def table(self) -> tuple[Expression, ...]:
        return self.position.trees

    @property
    def moves(self) -> list[Move]:
        return [move for move, _table in self.history]

    @property
    def solution(self) -> Expression | None:
        """The player's own, if the latest move made the target."""
        return self.position.solution

    @property
    def points(self) -> int:
        if self.outcome != "won" or self.revealed or self.earlier_wins:
            return 0
        lost = _HINT_COST * self.hints + _MISTAKE_COST * self.mistakes
        return max(_FULL_POINTS - lost, _LEAST_POINTS)

    def play(self, move: Move, budget: search.Budget) -> "Round":
        return self._typed(move, budget) if isinstance(move, str) else self._tapped(move)

    def undo(self) -> "Round":
        if not self.history:
            return self._saying(_("There is nothing to undo."))
        return replace(self, history=self.history[:-1], rung=0)._saying("")

    def ladder(self, budget: search.Budget) -> list[str]:
        """The hints from the player's own position."""
        solution = search.find(replace(self.puzzle, numbers=self.position.values), budget)
        if solution is None and self.history:
            return [_("This is a dead end. Undo a step and try another way.")]
        return ladder(solution, self.puzzle.rules)

    def hint(self, budget: search.Budget) -> "Round":
        rungs = self.ladder(budget)
        rung = min(self.rung + 1, len(rungs))
        dead_end = len(rungs) == 1 and bool(self.history)
        revealed = self.revealed or (rung == len(rungs) and not dead_end)
        taken = replace(self, rung=rung, hints=self.hints + (rung > self.rung), revealed=revealed)
        return taken._saying(rungs[rung - 1], "hint")

    def again(self) -> "Round":
        """The same cards once more, to look for another idea. That earns no points."""
        is_new = self.solution and not self.repeats_an_idea()
        win = (Round(self.puzzle, self.history),) if is_new else ()
        return Round(self.puzzle, earlier_wins=self.earlier_wins + win)

    def repeats_an_idea(self) -> bool:
        known = {idea_key(win.solution) for win in self.earlier_wins if win.solution}
        return self.solution is not None and idea_key(self.solution) in known

    def claim_no_solution(self, budget: search.Budget) -> "Round":
        """About the hand as it was dealt."""
        return self._judged(mark_no_solution(self.puzzle, budget))

    def skip(self) -> "Round":
        return replace(self, outcome="skipped")._saying(_("Skipped."))

    def _tapped(self, move: tuple[int, str, int] | tuple[int]) -> "Round":
        places = [item for item in move if isinstance(item, int)]
        if len(set(places).intersection(range(len(self.table)))) < len(places):
            raise InputError(_("Pick two different cards."))
        if len(move) == 1:
            chosen = self.position.choose(*places)
            unfinished = faults.unfinished(chosen)
            return self._moved(move, chosen) if unfinished is None else self._judged(unfinished)
        after = self.position.play(move[1], *places)
        if isinstance(after, Fault):
            return self._judged(faults.explained(after, self.puzzle.rules))
        return self._moved(move, after)

    def _typed(self, text: str, budget: search.Budget) -> "Round":
        try:
            answer = read_answer(text, self.puzzle)
        except InputError:
            return self._judged(mark(text, self.puzzle, budget))
        # A whole answer is welcome at any point. Anything else carries on from the table.
        afresh = follow(answer, Position.dealt(self.puzzle))
        if verdict := afresh.verdict():
            return self._moved(text, afresh.position)
        work = follow(answer, self.position)
        fault, after = work.fault(), work.position
        if fault is not None:
            meant_afresh = fault.reason == "wrong-numbers" != verdict.reason
            return self._judged(verdict if meant_afresh else fault)
        if not after.solution:
            if len(after.trees) in (1, len(self.table)):
                return self._judged(work.verdict())
            if any(step.operator == NEGATE for tree in after.trees for step in steps(tree)):
                sign = Fault("forbidden-operator", NEGATE)
                return self._judged(faults.explained(sign, self.puzzle.rules))
        return self._moved(text, after)

    def _moved(self, move: Move, after: Position) -> "Round":
        moved = replace(self, history=(*self.history, (move, after)), rung=0)
        if after.solution:
            return moved._judged(correct())
        if len(after.trees) == 1:
            return moved._judged(faults.missed_target(after.values[0], self.puzzle.target))
        step = after.latest if isinstance(move, tuple) else None
        return moved._saying(step_text(step) if isinstance(step, Step) else "")

    def _judged(self, verdict: Verdict) -> "Round":
        if verdict:
            return replace(self, outcome="won")._saying(verdict.message, "good")
        blameless = verdict.reason in ("unreadable", "unknown")
        return replace(self, mistakes=self.mistakes + (not blameless))._saying(
            verdict.message, "bad"
        )

    def _saying(self, message: str, tone: str = "plain") -> "Round":
        return replace(self, message=message, tone=tone)


@dataclass(frozen=True)
class Score:
    rounds: int = 0
    solved: int = 0
    points: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, finished: Round) -> "Score":
        if finished.earlier_wins:
            return self
        streak = self.streak + 1 if finished.points else 0
        solved = self.solved + (finished.outcome == "won")
        points = self.points + finished.points
        return Score(self.rounds + 1, solved, points, streak, max(streak, self.best_streak))
