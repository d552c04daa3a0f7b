"""The one place where answers are judged and counted, for every source, output and front end."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice

from make24.engine.analysis.reports import Report
from make24.engine.model.batches import Mapper
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, printable_text
from make24.grading.columns.questions import Question
from make24.grading.columns.roles import holds_replies
from make24.grading.doubt import MOST_EXAMPLES, SUSPECT, Example, doubt_about
from make24.grading.judge import Judge, Judgement, Task
from make24.grading.replies.verdicts import BAD_ROW
from make24.grading.tables.cells import Row
from make24.language import _
from make24.teaching.marks import Mark, Marks
from make24.teaching.reading.class_doubt import doubt_about_class, doubt_about_versions
from make24.teaching.reading.sources import Item, Source
from make24.teaching.reading.summary import Summary, summary_of_class

Batch = list[tuple[Item, Judgement]]

# A class is small, and its batches are too, so that its time limit is looked at often.
_BATCH_ROWS, _CLASS_BATCH_ROWS, _BATCH_CHARACTERS = 2000, 50, 1 << 22
_MOST_ROWS_NAMED = 100


class Marking:
    """One pass over a source. `batches` streams it, and `class_marks` keeps it all."""

    def __init__(
        self, source: Source, judge: Judge, run: Mapper = map, by: tuple[str, ...] = (),
        ks: tuple[int, ...] = (),
    ) -> None:  # fmt: skip
        if ks and source.is_class:
            raise InputError(_("pass@k is for a model's replies, not for a class."))
        self.source, self._judge, self._run, self._by = source, judge, run, by
        self.notes: list[str] = []  # on the rows so far that could not be marked
        self.are_replies = bool(source.files and holds_replies(source.files.roles.answer or ""))
        self._summary = Summary(() if source.is_class else by, ks, are_pupils=not self.are_replies)
        self._examples: list[Example] = []

    def batches(
        self, items: Iterable[Item] | None = None, size: int = _BATCH_ROWS
    ) -> Iterator[Batch]:
        """In order. Each is counted before it is given."""
        items = self.source.items() if items is None else items
        for batch in _judge_in_batches(items, self._judge, self._run, size):
            summary = self._summary
            for item, (puzzle, verdicts) in batch:
                if item.is_counted:
                    group = summary.group_of(item.record.row) if self._by else None
                    summary.count(group, puzzle, verdicts)
                if verdicts[0]["reason"] == BAD_ROW:
                    self._note(item.record.about(verdicts[0]["message"]))
            if not summary.reasons.keys().isdisjoint(SUSPECT):
                self._examples += islice(_suspects(batch), MOST_EXAMPLES - len(self._examples))
            self._summary.check_columns()
            yield batch
        self._summary.check_samples()

    def _note(self, note: str) -> None:
        if len(self.notes) < _MOST_ROWS_NAMED:
            self.notes.append(note)
        elif len(self.notes) == _MOST_ROWS_NAMED:
            self.notes.append(_("There are more bad rows. With -o, each is marked in the output."))

    def doubt(self) -> str:
        """Why the score so far may be a misreading, or nothing."""
        return doubt_about(self._summary.reasons, self._examples)

    def report(self) -> Report:
        """Once the batches have been taken."""
        errors = {} if self.source.errors is None else {"errors": self.source.errors}
        return self._summary.report() | {"doubt": self.doubt() or None} | errors

    def class_marks(self, budget: Budget, most: int | None = None) -> Marks:
        """Every answer, with its pupil and its question."""
        items = list(islice(budget.watching(self.source.items()), most and most + 1))
        if most and sum(len(item.task.answers) for item in items) > most:
            message = _(
                "The page marks at most {limit} answers. Split the file, and mark each part."
            )
            raise InputError(message.format(limit=most))
        judged = list(chain.from_iterable(self.batches(budget.watching(items), _CLASS_BATCH_ROWS)))
        marks = self._arrange(judged)
        if not marks.marks:
            raise InputError(_("The file has no answers below its headings."))
        if self.source.collector is None:  # hand-ins cannot have been misread
            return marks._replace(doubt=doubt_about_versions(marks, self.source.code, budget))
        if not self.source.is_class:
            return marks._replace(doubt=self.doubt())
        return marks._replace(doubt=doubt_about_class(marks, self.source.collector, budget))

    def _arrange(self, judged: Batch) -> Marks:
        collector, cells_of = self.source.collector, cache(_question_cells)
        found, totals = list[Mark](), list[str]()
        for item, (_puzzle, verdicts) in judged:
            if item.answer:
                found.append(
                    Mark(item.answer, verdicts[0], cells_of(item.answer.question), item.is_counted)
                )
            elif collector and item.is_counted:
                for place, verdict in enumerate(verdicts):
                    answer = collector.answer_in(item.record)
                    if item.task.are_replies:
                        answer = answer._replace(cell=item.task.answers[place])
                    found.append(Mark(answer, verdict, cells_of(answer.question), True))
            else:
                totals.append(item.record.about(verdicts[0]["message"]))
        is_wide = collector.is_wide if collector else True
        name_columns = collector.name_columns if collector else ["name"]
        marks = Marks(found, [], is_wide, name_columns, self.source.worksheet)
        left_out = _("{name} cannot be marked, and is left out of the total.")
        notes = [left_out.format(name=f'"{printable_text(name)}"') for name in marks.unmarked()]
        notes += self.source.notes() + totals
        notes += [
            m.answer.record.about(m.verdict["message"]) for m in marks.counted() if m.kind == "open"
        ]
        return marks._replace(notes=list(dict.fromkeys(notes)))

    def class_report(self, marks: Marks) -> Report:
        """The totals are those of `report`. The groups are pupils, unless columns were named."""
        report = self._summary.report(estimates=False)
        if self.source.is_class or not self._by:
            report |= {
                "by": summary_of_class(marks, self._by).report(estimates=False).get("by", {})
            }
        if hinted := Counter(str(mark.answer.pupil) for mark in marks.marks if mark.is_hinted):
            report["hinted"] = dict(hinted)
        return report | {
            "doubt": marks.doubt or None,
            "notes": marks.notes,
            "unmarked": marks.unmarked(),
            "worksheet": marks.worksheet and marks.worksheet.name,
        }


def _judge_in_batches(
    items: Iterable[Item], judge: Judge, run: Mapper, size: int
) -> Iterator[Batch]:
    waiting: deque[list[Item]] = deque()  # whole rows stay here; workers get only their tasks

    def tasks() -> Iterator[list[Task]]:
        batch: list[Item] = []
        characters = 0
        for item in items:
            batch.append(item)
            if item.answer is None:
                characters += item.record.size or len(str(item.task.answers))
            if len(batch) == size or characters > _BATCH_CHARACTERS:
                waiting.append(batch)
                yield [each.task for each in batch]
                batch, characters = [], 0
        waiting.append(batch)
        yield [each.task for each in batch]

    for judgements in run(judge, tasks()):
        yield list(zip(waiting.popleft(), judgements, strict=True))


def _suspects(batch: Batch) -> Iterator[Example]:
    for (record, task, is_counted, _answer), (_puzzle, verdicts) in batch:
        for cell, verdict in zip(task.answers, verdicts, strict=True):
            if verdict["reason"] in SUSPECT and is_counted:
                yield Example(record, cell, verdict, record.roles.answer if record.roles else "")


def _question_cells(question: Question | str) -> Row:
    return {} if isinstance(question, str) else question.row()
