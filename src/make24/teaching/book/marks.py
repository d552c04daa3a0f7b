"""One lesson of a book as marks: the papers that count, and who is missing."""

from functools import cache

from make24.engine.checking.verdict import Verdict
from make24.engine.model.budget import Budget
from make24.engine.model.errors import quoted
from make24.grading.judge import blank
from make24.grading.reasons import reason_names
from make24.grading.replies.verdicts import BLANK, grade_cell
from make24.language import _, enumerated
from make24.teaching.book.insight import unmarked
from make24.teaching.book.parts import Row
from make24.teaching.book.register import Register
from make24.teaching.lesson import Lesson, LessonQuestion, Mark, Paper, on_word
from make24.teaching.reading.version_doubt import doubt_about_versions

_SECONDS_FOR_A_MESSAGE = 0.2


def marks_of(register: Register, row: Row, budget: Budget) -> Lesson:
    """Each paper is under its pupil's name."""
    lesson, counted, message = row.lesson(), row.counted(), cache(_message)

    def explained(mark: Mark) -> Mark:
        if mark.is_word and mark.kind != BLANK:
            return mark._replace(verdict=on_word(mark.verdict.correct))
        return mark._replace(verdict=message(mark.question, mark.text, mark.verdict.reason))

    for pupil, label in budget.watching(register.labels().items()):
        if paper := counted.get(pupil):
            lesson.papers.append(
                Paper(
                    label,
                    label,
                    list(map(explained, paper.marks)),
                    pupil_id=pupil.id,
                    word=paper.came.word,
                )
            )
    lesson.notes, lesson.doubt = lesson_notes(register, row), doubt_about_versions(lesson, budget)
    return lesson


def _message(question: LessonQuestion | None, text: str, reason: str) -> Verdict:
    """The mark is the book's. Only its message is worked out again, in today's language."""
    if reason == BLANK or question is None:
        return blank()
    if reason != "unknown":
        again = grade_cell(text, question.puzzle, _SECONDS_FOR_A_MESSAGE)
        if again.reason == reason:
            return again
    return Verdict(reason, reason_names()[reason])


def lesson_notes(register: Register, row: Row, most_named: int | None = None) -> list[str]:
    """Who is missing, what waits, and who has more than one paper."""
    labels, counted, notes = register.labels(), row.counted(), []
    missing = [labels[pupil] for pupil in unmarked(register, row)]
    if missing and row.papers and len(missing) <= (most_named or len(missing)):
        notes.append(_("Missing: {names}.").format(names=enumerated(missing)))
    elif register.has_list and row.papers and not missing and not any(row.absent.values()):
        notes.append(_("Everyone on the class list is here."))
    if waiting := [quoted(paper.came.name or "?") for paper in row.waiting()]:
        message = _("These count for nobody until you say whose they are: {names}.")
        notes.append(message.format(names=enumerated(waiting)))
    again = {p.pupil: None for p in row.kept() if p.pupil and p is not counted[p.pupil]}
    message = _("{name} has more than one paper. The one with {score} counts.")
    return notes + [message.format(name=quoted(labels[p]), score=counted[p].score) for p in again]
