"""`grade` for a class: its marks, and what they add to a class book."""

from pathlib import Path

from make24.cli.book_file import warn_of_kept_date
from make24.cli.output import say
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, printable_text
from make24.engine.notation.names import exact_key
from make24.grading.columns.questions import Worksheet
from make24.language import _, sentences
from make24.teaching.book.entries import is_id
from make24.teaching.book.hand_ins import add_hand_ins
from make24.teaching.book.lessons import Choice
from make24.teaching.book.marks import lesson_notes
from make24.teaching.book.parts import Row
from make24.teaching.book.register import Register
from make24.teaching.lesson import Lesson, Paper
from make24.teaching.reading.hand_ins import learning_notes, lesson_of_hand_ins, worksheet_of
from make24.teaching.reading.opening import HandIns


def mark_hand_ins(work: HandIns, sheet: Worksheet | None) -> Lesson:
    """With hand-ins of Learn alone, the lesson has notes and no questions."""
    if work.found and all(each.attempt.set.minutes for each in work.found):
        lesson = Lesson("", [])
    else:
        lesson = lesson_of_hand_ins(work.found, sheet or worksheet_of(work.found), Budget())
    lesson.notes[:0] = work.notes + learning_notes(work.found)
    return lesson


def add_hand_ins_to_book(
    register: Register, work: HandIns, sheet: Worksheet | None, choice: Choice
) -> tuple[Lesson, list[Row]]:
    """Each set goes to its own lesson. What is printed is one set, with each name's best paper."""
    classes = {each.attempt.set.class_id for each in work.found} - {""}
    if len(classes) == 1 and is_id(min(classes)) and not (register.pupils() or register.all_rows):
        register.book.id = classes.pop()
    rows, notes = add_hand_ins(register, work.found, choice, Budget(), sheet)
    if not rows:
        raise InputError(sentences(*notes[:2]))
    own = [each for each in work.found if each.attempt.set.class_id in ("", *register.book.ids)]
    hands = [each.attempt.set.puzzles for each in own if each.attempt.set.puzzles]
    shown = sheet if sheet and any(map(sheet.has_version, hands)) else None
    lesson = mark_hand_ins(HandIns(own, []), shown)
    best: dict[str, Paper] = {}
    for paper in lesson.papers:
        first = best.setdefault(exact_key(paper.name), paper)
        if (paper.correct, -paper.hinted) > (first.correct, -first.hinted):
            paper.label, best[exact_key(paper.name)] = first.label, paper
    lesson.papers, lesson.notes = list(best.values()), work.notes + notes + learning_notes(own)
    return lesson, rows


def say_lessons(register: Register, rows: list[Row], choice: Choice, path: Path) -> None:
    if not register.recorded:
        say(_("The class book has all of these already."))
    for row in rows:
        warn_of_kept_date(row, choice)
        for note in lesson_notes(register, row):
            say(printable_text(f"{row.name}: {note}"))
    if any(row.waiting() for row in rows):
        message = _("To see what waits, and how to place it: make24 book {path}")
        say(message.format(path=printable_text(str(path))))
