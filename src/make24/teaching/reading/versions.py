"""A pupil's version, where her file does not say and a class book does."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from make24.engine.notation.claims import is_no_answer
from make24.grading.columns.headings import Heading
from make24.grading.columns.questions import Question
from make24.grading.doubt import SUSPECT
from make24.grading.replies.verdicts import grade_cell
from make24.teaching.reading.questions import Finder

_SECONDS_FOR_AN_ANSWER = 0.1

Answers = list[tuple[Heading, object]]


class GivenVersions(NamedTuple):
    letter_of: Callable[[str, Sequence[str], str], str]  # a name, IDs and class; empty if unknown
    core: str


def likeliest_version(answers: Answers, finder: Finder, core: str) -> str:
    """The one whose cards most of the answers use. The core wins a tie."""
    written = [(heading, cell) for heading, cell in answers if not is_no_answer(cell)]

    def fit(version: str) -> tuple[int, bool]:
        count = sum(fits(cell, finder.find(version, heading)) for heading, cell in written)
        return count, version == core

    return max(finder.versions, key=fit)


def fits(answer: object, question: Question | None) -> bool:
    if question is None:
        return False
    # Most versions are ruled out at a glance, since an answer names a card that they lack.
    first = re.search(r"\d+", str(answer))
    if first and not question.puzzle.rules.allow and first[0] not in question.puzzle.hand:
        return False
    return grade_cell(answer, question.puzzle, _SECONDS_FOR_AN_ANSWER).reason not in SUSPECT
