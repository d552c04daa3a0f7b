"""Who a teacher is: whoever has her key, which a cookie holds. An address proves nothing."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from fastapi import Request, Response

from make24.web.server.book_store import BookStore
from make24.web.server.data_folder import disk_errors, on_disk
from make24.web.server.room_access import RateLimit, address_of
from make24.web.server.teacher_store import Place, TeacherStore

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow. Each visit renews it.
_new_teachers = RateLimit(60, 60)


class Visitor(NamedTuple):
    key: str = ""  # which may be one that was replaced
    teacher: str | None = None


def teachers_of(request: Request) -> TeacherStore:
    store: TeacherStore = request.app.state.teachers
    return store


def books_of(request: Request) -> BookStore:
    store: BookStore = request.app.state.books
    return store


async def _cookie_name(request: Request) -> str:
    """Cookies ignore ports, so each data folder has its own."""
    return f"make24-{await on_disk(teachers_of(request).folder_id)}"


async def visitor_of(request: Request) -> Visitor:
    has_any = any(name.startswith("make24-") for name in request.cookies)
    key = request.cookies.get(await _cookie_name(request), "") if has_any else ""
    return Visitor(key, await on_disk(teachers_of(request).teacher_with, key) if key else None)


async def give_key(request: Request, response: Response, key: str) -> None:
    """With no path, the cookie is for the page's own routes, under any proxy's prefix."""
    response.set_cookie(
        await _cookie_name(request), key, max_age=_COOKIE_SECONDS if key else 0, path=None,
        secure=request.headers.get("origin", "").startswith("https:"), httponly=True,
        samesite="strict",
    )  # fmt: skip


async def teacher_for_writing(request: Request, response: Response, visitor: Visitor) -> str:
    """Her first class makes her a teacher."""
    if visitor.teacher:
        return visitor.teacher
    _new_teachers.count(address_of(request))
    teacher, key = await on_disk(teachers_of(request).new_teacher)
    await give_key(request, response, key)
    return teacher


async def save_books(
    request: Request, teacher: str, changed: Mapping[str, str], before: Mapping[str, str]
) -> None:
    await on_disk(teachers_of(request).codes_of, teacher, list(changed))
    for key, text in changed.items():
        with disk_errors():
            await asyncio.to_thread(
                books_of(request).save, Place(teacher, key), text, before.get(key)
            )
