"""What a prompt says, whether it is a text or chat messages."""

from collections.abc import Mapping

from make24.grading.replies.markers import leaves_thought_open
from make24.grading.tables.nesting import unpacked

_END = 300  # characters. A prompt may start the thought for the model with a few words.


def prompt_text(cell: object) -> str:
    """Of chat messages, all that the model was told."""
    cell = unpacked(cell)
    if isinstance(cell, dict):
        is_reply = cell.get("role") == "assistant"
        return "" if is_reply else prompt_text(cell.get("content", cell.get("text", "")))
    if isinstance(cell, list) and any(isinstance(item, dict) for item in cell):
        return "\n".join(map(prompt_text, cell))
    return str(cell)


def opens_thought(prompt: object) -> bool:
    """Whether the reply starts inside a thought."""
    prompt = unpacked(prompt)
    while not isinstance(prompt, str):
        if isinstance(prompt, list | tuple) and prompt:
            prompt = prompt[-1]
        elif isinstance(prompt, Mapping):
            prompt = prompt.get("content", prompt.get("text"))
        elif (prompt := getattr(prompt, "content", None)) is None:
            return False
    return leaves_thought_open(prompt[-_END:])
