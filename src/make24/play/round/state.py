"""One round of the game, for the terminal and the browser alike. Each move gives a new Round."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from make24.engine import search
from make24.engine.analysis.hints import RUNGS
from make24.engine.analysis.sameness import idea_key
from make24.engine.checking import faults
from make24.engine.checking.shortcut import quick_step
from make24.engine.checking.verdict import Verdict, correct
from make24.engine.checking.work import Work, follow
from make24.engine.model.errors import InputError
from make24.engine.model.expression import Expression, Step, Unary, steps
from make24.engine.model.numbers import Number, magnitude
from make24.engine.model.operators import NEGATE, OPERATORS
from make24.engine.model.position import Position
from make24.engine.model.presets import Scoring, preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Fault
from make24.engine.notation.answers import Answer, read_answer
from make24.engine.notation.claims import claims_no_solution
from make24.engine.notation.writing import step_text, unicode_number
from make24.grading.replies.verdicts import check_answer
from make24.language import _, sentences
from make24.play.round.coaching import Coaching, coaching, first_dead_end, hints_in_sight, key_of

# Typed work; the places of one or two values, with an operator after the first; or one place alone.
Move = str | tuple[int, str, int] | tuple[int, str] | tuple[int]

NO_SOLUTION = "no solution"
MOST_MOVES = 40


History = tuple[tuple[Move, Position], ...]


class Purchase(NamedTuple):
    """A hint that was taken, and where."""

    history: History
    rung: int


@dataclass(frozen=True)
class Round:
    puzzle: Puzzle
    history: History = ()
    outcome: str = "playing"  # or "won", "declared" or "skipped"
    rungs: Mapping[str, int] = field(default_factory=dict)  # hints taken, by position
    purchases: tuple[Purchase, ...] = ()
    hints: int = 0
    mistakes: int = 0
    revealed: bool = False
    practice: bool = False  # the player has met the hand before
    declared: int | None = None  # a place on the table
    earlier_wins: tuple["Round", ...] = ()  # of the same puzzle, while hunting for other ideas
    # About the latest action only. The tone is "plain", "good", "bad" or "hint".
    message: str = ""
    tone: str = "plain"
    attempt: Move | None = None  # if it was judged and moved no card
    verdict: Verdict | None = None  # if it was judged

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
    def scoring(self) -> Scoring:
        return preset_of(self.puzzle.rules).scoring

    @property
    def counts(self) -> bool:
        """Whether the score and the streak depend on this round."""
        return not (self.practice or self.earlier_wins)

    def worth(self, value: Number) -> int:
        """The points for ending on this value."""
        scoring, distance = self.scoring, magnitude(value - self.puzzle.target)
        full = next((p for most, p in ((0, scoring.full), *scoring.near) if distance <= most), 0)
        lost = scoring.hint * self.hints + scoring.mistake * self.mistakes
        return max(full - lost, scoring.least) if full and self.counts and not self.revealed else 0

    @property
    def points(self) -> int:
        if self.declared is not None:
            return self.worth(self.table[self.declared].value)
        return self.worth(self.puzzle.target) if self.outcome == "won" else 0

    @property
    def nearest(self) -> int:
        """The place of the value that is best to declare."""
        distances = [magnitude(value - self.puzzle.target) for value in self.position.values]
        return distances.index(min(distances))

    @property
    def written(self) -> str:
        """The player's work as an answer in writing."""
        if self.solution:
            return str(self.solution)
        if isinstance(self.attempt, str) and claims_no_solution(self.attempt):
            return self.attempt  # it is about the hand as dealt, whatever was tried before
        done = [step_text(step) for tree in self.table for step in steps(tree)]
        if isinstance(self.attempt, tuple):
            return "; ".join([*done, " ".join(map(self._tap_text, self.attempt))])
        return "; ".join([*done, self.attempt] if self.attempt else done)

    def _tap_text(self, item: object) -> str:
        if isinstance(item, int):
            return unicode_number(self.table[item].value)
        return OPERATORS[str(item)].unicode if item in OPERATORS else str(item)

    def play(self, move: Move, budget: search.Budget) -> "Round":
        if len(self.history) >= MOST_MOVES:
            return self._with_message(_("That is a great many steps. Undo some."))
        after = self._play_typed(move, budget) if isinstance(move, str) else self._play_taps(move)
        if after.history is not self.history:
            return after
        # The same wrong move twice in a row is a double tap, and one mistake.
        mistakes = self.mistakes if move == self.attempt else after.mistakes
        return after.changed(attempt=move, mistakes=mistakes)

    def undo(self) -> "Round":
        if not self.history:
            return self._with_message(_("There is nothing to undo."))
        return self.changed(history=self.history[:-1])._with_message("")

    def declare(self, place: int) -> "Round":
        """Ends the round on a value that may only be near the target."""
        if not self.scoring.near or place not in range(len(self.table)):
            return self._with_message(_("Only the target itself counts in this game."))
        if self.position.would_win(self.table[place]):
            return self._play_taps((place,))
        ended = self.changed(outcome="declared", declared=place)
        return ended._with_message(
            self._distance(self.table[place].value), "good" if ended.points else "plain"
        )

    def skip(self) -> "Round":
        return self.changed(outcome="skipped")._with_message(_("Skipped."))

    @property
    def rung(self) -> int:
        return self.rungs.get(key_of(self.position), 0)

    def _positions(self, history: History) -> list[Position]:
        return [Position.dealt(self.puzzle), *(after for _move, after in history)]

    def _bought(self, budget: search.Budget) -> dict[str, Position]:
        """The words of each hint that was taken, in order, with the position that it was for."""
        bought: dict[str, Position] = {}
        found = frozenset(self._ideas_found())
        for history, rung in self.purchases:
            positions = self._positions(history)
            rungs = {**self.rungs, key_of(positions[-1]): rung}
            for text in coaching(positions, rungs, found, budget).hints[-1:]:
                bought.setdefault(text, positions[-1])
        return bought

    def coaching(self, budget: search.Budget) -> Coaching:
        """What applies to the present position."""
        positions, found = self._positions(self.history), frozenset(self._ideas_found())
        here, bought = key_of(self.position), self._bought(budget)
        known = [text for text, at in bought.items() if key_of(at) != here]
        now = coaching(positions, self.rungs, found, budget, known)
        return now._replace(in_sight=hints_in_sight(bought, now.hints))

    @property
    def is_stuck(self) -> bool:
        """Whether one value is left, and nothing can be done with it."""
        return bool(self.history) and len(self.table) == 1 and not self._may_go_on

    def hint(self, budget: search.Budget) -> "Round":
        """Each is paid for once, however often the player comes back to its position."""
        before = self.coaching(budget)
        after = self if before.is_over else self._buy_hint(before.rung + 1, budget)
        return after._with_message(after.coaching(budget).hints[-1], "hint")

    def _buy_hint(self, rung: int, budget: search.Budget) -> "Round":
        positions = self._positions(self.history)
        dead = first_dead_end(positions, frozenset(self._ideas_found()), budget)
        if dead < len(positions):
            # It is booked to the step that went wrong, so it holds for all that follows that step.
            rungs = {**self.rungs, key_of(positions[dead]): RUNGS - 1}
            return self.changed(rungs=rungs, hints=self.hints + 1)
        return self.changed(
            rungs={**self.rungs, key_of(self.position): rung},
            purchases=(*self.purchases, Purchase(self.history, rung)),
            hints=self.hints + 1,
            revealed=self.revealed or rung == RUNGS,
        )

    def go_back(self, budget: search.Budget) -> "Round":
        """Out of a dead end that a hint has named, or else by one step."""
        steps = self.coaching(budget).steps_back
        if not steps:
            return self.undo()
        return self.changed(history=self.history[:-steps])._with_message("")

    def again(self) -> "Round":
        """The same cards once more, to look for another idea. That earns no points."""
        is_new = self.solution and not self.repeats_an_idea()
        win = (Round(self.puzzle, self.history),) if is_new else ()
        return Round(self.puzzle, earlier_wins=self.earlier_wins + win)

    def repeats_an_idea(self) -> bool:
        return self.solution is not None and idea_key(self.solution) in self._ideas_found()

    def _ideas_found(self) -> set[str]:
        return {idea_key(win.solution) for win in self.earlier_wins if win.solution}

    @property
    def _may_go_on(self) -> bool:
        """Whether one value that is not the target can still lead to points."""
        has_unary = any(OPERATORS[symbol].arity == 1 for symbol in self.puzzle.rules.symbols)
        return bool(self.scoring.near) or has_unary

    def _play_taps(self, move: tuple[int, str, int] | tuple[int, str] | tuple[int]) -> "Round":
        places = [item for item in move if isinstance(item, int)]
        if len(set(places).intersection(range(len(self.table)))) < len(places):
            raise InputError(_("Pick two different cards."))
        if len(move) == 1:
            chosen = self.position.choose(*places)
            unfinished = faults.unfinished(chosen)
            return (
                self._advance(move, chosen)
                if unfinished is None
                else self._with_verdict(unfinished)
            )
        after = self.position.play(move[1], *places)
        if isinstance(after, Fault):
            return self._with_verdict(faults.explained(after, self.puzzle))
        if after.trees == self.table and not after.solution:
            return self._with_message(_("That changes nothing."))
        return self._advance(move, after)

    def _play_typed(self, text: str, budget: search.Budget) -> "Round":
        quick = quick_step(text, self.position)
        if quick and (quick.solution or len(quick.trees) > 1):
            return self._advance(text, quick)
        return self._follow_work(text, budget)

    def _follow_work(self, text: str, budget: search.Budget) -> "Round":
        try:
            answer = read_answer(text, self.puzzle)
        except InputError:
            return self._with_verdict(check_answer(text, self.puzzle, budget))
        # A whole answer is welcome at any point. Anything else carries on from the table.
        afresh = follow(answer, Position.dealt(self.puzzle), budget)
        if verdict := afresh.verdict():
            return self._advance(text, afresh.position)
        work = follow(answer, self.position, budget) if self.history else afresh
        if self.scoring.near and work.fault() is not None and afresh.fault() is None:
            work = afresh
        if self.puzzle.rules.in_order and work.fault() is not None:
            work = self._with_earlier_lines(answer, budget) or work
        fault, after = work.fault(), work.position
        if fault is not None:
            meant_afresh = fault.reason == "wrong-numbers" and verdict.reason != "wrong-numbers"
            return self._with_verdict(verdict if meant_afresh else fault)
        if not after.solution:
            unmoved = sorted(after.values) == sorted(self.position.values)
            if unmoved and self.scoring.near and after.latest:
                return self._with_message(
                    self._remark(after, after.latest) or work.verdict().message
                )
            if unmoved or (len(after.trees) == 1 and not self._may_go_on):
                return self._with_verdict(work.verdict())
            signed = any(step.operator == NEGATE for tree in after.trees for step in steps(tree))
            if signed and NEGATE not in self.puzzle.rules.symbols:
                return self._with_verdict(faults.forbidden_operator(NEGATE, self.puzzle.rules))
        return self._advance(text, after)

    def _with_earlier_lines(self, answer: Answer, budget: search.Budget) -> Work | None:
        """In 2 2 2 1, only a later step shows which 2+2 was meant. None if no reading is sound."""
        lines, start = list(answer.lines), len(self.history)
        while start and isinstance(move := self.history[start - 1][0], str):
            lines[:0] = read_answer(move, self.puzzle).lines
            start -= 1
        position = self.history[start - 1][1] if start else Position.dealt(self.puzzle)
        work = follow(Answer(lines, answer.slash_is_bar, answer.denies), position, budget)
        return work if work.fault() is None and len(work.position.trees) < len(self.table) else None

    def _advance(self, move: Move, after: Position) -> "Round":
        moved, latest = self.changed(history=(*self.history, (move, after))), after.latest
        if after.solution or latest is None:
            return moved._with_verdict(correct())
        if len(after.trees) == 1 and not self._may_go_on:
            missed = moved._with_verdict(faults.missed_target(latest.value, self.puzzle))
            return missed.changed(message=sentences(missed.message, _undo_advice()))
        step = step_text(latest) if isinstance(latest, Step | Unary) else ""
        return moved._with_message(self._remark(after, latest) or step)

    def _remark(self, after: Position, latest: Expression) -> str:
        """For a step that could be taken for the end of the round."""
        if latest.value == self.puzzle.target:
            left = [tree.value for tree in after.trees if tree is not latest]
            message = _("That makes {target}, but you must still use {numbers}.")
            return message.format(target=unicode_number(latest.value), numbers=faults.listed(left))
        if points := self.worth(latest.value):
            offer = _("Declare it for {points} points, or keep going.").format(points=points)
            return sentences(self._distance(latest.value), offer)
        if len(after.trees) == 1:
            return faults.missed_target(latest.value, self.puzzle).message
        return ""

    def _distance(self, value: Number) -> str:
        distance = unicode_number(self.puzzle.written(magnitude(value - self.puzzle.target)))
        return _("{value} is {distance} away.").format(
            value=unicode_number(value), distance=distance
        )

    def _with_verdict(self, verdict: Verdict) -> "Round":
        judged = self.changed(message=verdict.message, attempt=None, verdict=verdict)
        if verdict:
            return judged.changed(outcome="won", tone="good")
        blameless = verdict.reason in ("unreadable", "unknown")
        return judged.changed(tone="bad", mistakes=self.mistakes + (0 if blameless else 1))

    def changed(self, **changes: object) -> "Round":
        """As dataclasses.replace, which would take most of the time of a move."""
        copy = object.__new__(Round)
        vars(copy).update(vars(self), **changes)
        return copy

    def _with_message(self, message: str, tone: str = "plain") -> "Round":
        return self.changed(message=message, tone=tone, attempt=None, verdict=None)


def _undo_advice() -> str:
    return _("Undo a step and try another way.")


@dataclass(frozen=True)
class Score:
    rounds: int = 0
    solved: int = 0
    points: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, finished: Round) -> "Score":
        if not finished.counts:
            return self
        streak = self.streak + 1 if finished.points else 0
        solved = self.solved + 1 if finished.outcome == "won" else self.solved
        points = self.points + finished.points
        return Score(self.rounds + 1, solved, points, streak, max(streak, self.best_streak))
