"""Steps in plain words, such as "multiply 4 by 5 to get 20" and "4*5 is 20"."""

import re

from make24.engine.vocabulary import VOCABULARY

# It stands for the result of the step before, as in "then add 10 to get 30".
LATEST = "\ue001"

_NUMBER = r"(\d+(?:/\d+|\.\d+)?)"
# In "4*5 is 4 less than 24", the 4 is no result.
_RESULT = rf"(?=-?\d[\d/.]*+(?! ?[-+*/×÷x%?] ?[\d(]|[a-z?]|{VOCABULARY.comparison}))"
# After an arrow or a colon, several numbers are those that are left.
_NO_LIST = r"(?![-\d/.]*+,? ?[-\d(])"
_GIVES = rf"(?:{VOCABULARY.gives}| ?(?:[-=]>|[→⇒]) ?+{_NO_LIST})"
_TO_GET = rf"(?:{_GIVES}|{VOCABULARY.to_get}| ?=|: (?!\d+/){_NO_LIST}| \((?=\d+\)))"
_HAS_WORDS = re.compile(
    rf"[\d)],? ?(?:(?:{VOCABULARY.step_letter}|[→⇒])|[-=]>)|[a-z] \d+(?::| [=(])"
).search
_IS = re.compile(rf"(?<=[\d)]){_GIVES} ?{_RESULT}")
_OPERATION = re.compile(r"[\d)] ?[-+*/×÷x] ?[-(]*\d(?:[\d() ]|\.\d)*$").search
_BETWEEN = {word: sign.replace("÷", "/") for word, sign in VOCABULARY.operators.items()}
_INFIX = re.compile(rf"(?<=[\d)]) ?({'|'.join(_BETWEEN)}) ?(?=[\d(])")
_VERBS = [
    (re.compile(f"{words.format(_NUMBER, _NUMBER)}{_TO_GET} ?{_RESULT}"), step)
    for words, step in VOCABULARY.worded_steps.items()
]
_HAS_VERB = re.compile(VOCABULARY.worded_step_stem).search
_OPENING_VERB = re.compile(f"{VOCABULARY.opening_verb}$", re.IGNORECASE).search


def in_signs(text: str) -> str:
    """Of a line in lower case. Words are a step only if they state its result."""
    if not _HAS_WORDS(text):
        return text
    for pattern, step in _VERBS if _HAS_VERB(text) else ():
        text = pattern.sub(_difference if "~" in step else f";{step.replace('_', LATEST)}=", text)
    text = _INFIX.sub(lambda word: _BETWEEN[word[1]], text)

    def equals(words: re.Match[str]) -> str:
        follows_operation = _OPERATION(text, max(words.start() - 40, 0), words.start())
        return "=" if follows_operation else words[0]

    return _IS.sub(equals, text)


def _difference(words: re.Match[str]) -> str:
    """Whole numbers may come in either order."""
    first, second = words.groups()
    if (first + second).isdecimal() and (len(first), first) < (len(second), second):
        first, second = second, first
    return f";{first}-{second}="


def start_of_words(line: str, start: int) -> int:
    """Of a step in words whose first number is at `start`."""
    verb = _OPENING_VERB(line, max(start - 30, 0), start)
    return verb.start() if verb else start
