"""Each pupil's own copy of a sheet, its QR code, and what a key says of who has which."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypedDict

from make24.engine.model.errors import InputError, quoted
from make24.engine.notation.names import MAX_NAME_LENGTH
from make24.engine.notation.qr import qr_code
from make24.language import _, current, sentences
from make24.play.sets.puzzle_set import PuzzleSet, address_of, link_for_class
from make24.teaching.paper.characters import with_boxes
from make24.teaching.paper.sheet import Copy, Sheet

Code = Mapping[str, object]

_DENSEST_ON_PAPER = 110  # modules
_NAME_LENGTHS = (MAX_NAME_LENGTH, 20, 10, 4)


class PrintedCopy(TypedDict):
    version: int  # its place among the sheet's
    pupil: str
    group: str  # the name of her class
    qr: Code | None  # if she has one of her own


def unprintable_copies(names: Iterable[str]) -> list[str]:
    message = _("The fonts cannot print all of {name}. Write it by hand on that copy.")
    return [message.format(name=quoted(name)) for name in names if "□" in with_boxes(name)]


def version_code(sheet: Sheet, puzzles: PuzzleSet) -> Code:
    if code := _code(sheet, puzzles):
        return code
    raise InputError(_("The link is too long for a QR code. Ask for fewer hands."))


def printed_copies(sheet: Sheet, sets: list[PuzzleSet]) -> list[PrintedCopy]:
    places = {letter: place for place, letter in enumerate(sheet.versions)}
    return [
        {
            "version": places[copy.letter],
            "pupil": with_boxes(copy.name),
            "group": with_boxes(sheet.class_name),
            "qr": _own_code(sheet, sets[places[copy.letter]], copy),
        }
        for copy in sheet.copies
    ]


def _own_code(sheet: Sheet, puzzles: PuzzleSet, copy: Copy) -> Code | None:
    """Her id says whose hand-in it is, so a name that leaves no room can be cut."""
    if not (sheet.options.address and copy.name):
        return None
    names = dict.fromkeys(copy.name[:length].strip() for length in _NAME_LENGTHS)
    named = (replace(puzzles, pupil_id=copy.pupil_id, pupil_name=name) for name in names)
    return next(filter(None, (_code(sheet, each) for each in named)), None)


def _code(sheet: Sheet, puzzles: PuzzleSet) -> Code | None:
    address = address_of(sheet.options.address, link_for_class(puzzles, sheet.inbox))
    code = qr_code(address, is_one_of_many=bool(sheet.copies))
    return code if code and code["size"] <= _DENSEST_ON_PAPER else None


def holders_note(sheet: Sheet, letter: str) -> str:
    """Who has this version, and which one the spares are."""
    if not sheet.copies or len(sheet.versions) == 1:
        return ""
    names = [with_boxes(each.name) for each in sheet.copies if each.name and each.letter == letter]
    # A list may give a name as "Lee, Ann".
    comma = "、" if current.get().startswith("zh") else "; " if "," in "".join(names) else ", "
    holders = _("This version is for {names}.").format(names=comma.join(names))
    spares = dict.fromkeys(each.letter for each in sheet.copies if not each.name)
    return sentences(
        holders if names else _("No named copy has this version."),
        *(_("The spare copies are version {letter}.").format(letter=each) for each in spares),
    )
