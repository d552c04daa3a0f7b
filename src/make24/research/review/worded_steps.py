"""Steps in plain words, such as "multiply 4 by 5 to get 20" and "4*5 is 20"."""

import re

# It stands for the result of the step before, as in "then add 10 to get 30".
LATEST = "\ue001"

_NUMBER = r"(\d+(?:/\d+|\.\d+)?)"
# In "4*5 is 4 less than 24", the 4 is no result.
_RESULT = (
    r"(?=-?\d[\d/.]*+(?! ?[-+*/×÷x%?] ?[\d(]|[a-z?]"
    r"| (?:less|more|short|away|too|off|from|over|under|above|below|times|of|or|and \d)\b))"
)
# After an arrow or a colon, several numbers are those that are left.
_NO_LIST = r"(?![-\d/.]*+,? ?[-\d(])"
_GIVES = (
    r"(?:,? (?:which |that |this )?(?:would |will )?"
    r"(?:is equal to|is|equals?|gives?|makes?|yields?|results? in|comes? to|evaluates to)"
    rf"(?: us| me| you)?| ?(?:等于|等於|得到|得)| ?(?:[-=]>|[→⇒]) ?+{_NO_LIST})"
)
_TO_GET = (
    rf"(?:{_GIVES}|,? (?:to|and(?: we| you| i)?|we|i) (?:get|make|obtain|give)"
    rf"|, (?:giving|getting)| ?=|: (?!\d+/){_NO_LIST}| \((?=\d+\)))"
)
_HAS_WORDS = re.compile(r"[\d)],? ?(?:[a-z等得乘除加减減→⇒]|[-=]>)|[a-z] \d+(?::| [=(])").search
_IS = re.compile(rf"(?<=[\d)]){_GIVES} ?{_RESULT}")
_OPERATION = re.compile(r"[\d)] ?[-+*/×÷x] ?[-(]*\d(?:[\d() ]|\.\d)*$").search
_BETWEEN = {
    "plus": "+", "minus": "-", "times": "*", "multiplied by": "*", "divided by": "/",
    "加上": "+", "减去": "-", "減去": "-", "乘以": "*", "除以": "/",
    "加": "+", "减": "-", "減": "-", "乘": "*",
}  # fmt: skip
_INFIX = re.compile(rf"(?<=[\d)]) ?({'|'.join(_BETWEEN)}) ?(?=[\d(])")
_IT, _THEN = "(?: it| that| this| the result)?", "(?:that|then|(?<=, ))"
_VERBS = [
    (re.compile(rf"\b{words.format(_NUMBER, _NUMBER)}(?: together)?{_TO_GET} ?{_RESULT}"), signs)
    for words, signs in (
        # "Then adding 4 and 1" adds both to what came before.
        ("(?:add|(?<!then )adding|sum of) {} (?:and|to) {}", r";\1+\2="),
        ("(?:multiply(?:ing)?|product of) {} (?:and|by|with) {}", r";\1*\2="),
        ("(?:subtract(?:ing)?|take|taking) {} (?:away )?from {}", r";\2-\1="),
        ("difference (?:of|between) {} and {}", lambda words: _difference(*words.groups())),
        ("(?:divid(?:e|ing)|quotient of) {} (?:by|and) {}", r";\1/\2="),
        (f"(?:add|adding|{_THEN} ?plus) {{}}", rf";{LATEST}+\1="),
        (f"(?:subtract(?:ing)?|tak(?:e|ing) away|{_THEN} ?minus) {{}}", rf";{LATEST}-\1="),
        (f"(?:multiply(?:ing)?{_IT} by|{_THEN} ?(?:times|multiplied by)) {{}}", rf";{LATEST}*\1="),
        (f"(?:divid(?:e|ing){_IT}|{_THEN} ?divided) by {{}}", rf";{LATEST}/\1="),
    )
]
_VERB = "add|plus|sum of|multipl|times|product|subtract|minus|tak[ei]|difference|divid|quotient"
_HAS_VERB = re.compile(_VERB).search
_OPENING_VERB = re.compile(rf"\b(?:{_VERB})[a-z]*{_IT}(?: by| of| between| away)? $", re.I).search


def in_signs(text: str) -> str:
    """Of a line in lower case. Words are a step only if they state its result."""
    if not _HAS_WORDS(text):
        return text
    for pattern, signs in _VERBS if _HAS_VERB(text) else ():
        text = pattern.sub(signs, text)
    text = _INFIX.sub(lambda word: _BETWEEN[word[1]], text)

    def equals(words: re.Match[str]) -> str:
        follows_operation = _OPERATION(text, max(words.start() - 40, 0), words.start())
        return "=" if follows_operation else words[0]

    return _IS.sub(equals, text)


def _difference(first: str, second: str) -> str:
    """Whole numbers may come in either order."""
    if (first + second).isdecimal() and (len(first), first) < (len(second), second):
        first, second = second, first
    return f";{first}-{second}="


def start_of_words(line: str, start: int) -> int:
    """Of a step in words whose first number is at `start`."""
    verb = _OPENING_VERB(line, max(start - 30, 0), start)
    return verb.start() if verb else start
