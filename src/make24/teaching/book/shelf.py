"""All of one teacher's books, and what concerns more than one of them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, quoted
from make24.language import _, advice, sentences
from make24.teaching.book import editing
from make24.teaching.book.adding import add_papers, pupils_known
from make24.teaching.book.entries import (
    ARCHIVED,
    CLASS,
    REMOVED,
    Entry,
    StatusSet,
    id_of,
    is_id,
    new_id,
)
from make24.teaching.book.hand_ins import add_hand_ins, by_set, fault_of, lesson_of_set
from make24.teaching.book.learning import copy_learning
from make24.teaching.book.lessons import (
    Choice,
    WhichLessonError,
    rows_with,
    which_lesson,
    worksheet_of_row,
)
from make24.teaching.book.listing import list_of, set_list
from make24.teaching.book.matching import Writer
from make24.teaching.book.model import Book
from make24.teaching.book.parts import KeptPaper, Row
from make24.teaching.book.register import Register
from make24.teaching.book.stored import book_text, read_book_text
from make24.teaching.lesson import Lesson, Paper
from make24.teaching.reading.hand_ins import HandIn


class Stray(NamedTuple):
    """A hand-in that is in no book, until the teacher says whose it is."""

    hand_in: HandIn
    reason: str
    lessons: list[tuple[str, Row]]  # each with its book's key, if the question is which lesson


class Collected(NamedTuple):
    rows: list[tuple[str, Row]]  # that hand-ins went to, each with its book's key
    strays: list[Stray]
    notes: list[str]


class Shelf:
    """Each book's text is under a key, and is read when it is needed. A shelf is for one action."""

    def __init__(self, texts: Mapping[str, str], action: str | None = None) -> None:
        self._texts, self.action = texts, new_id() if action is None else action
        self._open: dict[str, Register] = {}
        self._read: dict[str, list[Entry]] = {}  # the entries that each had

    def open(self, key: str) -> Register:
        if key not in self._open:
            if key not in self._texts:
                raise InputError(_("That class is no longer here."))
            book = read_book_text(self._texts[key])
            self._open[key], self._read[key] = Register(book, self.action), list(book.entries)
        return self._open[key]

    def every(self) -> dict[str, Register]:
        """A damaged book is left as it is."""
        for key in self._texts:
            with suppress(InputError):
                self.open(key)
        return dict(self._open)

    def classes(self) -> dict[str, Register]:
        """Those that are in use."""
        every = self.every().items()
        return {key: own for key, own in every if not own.status and CLASS not in own.erased}

    def changed(self) -> dict[str, str]:
        """In the order in which to save them. A paper that moves is added before it is removed."""
        books = ((key, register.book) for key, register in reversed(self._open.items()))
        return {key: book_text(book) for key, book in books if book.entries != self._read.get(key)}

    def acted_on(self) -> list[Register]:
        return [each for each in self._open.values() if each.recorded and each.action]

    def new(self, class_id: str = "") -> str:
        """With the id that its links carry, it can later be merged with the book that set them."""
        own = class_id if is_id(class_id) else id_of(CLASS, self.action)
        return own if own in self._texts or own in self._open else self._put(Book(own))

    def _put(self, book: Book) -> str:
        if book.id in self._texts:  # under that key lies a book that cannot be read
            raise InputError(_("This class is here already, but its book cannot be read."))
        self._open[book.id] = Register(book, self.action)
        return book.id

    def key_of(self, ids: set[str]) -> str | None:
        keys = sorted(ids & self._texts.keys())
        return next(iter(keys or (k for k, r in self.every().items() if r.book.ids & ids)), None)

    def refuse_other_class(self, key: str, given: Lesson, choice: Choice) -> None:
        """If a file's worksheet or its names are those of another class.

        She overrules that by choosing a lesson, unless most of the names are not on the list.
        """
        own, sheet = self.open(key), given.worksheet
        known = pupils_known(own, given)
        if choice.lesson and (not own.has_list or 2 * known >= len(given.papers)):
            return
        if sheet and sheet.class_id and sheet.class_id not in own.book.ids and not choice.lesson:
            other = self.key_of({sheet.class_id})
        elif known < len(given.papers):
            counts = {k: pupils_known(register, given) for k, register in self.classes().items()}
            other = (
                max(counts, key=counts.__getitem__)
                if max(counts.values(), default=0) > known
                else None
            )
        else:
            other = None
        if other:
            reason = _("These marks seem to be those of {name}.").format(
                name=quoted(self.open(other).name)
            )
            reason = sentences(reason, advice("book", _("Check {control} first.")))
            raise InputError(reason) if choice.lesson else which_lesson(reason, own, [])

    def carry(self, key: str, name: str) -> str:
        """A new book with the class's list. The old one is archived."""
        old, register = self.open(key), self.open(new := self.new())
        editing.name_class(register, name or old.name)
        set_list(register, list_of(old))
        old.record(StatusSet(CLASS, ARCHIVED))
        return new

    def take_in(self, book: Book) -> str:
        """Another copy of a class is merged with it."""
        if (key := self.key_of(book.ids)) is None:
            return self._put(book)
        editing.merge(self.open(key), book)
        return key

    def undo(self, action: str) -> str:
        """Says what it took back. One action may have changed two books."""
        keys = [key for key, text in self._texts.items() if action and f'"{action}"' in str(text)]
        return " ".join(editing.undo(self.open(key), action) for key in keys)

    def move(self, paper: KeptPaper, source: str, to: str, budget: Budget) -> None:
        """Into the other class's lesson with the same hands, which is made if there is none."""
        came, register = paper.came, self.open(to)
        if paper.row.is_learning:
            copy_learning(register, paper)
            self.open(source).record(StatusSet(paper.id, REMOVED))
            return
        given = replace(paper.row.lesson(), id="", worksheet=worksheet_of_row(paper.row))
        own = Paper(
            came.name, came.name, paper.marks, {}, paper.id, tuple(came.school_ids), word=came.word
        )
        # A race's paper is a namesake's only because it may be of another class.
        namesake = 0 if came.is_race else came.namesake
        given.papers = [replace(own, group=came.group, namesake=namesake, is_race=came.is_race)]
        rows = rows_with(register, given)
        row = min(rows, key=lambda each: abs(each.at - paper.at), default=None)
        add_papers(register, row, given, Choice(given.date, is_dated=True), budget)
        self.open(source).record(StatusSet(paper.id, REMOVED))

    def collect(self, hand_ins: list[HandIn], to: str, choice: Choice, budget: Budget) -> Collected:
        """`to` is the class of those whose link names none, if that is known."""
        collected = Collected([], [], [])
        for some in by_set(hand_ins).values():
            groups, reason = self._classes_of(some, to)
            for key, own in groups.items():
                if key is None:
                    collected.strays.extend(Stray(each, reason, []) for each in own)
                else:
                    self._collect_into(key, own, choice, budget, collected)
        return collected

    def _classes_of(
        self, hand_ins: list[HandIn], to: str
    ) -> tuple[dict[str | None, list[HandIn]], str]:
        """Those of one set by their class, and why any has none."""
        if class_id := hand_ins[0].attempt.set.class_id:
            key = self.key_of({class_id}) if self._texts or self._open else self.new(class_id)
            return {key: hand_ins}, _("Its class is not here.")
        reason = _("Its link does not say which class it is for.")
        if to or not self.every():
            return {to or self.new(): hand_ins}, reason
        given, every, classes = lesson_of_set(hand_ins), self.every(), self.classes()
        having = {key for key, register in every.items() if rows_with(register, given)}
        # Last year's book has the same pupils as this year's.
        every = {k: r for k, r in every.items() if r.status != ARCHIVED or k in having}
        fits = [
            {k for k, r in every.items() if r.directory.fitting(Writer(each.attempt.name))}
            for each in hand_ins
        ]
        # A class that lacks the lesson gets it only if no other class comes into question.
        possible = having.union(*fits) or set(classes)
        groups: dict[str | None, list[HandIn]] = {}
        for hand_in, keys in zip(hand_ins, fits, strict=True):
            keys = possible if len(possible) == 1 and (keys or len(classes) == 1) else keys
            is_certain = len(keys) == 1 and (len(possible) == 1 or keys <= having)
            groups.setdefault(min(keys) if is_certain else None, []).append(hand_in)
        return groups, reason

    def _collect_into(
        self, key: str, hand_ins: list[HandIn], choice: Choice, budget: Budget, collected: Collected
    ) -> None:
        register, given = self.open(key), lesson_of_set(hand_ins)
        if CLASS in register.erased:
            collected.notes.append(_("Hand-ins came for a class that you deleted for good."))
        elif fault := fault_of(register, hand_ins[0].attempt.set, given):
            collected.strays.extend(Stray(each, fault, []) for each in hand_ins)
        else:
            try:
                rows, notes = add_hand_ins(register, hand_ins, choice, budget)
            except WhichLessonError as error:
                lessons = [(key, row) for row in error.rows]
                collected.strays.extend(Stray(each, error.reason, lessons) for each in hand_ins)
                return
            collected.rows.extend((key, row) for row in rows)
            collected.notes.extend(notes)
            if register.status == REMOVED:
                message = _("Hand-ins came for {name}, which you removed. They are kept with it.")
                collected.notes.append(message.format(name=quoted(register.name)))
