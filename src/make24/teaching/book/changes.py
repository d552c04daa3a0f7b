"""What an action changes, in words that fit before it is done and after."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from make24.engine.model.errors import printable_text
from make24.language import N_, _, enumerated, sentences
from make24.teaching.book.entries import (
    ARCHIVED,
    CHOSEN,
    CLASS,
    REMOVED,
    REPLACED,
    AbsenceSet,
    ClassNamed,
    Fact,
    LessonRenamed,
    LessonSet,
    ListSet,
    MarkSet,
    PaperCame,
    PaperPlaced,
    PresenceSet,
    PupilNamed,
    PupilSeen,
    SpellingMatched,
    StatusSet,
    TierPinned,
)
from make24.teaching.book.parts import KeptPaper, Pupil, Row
from make24.teaching.book.register import Register
from make24.teaching.lesson import TIERS

_MOST_NAMED = 8
_OF_PAPERS = {
    "": N_("Restored: {names}."),
    REMOVED: N_("Removed: {names}."),
    REPLACED: N_("No longer counted: {names}."),
    ARCHIVED: N_("Archived: {names}."),
    CHOSEN: N_("Chosen to count: {names}."),
}


def described(register: Register, action: str) -> str:
    """The register has the action in it."""
    facts = [entry.fact for entry in register.book.entries if entry.action == action]
    labels, named = register.labels(), defaultdict[str, dict[str, None]](dict)
    ticked = _ticked(register, facts)
    if ticked:
        names = [
            f"{labels.get(pupil, pupil.name)} {_standing(row, pupil)}" for row, pupil in ticked
        ]
        text = _("Marked in {lesson}: {names}.").format(
            lesson=ticked[0][0].name, names=_some(names, 2)
        )
        return printable_text(f"{register.name}: {text}")
    for fact in facts:
        if found := _phrase(register, labels, fact):
            named[found[0]][found[1]] = None
    said = [_(message).format(names=_some(names)) for message, names in named.items()]
    papers = [register.papers.get(fact.paper) for fact in facts if isinstance(fact, PaperCame)]
    if beaten := [f"{paper.came.name} {paper.score}" for paper in outranked(register, facts)]:
        said.append(
            _("Not counted, since another paper counts: {names}.").format(names=_some(beaten))
        )
    text = sentences(*_arrivals([paper for paper in papers if paper]), *said)
    return printable_text(f"{register.name}: " + (text or _("Nothing changes.")))


def outranked(register: Register, facts: list[Fact]) -> list[KeptPaper]:
    """The papers that came with these facts, and do not count for their pupils."""
    came = (register.papers.get(fact.paper) for fact in facts if isinstance(fact, PaperCame))
    placed = [paper for paper in came if paper and paper.pupil and not paper.is_removed]
    counted = {each for row in {paper.row for paper in placed} for each in row.counted().values()}
    return [paper for paper in placed if paper not in counted]


def _ticked(register: Register, facts: list[Fact]) -> list[tuple[Row, Pupil]]:
    """The rows of the grid that an action marked. Only there does a paper come already chosen."""
    papers = [fact for fact in facts if isinstance(fact, PaperCame)]
    came = {fact.paper for fact in papers if fact.pupil and fact.word}
    chosen = {fact.of for fact in facts if isinstance(fact, StatusSet) and fact.status == CHOSEN}
    if not {fact.paper for fact in papers} <= came & chosen:
        return []
    found: list[tuple[Row | None, Pupil | None]] = []
    for fact in facts:
        if isinstance(fact, AbsenceSet):
            found.append((register.all_rows.get(fact.lesson), register.all_pupils.get(fact.pupil)))
        elif isinstance(fact, MarkSet | PaperCame) and (paper := register.papers.get(fact.paper)):
            found.append((paper.row, paper.pupil))
    return [(row, pupil) for row, pupil in dict.fromkeys(found) if row and pupil]


def _standing(row: Row, pupil: Pupil) -> str:
    paper = row.counted().get(pupil)
    return paper.score if paper else _("absent") if row.absent.get(pupil.id) else "–"


def _some(names: Iterable[str], most: int = _MOST_NAMED) -> str:
    names = list(names)
    if len(names) <= most:
        return enumerated(names)
    message = _("{names} and {count} more")
    return message.format(names=enumerated(names[:most]), count=len(names) - most)


def _arrivals(papers: list[KeptPaper]) -> list[str]:
    said = []
    for row, count in Counter(paper.row for paper in papers).items():
        said.append(_("Papers for {lesson}: {count}.").format(lesson=row.name, count=count))
    if waiting := [paper.came.name or "?" for paper in papers if not paper.pupil]:
        said.append(_("Waiting to be placed: {names}.").format(names=_some(waiting)))
    return said


def _phrase(register: Register, labels: dict[Pupil, str], fact: Fact) -> tuple[str, str] | None:
    """A message with a place for names, and one such name."""
    match fact:
        case ClassNamed():
            return N_("The class's name: {names}."), fact.name
        case ListSet():
            return N_("Pupils on the list: {names}."), str(len(fact.pupils))
        case LessonSet() if row := register.all_rows.get(fact.lesson):
            return N_("New lesson: {names}."), row.name
        case LessonRenamed():
            return N_("The lesson's title and date: {names}."), f"{fact.title} ({fact.date})"
        case PaperPlaced() if fact.paper in register.papers and fact.pupil in register.all_pupils:
            paper, pupil = register.papers[fact.paper], register.all_pupils[fact.pupil]
            whose = f"{paper.came.name or '?'} → {labels.get(pupil, pupil.name)}"
            return N_("Placed: {names}."), f"{whose}, {paper.row.name}"
        case AbsenceSet() if fact.pupil in register.all_pupils:
            pupil = register.all_pupils[fact.pupil]
            return N_("Absent: {names}."), labels.get(pupil, pupil.name)
        case StatusSet():
            return _status_phrase(register, labels, fact)
        case PupilSeen() | PupilNamed() | PresenceSet() | SpellingMatched() | TierPinned():
            return _pupil_phrase(register, labels, fact)
    return None


def _pupil_phrase(
    register: Register, labels: dict[Pupil, str],
    fact: PupilSeen | PupilNamed | PresenceSet | SpellingMatched | TierPinned,
) -> tuple[str, str] | None:  # fmt: skip
    pupil = register.all_pupils.get(fact.pupil)
    if pupil is None:
        return (N_("Forgotten: {names}."), fact.name) if isinstance(fact, SpellingMatched) else None
    label = labels.get(pupil, pupil.name)
    match fact:
        case PresenceSet(has_left=True):
            return N_("Leaving the class: {names}."), label
        case PupilSeen() | PresenceSet():
            return N_("Joining the class: {names}."), label
        case TierPinned():
            tier = _(TIERS[fact.tier]) if fact.tier else _("As suggested")
            return N_("Tier: {names}."), f"{label} → {tier}"
        case SpellingMatched():
            return N_("Remembered: {names}."), f"{fact.name} → {label}"
    before = pupil.renamed_from.get(fact.name)
    return (N_("Renamed: {names}."), f"{before} → {fact.name}") if before else None


def _status_phrase(
    register: Register, labels: dict[Pupil, str], fact: StatusSet
) -> tuple[str, str] | None:
    if paper := register.papers.get(fact.of):
        who = labels.get(paper.pupil, paper.came.name) if paper.pupil else paper.came.name
        name = f"{who} {paper.score}, {paper.row.name}"
    elif other := register.all_rows.get(fact.of) or register.all_pupils.get(fact.of):
        name = other.name
    else:
        name = _("the class") if fact.of == CLASS else ""
    return (_OF_PAPERS[fact.status], name) if name and fact.status in _OF_PAPERS else None
