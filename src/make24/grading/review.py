"""A verdict on every step of written work, and whether its position can still be won."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from make24 import search
from make24.checking import faults
from make24.checking.shortcut import quick_step
from make24.checking.verdict import Verdict, correct
from make24.checking.work import follow, gravest
from make24.grading.replies import final_answer
from make24.grading.sentences import BULLET, in_sentence, unformatted
from make24.grading.verdicts import check_answer
from make24.language import _
from make24.model.errors import InputError, SearchLimitError
from make24.model.limits import MAX_ANSWER_LENGTH
from make24.model.numbers import Number
from make24.model.position import Position
from make24.model.puzzle import Puzzle
from make24.notation.answers import Answer, Chain, read_answer
from make24.notation.claims import CALCULATION
from make24.notation.hands import read_number
from make24.notation.lists import LIST_NUMBER

_LEFT = re.compile(r"\((?:left|remaining):? ?([-\d/., ]*)\)", re.IGNORECASE)
_RETURN = re.compile(r"\b(?:back to|from):? ?([-\d/., ]*\d)\.? *$", re.IGNORECASE)
# A list of the numbers on the table is no calculation, though it may hold 8/3 or -1.
_LISTING = re.compile(r"\b(?:back to|from|dead end|left):? ?[-\d/., ]*\)?\.? *$", re.IGNORECASE)
_FINAL = re.compile(r"<answer>|\\boxed|answer\W{0,4}[:：]|答案[:：]", re.IGNORECASE)
_ITEM = re.compile(rf" *{LIST_NUMBER} +(?![+*/×÷=^]|- )")
_TAG = re.compile(r"<answer>\s+(.{1,999}?)\s*</answer>", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, slots=True)
class ReviewedStep:
    """`reason` is "correct" for a legal step. `solvable` is None where it is unknown."""

    line: int
    reason: str
    message: str
    left: tuple[Number, ...]
    solvable: bool | None


def reviewed(work: str, puzzle: Puzzle, budget: search.Budget) -> list[ReviewedStep]:
    if len(work) > MAX_ANSWER_LENGTH:
        message = _("Work may have at most {limit} characters.")
        raise InputError(message.format(limit=MAX_ANSWER_LENGTH))
    if "<" in work:  # a tag's content moves up to the tag's own line
        work = _TAG.sub(lambda tag: " ".join(tag[0].split()) + "\n" * tag[0].count("\n"), work)
    lines, walk, steps = work.splitlines(), _Walk(puzzle, budget), list[ReviewedStep]()
    for number, line in enumerate(lines, 1):
        for verdict in walk.through(line, lines):
            left = walk.position.values
            solvable = None if walk.is_lost else _is_solvable(walk.position, budget)
            place = number if len(lines) > 1 else len(steps) + 1
            steps.append(ReviewedStep(place, verdict.reason, verdict.message, left, solvable))
    return steps


class _Walk:
    def __init__(self, puzzle: Puzzle, budget: search.Budget) -> None:
        self.position = self._dealt = self._start = Position.dealt(puzzle)
        self._puzzle, self._budget = puzzle, budget
        self._visited = [self.position]
        self.is_lost = False  # a step came to a value that is no fraction
        self._chains: list[Chain] = []  # the legal lines since `_start`

    def through(self, line: str, lines: list[str]) -> Iterator[Verdict]:
        """The verdict on each step of a line, with `position` just after it."""
        claim = _LEFT.search(line) if ":" in line else None
        is_last = claim and not line[claim.end() :].strip() and ";" not in line
        after = quick_step(line[: claim.start()] if claim and is_last else line, self.position)
        if after:
            self._visit(after)
            yield self._with_claim(correct(), claim)
        elif _FINAL.search(line) and (found := final_answer(line)) and found.answer:
            yield self._whole(found.answer)
        elif CALCULATION.search(_LISTING.sub("", line)):
            in_list = sum(bool(BULLET.match(other)) for other in lines[:100]) > 1
            yield from self._steps(_ITEM.sub("", line, 1) if _ITEM.match(line) else line, in_list)
        elif (back := _RETURN.search(line)) and (values := _values(back[1])):
            earlier = (each for each in reversed(self._visited) if sorted(each.values) == values)
            self.position = self._start = next(earlier, self.position)
            self._chains, self.is_lost = [], False

    def _visit(self, position: Position) -> None:
        self.position = position
        self._visited.append(position)

    def _whole(self, answer: str) -> Verdict:
        """A final answer starts again from the cards."""
        self.position, self.is_lost = self._dealt, False
        with suppress(InputError, SearchLimitError):
            work = follow(read_answer(answer, self._puzzle), self._dealt, self._budget)
            self.is_lost = not work.lines[-1].is_exact
            self.position = self._dealt if self.is_lost else work.position
        self._start, self._chains = self.position, []
        return check_answer(answer, self._puzzle, self._budget)

    def _steps(self, line: str, in_list: bool) -> Iterator[Verdict]:
        text = unformatted(in_sentence(_LEFT.sub(";", line).lower(), in_list=in_list))
        try:
            answer = read_answer(text, self._puzzle)
        except InputError as error:
            yield Verdict("unreadable", str(error))
            return
        claims = list(_LEFT.finditer(line))
        for place, chain in enumerate(answer.lines):
            claim = claims[place] if len(claims) == len(answer.lines) else None
            try:
                verdict = self._step(chain, answer.denies)
            except SearchLimitError as limit:
                verdict, self.is_lost = Verdict("unknown", str(limit)), True
            yield self._with_claim(verdict, claim)

    def _step(self, chain: Chain, denies: bool) -> Verdict:
        # Under house rules, a later line may show which of two equal cards an earlier one meant.
        work = follow(Answer([*self._chains, chain], True, denies), self._start, self._budget)
        if work.fault() is not None and self.position.solution:  # it may sum the work up
            again = follow(Answer([chain], True, denies), self._dealt, self._budget)
            work = again if again.position.solution or len(again.position.trees) == 1 else work
        fault = gravest([fault for line in work.lines for fault in line.faults])
        self.is_lost |= not work.lines[-1].is_exact or (
            fault is not None and fault.reason == "unknown"
        )
        if self.is_lost:
            return faults.undecided()
        if fault is None or fault.reason in ("wrong-value", "forbidden-step"):
            self._visit(work.position)  # later lines build on what was written
        if fault is None and not self._puzzle.rules.is_basic and len(self._chains) < 20:
            self._chains.append(chain)
        else:
            self._start, self._chains = self.position, []
        return correct() if fault is None else fault

    def _with_claim(self, verdict: Verdict, claim: re.Match[str] | None) -> Verdict:
        if self._puzzle.rules.is_basic:
            self._start = self.position
        if claim and verdict and _values(claim[1]) != sorted(self.position.values):
            message = _("After that step, the numbers left are {table}.")
            return Verdict(
                "wrong-numbers", message.format(table=faults.listed(self.position.values))
            )
        return verdict


def _values(text: str) -> list[Number] | None:
    try:
        return sorted(map(_number, text.replace(",", " ").split()))
    except InputError:
        return None


_number = lru_cache(maxsize=4096)(read_number)


def _is_solvable(position: Position, budget: search.Budget) -> bool | None:
    try:
        if search.can_win(position, budget):
            return True
    except SearchLimitError:
        return None
    return None if position.puzzle.rules.is_endless else False
