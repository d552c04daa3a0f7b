"""Numbers that are written with an operator: 1/2 and -6 may each be a single card.

Only the numbers on the table can tell the card 1/2 from the step 1 ÷ 2.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from make24.model.numbers import Number, divide
from make24.notation.answers import NEGATE, Postfix

# Shapes in reverse Polish, with n for a whole number, the likeliest first: p/q, x*p/q and x÷p/q.
_ALONE = re.compile(r"n~?n/~?")
_FACTOR = re.compile(r"n~?\*n/")
_DIVISOR = re.compile(r"n~?/n/")


class _Reading(NamedTuple):
    span: range
    value: Number
    joined: Postfix
    reduced: bool


def with_fractions(postfix: Postfix, table: Sequence[Number], *, slash_is_bar: bool) -> Postfix:
    """Join p/q into one number as often as the table holds that fraction."""
    spare = Counter(number for number in table if number.denominator != 1)
    spare.subtract(item for item in postfix if not isinstance(item, str))
    pieces = [[item] for item in postfix]
    taken: set[int] = set()
    readings = _readings(postfix, (_ALONE, _FACTOR, _DIVISOR)[: 2 + slash_is_bar])
    for reading in sorted(readings, key=lambda reading: not reading.reduced):
        if spare[reading.value] > 0 and taken.isdisjoint(reading.span):
            spare[reading.value] -= 1
            taken.update(reading.span)
            for index in reading.span:
                pieces[index] = []
            pieces[reading.span.start] = reading.joined
    return [item for piece in pieces for item in piece]


def _readings(postfix: Postfix, patterns: Sequence[re.Pattern[str]]) -> Iterator[_Reading]:
    shape = "".join(
        item if isinstance(item, str) else "n" if item.denominator == 1 else "f" for item in postfix
    )
    for pattern in patterns:
        for match in pattern.finditer(shape):
            span = range(*match.span())
            top, bottom = (item for i in span if not isinstance(item := postfix[i], str))
            if bottom:
                value = divide(top, bottom) * (-1) ** match[0].count(NEGATE)
                operator = [] if pattern is _ALONE else [match[0][-3]]
                yield _Reading(span, value, [value, *operator], value.denominator == bottom)


def with_signs(postfix: Postfix, table: Sequence[Number], *, always: bool) -> Postfix:
    """Join a minus sign to the number after it: always, or when the table holds the result."""
    spare = Counter(table)
    joined: Postfix = []
    for item in postfix:
        number = joined[-1] if item == NEGATE else NEGATE
        if not isinstance(number, str) and number >= 0 and (always or spare[-number] > 0):
            spare[-number] -= 1
            joined[-1] = -number
        else:
            joined.append(item)
    return joined
