"""The marks that chat templates leave in a reply: its end, its thoughts, and gpt-oss's channels."""

import re
from functools import lru_cache

from make24.engine.vocabulary import VOCABULARY

# By the models that write them. A batch is padded with more after the first.
END_MARKERS = {
    "Qwen, and others that use ChatML": ("<|im_end|>", "<|endoftext|>"),
    "DeepSeek": ("<｜end▁of▁sentence｜>",),
    "gpt-oss and Phi": ("<|return|>", "<|end|>"),
    "Llama 3 and 4": ("<|eot_id|>", "<|eom_id|>", "<|end_of_text|>", "<|eot|>"),
    "Llama 2 and Mistral": ("</s>",),
    "Gemma": ("<end_of_turn>", "<turn|>", "<eos>", "<pad>"),
    "Muse": ("<|eom|>",),
    "Inkling": ("<|end_message|>", "<|content_model_end_sampling|>"),
    "SmolVLM": ("<end_of_utterance>",),
    "Seed": ("<seed:eos>",),
    "GLM": ("<|user|>",),
    "OpenThinker": ("<|end_of_solution|>",),
    "Command": ("<|END_RESPONSE|>", "<|END_TEXT|>", "<|END_OF_TURN_TOKEN|>"),
}
# They are matched against the text reversed: to search from each place would be quadratic.
_REVERSED = (re.escape(marker[::-1]) for markers in END_MARKERS.values() for marker in markers)
_ENDING = re.compile(rf"(?:\s*+(?:{'|'.join(_REVERSED)}))++").match

# What opens a thought and what closes it, in models that do not write <think>.
THOUGHT_MARKERS = {
    "Gemma 4": ("<|channel>", "<channel|>"),
    "Mistral": ("[THINK]", "[/THINK]"),
    "Seed": ("<seed:think>", "</seed:think>"),
    "Muse": ("to=self<|message|>", "to=user<|message|>"),
    "Inkling": ("<|content_thinking|>", "<|content_text|>"),
    "Kimi-VL": ("◁think▷", "◁/think▷"),
    "Command": ("<|START_THINKING|>", "<|END_THINKING|>"),
    "ERNIE": ("<ernie:think>", "</ernie:think>"),
    "MiniMax": ("<mm:think>", "</mm:think>"),
    "Apertus": ("<|inner_prefix|>", "<|inner_suffix|>"),
    "OpenThinker": ("<|begin_of_thought|>", "<|end_of_thought|>"),
}

_OPENING = re.compile(
    r"(?<![a-z,] )(?<![`\"'])<think(?:ing)?>\s*$|(?:^|[\n>])<think(?:ing)?>(?:thought)?(?:\n|$)"
).search

_CHANNEL, _BARE_FINAL = "<|channel|>", "assistantfinal"
_FINAL = re.compile(r" ?final\b.{0,60}?<\|message\|>", re.DOTALL).match
_MESSAGE_END = re.compile(r"<\|(?:end|return|call|start)\|>")
# Decoded without its special tokens, a reply reads "analysisLet me see.assistantfinal4*6".
_BARE_ANALYSIS = re.compile(rf"analysis(?=[A-Za-z\d(<]|{VOCABULARY.unspaced_letter})").match


def with_think_tags(reply: str) -> str:
    for opening, closing in THOUGHT_MARKERS.values():
        reply = reply.replace(opening, "\n<think>").replace(closing, "</think>")
    return reply


@lru_cache(maxsize=256)
def leaves_thought_open(end: str) -> bool:
    """For the end of a prompt. In the middle of a sentence, a tag is only being talked about."""
    tagged = with_think_tags(end.replace(f"{_CHANNEL}analysis<|message|>", "<think>"))
    return bool(_OPENING(tagged.rpartition("</think")[2]))


def has_channels(reply: str) -> bool:
    has_bar = "|" in reply  # one character is found much faster than a word
    return (has_bar and _CHANNEL in reply) or bool(_BARE_ANALYSIS(reply)) or _BARE_FINAL in reply


def final_channel(reply: str) -> str | None:
    """The last message on that channel, of a reply that has channels."""
    if _CHANNEL not in reply:
        _analysis, marker, final = reply.rpartition(_BARE_FINAL)
        return final if marker else None
    for message in reversed(reply.split(_CHANNEL)[1:]):
        if header := _FINAL(message):
            return _MESSAGE_END.split(message[header.end() :], maxsplit=1)[0]
    return None


def without_end_markers(reply: str) -> str:
    if not reply.rstrip().endswith(">") or reply.endswith("</answer>"):
        return reply
    ending = _ENDING(reply[::-1])
    return reply[: -ending.end()] if ending else reply
