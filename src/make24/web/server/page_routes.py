"""The page's routes over HTTP, each in the pool of threads that suits it."""

import asyncio
import json
from collections.abc import Awaitable, Mapping
from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response

from make24.engine.model.budget import Budget
from make24.engine.search.ranking import MOST_CARDS_RANKED
from make24.language import current
from make24.teaching.paper.printing import first_page_png, pdf
from make24.web.page import solving
from make24.web.page.config import config
from make24.web.page.routes import ROUTES, handle, handler_of, read_request
from make24.web.page.teach.shelf import ShelfRequest
from make24.web.server import pools
from make24.web.server.addresses import reachable_addresses
from make24.web.server.book_store import BooksOfTeacher
from make24.web.server.room_access import address_of
from make24.web.server.teachers import books_of, save_books, teacher_for_writing, visitor_of

router = APIRouter(prefix="/page", tags=["page"])
_config = cache(config)


@router.get("/words")
async def words(request: Request) -> Response:
    """The page's words in each language, and the language that the browser prefers.

    On the server's own computer, `address` is one that pupils can reach, if there is any.
    """
    is_here = address_of(request) in ("127.0.0.1", "::1")
    addresses = reachable_addresses(*request.app.state.listening) if is_here else []
    return _json({**_config(), "preferred": current.get(), "address": next(iter(addresses), "")})


def _add_route(name: str, kind: str) -> None:
    # To import it now keeps the first request from waiting.
    handler, request_type = handler_of(name)

    async def endpoint(body: dict[str, Any], request: Request) -> Response:
        def work(budget: Budget) -> Response:
            return _response(handle(name, body, budget))

        if kind in ("play", "search"):
            return await pools.run_search(_cards(name, body), work)
        pool = {"sheet": pools.sheets, "file": pools.files, "book": pools.books}[kind]
        if issubclass(request_type, ShelfRequest):
            return await _while_wanted(request, _with_books(request, pool, name, body))
        return await _while_wanted(request, pool.run(work))

    router.add_api_route(
        f"/{name}", endpoint, methods=["POST"], name=name, description=handler.__doc__
    )


async def _with_books(
    request: Request, pool: pools.Pool, name: str, body: dict[str, Any]
) -> Response:
    """The route gets the books of the teacher who asks, and those that it changes are saved."""
    visitor = await visitor_of(request)
    books, changed = BooksOfTeacher(books_of(request), visitor.teacher), dict[str, str]()

    def work(budget: Budget) -> Response:
        content = dict(handle(name, body | {"books": books}, budget))
        if isinstance(texts := content.get("books"), dict):
            changed.update(texts)
            content["books"] = dict.fromkeys(texts, "")
        return _response(content)

    response = await pool.run(work)
    if changed:
        teacher = await teacher_for_writing(request, response, visitor)
        await asyncio.shield(save_books(request, teacher, changed, books.as_read))
    return response


async def _while_wanted(request: Request, work: Awaitable[Response]) -> Response:
    """The page drops a preview when the form changes, and the next one must not wait for it."""
    job, leaving = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([job, leaving], return_when=asyncio.FIRST_COMPLETED)
        return job.result() if job.done() else Response(status_code=499)
    finally:
        job.cancel()
        leaving.cancel()


def _cards(name: str, body: Mapping[str, object]) -> int:
    """How large a search a request is likely to need."""
    if name == "explain":
        question = read_request(solving.Question, body)
        if not solving.read_targets(question):
            return len(solving.read_question(question)[0].numbers)
    said = MOST_CARDS_RANKED if name in ("explain", "reach") else body.get("cards")
    return min(said, MOST_CARDS_RANKED) if type(said) is int else 4


def _json(content: Mapping[str, object]) -> Response:
    """In ASCII, since a file may hold bytes that are no text."""
    return Response(json.dumps(content), media_type="application/json")


def _response(content: Mapping[str, object]) -> Response:
    if "template" not in content:
        return _json(content)
    if content["preview"]:
        return Response(first_page_png(content), media_type="image/png")
    return Response(pdf(content), media_type="application/pdf")


for _name, _route in ROUTES.items():
    _add_route(_name, _route.kind)
