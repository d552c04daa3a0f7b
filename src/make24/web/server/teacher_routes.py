"""The page's routes for a teacher's key and her list of classes. docs/keeping.md describes them."""

import asyncio
from datetime import date
from typing import Literal, TypedDict

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from make24.engine.model.budget import Budget
from make24.language import _
from make24.teaching.book.entries import new_id
from make24.teaching.book.lessons import Choice
from make24.teaching.book.shelf import Shelf
from make24.teaching.reading.hand_ins import hand_ins_in
from make24.web.server.book_store import BooksOfTeacher, Head
from make24.web.server.data_folder import disk_errors, on_disk
from make24.web.server.inbox_routes import inboxes_of
from make24.web.server.inbox_store import SECONDS_OPEN
from make24.web.server.teacher_store import Place, key_of
from make24.web.server.teachers import (
    books_of,
    give_key,
    save_books,
    teacher_for_writing,
    teachers_of,
    visitor_of,
)

router = APIRouter(prefix="/page", tags=["page"])


class ClassesBody(BaseModel):
    renews: bool = False  # the cookie


class ClassesReply(TypedDict):
    classes: list[Head]
    inboxes: dict[str, str]
    is_shut_out: bool


@router.post("/classes", response_model=dict)
async def classes(request: Request, response: Response, body: ClassesBody) -> ClassesReply:
    """Those of the teacher whose key the cookie holds."""
    key, teacher = await visitor_of(request)
    if teacher is None:
        return {"classes": [], "inboxes": {}, "is_shut_out": bool(key)}
    if body.renews:
        await give_key(request, response, key)
    heads = await _heads(request, teacher)
    codes = await on_disk(teachers_of(request).codes_of, teacher, [each["key"] for each in heads])
    return {"classes": heads, "inboxes": codes, "is_shut_out": False}


async def _heads(request: Request, teacher: str) -> list[Head]:
    with disk_errors():
        return await asyncio.to_thread(books_of(request).heads_of, teacher)


class BookBody(BaseModel):
    key: str


@router.post("/book_text")
async def book_text(request: Request, body: BookBody) -> dict[str, str]:
    """One class's book, for a file or a backup."""
    store, teacher = books_of(request), (await visitor_of(request)).teacher
    if not teacher or body.key not in store.keys_of(teacher):
        raise HTTPException(404, _("That class is no longer here."))
    with disk_errors():
        return {"text": await asyncio.to_thread(store.read, Place(teacher, body.key)) or ""}


class KeyBody(BaseModel):
    do: Literal["show", "replace", "forget", "try", "adopt"]
    key: str = ""


class KeyReply(TypedDict):
    key: str
    names: list[str] | None  # of the classes that a key opens, or None if it opens nothing
    is_own: bool


@router.post("/key", response_model=dict)
async def teachers_key(request: Request, response: Response, body: KeyBody) -> KeyReply:
    """Shows, replaces or forgets this browser's key, or tries or adopts another."""
    own, store = await visitor_of(request), teachers_of(request)
    key, teacher = own
    if body.do in ("try", "adopt"):
        key, teacher = body.key, await on_disk(store.teacher_with, body.key)
    if body.do == "forget":
        await give_key(request, response, "")
    if teacher is None or body.do == "forget":
        return {"key": "", "names": None, "is_own": False}
    if body.do == "replace":
        key = await on_disk(store.new_key, teacher)
    if body.do in ("replace", "adopt"):
        await give_key(request, response, key)
    names = [each["name"] for each in await _heads(request, teacher) if not each["status"]]
    return {"key": key, "names": names, "is_own": teacher == own.teacher}


class OldInboxBody(BaseModel):
    code: str
    token: str
    key: str = ""  # of its class
    taken: int = 0  # links that the book has


@router.post("/old_inbox")
async def old_inbox(
    request: Request, response: Response, body: OldInboxBody
) -> dict[str, list[str]]:
    """Ties an inbox of the last release to its class, and gives the links that no lesson took."""
    inboxes = inboxes_of(request)
    found = await on_disk(inboxes.find, body.code) if body.code.isascii() else None
    if found is None or found.teacher != key_of(body.token):
        return {"strays": []}
    teacher = await teacher_for_writing(request, response, await visitor_of(request))
    books = BooksOfTeacher(books_of(request), teacher)
    wanted = Place(teacher, body.key if body.key in books else new_id())
    place = await on_disk(
        teachers_of(request).tie_old_inbox, body.code, wanted, found.made + SECONDS_OPEN
    )
    if place.teacher != teacher:
        place = await _taken_over(request, body.code, place, teacher)
    books = BooksOfTeacher(books_of(request), place.teacher)
    links = await on_disk(inboxes.links, body.code, min(max(body.taken, 0), 1 << 30), False)
    changed, strays = await asyncio.to_thread(_collected, books, place.key, links)
    await save_books(request, place.teacher, changed, books.as_read)
    return {"strays": strays}


async def _taken_over(request: Request, code: str, place: Place, teacher: str) -> Place:
    """If the reply to an earlier try was lost, that try made a teacher whose key nobody has."""
    if await on_disk(teachers_of(request).has_used_a_key, place.teacher):
        return place
    if text := await on_disk(books_of(request).read, place):
        await save_books(request, teacher, {place.key: text}, {})
    await on_disk(teachers_of(request).move_inbox, code, teacher)
    return Place(teacher, place.key)


def _collected(
    books: BooksOfTeacher, key: str, links: list[str]
) -> tuple[dict[str, str], list[str]]:
    if not links:
        return {}, []
    shelf, text = Shelf(books, ""), "\n".join(f"#result?{link}" for link in links)
    hand_ins, choice = hand_ins_in(text, lambda _note: None), Choice(str(date.today()))
    strays = shelf.collect(hand_ins, shelf.new(key), choice, Budget()).strays
    return shelf.changed(), [each.hand_in.link for each in strays]
