"""Whose paper is whose, and which of a pupil's papers counts."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from make24.engine.checking.verdict import Verdict
from make24.engine.model.budget import Budget
from make24.engine.model.errors import quoted
from make24.engine.notation.names import name_key
from make24.grading.judge import blank
from make24.grading.reasons import reason_names
from make24.grading.replies.verdicts import BLANK, grade_cell
from make24.language import _, enumerated
from make24.teaching.book.model import Book, BookPaper, details_of, papers_of
from make24.teaching.lesson import Lesson, LessonQuestion, Mark, Paper
from make24.teaching.reading.class_doubt import doubt_about_versions

_SECONDS_FOR_A_MESSAGE = 0.2


class Row(NamedTuple):
    """A lesson, with each pupil's papers in the order in which they came."""

    lesson: Lesson
    papers: dict[str, list[BookPaper]]

    def counted(self, pupil: str) -> BookPaper | None:
        return self.papers[pupil][-1] if pupil in self.papers else None


class Register:
    """The pupils of the class list, and then any others who have handed something in."""

    def __init__(self, book: Book) -> None:
        self.book, self._key = book, cache(name_key)
        self._called: defaultdict[str, list[str]] = defaultdict(list)  # the pupils of each name
        self.listed = [self._add_pupil(name) for name in book.class_list]
        self.strangers: list[str] = []
        self._with_details = self._names_with_details()
        self.rows = [Row(lesson, self._papers_by_pupil(lesson)) for lesson in book.by_date()]

    @property
    def pupils(self) -> list[str]:
        return self.listed + self.strangers

    def row(self, lesson: Lesson) -> Row:
        return next(row for row in self.rows if row.lesson is lesson)

    def knows(self, name: str) -> bool:
        return self._key(name) in self._called or self._key(name) in self.book.matches

    def _add_pupil(self, name: str) -> str:
        namesakes = self._called[self._key(name)]
        namesakes.append(f"{namesakes[0]} ({len(namesakes) + 1})" if namesakes else name)
        return namesakes[-1]

    def _names_with_details(self) -> dict[str, list[str]]:
        """Those that come with different details in one lesson, and so are different pupils."""
        found: defaultdict[str, set[str]] = defaultdict(set)
        for lesson in self.book.lessons:
            pairs = {(self._key(each.name), details_of(each)) for each in lesson.papers}
            pairs = {pair for pair in pairs if pair[1]}
            counts = Counter(key for key, _details in pairs)
            for key, details in pairs:
                if counts[key] > 1:
                    found[key].add(details)
        return {key: sorted(details) for key, details in found.items()}

    def candidates(self, paper: BookPaper) -> list[str]:
        """Who may have written it: one pupil, unless several have its name."""
        if paper.pupil in self.listed:
            return [paper.pupil]
        name = paper.pupil or self.book.matches.get(self._key(paper.name), paper.name)
        if name in self.listed and name != paper.name and name not in self.book.class_list:
            return [name]
        namesakes = self._called.get(self._key(name), [])
        details = self._with_details.get(self._key(name), [])
        if details_of(paper) in details:
            if len(namesakes) >= len(details):
                return [namesakes[details.index(details_of(paper))]]
            name = f"{name} ({details_of(paper)})"
        if self._key(name) not in self._called:
            self.strangers.append(self._add_pupil(name))
        return self._called[self._key(name)]

    def _papers_by_pupil(self, lesson: Lesson) -> dict[str, list[BookPaper]]:
        kept = [
            (paper, self.candidates(paper)) for paper in papers_of(lesson) if not paper.is_removed
        ]
        taken = {pupils[0] for _paper, pupils in kept if len(pupils) == 1}
        papers: dict[str, list[BookPaper]] = {}
        for paper, pupils in kept:
            pupil = next((each for each in pupils if each not in taken), pupils[-1])
            taken.add(pupil)
            papers.setdefault(pupil, []).append(paper)
        return papers

    def counted(self, lesson: Lesson, budget: Budget) -> Lesson:
        """With the papers that count, each under its pupil's name."""
        row, message = self.row(lesson), cache(_message)

        def explained(mark: Mark) -> Mark:
            return mark._replace(verdict=message(mark.question, mark.text, mark.verdict.reason))

        own = replace(lesson, papers=[], notes=self.notes(row))
        for name in budget.watching(self.pupils):
            if paper := row.counted(name):
                own.papers.append(Paper(name, name, list(map(explained, paper.marks))))
        own.doubt = doubt_about_versions(own, budget)
        return own

    def absentees(self, row: Row) -> list[str]:
        return [pupil for pupil in self.listed or self.strangers if pupil not in row.papers]

    def notes(self, row: Row) -> list[str]:
        """Who is missing from a lesson, and whose paper is in doubt."""
        namesakes = (self.candidates(papers[-1]) for papers in row.papers.values())
        notes = [namesakes_note(each[0], len(each)) for each in namesakes if len(each) > 1]
        if missing := self.absentees(row):
            notes.insert(0, _("Missing: {names}.").format(names=enumerated(missing)))
        elif self.listed and not notes:
            notes.append(_("Everyone on the class list is here."))
        if self.listed and (strangers := [each for each in self.strangers if each in row.papers]):
            notes.append(_("Not on the class list: {names}.").format(names=enumerated(strangers)))
        notes += [replacement_note(*each) for each in row.papers.items() if len(each[1]) > 1]
        return list(dict.fromkeys(notes))


def attendance(lesson: Lesson, class_list: list[str]) -> list[str]:
    """The notes of a book that had only this lesson."""
    papers = [BookPaper(each.name, each.label, each.marks, each.details) for each in lesson.papers]
    register = Register(Book("", class_list, {}, [replace(lesson, papers=list(papers))]))
    return register.notes(register.rows[0]) if class_list else []


def namesakes_note(name: str, count: int) -> str:
    message = _(
        "{count} pupils are called {name}, so check whose hand-in is whose. "
        "One of them may be missing."
    )
    return message.format(count=count, name=quoted(name))


def _message(question: LessonQuestion | None, text: str, reason: str) -> Verdict:
    """The mark is the book's. Only its message is worked out again, in today's language."""
    if reason == BLANK or question is None:
        return blank()
    again = grade_cell(text, question.puzzle, _SECONDS_FOR_A_MESSAGE)
    return again if again.reason == reason else Verdict(reason, reason_names()[reason])


def replacement_note(pupil: str, papers: list[BookPaper]) -> str:
    message = _("{name} handed in more than once. The one with {new} replaces the one with {old}.")
    return message.format(name=quoted(pupil), new=papers[-1].score, old=papers[-2].score)
