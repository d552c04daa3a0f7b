"""Finding the one final answer in a long reply, in time linear in its length.

The stages narrow the reply down: what was said aloud, then a tag, a box or a line, then the
calculation in that line's sentence, and last the calculation without its Markdown.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from make24.grading.sentences import BULLET, in_sentence, is_arithmetic, unformatted, unframed
from make24.model.limits import MAX_ANSWER_LENGTH
from make24.notation.claims import CALCULATION
from make24.tables.nesting import unpacked

_THOUGHT = re.compile(r"<think(?:ing)?>(?:[^<]++|<(?!/?think))*+</think(?:ing)?>")
# In the middle of a sentence, a tag is only being talked about.
_OPEN_THOUGHT = re.compile(r"<(?<![a-z,] <)(?<![`\"']<)think(?:ing)?>")
_MENTION = re.compile(r"[\s.…`'\"]*(?:and|和|与|與|(?:your )?(?:answer|expression)(?: here)?|\.|…)")
_INSTRUCTION = re.compile(
    r"\bif [^.<\n]{1,60}, (?:answer|write|say|output|reply|respond with):? $"
).search
_EXAMPLE = re.compile(r"(?:example|e\.g\.|such as|like(?: this)?|例如)[,:：，]?\s*$").search
_BARE = re.compile(r"(?:[\d+\-*/×÷−()\[\]^!√ ]|\.\d|sqrt)++|no solution\.?|[无無]解。?").fullmatch
_BRACES = re.compile(r"[{}]")
# The leading .* finds the last match by scanning backwards.
_LABELS = [
    re.compile(".*" + label, re.DOTALL)
    for label in (
        r"""answer[*_"' ]{0,4}[:：](?: ?\})?""",
        r'答案?[*_" ]{0,4}[:：](?: ?\})?',
        r"answer(?:(?<=[#*][* ]answer)|(?<=[#*][* ]final answer))\**\r?\n",  # a heading
    )
]
_JSON_FIELD = re.compile(
    r"""(["'])(?:(?:final.)?answer|solution|expression|equation)\1: ?\1((?:(?!\1).){1,999})\1"""
)
_PLAIN = re.compile(r"[0-9+\-*/()= \n]*").fullmatch
_BEFORE_BOX = re.compile(r"(?:[-+*/×÷=\d(){}. ]|\\(?:times|div|cdot|d?frac|left|right))*$")
_AFTER_BOX = re.compile(r" ?[-+*/×÷=](?: ?[-+*/×÷=\d()])*(?<=[\d)])")
_REASON = re.compile(r"[\W]*(?:because|since|as|which|where|check|verif|因[为為]|[验驗])")
_MOST_LINES = 1000  # of blanks and frames, between an answer and its label or the end
_MOST_MENTIONS = 5


class ReplyFormat(NamedTuple):
    """What a reply must keep to."""

    strict: bool = False  # only an <answer> tag counts
    plain: bool = False  # the answer is one bare expression, or "no solution"
    thinking: bool = False  # the prompt opened a thought, which the reply must close


LENIENT = ReplyFormat()


class Found(NamedTuple):
    answer: str
    lead_up: str = ""  # the lines of arithmetic just above it, which may be its earlier steps


def reply_text(reply: object) -> str:
    """A string as it is; of chat messages, what the assistant said last."""
    if isinstance(reply, str):
        if not reply.startswith(('[{"', '{"role"')):
            return reply
        with suppress(ValueError, RecursionError):  # messages, as a CSV cell holds them
            return reply_text(json.loads(reply)) or reply * ('"role"' not in reply)
        return reply
    if isinstance(reply, list | tuple) and len(reply) == 1 and isinstance(reply[0], str):
        return reply[0]
    if isinstance(reply, list | tuple):
        spoken = [
            m for m in reply if isinstance(m, Mapping) and m.get("role", "assistant") == "assistant"
        ]
        reply = spoken[-1] if spoken else None
    if isinstance(reply, Mapping):
        thought = reply.get("reasoning_content")
        reply = reply.get("content", reply.get("text"))
        if thought and isinstance(reply, str):  # a parser has taken the thought out
            return f"</think>{reply}"
    if isinstance(reply, list):
        parts = (part.get("text") for part in reply if isinstance(part, Mapping))
        return "".join(part for part in parts if isinstance(part, str))
    if isinstance(reply, bytes):
        return reply.decode(errors="replace")
    return reply if isinstance(reply, str) else ""


def short_answer(reply: object) -> str:
    """The answer of a reply that has no tag but one at its end, as most have; or else nothing."""
    if type(reply) is not str or not reply.endswith("</answer>"):
        return ""
    before, opened, answer = reply[:-9].rpartition("<answer>")
    return answer.strip() if opened and "<" not in before else ""


def final_answer(reply: str, *, strict: bool = False) -> Found | None:
    """None if `strict` and there is no complete tag."""
    text = _aloud(reply.lower())
    tagged = _tagged(text)
    if tagged is not None:
        if _PLAIN(tagged) and "**" not in tagged:
            return Found(tagged.strip())
        tagged = _boxed(tagged, in_tag=True) or _json_field(tagged) or unframed(tagged)
        return Found(unformatted(tagged if "\n" in tagged else in_sentence(tagged)))
    if strict:
        return None
    text = text.rpartition("<answer>")[2]  # one that was never closed
    if answer := _boxed(text) or _json_field(text):
        return Found(unformatted(answer))
    return _final_line(text)


def bare_answer(reply: str, *, strict: bool) -> Found | None:
    """The tag, the box or the last line just as it stands, if it holds nothing but the answer."""
    text = _aloud(reply.lower())
    answer = _tagged(text)
    if answer is None and not strict:
        last_line = text.rstrip()[-MAX_ANSWER_LENGTH:].rpartition("\n")[2]
        answer = _boxed(text) or re.sub(r"^ *(?:final )?(?:answer|答案?)[:：]", "", last_line)
    return Found(answer.strip()) if answer and _BARE(answer.strip()) else None


def is_quoted(reply: str) -> bool:
    """Whether the last tag is an example, as it is where a reply echoes its prompt."""
    return bool(_EXAMPLE(reply.lower().rpartition("<answer>")[0][-30:]))


def _aloud(text: str) -> str:
    """A chat template may have opened the first thought, and a limit may cut off the last."""
    if "<think" not in text and "</think" not in text:
        return text
    if "</think" in text:
        text = _THOUGHT.sub("\n", text).rpartition("</think>")[2].rpartition("</thinking>")[2]
    return _OPEN_THOUGHT.split(text, maxsplit=1)[0]


def _tagged(text: str) -> str | None:
    for _mention in range(_MOST_MENTIONS):
        before, closed, _after = text.rpartition("</answer>")
        text, opened, tagged = before.rpartition("<answer>")
        if not (closed and opened):
            return None
        tagged = tagged.partition("</answer>")[0]
        if "no solution" in tagged and _INSTRUCTION(text[-90:]):
            tagged = "…"
        if "</answer>" not in text or not _MENTION.fullmatch(tagged[:40].rstrip(" `")):
            break
    return tagged


def _boxed(text: str, *, in_tag: bool = False) -> str:
    """The last box, with any arithmetic that it is only a part of."""
    before, found, rest = text.rpartition("\\boxed")
    rest = rest.lstrip()
    if not found or not rest.startswith("{"):
        return ""
    depth = 0
    for brace in _BRACES.finditer(rest, 0, MAX_ANSWER_LENGTH):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            break
    else:
        return rest
    inside, after = rest[1 : brace.start()], rest[brace.end() :][:500]
    lead, tail = _BEFORE_BOX.search(before[-200:]), _AFTER_BOX.match(after)
    opening = lead[0].lstrip(". }") if lead and re.search(r"[\d)}] ?[-+*/×÷=] *$", lead[0]) else ""
    remark = (after if in_tag else after.partition("\n")[0])[tail.end() if tail else 0 :]
    if CALCULATION.search(remark) and not _REASON.match(remark):
        return f"{inside} or {remark}"
    if opening.rstrip().endswith("=") and CALCULATION.search(inside):
        opening = ""
    return f"{opening}{{{inside}}}{tail[0] if tail else ''}" if opening or tail else inside


def _json_field(text: str) -> str:
    if not text[-50:].rstrip(" \r\n`").endswith("}"):
        return ""
    fields = list(_JSON_FIELD.finditer(text[-MAX_ANSWER_LENGTH:]))
    named = [field for field in fields if "answer" in field[0][:16]] or fields
    return re.sub(r"\\([\\/])", r"\1", named[-1][2].replace("\\n", ";")) if named else ""


def _final_line(text: str) -> Found:
    """What follows the last label, on its own line or else on the next; or else the last line."""
    end = max((last.end() for label in _LABELS if (last := label.match(text))), default=0)
    following = text[end:][: 2 * MAX_ANSWER_LENGTH] if end else ""
    if following.startswith(("** ", "**\n")):  # it closes a bold label
        following = following[2:]
    lines = following.split("\n", _MOST_LINES)[:_MOST_LINES]
    below = [line for line in lines if unframed(line)]
    if below:
        above = _content_lines(text[:end].rpartition("\n")[0])
        line, neighbours = below[0], [] if below[0] is lines[0] else below[1:2]
        continued = takewhile(lambda more: _continues(line, more), below[1:2])
        line = "\n".join([line, *continued])
    else:
        *above, line = _content_lines(text) or [""]
        neighbours = above[-1:]
        while above and len(line) < 1000 and _continues(above[-1], line):
            line = f"{above.pop()}\n{line}"
    # On its own, a dash is a minus. It is a bullet only in a list.
    in_list = any(BULLET.match(other) for other in neighbours)
    steps = list(takewhile(is_arithmetic, reversed(above[-100:])))[::-1]
    answer = unformatted(in_sentence(line, in_list=in_list, labelled=bool(below)))
    return Found(answer, "\n".join(unformatted(in_sentence(s, in_list=in_list)) for s in steps))


def _content_lines(text: str) -> list[str]:
    lines = text.rstrip()[-2 * MAX_ANSWER_LENGTH :].split("\n")[-_MOST_LINES:]
    return [line for line in lines if unframed(line)]


def _continues(line: str, following: str) -> bool:
    """Whether the two are one calculation, broken at an operator."""
    ends_open = re.search(r"[\d)] ?[-+*/×÷] *$", line[-9:]) and line.count("*") != 2
    starts_open = re.match(r" *[+/×÷]", following) and "=" not in line and not BULLET.match(line)
    return bool(ends_open or starts_open) and is_arithmetic(line) and is_arithmetic(following)


def samples_in(cell: object) -> list[object] | None:
    """The replies of a cell that holds a list of them. Chat messages are one reply."""
    if isinstance(cell, str) and cell.startswith(('["', "[[")):
        cell = unpacked(cell)
    if not isinstance(cell, list):
        return None
    is_chat = any(
        isinstance(item, dict) and {"role", "content", "type"} & item.keys() for item in cell
    )
    return None if is_chat else cell
