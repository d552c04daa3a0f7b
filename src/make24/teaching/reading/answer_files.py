"""From a file of a class's answers to a lesson."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import TypeVar

from make24.engine.checking.verdict import Verdict
from make24.engine.model.batches import Mapper
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, printable_text
from make24.grading.columns.answer_files import AnswerFiles
from make24.grading.columns.identity import name_advice
from make24.grading.columns.questions import Question, Worksheet
from make24.grading.columns.roles import holds_replies
from make24.grading.columns.rows import Defaults
from make24.grading.columns.total_rows import total_message
from make24.grading.judge import Judge, Task, blank
from make24.grading.other_columns import check_target
from make24.grading.replies.verdicts import BAD_ROW, ERROR
from make24.grading.row_tasks import task_of
from make24.grading.tables.reading import Record
from make24.language import _, sentences
from make24.teaching.lesson import TOTAL, Lesson, LessonQuestion, Mark, Origin, Paper, on_word
from make24.teaching.reading.answers import AnswerCell, Collector
from make24.teaching.reading.class_doubt import doubt_about_class
from make24.teaching.reading.other_worksheet import check_cards_used
from make24.teaching.reading.own_marks import marked_rows, points_possible, says_absent, word_of
from make24.teaching.reading.versions import GivenVersions
from make24.teaching.reading.writers import Writer

_BATCH_ROWS = 50  # few, so that the time limit is looked at often

_T = TypeVar("_T")
_Item = tuple[AnswerCell, Task, int]


def has_own_puzzles(files: AnswerFiles, worksheet: Worksheet | None) -> bool:
    """Whether each row holds one answer and its puzzle. Then it can be graded as a stream too."""
    return not (worksheet or files.roles.wide or files.roles.about)


def lesson_of_files(
    files: AnswerFiles, worksheet: Worksheet | None, judge: Judge, budget: Budget,
    run: Mapper = map, most: int | None = None, versions: GivenVersions | None = None,
) -> Lesson:  # fmt: skip
    """`most` is a limit on the answers."""
    if not worksheet:
        files.check_hands(judge.defaults)
        check_target(files, judge)
    records = files.identify(_at_most(budget.watching(files.records()), most))
    word, passed_over = word_of(records), list[str]()
    rows = list(marked_rows(records, word, passed_over)) if word else records
    collector = Collector(worksheet.questions if worksheet else None, judge.defaults, rows)
    if versions:
        collector.assume_versions(budget.watching(rows), versions, are_answers=not word)
    each_row_counts = has_own_puzzles(files, worksheet)
    if word == TOTAL:
        found = _on_word(collector.totals(rows, points_possible(records)))
    elif word:
        found = _on_word(collector.ticks(rows))
    else:
        found = (
            _rows(rows, collector, judge.defaults) if each_row_counts else _cells(rows, collector)
        )
    items = _at_most(budget.watching(found), most)
    if not items:
        raise InputError(_("The file has no answers below its headings."))
    collector.check_worksheet()
    own_question, marks = cache(LessonQuestion.of), dict[Writer, list[Mark]]()
    judged = _taken(items) if word else _judged(items, judge, budget, run)
    for order, (given, verdict) in enumerate(judged):
        question = None if isinstance(given.question, str) else own_question(given.question)
        origin = Origin(order, given.record, given.column, given.version, given.number)
        is_counted = each_row_counts or question is not None
        mark = Mark(question, given.cell, verdict, origin=origin, is_counted=is_counted)
        mark = mark._replace(answer=None, is_word=True) if word else mark
        marks.setdefault(given.writer, []).append(mark)
    asked = {given.question for given, *_task in items if isinstance(given.question, Question)}
    questions = worksheet.questions if worksheet else sorted(asked, key=lambda each: each[:2])
    lesson = Lesson.of(worksheet) if worksheet else Lesson("", [])
    lesson.questions = list(map(own_question, questions))
    lesson.papers = [collector.writers.paper(writer, own) for writer, own in marks.items()]
    lesson.notes = _notes(lesson, collector) + passed_over
    if word:
        for paper in lesson.papers:
            paper.word = word
        away = map(collector.writers.signature, filter(says_absent, records))
        lesson.absent = [Paper(n, n, [], school_ids=ids, group=group) for n, ids, group in away]
        lesson.notes.insert(0, _word_note(word))
        lesson.doubt = collector.doubt()
        return lesson
    if collector.finder:
        check_cards_used(lesson, collector.finder, budget)
    lesson.doubt = doubt_about_class(lesson, collector, budget)
    return lesson


def _word_note(word: str) -> str:
    if word == TOTAL:
        return _("These totals were taken on your word. They do not say which answers were right.")
    return _("These ticks and crosses were taken on your word. No answer was checked.")


def _judged(
    items: list[_Item], judge: Judge, budget: Budget, run: Mapper
) -> Iterator[tuple[AnswerCell, Verdict]]:
    batches = judge.in_batches(budget.watching(items), run, _BATCH_ROWS)
    for (given, _task, _size), (_puzzle, [verdict]) in chain.from_iterable(batches):
        yield given, Verdict(BAD_ROW, verdict.message) if verdict.reason == ERROR else verdict


def _on_word(cells: Iterable[AnswerCell]) -> Iterator[_Item]:
    """There is nothing to judge."""
    return ((given, Task(""), 0) for given in cells)


def _taken(items: list[_Item]) -> Iterator[tuple[AnswerCell, Verdict]]:
    for given, _task, _size in items:
        if isinstance(given.question, str):
            yield given, Verdict(BAD_ROW, given.question)
        else:
            yield given, blank() if given.cell is None else on_word(bool(given.cell))


def _at_most(answers: Iterable[_T], most: int | None) -> list[_T]:
    taken = list(islice(answers, most and most + 1))
    if most and len(taken) > most:
        message = _("The page marks at most {limit} answers. Split the file, and mark each part.")
        raise InputError(message.format(limit=most))
    return taken


def _rows(records: list[Record], collector: Collector, defaults: Defaults) -> Iterator[_Item]:
    """Each sample of a row is an answer of its own."""
    for record in records:
        if (task := task_of(record, defaults)) is None:
            collector.note(record, total_message())
            continue
        for sample in task.samples():
            given = collector.answer_in(record)
            given = given._replace(cell=sample.answers[0]) if task.are_replies else given
            yield given, sample, record.size


def _cells(records: list[Record], collector: Collector) -> Iterator[_Item]:
    for given in collector.answers(records):
        if isinstance(given.question, str):
            yield given, Task(given.question), 0
        else:
            are_replies = not given.record.roles.wide and holds_replies(given.column)
            yield given, Task(given.question.puzzle, [given.cell], are_replies), 0


def _notes(lesson: Lesson, collector: Collector) -> list[str]:
    left_out = _("{name} cannot be marked, and is left out of the total.")
    unmarked = (paper.label for paper in lesson.papers if not paper.total)
    notes = [left_out.format(name=f'"{printable_text(name)}"') for name in unmarked]
    if len(lesson.papers) > 1 and not any(paper.name for paper in lesson.papers):
        notes.append(sentences(_("No column was found for the pupils' names."), name_advice()))
    notes += collector.notes()
    notes += [
        mark.origin.record.about(mark.verdict.message)
        for mark in lesson.marks()
        if mark.origin and mark.is_counted and mark.kind == "open"
    ]
    return list(dict.fromkeys(notes))
