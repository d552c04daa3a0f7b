"""Putting marks into a book. Each set goes to its own lesson."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from make24.engine.analysis.difficulty import rate
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.randomness import hash64
from make24.engine.notation.characters import without_surrogates
from make24.engine.notation.names import name_key
from make24.grading.columns.questions import Worksheet
from make24.language import _
from make24.play.sets.puzzle_set import PuzzleSet
from make24.teaching.book.model import Book, BookPaper, details_of, papers_of
from make24.teaching.lesson import Lesson, LessonQuestion, Mark, Paper
from make24.teaching.reading.hand_ins import HandIn, lesson_of_hand_ins, worksheet_of

_LONGEST_ANSWER = 500
_SECONDS_TO_RATE = 2


class Arrival(NamedTuple):
    """A paper on its way into a book."""

    paper: Paper
    lesson: Lesson  # as its file or its link has it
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
        lesson = lesson_of_hand_ins(some, own, budget)
        for hand_in, paper in zip(some, lesson.papers, strict=True):
            found[hand_in.link] = Arrival(paper, lesson)
    return [found[hand_in.link] for hand_in in hand_ins]


def latest_of_each_pupil(hand_ins: list[HandIn], sheet: Worksheet) -> list[HandIn]:
    """Those for one worksheet that count in a book."""
    own = (each for each in hand_ins if sheet.has_version(each.attempt.set.puzzles))
    return list({name_key(each.attempt.name): each for each in own}.values())


def arrivals_of_file(lesson: Lesson, title: str) -> list[Arrival]:
    """`title` is for a file that has no worksheet."""
    if not any(paper.name for paper in lesson.papers):
        raise InputError(_("A class book needs the pupils' names, and the file has none."))
    lesson, arrivals = replace(lesson, title=lesson.title or title), []
    for paper in lesson.papers:
        if marks := [mark for mark in paper.marks if mark.question]:
            content = [paper.label, *((mark.answer, mark.verdict.reason) for mark in marks)]
            own = replace(paper, marks=marks, id=f"{hash64(ascii(content)):x}")
            arrivals.append(Arrival(own, lesson, is_from_file=True))
    if not arrivals:
        raise InputError(_("Nobody could be marked, so nothing was added to the class book."))
    return arrivals


def lesson_for(book: Book, arrival: Arrival) -> Lesson | None:
    """The lesson that has these hands, or else the one that has other versions of the sheet."""
    versions, code = arrival.lesson.versions(), arrival.lesson.code
    hands = list(map(_hands, versions.values()))
    every_hand = set().union(*hands)
    for lesson in book.lessons:
        own = list(map(_hands, lesson.versions().values()))
        is_taken = bool(versions.keys() & lesson.versions().keys())
        can_hold = every_hand <= set().union(*own) or not is_taken or len(versions) > 1
        if can_hold and any(version in own for version in hands):
            return lesson
    for lesson in book.lessons:
        if code and lesson.code == code and not versions.keys() & lesson.versions().keys():
            return lesson
    return None


def _hands(questions: list[LessonQuestion]) -> Counter[object]:
    return Counter(map(_identity, questions))


def _identity(question: LessonQuestion) -> object:
    return question.puzzle.rules, question.puzzle.identity


class Adder:
    """Adds to one book. A new lesson gets the date `day`."""

    def __init__(self, book: Book, day: str, budget: Budget) -> None:
        self.book, self._day, self._budget = book, day, budget
        self.lessons: list[Lesson] = []  # that papers came for
        self._lessons: dict[Lesson, Lesson] = {}  # the book's own, for those of the arrivals
        self._questions: dict[LessonQuestion | None, LessonQuestion] = {}

    def add(self, arrival: Arrival) -> bool:
        """False for a paper that the book has. One from a file then counts again."""
        paper, lesson = arrival.paper, self.lesson_of(arrival)
        if old := next((each for each in papers_of(lesson) if each.id == paper.id), None):
            if arrival.is_from_file:
                choose_paper(lesson, old)
            return False
        name, details = map(without_surrogates, (paper.name, details_of(paper)))
        marks = list(map(self._kept, paper.marks))
        lesson.papers.append(BookPaper(name, name, marks, {"": details}, paper.id))
        return True

    def _kept(self, mark: Mark) -> Mark:
        text = without_surrogates(mark.text[:_LONGEST_ANSWER])
        return Mark(self._questions[mark.question], text, mark.verdict, mark.hints, mark.tenths)

    def lesson_of(self, arrival: Arrival) -> Lesson:
        if arrival.lesson not in self._lessons:
            lesson = lesson_for(self.book, arrival) or self._new_lesson(arrival.lesson)
            self._lessons[arrival.lesson] = lesson
            if lesson not in self.lessons:
                self.lessons.append(lesson)
            for version in arrival.lesson.versions().values():
                self._match(lesson, version)
        return self._lessons[arrival.lesson]

    def _new_lesson(self, given: Lesson) -> Lesson:
        taken = [int(each.id) for each in self.book.lessons if each.id.isdecimal()]
        title, number = without_surrogates(given.title), max(taken, default=0) + 1
        lesson = Lesson(title, [], [], given.in_steps, given.code, str(number), self._day)
        self.book.lessons.append(lesson)
        return lesson

    def _match(self, lesson: Lesson, version: list[LessonQuestion]) -> None:
        """A file may list a lesson's hands in another order, so they are matched by their cards."""
        hands, letter = _hands(version), version[0].version
        alike = [name for name, own in lesson.versions().items() if _hands(own) == hands]
        if not alike or letter not in lesson.versions():
            while letter in lesson.versions():
                letter += "′"
            lesson.questions += [self._rated(each, letter) for each in version]
        elif letter not in alike:
            letter = alike[0]
        free = defaultdict(list)
        for own in lesson.versions()[letter]:
            free[_identity(own)].append(own)
        self._questions |= {question: free[_identity(question)].pop(0) for question in version}

    def _rated(self, question: LessonQuestion, letter: str) -> LessonQuestion:
        own = replace(question, version=letter)
        with suppress(SearchLimitError, InputError):  # a large hand has no technique
            if rating := rate(question.puzzle, self._budget.at_most(_SECONDS_TO_RATE)):
                own.technique, own.level = rating.technique, rating.level
        return own


def choose_paper(lesson: Lesson, paper: BookPaper) -> None:
    """Makes it the one of its pupil's papers that counts."""
    paper.is_removed = False
    lesson.papers = [each for each in lesson.papers if each is not paper] + [paper]
