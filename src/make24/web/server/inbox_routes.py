"""Inboxes, which collect a class's hand-ins. docs/class-book.md describes them."""

import asyncio
import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from make24.engine.model.errors import InputError
from make24.language import _
from make24.play.sets.attempts import read_result
from make24.teaching.reading.link_finding import links_in
from make24.web.server.data_folder import on_disk
from make24.web.server.inbox_store import MOST_LINKS, WEEKS_KEPT, InboxStore
from make24.web.server.room_access import RateLimit, address_of, bearer_key, key_of

router = APIRouter(prefix="/inboxes", tags=["inboxes"])
_new_inboxes = RateLimit(300, 60)


class HandInBody(BaseModel):
    link: str


def _store(request: Request) -> InboxStore:
    store: InboxStore = request.app.state.inboxes
    return store


async def _teacher_of(request: Request, code: str) -> str:
    teacher = await on_disk(_store(request).teacher_of, code) if code.isascii() else None
    if teacher is None:
        message = _("There is no such inbox. One is kept for {weeks} weeks.")
        raise HTTPException(404, message.format(weeks=WEEKS_KEPT))
    return teacher


async def _check_teacher(request: Request, code: str) -> None:
    if await _teacher_of(request, code) != (key := bearer_key(request)):
        raise HTTPException(403 if key else 401, _("Only its teacher may open an inbox."))


@router.post("", status_code=201)
async def make(request: Request) -> dict[str, str | int]:
    """A new inbox: its `code` for the pupils, and the teacher's `token`."""
    _new_inboxes.count(address_of(request))
    code, token = secrets.token_hex(12), secrets.token_urlsafe(24)
    if not await on_disk(_store(request).make, code, key_of(token)):
        raise HTTPException(429, _("The server holds its limit of inboxes."))
    return {"code": code, "token": token, "weeks": WEEKS_KEPT}


@router.post("/{code}")
async def hand_in(request: Request, code: str, body: HandInBody) -> dict[str, str]:
    """The reply comes once the link is on the disk. The same link twice counts once."""
    await _teacher_of(request, code)
    link = await asyncio.to_thread(_read_link, body.link)
    if not await on_disk(_store(request).add, code, link):
        raise HTTPException(429, _("This inbox is full."))
    return {"status": "kept"}


def _read_link(text: str) -> str:
    found = links_in(text)
    if len(found) > 1:
        raise InputError(_("Send one link at a time."))
    return read_result(found[0].link if found else text).link


@router.get("/{code}", response_class=PlainTextResponse)
async def read(
    request: Request, code: str, after: Annotated[int, Query(ge=0, le=MOST_LINKS)] = 0
) -> str:
    """A link on each line, in the order of their arrival, without the first `after` of them."""
    await _check_teacher(request, code)
    links = await on_disk(_store(request).links, code, after)
    return "".join(f"{request.base_url}#result?{link}\n" for link in links)


@router.delete("/{code}", status_code=204)
async def delete(request: Request, code: str) -> None:
    """Deletes the inbox with all its hand-ins."""
    await _check_teacher(request, code)
    await on_disk(_store(request).delete, code)
