"""Inboxes, which collect a class's hand-ins. docs/keeping.md describes them."""

import asyncio
import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from make24.engine.model.errors import InputError
from make24.engine.notation.names import name_key
from make24.language import _
from make24.play.sets.tasks import read_hand_in
from make24.teaching.book.inbox import FULL, Delivery
from make24.teaching.reading.hand_ins import HandIn
from make24.teaching.reading.link_finding import links_in
from make24.web.server.class_inboxes import ClassInboxes, characters_of
from make24.web.server.data_folder import on_disk
from make24.web.server.inbox_store import MOST_LINKS, WEEKS_OPEN, Inbox, InboxStore
from make24.web.server.limits import is_from_here
from make24.web.server.room_access import RateLimit, address_of, bearer_key
from make24.web.server.teacher_store import ClassInbox, key_of
from make24.web.server.teachers import teachers_of

router = APIRouter(prefix="/inboxes", tags=["inboxes"])
_DAY, _LINK_SIZE = 24 * 3600, 2000  # a longer link counts as several
_new_inboxes = RateLimit(60, 60)
# For one inbox and one address, which a whole school may share.
_of_address, _of_name = RateLimit(1500, _DAY), RateLimit(50, _DAY)


class HandInBody(BaseModel):
    link: str


def inboxes_of(request: Request) -> InboxStore:
    store: InboxStore = request.app.state.inboxes
    return store


async def _found(request: Request, code: str) -> Inbox:
    inbox = await on_disk(inboxes_of(request).find, code) if code.isascii() else None
    if inbox is None:
        raise HTTPException(404, _("There is no such inbox."))
    return inbox


async def _check_teacher(request: Request, code: str) -> None:
    if (await _found(request, code)).teacher != (key := bearer_key(request)):
        raise HTTPException(403 if key else 401, _("Only its teacher may open an inbox."))


@router.post("", status_code=201)
async def make(request: Request) -> dict[str, str | int]:
    """A new inbox: its `code` for the pupils, and the teacher's `token`."""
    if not is_from_here(request):
        raise HTTPException(403, _("A page of another site may not do that."))
    _new_inboxes.count(address_of(request))
    code, token = secrets.token_hex(12), secrets.token_urlsafe(24)
    if not await on_disk(inboxes_of(request).make, code, key_of(token)):
        raise HTTPException(429, _("The server holds its limit of inboxes."))
    return {"code": code, "token": token, "weeks": WEEKS_OPEN}


@router.post("/{code}")
async def hand_in(request: Request, code: str, body: HandInBody) -> dict[str, str]:
    """The reply comes once the link is on the disk. The same link twice counts once."""
    of_class = await on_disk(teachers_of(request).inbox, code) if code.isascii() else None
    if not (of_class or (await _found(request, code)).is_open):
        message = _("This inbox is closed. One takes links for {weeks} weeks.")
        raise HTTPException(404, message.format(weeks=WEEKS_OPEN))
    own = await asyncio.to_thread(_read_link, body.link)
    sender = f"{of_class.place if of_class else code} {address_of(request)}"
    name = f"{sender} {name_key(own.attempt.name)}"
    is_suspect = _of_address.is_reached(sender) | _of_name.is_reached(name)
    length = max(len(own.link), characters_of(own))
    size = 0 if _of_name.is_reached(name) else 1 + length // _LINK_SIZE
    _of_address.add(sender, size)
    _of_name.add(name, size)
    try:
        fault = await _keep(request, code, Delivery(own, is_suspect))
    except HTTPException:  # a try that the server failed is not held against her
        _of_address.add(sender, -size)
        _of_name.add(name, -size)
        raise
    if fault == FULL:
        raise HTTPException(429, _("This inbox has no room for more from you."))
    if fault:
        raise InputError(_("These are not the hands of one of this class's lessons."))
    return {"status": "kept"}


async def _keep(request: Request, code: str, delivery: Delivery) -> str:
    """Why it was not kept, if it was not."""

    def class_or_fault() -> ClassInbox | str:
        # This is one step, so that no link stays behind in an inbox that is being tied to a class.
        if of_class := teachers_of(request).inbox(code):
            return of_class
        is_kept = inboxes_of(request).add(code, delivery.hand_in.link, delivery.is_suspect)
        return "" if is_kept else FULL

    found = await on_disk(class_or_fault)
    class_inboxes: ClassInboxes = request.app.state.class_inboxes
    return found if isinstance(found, str) else await class_inboxes.take(found, delivery)


def _read_link(text: str) -> HandIn:
    found = links_in(text)
    if len(found) > 1:
        raise InputError(_("Send one link at a time."))
    attempt = read_hand_in(found[0].link if found else text)
    return HandIn(1, attempt.link, attempt)


@router.get("/{code}", response_class=PlainTextResponse)
async def read(
    request: Request, code: str, after: Annotated[int, Query(ge=0, le=MOST_LINKS)] = 0
) -> str:
    """A link on each line, in the order of their arrival, without the first `after` of them."""
    await _check_teacher(request, code)
    links = await on_disk(inboxes_of(request).links, code, after, True)
    return "".join(f"{request.base_url}#result?{link}\n" for link in links)


@router.delete("/{code}", status_code=204)
async def delete(request: Request, code: str) -> None:
    """Deletes the inbox with all its hand-ins."""
    await _check_teacher(request, code)
    await on_disk(inboxes_of(request).delete, code)
