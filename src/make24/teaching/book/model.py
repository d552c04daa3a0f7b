"""A class book: its entries, which are only ever added to, and those of them that stand."""

import time
from dataclasses import dataclass, field

from make24.engine.model.errors import InputError, quoted
from make24.language import _
from make24.teaching.book.entries import (
    CLASS,
    ERASED,
    ClassKnownAs,
    ClassNamed,
    Entry,
    Erased,
    Fact,
    LessonSet,
    MarkSet,
    PaperCame,
    PaperPlaced,
    PupilNamed,
    PupilSeen,
    SpellingMatched,
    StatusSet,
    Undone,
    VersionSet,
    new_id,
)


@dataclass
class Book:
    id: str = field(default_factory=new_id)
    entries: list[Entry] = field(default_factory=list)  # by time

    def add(self, fact: Fact, action: str) -> Entry:
        """It comes after every entry that the book has, whatever this device's clock says."""
        at = max(time.time_ns() // 1_000_000, self.entries[-1].at + 1 if self.entries else 0)
        self.entries.append(entry := Entry(at, new_id(), action, fact))
        return entry

    @property
    def ids(self) -> set[str]:
        facts = (entry.fact for entry in self.entries)
        return {self.id, *(fact.class_id for fact in facts if isinstance(fact, ClassKnownAs))}

    @property
    def erased(self) -> set[str]:
        facts = (entry.fact for entry in self.entries)
        return {each for fact in facts if isinstance(fact, Erased) for each in fact.ids}

    def undone(self) -> set[str]:
        return {entry.fact.undoes for entry in self.entries if isinstance(entry.fact, Undone)}

    def standing(self) -> list[Entry]:
        """All that is not undone. A lesson that has other papers outlasts its own undoing."""
        if not (undone := self.undone()):
            return self.entries
        facts = (entry.fact for entry in self.entries if entry.action not in undone)
        papers = [fact for fact in facts if isinstance(fact, PaperCame)]
        needed = {each for paper in papers for each in (paper.lesson, paper.version, paper.pupil)}
        return [
            entry
            for entry in self.entries
            if entry.action not in undone or _made(entry.fact) in needed
        ]

    def merge(self, other: "Book") -> bool:
        """Takes in another copy. False if that had nothing new."""
        if not self.ids & other.ids:
            message = _("That book is of another class, {name}. Nothing was changed.")
            raise InputError(message.format(name=quoted(other.name)))
        before, entries = self.entries, dict[str, Entry]()
        for entry in sorted(self.entries + other.entries, key=lambda entry: entry[:2]):
            entries.setdefault(entry.id, entry)
        self.entries = list(entries.values())
        self.drop_erased()
        return {entry.id for entry in before} != {entry.id for entry in self.entries}

    @property
    def name(self) -> str:
        facts = (entry.fact for entry in reversed(self.standing()))
        return next((fact.name for fact in facts if isinstance(fact, ClassNamed)), "")

    @property
    def status(self) -> str:
        if CLASS in self.erased:
            return ERASED
        facts = (entry.fact for entry in reversed(self.standing()))
        return next((f.status for f in facts if isinstance(f, StatusSet) and f.of == CLASS), "")

    def drop_erased(self) -> None:
        """Drops the names and answers of whoever was deleted for good."""
        if not (erased := self.erased):
            return
        if CLASS in erased:
            self.entries = [e for e in self.entries if isinstance(e.fact, Erased | ClassKnownAs)]
            return
        erased |= {paper for paper, pupil in _owners(self.standing()).items() if pupil in erased}
        kept = (entry for entry in self.entries if _named(entry.fact) not in erased)
        self.entries = [_without_name(entry, erased) for entry in kept]


def _owners(entries: list[Entry]) -> dict[str, str]:
    """The pupil of each paper."""
    owners, placed = dict[str, str](), set[str]()
    for fact in (entry.fact for entry in entries):
        if isinstance(fact, PaperPlaced) and fact.pupil:
            owners[fact.paper] = fact.pupil
            if not fact.by_name:
                placed.add(fact.paper)
        elif isinstance(fact, PaperCame) and (fact.pupil or fact.revision):
            owners[fact.paper] = owners[fact.paper] if fact.paper in placed else fact.pupil
    return owners


def _without_name(entry: Entry, erased: set[str]) -> Entry:
    """Another child's paper from a race may have had that pupil's name for a while."""
    fact = entry.fact
    if isinstance(fact, PaperCame) and fact.is_race and fact.pupil in erased:
        return entry._replace(fact=fact._replace(name=""))
    return entry


def _made(fact: Fact) -> str | None:
    match fact:
        case LessonSet():
            return fact.lesson
        case VersionSet():
            return fact.version
        case PupilSeen():
            return fact.pupil
    return None


def _named(fact: Fact) -> str | None:
    """The pupil or the paper whose name a fact holds."""
    match fact:
        case PupilNamed() | PupilSeen() | SpellingMatched():
            return fact.pupil
        case PaperCame() | MarkSet():
            return fact.paper
    return None
