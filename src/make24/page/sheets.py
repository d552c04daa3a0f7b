"""The route that makes worksheets."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from make24.notation.hands import read_number
from make24.notation.puzzles import read_range, read_rules
from make24.search import Budget
from make24.web.lanes import printing
from make24.web.shapes import AnyNumber
from make24.worksheet.choosing import dealt_versions
from make24.worksheet.content import content
from make24.worksheet.order import Order
from make24.worksheet.printing import first_page_png, pdf, printable

router = APIRouter(prefix="/page", tags=["page"])

_CHOOSING_SECONDS = 5


class SheetBody(BaseModel):
    seed: str
    title: str = ""
    count: int = Field(20, ge=1, le=100)
    versions: int = Field(1, ge=1, le=4)
    level: str = "1-5"
    rules: str = "whole"
    ops: str | None = None
    values: str = ""
    target: AnyNumber = ""
    paper: Literal["a4", "letter"] = "a4"
    style: Literal["cards", "numbers"] = "cards"
    preview: bool = Field(False, description="A PNG of the first page instead of the PDF.")


@router.post("/worksheet", response_class=Response)
async def worksheet(body: SheetBody) -> Response:
    """A worksheet with its key."""

    def work(budget: Budget) -> Response:
        budget.check()
        order = Order(
            rules=read_rules(body.rules, body.ops),
            seed=printable(body.seed),
            title=printable(body.title),
            levels=read_range(body.level),
            values=read_range(body.values) if body.values else None,
            target=None if body.target in ("", None) else read_number(body.target),
            **body.model_dump(include={"count", "versions", "paper", "style"}),
        )
        sheet = content(order, dealt_versions(order, budget), budget)
        if body.preview:
            return Response(first_page_png(sheet), media_type="image/png")
        return Response(pdf(sheet), media_type="application/pdf")

    return await printing.run(work, _CHOOSING_SECONDS)
