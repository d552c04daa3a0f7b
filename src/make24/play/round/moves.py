"""A round as plain data. Saved progress, attempts, duels and rooms all store this one record.

A record holds moves and no values, so whoever reads it plays the moves again under the rules.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.characters import without_surrogates
from make24.play.round.fields import is_count, read_fields
from make24.play.round.state import MOST_MOVES, Move, Purchase, Round

MOST_TYPED = 1000
OUTCOMES = ("playing", "won", "declared", "skipped")

_MOST_WINS, _MOST_PURCHASES = 100, 20
_MOST_REFUSED = 3
_SECONDS_FOR_AN_ATTEMPT = 2


@dataclass
class RoundRecord:
    moves: list[Move] = field(default_factory=list)
    attempt: list[Move] = field(default_factory=list)  # the latest move, if it moved no card
    earlier_wins: list[list[Move]] = field(default_factory=list)
    outcome: str = "playing"
    declared: int = 0
    rungs: dict[str, int] = field(default_factory=dict)  # the hints taken at each position
    purchases: list[list[Any]] = field(default_factory=list)  # each hint: its rung, then the moves
    hints: int = 0
    mistakes: int = 0
    revealed: bool = False
    practice: bool = False

    @classmethod
    def read(cls, stored: object, damage: list[str] | None = None) -> Self:
        """Whatever is no move is left out."""
        record = read_fields(cls(), stored, damage)
        record.moves, record.attempt = read_moves(record.moves), read_moves(record.attempt)[:1]
        record.earlier_wins = list(map(read_moves, record.earlier_wins[:_MOST_WINS]))
        record.rungs = {key: rung for key, rung in record.rungs.items() if is_count(rung)}
        record.purchases = [
            [each[0], *read_moves(each[1:])]
            for each in record.purchases[-_MOST_PURCHASES:]
            if isinstance(each, list) and each and is_count(each[0])
        ]
        return record

    def keep(self, state: Round) -> None:
        self.moves, self.attempt = state.moves, [state.attempt] if state.attempt else []
        self.earlier_wins = [win.moves for win in state.earlier_wins]
        self.outcome, self.declared = state.outcome, state.declared or 0
        self.rungs, self.hints, self.mistakes = dict(state.rungs), state.hints, state.mistakes
        self.purchases = [
            [rung, *(move for move, _after in history)] for history, rung in state.purchases
        ]
        self.revealed, self.practice = state.revealed, state.practice

    def replay(self, puzzle: Puzzle, budget: Budget) -> Round:
        state = Round(puzzle)
        for moves in self.earlier_wins:
            state = _play_all(state, moves, budget).again()
        # What a move offers to pay depends on these, so they are in place before the moves.
        state = state.changed(
            rungs=self.rungs, hints=self.hints, revealed=self.revealed, practice=self.practice
        )
        purchases = (
            Purchase(_play_all(state, moves, budget).history, rung)
            for rung, *moves in self.purchases
        )
        state = _play_all(state.changed(purchases=tuple(purchases)), self.moves, budget)
        if self.attempt:
            state = _play_all(state, self.attempt, budget.at_most(_SECONDS_FOR_AN_ATTEMPT))
        state = state.changed(mistakes=self.mistakes)
        match self.outcome:
            case "declared":
                return state.declare(self.declared)
            case "skipped":
                return state.skip()
            case "won":
                return state.changed(outcome="won")
        return state


def _play_all(state: Round, moves: list[Move], budget: Budget) -> Round:
    """In a true record, only the last move can have been refused. So junk is soon passed over."""
    refused = 0
    for number, move in enumerate(moves, 1):
        if state.outcome != "playing" or (refused == _MOST_REFUSED and number < len(moves)):
            continue
        budget.check()
        before = state
        with suppress(InputError):
            state = state.play(move, budget)
        if state.history is before.history:
            refused += 1
    return state


def read_move(move: object) -> Move:
    match move:
        case str():
            return without_surrogates(move[:MOST_TYPED])
        case [int() as first]:
            return (first,)
        case [int() as first, str() as symbol]:
            return first, without_surrogates(symbol)
        case [int() as first, str() as symbol, int() as second]:
            return first, without_surrogates(symbol), second
    raise InputError("That is no move.")


def read_moves(moves: object) -> list[Move]:
    found = []
    for move in moves[: MOST_MOVES + 1] if isinstance(moves, list) else ():
        with suppress(InputError):
            found.append(read_move(move))
    return found
