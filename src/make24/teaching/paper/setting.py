"""Making a sheet a lesson of a class."""

from make24.engine.model.budget import Budget
from make24.teaching.book.lessons import Choice, set_lesson
from make24.teaching.book.register import Register
from make24.teaching.lesson import Lesson
from make24.teaching.paper.sheet import Sheet


def set_sheet(
    register: Register, sheet: Sheet, title: str, choice: Choice, budget: Budget
) -> Sheet:
    """Its links and its question list then say which class and lesson it is for."""
    row = set_lesson(register, Lesson.of(sheet.worksheet(title)), choice, budget)
    return sheet._replace(class_id=register.book.id, lesson_id=row.id)
