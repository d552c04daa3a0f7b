"""Grading rows that hold their own puzzles, in one pass. They are never all in memory."""

from collections.abc import Iterator
from typing import NotRequired, cast

from make24.engine.checking.verdict import Verdict
from make24.engine.model.batches import Mapper
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.columns.roles import holds_replies
from make24.grading.columns.total_rows import total_message
from make24.grading.doubt import MOST_EXAMPLES, SUSPECT, Example, doubt_about
from make24.grading.judge import Judge, Task
from make24.grading.replies.verdicts import BAD_ROW
from make24.grading.row_tasks import task_of
from make24.grading.tables.reading import Record
from make24.grading.totals import GradeReport, Grouping
from make24.language import _
from make24.research.evaluation.summary import Summary

_BATCH_ROWS, _MOST_ROWS_NAMED = 2000, 100

GradedRows = list[tuple[Record, list[Verdict]]]


class EvaluationReport(GradeReport):
    errors: NotRequired[int]


class Evaluation:
    """Each row counts, even if its cards cannot be read, unless it sums up the others."""

    def __init__(
        self, files: AnswerFiles, judge: Judge, by: tuple[str, ...], ks: tuple[int, ...]
    ) -> None:
        files.check_hands(judge.defaults)
        self.are_replies = holds_replies(files.roles.answer or "")
        self.notes: list[str] = []  # on the rows so far that could not be graded
        self.errors: int | None = None  # of an Inspect log: the samples that ended in one
        self._files, self._judge, self._summary = files, judge, Summary(ks)
        self._grouping = Grouping(by, are_pupils=not self.are_replies) if by else None
        self._examples: list[Example] = []
        self._total_row = Task(total_message())

    def batches(self, run: Mapper) -> Iterator[GradedRows]:
        """In order. Each is counted before it is given."""
        grouping, summary = self._grouping, self._summary
        for batch in self._judge.in_batches(self._tasks(), run, _BATCH_ROWS):
            rows = []
            for (record, task, _size), (puzzle, verdicts) in batch:
                rows.append((record, verdicts))
                if task is not self._total_row:
                    group = grouping.group_of(record.row) if grouping else None
                    summary.count(group, puzzle, verdicts)
                if len(verdicts) > 1 or verdicts[0].reason in SUSPECT:
                    self._note(record, task, verdicts)
            if grouping and summary.reasons:
                grouping.check_columns()
            yield rows
        summary.check_samples()

    def _tasks(self) -> Iterator[tuple[Record, Task, int]]:
        for record in self._files.records():
            if "epoch" in record.row and "metadata" in record.row:  # a sample in Inspect's log
                self.errors = (self.errors or 0) + bool(record.row.get("error"))
            task = task_of(record, self._judge.defaults) or self._total_row
            yield record, task, record.size or len(str(task.answers))

    def _note(self, record: Record, task: Task, verdicts: list[Verdict]) -> None:
        if verdicts[0].reason == BAD_ROW and len(self.notes) <= _MOST_ROWS_NAMED:
            last = _("There are more bad rows. With -o, each is marked in the output.")
            is_last = len(self.notes) == _MOST_ROWS_NAMED
            self.notes.append(last if is_last else record.about(verdicts[0].message))
        if task is not self._total_row and len(self._examples) < MOST_EXAMPLES:
            column = record.roles.answer if record.roles else ""
            for cell, verdict in zip(task.answers, verdicts, strict=True):
                if verdict.reason in SUSPECT:
                    self._examples.append(Example(record, cell, verdict, column))

    def doubt(self) -> str:
        """Why the score so far may be a misreading, or nothing."""
        return doubt_about(self._summary.reasons, self._examples)

    def report(self) -> EvaluationReport:
        """Once the batches have been taken."""
        report = cast(EvaluationReport, self._summary.totals())
        report["doubt"] = self.doubt() or None
        if self._grouping:
            report["by"] = self._summary.by_group()
        if self.errors is not None:
            report["errors"] = self.errors
        return report
