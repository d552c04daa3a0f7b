"""Setting a class's list: who on it is which pupil of the book, who joins and who leaves."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from make24.engine.model.errors import InputError, quoted
from make24.engine.notation.names import exact_key
from make24.language import _
from make24.teaching.book.entries import ListSet, PresenceSet, PupilNamed
from make24.teaching.book.matching import Writer
from make24.teaching.book.parts import Pupil
from make24.teaching.book.placing import free_pupil_id, place_waiting
from make24.teaching.book.register import Register
from make24.teaching.book.spellings import are_alike, groups_differ, id_keys, ids_differ
from make24.teaching.reading.class_list_files import ClassList, ListedPupil

_SHORTEST_OWN_ID = 4  # a shorter one may be a seat's number, which a newcomer takes over


def pair_list(register: Register, listed: list[ListedPupil]) -> dict[int, Pupil]:
    """The pupil for each place on the list that is certain. The surest signs come first."""
    directory, paired = register.directory, dict[int, Pupil]()
    taken = id_keys(each for row in listed for each in row.school_ids)

    def named(row: ListedPupil, closeness: int = 4) -> list[Pupil]:
        return [pupil for some in directory.called(row.name)[:closeness] for pupil in some]

    def agrees(row: ListedPupil, pupil: Pupil) -> bool:
        """A list may be numbered afresh, and then her old number is a classmate's."""
        own = id_keys(pupil.school_ids)
        return not ids_differ(id_keys(row.school_ids), own) or bool(own & taken)

    def is_renamed(row: ListedPupil, pupil: Pupil) -> bool:
        shared = id_keys(row.school_ids) & id_keys(pupil.school_ids)
        return are_alike(row.name, pupil.name) or max(map(len, shared)) >= _SHORTEST_OWN_ID

    signs: list[Callable[[ListedPupil], list[Pupil]]] = [
        lambda row: [p for p in directory.holders(row.school_ids) if p in named(row)],
        lambda row: [
            p for p in named(row, 1) if agrees(row, p) and not groups_differ(row.group, p.groups)
        ],
        lambda row: [p for p in named(row, 1) if agrees(row, p)],
        lambda row: [p for p in named(row) if agrees(row, p)],
        lambda row: [p for p in directory.holders(row.school_ids) if is_renamed(row, p)],
    ]
    renumbered = _renumbered_namesakes(register, listed)
    sure = {place: row for place, row in enumerate(listed) if exact_key(row.name) not in renumbered}
    for sign in signs:
        _pair_by(sign, sure, paired)
    return paired


def _renumbered_namesakes(register: Register, listed: list[ListedPupil]) -> set[str]:
    """The names that several share, if one of them may now have the other's number."""
    before = [(exact_key(p.name), id_keys(p.named.school_ids)) for p in register.present()]
    after = [(exact_key(row.name), id_keys(row.school_ids)) for row in listed]
    holders = {key: name for name, keys in before for key in keys}
    old, new = _ids_by_name(before), _ids_by_name(after)

    def has_passed(holder: str, name: str) -> bool:
        """A new name beside the number of a name that goes is a correction."""
        stays = len(new.get(holder, ())) >= len(old.get(holder, ()))
        return holder != name and (name in old or stays)

    if not any(has_passed(holders.get(key, name), name) for name, keys in after for key in keys):
        return set()
    shared = (name for name in old.keys() & new.keys() if len(old[name]) + len(new[name]) > 2)
    return {name for name in shared if sorted(old[name]) != sorted(new[name])}


def _ids_by_name(pupils: list[tuple[str, set[str]]]) -> dict[str, list[list[str]]]:
    found = defaultdict(list)
    for name, keys in pupils:
        found[name].append(sorted(keys))
    return found


def _pair_by(
    sign: Callable[[ListedPupil], list[Pupil]],
    listed: dict[int, ListedPupil],
    paired: dict[int, Pupil],
) -> None:
    free, taken = defaultdict(list), set(paired.values())
    for place, row in listed.items():
        if place not in paired:
            fitting = [pupil for pupil in dict.fromkeys(sign(row)) if pupil not in taken]
            free[tuple([pupil for pupil in fitting if not pupil.has_left] or fitting)].append(place)
    for pupils, places in free.items():
        are_alone = (
            sum(bool(set(pupils) & set(others)) for others in free) == 1
            if len(pupils) > 1
            else True
        )
        writers = {
            Writer(listed[p].name, listed[p].school_ids, listed[p].group).key for p in places
        }
        if not pupils or not are_alone or len(writers) > 1 or taken & set(pupils):
            continue
        if len(pupils) > len(places):
            message = _(
                "The book has {count} pupils called {name}, and the list has fewer. "
                "Rename one of them first, so that it is clear who has left."
            )
            raise InputError(message.format(count=len(pupils), name=quoted(pupils[0].name)))
        # Namesakes whom nothing tells apart keep their order.
        paired |= dict(zip(places, pupils, strict=False))
        taken |= set(pupils)


def set_list(
    register: Register, listed: ClassList, same: Mapping[int, Pupil] | None = None
) -> None:
    """`same` has the teacher's word on who a name is, such as one that she has corrected."""
    if same is None:
        _refuse_renumbered(register, listed.pupils)
    same = same or {}
    paired = {
        p: own for p, own in pair_list(register, listed.pupils).items() if own not in same.values()
    }
    paired |= same
    now = register.book.entries[-1].at + 1 if register.book.entries else 0
    # The first list says who is in the class, and not who is new.
    since, before, order = now if register.has_list else 0, register.pupils(), []
    for place, row in enumerate(listed.pupils):
        pupil = paired.get(place)
        own = pupil.id if pupil else free_pupil_id(register, Writer(row.name, row.school_ids))
        cells = dict(zip(listed.columns or [""], row.cells, strict=True))
        ids = row.school_ids or (pupil.named.school_ids if pupil else ())
        named = PupilNamed(own, row.name, row.surname, ids, row.group, cells)
        is_joining = not pupil or pupil.has_left or (pupil.is_only_seen and not since)
        if not pupil or pupil.is_only_seen or pupil.named != named:
            register.record(named)
        if is_joining:
            register.record(PresenceSet(own, since=since))
        order.append(own)
    staying = set(order)
    for pupil in before:
        if pupil.id not in staying and not pupil.has_left:
            register.record(PresenceSet(pupil.id, has_left=True, since=now))
    own_list = ListSet(tuple(order), listed.columns, listed.points_row)
    if own_list != register.list:
        register.record(own_list)
    place_waiting(register)


def _refuse_renumbered(register: Register, listed: list[ListedPupil]) -> None:
    renumbered = _renumbered_namesakes(register, listed)
    for row in listed:
        if exact_key(row.name) in renumbered:
            message = _(
                "The list has new numbers, so it does not say which {name} is which. "
                "First rename one of them, in the book and on the list."
            )
            raise InputError(message.format(name=quoted(row.name)))


def list_of(register: Register) -> ClassList:
    """Of the pupils who have not left, as for next year's book."""
    pupils = [
        ListedPupil(
            pupil.name, pupil.named.surname, tuple(pupil.school_ids), pupil.named.group,
            tuple(register.cells_of(pupil)),
        )
        for pupil in register.present()
    ]  # fmt: skip
    return ClassList(tuple(register.list.columns), pupils, tuple(register.list.points_row), ())


def possible_corrections(register: Register, listed: ClassList) -> list[int]:
    """The places of names that would join, though a pupil of a like name would leave."""
    paired = pair_list(register, listed.pupils)
    leaving = [p for p in register.pupils() if not p.has_left and p not in paired.values()]
    return [
        place
        for place, row in enumerate(listed.pupils)
        if place not in paired and any(are_alike(row.name, pupil.name) for pupil in leaving)
    ]
