"""The calculation in one line of a reply, without the prose and the Markdown around it."""

import re

from make24.engine.model.limits import MAX_ANSWER_LENGTH
from make24.engine.notation.claims import CALCULATION, claims_no_solution
from make24.engine.notation.lists import CLEAR_NUMBER, NAMED_NUMBER
from make24.engine.vocabulary import VOCABULARY

BULLET = re.compile(r" {0,8}[-+*•] ")

_FENCE = re.compile(r"```(?:[a-z]{1,12}(?!\S))?|\"\"\"|'''")
_STRAY_TAG = re.compile(r"</?[a-z_|]{1,20}>|answer>|\\(?:begin|end)\{[a-z]{1,12}\*?\}")
# A line of only these opens or closes a block of code or mathematics.
_FRAME = " \t\r\n`$*_#>-\\[]\"'“”"
_LETTER = VOCABULARY.unspaced_letter
# A dash before bold, code or a word is no minus.
_LINE_MARK = re.compile(
    rf" {{0,8}}(?:(?:#{{1,6}}|>|[*+•]|{CLEAR_NUMBER}|-(?= +(?:[*`$a-z]|{_LETTER}))) {{1,8}})*"
)
# **Step 1** - 4 * 5 would otherwise be read as a power.
_BOLD_STEP = re.compile(rf"^\*\*({VOCABULARY.step_word} \d\d?)\*\*")
_WORDS = re.compile(rf"(?<![\\a-z])[a-z]{{2}}|{_LETTER}")
_ASIDE = re.compile(rf"\(left:[^()]{{0,200}}\)|{NAMED_NUMBER}|{VOCABULARY.step_word}|sqrt")
_SET_APART = re.compile(r"\$([^$]{1,500})\$|`([^`]{1,500})`|\\\((.{1,200}?)\\\)")
_LEAD_IN = re.compile(
    rf".*(?:(?<![\d)])(?<![\d)] )[:：]|{VOCABULARY.lead_in})"
    r"(?=[ *_]{0,6}(?:[-\d(（\[\\√]|\.\d|sqrt))"
)
_REMARK = re.compile(rf"[,.，。] ?(?=[a-z]{{2}}|{_LETTER})| \((?=[a-z]{{3}})")
_SENTENCE_END = re.compile(r"[.!] +|[。！]")
_EMPHASIS = re.compile(r"([\d)\]}!] {0,8}\*{2,3} {0,8}(?=[-\d(\[{\\√]|\.\d|sqrt))|\*{2,3}|__")
_LONGEST_SENTENCE = 1000


def unframed(text: str) -> str:
    """Without fences and stray tags. Empty if it holds nothing else."""
    if not text.strip(_FRAME):
        return ""
    text = _STRAY_TAG.sub("", _FENCE.sub("", text[: 2 * MAX_ANSWER_LENGTH])).strip()
    return text if text.strip(_FRAME) else ""


def is_arithmetic(line: str) -> bool:
    short = len(line) <= _LONGEST_SENTENCE
    return short and bool(re.search(r"\d", line)) and not _WORDS.search(_ASIDE.sub("", line))


def in_sentence(line: str, *, in_list: bool = False, labelled: bool = True) -> str:
    """The calculation in a line of prose, if the line holds just one."""
    if len(line) > _LONGEST_SENTENCE:
        return line
    line = _BOLD_STEP.sub(r"\1", unframed(line).removeprefix("- " if in_list else ""))
    if mark := _LINE_MARK.match(line):
        line = line[mark.end() :]
    if not _WORDS.search(line) or claims_no_solution(line):
        return line
    # A paragraph may go through failed attempts before it concludes.
    conclusion = _SENTENCE_END.split(line.rstrip(".。! "))[-1]
    if not labelled and claims_no_solution(conclusion):
        return conclusion
    for span in _SET_APART.finditer(line):
        if CALCULATION.search(span[0]) and not CALCULATION.search(line.replace(span[0], "")):
            return span[0]
    remark = _REMARK.search(line)
    if remark and CALCULATION.search(line, 0, remark.start()):
        aside = line[remark.end() :]
        hedges = CALCULATION.search(aside) or re.match(VOCABULARY.alternative, aside)
        line = line if hedges else line[: remark.start()]
    lead_in = _LEAD_IN.match(line)
    return line[lead_in.end() :] if lead_in and not CALCULATION.search(lead_in[0]) else line


def unformatted(answer: str) -> str:
    """Without Markdown. Between two operands, ** is a power and stays."""
    if len(answer) > MAX_ANSWER_LENGTH:
        return answer
    answer = _FENCE.sub("", answer).strip()
    if not re.search(r"\.\d+\.\.+$", answer[-50:]):  # those dots repeat a decimal
        answer = answer.rstrip(".。").strip()
    marks = sum(not mark[1] for mark in _EMPHASIS.finditer(answer))
    if marks % 2 == 0 or answer.endswith("**"):  # the odd one was opened before a label
        answer = _EMPHASIS.sub(lambda mark: mark[1] or " ", answer).strip()
    return answer[1:-1] if answer[:1] == answer[-1:] and answer[:1] in "*_" else answer
