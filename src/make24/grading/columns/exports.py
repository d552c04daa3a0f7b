"""The exports of known services. Each is a row of data that turns its headings into ours."""

import re
from functools import lru_cache
from typing import NamedTuple

IGNORED = "ignored"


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
        ("surname|last name|姓氏?", r"(response|作答|回答|答案) ?1"),
        {
            r"(?:response|作答|回答|答案) ?(\d+)": r"Q\1",
            "surname|last name|first name|姓氏?|名字?": "name",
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
        ("id", "start time|开始时间|開始時間", "completion time|完成时间|完成時間"),
        # Its own Name is that of the account, and is empty if the form is anonymous.
        {"name|名称|名稱": "account", r"(name|姓名|名称|名稱)\d": "name", "id|language": IGNORED},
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
