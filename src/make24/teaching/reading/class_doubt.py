"""The doubts that only a class's marks can raise: points for answers, or the wrong version."""

import re
from collections import Counter, defaultdict
from statistics import fmean

from make24.engine.analysis.difficulty import level_and_seconds
from make24.engine.model.budget import Budget
from make24.engine.model.errors import SearchLimitError, printable_text, quoted
from make24.grading.columns.questions import Question, sheet_code
from make24.grading.doubt import (
    MOST_EXAMPLES,
    SUSPECT,
    Example,
    doubt_about,
    points_cause,
    with_example,
)
from make24.grading.replies.verdicts import BLANK, grade_cell
from make24.language import _, sentences
from make24.teaching.lesson import Lesson, LessonQuestion, Mark, Paper
from make24.teaching.reading.answers import Collector
from make24.teaching.reading.questions import Finder

_MOST_PUPILS_NAMED = 5
_SECONDS_FOR_ANOTHER_VERSION, _SECONDS_TO_COMPARE = 0.1, 10
_CLEARLY_EASIER = 0.85  # of the par of the easiest other version


def doubt_about_class(lesson: Lesson, collector: Collector, budget: Budget) -> str:
    suspect = [mark for mark in lesson.marks() if mark.verdict.reason in SUSPECT]
    reasons = Counter(mark.verdict.reason for mark in lesson.marks())
    examples = [example_of(mark) for mark in suspect[:MOST_EXAMPLES]]
    whole = doubt_about(reasons, examples, lesson.worksheet.name if lesson.worksheet else "")
    papers, finder = budget.watching(lesson.papers), collector.finder
    strays = list(filter(None, (other_version(each, finder) for each in papers if finder)))
    if len(strays) > _MOST_PUPILS_NAMED:
        lesson.notes.extend(strays[_MOST_PUPILS_NAMED:])
        strays[_MOST_PUPILS_NAMED:] = [_("The notes name more such pupils.")]
    return sentences(whole or collector.doubt() or _column_of_points(lesson), *strays)


def doubt_about_versions(lesson: Lesson, budget: Budget) -> str:
    """A hand-in brings its own hands. The code is a hash of all the versions of the real sheet."""
    versions, code = lesson.versions(), lesson.code
    if not code or len(versions) < 2 or code == _code_of(versions):
        return ""
    holders = defaultdict(list)
    for paper in lesson.papers:
        holders[paper.version].append(paper.label)
    message = _(
        "Only {name} has version {letter}, and its hands are not like the others'. "
        "Check them against your worksheet."
    )
    lone = [(letter, pupils[0]) for letter, pupils in holders.items() if len(pupils) == 1]
    return sentences(
        *(
            message.format(name=quoted(pupil), letter=printable_text(letter))
            for letter, pupil in lone[:_MOST_PUPILS_NAMED]
            if _is_odd(letter, versions, code, budget)
        )
    )


def _code_of(versions: dict[str, list[LessonQuestion]]) -> str:
    questions = (each for version in versions.values() for each in version)
    return sheet_code(Question(each.version, each.number, each.puzzle) for each in questions)


def _is_odd(
    letter: str, versions: dict[str, list[LessonQuestion]], code: str, budget: Budget
) -> bool:
    """Whether the sheet is whole without this version, or this one is shorter or easier."""
    own, others = versions[letter], {k: each for k, each in versions.items() if k != letter}
    if code == _code_of(others) or len(own) < min(map(len, others.values())):
        return True
    try:
        limit = budget.at_most(_SECONDS_TO_COMPARE)
        easiest = min(_mean_seconds(version, limit) for version in others.values())
        return _mean_seconds(own, limit) < _CLEARLY_EASIER * easiest
    except SearchLimitError:
        return True


def _mean_seconds(version: list[LessonQuestion], budget: Budget) -> float:
    ratings = (level_and_seconds(question.puzzle, budget) for question in version)
    return fmean([rating[1] for rating in ratings if rating] or [0])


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
        fitting = [m for m in strays if _fits(m, finder.question(version, m.number or 0))]
        if 2 * len(fitting) > len(answered):
            message = _(
                "{name} was marked on version {letter}, but the answers fit version {other}."
            )
            said = message.format(name=quoted(paper.label), letter=paper.version, other=version)
            return with_example(said, example_of(fitting[0]))
    return ""


def _fits(mark: Mark, question: Question | None) -> bool:
    if question is None:
        return False
    # Most versions are ruled out at a glance, since an answer names a card that they lack.
    first = re.search(r"\d+", str(mark.answer))
    if first and not question.puzzle.rules.allow and first[0] not in question.puzzle.hand:
        return False
    verdict = grade_cell(mark.answer, question.puzzle, _SECONDS_FOR_ANOTHER_VERSION)
    return verdict.reason not in SUSPECT
