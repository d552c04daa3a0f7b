"""The Worksheet tab. Whoever carries a request also sets the content in type."""

import json
from contextlib import suppress
from dataclasses import dataclass, make_dataclass
from itertools import islice
from typing import Any, TypedDict

from make24.engine.model.errors import InputError
from make24.engine.model.limits import MAX_SHEET_HANDS
from make24.engine.model.rules import CLASSIC
from make24.engine.notation.puzzles import is_range
from make24.engine.search import Budget
from make24.grading.columns.hand_lists import Listed, puzzles_of, read_listed_puzzles
from make24.grading.columns.questions import list_text, question_rows, read_questions
from make24.language import _, current, language_of, speaking
from make24.play.round.links import link_fields
from make24.play.sets.puzzle_set import is_only_here, link_for_class
from make24.teaching.book.lessons import WhichLessonError
from make24.teaching.paper.content import SheetContent, content, sets_of, title_of_sheet
from make24.teaching.paper.fields import FIELDS, MOST_FORM_HANDS, USUAL_TIERS, Field
from make24.teaching.paper.options import AUTO, check_size, read_options
from make24.teaching.paper.setting import set_sheet, with_copies
from make24.teaching.paper.sheet import Sheet, compose_sheet, seconds_for
from make24.web.page.boxes import typed_count, typed_text
from make24.web.page.teach.shelf import (
    LessonQuestionView,
    ShelfReply,
    ShelfRequest,
    question_of,
    shelf_reply,
)
from make24.web.page.teach.uploads import Upload, download_name, uploaded_file

_LINK_VERSION = "1"
# A preview, its key and the download follow one another, and need only one deal.
_latest: dict[str, tuple[Sheet, list[str]]] = {}
# What is in each box of the form.
_Boxes: Any = make_dataclass("_Boxes", [(field.name, object, None) for field in FIELDS])


@dataclass
class SheetRequest(_Boxes, ShelfRequest):  # type: ignore[misc]
    v: object = None  # the version of the link
    lesson_id: str = ""  # once it is a lesson
    address: str = ""  # of the page, for a QR code
    inbox: str = ""
    preview: str = ""  # "questions" or "key"


class PlanReply(TypedDict):
    name: str
    notes: list[str]
    sets: list[tuple[str, str]]  # each version with its link


def plan(request: SheetRequest, budget: Budget) -> PlanReply:
    """Deals a worksheet, and gives its file's name, any notes, and the set of each version."""
    sheet, notes = _sheet(request, budget)
    with speaking(_language(request)):
        return {"name": _file_name(sheet, request), "notes": notes, "sets": _sets(sheet)}


def _sets(sheet: Sheet) -> list[tuple[str, str]]:
    with suppress(InputError):  # it is too large to be played on screen
        return [(each.version, link_for_class(each)) for each in sets_of(sheet)]
    return []


class AssignReply(ShelfReply):
    question: LessonQuestionView | None  # if the teacher must say which lesson it is
    lesson_id: str
    name: str  # of its file
    sets: list[tuple[str, str]]


def assign(request: SheetRequest, budget: Budget) -> AssignReply:
    """Makes a worksheet a lesson of the class, and gives the links that say so."""
    shelf, (sheet, _notes), question = request.shelf(), _sheet(request, budget), None
    register = shelf.open(key := request.key or shelf.new())
    try:
        with speaking(_language(request)):
            sheet = set_sheet(register, sheet, request.choice(), budget)
    except WhichLessonError as error:
        question = question_of(error)
    with speaking(_language(request)):
        sets, name = _sets(sheet), f"{register.name} {title_of_sheet(sheet)}"
    return {
        **shelf_reply(shelf, key),
        "question": question,
        "lesson_id": sheet.lesson_id,
        "name": f"{download_name(name, request.today)}.pdf",
        "sets": sets,
    }


def worksheet(request: SheetRequest, budget: Budget) -> SheetContent:
    """The content of the PDF, or of the page that `preview` names."""
    sheet, _notes = _sheet(request, budget)
    if request.lesson_id:
        register = request.shelf().open(request.key)
        sheet = with_copies(register, register.row(request.lesson_id), sheet)
    limit = budget.at_most(seconds_for(len(sheet.questions())))
    with speaking(_language(request)):
        return content(sheet._replace(inbox=request.inbox[:40]), "", limit, request.preview)


@dataclass
class FormRequest:
    link: str = ""


def form(request: FormRequest, _budget: Budget) -> dict[str, str]:
    """The fields that a sheet's link holds. One that has lost its end is refused."""
    link = request.link.strip()
    fields = link_fields(link, len(link))
    known = {field.name: fields[field.name] for field in FIELDS if field.name in fields}
    seed = fields.get("seed", "")
    has_lost_digits = fields.get("n", str(len(seed))) != str(len(seed))
    if not known or has_lost_digits or ("v" in fields and not seed):
        raise InputError(
            _("This link was cut short. Ask for it again, or press Clear to start anew.")
        )
    return known


@dataclass
class HandsRequest:
    file: Upload | None = None
    whole: bool = False  # the hands are for the sheet, and not to be left out of it


class HandsReply(TypedDict):
    text: str
    notes: list[str]


def hands(request: HandsRequest, _budget: Budget) -> HandsReply:
    """A file's hands as text for the form, whose link then holds all that makes the sheet."""
    notes: list[str] = []
    listed = _read_list(request.file or Upload(), "hands" if request.whole else "exclude", notes)
    questions = read_questions(listed, None, CLASSIC)
    if request.whole and listed[0].question:
        return {"text": list_text(question_rows(questions)), "notes": notes}
    lines = [
        str(q.puzzle) if each.cells.target else q.puzzle.hand
        for q, each in zip(questions, listed, strict=True)
    ]
    return {"text": "\n".join(dict.fromkeys(lines)), "notes": notes}


def _read_list(file: Upload, box: str, notes: list[str]) -> list[Listed]:
    with uploaded_file(file, box) as path:
        return list(islice(read_listed_puzzles(path, None, notes.append), MAX_SHEET_HANDS + 1))


def _sheet(request: SheetRequest, budget: Budget) -> tuple[Sheet, list[str]]:
    names = ("v", "address", *(field.name for field in FIELDS))
    key = json.dumps([current.get(), *(getattr(request, name) for name in names)])
    if (known := _latest.get(key)) is None:
        known = _compose(request, budget)
        _latest.clear()
        _latest[key] = known
    return known


def _compose(request: SheetRequest, budget: Budget) -> tuple[Sheet, list[str]]:
    if typed_text(request.v) not in ("", _LINK_VERSION):
        raise InputError(_("This link needs a newer version of make24."))
    notes: list[str] = []
    own, earlier = (
        _read_list(Upload(text=str(pasted)), box, notes) if typed_text(pasted) else None
        for box, pasted in (("hands", request.hands), ("exclude", request.exclude))
    )
    fields = {field.name: _read_field(request, field) for field in FIELDS if field.kind != "list"}
    # The form has one box for a target or a range of them.
    if fields["hand"] or is_range(fields["target"]):
        fields["target"], fields["targets"] = "", fields["targets"] or fields["target"]
    # The form has one kind of tiers, which goes with a level too.
    if fields["tiers"] == USUAL_TIERS and fields["level"]:
        fields["tiers"] = AUTO
    if fields["qr"] and is_only_here(request.address):
        notes.append(_("No QR code is printed, since pupils cannot reach this page's address."))
    elif fields["qr"]:
        fields["link"] = request.address
    options = read_options(fields, own)
    size = options.count or len(own or ()) or options.size
    check_size(size, options.versions, MOST_FORM_HANDS)
    limit = budget.at_most(seconds_for(size * options.versions))
    taken = [puzzle for puzzle, _has_target in puzzles_of(earlier)] if earlier else []
    return compose_sheet(options, own, taken, limit, notes.append), notes


def _read_field(request: SheetRequest, field: Field) -> Any:
    value = getattr(request, field.name)
    return typed_count(value, _(field.label), field.counts) if field.counts else typed_text(value)


def _file_name(sheet: Sheet, request: SheetRequest) -> str:
    return f"{download_name(title_of_sheet(sheet), request.today, sheet.code)}.pdf"


def _language(request: SheetRequest) -> str:
    """The sheet's own, which its link keeps. Messages stay in that of the page."""
    return language_of(typed_text(request.lang)) or current.get()
