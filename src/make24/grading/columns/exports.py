"""The exports of known services. Each is a row of data that turns its headings into ours."""

import re
from functools import lru_cache
from typing import NamedTuple

from make24.engine.vocabulary import VOCABULARY

IGNORED = "ignored"
# Services give each response or question an ID, which says nothing about the pupil.
RESPONSE_ID = re.compile(
    r"(?i)(?:response|submission|attempt|entry|record|row|question|answer|item|puzzle|task)[ _-]?id"
)
BARE_ID = re.compile(r"(?i)\s*id\s*")


class Export(NamedTuple):
    service: str
    signature: tuple[str, ...]  # each of these patterns matches one of its headings
    # For the first pattern that matches a heading, what to call it. Others stay as they are.
    # A heading that becomes {number} is a question, which is numbered by its place.
    headings: dict[str, str]
    counts_repeats: bool = False  # a second "Q1" is headed "Q12"


EXPORTS = (
    Export(
        "Moodle",
        (VOCABULARY.moodle_surname, f"{VOCABULARY.moodle_response} ?1"),
        {
            rf"{VOCABULARY.moodle_response} ?(\d+)": r"Q\1",
            f"{VOCABULARY.moodle_surname}|{VOCABULARY.moodle_first_name}": "name",
            "email address|id number|username": "id",
            "groups?": "class",
            ".*": IGNORED,
        },
    ),
    Export(
        "Canvas",
        ("name", "submitted", r"\d+: .*"),
        {
            r"\d+: (.*)": r"{number}\1", "name": "name", "id": "id", "section": "class",
            ".*": IGNORED,
        },
    ),
    Export(
        "Kahoot",
        ("question number", "question", "player", "answer"),
        {
            "question number": "question", "question": "cards", "player": "name",
            "answer": "answer", ".*": IGNORED,
        },
    ),
    Export(
        "Microsoft Forms",
        ("id", VOCABULARY.forms_start_time, VOCABULARY.forms_completion_time),
        # Its own Name is that of the account, and is empty if the form is anonymous.
        {
            VOCABULARY.forms_account: "account", rf"{VOCABULARY.forms_name}\d": "name",
            "id|language": IGNORED,
        },
        counts_repeats=True,
    ),
)  # fmt: skip


@lru_cache(maxsize=64)
def export_of(names: tuple[str, ...]) -> Export | None:
    def fits(export: Export) -> bool:
        return all(any(_match(pattern, name) for name in names) for pattern in export.signature)

    return next(filter(fits, EXPORTS), None)


def own_heading(export: Export, name: str) -> str:
    for pattern, heading in export.headings.items():
        if match := _match(pattern, name):
            return match.expand(heading)
    return name


def _match(pattern: str, name: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, " ".join(name.split()), re.IGNORECASE)
