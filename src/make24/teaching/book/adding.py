"""Putting marks into a book. Each set goes to its own lesson."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from make24.engine.analysis.difficulty import rate
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import hash64
from make24.engine.notation.characters import without_surrogates
from make24.engine.notation.names import name_key
from make24.grading.columns.questions import Question, Worksheet
from make24.grading.columns.rows import Defaults
from make24.grading.judge import Judge
from make24.grading.replies.final_answer import LENIENT
from make24.grading.tables.cells import as_text, is_blank
from make24.language import _
from make24.play.sets.puzzle_set import PuzzleSet
from make24.teaching.book.model import Book, BookAnswer, BookQuestion, Lesson, Paper
from make24.teaching.marks import Mark, Marks, PupilMarks
from make24.teaching.reading.hand_ins import HandIn, worksheet_of
from make24.teaching.reading.marking import Marking
from make24.teaching.reading.sources import HandInSource

_LONGEST_ANSWER = 500
_SECONDS_TO_RATE = 2


class Arrival(NamedTuple):
    """One pupil's marks on their way into a book."""

    id: str
    marks: PupilMarks
    sheet: Worksheet
    code: str = ""  # that the versions of the sheet share
    is_from_file: bool = False


def arrivals_of_hand_ins(
    hand_ins: list[HandIn], budget: Budget, sheet: Worksheet | None = None
) -> list[Arrival]:
    """In their order. Those for the worksheet `sheet` take its title and all its versions."""
    groups: defaultdict[PuzzleSet, list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        groups[hand_in.attempt.set].append(hand_in)
    found = {}
    for puzzles, some in groups.items():
        own = sheet if sheet and sheet.has_version(puzzles.puzzles) else worksheet_of(some)
        marking = Marking(HandInSource(some, own, [], budget), Judge(Defaults(), LENIENT, 1))
        for hand_in, marks in zip(some, marking.class_marks(budget).pupils(), strict=True):
            found[hand_in.link] = Arrival(_id_of(hand_in.link), marks, own, puzzles.sheet)
    return [found[hand_in.link] for hand_in in hand_ins]


def latest_of_each_pupil(hand_ins: list[HandIn], sheet: Worksheet) -> list[HandIn]:
    """Those for one worksheet that count in a book."""
    own = (each for each in hand_ins if sheet.has_version(each.attempt.set.puzzles))
    return list({name_key(each.attempt.name): each for each in own}.values())


def arrivals_of_file(marks: Marks, title: str) -> list[Arrival]:
    """`title` is for a file that has no worksheet."""
    if not marks.name_columns:
        raise InputError(_("A class book needs the pupils' names, and the file has none."))
    asked = sorted({_question_of(mark) for mark in marks.counted()}, key=lambda each: each[:2])
    sheet = marks.worksheet or Worksheet(title, title, asked)
    arrivals = []
    for each in marks.pupils():
        if counted := [mark for mark in each.marks if mark.is_counted]:
            content = [str(each.pupil), *((m.answer.cell, m.verdict["reason"]) for m in counted)]
            paper_id, own = _id_of(ascii(content)), each._replace(marks=counted)
            arrivals.append(Arrival(paper_id, own, sheet, is_from_file=True))
    if not arrivals:
        raise InputError(_("Nobody could be marked, so nothing was added to the class book."))
    return arrivals


def _id_of(content: str) -> str:
    return f"{hash64(content):x}"


def _question_of(mark: Mark) -> Question:
    assert isinstance(mark.answer.question, Question)
    return mark.answer.question


def lesson_for(book: Book, arrival: Arrival) -> Lesson | None:
    """The lesson that has these hands, or else the one that has other versions of the sheet."""
    versions = arrival.sheet.versions()
    hands = [_hands(each.puzzle for each in version) for version in versions.values()]
    every_hand = set().union(*hands)
    for lesson in book.lessons:
        own = [_hands(each.puzzle for each in version) for version in lesson.versions().values()]
        is_taken = bool(versions.keys() & lesson.versions().keys())
        can_hold = every_hand <= set().union(*own) or not is_taken or len(versions) > 1
        if can_hold and any(version in own for version in hands):
            return lesson
    for lesson in book.lessons:
        is_same_sheet = arrival.code and lesson.sheet == arrival.code
        if is_same_sheet and not versions.keys() & lesson.versions().keys():
            return lesson
    return None


def _hands(puzzles: Iterable[Puzzle]) -> Counter[object]:
    return Counter(map(_identity, puzzles))


def _identity(puzzle: Puzzle) -> object:
    return puzzle.rules, puzzle.identity


class Adder:
    """Adds to one book. A new lesson gets the date `day`."""

    def __init__(self, book: Book, day: str, budget: Budget) -> None:
        self.book, self._day, self._budget = book, day, budget
        self.lessons: list[Lesson] = []  # that papers came for
        self._known: dict[int, tuple[Lesson, dict[Question, int]]] = {}  # by the sheet's identity

    def add(self, arrival: Arrival) -> bool:
        """False for a paper that the book has. One from a file then counts again."""
        if id(arrival.sheet) not in self._known:
            self._known[id(arrival.sheet)] = self._lesson_and_places(arrival)
        lesson, places = self._known[id(arrival.sheet)]
        if old := next((each for each in lesson.papers if each.id == arrival.id), None):
            if arrival.is_from_file:
                choose_paper(lesson, old)
            return False
        pupil, marks = arrival.marks
        answers = [_answer(mark, places[_question_of(mark)]) for mark in marks]
        details = " ".join(as_text(cell) for cell in pupil.details.values() if not is_blank(cell))
        name, details = without_surrogates(pupil.name), without_surrogates(details)
        lesson.papers.append(Paper(arrival.id, name, answers, details))
        return True

    def lesson_of(self, arrival: Arrival) -> Lesson:
        """Of one that has been added."""
        return self._known[id(arrival.sheet)][0]

    def _lesson_and_places(self, arrival: Arrival) -> tuple[Lesson, dict[Question, int]]:
        sheet, lesson = arrival.sheet, lesson_for(self.book, arrival)
        if lesson is None:
            name = Path(sheet.name).stem if sheet.is_teachers else sheet.name
            title = without_surrogates(sheet.title or name)
            taken = [int(each.id) for each in self.book.lessons if each.id.isdecimal()]
            lesson_id = str(max(taken, default=0) + 1)
            lesson = Lesson(lesson_id, title, self._day, arrival.code, sheet.in_steps)
            self.book.lessons.append(lesson)
        if not any(lesson is each for each in self.lessons):
            self.lessons.append(lesson)
        places: dict[Question, int] = {}
        for version in sheet.versions().values():
            places |= self._places(lesson, version)
        return lesson, places

    def _places(self, lesson: Lesson, version: list[Question]) -> dict[Question, int]:
        """A file may list a lesson's hands in another order, so they are matched by their cards."""
        hands, letter = _hands(each.puzzle for each in version), version[0].version
        alike = [
            name
            for name, own in lesson.versions().items()
            if _hands(each.puzzle for each in own) == hands
        ]
        if not alike or letter not in lesson.versions():
            while letter in lesson.versions():
                letter += "′"
            lesson.questions += [self._rated(each._replace(version=letter)) for each in version]
        elif letter not in alike:
            letter = alike[0]
        free = defaultdict(list)
        for place, own in enumerate(lesson.questions):
            if own.version == letter:
                free[_identity(own.puzzle)].append(place)
        return {question: free[_identity(question.puzzle)].pop(0) for question in version}

    def _rated(self, question: Question) -> BookQuestion:
        own = BookQuestion.of(question)
        with suppress(SearchLimitError, InputError):  # a large hand has no technique
            if rating := rate(question.puzzle, self._budget.at_most(_SECONDS_TO_RATE)):
                own.technique, own.level = rating.technique, rating.level
        return own


def _answer(mark: Mark, place: int) -> BookAnswer:
    text = "" if mark.answer.cell is None else as_text(mark.answer.cell)[:_LONGEST_ANSWER]
    reason, (hints, tenths) = mark.verdict["reason"], (mark.answer.hints, mark.answer.tenths)
    return BookAnswer(place, without_surrogates(text), reason, hints, tenths)


def choose_paper(lesson: Lesson, paper: Paper) -> None:
    """Makes it the one of its pupil's papers that counts."""
    paper.is_removed = False
    lesson.papers = [each for each in lesson.papers if each is not paper] + [paper]
