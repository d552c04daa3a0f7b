"""Telling an attempt at a puzzle from text that only holds numbers."""

from collections import Counter

from make24.engine.model.numbers import magnitude
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.answers import Answer
from make24.engine.notation.postfix import Numeral


def is_attempt(answer: Answer, puzzle: Puzzle) -> bool:
    """A calculation with at least two of the cards."""
    items = [item for chain in answer.lines for side in chain if len(side) > 1 for item in side]
    numerals = [item for item in items if isinstance(item, Numeral)]
    used = Counter(numeral.value for numeral in numerals)
    if {"join", "decimal"} & set(puzzle.rules.allow):
        used |= Counter(int(c) for numeral in numerals for c in numeral.text if c.isdecimal())
    # A fraction among the cards is written as two numbers.
    parts = [part for card in puzzle.numbers for part in {magnitude(card), abs(card.numerator)}]
    return (used & Counter(parts)).total() >= min(len(puzzle.numbers), 2)
