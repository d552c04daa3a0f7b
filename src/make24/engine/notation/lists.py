"""The number before an item of a list: a step of an answer, a hand in a file, a form's question."""

import re
from collections.abc import Sequence
from itertools import pairwise

from make24.engine.vocabulary import VOCABULARY

# Step 1:   ①
NAMED_NUMBER = f"(?i:{VOCABULARY.step_number})|[①-⑳]"
# 1.   1)   1、   but not 1.5, nor the hand 1、2、3、4
CLEAR_NUMBER = r"\d{1,3}(?:[)）]|[.．](?!\d)|、(?:(?!.*\d、)|(?= ?\D)))"
# (1)   1:   In arithmetic, these could be a bracket and a division.
DOUBTFUL_NUMBER = r"[(（]\d{1,3}[)）]|\d{1,3}[:：]"
LIST_NUMBER = f"(?:{NAMED_NUMBER}|{CLEAR_NUMBER}|{DOUBTFUL_NUMBER})"

_TIGHT_NUMBER = re.compile(r"\s*(\d{1,5})[.．、,;\t]")
_WORDS_IN_A_NUMBERED_HAND = 5


def with_clear_numbers(lines: Sequence[str]) -> list[str]:
    """1.3 3 4 8 could be a hand. Where such lines count up, this gives 1) 3 3 4 8."""
    matches = [_TIGHT_NUMBER.match(line) for line in lines]
    numbers = [int(match[1]) for match in matches if match]
    counts_up = len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
    return [
        f"{match[1]}) {line[match.end() :]}"
        if counts_up and match and _holds_a_hand(line)
        else line
        for line, match in zip(lines, matches, strict=True)
    ]


def _holds_a_hand(line: str) -> bool:
    """Whether there is room for four cards after the number."""
    return len(re.findall(r"\w+", line)) >= _WORDS_IN_A_NUMBERED_HAND
