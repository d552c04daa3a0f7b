"""The reward for a reply. Nothing but a real attempt earns a part of it."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from make24.checking.verdict import Verdict
from make24.checking.work import follow
from make24.grading.replies import Found, ReplyFormat, is_quoted, reply_text
from make24.grading.verdicts import answer_in, grade_found
from make24.model.errors import InputError
from make24.model.numbers import magnitude
from make24.model.position import Position
from make24.model.puzzle import Puzzle
from make24.notation.answers import Answer, read_answer
from make24.notation.postfix import Numeral
from make24.search import Budget

_SECONDS = 10
_ILL_FORMED = ("unreadable", "forbidden-operator")


class Scoring(NamedTuple):
    reply_format: ReplyFormat
    format_score: float
    closeness: float

    def scored(self, reply: object, puzzle: Puzzle) -> tuple[float, Verdict]:
        text = reply_text(reply)
        found = answer_in(text, self.reply_format)
        verdict = grade_found(found, puzzle, Budget(_SECONDS))
        if verdict or isinstance(found, str) or not (self.format_score or self.closeness):
            return float(bool(verdict)), verdict
        is_void = verdict.reason in _ILL_FORMED or is_quoted(text)
        return 0.0 if is_void else self._partial(found, puzzle, verdict), verdict

    def _partial(self, found: Found, puzzle: Puzzle, verdict: Verdict) -> float:
        try:
            answer = read_answer(found.answer, puzzle)
        except InputError:  # it says that there is no solution
            return 0.0 if self.reply_format.plain else self.format_score
        if not _is_attempt(answer, puzzle):
            return 0.0
        if self.closeness > self.format_score and verdict.reason == "wrong-value":
            # It was worked out in time just now, so it needs no limit.
            work = follow(answer, Position.dealt(puzzle), Budget())
            made = work.position.latest
            if made and work.fault() is None and work.bare_verdict().reason == "wrong-value":
                nearness = float(1 / (1 + magnitude(Fraction(made.value - puzzle.target))))
                return self.format_score + (self.closeness - self.format_score) * nearness
        return self.format_score


def _is_attempt(answer: Answer, puzzle: Puzzle) -> bool:
    """A calculation with at least two of the cards."""
    items = [item for chain in answer.lines for side in chain if len(side) > 1 for item in side]
    numerals = [item for item in items if isinstance(item, Numeral)]
    used = Counter(numeral.value for numeral in numerals)
    if {"join", "decimal"} & set(puzzle.rules.allow):
        used |= Counter(int(c) for numeral in numerals for c in numeral.text if c.isdecimal())
    # A fraction among the cards is written as two numbers.
    parts = [part for card in puzzle.numbers for part in {magnitude(card), abs(card.numerator)}]
    return (used & Counter(parts)).total() >= min(len(puzzle.numbers), 2)
