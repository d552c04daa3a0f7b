"""A made-up class, with which a teacher sees a term before she types a name."""

from datetime import date, timedelta

from make24.engine.model.budget import Budget
from make24.engine.model.randomness import SeededRandom
from make24.grading.columns.questions import Question, Worksheet
from make24.language import _
from make24.play.sets.puzzle_set import deal_set
from make24.teaching.book.entries import (
    ClassNamed,
    LessonReturned,
    ListSet,
    PupilNamed,
    SheetSet,
    id_of,
)
from make24.teaching.book.insight import histories
from make24.teaching.book.lessons import Choice, set_lesson
from make24.teaching.book.model import Book
from make24.teaching.book.parts import Row
from make24.teaching.book.register import Register
from make24.teaching.book.ticking import Ticker
from make24.teaching.lesson import TIERS, Lesson

SAMPLE = "samplebook"
_WEEKS, _HANDS = 6, 6
_LEVELS = "1", "2-3", "4-5"


def sample_book(today: str, budget: Budget) -> Book:
    """Its pupils are animals. Its last lesson is half marked."""
    register, dice = Register(Book(SAMPLE), ""), SeededRandom(SAMPLE)
    register.record(ClassNamed(_("Sample class (made up)")))
    names = _("Badger Crane Dolphin Fox Gecko Heron Koala Lynx Otter Panda Robin Tiger").split()
    for name in names:
        register.record(PupilNamed(id_of(name), name))
    register.record(ListSet([id_of(name) for name in names]))
    for week in range(1, _WEEKS + 1):
        day = date.fromisoformat(today) - timedelta(weeks=_WEEKS - week)
        row = _set(register, week, str(day), budget)
        pupils = register.pupils()
        for place, pupil in enumerate(pupils[: None if week < _WEEKS else len(pupils) // 2]):
            ticker, tier = Ticker(register, row, pupil), "ABC".index(row.version_of(pupil).letter)
            percent_wrong = 50 - place * 7 % 45 + 15 * (tier - 1) - 2 * week
            ticker.all_right()
            for question in (n for n in range(_HANDS) if dice.below(100) < percent_wrong):
                ticker.set_mark(question, is_right=False)
            if not dice.below(25):
                ticker.set_absent()
        if week < _WEEKS:
            register.record(LessonReturned(row.id))
    return register.book


def _set(register: Register, week: int, day: str, budget: Budget) -> Row:
    questions = [
        Question(letter, number, puzzle)
        for letter, level in zip("ABC", _LEVELS, strict=True)
        for number, puzzle in enumerate(
            deal_set({"level": level, "seed": week}, _HANDS, budget).puzzles, 1
        )
    ]
    title = _("Lesson {number}").format(number=week)
    sheet = Worksheet(title, title, questions, tiers=dict(zip("ABC", TIERS, strict=True)))
    row = set_lesson(register, Lesson.of(sheet), Choice(day, is_dated=True), budget)
    versions = {version.tier: version.id for version in row.versions.values()}
    register.record(
        SheetSet(row.id, versions={h.pupil.id: versions[h.tier] for h in histories(register)})
    )
    return row
