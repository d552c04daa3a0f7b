"""From an answer as written to bare arithmetic: labels, LaTeX and words for signs go."""

import re

from make24.notation.characters import SMALL_FRACTIONS, SUITS, plain_signs

# Stands for \frac until the parser has seen both of its groups.
FRACTION = "⅟"

_WORDS = {
    "乘以": "*", "除以": "÷", "加上": "+", "减去": "-", "減去": "-", "等于": "=", "等於": "=",
    "加": "+", "减": "-", "減": "-", "乘": "*", "然后": ";", "然後": ";", "所以": ";",
    "plus": "+", "minus": "-", "times": "*", "multiplied by": "*", "divided by": "÷",
    "equals": "=", "and then": ";", "then": ";", "so": ";", "sqrt": "√", "mod": "%",
    "->": ";", "=>": ";", "→": ";", "⇒": ";", "。": ";", "==": "=",
}  # fmt: skip
_COMMANDS = {
    "times": "*", "cdot": "*", "ast": "*", "div": "÷", "sqrt": "√", "bmod": "%", "mod": "%",
    "frac": FRACTION, "dfrac": FRACTION, "tfrac": FRACTION, "cfrac": FRACTION,
    "\\": "\n", "{": "[", "}": "]", "%": "%", "lbrack": "[", "rbrack": "]",
    "rightarrow": ";", "to": ";", "implies": ";",
}  # fmt: skip
_LAYOUT = re.compile(
    r"\\(?:begin|end)\{[a-z]{1,12}\*?\}|\\[,;:! ()\[\]]|[$&~`]"
    r"|\\(?:left|right|bigg?[lrm]?|boxed|fbox|q?quad|(?:display|text)style|text(?:bf|rm|it)?"
    r"|math(?:bf|rm|it)|boldsymbol)(?![a-z])"
)
_COMMAND = re.compile(r"\\([a-z]+|.)")
_SHORT_FRACTION = re.compile(rf"{FRACTION} *(?:(\d)|(\{{\d+\}})) *(\d)?")
_WORD = re.compile("|".join(map(re.escape, sorted(_WORDS, key=len, reverse=True))))
_LABEL = re.compile(
    r"(?<![^\n;,。.]) {0,8}"
    r"(?:(?:the |my )?(?:final )?(?:answer|solution|expression)(?: is)?|答案?[是为為]?|解|算式) ?:?"
)
_STEP_LABEL = re.compile(r"step ?\d{1,2} ?[:.)]|第[一二三四五六七八九十\d]{1,2}步[:,]?|[①-⑳]")
# As in "9-4=5 5+1=6", where only a space ends the first step.
_STEP_GAP = re.compile(r"(= ?[\d/.]{1,40}) {1,8}(?=\d[^=\n]{1,80}=)")
# "1." or "1)" opens a line of a numbered list. A bracket counts only if it closes nothing.
_NUMBERED = re.compile(r"^ {0,8}(?:\d{1,2}\. +|\(\d{1,2}\) +|\d{1,2}\) *)(?=[\d(\[])", re.MULTILINE)
_BULLET = re.compile(r"^ {0,8}[-*] +", re.MULTILINE)
_ASIDE = re.compile(rf"\(left:[^()]{{0,200}}\)|[{SUITS}✓✔✅]|(?<=\d)[点點]")
_FULL_STOP = re.compile(r"\.(?= |\n|$)")
_SUPERSCRIPT = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SMALL_FRACTIONS = {
    ord(char): "{}{{{}}}{{{}}}".format(FRACTION, *text.split("/"))
    for char, text in SMALL_FRACTIONS.items()
}

_NO_SOLUTION = re.compile(
    r"(?:(?:i think|sorry|so|thus|hence|therefore|(?:the )?(?:final )?answer(?: is)?) ){0,2}"
    r"(?:(?:there is|there s|there are|it is|it s|it has|this is|this has"
    r"|(?:this|the) (?:hand|puzzle|problem) (?:is|has)) )?"
    r"(?:no (?:valid |possible |such )?(?:solutions?|answer|expression|way)"
    r"(?: exists?| is possible| possible| found)?"
    r"|none|impossible|not possible|unsolvable|not solvable|insoluble"
    r"|(?:it )?(?:cannot|can t|can not) be (?:done|solved|made))"
    r"|(?:(?:所以|因此) ?)?(?:答案?[是为為]? ?)?(?:[此本这這该該][题題])?"
    r"(?:[无無]解|[没沒]有?(?:解法?|答案)|不可能|[无無]答案|不存在解?|算不出[来來]?|做不到"
    r"|(?:[无無]法|不能)(?:算出|得到|完成|[凑湊][成出])(?: ?\d+ ?[点點]?)?)"
)


def claims_no_solution(text: str) -> bool:
    if len(text) > 200:
        return False
    words = re.findall(r"[^\W_]+", _LAYOUT.sub(" ", plain_signs(text).lower()))
    return bool(_NO_SOLUTION.fullmatch(" ".join(words)))


def bare_arithmetic(answer: str) -> str:
    text = plain_signs(answer).lower().strip().strip("\"'")
    text = _COMMAND.sub(_command, _LAYOUT.sub(" ", text.replace("\\\\", "\n")))
    text = _SHORT_FRACTION.sub(_braced, text).translate(_SMALL_FRACTIONS)
    # One such mark is a bracket or a sign. On several lines they make a list.
    for mark in (_NUMBERED, _BULLET):
        if len(mark.findall(text)) > 1:
            text = mark.sub("", text)
    text = _ASIDE.sub("", _LABEL.sub("", _STEP_LABEL.sub("\n", text)))
    text = _STEP_GAP.sub(r"\1;", text)
    text = _WORD.sub(lambda word: _WORDS[word[0]], text)
    return _SUPERSCRIPT.sub("^1", _FULL_STOP.sub(";", text))


def _command(match: re.Match[str]) -> str:
    return _COMMANDS.get(match[1], match[0])


def _braced(match: re.Match[str]) -> str:
    r"""LaTeX takes a lone digit as a group: \frac83 is \frac{8}{3}."""
    digit, group, second = match.groups()
    return FRACTION + (group or f"{{{digit}}}") + (f"{{{second}}}" if second else "")
