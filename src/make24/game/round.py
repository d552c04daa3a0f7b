"""One round of the game, for the terminal and the browser alike. Each move gives a new Round."""

from dataclasses import dataclass, replace

from make24 import search
from make24.analysis.hints import ladder
from make24.analysis.marking import mark, mark_no_solution
from make24.analysis.sameness import idea_key
from make24.checking import faults
from make24.checking.verdict import Verdict, correct
from make24.checking.work import Work
from make24.language import _
from make24.model.errors import InputError
from make24.model.expression import Card, Expression, combine
from make24.model.puzzle import Puzzle
from make24.notation.answers import NEGATE, read_answer
from make24.notation.writing import step_text

# Typed work, or the places of two values on the table with an operator between them.
Move = str | tuple[int, str, int]
Table = tuple[Expression, ...]

_FULL_POINTS, _HINT_COST, _MISTAKE_COST, _LEAST_POINTS = 100, 25, 10, 10


@dataclass(frozen=True)
class Round:
    puzzle: Puzzle
    history: tuple[tuple[Move, Table], ...] = ()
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
    def table(self) -> Table:
        return self.history[-1][1] if self.history else tuple(map(Card, self.puzzle.numbers))

    @property
    def moves(self) -> list[Move]:
        return [move for move, _table in self.history]

    @property
    def solution(self) -> Expression | None:
        """The player's own, if the latest move made the target."""
        if not self.history or (len(self.table) > 1 and self.puzzle.rules.use_all):
            return None
        return next((tree for tree in self.table if tree.value == self.puzzle.target), None)

    @property
    def points(self) -> int:
        if self.outcome != "won" or self.revealed or self.earlier_wins:
            return 0
        lost = _HINT_COST * self.hints + _MISTAKE_COST * self.mistakes
        return max(_FULL_POINTS - lost, _LEAST_POINTS)

    def play(self, move: Move, budget: search.Budget) -> "Round":
        return self._typed(move, budget) if isinstance(move, str) else self._merged(*move)

    def undo(self) -> "Round":
        if not self.history:
            return self._saying(_("There is nothing to undo."))
        return replace(self, history=self.history[:-1], rung=0)._saying("")

    def ladder(self, budget: search.Budget) -> list[str]:
        """The hints from the player's own position."""
        position = replace(self.puzzle, numbers=tuple(tree.value for tree in self.table))
        solution = search.find(position, budget)
        if solution is None and self.history:
            return [_("This is a dead end. Undo a step and try another way.")]
        return ladder(solution)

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

    def _merged(self, i: int, symbol: str, j: int) -> "Round":
        table, rules = list(self.table), self.puzzle.rules
        if i == j or not (0 <= i < len(table) and 0 <= j < len(table)):
            raise InputError(_("Pick two different cards."))
        if symbol not in list(rules.operators):
            return self._judged(faults.forbidden_operator(symbol, rules.operators))
        a, b = table[i].value, table[j].value
        if symbol == "/" and not b:
            return self._judged(faults.division_by_zero())
        table[j] = step = combine(symbol, table[i], table[j])
        if not rules.allows(step.value):
            return self._judged(faults.forbidden_step(a, symbol, b, step.value))
        del table[i]
        return self._moved((i, symbol, j), tuple(table), step_text(step))

    def _typed(self, text: str, budget: search.Budget) -> "Round":
        try:
            answer = read_answer(text)
        except InputError:
            return self._judged(mark(text, self.puzzle, budget))
        # A whole answer is welcome at any point. Anything else carries on from the table.
        afresh = Work(answer, self.puzzle, self.puzzle.numbers)
        verdict = afresh.verdict()
        if verdict:
            return self._moved(text, tuple(afresh.trees(Round(self.puzzle).table)), "")
        work = Work(answer, self.puzzle, [tree.value for tree in self.table])
        fault = work.fault()
        if fault is not None:
            meant_afresh = fault.reason == "wrong-numbers" != verdict.reason
            return self._judged(verdict if meant_afresh else fault)
        moved = self._moved(text, tuple(work.trees(self.table)), "")
        if moved.outcome == "won":
            return moved
        if len(work.table) in (1, len(self.table)):
            return self._judged(work.verdict())
        if any(NEGATE in calculation for calculation in work.calculations):
            return self._judged(faults.forbidden_sign())
        return moved

    def _moved(self, move: Move, table: Table, message: str) -> "Round":
        moved = replace(self, history=(*self.history, (move, table)), rung=0)
        if moved.solution:
            return moved._judged(correct())
        if len(table) == 1:
            return moved._judged(faults.missed_target(table[0].value, self.puzzle.target))
        return moved._saying(message)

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
