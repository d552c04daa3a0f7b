"""Finding the one final answer in a long reply, in time linear in its length.

The stages narrow the reply down: what was said aloud, then a tag, a box or a line, then the
calculation in that line's sentence, and last the calculation without its Markdown.
"""

import re
from itertools import takewhile
from typing import NamedTuple

from make24.engine.model.limits import MAX_ANSWER_LENGTH
from make24.engine.notation.claims import CALCULATION, is_neutral, signs_off
from make24.engine.vocabulary import VOCABULARY
from make24.grading.replies.sentences import (
    BULLET,
    in_sentence,
    is_arithmetic,
    unformatted,
    unframed,
)

_THOUGHT = re.compile(r"<think(?:ing)?>(?:[^<]++|<(?!/?think))*+</think(?:ing)?>")
# In the middle of a sentence, a tag is only being talked about.
_OPEN_THOUGHT = re.compile(r"<(?<![a-z,] <)(?<![`\"']<)think(?:ing)?>")
_MENTION = re.compile(rf"[\s.…`'\"]*(?:{VOCABULARY.and_word}|{VOCABULARY.placeholder}|\.|…)")
_INSTRUCTION = re.compile(
    r"\bif [^.<\n]{1,60}, (?:answer|write|say|output|reply|respond with):? $"
).search
_EXAMPLE = re.compile(rf"{VOCABULARY.example}[,:：，]?\s*$").search
_BARE = re.compile(rf"(?:[\d+\-*/×÷−()\[\]^!√ ]|\.\d|sqrt)++|{VOCABULARY.bare_denial}").fullmatch
_BARE_LABEL = f"^ *{VOCABULARY.final_word}?{VOCABULARY.answer_word}[:：]"
_BRACES = re.compile(r"[{}]")
# The leading .* finds the last match by scanning backwards.
_LABELS = [re.compile(".*" + label, re.DOTALL) for label in VOCABULARY.final_labels]
_JSON_FIELD = re.compile(r"""(["'])([^"'\n]{1,60})\1 ?:\s{0,20}(["'])((?:(?!\3).){1,999})\3""")
_ANSWER_KEY = re.compile(r"(?:final.)?answer|solution|expression|equation").fullmatch
_PLAIN = re.compile(r"[0-9+\-*/()= \n]*").fullmatch
_BEFORE_BOX = re.compile(
    r"(?:[-+*/×÷=&\d){}. ]|(?<!\\)\(|\\(?:times|div|cdot|d?frac|left|right))*$"
)
_AFTER_BOX = re.compile(r" ?[-+*/×÷=](?: ?[-+*/×÷=\d()])*(?<=[\d)])")
_REASON = re.compile(rf"\W*{VOCABULARY.reason}")
_BLOCKS = (("```", "```"), ("\\[", "\\]"), ("$$", "$$"), ("\n**", "**\n"))
_MOST_LINES = 1000  # of blanks and frames, between an answer and its label or the end
_MOST_MENTIONS, _MOST_SIGN_OFFS, _LONGEST_CLOSING = 5, 2, 300


class ReplyFormat(NamedTuple):
    """What a reply must keep to."""

    strict: bool = False  # only an <answer> tag counts
    plain: bool = False  # the answer is one bare expression, or "no solution"
    thinking: bool = False  # the prompt opened a thought, which the reply must close
    is_cut: bool = False  # it stopped at a length limit, so only a closed tag or box counts


LENIENT = ReplyFormat()


class Found(NamedTuple):
    answer: str
    lead_up: str = ""  # the lines of arithmetic just above it, which may be its earlier steps
    sequel: str = ""  # those just below a labelled one, which may be its later steps


def short_answer(reply: object) -> str:
    """Most replies end in their one tag, perhaps after a closed thought. Others give nothing."""
    if type(reply) is not str or not reply.endswith("</answer>"):
        return ""
    before, opened, answer = reply[:-9].rpartition("<answer>")
    thought, _closed, spoken = before.rpartition("</think>")
    prose = thought.removeprefix("<think>") + spoken
    may_think = "<" in prose or "[THINK]" in prose or "◁" in prose
    is_plain = opened and not (may_think or before.startswith("analysis"))
    return answer.strip() if is_plain else ""


def final_answer(reply: str, *, strict: bool = False) -> Found | None:
    """None if `strict` and there is no complete tag."""
    text = _without_thoughts(reply.lower())
    tagged = _last_tag(text)
    if tagged is not None:
        if _PLAIN(tagged) and "**" not in tagged:
            return Found(tagged.strip())
        tagged = _last_box(tagged, in_tag=True) or _json_field(tagged) or unframed(tagged)
        return Found(unformatted(tagged if "\n" in tagged else in_sentence(tagged)))
    if strict:
        return None
    if "</answer>" not in (rest := text.rpartition("<answer>")[2]):
        text = rest  # of a tag that was never closed
    if answer := _last_box(text) or _json_field(text):
        return Found(unformatted(answer))
    return _final_line(text)


def with_closed_answer(reply: str) -> str:
    """What a reply that was cut off said aloud, if it has a whole tag or box, and no later one."""
    text = _without_thoughts(reply.lower())
    if _last_tag(text) is not None:
        return text
    for _box in range(_MOST_MENTIONS):
        before, box, rest = text.rpartition("\\boxed")
        if box and _closing_brace(rest.lstrip()):
            return text
        text = before
    return ""


def bare_answer(reply: str, *, strict: bool) -> Found | None:
    """The tag, the box or the last line just as it stands, if it holds nothing but the answer."""
    text = _without_thoughts(reply.lower())
    answer = _last_tag(text)
    if answer is None and not strict:
        last_line = text.rstrip()[-MAX_ANSWER_LENGTH:].rpartition("\n")[2]
        answer = _last_box(text) or re.sub(_BARE_LABEL, "", last_line)
    return Found(answer.strip()) if answer and _BARE(answer.strip()) else None


def is_quoted(reply: str) -> bool:
    """Whether the last tag is an example, as it is where a reply echoes its prompt."""
    return bool(_EXAMPLE(reply.lower().rpartition("<answer>")[0][-30:]))


def _without_thoughts(text: str) -> str:
    """A chat template may have opened the first thought, and a limit may cut off the last."""
    if "<think" not in text and "</think" not in text:
        return text
    if "</think" in text:
        text = _THOUGHT.sub("\n", text).rpartition("</think>")[2].rpartition("</thinking>")[2]
    return _OPEN_THOUGHT.split(text, maxsplit=1)[0]


def _last_tag(text: str) -> str | None:
    for _mention in range(_MOST_MENTIONS):
        before, closed, after = text.rpartition("</answer>")
        text, opened, tagged = before.rpartition("<answer>")
        if not (closed and opened):
            return None
        tagged = tagged.partition("</answer>")[0]
        is_instruction = "no solution" in tagged and _INSTRUCTION(text[-90:])
        is_named = not tagged.strip() and after[:9].lstrip("` ").startswith("tag")
        if not (is_instruction or is_named or _MENTION.fullmatch(tagged[:40].rstrip(" `"))):
            break
    return tagged


def _last_box(text: str, *, in_tag: bool = False) -> str:
    """The last box, with any arithmetic that it is only a part of."""
    before, found, rest = text.rpartition("\\boxed")
    rest = rest.lstrip()
    if not found or not rest.startswith("{"):
        return ""
    if not (end := _closing_brace(rest)):
        return rest
    inside, after = rest[1:end], rest[end + 1 :][:500]
    lead, tail = _BEFORE_BOX.search(before[-200:]), _AFTER_BOX.match(after)
    is_a_part = lead and re.search(r"[\d)}] ?&?[-+*/×÷=] *$", lead[0])
    opening = lead[0].lstrip(". }&") if lead and is_a_part else ""
    remark = (after if in_tag else after.partition("\n")[0])[tail.end() if tail else 0 :]
    if CALCULATION.search(remark) and not _REASON.match(remark):
        return f"{inside} or {remark}"
    if opening.rstrip().endswith("=") and CALCULATION.search(inside):
        opening = ""
    return f"{opening}{{{inside}}}{tail[0] if tail else ''}" if opening or tail else inside


def _closing_brace(text: str) -> int:
    """The place of the one that matches the text's first character, or 0."""
    depth = 0
    for brace in _BRACES.finditer(text, 0, MAX_ANSWER_LENGTH) if text.startswith("{") else ():
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return 0


def _json_field(text: str) -> str:
    """Of a JSON object that ends the reply: its answer, or else its one expression."""
    if not text[-50:].rstrip(" \r\n`").endswith("}"):
        return ""
    fields = [
        (field[2], re.sub(r"\\([\\/])", r"\1", _unescape(field[4])))
        for field in _JSON_FIELD.finditer(_last_object(text[-MAX_ANSWER_LENGTH:]))
    ]
    named = [(key, value) for key, value in fields if _ANSWER_KEY(key)]
    answers = [value for key, value in named if "answer" in key] or [value for _key, value in named]
    expressions = {v for _key, v in fields if CALCULATION.search(v) and is_arithmetic(v)}
    # Beside "answer": "24", the expression may be under any key.
    if len(expressions) == 1 and (not answers or answers[-1].strip().isdecimal()):
        return expressions.pop()
    return answers[-1] if answers else ""


def _unescape(value: str) -> str:
    return re.sub(
        r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), value.replace("\\n", ";")
    )


def _last_object(text: str) -> str:
    depth = 0
    for brace in reversed(list(_BRACES.finditer(text))):
        depth += 1 if brace[0] == "}" else -1
        if not depth:
            return text[brace.start() :]
    return text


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
        *above, line = _content_lines(_without_closing_sentence(text)) or [""]
        neighbours = above[-1:]
        while above and len(line) < 1000 and _continues(above[-1], line):
            line = f"{above.pop()}\n{line}"
    # On its own, a dash is a minus. It is a bullet only in a list.
    in_list = any(BULLET.match(other) for other in neighbours)
    earlier = list(takewhile(is_arithmetic, reversed(above[-100:])))[::-1]
    later = list(takewhile(is_arithmetic, below[1:100]))
    answer = unformatted(in_sentence(line, in_list=in_list, labelled=bool(below)))
    return Found(answer, _as_work(earlier, in_list), _as_work(later, in_list))


def _without_closing_sentence(text: str) -> str:
    """One that only signs off, or any neutral one after a block that sets an answer apart."""
    for _line in range(_MOST_SIGN_OFFS):
        before, _break, last = text.rstrip().rpartition("\n")
        if before and len(last) <= _LONGEST_CLOSING and signs_off(last):
            text = before
    for opening, closing in _BLOCKS:
        before, _closing, after = text.rpartition(closing)
        is_short_prose = len(after) <= _LONGEST_CLOSING and re.search(r"[^\W\d]", after)
        if is_short_prose and opening in f"\n{before}" and is_neutral(after):
            return before + closing
    return text


def _as_work(lines: list[str], in_list: bool) -> str:
    return "\n".join(unformatted(in_sentence(line, in_list=in_list)) for line in lines)


def _content_lines(text: str) -> list[str]:
    lines = text.rstrip()[-2 * MAX_ANSWER_LENGTH :].split("\n")[-_MOST_LINES:]
    return [line for line in lines if unframed(line)]


def _continues(line: str, following: str) -> bool:
    """Whether the two are one calculation, broken at an operator."""
    ends_open = re.search(r"[\d)] ?[-+*/×÷] *$", line[-9:]) and line.count("*") != 2
    starts_open = re.match(r" *[+/×÷]", following) and "=" not in line and not BULLET.match(line)
    return bool(ends_open or starts_open) and is_arithmetic(line) and is_arithmetic(following)
