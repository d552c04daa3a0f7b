"""From an answer as written to bare arithmetic, in four stages: LaTeX, lists, words and marks."""

import re

from make24.engine.model.errors import InputError, quoted
from make24.engine.notation.characters import SMALL_FRACTIONS, SUITS, plain_signs
from make24.engine.notation.lists import CLEAR_NUMBER, DOUBTFUL_NUMBER, NAMED_NUMBER
from make24.engine.vocabulary import VOCABULARY
from make24.language import _

# Stands for \frac until the parser has seen both of its groups.
FRACTION = "⅟"


# .4~  .4'  .4...  are all ways to write 0.444…
_REPEATING = re.compile(r"\.\d{1,40}+(?: ?[~'\"`…]|\.\.)")
_CODE = re.compile(r"`([^`]*)`")


def bare_arithmetic(answer: str, target: str | None) -> str:
    """Give the `target` where factorials are allowed: a final ! or ? is then dropped only after it.

    A mark that may change a value is never dropped, so that the answer is refused for it.
    """
    text = _CODE.sub(r" \1 ", plain_signs(answer).lower()).strip()
    if len(text) > 1 and text[0] == text.rstrip(".")[-1:] and text[0] in "\"'":
        text = text.rstrip(".").strip(text[0])
    if repeating := _REPEATING.search(text):
        message = _("{text} looks like a repeating decimal, and no rules allow those.")
        raise InputError(message.format(text=quoted(repeating[0])))
    result = r"[\d,]{1,20}" if target is None else target
    text = re.sub(rf"(= ?{result}) ?[!?]{{1,5}}$", r"\1", text.strip("\"'"))
    if target is None:
        text = re.sub(r"(?<=[\d)])\?$", "", text)
    return _without_marks(without_words(_without_lists(without_latex(text))))


_COMMANDS = {
    "times": "*", "cdot": "*", "ast": "*", "*": "*", "div": "÷", "sqrt": "√", "bmod": "%",
    "mod": "%", "frac": FRACTION, "dfrac": FRACTION, "tfrac": FRACTION, "cfrac": FRACTION,
    "{": "[", "}": "]", "%": "%", "lbrack": "[", "rbrack": "]", "+": "+", "-": "-",
    "rightarrow": ";", "to": ";", "implies": ";", "neq": "≠", "ne": "≠", "approx": "=",
}  # fmt: skip
_LAYOUT = re.compile(
    r"\\(?:begin|end)\{[a-z]{1,12}\*?\}|\\[,;:! ()\[\]]|[$`]"
    r"|(?<![\d)])(?<![\d)] )&|&(?! ?[\d(])"  # between two numbers, it is no alignment
    r"|\\(?:left|right|bigg?[lrm]?|boxed|fbox|q?quad|(?:display|text)style|text(?:bf|rm|it|tt|sf)?"
    r"|math(?:bf|rm|it|tt|sf)|boldsymbol|(?:text)?color\{[a-z]{1,20}\})(?![a-z])"
)
_OTHER_ROOT = re.compile(r"\\sqrt ?\[[^\]]{0,20}\]|∜")
_COMMAND = re.compile(r"\\([a-z]+|.)")
# LaTeX takes a lone digit as a group: \frac83 is \frac{8}{3}.
_SHORT_FRACTION = re.compile(rf"{FRACTION} *(?:(\d)|\{{(\d+)\}}) *(\d)?")
_SMALL_FRACTION = re.compile(rf"(?<!\d)[{''.join(SMALL_FRACTIONS)}]")


def without_latex(text: str) -> str:
    # In LaTeX ~ is a space. Elsewhere, before a number, it may mean "about" or "not".
    is_latex = "\\" in text or "$" in text
    text = _OTHER_ROOT.sub("∛", re.sub("~" if is_latex else r"~(?!~* ?[\d(])", " ", text))
    text = _LAYOUT.sub(" ", text.replace("\\\\", "\n").replace("{,}", ","))
    text = _COMMAND.sub(lambda command: _COMMANDS.get(command[1], command[0]), text)
    text = _SHORT_FRACTION.sub(lambda match: _fraction(*filter(None, match.groups())), text)
    return _SMALL_FRACTION.sub(lambda match: _fraction(*SMALL_FRACTIONS[match[0]].split("/")), text)


def _fraction(*groups: str) -> str:
    return FRACTION + "".join(f"{{{group}}}" for group in groups)


_STEP_LABEL = re.compile(NAMED_NUMBER)
# A number opens an item at the start of a line, or after the result of the item before.
_NUMBERED = re.compile(
    r"(?:^ {0,8}|(= ?[\d/.]{1,40}+)[,;]? {1,8})"
    rf"(?:{CLEAR_NUMBER} *|(?:{DOUBTFUL_NUMBER}) +)(?=[\d(\[])",
    re.MULTILINE,
)
_BULLET = re.compile(r"^ {0,8}[-*] +", re.MULTILINE)
_RESULT = r"(= ?(?:-?[\d/.]{1,40}+|\(-?[\d/.]{1,40}\)))"
# Only a space ends the first step of "9-4=5 5+1=6". In "=2 2/3" it is inside a mixed number.
_STEP_GAP = re.compile(
    rf"{_RESULT} {{1,8}}(?=[\dajqk])(?!\d+/\d+ ?(?:[;,.\n]|$)|\d+\W*$|[a-z]{{2}})"
)
# What follows this space could also multiply the result, or be taken from it.
_DOUBTFUL_GAP = re.compile(rf"{_RESULT} {{1,8}}(?=[(\[√]|-[\d(])")


def _without_lists(text: str) -> str:
    """One such mark is a bracket or a sign. Several make a list."""
    if len(_NUMBERED.findall(text)) > 1:
        text = _NUMBERED.sub(lambda item: f"{item[1]};" if item[1] else "", text)
    if len(_BULLET.findall(text)) > 1:
        text = _BULLET.sub("", text)
    return _STEP_GAP.sub(r"\1;", _STEP_LABEL.sub("\n", text))


def with_more_steps(text: str) -> str:
    """Another reading of "9-5=4 (4+2)*4=24", in which the space ends a step."""
    return _DOUBTFUL_GAP.sub(r"\1;", text)


_WORDS = {
    **VOCABULARY.operators, **VOCABULARY.other_signs, "sqrt": "√", "mod": "%", "‼": "!!",
    "->": ";", "=>": ";", "→": ";", "⇒": ";", "。": ";", "==": "=", "≈": "=", " !=": "≠",
}  # fmt: skip
_WORD = re.compile(
    "|".join(
        rf"(?<![a-z]){word}(?![a-z])" if word[0].islower() and word != "sqrt" else re.escape(word)
        for word in sorted(_WORDS, key=len, reverse=True)
    )
)
_LABEL = re.compile(rf"(?<![^\n;,。.]) {{0,8}}{VOCABULARY.answer_label} ?:?")
_MAY_HAVE_LABEL = re.compile(VOCABULARY.answer_label_stem).search
_ASIDE = re.compile(
    rf"\(left:[^()]{{0,200}}\)|[{SUITS}✓✔✅🎉🎯👍😊✨]|(?<=\d){VOCABULARY.result_unit}(?!\d)"
)


def without_words(text: str) -> str:
    text = _LABEL.sub("", text) if _MAY_HAVE_LABEL(text) else text
    return _WORD.sub(lambda word: _WORDS[word[0]], _ASIDE.sub(" ", text))


# Between two operands these are signs. A colon with a space only after it ends a label.
_LOOK_ALIKES = {**VOCABULARY.sign_look_alikes, "ー": "-", ":": "÷", "∶": "÷"}
_LOOK_ALIKE = re.compile(
    rf"(?<=[\d)\]])(?: ?[{''.join(VOCABULARY.sign_look_alikes)}ー∶] ?|:| : )(?=[\d(\[])"
)
# 1,254 is one number at the start or end of a side, but "4*25=100,100+3" is two steps.
_GROUPED = re.compile(
    r"(?:(?<![^\n;])|(?<=[\n;] ))[1-9]\d{0,2}(?:,\d{3}){1,30}(?!\d)"
    r"|(?<![\d.,])[1-9]\d{0,2}(?:,\d{3}){1,30}(?= ?(?:[=;\n.!)}]|$))"
)
_FULL_STOP = re.compile(r"\.(?=[ ;\n]|$)")
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_PERCENT = re.compile(r"%(?! ?[\d(])")


def _without_marks(text: str) -> str:
    text = _LOOK_ALIKE.sub(lambda sign: _LOOK_ALIKES[sign[0].strip()], text)
    text = _GROUPED.sub(lambda number: number[0].replace(",", ""), text)
    text = _FULL_STOP.sub(";", _PERCENT.sub("%1", text))
    return _SUPERSCRIPT.sub(lambda power: f"^{{{power[0].translate(_LOWERED)}}}", text)
