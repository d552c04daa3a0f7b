"""Grading rows that hold their own puzzles, in one pass. They are never all in memory."""

from collections.abc import Iterator
from typing import NotRequired, cast

from make24.engine.checking.verdict import Verdict
from make24.engine.model.batches import Mapper
from make24.engine.model.errors import quoted
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.columns.roles import holds_replies
from make24.grading.columns.total_rows import total_message
from make24.grading.doubt import MOST_EXAMPLES, SUSPECT, Example, doubt_about
from make24.grading.judge import Judge, Task
from make24.grading.other_columns import check_replies, check_target
from make24.grading.replies.verdicts import BAD_ROW
from make24.grading.row_tasks import task_of
from make24.grading.tables.reading import Record
from make24.grading.totals import GradeReport, label_of
from make24.language import _, sentences
from make24.research.evaluation.groups import Groups
from make24.research.evaluation.runs import Runs
from make24.research.evaluation.summary import MOST_COMPARED, Difference, Summary

_BATCH_ROWS, _MOST_ROWS_NAMED = 2000, 100

GradedRows = list[tuple[Record, list[Verdict]]]


class EvaluationReport(GradeReport):
    differences: NotRequired[list[Difference]]
    complete: NotRequired[bool]  # only Inspect's logs say


class Evaluation:
    """Each row is accounted for, unless it sums up the others or repeats a sample."""

    def __init__(
        self, files: AnswerFiles, judge: Judge, by: tuple[str, ...], ks: tuple[int, ...]
    ) -> None:
        files.check_hands(judge.defaults)
        check_replies(files)
        check_target(files, judge)
        self.are_replies = holds_replies(files.roles.answer or "")
        self.notes: list[str] = []  # on the rows so far that could not be graded
        self.groups = Groups(by, files, judge.timeout, are_pupils=not self.are_replies)
        self._files, self._runs = files, Runs(files)
        self._judge, self._summary = judge, Summary(ks)
        self._examples: list[Example] = []
        self._cut_short = 0  # replies that stopped before any answer
        self._total_row = Task(total_message())

    def batches(self, run: Mapper) -> Iterator[GradedRows]:
        """In order. Each is counted before it is given."""
        groups, summary = self.groups, self._summary
        for batch in self._judge.in_batches(self._tasks(), run, _BATCH_ROWS):
            rows = []
            for (record, task, _size), (puzzle, verdicts) in batch:
                rows.append((record, verdicts))
                if task is not self._total_row:
                    group = groups.group_of(record, puzzle, verdicts)
                    if group is not None:
                        cut = _cut_off(task) if task.endings else 0
                        summary.count(group, puzzle, verdicts, cut)
                if len(verdicts) > 1 or verdicts[0].reason in SUSPECT:
                    self._note(record, task, verdicts)
            if summary.groups:
                groups.by_columns.check_columns()
            yield rows
        for group, reasons in groups.unnamed():
            summary.count_ungraded(group, reasons)
        summary.finish(groups.final_names(summary.groups))

    def _tasks(self) -> Iterator[tuple[Record, Task, int]]:
        defaults, roles = self._judge.defaults, self._files.roles
        answer, hand = roles.answer or "", set(roles.hand)
        for record in self._runs.records():
            if record.roles is None and answer not in record.row and record.row.keys() >= hand:
                record = record._replace(
                    fault=_("The row has no {name}.").format(name=quoted(answer))
                )
            task = task_of(record, defaults) or self._total_row
            yield record, task, record.size or len(str(task.answers))

    def _note(self, record: Record, task: Task, verdicts: list[Verdict]) -> None:
        if verdicts[0].reason == BAD_ROW and len(self.notes) <= _MOST_ROWS_NAMED:
            last = _("There are more bad rows. With -o, each is marked in the output.")
            is_last = len(self.notes) == _MOST_ROWS_NAMED
            self.notes.append(last if is_last else record.about(verdicts[0].message))
        if task is self._total_row:
            return
        for place, verdict in enumerate(verdicts):
            if verdict.reason == "unreadable" and task.endings and task.endings[place].is_cut:
                self._cut_short += 1
            elif verdict.reason in SUSPECT and len(self._examples) < MOST_EXAMPLES:
                column = record.roles.answer if record.roles else ""
                self._examples.append(Example(record, task.answers[place], verdict, column))

    def doubt(self) -> str:
        """Why the score may mislead, or nothing."""
        reasons = self._summary.reasons()
        # A reply that was cut off has no answer to read, so it is no sign of a misreading.
        reasons.update({"unreadable": -self._cut_short, "truncated": self._cut_short})
        misreading = doubt_about(reasons, self._examples)
        return sentences(*self._runs.incomplete(), misreading)

    def report(self) -> EvaluationReport:
        """Once the batches have been taken."""
        summary = self._summary
        report = cast(EvaluationReport, summary.totals())
        report["doubt"] = self.doubt() or None
        if self._files.logs:
            report["complete"] = not self._runs.incomplete()
        if self.groups.are_shown:
            groups = self.groups.in_order(summary.groups)
            report["by"] = {label_of(group): summary.group_totals(group) for group in groups}
            report["differences"] = summary.differences()
        return report

    def closing_notes(self) -> list[str]:
        """On how the rows were counted."""
        notes, models = [], len(self.groups.models)
        if repeated := self._runs.repeated:
            message = _("Rows that repeat a sample, as a retry's do, count once: {count}.")
            notes.append(message.format(count=repeated))
        if self._runs.count > max(len(self._summary.groups), models):
            message = _("These figures pool {count} runs. To part them, group by file.")
            notes.append(message.format(count=self._runs.count))
        if self.are_replies and len(self._summary.groups) > MOST_COMPARED:
            message = _("Differences are worked out for at most {limit} groups.")
            notes.append(message.format(limit=MOST_COMPARED))
        return notes


def _cut_off(task: Task) -> int:
    return sum(ending.is_cut and not ending.error for ending in task.endings)
