"""The doubts that only a class's marks can raise: points for answers, or the wrong version."""

from collections import Counter, defaultdict

from make24.engine.model.budget import Budget
from make24.engine.model.errors import quoted
from make24.grading.doubt import (
    MOST_EXAMPLES,
    SUSPECT,
    Example,
    doubt_about,
    points_cause,
    with_example,
)
from make24.grading.replies.verdicts import BLANK
from make24.language import _, sentences
from make24.teaching.lesson import Lesson, Mark, Paper
from make24.teaching.reading.answers import Collector
from make24.teaching.reading.questions import Finder
from make24.teaching.reading.versions import fits

_MOST_PUPILS_NAMED = 5


def doubt_about_class(lesson: Lesson, collector: Collector, budget: Budget) -> str:
    suspect = [mark for mark in lesson.marks() if mark.verdict.reason in SUSPECT]
    suspect.sort(key=lambda mark: mark.origin.order if mark.origin else 0)  # as a stream has them
    reasons = Counter(mark.verdict.reason for mark in lesson.marks())
    examples = [example_of(mark) for mark in suspect[:MOST_EXAMPLES]]
    whole = doubt_about(reasons, examples, lesson.worksheet.name if lesson.worksheet else "")
    papers, finder = budget.watching(lesson.papers), collector.finder
    strays = list(filter(None, (other_version(each, finder) for each in papers if finder)))
    if len(strays) > _MOST_PUPILS_NAMED:
        lesson.notes.extend(strays[_MOST_PUPILS_NAMED:])
        strays[_MOST_PUPILS_NAMED:] = [_("The notes name more such pupils.")]
    return sentences(whole or collector.doubt() or _column_of_points(lesson), *strays)


def example_of(mark: Mark) -> Example:
    assert mark.origin
    return Example(mark.origin.record, mark.answer, mark.verdict, mark.origin.column)


def _column_of_points(lesson: Lesson) -> str:
    """One such column among real answers is not most of them, but lowers every score."""
    columns = defaultdict(list)
    for mark in lesson.marks():
        if mark.question and mark.origin and mark.origin.record.roles.wide and mark.kind != BLANK:
            columns[mark.origin.column].append(mark)
    for name, some in columns.items():
        if len(some) > 1 and all(m.kind == "wrong" and example_of(m).is_bare_number for m in some):
            return with_example(points_cause(name), example_of(some[0]))
    return ""


def other_version(paper: Paper, finder: Finder) -> str:
    """Says so if most of a pupil's answers use the cards of another version."""
    answered = [mark for mark in paper.marks if mark.question and mark.kind != BLANK]
    strays = [mark for mark in answered if mark.verdict.reason == "wrong-numbers"]
    if 2 * len(strays) <= len(answered):
        return ""
    for version in finder.versions:
        fitting = [m for m in strays if fits(m.answer, finder.question(version, m.number or 0))]
        if 2 * len(fitting) > len(answered):
            message = _(
                "{name} was marked on version {letter}, but the answers fit version {other}."
            )
            said = message.format(name=quoted(paper.label), letter=paper.version, other=version)
            return with_example(said, example_of(fitting[0]))
    return ""
