"""Which pupils fit a name, with any IDs and class that came with it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from make24.engine.notation.names import exact_key, name_key
from make24.teaching.book.parts import Pupil
from make24.teaching.book.spellings import (
    are_alike,
    are_one_name,
    forms_of,
    groups_differ,
    id_keys,
    ids_differ,
    likeness,
    without_accents,
)

Key = tuple[object, ...]


class Writer(NamedTuple):
    """What a paper, or a row of a list, says of whose it is."""

    name: str
    school_ids: Sequence[str] = ()
    group: str = ""
    namesake: int = 0

    @property
    def key(self) -> Key:
        """The same for two papers of one file that one pupil wrote."""
        ids = sorted(id_keys(self.school_ids))
        mails = tuple(each for each in ids if "@" in each)
        return exact_key(self.name), mails or (tuple(ids), name_key(self.group)), self.namesake


class Directory:
    """Its indexes only grow, so whatever they give is checked against the pupil as she is now."""

    def __init__(self) -> None:
        self._by_form: defaultdict[str, dict[Pupil, None]] = defaultdict(dict)
        self._by_id: defaultdict[str, dict[Pupil, None]] = defaultdict(dict)
        self._pupils: dict[Pupil, None] = {}
        self.spellings: dict[str, tuple[str, Pupil]] = {}  # that the teacher has matched

    def add(self, pupil: Pupil) -> None:
        self._pupils[pupil] = None
        for form in _forms_of(pupil):
            self._by_form[without_accents(form)][pupil] = None
        self.add_ids(pupil, pupil.named.school_ids)

    def add_ids(self, pupil: Pupil, school_ids: Sequence[str]) -> None:
        for key in id_keys(school_ids) if school_ids else ():
            self._by_id[key][pupil] = None

    def match_spelling(self, name: str, pupil: Pupil | None) -> None:
        self.spellings.pop(name_key(name), None)
        if pupil:
            self.spellings[name_key(name)] = name, pupil

    def called(self, name: str) -> list[list[Pupil]]:
        """The pupils of this very name, then of another spelling, and then of a former name."""
        forms = forms_of(name)
        found = (self._by_form.get(without_accents(form), {}) for form in forms)
        near = list({pupil: None for some in found for pupil in some if pupil.is_shown})
        former = [
            pupil
            for pupil in near
            if any(are_one_name(forms, forms_of(each)) for each in pupil.renamed_from.values())
        ]
        exact = [pupil for pupil in near if exact_key(pupil.name) == exact_key(name)]
        # A namesake who was given a longer name may well sign as she did before.
        still = [pupil for pupil in former if exact and are_alike(name, pupil.name)]
        return [
            [pupil for pupil in near if pupil in exact or pupil in still],
            self._remembered(name),
            [pupil for pupil in near if are_one_name(forms, _forms_of(pupil))],
            former,
        ]

    def _remembered(self, name: str) -> list[Pupil]:
        """Since then, another pupil of a like name may have joined."""
        _spelling, pupil = self.spellings.get(name_key(name), ("", None))
        if not (pupil and pupil.is_shown):
            return []
        present = (each for each in self._pupils if each.is_shown and not each.has_left)
        return [pupil, *(p for p in present if p is not pupil and are_alike(name, p.name))]

    def is_only_remembered(self, name: str) -> bool:
        exact, remembered, *others = self.called(name)
        return bool(remembered) and not (exact or any(others))

    def holders(self, school_ids: Sequence[str]) -> list[Pupil]:
        keys = id_keys(school_ids)
        found = {pupil: None for key in sorted(keys) for pupil in self._by_id.get(key, ())}
        return [pupil for pupil in found if pupil.is_shown and keys & id_keys(pupil.school_ids)]

    def fitting(self, writer: Writer) -> list[Pupil]:
        """An ID alone does not do, since a child may mistype it and twins may share an address."""
        called = self.called(writer.name)
        named = [pupil for some in called for pupil in some]
        holders = [each for each in self.holders(writer.school_ids) if not differs(writer, each)]
        if not named:
            is_id = name_key(writer.name).lstrip("0") in id_keys(writer.school_ids)
            return [
                p for p in holders if is_id or not writer.name or are_alike(writer.name, p.name)
            ]
        if both := [pupil for pupil in holders if pupil in named]:
            return both
        fitting = ([pupil for pupil in some if not differs(writer, pupil)] for some in called)
        return next(filter(None, fitting), [])

    def likeliest(self, writer: Writer, pupils: Iterable[Pupil]) -> list[Pupil]:
        """Those to offer for a paper that waits, the best first."""
        sure = [*self.fitting(writer), *self.holders(writer.school_ids)]
        alike = [pupil for pupil in pupils if are_alike(writer.name, pupil.name)]
        alike.sort(key=lambda pupil: -likeness(writer.name, pupil.name))
        return list(dict.fromkeys(sure + alike))


def _forms_of(pupil: Pupil) -> list[str]:
    """With her surname first too, where the list says which that is."""
    name, surname = pupil.name, pupil.named.surname
    turned = f"{surname}, {name.removesuffix(surname)}" if name.endswith(f" {surname}") else name
    return [*forms_of(name), *forms_of(turned)]


def differs(writer: Writer, pupil: Pupil) -> bool:
    """A pupil's number may be one that every class has, but her address is her own."""
    if not writer.school_ids and not writer.group:
        return False
    given, known = id_keys(writer.school_ids), id_keys(pupil.school_ids)
    if any("@" in key for key in given & known):
        return False
    return ids_differ(given, known) or groups_differ(writer.group, pupil.groups)
