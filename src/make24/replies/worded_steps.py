"""Steps in plain words, such as "multiply 4 by 5 to get 20" and "4*5 is 20"."""

import re

_NUMBER = r"(\d+(?:/\d+|\.\d+)?)"
# In "4*5 is 4 less than 24", the 4 is no result.
_RESULT = (
    r"(?=-?\d[\d/.]*+(?! ?[-+*/×÷x%?] ?[\d(]|[a-z?]"
    r"| (?:less|more|short|away|too|off|from|over|under|above|below|times|of|or|and \d)\b))"
)
_GIVES = (
    r"(?:,? (?:which |that |this )?(?:would |will )?"
    r"(?:is equal to|is|equals?|gives?|makes?|yields?|results? in|comes? to|evaluates to)"
    r"(?: us| me| you)?| ?(?:等于|等於|得到|得))"
)
_TO_GET = (
    rf"(?:{_GIVES}|,? (?:to|and(?: we| you| i)?|we) (?:get|make|obtain|give)|, (?:giving|getting))"
)
_HAS_WORDS = re.compile(r"[\d)],? ?[a-z等得乘除加减減]").search
_IS = re.compile(rf"(?<=[\d)]){_GIVES} ?{_RESULT}")
_OPERATION = re.compile(r"[\d)] ?[-+*/×÷x] ?[-(]*\d[\d() ]*$").search
_BETWEEN = {
    "plus": "+", "minus": "-", "times": "*", "multiplied by": "*", "divided by": "/",
    "加上": "+", "减去": "-", "減去": "-", "乘以": "*", "除以": "/",
}  # fmt: skip
_INFIX = re.compile(rf"(?<=[\d)]) ?({'|'.join(_BETWEEN)}) ?(?=[\d(])")
_VERBS = [
    (re.compile(rf"\b{words.format(_NUMBER, _NUMBER)}(?: together)?{_TO_GET} {_RESULT}"), signs)
    for words, signs in (
        # "Then adding 4 and 1" adds both to what came before.
        ("(?:add|(?<!then )adding|sum of) {} (?:and|to) {}", r";\1+\2="),
        ("(?:multiply(?:ing)?|product of) {} (?:and|by|with) {}", r";\1*\2="),
        ("(?:subtract(?:ing)?|take|taking) {} (?:away )?from {}", r";\2-\1="),
        ("divid(?:e|ing) {} by {}", r";\1/\2="),
    )
]
_HAS_VERB = re.compile("add|sum of|multipl|product of|subtract|tak[ei]|divid").search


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
