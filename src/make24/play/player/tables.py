"""The tables that a learner can play on. Each chapter that she finishes opens two more."""

from typing import TypedDict

from make24.engine.dealing.stages import CHAPTERS
from make24.language import N_, _
from make24.play.player.saved import Progress

_FIRST = {"": N_("Meadow")}
_BY_CHAPTER = (
    {"ocean": N_("Ocean"), "berry": N_("Berry")},
    {"plum": N_("Plum"), "fox": N_("Fox")},
    {"lagoon": N_("Lagoon"), "cocoa": N_("Cocoa")},
    {"night": N_("Night sky"), "ruby": N_("Ruby")},
    {"gold": N_("Gold"), "rainbow": N_("Rainbow")},
)


class TableView(TypedDict):
    code: str
    name: str
    is_chosen: bool


def open_tables(progress: Progress) -> list[TableView]:
    tables, passed = dict(_FIRST), set(progress.path.passed)
    for chapter, own in zip(CHAPTERS, _BY_CHAPTER, strict=True):
        if all(stage.number in passed for stage in chapter.stages):
            tables |= own
    return [
        {"code": code, "name": _(name), "is_chosen": code == progress.table}
        for code, name in tables.items()
    ]
