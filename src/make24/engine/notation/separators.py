"""Numbers with a decimal comma or grouped thousands, such as 4,8 and 2.500 and 4 000.

A comma or a space may also end a step, and 2.500 may be two and a half. So this only lists the
ways to read a text. Each keeps to one convention throughout, as a writer does.
"""

import re
from collections.abc import Iterator
from itertools import islice, product

_MOST_READINGS, _MOST_CHARACTERS = 32, 10_000  # under one convention, all readings together
_LONGEST_RUN = 150
_NEAR = 200  # characters in which a step's result is looked for

_MARKS = {
    ",": [",", "，", "{,}"],
    ".": [".", "．"],
    "'": ["'", "’", "ʼ", "＇"],
    " ": [*" \u00a0\u2007\u2009\u200a\u202f", "\\,", "\\ "],
}
_PLAIN = {spelling: mark for mark, spellings in _MARKS.items() for spelling in spellings}
_MARK = re.compile(rf"(?<=\d)(?:{'|'.join(map(re.escape, _PLAIN))})(?=\d)")
_RUN = re.compile(r"(?<!\d)(\d++(?:[,.' ]\d++)++)")
_MAY_DIFFER = re.compile(r"\d(?:,\d|[.' ]\d{3}(?!\d))").search
_POINT = re.compile(r"(?<![\d.])0\.\d|\d\.(?!\d{3}(?!\d))\d").search
_AFTER_EQUALS = re.compile(r"[=＝] ?[-−]?(?:\d+/)?$").search
_AFTER_ONE_STEP = re.compile(r"(?:^|[;,\n]|\d ) ?-?\d+ ?[^\d\s] ?-?\d+ ?[=＝] ?[-−]?$").search
_GOES_ON = re.compile(r" ?[^\s;,.=()!}$；，。]").match


def _convention(groups: str, decimal: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?P<group>[{groups}])\d{{3}}(?:(?P=group)\d{{3}})*|0|(?!0)\d+"
    # Nobody writes 24 as 24,000.
    return re.compile(rf"(?P<whole>{whole})(?:[{decimal}](?!000$)(?P<part>\d+))?")


_WITH_POINT, _WITH_COMMA = _convention(",' ", "."), _convention(".' ", ",")
# Beside 2.5, the point of 2.500 groups nothing.
_WITH_EITHER = _convention("' ", ",.")


def with_plain_numbers(text: str) -> Iterator[tuple[str, bool]]:
    """Other readings, each with whether it is the likeliest under its convention."""
    text = _MARK.sub(lambda mark: _PLAIN[mark[0]], text)
    if not _MAY_DIFFER(text):
        return
    pieces = _RUN.split(text)
    most = min(_MOST_READINGS, 1 + _MOST_CHARACTERS // len(text))
    for convention in (_WITH_POINT, _WITH_EITHER if _POINT(text) else _WITH_COMMA):
        choices, end = [], 0
        for place, piece in enumerate(pieces):
            end += len(piece)
            if place % 2 and len(piece) <= _LONGEST_RUN:
                choices.append(_readings(piece, text, end, convention))
            else:
                choices.append([piece])
        for count, chosen in enumerate(islice(product(*choices), most)):
            yield "".join(chosen), count == 0


def _readings(run: str, text: str, end: int, convention: re.Pattern[str]) -> list[str]:
    """Of digits and marks that stop at `end`, the likeliest first."""
    number, start = _plain(run, convention), end - len(run)
    before, after = (max(start - 40, 0), start), text[end : end + _NEAR]
    if not (_AFTER_EQUALS(text, *before) and _GOES_ON(after)):
        return [number or run]
    # In "=0,2,5-0,2" one step ends and the next begins, and its result is used again.
    # In "(5-1:5)*5=4,8*5" a longer calculation is simplified.
    ranked = [(2 if _AFTER_ONE_STEP(text, *before) else 0, number)] if number else []
    for mark in re.finditer("[, ]", run):
        result, operand = run[: mark.start()], run[mark.end() :]
        if (left := _plain(result, convention)) and (right := _plain(operand, convention)):
            is_used = re.search(rf"(?<!\d){re.escape(result)}(?!\d)", operand + after)
            ranked.append((-len(left) if is_used else 1, f"{left}{mark[0].strip()} {right}"))
    return [reading for _rank, reading in sorted(ranked)] or [run]


def _plain(number: str, convention: re.Pattern[str]) -> str:
    """Empty if it is not one number."""
    if not (match := convention.fullmatch(number)):
        return ""
    return re.sub(r"\D", "", match["whole"]) + (f".{match['part']}" if match["part"] else "")
