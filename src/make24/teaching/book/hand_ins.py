"""Putting hand-ins into a book. Each goes to the lesson that its link names."""

from collections import defaultdict

from make24.engine.model.budget import Budget
from make24.engine.model.errors import printable_text, quoted
from make24.grading.columns.questions import Worksheet
from make24.language import _, enumerated
from make24.play.sets.puzzle_set import PuzzleSet
from make24.teaching.book.adding import add_papers
from make24.teaching.book.entries import REMOVED, id_of
from make24.teaching.book.learning import add_learning
from make24.teaching.book.lessons import NEW, Choice, new_row, row_for, rows_with
from make24.teaching.book.parts import Row, hands_of
from make24.teaching.book.register import Register
from make24.teaching.lesson import Lesson
from make24.teaching.reading.hand_ins import HandIn, lesson_of_hand_ins, worksheet_of

_MOST_NAMED = 10


def by_set(hand_ins: list[HandIn]) -> dict[PuzzleSet, list[HandIn]]:
    groups = defaultdict(list)
    for hand_in in hand_ins:
        groups[hand_in.attempt.set.unnamed].append(hand_in)
    return groups


def lesson_of_set(hand_ins: list[HandIn]) -> Lesson:
    """That of hand-ins for one set, before any is marked."""
    if hand_ins[0].attempt.set.minutes:
        return Lesson(hand_ins[0].attempt.set.title, [])
    lesson = Lesson.of(worksheet_of(hand_ins))
    lesson.code = hand_ins[0].attempt.set.sheet
    return lesson


def add_hand_ins(
    register: Register, hand_ins: list[HandIn], choice: Choice, budget: Budget,
    sheet: Worksheet | None = None,
) -> tuple[list[Row], list[str]]:  # fmt: skip
    """The lessons that they went to, and notes on those that were left out.

    Those for the worksheet `sheet` take its title and all its versions.
    """
    rows, notes = dict[Row, None](), []
    for puzzles, some in by_set(hand_ins).items():
        if fault := fault_of(register, puzzles, lesson_of_set(some)):
            names = enumerated(quoted(each.attempt.name) for each in some[:_MOST_NAMED])
            notes.append(_("Not added: {names}. {reason}").format(names=names, reason=fault))
            continue
        if puzzles.minutes:
            rows[add_learning(register, some, choice)] = None
            continue
        is_on_sheet = sheet and sheet.has_version(puzzles.puzzles)
        own = sheet if sheet and is_on_sheet else worksheet_of(some)
        # The versions of one sheet share the new lesson that the first of them made.
        made = [row for row in rows_with(register, lesson_of_set(some)) if row in rows]
        own_choice = choice._replace(lesson=made[0].id) if made and choice.lesson == NEW else choice
        rows[_add_set(register, some, own, own_choice, budget)] = None
    removed = _("Hand-ins came for {name}, which you removed. They are kept with it.")
    notes += [removed.format(name=printable_text(r.name)) for r in rows if r.status == REMOVED]
    return list(rows), notes


def fault_of(register: Register, puzzles: PuzzleSet, given: Lesson) -> str:
    """Why hand-ins for this set have no place in the book, or nothing."""
    if puzzles.class_id and puzzles.class_id not in register.book.ids:
        return _("The link was made for another class.")
    named = register.all_rows.get(puzzles.lesson_id)
    rows = [named] if named else rows_with(register, given) if given.code else []
    hands = hands_of(given.questions)
    is_learning = bool(puzzles.minutes)
    if rows and all(not row.is_learning if is_learning else _lacks(row, hands) for row in rows):
        return _("The hands are not those that you set.")
    return ""


def _lacks(row: Row, hands: object) -> bool:
    return row.set.is_whole and all(each.hands != hands for each in row.versions.values())


def _add_set(
    register: Register, hand_ins: list[HandIn], sheet: Worksheet, choice: Choice, budget: Budget
) -> Row:
    lesson_id, unmarked = hand_ins[0].attempt.set.lesson_id, lesson_of_set(hand_ins)
    if lesson_id and not choice.lesson:
        # Another copy of the book may have set it.
        row = register.all_rows.get(lesson_id) or new_row(register, unmarked, choice.day, lesson_id)
        new = [each for each in hand_ins if id_of(row.id, each.id) not in row.papers]
        if new:
            given = lesson_of_hand_ins(new, sheet, budget)
            add_papers(register, row, given, choice._replace(is_dated=True), budget)
        return row
    if not (choice.lesson or choice.is_dated):
        rows = rows_with(register, unmarked)
        holders = {h.id: r for h in hand_ins for r in rows if id_of(r.id, h.id) in r.papers}
        hand_ins = [each for each in hand_ins if each.id not in holders]
        if not hand_ins:
            return next(iter(holders.values()))
    given = lesson_of_hand_ins(hand_ins, sheet, budget)
    return add_papers(register, row_for(register, given, choice), given, choice, budget)
