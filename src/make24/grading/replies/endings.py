"""How a request ended, as files and APIs say it: whole, cut off at a length limit, or failed."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

_STOP_KEYS = (
    "finish_reason", "finish_reasons", "finishReason", "stop_reason", "stop_reasons",
    "done_reason", "incomplete_details",
)  # fmt: skip
_CUT_KEYS = ("truncated", "is_truncated", "limit")
_ERROR_KEYS = ("error", "errors", "error_message", "error_msg", "exception", "api_error")
_STATUS_KEYS = ("status", "status_code", "http_status")
ENDING_KEYS = frozenset((*_STOP_KEYS, *_CUT_KEYS, *_ERROR_KEYS, *_STATUS_KEYS))

_LIMITS = {
    "length", "max_tokens", "max_output_tokens", "max_new_tokens", "model_length",
    "model_context_window_exceeded",
}  # fmt: skip
_NOTHING = {"", "none", "null", "nan", "false", "0", "0.0", "[]", "{}"}
_FAILED = re.compile(r"[45]\d\d(?:\.0)?|error(?:ed)?|failed|expired|cancell?ed|timeout").fullmatch
# Another grader may have put its own complaint about a reply under "error".
_OF_A_REQUEST = re.compile(
    r"^(?:true$|[45]\d\d\b)|\bhttp|\bapi|\brequest|rate.?limit|time(?:d.)?out|connection|server"
    r"|overloaded|unavailable|quota|cancell?ed|error code"
).search


class Ending(NamedTuple):
    is_cut: bool = False
    error: str = ""

    def __or__(self, other: "Ending") -> "Ending":
        return Ending(self.is_cut or other.is_cut, self.error or other.error)


FINISHED = Ending()


def ending_of(facts: Iterable[tuple[str, object]], said: str) -> Ending:
    """From the values of some ENDING_KEYS, and the text of the reply."""
    is_cut, error = False, ""
    for key, value in facts:
        if value is None or value == "stop":
            continue
        text = _text_of(value)
        word = text.lower()
        if key == "limit":  # one that ended a sample of Inspect's
            is_cut |= isinstance(value, Mapping) and value.get("type") in ("token", "context")
        elif key in _CUT_KEYS:
            is_cut |= word in ("true", "1", "1.0", "yes")
        elif key not in _ERROR_KEYS:
            is_cut |= word in _LIMITS
            is_broken_off = key in _STOP_KEYS and word.startswith(("error", "abort"))
            if is_broken_off or (_FAILED(word) and not said.strip()):
                error = error or text
        elif word not in _NOTHING and (
            not said.strip() or isinstance(value, Mapping) or _OF_A_REQUEST(word)
        ):
            error = text
    return Ending(is_cut, error) if is_cut or error else FINISHED


def _text_of(value: object) -> str:
    if isinstance(value, Mapping):
        named = (value.get(key) for key in ("message", "reason", "type"))
        value = next(filter(None, named), value if any(value.values()) else "")
    return str(getattr(value, "reason", value)).strip()
