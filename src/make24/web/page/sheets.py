"""The Worksheet tab. Whoever carries a request also sets the content in type."""

import json
from contextlib import suppress
from itertools import islice

from make24.game.links import link_fields
from make24.grading.hand_lists import Listed, listed_puzzles, puzzles_of
from make24.grading.questions import list_text, read_questions
from make24.language import _, current, language_of, speaking
from make24.model.errors import InputError
from make24.model.limits import MAX_CARDS_RATED, MAX_SHEET_HANDS, MAX_VERSIONS
from make24.model.rules import CLASSIC
from make24.notation.puzzles import is_range
from make24.search import Budget
from make24.web.page.bodies import Body, count, part, text
from make24.web.page.uploads import download_name, uploaded
from make24.worksheet.content import content, sets_of, title_of_sheet
from make24.worksheet.options import check_size, read_options
from make24.worksheet.sheet import Sheet, composed, seconds_for

MOST_HANDS = 1500  # typesetting takes memory for each

_LINK_VERSION = "1"
_TEXTS = (
    "seed", "title", "level", "rules", "ops", "allow", "in_order", "faces", "values", "large",
    "deck", "target", "targets", "must_use", "hand", "paper", "style", "no_stars", "duplex",
    "tiers", "answers", "times_tables", "no_hints",
)  # fmt: skip
_OTHER_FIELDS = ("count", "versions", "decoys", "hands", "exclude", "lang", "cards", "qr")
# A preview, its key and the download follow one another, and need only one deal.
_latest: dict[str, tuple[Sheet, list[str]]] = {}


def plan(body: Body, budget: Budget) -> Body:
    """Deals a worksheet, and gives its file's name, any notes, and the set of each version."""
    sheet, notes = _sheet(body, budget)
    with speaking(_language(body)):
        playable = []
        with suppress(InputError):  # it is too large to be played on screen
            playable = [[each.version, each.link] for each in sets_of(sheet)]
        return {"name": _file_name(sheet, body), "notes": notes, "sets": playable}


def worksheet(body: Body, budget: Budget) -> Body:
    """The content of the PDF, or of the page that `preview` names."""
    preview = "key" if body.get("preview") == "key" else "questions" * bool(body.get("preview"))
    sheet, _notes = _sheet(body, budget)
    limit = budget.at_most(seconds_for(len(sheet.questions())))
    with speaking(_language(body)):
        return content(sheet, _file_name(sheet, body), limit, preview)


def form(body: Body, _budget: Budget) -> Body:
    """The fields that a sheet's link holds. One that has lost its end is refused."""
    link = text(body, "link")
    fields = link_fields(link, len(link))
    known = {name: value for name, value in fields.items() if name in (*_TEXTS, *_OTHER_FIELDS)}
    if not known or ("v" in fields and not fields.get("seed")):
        raise InputError(
            _("This link was cut short. Ask for it again, or press Clear to start anew.")
        )
    return known


def hands(body: Body, _budget: Budget) -> Body:
    """A file's hands as text for the form, whose link then holds all that makes the sheet."""
    notes: list[str] = []
    listed = _listed(part(body, "file"), "hands" if body.get("whole") else "exclude", notes)
    questions = read_questions(listed, None, CLASSIC)
    if body.get("whole") and listed[0].question:
        return {"text": list_text(questions), "notes": notes}
    lines = [
        str(q.puzzle) if each.cells.target else q.puzzle.hand
        for q, each in zip(questions, listed, strict=True)
    ]
    return {"text": "\n".join(dict.fromkeys(lines)), "notes": notes}


def _listed(file: Body, box: str, notes: list[str]) -> list[Listed]:
    with uploaded(file, box) as path:
        return list(islice(listed_puzzles(path, None, notes.append), MAX_SHEET_HANDS + 1))


def _sheet(body: Body, budget: Budget) -> tuple[Sheet, list[str]]:
    key = json.dumps([current.get(), body | {"preview": None}], sort_keys=True)
    if (known := _latest.get(key)) is None:
        known = _composed(body, budget)
        _latest.clear()
        _latest[key] = known
    return known


def _composed(body: Body, budget: Budget) -> tuple[Sheet, list[str]]:
    if text(body, "v") not in ("", _LINK_VERSION):
        raise InputError(_("This link needs a newer version of make24."))
    notes: list[str] = []
    own, earlier = (
        _listed({"text": body[name]}, name, notes) if text(body, name) else None
        for name in ("hands", "exclude")
    )
    fields: Body = {name: text(body, name) for name in _TEXTS}
    # The form has one box for a target or a range of them.
    if fields["hand"] or is_range(fields["target"]):
        fields["target"], fields["targets"] = "", fields["targets"] or fields["target"]
    options = read_options(fields | {
        "link": text(body, "address") if body.get("qr") else "",
        "cards": count(body, "cards", _("Cards in a hand"), range(2, MAX_CARDS_RATED + 1), None),
        "count": count(body, "count", _("Hands"), range(1, MOST_HANDS + 1), None),
        "versions": count(body, "versions", _("Versions"), range(1, MAX_VERSIONS + 1), 1),
        "decoys": count(body, "decoys", _("Hands with no solution"), range(MOST_HANDS), 0),
    }, own)  # fmt: skip
    size = options.count or len(own or ()) or options.size
    check_size(size, options.versions, MOST_HANDS)
    limit = budget.at_most(seconds_for(size * options.versions))
    taken = [puzzle for puzzle, _has_target in puzzles_of(earlier)] if earlier else []
    return composed(options, own, taken, limit, notes.append), notes


def _file_name(sheet: Sheet, body: Body) -> str:
    return f"{download_name(title_of_sheet(sheet), body, sheet.code)}.pdf"


def _language(body: Body) -> str:
    """The sheet's own, which its link keeps. Messages stay in that of the page."""
    return language_of(text(body, "lang")) or current.get()
