"""Which lesson of a book a sheet or its answers belong to, and making one that is new."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import NamedTuple, TypeVar

from make24.engine.analysis.difficulty import rate
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, SearchLimitError, printable_text
from make24.engine.notation.characters import without_surrogates
from make24.grading.columns.questions import Question, Worksheet
from make24.language import _, advice, enumerated, sentences
from make24.teaching.book.dates import days_between
from make24.teaching.book.entries import LessonCompleted, LessonSet, VersionSet, id_of
from make24.teaching.book.parts import Hands, Row, Version, hands_of
from make24.teaching.book.register import Register
from make24.teaching.lesson import Lesson, LessonQuestion, Paper

T = TypeVar("T")

NEW = "new"
_DAYS_TO_A_SECOND_GO = 7
_SECONDS_TO_RATE_A_HAND, _SECONDS_TO_RATE_A_VERSION = 0.5, 3


class Choice(NamedTuple):
    """What the teacher has said of the lesson."""

    day: str  # of a new one
    is_dated: bool = False  # she chose the day
    lesson: str = ""  # its id, or NEW


class WhichLessonError(InputError):
    """The teacher must say, and nothing was changed."""

    reason: str
    rows: list[Row]  # that come into question


def which_lesson(reason: str, register: Register, rows: list[Row]) -> WhichLessonError:
    numbers = {row: number for number, row in enumerate(register.lessons(), 1)}
    options = [f"{numbers[row]} = {printable_text(row.name)}" for row in rows[:5]]
    choose = advice("lesson", _("Choose with {control}:"))
    choices = enumerated([*options, _("new = a new lesson")])
    error = WhichLessonError(sentences(reason, _("Nothing was added."), choose, choices))
    error.reason, error.rows = reason, rows
    return error


def row_for(register: Register, given: Lesson, choice: Choice) -> Row | None:
    """None for a new lesson."""
    if choice.lesson:
        return None if choice.lesson == NEW else _chosen_row(register, given, choice.lesson)
    same = rows_with(register, given)
    rows = same or (_near_rows(register, given) if given.papers else [])
    if choice.is_dated:
        # A sheet is printed on one day, and may be done on another.
        is_unused = given.papers and not all(row.papers for row in same)
        rows = [row for row in rows if row.set.date == choice.day] or (same if is_unused else [])
    printed = [row for row in rows if row.id == given.id]
    is_that_day = not choice.is_dated or all(
        r.set.date == choice.day or not r.papers for r in printed
    )
    if printed and is_that_day and all(row.set.is_whole for row in rows):
        rows = printed
    if rows and not same:
        raise which_lesson(_near_reason(rows[0], given), register, rows)
    if len(rows) > 1:
        raise which_lesson(_("Several lessons have these hands."), register, rows)
    return next(iter(rows), None)


def rows_with(register: Register, given: Lesson) -> list[Row]:
    """Those that have just these hands."""
    versions = {letter: hands_of(own) for letter, own in given.versions().items()}
    papers = [] if given.worksheet else list(map(_hands_answered, given.papers))

    def is_same(row: Row) -> bool:
        own = [version.hands for version in row.versions.values()]
        if all(hands in own for hands in versions.values()):
            return True
        if papers and all(hands in own for hands in papers):
            return True  # a file of several versions, which it does not name
        if given.code and given.code == row.set.code and given.title == row.set.title:
            return True
        return not row.set.is_whole and all(hands in versions.values() for hands in own)

    return list(filter(is_same, register.rows()))


def rows_of_sheet(register: Register, sheet: Worksheet, choice: Choice) -> list[Row]:
    """The lesson whose copies a class had, or those that it might be."""
    if row := register.all_rows.get(choice.lesson):
        return [row]
    same = rows_with(register, Lesson.of(sheet))
    dated = [row for row in same if choice.is_dated and row.set.date == choice.day and row.given]
    printed = [row for row in same if row.id == sheet.lesson_id]
    return [row for row in dated if row in printed] or dated or printed or same


def _hands_answered(paper: Paper) -> Hands:
    return hands_of([mark.question for mark in paper.marks if mark.question])


def _cards(questions: list[LessonQuestion]) -> set[object]:
    return {(each.puzzle.target, *sorted(each.puzzle.numbers)) for each in questions}


def _cards_of(row: Row) -> set[object]:
    return _cards([each for version in row.versions.values() for each in version.questions])


def _near_rows(register: Register, given: Lesson) -> list[Row]:
    """A sheet or a set is whole. A file that spells its own hands may hold only some of them."""
    cards = _cards(given.questions)

    def is_near(row: Row) -> bool:
        own = _cards_of(row)
        if cards == own or any(cards == _cards(each.questions) for each in row.versions.values()):
            return True
        is_from_links = given.worksheet and not given.worksheet.is_teachers
        holds_it = own < cards and not row.set.is_whole and not is_from_links
        return holds_it or (cards < own and not given.worksheet)

    return list(filter(is_near, register.rows()))


def _near_reason(row: Row, given: Lesson) -> str:
    rules = {each.questions[0].puzzle.rules for each in row.versions.values()}
    if given.questions[0].puzzle.rules in rules:
        return _("A lesson has some of these hands, or more than these.")
    return _("A lesson has these cards under other rules.")


def _chosen_row(register: Register, given: Lesson, lesson_id: str) -> Row:
    row = register.row(lesson_id)
    if not _cards(given.questions) & _cards_of(row):
        message = _("The lesson {name} has none of these hands. Nothing was added.")
        raise InputError(message.format(name=printable_text(row.name)))
    return row


def new_row(register: Register, given: Lesson, day: str, lesson_id: str = "") -> Row:
    """The id comes from the class, the day and the hands, so two copies make no twins."""
    hands = sorted(question.link for question in given.questions)
    ids = (id_of(register.book.id, day, given.code or hands, turn) for turn in count())
    own = lesson_id or next(each for each in ids if each not in register.all_rows)
    title, is_whole = without_surrogates(given.title), is_teachers(given)
    register.record(LessonSet(own, title, day, given.in_steps, given.code, is_whole))
    return register.all_rows[own]


def is_teachers(given: Lesson) -> bool:
    return bool(given.worksheet and given.worksheet.is_teachers)


def set_lesson(register: Register, given: Lesson, choice: Choice, budget: Budget) -> Row:
    """Records a sheet that is printed or set, unless the book has it already."""
    row = row_for(register, given, choice)
    is_unsaid = not (choice.lesson or choice.is_dated)
    if row and row.papers and is_unsaid and is_weeks_later(row, choice.day):
        reason = _("The class did these hands on another day. Is this a second go?")
        raise which_lesson(reason, register, [row])
    row = row or new_row(register, given, choice.day)
    add_versions(register, row, given, budget)
    return row


def is_weeks_later(row: Row, day: str) -> bool:
    return days_between(row.set.date, day) >= _DAYS_TO_A_SECOND_GO


def add_versions(register: Register, row: Row, given: Lesson, budget: Budget) -> None:
    if is_teachers(given) and not row.set.is_whole:
        register.record(LessonCompleted(row.id))
    for letter, questions in given.versions().items():
        hands, tier = hands_of(questions), given.tiers.get(letter, "")
        alike = [each for each in row.versions.values() if each.hands == hands]
        lettered = [each for each in alike if each.letter == letter]
        is_letter_free = all(each.letter != letter for each in row.versions.values())
        if lettered and tier and tier != lettered[0].tier:
            register.record(_fact_of(row, lettered[0], tier))
        elif not alike or (is_letter_free and (given.code or is_teachers(given))):
            own = id_of(row.id, letter, [each.link for each in questions])
            rated = _rated(questions, budget.at_most(_SECONDS_TO_RATE_A_VERSION))
            register.record(_fact_of(row, Version(own, letter, tier, rated), tier))


def _fact_of(row: Row, version: Version, tier: str) -> VersionSet:
    questions = [[q.number, q.link, q.technique, q.level] for q in version.questions]
    return VersionSet(row.id, version.id, version.letter, questions, tier)


def _rated(questions: list[LessonQuestion], budget: Budget) -> list[LessonQuestion]:
    """A hand that takes too long has no technique."""
    for question in questions:
        with suppress(SearchLimitError, InputError):
            budget.check()
            if rating := rate(question.puzzle, budget.at_most(_SECONDS_TO_RATE_A_HAND)):
                question.technique, question.level = rating.technique, rating.level
    return questions


def version_holding(row: Row, questions: list[LessonQuestion]) -> Version | None:
    """That of a paper's own letter if it will do, and otherwise the smallest."""
    hands, letter = hands_of(questions), questions[0].version
    holding = [each for each in row.versions.values() if hands <= each.hands]
    return min(holding, key=lambda each: (len(each.questions), each.letter != letter), default=None)


def marked_against_lesson(
    mark: Callable[[Worksheet | None], T], register: Register, choice: Choice, has_own_rules: bool
) -> T:
    """For a file that came without a worksheet. The lesson that is chosen can stand for one."""
    row = register.all_rows.get(choice.lesson)
    if row and row.set.is_whole and not has_own_rules:
        return mark(worksheet_of_row(row))
    try:
        return mark(None)
    except InputError as error:
        dated = [
            each for each in register.rows() if choice.is_dated and each.set.date == choice.day
        ]
        row = row or (dated[0] if len(dated) == 1 and not choice.lesson else None)
        if error.control != "worksheet" or not register.rows():
            raise
        if row is None:
            choose = advice("lesson", _("Or choose its lesson with {control}."))
            raise InputError(sentences(str(error), choose)) from None
    return mark(worksheet_of_row(row))


def worksheet_of_row(row: Row) -> Worksheet:
    lesson = row.lesson()
    questions = [Question(each.version, each.number, each.puzzle) for each in lesson.questions]
    return Worksheet(
        row.name, lesson.title, questions, lesson.in_steps, lesson_id=row.id, tiers=lesson.tiers
    )
