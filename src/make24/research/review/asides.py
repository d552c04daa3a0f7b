"""Calculations whose numbers are not on the table, and which are no mistake all the same."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from make24.engine.analysis.techniques import walk
from make24.engine.checking.verdict import Verdict
from make24.engine.checking.work import follow
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, SearchLimitError
from make24.engine.model.numbers import Number
from make24.engine.model.position import Position
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import CLASSIC
from make24.engine.notation.answers import read_answer
from make24.engine.vocabulary import VOCABULARY
from make24.research.review.written_work import OPERATOR, Calculation, numbers_in

_WISH = re.compile(VOCABULARY.wish).search
_LACK = re.compile(VOCABULARY.lack).findall
_WOULD = re.compile(rf"\W*{VOCABULARY.would}").match
_CLAUSE_END = re.compile(rf"[.!] |[\n。！]|=(?= ?\d+,? {VOCABULARY.next_clause})")
_CONTEXT, _MOST_NUMBERS = 160, 40


class _Worked(NamedTuple):
    """A calculation on its own, as if its numbers were the cards."""

    value: Number
    parts: set[Number]  # the values of its numbers and of its steps
    fault: Verdict | None


class Asides:
    def __init__(self, work: str, puzzle: Puzzle, budget: Budget) -> None:
        self._work, self._puzzle, self._budget = work, puzzle, budget
        self._known: dict[str, _Worked | None] = {}
        self._wished: set[Number] = set()  # the results of the goals since the latest step
        self._tries: list[str] = []  # the latest expressions of several steps

    def judge(self, calculation: Calculation) -> Verdict | bool:
        """True for an aside. A part of a try that is worked out wrongly gets its own verdict."""
        numbers, own = numbers_in(calculation.text), self._on_its_own(calculation.text)
        if "." in calculation.text:  # it goes on from a rounded value
            return not self._puzzle.decimals and len(numbers) < len(self._puzzle.numbers) - 1
        if own is None:
            return False
        for earlier in self._tries:
            whole = self._on_its_own(earlier)
            is_shorter = len(numbers) < len(numbers_in(earlier))
            if whole and is_shorter and {*numbers, own.value} <= whole.parts:
                return True if own.fault is None else own.fault
        if own.fault is None and self._is_goal(calculation, own):
            self._wished = {own.value}
            return True
        return False

    def _is_goal(self, calculation: Calculation, own: _Worked) -> bool:
        numbers, target = numbers_in(calculation.text), self._puzzle.target
        if len(numbers) >= max(len(self._puzzle.numbers), 3):  # it is a whole try
            return False
        works_backwards = target in numbers and own.value != target
        takes_apart = not OPERATOR.search(calculation.text.partition("=")[0])  # as in 24 = 6 * 4
        if works_backwards or takes_apart or self._wished & set(numbers):
            return True
        before = self._work[max(calculation.start - _CONTEXT, 0) : calculation.start].lower()
        after = self._work[calculation.end : calculation.end + _CONTEXT].partition("\n")[0].lower()
        lacking = {"".join(found) for found in _LACK(after.replace("’", "'"))}
        is_lacking = not lacking.isdisjoint(map(str, numbers))
        return is_lacking or bool(_WOULD(after) or _WISH(_CLAUSE_END.split(before)[-1]))

    def note_step(self, text: str) -> None:
        self._wished = set()
        if len(numbers_in(text)) > 2:
            self._tries = [text, *self._tries[:1]]

    def _on_its_own(self, text: str) -> _Worked | None:
        if text not in self._known:
            self._known[text] = None
            numbers = numbers_in(text)
            with suppress(InputError, SearchLimitError):
                if 1 < len(numbers) <= _MOST_NUMBERS:
                    self._known[text] = self._follow(text, numbers)
        return self._known[text]

    def _follow(self, text: str, numbers: tuple[int, ...]) -> _Worked | None:
        puzzle = replace(self._puzzle, numbers=numbers, rules=CLASSIC)
        work = follow(read_answer(text, puzzle), Position.dealt(puzzle), self._budget)
        if (tree := work.lines[0].tree) is None:
            return None
        return _Worked(tree.value, {part.value for part in walk(tree)}, work.fault())
