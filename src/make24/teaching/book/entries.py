"""What can happen to a class. A book is a set of these facts, each with an id and a time."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from types import MappingProxyType
from typing import Any, NamedTuple

CLASS = "class"  # stands for the book's own id, which may differ between old copies
REMOVED, REPLACED, CHOSEN, ERASED, ARCHIVED = "removed", "replaced", "chosen", "erased", "archived"
_ID_LETTERS = 10


class ClassNamed(NamedTuple):
    name: str


class ClassKnownAs(NamedTuple):
    """A book of version 1 has no id, so it gets several, of which its other copies share one."""

    class_id: str


class ListSet(NamedTuple):
    pupils: Sequence[str] = ()  # in their order
    columns: Sequence[str] = ()
    points_row: Sequence[str] = ()


class PupilNamed(NamedTuple):
    """By the teacher or her list."""

    pupil: str
    name: str
    surname: str = ""
    school_ids: Sequence[str] = ()
    group: str = ""
    cells: Mapping[str, str] = MappingProxyType({})  # under the list's headings
    label: str = ""  # that a book of version 1 gave a namesake


class PupilSeen(NamedTuple):
    """In a class with no list, a paper came under a new name."""

    pupil: str
    name: str
    since: int = 0
    label: str = ""


class PresenceSet(NamedTuple):
    pupil: str
    has_left: bool = False
    since: int = 0


class TierPinned(NamedTuple):
    pupil: str
    tier: str = ""


class SpellingMatched(NamedTuple):
    name: str
    pupil: str = ""


class LessonSet(NamedTuple):
    lesson: str
    title: str
    date: str
    in_steps: bool = False
    code: str = ""  # that the versions of its sheet share
    is_whole: bool = False  # the teacher gave every version, so a hand-in can bring no other
    minutes: int = 0  # of Learn. Such a lesson has no versions.


class LessonCompleted(NamedTuple):
    """The teacher gave the whole sheet of a lesson that answers had made."""

    lesson: str


class LessonRenamed(NamedTuple):
    lesson: str
    title: str
    date: str


class SheetSet(NamedTuple):
    """How a lesson's sheet was made, and who got which version."""

    lesson: str
    form: Mapping[str, str] = MappingProxyType({})  # named like the options of `worksheet`
    versions: Mapping[str, str] = MappingProxyType({})  # by pupil


class AbsenceSet(NamedTuple):
    lesson: str
    pupil: str
    is_absent: bool = False


class LessonReturned(NamedTuple):
    lesson: str


class VersionSet(NamedTuple):
    lesson: str
    version: str
    letter: str
    questions: Sequence[Sequence[Any]]  # each with its number, link, technique and level
    tier: str = ""


class PaperCame(NamedTuple):
    """Its answers are in columns, which are many times quicker to read than a list for each."""

    paper: str
    lesson: str
    version: str
    places: Sequence[int]  # among the version's questions
    texts: Sequence[str]
    reasons: Sequence[str]
    hints: Sequence[int] = ()  # only a hand-in has these
    tenths: Sequence[int] = ()
    name: str = ""
    pupil: str = ""  # if just one fitted when it came
    school_ids: Sequence[str] = ()
    group: str = ""
    namesake: int = 0
    word: str = ""  # TICKS or TOTAL, if it is on the teacher's word
    stage: int = 0  # a paper of Learn has these two, and no version or answers
    wins: int = 0
    is_race: bool = False
    revision: int = 0  # a race's paper comes again when its player changes, and the highest stands


def answer_columns(answers: Sequence[Sequence[Any]]) -> dict[str, Any]:
    """From each answer's place, text, reason, and any hints and tenths of a second."""
    whole = ([*answer, 0, 0][:5] for answer in answers)
    places, texts, reasons, hints, tenths = map(list, zip(*whole, strict=True))
    counts = {"hints": hints if any(hints) else (), "tenths": tenths if any(tenths) else ()}
    return {"places": places, "texts": texts, "reasons": reasons} | counts


class PaperPlaced(NamedTuple):
    paper: str
    pupil: str
    by_name: bool = False  # the book did it, once the name fitted


class MarkSet(NamedTuple):
    """The checker gave the reason if there is a text. With no reason, the mark is restored."""

    paper: str
    place: int
    reason: str = ""
    text: str = ""


class StatusSet(NamedTuple):
    of: str  # the class, a pupil, a lesson or a paper
    status: str = ""


class Erased(NamedTuple):
    ids: Sequence[str]  # of the class, or of a pupil and her papers


class Undone(NamedTuple):
    undoes: str


Fact = (
    ClassNamed | ClassKnownAs | ListSet | PupilNamed | PupilSeen | PresenceSet | SpellingMatched
    | LessonSet | LessonCompleted | LessonRenamed | VersionSet | PaperCame | PaperPlaced
    | TierPinned | SheetSet | AbsenceSet | LessonReturned | MarkSet | StatusSet | Erased | Undone
)  # fmt: skip

# What a book's file calls each.
KINDS: dict[str, type[Fact]] = {
    "class": ClassNamed, "known-as": ClassKnownAs, "list": ListSet, "pupil": PupilNamed,
    "seen": PupilSeen, "presence": PresenceSet, "spelling": SpellingMatched, "lesson": LessonSet,
    "renamed": LessonRenamed, "version": VersionSet, "paper": PaperCame, "placed": PaperPlaced,
    "completed": LessonCompleted, "pinned": TierPinned, "sheet": SheetSet, "absence": AbsenceSet,
    "returned": LessonReturned, "mark": MarkSet, "status": StatusSet,
    "erased": Erased, "undone": Undone,
}  # fmt: skip


class Entry(NamedTuple):
    at: int  # in milliseconds since 1970
    id: str
    action: str  # shared by all that one action of the teacher's did, which is undone as one
    fact: Fact


def new_id() -> str:
    return _letters(secrets.randbits(64))


def id_of(*parts: object) -> str:
    """Two copies of a book that learn the same thing give it the same id, and so merge as one."""
    return _letters(int.from_bytes(hashlib.sha256(ascii(parts).encode()).digest()[:8]))


def is_id(text: str) -> bool:
    return len(text) == _ID_LETTERS and set(text) <= set(ascii_lowercase)


def _letters(number: int) -> str:
    """A spreadsheet would take some ids with digits for numbers."""
    return "".join(ascii_lowercase[number // 26**place % 26] for place in range(_ID_LETTERS))
