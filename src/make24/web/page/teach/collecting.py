"""Putting hand-ins into the teacher's books."""

from dataclasses import dataclass
from typing import TypedDict

from make24.engine.model.budget import Budget
from make24.language import _
from make24.teaching.book.shelf import Stray
from make24.teaching.reading.hand_ins import hand_ins_in
from make24.web.page.teach.shelf import ShelfReply, ShelfRequest, shelf_reply


@dataclass
class CollectRequest(ShelfRequest):
    """Its `key` is the class of the links that name none, if that is known."""

    text: str = ""  # with result links
    is_placed: bool = False  # the teacher has said where they go, whatever their links say


class StrayView(TypedDict):
    link: str
    name: str
    title: str
    reason: str
    lessons: list[tuple[str, str, str]]  # each with its class's key, its id and its name


class CollectReply(ShelfReply):
    lesson: str  # that the last of them went to, in the class `key`
    strays: list[StrayView]
    notes: list[str]
    has_damage: bool


def collect(request: CollectRequest, budget: Budget) -> CollectReply:
    """Puts result links into the books, and gives back those that are not certain."""
    shelf, damaged = request.shelf(), list[str]()
    hand_ins = hand_ins_in(request.text, damaged.append)
    to = request.key
    if request.is_placed and hand_ins:
        class_id = hand_ins[0].attempt.set.class_id
        to = to or shelf.new("" if shelf.key_of({class_id}) else class_id)
        hand_ins = [
            each if each.attempt.set.class_id == to != request.key else each.without_ids()
            for each in hand_ins
        ]
    rows, strays, notes = shelf.collect(hand_ins, to, request.choice(), budget)
    key, lesson = (rows[-1][0], rows[-1][1].id) if rows else ("", "")
    return {
        **shelf_reply(shelf, key),
        "lesson": lesson,
        "strays": list(map(_stray_view, strays)),
        "notes": damaged + list(dict.fromkeys(notes)),
        "has_damage": bool(damaged),
    }


def _stray_view(stray: Stray) -> StrayView:
    attempt = stray.hand_in.attempt
    return {
        "link": stray.hand_in.link,
        "name": attempt.name,
        "title": attempt.set.title or _("A set of hands"),
        "reason": stray.reason,
        "lessons": [(key, row.id, row.name) for key, row in stray.lessons],
    }
