"""The doubt about a version that only one pupil's hand-in has."""

from collections import defaultdict
from statistics import fmean

from make24.engine.analysis.difficulty import level_and_seconds
from make24.engine.model.budget import Budget
from make24.engine.model.errors import SearchLimitError, printable_text, quoted
from make24.grading.columns.questions import Question, sheet_code
from make24.language import _, sentences
from make24.teaching.lesson import Lesson, LessonQuestion

_MOST_PUPILS_NAMED, _SECONDS_TO_COMPARE = 5, 10
_CLEARLY_EASIER = 0.85  # of the par of the easiest other version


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
            if _is_odd(letter, lesson, budget)
        )
    )


def _code_of(versions: dict[str, list[LessonQuestion]]) -> str:
    questions = (each for version in versions.values() for each in version)
    return sheet_code(Question(each.version, each.number, each.puzzle) for each in questions)


def _is_odd(letter: str, lesson: Lesson, budget: Budget) -> bool:
    """Whether the sheet is whole without this version, or this one is shorter or easier."""
    versions, code = lesson.versions(), lesson.code
    own, others = versions[letter], {k: each for k, each in versions.items() if k != letter}
    if code == _code_of(others) or len(own) < min(map(len, others.values())):
        return True
    # A tier is meant to be easier than those above it.
    if lesson.tiers:
        others = {name: each for name, each in others.items() if name < letter}
        if letter not in lesson.tiers or not others:
            return letter not in lesson.tiers
    try:
        limit = budget.at_most(_SECONDS_TO_COMPARE)
        easiest = min(_mean_seconds(version, limit) for version in others.values())
        return _mean_seconds(own, limit) < _CLEARLY_EASIER * easiest
    except SearchLimitError:
        return True


def _mean_seconds(version: list[LessonQuestion], budget: Budget) -> float:
    ratings = (level_and_seconds(question.puzzle, budget) for question in version)
    return fmean([rating[1] for rating in ratings if rating] or [0])
