"""Finding the one final answer in a long reply, in time linear in its length."""

import re
from collections.abc import Mapping

from make24.model.limits import MAX_ANSWER_LENGTH
from make24.notation.cleaning import claims_no_solution

_THOUGHT = re.compile(r"<think(?:ing)?>(?:[^<]++|<(?!/think))*+(?:</think(?:ing)?>)?")
_BRACES = re.compile(r"[{}]")
# The leading .* finds the last match by scanning backwards.
_LABELS = [
    re.compile(".*" + label, re.DOTALL)
    for label in (
        r'answer[*_" ]{0,4}[:：](?: ?\})?',
        r'答案?[*_" ]{0,4}[:：](?: ?\})?',
        r"answer(?:(?<=[#*][* ]answer)|(?<=[#*][* ]final answer))\**\r?\n",  # a heading
    )
]
_FENCE = re.compile(r"```(?:[a-z]{1,12}(?!\S))?")
_STRAY_TAG = re.compile(r"</?[a-z_|]{1,20}>|answer>")
_PLAIN = re.compile(r"[0-9+\-*/()= \n]*").fullmatch
# A line of only these opens or closes a block of code or mathematics.
_FRAME = " \t\r\n`$*_#>-\\[]"
_LINE_MARK = re.compile(r" {0,8}(?:(?:#{1,6}|>|[-*+•]|\d{1,2}\.) {1,8})*")
_WORDS = re.compile(r"(?<![\\a-z])[a-z]{2}|[一-鿿]")
_SET_APART = re.compile(r"\$([^$]{1,500})\$|`([^`]{1,500})`|\\\((.{1,200}?)\\\)")
_CALCULATION = re.compile(r"[\d)}] {0,2}(?:[-+*/×÷−x^]|\\times|\\div|\\cdot)|frac")
_LEAD_IN = re.compile(
    r".*(?:[:：是为為]|\b(?:is|be|get|have|use|so|thus|hence|therefore)\b,?)"
    r"(?=[ *_]{0,6}[-\d(（\[\\])"
)
_REMARK = re.compile(r"[,.，。] ?(?=[a-z]{2}|[一-鿿])| \((?=[a-z]{3})")
_EMPHASIS = re.compile(r"([\d)\]}] {0,8}\*{2,3} {0,8}(?=[-\d(\[{\\]))|\*{2,3}|__")
_EXCLAIMED = re.compile(r"(= ?\d{1,20})!$")
_LONGEST_SENTENCE = 1000
_MOST_LINES = 1000  # of blanks and frames, between an answer and its label or the end


def reply_text(reply: object) -> str:
    """A string as it is; of chat messages, what the assistant said last."""
    if isinstance(reply, str):
        return reply
    if isinstance(reply, list | tuple):
        spoken = [
            m for m in reply if isinstance(m, Mapping) and m.get("role", "assistant") == "assistant"
        ]
        reply = spoken[-1] if spoken else None
    if isinstance(reply, Mapping):
        reply = reply.get("content")
    if isinstance(reply, list):
        parts = (part.get("text") for part in reply if isinstance(part, Mapping))
        return "".join(part for part in parts if isinstance(part, str))
    if isinstance(reply, bytes):
        return reply.decode(errors="replace")
    return reply if isinstance(reply, str) else ""


def final_answer(reply: str, *, strict: bool = False) -> str | None:
    """None if `strict` and there is no complete tag."""
    text = reply.lower()
    if "<think" in text or "</think" in text:
        text = _without_thoughts(text)
    before, closed, _after = text.rpartition("</answer>")
    _before, opened, tagged = before.rpartition("<answer>")
    if closed and opened:
        tagged = tagged.partition("</answer>")[0]
        if _PLAIN(tagged) and "**" not in tagged:
            return tagged.strip()
        return _unformatted(_boxed(tagged) or tagged)
    if strict:
        return None
    text = text.rpartition("<answer>")[2]  # one that was never closed
    return _unformatted(_boxed(text) or _in_sentence(_answer_line(text) or _last_line(text)))


def may_be_one_step(answer: str, reply: str) -> bool:
    """Whether the answer could be a line of written-out work. A tag or a box stands alone."""
    return "=" in answer and "<" not in reply and "\\boxed" not in reply and "\n" in reply.strip()


def _without_thoughts(text: str) -> str:
    """A chat template may have opened the first block, and a length limit may cut off the last."""
    text = _THOUGHT.sub("\n", text)
    return text.rpartition("</think>")[2].rpartition("</thinking>")[2]


def _boxed(text: str) -> str:
    _before, found, rest = text.rpartition("\\boxed")
    rest = rest.lstrip()
    if not found or not rest.startswith("{"):
        return ""
    depth = 0
    for brace in _BRACES.finditer(rest, 0, MAX_ANSWER_LENGTH):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return rest[1 : brace.start()]
    return rest


def _answer_line(text: str) -> str:
    """What follows the last label, on its own line or else on the next."""
    ends = [last.end() for label in _LABELS if (last := label.match(text))]
    following = text[max(ends) :][: 2 * MAX_ANSWER_LENGTH] if ends else ""
    if following.startswith(("** ", "**\n")):  # it closes a bold label
        following = following[2:]
    return next(filter(_has_content, following.split("\n", _MOST_LINES)[:_MOST_LINES]), "")


def _last_line(text: str) -> str:
    lines = text.rstrip()[-2 * MAX_ANSWER_LENGTH :].split("\n")
    return next(filter(_has_content, reversed(lines[-_MOST_LINES:])), "")


def _has_content(line: str) -> bool:
    return bool(line.strip(_FRAME)) and bool(_STRAY_TAG.sub("", _FENCE.sub("", line)).strip(_FRAME))


def _in_sentence(line: str) -> str:
    """The calculation in a line of prose, if the line holds just one."""
    if len(line) > _LONGEST_SENTENCE:
        return line
    line = _STRAY_TAG.sub("", line).strip()
    if mark := _LINE_MARK.match(line):
        line = line[mark.end() :]
    if not _WORDS.search(line) or claims_no_solution(line):
        return line
    line = _EXCLAIMED.sub(r"\1", line)
    for span in _SET_APART.finditer(line):
        if _CALCULATION.search(span[0]) and not _CALCULATION.search(line.replace(span[0], "")):
            return span[0]
    if (remark := _REMARK.search(line)) and not _CALCULATION.search(line, remark.end()):
        line = line[: remark.start()] if _CALCULATION.search(line) else line
    lead_in = _LEAD_IN.match(line)
    return line[lead_in.end() :] if lead_in and not _CALCULATION.search(lead_in[0]) else line


def _unformatted(answer: str) -> str:
    """Without Markdown. Between two operands, ** is a power and stays."""
    if len(answer) > MAX_ANSWER_LENGTH:
        return answer
    answer = _FENCE.sub("", answer).strip().rstrip(".。").strip()
    marks = sum(not mark[1] for mark in _EMPHASIS.finditer(answer))
    if marks % 2 == 0 or answer.endswith("**"):  # the odd one was opened before a label
        answer = _EMPHASIS.sub(lambda mark: mark[1] or " ", answer).strip()
    return answer[1:-1] if answer[:1] == answer[-1:] and answer[:1] in "*_" else answer
