"""The teacher's decisions about a book. All but `erase` can be undone."""

from make24.engine.model.errors import InputError
from make24.engine.model.limits import MAX_TITLE_LENGTH
from make24.engine.notation.names import exact_key, read_name
from make24.language import _
from make24.teaching.book.changes import described
from make24.teaching.book.dates import read_date
from make24.teaching.book.entries import (
    CLASS,
    REMOVED,
    ClassNamed,
    Erased,
    LessonRenamed,
    LessonReturned,
    LessonSet,
    PaperCame,
    PaperPlaced,
    PresenceSet,
    PupilNamed,
    SpellingMatched,
    StatusSet,
    TierPinned,
    Undone,
)
from make24.teaching.book.matching import Writer, differs
from make24.teaching.book.model import Book
from make24.teaching.book.parts import KeptPaper, Pupil, Row
from make24.teaching.book.placing import free_pupil_id, give_paper, place_waiting, writer_of
from make24.teaching.book.register import Register
from make24.teaching.lesson import TIERS


def name_class(register: Register, name: str) -> None:
    if (name := read_name(name)) and name != register.book.name:
        register.record(ClassNamed(name))


def rename_lesson(register: Register, row: Row, title: str, day: str) -> None:
    title, day = " ".join(title.split())[:MAX_TITLE_LENGTH] or row.set.title, read_date(day)
    if (title, day) != (row.set.title, row.set.date):
        register.record(LessonRenamed(row.id, title, day))


def rename_pupil(register: Register, pupil: Pupil, typed: str) -> None:
    """The list's own cells stay as the school spells them, unless the name is all that it has."""
    if not (name := read_name(typed)):
        raise InputError(_("Type a name first."))
    named = pupil.named._replace(name=name, label="")
    named = named._replace(surname=named.surname if named.surname in name else "")
    cells = {head: name if cell == pupil.name else cell for head, cell in named.cells.items()}
    if name != pupil.name:
        register.record(named._replace(cells=cells))
        place_waiting(register)


def mark_returned(register: Register, lesson_id: str) -> None:
    """To print the slips is no change that she would want to undo."""
    if not register.row(lesson_id).is_returned:
        register.action = ""
        register.record(LessonReturned(lesson_id))


def pin_tier(register: Register, pupil: Pupil, tier: str) -> None:
    """With no tier, hers is again the one that is suggested."""
    if tier not in ("", *TIERS):
        raise InputError(_("A tier is support, core or extension."))
    if tier != pupil.pinned:
        register.record(TierPinned(pupil.id, tier))


def place(register: Register, paper: KeptPaper, pupil: Pupil) -> None:
    """A spelling is remembered only if it was nobody's, and is like no other pupil's name."""
    writer, directory = writer_of(paper.came), register.directory
    is_unknown = writer.name and not paper.pupil and not any(directory.called(writer.name))
    others = [each for each in directory.likeliest(writer, register.pupils()) if each is not pupil]
    give_paper(register, paper, pupil)
    if is_unknown and not others:
        register.record(SpellingMatched(writer.name, pupil.id))
        place_waiting(register)


def enrol(register: Register, paper: KeptPaper, typed: str = "") -> None:
    """Gives a paper to a pupil who is new to the class."""
    if not (name := read_name(typed) or paper.came.name):
        raise InputError(_("Type a name first."))
    own = free_pupil_id(register, Writer(name, paper.came.school_ids), paper.id)
    register.record(PupilNamed(own, name))
    register.record(PresenceSet(own, since=paper.row.at))
    register.record(PaperPlaced(paper.id, own))
    place_waiting(register)


def join_pupils(register: Register, twin: Pupil, pupil: Pupil) -> None:
    """The two are one child, who keeps the name on the list, or else that of `pupil`."""
    if twin is pupil:
        return
    if {twin.id, pupil.id} <= set(register.list.pupils):
        raise InputError(
            _("Both are on the class list. If they are one child, take one off it first.")
        )
    if twin.id in register.list.pupils:
        twin, pupil = pupil, twin
    for paper in list(twin.papers.values()):
        register.record(PaperPlaced(paper.id, pupil.id))
    register.record(StatusSet(twin.id, REMOVED))
    if exact_key(twin.name) != exact_key(pupil.name):
        register.record(SpellingMatched(twin.name, pupil.id))
    if twin.is_expected_at(0) and not (pupil.has_left or pupil.is_expected_at(0)):
        register.record(PresenceSet(pupil.id))


def erase(register: Register, pupil: Pupil | None) -> None:
    """Deletes a pupil's names and answers for good, or else those of the whole class."""
    register.book.add(Erased([pupil.id, *pupil.papers] if pupil else [CLASS]), "")
    register.book.drop_erased()
    register.reload()


def last_action(register: Register) -> str:
    """The teacher's latest that still stands, unless papers came for a lesson that it set."""
    undone, entries = register.book.undone(), register.book.entries
    actions = (entry.action for entry in reversed(entries))
    action = next((each for each in actions if each and each not in undone), "")
    made = {e.fact.lesson for e in entries if e.action == action and isinstance(e.fact, LessonSet)}
    others = (e.fact for e in entries if e.action != action and e.action not in undone)
    is_needed = made and any(isinstance(f, PaperCame) and f.lesson in made for f in others)
    return "" if is_needed else action


def undo(register: Register, action: str) -> str:
    """Says what it took back."""
    text = described(register, action)
    if action not in register.book.undone():
        register.book.add(Undone(action), "")
        register.reload()
    return text


def merge(register: Register, other: Book) -> bool:
    """False if the other copy had nothing new."""
    own, theirs = set(register.all_pupils), set(Register(other).all_pupils)
    if not register.book.merge(other):
        return False
    register.reload()
    # What follows from a merge is no action of the teacher's.
    register.action = ""
    _join_twins(register, own - theirs, theirs - own)
    place_waiting(register)
    return True


def _join_twins(register: Register, own: set[str], theirs: set[str]) -> None:
    """A pupil whom one copy only saw on papers may be one that the other knows by another id."""
    for twin in sorted(register.pupils(), key=lambda pupil: pupil.id):
        if not (twin.is_only_seen and twin.is_shown and twin.id in own | theirs):
            continue
        writer = Writer(twin.name, twin.school_ids, next(iter(twin.groups), ""))
        namesakes = register.directory.called(twin.name)[0]
        others = [each for each in namesakes if each is not twin and not differs(writer, each)]
        if len(namesakes) == 2 and others and others[0].id in (theirs if twin.id in own else own):
            join_pupils(register, twin, others[0])
