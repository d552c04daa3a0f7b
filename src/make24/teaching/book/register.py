"""What a book's entries add up to. Where two decisions conflict, the later one stands."""

from collections import defaultdict
from itertools import count

from make24.engine.model.errors import InputError
from make24.engine.notation.names import exact_key
from make24.grading.columns.headings import kind_of
from make24.language import _
from make24.teaching.book.entries import (
    CHOSEN,
    CLASS,
    REMOVED,
    AbsenceSet,
    ClassNamed,
    Entry,
    Fact,
    LessonCompleted,
    LessonRenamed,
    LessonReturned,
    LessonSet,
    ListSet,
    MarkSet,
    PaperCame,
    PaperPlaced,
    PresenceSet,
    PupilNamed,
    PupilSeen,
    SheetSet,
    SpellingMatched,
    StatusSet,
    TierPinned,
    VersionSet,
    new_id,
)
from make24.teaching.book.matching import Directory
from make24.teaching.book.model import Book
from make24.teaching.book.parts import KeptPaper, Pupil, Row, Version
from make24.teaching.lesson import LessonQuestion

_NO_HANDS = Version("", "", "", [])


class Register:
    """All that is recorded through one register is one action."""

    def __init__(self, book: Book, action: str | None = None) -> None:
        self.book, self.action = book, new_id() if action is None else action
        self.recorded: list[Fact] = []
        self.reload()

    def reload(self) -> None:
        self.name, self.status, self.list = _("My class"), "", ListSet()
        self.all_pupils: dict[str, Pupil] = {}  # those that were removed too
        self.all_rows: dict[str, Row] = {}
        self.papers: dict[str, KeptPaper] = {}
        self.erased, self.directory = self.book.erased, Directory()
        for entry in self.book.standing():
            self._apply(entry)

    def record(self, fact: Fact) -> None:
        self.recorded.append(fact)
        self._apply(self.book.add(fact, self.action))

    def _apply(self, entry: Entry) -> None:
        match fact := entry.fact:
            case PaperCame() | PaperPlaced():
                self._apply_to_paper(fact, entry.at)
            case LessonSet() | LessonCompleted() | LessonRenamed() | VersionSet():
                self._apply_to_lesson(fact, entry.at)
            case PupilNamed() | PupilSeen() | PresenceSet() | SpellingMatched() | TierPinned():
                self._apply_to_pupil(fact)
            case SheetSet() | AbsenceSet() | LessonReturned() if fact.lesson in self.all_rows:
                _apply_to_row(self.all_rows[fact.lesson], fact)
            case MarkSet() if fact.paper in self.papers:
                _apply_to_marks(self.papers[fact.paper], fact, entry.at)
            case StatusSet():
                self._apply_status(fact, entry)
            case ClassNamed():
                self.name = fact.name
            case ListSet():
                self.list = fact

    def _apply_to_paper(self, fact: PaperCame | PaperPlaced, at: int) -> None:
        if isinstance(fact, PaperCame) and fact.paper not in self.papers:
            row = self.all_rows.get(fact.lesson)
            version = row and (_NO_HANDS if row.is_learning else row.versions.get(fact.version))
            if row and version:
                self.papers[fact.paper] = row.papers[fact.paper] = KeptPaper(fact, at, row, version)
        paper, pupil = self.papers.get(fact.paper), self.all_pupils.get(fact.pupil)
        if paper and isinstance(fact, PaperCame) and fact.revision > paper.came.revision:
            _revise(paper, fact)
        if paper and pupil and isinstance(fact, PaperPlaced):
            paper.is_placed = not fact.by_name
        # The same paper may have come to two copies of the book.
        if paper and pupil and (isinstance(fact, PaperPlaced) or not paper.pupil):
            if paper.pupil:
                del paper.pupil.papers[paper.id]
            paper.pupil, pupil.papers[paper.id] = pupil, paper
            self.directory.add_ids(pupil, paper.came.school_ids)

    def _apply_to_lesson(
        self, fact: LessonSet | LessonCompleted | LessonRenamed | VersionSet, at: int
    ) -> None:
        if isinstance(fact, LessonSet):
            row = self.all_rows.setdefault(fact.lesson, Row(fact, at))
            row.set = row.set._replace(is_whole=row.set.is_whole or fact.is_whole)
        elif fact.lesson not in self.all_rows:
            return
        elif isinstance(fact, LessonCompleted):
            row = self.all_rows[fact.lesson]
            row.set = row.set._replace(is_whole=True)
        elif isinstance(fact, LessonRenamed):
            row = self.all_rows[fact.lesson]
            row.set = row.set._replace(title=fact.title, date=fact.date)
        else:
            questions = [LessonQuestion(fact.letter, *each) for each in fact.questions]
            new = Version(fact.version, fact.letter, fact.tier, questions)
            version = self.all_rows[fact.lesson].versions.setdefault(fact.version, new)
            version.tier = fact.tier or version.tier

    def _apply_to_pupil(
        self, fact: PupilNamed | PupilSeen | PresenceSet | SpellingMatched | TierPinned
    ) -> None:
        pupil = self.all_pupils.get(fact.pupil)
        if isinstance(fact, SpellingMatched):
            self.directory.match_spelling(fact.name, pupil)
        elif isinstance(fact, PupilNamed):
            pupil = self.all_pupils.setdefault(fact.pupil, Pupil(fact))
            if pupil.name != fact.name:
                pupil.renamed_from[fact.name] = pupil.name
            pupil.named, pupil.is_only_seen = fact, False
            self.directory.add(pupil)
        elif isinstance(fact, PupilSeen) and not pupil:
            named, presence = (
                PupilNamed(fact.pupil, fact.name, label=fact.label),
                PresenceSet(fact.pupil, False, fact.since),
            )
            self.all_pupils[fact.pupil] = Pupil(named, presences=[presence], is_only_seen=True)
            self.directory.add(self.all_pupils[fact.pupil])
        elif isinstance(fact, TierPinned) and pupil:
            pupil.pinned = fact.tier
        elif isinstance(fact, PresenceSet) and pupil:
            # One who leaves with no entry before that was there from the start.
            first = [PresenceSet(fact.pupil)] if fact.has_left and not pupil.presences else []
            pupil.presences += [*first, fact]

    def _apply_status(self, fact: StatusSet, entry: Entry) -> None:
        if fact.of == CLASS:
            self.status = fact.status
        elif paper := self.papers.get(fact.of):
            paper.status, paper.decided = fact.status, entry.at
            paper.has_teachers_status = bool(entry.action)
            paper.updates += not entry.action
        elif other := self.all_rows.get(fact.of) or self.all_pupils.get(fact.of):
            other.status = fact.status

    @property
    def has_list(self) -> bool:
        return bool(self.list.pupils)

    def lessons(self) -> list[Row]:
        """By date, with those of Learn."""
        kept = (row for row in self.all_rows.values() if row.status != REMOVED)
        shown = (row for row in kept if row.versions or row.is_learning)
        return sorted(shown, key=lambda row: row.set.date)

    def rows(self) -> list[Row]:
        """The lessons that have hands. Only these give marks."""
        return [row for row in self.lessons() if row.versions]

    def pupils(self) -> list[Pupil]:
        """Those of the list in its order, then any others, and last those who have left."""
        places = {pupil: place for place, pupil in enumerate(self.list.pupils)}
        shown = (pupil for pupil in self.all_pupils.values() if pupil.is_shown)
        return sorted(shown, key=lambda each: (each.has_left, places.get(each.id, len(places))))

    def labels(self) -> dict[Pupil, str]:
        """Each pupil's name, with her ID, her class or a number if another has that name too."""
        labels = {pupil: pupil.named.label or pupil.name for pupil in self.pupils()}
        called = defaultdict(list)
        for pupil in self.all_pupils.values():  # in an order that no list changes
            if pupil in labels:
                called[exact_key(labels[pupil])].append(pupil)
        for namesakes in (some for some in called.values() if len(some) > 1):
            for pupil, mark in zip(namesakes, _marks(namesakes), strict=True):
                labels[pupil] += f" ({mark})" if mark else ""
        return labels

    def cells_of(self, pupil: Pupil) -> list[str]:
        """Under the list's headings. One who is not from this list has her name under the first."""
        columns, cells = self.list.columns or [""], pupil.named.cells
        if set(columns) <= cells.keys():
            return [cells[heading] for heading in columns]
        named = (each for each in columns if kind_of(each) == "name")
        heading = next(named, columns[0])
        return [pupil.name if each == heading else cells.get(each, "") for each in columns]

    def present(self) -> dict[Pupil, str]:
        """Those who have not left, each with her label."""
        return {pupil: label for pupil, label in self.labels().items() if not pupil.has_left}

    def waiting(self) -> list[KeptPaper]:
        return [paper for row in self.lessons() for paper in row.waiting()]

    def row(self, lesson_id: str) -> Row:
        if lesson_id not in self.all_rows:
            raise InputError(_("That lesson is no longer in the class book."))
        return self.all_rows[lesson_id]

    def pupil(self, pupil_id: str) -> Pupil:
        if pupil_id not in self.all_pupils:
            raise InputError(_("That pupil is no longer in the class book."))
        return self.all_pupils[pupil_id]

    def paper(self, paper_id: str) -> KeptPaper:
        if paper_id not in self.papers:
            raise InputError(_("That paper is no longer in the class book."))
        return self.papers[paper_id]


def _revise(paper: KeptPaper, fact: PaperCame) -> None:
    paper.came, paper.version = fact, paper.row.versions.get(fact.version, paper.version)
    paper.updates += 1
    if paper.pupil and not paper.is_placed:
        del paper.pupil.papers[paper.id]
        paper.pupil = None


def _apply_to_row(row: Row, fact: SheetSet | AbsenceSet | LessonReturned) -> None:
    if isinstance(fact, SheetSet):
        row.form = fact.form or row.form
        row.given |= fact.versions
    elif isinstance(fact, AbsenceSet):
        row.absent[fact.pupil] = fact.is_absent
        # It takes the teacher's earlier marks away, whichever copy of the book they came from.
        kept = row.kept() if fact.is_absent else []
        own = [p for p in kept if p.came.word and p.pupil and p.pupil.id == fact.pupil]
        row.overruled[fact.pupil] = max(own, key=KeptPaper.rank, default=None)
        for paper in own:
            paper.status = REMOVED
    else:
        row.is_returned = True


def _apply_to_marks(paper: KeptPaper, fact: MarkSet, at: int) -> None:
    # Another copy of the book may have replaced these ticks before, or called her absent.
    if paper.came.word and paper.pupil and paper.status in (CHOSEN, REMOVED):
        paper.status, paper.decided = CHOSEN, at
        if paper.pupil.id in paper.row.absent:
            paper.row.absent[paper.pupil.id] = False
    paper.changes.pop(fact.place, None)
    if fact.reason and fact.place in paper.came.places:
        paper.changes[fact.place] = fact


def _marks(namesakes: list[Pupil]) -> list[str]:
    ids = [next(iter(pupil.school_ids), "") for pupil in namesakes]
    groups = [next(iter(pupil.groups), "") for pupil in namesakes]
    for marks in (ids, groups):
        if len(set(marks)) == len(marks):
            return marks
    numbers = (str(number) if number > 1 else "" for number in count(1) if str(number) not in ids)
    return [each if each and ids.count(each) == 1 else next(numbers) for each in ids]
