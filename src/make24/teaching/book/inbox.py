"""What a book takes with no teacher at hand: hand-ins for its own lessons.

No pupil can use up the room that her classmates need.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from make24.engine.model.budget import Budget
from make24.engine.notation.names import exact_key
from make24.play.sets.tasks import LearnResult
from make24.teaching.book.adding import add_papers
from make24.teaching.book.entries import CLASS, id_of
from make24.teaching.book.hand_ins import by_set, fault_of, lesson_of_set
from make24.teaching.book.learning import add_learning
from make24.teaching.book.lessons import Choice, rows_with
from make24.teaching.book.matching import Writer
from make24.teaching.book.parts import Pupil, Row, hands_of
from make24.teaching.book.register import Register
from make24.teaching.reading.hand_ins import HandIn, lesson_of_hand_ins, worksheet_of

OTHER_HANDS, FULL = "other hands", "full"
MOST_OF_A_PUPIL = 10  # papers in a lesson, after which only a better one is taken
MOST_OFF_THE_LIST, MOST_IN_A_LESSON = 200, 5000  # papers under names that no pupil has
_MOST_NEW_LESSONS = 3  # in a day, from links of an earlier release


class Delivery(NamedTuple):
    hand_in: HandIn
    is_suspect: bool = False  # its sender has sent very many, so it brings in no new name


def take_hand_ins(
    register: Register, deliveries: list[Delivery], day: str, makes_lessons: bool
) -> dict[str, str]:
    """For each link that is not taken, OTHER_HANDS or FULL."""
    suspect = {each.hand_in.link for each in deliveries if each.is_suspect}
    refused: dict[str, str] = {}
    for some in by_set(
        list({each.hand_in.link: each.hand_in for each in deliveries}.values())
    ).values():
        rows = _rows_for(register, some)
        made_today = sum(row.set.date == day and not row.set.is_whole for row in register.rows())
        may_make = makes_lessons and rows == [] and made_today < _MOST_NEW_LESSONS
        if rows is None or (len(rows) != 1 and not may_make):
            refused |= dict.fromkeys((each.link for each in some), OTHER_HANDS)
        else:
            full = _take_set(register, next(iter(rows), None), some, suspect, day)
            refused |= dict.fromkeys(full, FULL)
    return refused


def _rows_for(register: Register, hand_ins: list[HandIn]) -> list[Row] | None:
    """None if the link names a class or a lesson that does not have these hands."""
    puzzles, given = hand_ins[0].attempt.set, lesson_of_set(hand_ins)
    if CLASS in register.erased or fault_of(register, puzzles, given):
        return None
    if not puzzles.lesson_id:
        return rows_with(register, given)
    row, hands = register.all_rows.get(puzzles.lesson_id), hands_of(given.questions)
    if puzzles.minutes:
        return [row] if row else None
    return [row] if row and any(each.hands == hands for each in row.versions.values()) else None


class Allowance:
    """The papers that one lesson can still take."""

    def __init__(self, register: Register, row: Row | None) -> None:
        @cache
        def owner(name: str) -> Pupil | str:
            return next(iter(register.directory.fitting(Writer(name))), exact_key(name))

        self._owner, self._row = owner, row
        self._scores: defaultdict[Pupil | str, list[int]] = defaultdict(list)
        earlier = list(row.papers.values()) if row else []
        for kept in earlier:
            self._scores[owner(kept.came.name)].append(kept.came.wins or kept.correct)
        strangers = sum(isinstance(owner(kept.came.name), str) for kept in earlier)
        self._places = (
            MOST_OFF_THE_LIST - strangers if register.has_list else MOST_IN_A_LESSON - len(earlier)
        )

    def has(self, paper_id: str) -> bool:
        return self._row is not None and id_of(self._row.id, paper_id) in self._row.papers

    def admits_name(self, name: str, is_suspect: bool = False) -> bool:
        if not isinstance(self._owner(name), str):
            return True
        if self._places <= 0 or is_suspect:
            return False
        self._places -= 1
        return True

    def admits_score(self, name: str, score: int) -> bool:
        own = self._scores[self._owner(name)]
        if is_admitted := len(own) < MOST_OF_A_PUPIL or score > max(own):
            own.append(score)
        return is_admitted


def _take_set(
    register: Register, row: Row | None, hand_ins: list[HandIn], suspect: set[str], day: str
) -> list[str]:
    """The links that there is no room for."""
    allowance, admitted, full = Allowance(register, row), [], []
    for each in hand_ins:
        if allowance.has(each.id):
            continue
        if allowance.admits_name(each.attempt.name, each.link in suspect):
            admitted.append(each)
        else:
            full.append(each.link)
    if not admitted:
        return full
    if admitted[0].attempt.set.minutes:
        return full + _take_learning(register, allowance, admitted, day)
    given, papers = lesson_of_hand_ins(admitted, worksheet_of(admitted), Budget()), []
    for hand_in, paper in zip(admitted, given.papers, strict=True):
        if allowance.admits_score(paper.name, paper.correct):
            papers.append(paper)
        else:
            full.append(hand_in.link)
    add_papers(register, row, replace(given, papers=papers), Choice(day, is_dated=True), Budget())
    return full


def _take_learning(
    register: Register, allowance: Allowance, hand_ins: list[HandIn], day: str
) -> list[str]:
    taken, full = [], []
    for each in hand_ins:
        result = each.attempt
        if isinstance(result, LearnResult) and allowance.admits_score(result.name, result.wins):
            taken.append(each)
        else:
            full.append(each.link)
    if taken:
        add_learning(register, taken, Choice(day))
    return full
