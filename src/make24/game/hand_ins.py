"""Marking the result links that pupils hand in. Every move is played again."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from make24.analysis.reports import verdict_report
from make24.checking import faults
from make24.checking.verdict import Verdict
from make24.game.attempts import Attempt, Entry, read_result
from make24.game.round import Move
from make24.game.saved import short_hash
from make24.game.sets import PuzzleSet
from make24.grading.class_answers import Answer
from make24.grading.class_marks import Mark, Marks
from make24.grading.pupils import Pupil, Roster
from make24.grading.questions import Question, Worksheet
from make24.grading.stream import BLANK
from make24.language import _, sentences
from make24.model.budget import Budget
from make24.model.errors import InputError, printable_text, quoted
from make24.tables.cells import Row
from make24.tables.reading import Record

MOST_HAND_INS = 5000
# Such as #result?v=1&d=PDNKXD, which a mail program may have escaped.
_LINK = r"result(?<=[#3]result)(?:\?|%3f)((?:[a-z0-9=&%;]|\\u0026)*)"


class HandIn(NamedTuple):
    line: int
    link: str
    attempt: Attempt


def link_text(content: bytes) -> str:
    """A link is ASCII, so without zero bytes it reads the same in every encoding."""
    return content.replace(b"\0", b"").decode(errors="ignore")


def has_hand_ins(text: str) -> bool:
    return re.search(_LINK, text.lower()) is not None


def hand_ins_in(text: str, say: Callable[[str], None]) -> list[HandIn]:
    """From any text, such as a chat. A link that is there twice counts once."""
    found: dict[str, HandIn] = {}
    for line, words in enumerate(text.split("\n"), 1):
        for match in re.finditer(_LINK, words, re.IGNORECASE | re.ASCII):
            try:
                attempt = read_result(match[1].replace("\\u0026", "&"))
            except InputError as error:
                before = words[: match.start()].rpartition("http")[0].strip()[-40:]
                place = _("Line {number}").format(number=line) + f" ({quoted(before)})" * bool(
                    before
                )
                say(_("{place}: {message}").format(place=place, message=error))
                continue
            found.setdefault(link := attempt.link, HandIn(line, link, attempt))
            if len(found) > MOST_HAND_INS:
                message = _("At most {limit} hand-ins can be marked at once.")
                raise InputError(message.format(limit=MOST_HAND_INS))
    return list(found.values())


def by_set(hand_ins: Iterable[HandIn]) -> dict[str, list[HandIn]]:
    """The set with most hand-ins comes first. The versions of a worksheet are one set."""
    groups, key_of = defaultdict(list), cache(_key_of)
    for each in hand_ins:
        groups[key_of(each.attempt.set)].append(each)
    return dict(sorted(groups.items(), key=lambda item: -len(item[1])))


def _key_of(puzzles: PuzzleSet) -> str:
    return puzzles.sheet or short_hash(PuzzleSet(puzzles.puzzles).link)


def name_of(puzzles: PuzzleSet) -> str:
    return f"{puzzles.title or _('A set of hands')} ({puzzles.puzzles[0].hand}, …)"


def marked_hand_ins(
    hand_ins: list[HandIn], worksheet: Worksheet | None, budget: Budget, chosen: str = ""
) -> Marks:
    """Against the worksheet, or else the set whose key is `chosen`, or else the commonest."""
    worksheet = worksheet or _worksheet_of(hand_ins, chosen)
    versions = defaultdict(list)
    for question in worksheet.questions:
        versions[question.version].append(question)
    marker, roster, turns = _Marker(budget), Roster(), Counter[Pupil]()
    marks, notes = list[Mark](), list[str]()
    for hand_in in budget.watching(hand_ins):
        puzzles, name = hand_in.attempt.set, hand_in.attempt.name or "–"
        own_first = [versions.get(puzzles.version, []), *versions.values()]
        questions = next((each for each in own_first if _are_those(puzzles, each)), None)
        if questions is None:
            message = _("The hand-in of {name} is for another set, {title}, so it is not marked.")
            notes.append(message.format(name=quoted(name), title=printable_text(name_of(puzzles))))
            continue
        turns[first := roster.pupil(name)] += 1
        if turns[first] == 2:
            message = _("{name} handed in more than once. Each is marked, on a row of its own.")
            notes.append(message.format(name=quoted(first)))
        marks += marker.marks(hand_in, roster.pupil(name, go=turns[first]), questions)
    if not marks:
        message = _("No hand-in is for this worksheet.")
        raise InputError(sentences(message, *notes[:1]))
    return Marks(marks, notes, True, ["name"], worksheet)


def _are_those(puzzles: PuzzleSet, questions: list[Question]) -> bool:
    return puzzles.puzzles == tuple(question.puzzle for question in questions)


def _worksheet_of(hand_ins: list[HandIn], chosen: str) -> Worksheet:
    groups = by_set(hand_ins)
    if not groups:
        raise InputError(_("None of the links can be read. Ask for them again."))
    sets = Counter(each.attempt.set for each in groups.get(chosen) or next(iter(groups.values())))
    versions: dict[str, PuzzleSet] = {}
    for puzzles, _count in sets.most_common():
        versions.setdefault(puzzles.version or "A", puzzles)
    questions = [
        Question(version, number, puzzle)
        for version, puzzles in sorted(versions.items())
        for number, puzzle in enumerate(puzzles.puzzles, 1)
    ]
    return Worksheet(next(iter(versions.values())).title or _("A set of hands"), "", questions)


class _Marker:
    """Many pupils make the same moves, which are then played only once."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[tuple[str, int, tuple[Move, ...]], tuple[str, Row, Row]] = {}

    def marks(self, hand_in: HandIn, pupil: Pupil, questions: list[Question]) -> list[Mark]:
        marks = []
        for question, entry in zip(questions, hand_in.attempt.entries, strict=True):
            key = question.version, question.number, tuple(entry.moves)
            if key not in self._known:
                self._known[key] = *self._judged(question, entry), question.row()
            written, verdict, asked = self._known[key]
            row = {"name": str(pupil), "hints": entry.hints, "seconds": entry.tenths / 10}
            answer = Answer(
                Record(hand_in.line, row, None), pupil, *question[:2], question, written
            )
            marks.append(Mark(answer, verdict, asked))
        return marks

    def _judged(self, question: Question, entry: Entry) -> tuple[str, Row]:
        state = entry.round(question.puzzle, self._budget)
        verdict = faults.unfinished(state.position) if state.verdict is None else state.verdict
        return state.written, verdict_report(
            Verdict(BLANK, _("No answer was given.")) if verdict is None else verdict
        )
