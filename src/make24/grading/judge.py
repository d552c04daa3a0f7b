"""The verdict on one answer of a file, whether it is a model's or a pupil's."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from make24.engine.checking.shortcut import quick_verdict
from make24.engine.checking.verdict import Verdict
from make24.engine.model.batches import Mapper
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, quoted
from make24.engine.model.numbers import Number
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.claims import is_no_answer
from make24.engine.notation.puzzles import read_rules
from make24.engine.notation.spec import PuzzleSpec
from make24.grading.columns.rows import Defaults, read_cells, refuse_date
from make24.grading.replies.endings import FINISHED, Ending
from make24.grading.replies.final_answer import ReplyFormat, short_answer
from make24.grading.replies.verdicts import BAD_ROW, BLANK, ERROR, grade_cell, grade_reply
from make24.language import _

T = TypeVar("T")

_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_BATCH_CHARACTERS = 1 << 22


class Task(NamedTuple):
    """What there is to judge in one row, or in one cell of a pupil's row."""

    puzzle: PuzzleSpec | Puzzle | str  # or why there is none
    answers: Sequence[object] = (None,)  # several, if they are samples
    are_replies: bool = False  # a model's, and not a pupil's
    thinking: bool = False  # their prompt opened a thought
    endings: Sequence[Ending] = ()  # one for each, unless all are whole

    def samples(self) -> Iterator["Task"]:
        for place, answer in enumerate(self.answers):
            yield self._replace(answers=[answer], endings=self.endings[place : place + 1])


# What the rows of one puzzle have in common, or None for a bad row; and a verdict for each sample.
PuzzleKey = tuple[str, str, tuple[str, ...], bool, tuple[Number, ...]]
Judgement = tuple[PuzzleKey | None, list[Verdict]]


@dataclass(frozen=True)
class Judge:
    """It can be sent to another process."""

    defaults: Defaults
    reply_format: ReplyFormat
    timeout: float

    def __call__(self, tasks: list[Task]) -> list[Judgement]:
        return list(map(self._judge, tasks))

    def in_batches(
        self, items: Iterable[tuple[T, Task, int]], run: Mapper, most: int
    ) -> Iterator[list[tuple[tuple[T, Task, int], Judgement]]]:
        """In order. An item is something of the caller's, its task, and its size in characters."""
        waiting = deque[list[tuple[T, Task, int]]]()  # workers get only the tasks

        def tasks() -> Iterator[list[Task]]:
            batch, characters = [], 0
            for item in items:
                batch.append(item)
                characters += item[2]
                if len(batch) == most or characters > _BATCH_CHARACTERS:
                    waiting.append(batch)
                    yield [task for _own, task, _size in batch]
                    batch, characters = [], 0
            waiting.append(batch)
            yield [task for _own, task, _size in batch]

        for judgements in run(self, tasks()):
            yield list(zip(waiting.popleft(), judgements, strict=True))

    def _judge(self, task: Task) -> Judgement:
        cells, answers, are_replies, thinking, endings = task
        try:
            if isinstance(cells, str):
                raise InputError(cells)
            puzzle = cells if isinstance(cells, Puzzle) else read_cells(cells, *self.defaults)
            if type(answers[0]) is not str:
                refuse_date(answers[0])
        except InputError as error:
            bad, endings = Verdict(BAD_ROW, str(error)), endings or [FINISHED] * len(answers)
            return None, [_failed(ending) if ending.error else bad for ending in endings]
        wanted = self.reply_format._replace(thinking=True) if thinking else self.reply_format
        if endings:
            pairs = zip(answers, endings, strict=True)
            verdicts = [self._ended(*pair, puzzle, are_replies, wanted) for pair in pairs]
        elif len(answers) == 1:  # as in most rows, and quicker without a loop
            verdicts = [self._verdict(answers[0], puzzle, are_replies, wanted)]
        else:
            verdicts = [self._verdict(each, puzzle, are_replies, wanted) for each in answers]
        rules = puzzle.rules
        return (rules.name, rules.operators, rules.allow, rules.in_order, puzzle.identity), verdicts

    def _ended(
        self, answer: object, ending: Ending, puzzle: Puzzle, is_reply: bool, wanted: ReplyFormat
    ) -> Verdict:
        if ending.error:
            return _failed(ending)
        if ending.is_cut:
            return self._verdict(answer, puzzle, True, wanted._replace(is_cut=True))
        return self._verdict(answer, puzzle, is_reply, wanted)

    def _verdict(
        self, answer: object, puzzle: Puzzle, is_reply: bool, wanted: ReplyFormat
    ) -> Verdict:
        # Most replies need neither a clock nor the full reader.
        is_usual = is_reply and not (wanted.plain or wanted.thinking)
        if is_usual and (quick := quick_verdict(short_answer(answer), puzzle)) is not None:
            return quick
        if not is_reply and is_no_answer(answer):
            return blank()
        if is_reply or any(wanted):
            verdict = grade_reply(answer, puzzle, Budget(self.timeout), wanted)
        else:
            verdict = grade_cell(answer, puzzle, self.timeout)
        if verdict.reason == "unreadable" and _STRAY_BYTE.search(str(answer)):
            return Verdict(BAD_ROW, _("The row is cut short, or is in another encoding."))
        return verdict


def puzzle_of_key(key: PuzzleKey) -> Puzzle:
    name, ops, allow, in_order, (target, *numbers) = key
    return Puzzle(tuple(numbers), target, read_rules(name, ops, allow, in_order))


def _failed(ending: Ending) -> Verdict:
    return Verdict(ERROR, _("The request failed: {cause}").format(cause=quoted(ending.error)))


def blank() -> Verdict:
    return Verdict(BLANK, _("No answer was given."))
