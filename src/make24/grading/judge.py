"""The verdict on one answer of a file, whether it is a model's, a pupil's or a hand-in's."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from make24.engine.analysis.reports import verdict_report
from make24.engine.checking import faults
from make24.engine.checking.shortcut import quick_verdict
from make24.engine.checking.verdict import Verdict
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.claims import is_no_answer
from make24.engine.notation.spec import PuzzleSpec
from make24.grading.columns.rows import Defaults, read_cells, refuse_date
from make24.grading.replies.final_answer import ReplyFormat, short_answer
from make24.grading.replies.verdicts import BAD_ROW, BLANK, grade_cell, grade_reply
from make24.grading.tables.cells import Row
from make24.language import _
from make24.play.round.state import Round

_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class Task(NamedTuple):
    """What there is to judge in one row, or in one cell of a pupil's row."""

    puzzle: PuzzleSpec | Puzzle | str  # or why there is none
    answers: Sequence[object] = (None,)  # several, if they are samples
    are_replies: bool = False  # a model's, and not a pupil's


# What the rows of one puzzle have in common, or None for a bad row; and a verdict for each sample.
Judgement = tuple[Hashable, list[Row]]


@dataclass(frozen=True)
class Judge:
    """It can be sent to another process."""

    defaults: Defaults
    reply_format: ReplyFormat
    timeout: float

    def __call__(self, tasks: list[Task]) -> list[Judgement]:
        return list(map(self._judge, tasks))

    def _judge(self, task: Task) -> Judgement:
        cells, answers, are_replies = task
        if type(state := answers[0]) is Round:  # a hand-in, which no estimate groups by puzzle
            return None, [verdict_report(_verdict_on_round(state))]
        if isinstance(cells, str):
            return None, [verdict_report(Verdict(BAD_ROW, cells))]
        try:
            puzzle = cells if isinstance(cells, Puzzle) else read_cells(cells, *self.defaults)
            if type(answers[0]) is not str:
                refuse_date(answers[0])
        except InputError as error:
            return None, [verdict_report(Verdict(BAD_ROW, str(error)))] * len(answers)
        verdicts = []
        for answer in answers:
            verdicts.append(verdict_report(self._verdict(answer, puzzle, are_replies)))
        rules = puzzle.rules
        return (rules.name, rules.operators, rules.allow, rules.in_order, puzzle.identity), verdicts

    def _verdict(self, answer: object, puzzle: Puzzle, is_reply: bool) -> Verdict:
        # Most replies need neither a clock nor the full reader.
        is_usual = is_reply and not (self.reply_format.plain or self.reply_format.thinking)
        if is_usual and (quick := quick_verdict(short_answer(answer), puzzle)) is not None:
            return quick
        if not is_reply and is_no_answer(answer):
            return _blank()
        if is_reply or any(self.reply_format):
            verdict = grade_reply(answer, puzzle, Budget(self.timeout), self.reply_format)
        else:
            verdict = grade_cell(answer, puzzle, self.timeout)
        if verdict.reason == "unreadable" and _STRAY_BYTE.search(str(answer)):
            return Verdict(BAD_ROW, _("The row is cut short, or is in another encoding."))
        return verdict


def _verdict_on_round(state: Round) -> Verdict:
    """The one that the pupil saw on the board, or else what is missing."""
    verdict = faults.unfinished(state.position) if state.verdict is None else state.verdict
    return _blank() if verdict is None else verdict


def _blank() -> Verdict:
    return Verdict(BLANK, _("No answer was given."))
