"""What a model said, and how it ended, in chat messages and in the responses of APIs."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from make24.engine.notation.claims import CALCULATION
from make24.grading.replies.endings import ENDING_KEYS, FINISHED, Ending, ending_of
from make24.grading.tables.nesting import unpacked

# Where the responses of OpenAI's and vLLM's APIs and Inspect's logs keep what the model said.
_CONTENT_KEYS = ("body", "choices", "outputs", "message", "content", "output", "text")
_THOUGHT_KEYS = ("reasoning_content", "reasoning", "thinking")
_CANDIDATE_KEYS = ("content", "finishReason", "finish_reason")
_RESPONSE = re.compile(r"""["'](?:role|choices|outputs|status_code|finish_reason)["']:""").search
# A script may have stored the exception of an API's client in place of the reply.
_EXCEPTION = re.compile(
    r"(?:[\w.]{0,40}Error: )?Error code: [45]\d\d\b"
    r"|[\w.]{0,40}(?:RateLimit|Timeout|Connection|Server|API|Status)Error\b"
).match
_DEEPEST = 12
_STEP = re.compile(r"([^=\n]{3,200})= ?-?(\d[\d./]*(?<=\d))[^=\n]{0,200}").fullmatch
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


class Reply(NamedTuple):
    text: str
    ending: Ending = FINISHED


def is_bare_text(reply: object) -> bool:
    if not isinstance(reply, str):
        return False
    # A reply that merely starts with a brace has its answer in JSON.
    return not (reply.startswith(("[{", "{")) and _RESPONSE(reply))


def says_its_ending(reply: object) -> bool:
    return isinstance(reply, dict | list) or (isinstance(reply, str) and bool(_EXCEPTION(reply)))


def reply_text(reply: object) -> str:
    return read_reply(reply).text


def read_reply(reply: object) -> Reply:
    """A string as it is. Of chat messages or an API's response, what the assistant said last."""
    if isinstance(reply, str) and is_bare_text(reply):
        return Reply("", Ending(error=reply)) if _EXCEPTION(reply) else Reply(reply)
    inner, has_thought, facts = unpacked(reply), False, list[tuple[str, object]]()
    for _level in range(_DEEPEST):
        inner = _as_data(inner)
        if isinstance(inner, Mapping):
            has_thought |= any(inner.get(key) is not None for key in _THOUGHT_KEYS)
            facts += [(key, inner[key]) for key in inner.keys() & ENDING_KEYS]
        elif not isinstance(inner, list | tuple):
            break
        inner = _content(inner)
    inner = inner.decode(errors="replace") if isinstance(inner, bytes) else inner
    said = inner if isinstance(inner, str) else ""
    # The mark shows that a parser has taken the thought out.
    text = f"</think>{said}" if has_thought and isinstance(inner, str) else said
    return Reply(text, ending_of(facts, said))


def _as_data(item: object) -> Any:
    """The fields of a message that is an object, such as pydantic's."""
    if isinstance(item, str | Mapping | list):
        return item
    fields = {}
    for key in (*_CONTENT_KEYS, "role", "type", *_THOUGHT_KEYS, *ENDING_KEYS):
        with suppress(AttributeError, LookupError):  # a property may read the first of no choices
            fields[key] = getattr(item, key)
    return item if fields.keys().isdisjoint((*_CONTENT_KEYS, "type")) else fields


def _content(reply: Mapping[str, Any] | Sequence[Any]) -> object:
    """What is one level nearer to the text."""
    if isinstance(reply, Mapping):
        return _field(reply)
    if len(reply) == 1 and isinstance(reply[0], str):
        return reply[0]
    if _are_steps(reply):
        return "\n".join(reply)
    items = [item for item in map(_as_data, reply) if isinstance(item, Mapping)]
    if items and all("type" in item and "role" not in item for item in items):  # parts of a message
        if not any("content" in item for item in items):
            return _text_of_parts(items)
        items = [item for item in items if item["type"] not in ("human", "system", "tool")]
    spoken = [item for item in items if item.get("role", "model") in ("assistant", "model")]
    return spoken[-1] if spoken and spoken[-1].get("type") not in _THOUGHT_KEYS else None


def _candidates(response: Mapping[str, Any]) -> list[Any]:
    """Gemini's choices. A reply in JSON may use that key for something else."""
    found = response.get("candidates")
    if isinstance(found, list) and found and isinstance(found[0], Mapping):
        return found if found[0].keys() & _CANDIDATE_KEYS else []
    return []


def _field(reply: Mapping[str, Any]) -> object:
    if candidates := _candidates(reply):
        return candidates
    if reply.get("role") == "model" and isinstance(parts := reply.get("parts"), list):
        own = (part for part in parts if isinstance(part, Mapping))
        return [{**part, "type": "thinking" if part.get("thought") else "text"} for part in own]
    for key in _CONTENT_KEYS:
        if key in reply and not (key == "text" and isinstance(reply[key], Mapping)):
            return reply[key]
    texts = {str(key): text for key, text in reply.items() if isinstance(text, str)}
    if reply.get("error") and not any(map(CALCULATION.search, texts.values())):
        return None
    return json.dumps(texts, ensure_ascii=False)


def _text_of_parts(parts: list[Mapping[str, Any]]) -> str:
    texts = (part.get("text") for part in parts if part["type"] not in _THOUGHT_KEYS)
    thought = "</think>" if any(part["type"] in _THOUGHT_KEYS for part in parts) else ""
    return thought + "".join(text for text in texts if isinstance(text, str))


def samples_in(cell: object) -> list[object] | None:
    """The replies of a cell that holds a list of them. Chat messages, or steps, are one reply."""
    cell = parsed_cell(cell)
    if isinstance(cell, dict):
        response = cell.get("body", cell)
        several = isinstance(response, dict) and response.get("choices", response.get("outputs"))
        several = several or _candidates(cell)
        return several if isinstance(several, list) and len(several) > 1 else None
    if not isinstance(cell, list) or _are_steps(cell):
        return None
    if any(isinstance(item, dict) and {"role", "content", "type"} & item.keys() for item in cell):
        return None
    # lm-eval has a list for each request, with a reply for each of its repeats.
    inner = (samples_in(item) if type(item) is not str else None for item in cell)
    return [each for item, own in zip(cell, inner, strict=True) for each in own or [item]]


def parsed_cell(cell: object) -> object:
    """The list or the response that a cell holds as text. Any other cell stays as it is."""
    if not (isinstance(cell, str) and cell.startswith(('["', "['", "[[", "[{", "{"))):
        return cell
    return cell if cell.startswith("{") and is_bare_text(cell) else unpacked(cell)


def _are_steps(items: Sequence[object]) -> bool:
    """Whether they are equations, and one goes on from a result on the way to the last."""
    steps = []
    for item in items:
        if isinstance(item, str) and (step := _STEP(item.strip())):
            steps.append(step)
        elif len(steps) < max(len(items) - 1, 2):  # only a last line may be something else
            return False
    made: list[set[str]] = []
    for step in steps:
        used = set(_NUMBER.findall(step[1]))
        if any(result <= used for result in made):
            return True
        if step[2] != steps[-1][2]:
            made.append(set(step[2].split("/")))
    return False
