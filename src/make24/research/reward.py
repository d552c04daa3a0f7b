"""The reward for a reply. Nothing but a real attempt earns a part of it."""

from fractions import Fraction
from typing import NamedTuple

from make24.engine.checking.verdict import Verdict
from make24.engine.checking.work import follow
from make24.engine.model.errors import InputError
from make24.engine.model.numbers import magnitude
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.answers import read_answer
from make24.engine.search import Budget
from make24.grading.replies.attempts import is_attempt
from make24.grading.replies.final_answer import Found, ReplyFormat, is_quoted
from make24.grading.replies.prompts import opens_thought
from make24.grading.replies.responses import reply_text
from make24.grading.replies.verdicts import answer_in, grade_found

_SECONDS = 10
_ILL_FORMED = ("unreadable", "forbidden-operator")


class RewardScale(NamedTuple):
    reply_format: ReplyFormat
    format_score: float
    closeness: float

    def score(self, reply: object, puzzle: Puzzle, prompt: object) -> tuple[float, Verdict]:
        wanted = self.reply_format
        if prompt is not None and opens_thought(prompt):
            wanted = wanted._replace(thinking=True)
        found = answer_in(reply, wanted)
        verdict = grade_found(found, puzzle, Budget(_SECONDS))
        if verdict or isinstance(found, str) or not (self.format_score or self.closeness):
            return float(bool(verdict)), verdict
        is_void = verdict.reason in _ILL_FORMED or is_quoted(reply_text(reply))
        return 0.0 if is_void else self._partial(found, puzzle, verdict), verdict

    def _partial(self, found: Found, puzzle: Puzzle, verdict: Verdict) -> float:
        try:
            answer = read_answer(found.answer, puzzle)
        except InputError:  # it says that there is no solution
            return 0.0 if self.reply_format.plain else self.format_score
        if not is_attempt(answer, puzzle):
            return 0.0
        if self.closeness > self.format_score and verdict.reason == "wrong-value":
            # It was worked out in time just now, so it needs no limit.
            work = follow(answer, Position.dealt(puzzle), Budget())
            made = work.position.latest
            if made and work.fault() is None and work.bare_verdict().reason == "wrong-value":
                nearness = float(1 / (1 + magnitude(Fraction(made.value - puzzle.target))))
                return self.format_score + (self.closeness - self.format_score) * nearness
        return self.format_score
