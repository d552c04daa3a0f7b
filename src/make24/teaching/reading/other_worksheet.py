"""Refusing answers whose cards show that they are for another worksheet."""

import re
from collections import Counter, defaultdict

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.notation.characters import plain_signs
from make24.grading.doubt import with_example
from make24.grading.replies.verdicts import BLANK
from make24.language import _, sentences
from make24.teaching.lesson import Lesson, Mark, Paper
from make24.teaching.reading.answers import other_sheet
from make24.teaching.reading.class_doubt import example_of, other_version
from make24.teaching.reading.questions import Finder

_NUMBER = re.compile(r"(= *)?(\d+(?:\.\d+)?)")
_ENOUGH = 3  # answers. Fewer may be one weak pupil's guesses.


def check_cards_used(lesson: Lesson, finder: Finder, budget: Budget) -> None:
    """Each file is judged alone, so that a right one does not hide a wrong one."""
    files = defaultdict[str, dict[Paper, list[Mark]]](lambda: defaultdict(list))
    for paper in lesson.papers:
        for mark in paper.marks:
            if mark.origin and mark.question and mark.kind != BLANK:
                files[mark.origin.record.label][paper].append(mark)
    for papers in files.values():
        answered = [mark for marks in papers.values() for mark in marks]
        if any(mark.verdict.correct for mark in answered):
            continue
        strays = [
            mark
            for paper in budget.watching(papers)
            if not other_version(paper, finder)  # then the worksheet is the right one
            for mark in papers[paper]
            if _uses_other_cards(mark)
        ]
        is_plain = len(strays) >= _ENOUGH or sum(map(_uses_a_whole_hand, strays)) > 1
        if is_plain and 2 * len(strays) > len(answered):
            message = _("No answer is right, and {count} of {total} use other cards.")
            message = message.format(count=len(strays), total=len(answered))
            example = example_of(strays[0])
            raise InputError(with_example(sentences(message, other_sheet()), example))


def _uses_other_cards(mark: Mark) -> bool:
    """To leave a card out is a common mistake, and a bare number may be a quiz's points."""
    assert mark.question
    if mark.verdict.reason != "wrong-numbers" or example_of(mark).is_bare_number:
        return False
    return bool(_cards_used(mark) - Counter(map(str, mark.question.puzzle.numbers)))


def _uses_a_whole_hand(mark: Mark) -> bool:
    assert mark.question
    return _cards_used(mark).total() == len(mark.question.puzzle.numbers)


def _cards_used(mark: Mark) -> Counter[str]:
    """The numbers of an answer, less its target and the results of its steps."""
    assert mark.question
    found = _NUMBER.findall(plain_signs(mark.text))
    used = Counter(number for is_result, number in found if not is_result)
    results = Counter(number for is_result, number in found if is_result)
    del used[str(mark.question.puzzle.target)]
    return used - results
