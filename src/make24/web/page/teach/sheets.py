"""The Worksheet tab. Whoever carries a request also sets the content in type."""

import json
from contextlib import suppress
from itertools import islice
from typing import Any

from make24.engine.model.errors import InputError
from make24.engine.model.limits import MAX_SHEET_HANDS
from make24.engine.model.rules import CLASSIC
from make24.engine.notation.puzzles import is_range
from make24.engine.search import Budget
from make24.grading.columns.hand_lists import Listed, puzzles_of, read_listed_puzzles
from make24.grading.columns.questions import list_text, read_questions
from make24.language import _, current, language_of, speaking
from make24.play.round.links import link_fields
from make24.play.sets.puzzle_set import is_only_here, link_for_class
from make24.teaching.paper.content import content, sets_of, title_of_sheet
from make24.teaching.paper.fields import FIELDS, MOST_FORM_HANDS, USUAL_TIERS, Field
from make24.teaching.paper.options import AUTO, check_size, read_options
from make24.teaching.paper.sheet import Sheet, compose_sheet, seconds_for
from make24.web.page.bodies import Body, count, part, text
from make24.web.page.teach.uploads import download_name, uploaded_file

_LINK_VERSION = "1"
# A preview, its key and the download follow one another, and need only one deal.
_latest: dict[str, tuple[Sheet, list[str]]] = {}


def plan(body: Body, budget: Budget) -> Body:
    """Deals a worksheet, and gives its file's name, any notes, and the set of each version."""
    sheet, notes = _sheet(body, budget)
    with speaking(_language(body)):
        playable = []
        with suppress(InputError):  # it is too large to be played on screen
            playable = [[each.version, link_for_class(each)] for each in sets_of(sheet)]
        return {"name": _file_name(sheet, body), "notes": notes, "sets": playable}


def worksheet(body: Body, budget: Budget) -> Body:
    """The content of the PDF, or of the page that `preview` names."""
    preview = ""
    if body.get("preview"):
        preview = "key" if body["preview"] == "key" else "questions"
    sheet, _notes = _sheet(body, budget)
    limit = budget.at_most(seconds_for(len(sheet.questions())))
    with speaking(_language(body)):
        return content(sheet, _file_name(sheet, body), limit, preview)


def form(body: Body, _budget: Budget) -> Body:
    """The fields that a sheet's link holds. One that has lost its end is refused."""
    link = text(body, "link")
    fields = link_fields(link, len(link))
    known = {field.name: fields[field.name] for field in FIELDS if field.name in fields}
    seed = fields.get("seed", "")
    has_lost_digits = fields.get("n", str(len(seed))) != str(len(seed))
    if not known or has_lost_digits or ("v" in fields and not seed):
        raise InputError(
            _("This link was cut short. Ask for it again, or press Clear to start anew.")
        )
    return known


def hands(body: Body, _budget: Budget) -> Body:
    """A file's hands as text for the form, whose link then holds all that makes the sheet."""
    notes: list[str] = []
    listed = _read_list(part(body, "file"), "hands" if body.get("whole") else "exclude", notes)
    questions = read_questions(listed, None, CLASSIC)
    if body.get("whole") and listed[0].question:
        return {"text": list_text(questions), "notes": notes}
    lines = [
        str(q.puzzle) if each.cells.target else q.puzzle.hand
        for q, each in zip(questions, listed, strict=True)
    ]
    return {"text": "\n".join(dict.fromkeys(lines)), "notes": notes}


def _read_list(file: Body, box: str, notes: list[str]) -> list[Listed]:
    with uploaded_file(file, box) as path:
        return list(islice(read_listed_puzzles(path, None, notes.append), MAX_SHEET_HANDS + 1))


def _sheet(body: Body, budget: Budget) -> tuple[Sheet, list[str]]:
    key = json.dumps([current.get(), body | {"preview": None}], sort_keys=True)
    if (known := _latest.get(key)) is None:
        known = _compose(body, budget)
        _latest.clear()
        _latest[key] = known
    return known


def _compose(body: Body, budget: Budget) -> tuple[Sheet, list[str]]:
    if text(body, "v") not in ("", _LINK_VERSION):
        raise InputError(_("This link needs a newer version of make24."))
    notes: list[str] = []
    own, earlier = (
        _read_list({"text": body[name]}, name, notes) if text(body, name) else None
        for name in ("hands", "exclude")
    )
    fields = {field.name: _read_field(body, field) for field in FIELDS if field.kind != "list"}
    # The form has one box for a target or a range of them.
    if fields["hand"] or is_range(fields["target"]):
        fields["target"], fields["targets"] = "", fields["targets"] or fields["target"]
    # The form has one kind of tiers, which goes with a level too.
    if fields["tiers"] == USUAL_TIERS and fields["level"]:
        fields["tiers"] = AUTO
    if fields["qr"] and is_only_here(text(body, "address")):
        notes.append(_("No QR code is printed, since pupils cannot reach this page's address."))
    elif fields["qr"]:
        fields |= {"link": text(body, "address"), "inbox": text(body, "inbox")[:40]}
    options = read_options(fields, own)
    size = options.count or len(own or ()) or options.size
    check_size(size, options.versions, MOST_FORM_HANDS)
    limit = budget.at_most(seconds_for(size * options.versions))
    taken = [puzzle for puzzle, _has_target in puzzles_of(earlier)] if earlier else []
    return compose_sheet(options, own, taken, limit, notes.append), notes


def _read_field(body: Body, field: Field) -> Any:
    if field.counts:
        return count(body, field.name, _(field.label), field.counts, None)
    return text(body, field.name)


def _file_name(sheet: Sheet, body: Body) -> str:
    return f"{download_name(title_of_sheet(sheet), body, sheet.code)}.pdf"


def _language(body: Body) -> str:
    """The sheet's own, which its link keeps. Messages stay in that of the page."""
    return language_of(text(body, "lang")) or current.get()
