"""The calculations of a whole reply, in order, each with its place in the text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from make24.engine.model.errors import InputError
from make24.engine.model.numbers import Number
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.claims import claims_no_solution
from make24.engine.notation.hands import read_number
from make24.engine.vocabulary import VOCABULARY
from make24.grading.replies.final_answer import final_answer
from make24.grading.replies.markers import without_end_markers
from make24.research.review.calculations import CLAIM, calculations_in
from make24.research.review.worded_steps import LATEST, start_of_words

_FINAL = re.compile(rf"<answer>|\\boxed|{VOCABULARY.final_line_label}", re.IGNORECASE)
_TAG = re.compile(r"<answer>\s*+[^<]{1,1999}+</answer>", re.IGNORECASE)
_LINE_BREAKS = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
# The commonest line of all: 9 - 5 = 4 (left: 4 2 4)
_PLAIN_STEP = re.compile(
    r"([0-9]+ ?[-+*/] ?[0-9]+ ?= ?-?[0-9]+(?:/[0-9]+)?)(?: \(left: ([-0-9/ ]{0,500})\))?\n?"
).fullmatch
OPERATOR = re.compile(r"[^\d\s=./]|/")
_WHOLE_NUMBER = re.compile(r"(?<![\d.])\d{1,30}(?![\d.])")
_NUMERAL = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+")
_OPENING = re.compile(r"(?:\\[dt]?frac|\\left|\\?sqrt|[-−(（\[{√ ])*$")
_CLOSING = re.compile(r"(?: ?(?:\\right)?(?<!\\)[)）\]}])*")
_SIGN = re.compile(r"[-+*/×÷−\\]| x ")
_RESULT = re.compile(r"= ?(-?[\d./]+)$")
_LIST_NUMBER = re.compile(
    rf"^\W{{0,8}}(?:{VOCABULARY.step_word} )?\d\d?[.):]", re.IGNORECASE | re.MULTILINE
)
_MOST_NUMERALS, _LONGEST_GAP = 400, 200


class Calculation(NamedTuple):
    text: str  # in plain signs
    line: int
    start: int
    end: int
    claim: str | None = None  # the numbers that it says are left
    is_final: bool = False


def calculations_of(work: str, puzzle: Puzzle) -> Iterator[Calculation]:
    has_factorial = "factorial" in "".join(puzzle.rules.allow)
    # A tag's content counts as part of the tag's own line.
    joined = _TAG.sub(lambda tag: _LINE_BREAKS.sub(" ", tag[0]), work) if "<" in work else work
    number, offset, latest = 1, 0, Calculation("", 0, 0, 0)
    for line in joined.splitlines(keepends=True):
        if plain := _PLAIN_STEP(line):
            latest = Calculation(plain[1], number, offset, offset + plain.end(1), plain[2])
            yield latest
        else:
            for text, _line, start, end, claim, is_final in _in_line(line, has_factorial):
                if is_final:
                    yield Calculation(text, number, offset + start, offset + end, claim, is_final)
                elif whole := _completed(text, offset + start, latest, work):
                    latest = Calculation(whole, number, offset + start, offset + end, claim)
                    yield latest
        end = offset + len(line)
        number += 1 if joined is work else len(work[offset:end].splitlines())
        offset = end


def _completed(text: str, start: int, latest: Calculation, work: str) -> str:
    """With what it takes from the calculation before it. Nothing, if that is in doubt."""
    if text[0] == "=":
        return latest.text and latest.text.partition("=")[0] + text
    if LATEST not in text:
        return text
    result = _RESULT.search(latest.text)
    if not result or start - latest.end > _LONGEST_GAP:
        return ""
    has_number_between = _NUMERAL.search(_LIST_NUMBER.sub("", work[latest.end : start]))
    operand = result[1] if result[1].isdecimal() else f"({result[1]})"
    return "" if has_number_between else text.replace(LATEST, operand)


@lru_cache(maxsize=4096)
def _in_line(line: str, has_factorial: bool) -> list[Calculation]:
    line, answer = without_end_markers(line.rstrip()), None
    if final := _FINAL.search(line):
        start = final.start() if final[0].startswith("<") else 0
        found = final_answer(line[start:])
        # A bare heading announces the work below it.
        if found and (re.search(r"\d", found.answer) or _is_answer(found.answer, final[0])):
            span = _span_of(found.answer, line, max(start, final.start()), len(line))
            line, answer = line[:start], Calculation(found.answer, 0, *span, is_final=True)
    calculations, start = list[Calculation](), 0
    for claim in CLAIM.finditer(line) if "(" in line else ():
        some = _in_stretch(line, start, claim.start(), has_factorial)
        calculations += [*some[:-1], *(last._replace(claim=claim[1]) for last in some[-1:])]
        start = claim.end()
    calculations += _in_stretch(line, start, len(line), has_factorial)
    return [*calculations, answer] if answer else calculations


def _is_answer(words: str, label: str) -> bool:
    is_framed = label.startswith(("<", "\\")) and not _FINAL.search(words)
    return bool(words) and (is_framed or claims_no_solution(words) or _is_cards(words))


def _is_cards(words: str) -> bool:
    return bool(re.fullmatch(r"[ajqk()\s]+(?:[-+*/×÷][ajqk()\s]+)+", words))


def _in_stretch(line: str, start: int, end: int, has_factorial: bool) -> list[Calculation]:
    found: list[Calculation] = []
    for text in calculations_in(line[start:end], has_factorial=has_factorial):
        span = _span_of(text, line, start, end)
        if found and _is_said_again(found[-1], text, line):
            found.pop()
        found.append(Calculation(text, 0, *span))
        start = span[1] if span[1] < end else start
    return found


def _is_said_again(earlier: Calculation, text: str, line: str) -> bool:
    """As in "Add 4 and 5 to get 9: 4 + 5 = 9"."""
    if OPERATOR.search(re.sub("[A-Za-z,]", "", line[earlier.start : earlier.end])):
        return False
    numbers = numbers_in(text)[1:] if LATEST in earlier.text else numbers_in(text)
    return LATEST not in text and sorted(numbers_in(earlier.text)) == sorted(numbers)


def _span_of(text: str, line: str, start: int, end: int) -> tuple[int, int]:
    """Where the line has these numbers side by side, whatever signs or words are between them."""
    written = text.removeprefix(LATEST)
    if (place := line.find(written, start, end)) >= 0:
        return place, place + len(written)
    wanted = _NUMERAL.findall(text)
    numerals = list(islice(_NUMERAL.finditer(line, start, end), _MOST_NUMERALS))
    values = [unicodedata.normalize("NFKC", each[0]).replace(",", "") for each in numerals]
    # "Take 4 from 10" has them in another order than its signs have.
    for arranged in (list, sorted) if wanted else ():
        for first in range(len(numerals) - len(wanted) + 1):
            last = first + len(wanted) - 1
            if values[first] in wanted and arranged(values[first : last + 1]) == arranged(wanted):
                return _whole_span(line, numerals[first].start(), numerals[last].end(), text)
    stretch = line[start:end]
    return end - len(stretch.lstrip()), start + len(stretch.rstrip())


def _whole_span(line: str, start: int, end: int, text: str) -> tuple[int, int]:
    """From the numbers of a calculation to its brackets, or to its verb if it is in words."""
    between, verb = line[start:end], start_of_words(line, start)
    if verb < start and not _SIGN.search(between):
        is_in_brackets = "(" in between and line.startswith(")", end)
        return verb, end + 1 if is_in_brackets else end
    opening, closing = _OPENING.search(line, max(start - 30, 0), start), _CLOSING.match(line, end)
    if opening and not text[0].isdigit():
        has_lost_mark = line[opening.start() - 1 : opening.start()] == "\\"
        start -= len(opening[0][has_lost_mark:].lstrip(" " if text[0] == "-" else "- "))
    return start, closing.end() if closing and not text[-1].isdigit() else end


@lru_cache(maxsize=4096)
def numbers_in(text: str) -> tuple[int, ...]:
    """The whole numbers of the side that does the work, as in 6 = 30/5."""
    sides = text.split("=")
    worked = sides[0] if OPERATOR.search(sides[0].lstrip("- ")) else max(sides, key=len)
    return tuple(map(int, _WHOLE_NUMBER.findall(worked)))


def claimed_values(claim: str) -> list[Number] | None:
    if len(claim) < 100 and claim.replace(" ", "").isdecimal():
        return sorted(map(int, claim.split()))
    try:
        return sorted(map(_number, claim.replace(",", " ").split()))
    except InputError:
        return None


_number = lru_cache(maxsize=4096)(read_number)
