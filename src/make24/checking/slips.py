"""Why an equality is false: the slips that pupils really make."""

from functools import cache

from make24.checking import faults
from make24.checking.verdict import Verdict
from make24.model.expression import Expression, Step
from make24.model.numbers import Number, magnitude
from make24.model.operators import BASIC
from make24.notation.postfix import Numeral, Postfix

_MOST_REGROUPED = 6


def false_equality(worked: Expression, side: Postfix, stated: Number) -> Verdict:
    written = side[0].text if len(side) == 1 and isinstance(side[0], Numeral) else None
    places = len(written.partition(".")[2].rstrip("0")) if written else 0
    if written and places and magnitude(worked.value - stated) * 10**places < 1:
        return faults.rounded(worked.value, written)
    if isinstance(worked, Step) and stated in _regrouped(worked):
        return faults.missing_brackets(worked.value, written or stated)
    return faults.false_equality(worked.value, written or stated)


def _regrouped(tree: Step) -> set[Number]:
    """The values of the same numbers and signs, in the same order, under any brackets."""
    numbers: list[Number] = []
    signs: list[str] = []

    def flatten(part: Expression) -> None:
        if isinstance(part, Step) and part.operator in BASIC and len(numbers) <= _MOST_REGROUPED:
            flatten(part.left)
            signs.append(part.operator)
            flatten(part.right)
        else:
            numbers.append(part.value)

    @cache
    def values(first: int, last: int) -> set[Number]:
        made = {
            BASIC[signs[cut]](a, b)
            for cut in range(first, last)
            for a in values(first, cut)
            for b in values(cut + 1, last)
            if b or signs[cut] != "/"
        }
        return {numbers[first]} if first == last else made

    flatten(tree)
    return values(0, len(numbers) - 1) if len(numbers) <= _MOST_REGROUPED else set()
