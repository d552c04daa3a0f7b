"""From a class's answers to its marks, with any doubt about them."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import chain, islice

from make24.grading.answer_files import AnswerFiles
from make24.grading.class_answers import Answer, Collector
from make24.grading.class_marks import Mark, Marks, PupilMarks
from make24.grading.class_questions import Finder
from make24.grading.columns import holds_replies
from make24.grading.doubt import MOST_EXAMPLES, SUSPECT, doubt_about, points_cause, with_example
from make24.grading.questions import Question, Worksheet
from make24.grading.stream import BLANK, Grader, Task, graded
from make24.grading.verdicts import grade_cell
from make24.language import _, sentences
from make24.model.batches import Mapper
from make24.model.budget import Budget
from make24.model.errors import InputError, printable_text, quoted
from make24.tables.cells import Row

_BATCH = 50
_MOST_PUPILS_NAMED = 5
_SECONDS_FOR_ANOTHER_VERSION = 0.1


def marked(
    files: AnswerFiles, worksheet: Worksheet | None, grader: Grader, run: Mapper,
    budget: Budget, most: int | None = None,
) -> Marks:  # fmt: skip
    if not worksheet:
        files.check_hands(grader)
    collector = Collector(worksheet.questions if worksheet else None, grader)
    answers = list(islice(budget.watching(collector.answers(files.records())), most and most + 1))
    if most and len(answers) > most:
        message = _("The page marks at most {limit} answers. Split the file, and mark each part.")
        raise InputError(message.format(limit=most))
    if not answers:
        raise InputError(_("The file has no answers below its headings."))
    stream = budget.watching((answer.record, _task(answer)) for answer in answers)
    results = chain.from_iterable(graded(stream, grader, run, _BATCH))
    cells_of = cache(_question_cells)
    found = [
        Mark(answer, verdicts[0], cells_of(answer.question))
        for answer, (_record, (_key, verdicts)) in zip(answers, results, strict=True)
    ]
    marks = Marks(found, collector.notes(), collector.is_wide, collector.name_columns, worksheet)
    left_out = _("{name} cannot be marked, and is left out of the total.")
    marks.notes[:0] = [
        left_out.format(name=f'"{printable_text(name)}"') for name in marks.unmarked()
    ]
    marks.notes.extend(
        m.answer.record.about(m.verdict["message"]) for m in marks.counted() if m.kind == "open"
    )
    return marks._replace(doubt=_doubt(marks, collector.finder, budget))


def _task(answer: Answer) -> Task:
    if isinstance(answer.question, str):
        return Task(answer.question)
    are_replies = not answer.record.roles.wide and holds_replies(answer.column)
    return Task(answer.question.puzzle, [answer.cell], are_replies)


def _question_cells(question: Question | str) -> Row:
    return {} if isinstance(question, str) else question.row()


def _doubt(marks: Marks, finder: Finder | None, budget: Budget) -> str:
    suspect = [mark for mark in marks.marks if mark.verdict["reason"] in SUSPECT]
    reasons = Counter(mark.verdict["reason"] for mark in marks.marks)
    examples = [mark.example for mark in suspect[:MOST_EXAMPLES]]
    whole = doubt_about(reasons, examples, marks.worksheet.name if marks.worksheet else "")
    pupils = budget.watching(marks.pupils())
    strays = list(filter(None, (_other_version(each, finder) for each in pupils if finder)))
    if len(strays) > _MOST_PUPILS_NAMED:
        marks.notes.extend(strays[_MOST_PUPILS_NAMED:])
        strays[_MOST_PUPILS_NAMED:] = [_("The notes name more such pupils.")]
    return sentences(whole or _column_of_points(marks), *strays)


def _column_of_points(marks: Marks) -> str:
    """One such column among real answers is not most of them, but lowers every score."""
    columns = defaultdict(list)
    for mark in marks.counted() if marks.is_wide else ():
        if mark.kind != BLANK:
            columns[mark.answer.column].append(mark)
    for name, some in columns.items():
        if len(some) > 1 and all(m.kind == "wrong" and m.example.is_bare_number for m in some):
            return with_example(points_cause(name), some[0].example)
    return ""


def _other_version(pupil: PupilMarks, finder: Finder) -> str:
    """Says so if most of a pupil's answers use the cards of another version."""
    answered = [mark for mark in pupil.marks if mark.is_matched and mark.kind != BLANK]
    strays = [mark for mark in answered if mark.verdict["reason"] == "wrong-numbers"]
    if 2 * len(strays) <= len(answered):
        return ""
    for version in finder.versions:
        fitting = [m for m in strays if _fits(m, finder.question(version, m.answer.number or 0))]
        if 2 * len(fitting) > len(answered):
            message = _(
                "{name} was marked on version {letter}, but the answers fit version {other}."
            )
            said = message.format(name=quoted(pupil.pupil), letter=pupil.version, other=version)
            return with_example(said, fitting[0].example)
    return ""


def _fits(mark: Mark, question: Question | None) -> bool:
    if question is None:
        return False
    # Most versions are ruled out at a glance, since an answer names a card that they lack.
    first = re.search(r"\d+", str(mark.answer.cell))
    if first and not question.puzzle.rules.allow and first[0] not in question.puzzle.hand:
        return False
    verdict = grade_cell(mark.answer.cell, question.puzzle, _SECONDS_FOR_ANOTHER_VERSION)
    return verdict.reason not in SUSPECT
