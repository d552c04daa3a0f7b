"""The parts of a saved mail. Python's parser is quadratic in a header's length and in nesting."""

import re
from collections.abc import Callable, Iterator
from email import message_from_bytes
from email.message import Message
from email.policy import Compat32
from typing import Any

_MOST_NESTING = 30
_KIND = re.compile(r"\s*([\w.+/-]{0,100})")
_BOUNDARY = re.compile(r'boundary\s*=\s*(?:"[^";]{1,200}"|[^\s";]{1,200})', re.I)
_MAY_HOLD_LINK = re.compile("result|&d=", re.I).search
_FILE_NAME = re.compile(r'name="?([^";\r\n]{1,100})', re.I)


class _ShortTypes(Compat32):
    """Keeps only what the parser needs of a Content-Type."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        if name.lower() == "content-type":
            found = (_KIND.match(value), _BOUNDARY.search(value))
            value = "; ".join(each[0].strip() for each in found if each)
        return name, value


class _Part(Message):
    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if payload.depth > _MOST_NESTING:
            raise ValueError
        super().attach(payload)


def mail_parts(mail: bytes, count_part: Callable[[], None]) -> Iterator[tuple[str, bytes]]:
    """Each with its file's name, if it has one. Raises ValueError if they nest too deep."""

    def new_part() -> Message:
        count_part()
        return _Part()

    for part in message_from_bytes(mail, new_part, policy=_ShortTypes()).walk():
        # A line of a chat, such as "Ann: …#result?…", passes for a header.
        values = (str(value) for _name, value in part.items())
        yield "", "\n".join(filter(_MAY_HOLD_LINK, values)).encode(errors="ignore")
        is_media = part.get_content_maintype() in ("image", "audio", "video")
        if not is_media and isinstance(payload := part.get_payload(decode=True), bytes):
            name = _FILE_NAME.search(str(part.get("content-disposition", "")))
            yield name[1] if name else "", payload
