"""Whose a paper is. One that is not certain waits, and counts for nobody."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from make24.engine.notation.names import exact_key
from make24.teaching.book.entries import (
    REMOVED,
    PaperCame,
    PaperPlaced,
    PupilSeen,
    StatusSet,
    id_of,
    new_id,
)
from make24.teaching.book.matching import Key, Writer
from make24.teaching.book.parts import KeptPaper, Pupil, Row
from make24.teaching.book.register import Register
from make24.teaching.book.spellings import are_alike, id_keys

_FEWEST_STRANGERS = 3


def writer_of(paper: PaperCame) -> Writer:
    return Writer(paper.name, paper.school_ids, paper.group, paper.namesake)


def are_strangers(register: Register, given: Iterable[Writer]) -> bool:
    """Whether most are not on the list. Then one who is may be another class's child."""
    if not register.has_list:
        return False
    pupils, writers = register.pupils(), {writer.key: writer for writer in given}.values()
    strangers = sum(not register.directory.likeliest(each, pupils) for each in writers)
    return strangers >= _FEWEST_STRANGERS and 2 * strangers > len(writers)


def owners(
    register: Register, row: Row, writers: list[Writer], taken: dict[Pupil, Key]
) -> dict[Key, Pupil]:
    """For papers that came together. In a class with no list, a new name is a new pupil."""
    distinct = {writer.key: writer for writer in writers}
    fits = {key: fitting_pupils(register, row, writer) for key, writer in distinct.items()}
    found = {k: p for k, p in _uncontested(distinct, fits).items() if taken.get(p, k) == k}
    if register.has_list and 2 * sum(not some for some in fits.values()) > len(fits):
        # Among strangers, a short name may be that of a child in another class.
        is_short = register.directory.is_only_remembered
        found = {key: pupil for key, pupil in found.items() if not is_short(distinct[key].name)}
    present = {*taken, *found.values()}
    for key, writer in distinct.items():
        # A name that is only like that of a classmate, who has her own paper here, is new too.
        name = exact_key(writer.name)
        is_new = all(pupil in present and exact_key(pupil.name) != name for pupil in fits[key])
        if key not in found and is_new and name and not register.has_list:
            found[key] = _seen(register, row, writer)
    return found


def fitting_pupils(register: Register, row: Row, writer: Writer) -> list[Pupil]:
    fitting = register.directory.fitting(writer)
    if not fitting and writer.name.endswith(")"):  # such as "Wei Li (2)", as the book shows her
        labels = register.labels().items()
        fitting = [pupil for pupil, label in labels if exact_key(label) == exact_key(writer.name)]
    return [pupil for pupil in fitting if not pupil.had_left_by(row)]


def _uncontested(writers: dict[Key, Writer], fits: dict[Key, list[Pupil]]) -> dict[Key, Pupil]:
    """Where two writers fit one pupil, she is the one who spelt her name exactly, or neither."""
    claims = defaultdict(list)
    for key, pupils in fits.items():
        if len(pupils) == 1 and not writers[key].namesake:
            claims[pupils[0]].append(key)
    found: dict[Key, Pupil] = {}
    for pupil, keys in claims.items():
        exact = [key for key in keys if exact_key(writers[key].name) == exact_key(pupil.name)]
        proved = [
            key for key in exact if id_keys(writers[key].school_ids) & id_keys(pupil.school_ids)
        ]
        winners = keys if len(keys) == 1 else exact if len(exact) == 1 else proved
        found |= dict.fromkeys(winners, pupil)
    return found


def _seen(register: Register, row: Row, writer: Writer) -> Pupil:
    own = free_pupil_id(register, writer, row.id if writer.namesake else "")
    register.record(PupilSeen(own, writer.name, row.at))
    return register.all_pupils[own]


def free_pupil_id(register: Register, writer: Writer, salt: str = "") -> str:
    ids = (id_of(register.book.id, writer.key, salt, turn) for turn in count())
    return next(i for i in ids if i not in register.all_pupils and i not in register.erased)


def place_waiting(register: Register) -> None:
    """Once the book knows more, such as a new list, some papers that waited are certain."""
    for row in register.lessons():
        if not (waiting := row.waiting()):
            continue
        writers = {writer.key: writer for writer in (writer_of(each.came) for each in waiting)}
        found = _uncontested(
            writers, {k: fitting_pupils(register, row, w) for k, w in writers.items()}
        )
        # A race is full of nicknames, and no other class can have been in it.
        of_files = [writer_of(paper.came) for paper in waiting if not paper.came.is_race]
        if found and are_strangers(register, of_files):
            waiting = [paper for paper in waiting if paper.came.is_race]
        for paper in waiting:
            key = writer_of(paper.came).key
            if key not in found or _has_other_writing(found[key], row, key):
                continue
            if not (paper.came.is_race and is_nickname(register, paper.came.name, found[key])):
                give_paper(register, paper, found[key], by_name=True)


def is_nickname(register: Register, name: str, pupil: Pupil) -> bool:
    """Remembered as hers, but unlike her name. In the next race any child may type it."""
    return register.directory.is_only_remembered(name) and not are_alike(name, pupil.name)


def _has_other_writing(pupil: Pupil, row: Row, key: Key) -> bool:
    own = (paper for paper in row.kept() if paper.pupil is pupil)
    return any(writer_of(paper.came).key != key for paper in own)


def give_paper(register: Register, paper: KeptPaper, pupil: Pupil, by_name: bool = False) -> None:
    # Only a file that stated a version leaves a paper waiting in another tier than the core.
    is_stated = not paper.pupil and paper.version.tier not in ("", "core")
    register.record(PaperPlaced(paper.id, pupil.id, by_name))
    if not is_stated:
        _move_to_own_version(register, paper)


def _move_to_own_version(register: Register, paper: KeptPaper) -> None:
    """Ticks and totals do not show their version, so they take that of their pupil."""
    row, pupil = paper.row, paper.pupil
    if not (paper.came.word and pupil and pupil.id in row.given):
        return
    version = row.version_of(pupil)
    # Marks for a sheet of another length cannot be those of her version.
    if version is paper.version or len(version.questions) != len(paper.version.questions):
        return
    moved = paper.came._replace(
        paper=new_id(), version=version.id, reasons=list(paper.reasons), pupil=pupil.id
    )
    register.record(moved)
    if paper.status:
        register.record(StatusSet(moved.paper, paper.status))
    register.record(StatusSet(paper.id, REMOVED))
