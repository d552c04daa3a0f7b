"""The doubts that only a class's marks can raise: points for answers, or the wrong version."""

import re
from collections import Counter, defaultdict

from make24.answer_files.questions import Question
from make24.classroom.marks import Mark, Marks, PupilMarks
from make24.classroom.questions import Finder
from make24.language import _, sentences
from make24.marking.doubt import (
    MOST_EXAMPLES,
    SUSPECT,
    Example,
    doubt_about,
    points_cause,
    with_example,
)
from make24.model.budget import Budget
from make24.model.errors import quoted
from make24.replies.verdicts import BLANK, grade_cell

_MOST_PUPILS_NAMED = 5
_SECONDS_FOR_ANOTHER_VERSION = 0.1


def doubt_about_class(marks: Marks, finder: Finder | None, budget: Budget) -> str:
    suspect = [mark for mark in marks.marks if mark.verdict["reason"] in SUSPECT]
    reasons = Counter(mark.verdict["reason"] for mark in marks.marks)
    examples = [_example(mark) for mark in suspect[:MOST_EXAMPLES]]
    whole = doubt_about(reasons, examples, marks.worksheet.name if marks.worksheet else "")
    pupils = budget.watching(marks.pupils())
    strays = list(filter(None, (_other_version(each, finder) for each in pupils if finder)))
    if len(strays) > _MOST_PUPILS_NAMED:
        marks.notes.extend(strays[_MOST_PUPILS_NAMED:])
        strays[_MOST_PUPILS_NAMED:] = [_("The notes name more such pupils.")]
    return sentences(whole or _column_of_points(marks), *strays)


def _example(mark: Mark) -> Example:
    return Example(mark.answer.record, mark.answer.cell, mark.verdict, mark.answer.column)


def _column_of_points(marks: Marks) -> str:
    """One such column among real answers is not most of them, but lowers every score."""
    columns = defaultdict(list)
    for mark in marks.counted() if marks.is_wide else ():
        if mark.kind != BLANK:
            columns[mark.answer.column].append(mark)
    for name, some in columns.items():
        if len(some) > 1 and all(m.kind == "wrong" and _example(m).is_bare_number for m in some):
            return with_example(points_cause(name), _example(some[0]))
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
            return with_example(said, _example(fitting[0]))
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
