"""A lesson of a book as a class's marks, from which the grid, the workbook and the slips follow."""

from functools import cache

from make24.engine.model.budget import Budget
from make24.grading.columns.pupils import Pupil
from make24.grading.columns.questions import Question, Worksheet
from make24.grading.reasons import reason_names
from make24.grading.replies.verdicts import BLANK, grade_cell
from make24.grading.tables.cells import Row
from make24.grading.tables.reading import Record
from make24.language import _
from make24.teaching.book.model import BookAnswer, Lesson
from make24.teaching.book.register import Register
from make24.teaching.marks import Mark, Marks
from make24.teaching.reading.answers import Answer
from make24.teaching.reading.class_doubt import doubt_about_versions

_SECONDS_FOR_A_MESSAGE = 0.2


def marks_of(register: Register, lesson: Lesson, budget: Budget) -> Marks:
    questions = [Question(each.version, each.number, each.puzzle) for each in lesson.questions]
    asked = [question.row() for question in questions]
    row, marks = register.row(lesson), list[Mark]()

    @cache
    def verdict(place: int, text: str, reason: str) -> Row:
        """The mark is the book's. Only its message is worked out again, in today's language."""
        message = _("No answer was given.")
        if reason != BLANK:
            again = grade_cell(text, questions[place].puzzle, _SECONDS_FOR_A_MESSAGE)
            message = again.message if again.reason == reason else reason_names()[reason]
        return {"correct": reason == "correct", "reason": reason, "message": message}

    def mark(pupil: Pupil, answer: BookAnswer) -> Mark:
        place, text, reason, hints, tenths = answer
        question, record = questions[place], Record(0, {"name": pupil.name}, None)
        given = Answer(record, pupil, *question[:2], question, text, hints=hints, tenths=tenths)
        return Mark(given, verdict(place, text, reason), asked[place], True)

    for name in budget.watching(register.pupils):
        if paper := row.counted(name):
            pupil = Pupil(name, "")
            marks += [mark(pupil, answer) for answer in paper.answers]
    ordered = sorted(questions, key=lambda question: question[:2])
    sheet = Worksheet(lesson.title, "", ordered, lesson.in_steps)
    found = Marks(marks, register.notes(row), True, ["name"], sheet)
    return found._replace(doubt=doubt_about_versions(found, lesson.sheet, budget))
