"""The page's routes, each in the lane that suits it."""

import json
from functools import cache, partial

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from make24.language import current
from make24.page import marking, playing, sheets, solving
from make24.page.bodies import Body
from make24.page.words import words as page_words
from make24.search import Budget
from make24.web.lanes import printing, reading, searched
from make24.worksheet.printing import first_page_png, pdf

router = APIRouter(prefix="/page", tags=["page"])

_words = cache(page_words)


def _cards(body: Body) -> int:
    return body["cards"] if type(body.get("cards")) is int else 4


@router.get("/words")
async def words() -> Response:
    """The page's words in each language, and the language that the browser prefers."""
    return JSONResponse(_words() | {"preferred": current.get()})


@router.post("/act")
async def act(body: Body) -> Response:
    """The saved progress and the view after one action."""
    return JSONResponse(await searched(min(_cards(body), 6), partial(playing.act, body)))


@router.post("/prepare")
async def prepare(body: Body) -> Body:
    """A hand for these settings."""
    return await searched(min(_cards(body), 6), partial(playing.prepare, body))


@router.post("/explain")
async def explain(body: Body) -> Body:
    """Ideas, hints and difficulty, for the Solve tab."""
    return await searched(len(solving.asked(body)[0].numbers), partial(solving.explain, body))


@router.post("/reach")
async def reach(body: Body) -> Body:
    """A solution for each target of a range."""
    return await searched(6, partial(solving.reach, body))


@router.post("/plan")
async def plan(body: Body) -> Body:
    """Deals a worksheet, and gives its file's name and any notes."""
    return await printing.run(partial(sheets.plan, body))


@router.post("/worksheet", response_class=Response)
async def worksheet(body: Body) -> Response:
    """A worksheet as a PDF, or with `preview` a PNG of its first page or of its key's."""

    def work(budget: Budget) -> Response:
        content = sheets.worksheet(body, budget)
        if content["preview"]:
            return Response(first_page_png(content), media_type="image/png")
        return Response(pdf(content), media_type="application/pdf")

    return await printing.run(work)


@router.post("/hands")
async def hands(body: Body) -> Body:
    """The hands of an uploaded file, as text."""
    return await reading.run(partial(sheets.hands, body))


@router.post("/mark")
async def mark(body: Body) -> Response:
    """The marks for an uploaded file of answers."""
    return await reading.run(lambda budget: _json(marking.mark(body, budget)))


def _json(content: Body) -> Response:
    """In ASCII, since a file may hold bytes that are no text."""
    return Response(json.dumps(content), media_type="application/json")
