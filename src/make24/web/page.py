"""The page's routes, each in the lane that suits it."""

from functools import cache, partial

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from make24.language import current
from make24.page import playing, solving
from make24.page.bodies import Body
from make24.page.words import words as page_words
from make24.web.lanes import searched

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
