"""Numbers that are written with an operator: 1/2 and -6 may each be a single card.

Only the numbers on the table can tell the card 1/2 from the step 1 ÷ 2.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from make24.engine.model.numbers import Number, divide, number_text
from make24.engine.model.operators import NEGATE
from make24.engine.notation.postfix import Numeral, Postfix


class _Fraction(NamedTuple):
    unlikeliness: tuple[bool, int]
    span: range
    value: Number
    operator: list[str]  # that joins it to what stands before


def with_fractions(
    postfix: Postfix, table: Sequence[Number], *, slash_is_bar: bool
) -> Iterator[Postfix]:
    """First with p/q as one number as often as the table holds it, then in every other way."""
    found = sorted(_fractions(postfix), key=lambda fraction: fraction.unlikeliness)
    found = [f for f in found if f.value in table and (slash_is_bar or f.operator != ["/"])]
    spare = Counter(number for number in table if number.denominator != 1)
    yield _joined(
        postfix, found, spare - Counter(i.value for i in postfix if isinstance(i, Numeral))
    )
    for count in range(len(found) + 1):
        yield from (_joined(postfix, some, spare.copy()) for some in combinations(found, count))


def _joined(postfix: Postfix, fractions: Sequence[_Fraction], spare: Counter[Number]) -> Postfix:
    pieces: list[Postfix] = [[item] for item in postfix]
    taken: set[int] = set()
    for _rank, span, value, operator in fractions:
        if spare[value] > 0 and taken.isdisjoint(span):
            spare[value] -= 1
            taken.update(span)
            pieces[span.start : span.stop] = [[] for _index in span]
            pieces[span.start] = [Numeral(value, number_text(value)), *operator]
    return [item for piece in pieces for item in piece]


def _fractions(postfix: Postfix) -> Iterator[_Fraction]:
    """Each p/q. After a product or a quotient, x×p/q is parsed as (x×p)/q."""
    for start, top in enumerate(postfix):
        if not isinstance(top, Numeral):
            continue
        signs = postfix[start + 1 : start + 2] == [NEGATE]
        at = start + 1 + signs
        match postfix[at : at + 3]:
            case [Numeral() as bottom, "/", *after]:
                # In -(-1/3), the outer minus is a step.
                rank, operator, negated = 0, [], after == [NEGATE] and not signs
            case ["*" | "/" as symbol, Numeral() as bottom, "/"]:
                rank, operator, negated = 1 + (symbol == "/"), [str(symbol)], False
            case _:
                continue
        if bottom.value and top.value.denominator == bottom.value.denominator == 1:
            value = divide(top.value, bottom.value) * (-1) ** (signs + negated)
            span = range(start, at + 2 + len(operator) + negated)
            yield _Fraction((value.denominator != bottom.value, rank), span, value, operator)


def with_signs(postfix: Postfix, table: Sequence[Number], *, always: bool) -> Postfix:
    """Join a minus sign to the number after it: always, or when the table holds the result."""
    spare = Counter(table)
    joined: Postfix = []
    for item in postfix:
        last = joined[-1] if item == NEGATE else None
        if isinstance(last, Numeral) and last.value >= 0 and (always or spare[-last.value] > 0):
            spare[-last.value] -= 1
            joined[-1] = Numeral(-last.value, f"-{last.text}")
        else:
            joined.append(item)
    return joined
