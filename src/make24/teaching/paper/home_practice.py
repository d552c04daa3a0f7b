"""The part of a report that is done at home: a worked example, and hands of the child's kind."""

from functools import cache, partial
from typing import NamedTuple

from make24.engine.analysis.techniques import plan_of
from make24.engine.analysis.ways import ways_of
from make24.engine.model.budget import Budget
from make24.engine.model.errors import SearchLimitError
from make24.engine.model.expression import Expression
from make24.engine.model.limits import MAX_CARDS_RATED
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.notation.instructions import instructions, limits_on_steps, signs_of
from make24.engine.notation.writing import unicode_number
from make24.grading.replies.verdicts import BLANK
from make24.language import N_, _, sentences
from make24.teaching.book.insight import History, most_missed
from make24.teaching.book.parts import Row, Version
from make24.teaching.lesson import TOTAL
from make24.teaching.paper.choosing import without_repeats
from make24.teaching.paper.feedback import (
    SheetKind,
    drawn_hand,
    like_hands,
    plain_solution,
    right_answer,
    written_answer,
)

_HANDS, _MODELS_TRIED, _LESSONS_LOOKED_AT, _SECONDS_A_SEARCH = 3, 8, 4, 5
# Each names only an operation that its example must use.
_TIPS = {
    "factor-pair": N_("Think of two numbers that multiply to the target, and then make them."),
    "cancel": N_("Cards that are not needed can be turned into 0."),
    "make-one": N_("Look for a 1, on a card or made from other cards."),
    "adjust": N_("Make a part first, and then see how far it is from the target."),
    "common-factor": N_("The same number can be used to multiply twice."),
    "fraction": N_("A fraction on the way can still lead to the target."),
    "divide": N_("Make a number that can be divided to give the target."),
    "sum": N_("Take one card at a time, and see how far you are from the target."),
}


class _Sheet(NamedTuple):
    """The one that a child worked on last."""

    puzzles: list[Puzzle]  # the hardest first, and all with the same rules and size
    kind: SheetKind


class HomePractice:
    """It keeps what it has worked out, since the children of a class share their sheets."""

    def __init__(self, rows: list[Row], budget: Budget) -> None:
        puzzles = (q.puzzle for row in rows for v in row.versions.values() for q in v.questions)
        taken = without_repeats(puzzles, is_one_hand=False)
        self._rows = rows
        self._like = cache(partial(like_hands, count=_HANDS, taken=taken, budget=budget))
        self._answer = cache(partial(right_answer, budget=budget))
        self._solution = cache(partial(_clearest_solution, budget=budget))

    def of(self, history: History) -> dict[str, object] | None:
        """Nothing, until a lesson has shown what kind of hands the class does."""
        if not self._rows:
            return None
        sheet = self._sheet(history)
        missed, in_steps = _missed(history, sheet), sheet.kind.in_steps
        models = list(dict.fromkeys(missed + sheet.puzzles))[:_MODELS_TRIED]
        shown = next((each for each in models if self._solution(each, in_steps)), None)
        hands = self._hands(models, sheet.kind, shown)
        targets = {hand.target for hand in hands}
        target = unicode_number(min(targets)) if len(targets) == 1 else _("the target")
        return {
            "example": shown and self._example(shown, in_steps, was_missed=shown in missed),
            "task": _task(hands[0].rules, target, in_steps),
            "hands": [{**drawn_hand(h), "answer": self._answer(h, in_steps)} for h in hands],
        }

    def _sheet(self, history: History) -> _Sheet:
        # A race or a set on screen says less about a class than its printed sheets do.
        printed = [row for row in self._rows if row.form]
        done = [paper for paper in history.done if paper.row.form] or history.done
        row = done[-1].row if done else (printed or self._rows)[-1]
        version = done[-1].version if done else _version_for(history, row)
        puzzles = [question.puzzle for question in reversed(version.questions)]
        in_steps = row.set.in_steps or (printed or self._rows)[-1].set.in_steps
        alike = [each for each in puzzles if _are_alike(each, puzzles[0])]
        return _Sheet(alike, SheetKind.of(version.questions, in_steps))

    def _hands(self, models: list[Puzzle], kind: SheetKind, shown: Puzzle | None) -> list[Puzzle]:
        hands: list[Puzzle] = []
        for model in models:
            if len(hands) < _HANDS:
                hands += [hand for hand in self._like(model, kind) if hand not in hands]
        # Where every such hand has been set, she tries again those of the lessons.
        again = [model for model in models if model != shown]
        return (hands + again or models)[:_HANDS]

    def _example(self, puzzle: Puzzle, in_steps: bool, *, was_missed: bool) -> dict[str, object]:
        solution = self._solution(puzzle, in_steps)
        assert solution is not None
        tip = _TIPS.get(plan_of(solution).technique)
        lead = _("Your child did not get this one in class.") if was_missed else ""
        return {
            "words": sentences(lead, _(tip) if tip else ""),
            **drawn_hand(puzzle),
            "answer": written_answer(solution, puzzle, in_steps),
        }


def _version_for(history: History, row: Row) -> Version:
    """For a child with no paper yet."""
    pinned = [v for v in row.versions.values() if v.tier and v.tier == history.pupil.pinned]
    return pinned[-1] if pinned else row.version_of(history.pupil)


def _are_alike(one: Puzzle, other: Puzzle) -> bool:
    return one.rules == other.rules and len(one.numbers) == len(other.numbers)


def _missed(history: History, sheet: _Sheet) -> list[Puzzle]:
    """Her known misses on recent sheets of this kind: the weakest technique and latest first."""
    papers = [paper for paper in history.done[-_LESSONS_LOOKED_AT:] if paper.came.word != TOTAL]
    weakest = [each.technique for each in most_missed(papers)][:1]
    marks = (mark for paper in reversed(papers) for mark in paper.marks)
    missed = [mark.question for mark in marks if mark.question and mark.kind in ("wrong", BLANK)]
    missed.sort(key=lambda question: question.technique not in weakest)
    return [each.puzzle for each in missed if _are_alike(each.puzzle, sheet.puzzles[0])]


def _clearest_solution(puzzle: Puzzle, in_steps: bool, budget: Budget) -> Expression | None:
    if len(puzzle.numbers) > MAX_CARDS_RATED:
        return None
    limit = budget.at_most(_SECONDS_A_SEARCH)
    try:
        if plain := plain_solution(puzzle, in_steps, limit):
            return plain
        ways = ways_of(puzzle, limit)
    except SearchLimitError:
        return None
    return ways.plan.solution if ways.eases else None


def _task(rules: Rules, target: str, in_steps: bool) -> str:
    """Pupils who write steps may not have met brackets."""
    if not in_steps or rules.allow:
        return instructions(rules, target)
    if rules.use_all:
        task = _("Use each card once to make {target}, one step at a time, with {signs}.")
    else:
        task = _("Use any cards, once at most, to make {target}, one step at a time, with {signs}.")
    order = _("Keep the numbers in order.") if rules.in_order else ""
    task = task.format(target=target, signs=signs_of(rules))
    return sentences(task, limits_on_steps(rules), order)
