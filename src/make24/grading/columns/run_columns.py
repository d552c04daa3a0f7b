"""The columns in which a model's run says more than the puzzle and the reply."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from make24.grading.replies.endings import ENDING_KEYS

_MODEL = re.compile(r"(?i)model(?:[ _]?(?:name|id))?").fullmatch
# lm-eval has the prompt as the first of its request's arguments.
_PROMPT = re.compile(
    r"(?i)(?:(?:origin|full|raw|formatted)[ _]?)?prompts?(?:[ _]?text)?"
    r"|inputs?|question|query|arg_0"
).fullmatch
_CHAT = ("messages", "conversation", "conversations")
_ID = re.compile(r"(?i)(?:(?:custom|puzzle|sample|task|problem)[ _]?)?u?id").fullmatch


class RunColumns(NamedTuple):
    model: str | None = None
    prompts: tuple[str, ...] = ()
    own: tuple[str, ...] = ()  # they may hold a prompt or an id that make24 wrote
    endings: tuple[tuple[str, str], ...] = ()  # each of ENDING_KEYS, with its path


def run_columns(names: Iterable[str], answer: str | None) -> RunColumns:
    """The names may be paths. The outermost come first."""
    keys = {name: name.rpartition(".")[2] for name in sorted(names, key=lambda n: n.count("."))}
    others = {name: key for name, key in keys.items() if name != answer}
    prompts = [name for name, key in others.items() if _PROMPT(key)]
    chats = [name for name, key in keys.items() if key in _CHAT]
    ids = [name for name, key in others.items() if _ID(key)]
    endings = {name: key for name, key in others.items() if key in ENDING_KEYS}
    if "custom_id" in keys and "result.type" in keys:  # Anthropic's batches
        endings["result.type"] = "status"
    # What lies in a list is not among the names, as with the reply at choices.0.text.
    for parent in accumulate((answer or "").split(".")[:-1], "{}.{}".format):
        endings |= {f"{parent}.{key}": key for key in ("finish_reason", "stop_reason", "error")}
    return RunColumns(
        next((name for name, key in others.items() if _MODEL(key)), None),
        tuple(prompts),
        (*prompts, *chats, *ids),
        tuple((key, name) for name, key in endings.items()),
    )
