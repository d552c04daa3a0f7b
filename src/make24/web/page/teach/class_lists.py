"""A class's name and list, which the page shows as it was read before it is kept."""

from dataclasses import dataclass, field
from typing import TypedDict

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, quoted
from make24.language import _, enumerated
from make24.teaching.book.editing import name_class
from make24.teaching.book.listing import pair_list, possible_corrections, set_list
from make24.teaching.book.register import Register
from make24.teaching.reading.class_list_files import list_text, read_class_list
from make24.web.page.teach.shelf import ShelfReply, ShelfRequest, shelf_reply
from make24.web.page.teach.uploads import Upload, uploaded_file

_UNSAID = "?"  # whether a name is a correction. Classmates' names may differ by one letter.


@dataclass
class ClassListRequest(ShelfRequest):
    name: str = ""
    given: Upload = field(default_factory=Upload)
    same: list[str] | None = None  # for each name, any pupil whose new name it is
    is_seen: bool = False  # the teacher has seen how it is read


class ListedView(TypedDict):
    name: str
    details: str
    is_new: bool
    same: str


class ReadingView(TypedDict):
    pupils: list[ListedView]
    leaving: list[tuple[str, str]]  # each with her id and her name
    notes: list[str]
    text: str  # what will change


class ClassListReply(ShelfReply):
    reading: ReadingView | None  # if nothing has been kept yet


def class_list(request: ClassListRequest, _budget: Budget) -> ClassListReply:
    """Keeps a class's name and list. One that is not read just as it was typed is shown first."""
    shelf, notes = request.shelf(), list[str]()
    register = shelf.open(key := request.key or shelf.new())
    name_class(register, request.name)
    if not (request.given.data or request.given.name or request.given.text.strip()):
        return {**shelf_reply(shelf, key), "reading": None}
    with uploaded_file(request.given, "list") as path:
        listed = read_class_list(path, "utf-8" if request.given.text else None, notes.append)
    paired, labels = pair_list(register, listed.pupils), register.labels()
    leaving = {p.id: p for p in labels if not p.has_left and p not in paired.values()}
    said = dict.fromkeys(possible_corrections(register, listed), _UNSAID)
    said |= dict(enumerate(map(str, (request.same or [])[: len(listed.pupils)])))
    chosen = {pupil: place for place, pupil in said.items()}
    if request.is_seen and _UNSAID in chosen:
        message = _("First choose whether {name} is new to the class.")
        raise InputError(message.format(name=quoted(listed.pupils[chosen[_UNSAID]].name)))
    same = {place: leaving[pupil] for pupil, place in chosen.items() if pupil in leaving}
    set_list(register, listed, same)
    reply = shelf_reply(shelf, key)
    typed = [line.strip() for line in request.given.text.splitlines() if line.strip()]
    is_as_typed = typed == [pupil.name for pupil in listed.pupils] and not leaving
    if request.is_seen or is_as_typed:
        return {**reply, "reading": None}
    if listed.left_out:
        notes.insert(
            0, _("Columns that are left out: {names}.").format(names=enumerated(listed.left_out))
        )
    answers = {place: _UNSAID for place, answer in said.items() if answer == _UNSAID}
    answers |= {place: pupil.id for place, pupil in same.items()}
    reading: ReadingView = {
        "pupils": [
            {
                "name": each.name,
                "details": " · ".join(filter(None, [*each.school_ids, each.group])),
                "is_new": place not in paired,
                "same": answers.get(place, ""),
            }
            for place, each in enumerate(listed.pupils)
        ],
        "leaving": [(own, labels[pupil]) for own, pupil in leaving.items()],
        "notes": notes,
        "text": reply["change"]["text"] if reply["change"] and _UNSAID not in chosen else "",
    }
    return {"books": {}, "sample": "", "key": request.key, "change": None, "reading": reading}


@dataclass
class ListTextRequest(ShelfRequest):
    """It needs only the class."""


class ListTextReply(TypedDict):
    text: str


def typed_list(request: ListTextRequest, _budget: Budget) -> ListTextReply:
    """The class's list as text that the teacher can edit."""
    return {"text": _text_of(request.shelf().open(request.key))}


def _text_of(register: Register) -> str:
    columns, points = register.list.columns, register.list.points_row
    pupils = [pupil for pupil in register.pupils() if not pupil.has_left]
    rows = [register.cells_of(pupil) for pupil in pupils]
    return list_text(columns, [points, *rows] if points else rows) if rows else ""
