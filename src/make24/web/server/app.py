"""The application: routes, the page, and errors as one-line messages."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from platformdirs import user_data_path
from starlette.exceptions import HTTPException

from make24 import __version__
from make24.engine.model.errors import InputError, SearchLimitError
from make24.language import _
from make24.play.rooms.state import ConflictError
from make24.web.page import STATIC
from make24.web.server import (
    inbox_routes,
    page_routes,
    room_entry_routes,
    room_routes,
    solving,
    teacher_routes,
)
from make24.web.server.book_store import BookStore
from make24.web.server.class_inboxes import ClassInboxes
from make24.web.server.data_folder import DataFolder, on_disk
from make24.web.server.inbox_store import InboxStore
from make24.web.server.limits import RequestLimits, refusal
from make24.web.server.live_rooms import Rooms
from make24.web.server.page_files import FOLDER, INDEX, PageFiles
from make24.web.server.pools import BusyError
from make24.web.server.stray_links import way_to_the_game
from make24.web.server.teacher_store import TeacherStore

_SWEEP_SECONDS = 600


def keep_data_in(folder: DataFolder) -> None:
    state = app.state
    state.inboxes, state.teachers, state.books = (
        InboxStore(folder),
        TeacherStore(folder),
        BookStore(folder),
    )
    state.class_inboxes = ClassInboxes(state.teachers, state.books)
    state.rooms = Rooms(folder, state.class_inboxes.take_race)


async def _sweep() -> None:
    """Deletes what is too old, for as long as the server runs."""
    while True:
        await app.state.rooms.sweep()
        with suppress(HTTPException):
            await on_disk(app.state.inboxes.delete)
            await on_disk(app.state.books.delete_drafts)
        await asyncio.sleep(_SWEEP_SECONDS)


@asynccontextmanager
async def _lifespan(_app: FastAPI) -> AsyncIterator[None]:
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


# FastAPI's own documentation pages load from a CDN, so only /openapi.json is served.
app = FastAPI(
    title="make24", version=__version__, docs_url=None, redoc_url=None, lifespan=_lifespan
)
keep_data_in(DataFolder(user_data_path("make24", appauthor=False)))
app.state.listening = "127.0.0.1", 0
app.add_middleware(RequestLimits)
for module in (room_routes, room_entry_routes, inbox_routes, solving, teacher_routes, page_routes):
    app.include_router(module.router, prefix="/api")
app.mount(f"/{FOLDER}", PageFiles(directory=STATIC))


@app.head("/", response_class=HTMLResponse, include_in_schema=False)
@app.get("/", response_class=HTMLResponse)
async def page() -> Response:
    """The game."""
    return HTMLResponse(INDEX)


@app.exception_handler(InputError)
async def _bad_input(_request: Request, error: InputError) -> JSONResponse:
    if isinstance(error, ConflictError):
        return refusal(409, str(error), reason=error.reason)
    return refusal(400, str(error), control=error.control)


@app.exception_handler(RequestValidationError)
async def _bad_shape(_request: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    field = ".".join(part for part in first["loc"][1:3] if isinstance(part, str))
    return refusal(422, f"{field or 'The body must be a JSON object'}: {first['msg']}")


@app.exception_handler(HTTPException)
async def _bad_request(request: Request, error: HTTPException) -> Response:
    is_visit = error.status_code == 404 and request.method in ("GET", "HEAD")
    if is_visit and (address := way_to_the_game(request.scope)):
        return RedirectResponse(address)
    response = refusal(error.status_code, error.detail)
    if error.status_code == 405:
        is_file = not request.url.path.startswith("/api/")
        response.headers["Allow"] = "GET, HEAD" if is_file else (error.headers or {})["Allow"]
    return response


@app.exception_handler(BusyError)
async def _busy(_request: Request, _error: BusyError) -> JSONResponse:
    return refusal(429, _("The server is busy with long searches. Try again in a moment."))


@app.exception_handler(SearchLimitError)
async def _unknown(_request: Request, limit: SearchLimitError) -> JSONResponse:
    return JSONResponse({"status": "unknown", "message": str(limit)}, 422)
