"""The result links that pupils hand in, and the answers that they hold."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, printable_text, quoted
from make24.grading.columns.pupils import Pupil, Roster
from make24.grading.columns.questions import Question, Worksheet
from make24.grading.tables.reading import Record
from make24.language import _, sentences
from make24.play.player.saved import short_hash
from make24.play.round.state import Move, Round
from make24.play.sets.attempts import Attempt, Entry, read_result
from make24.play.sets.puzzle_set import PuzzleSet
from make24.teaching.reading.answers import Answer
from make24.teaching.reading.link_finding import links_in

MOST_HAND_INS = 5000


class HandIn(NamedTuple):
    line: int
    link: str
    attempt: Attempt


def hand_ins_in(text: str, say: Callable[[str], None]) -> list[HandIn]:
    """From any text, such as a chat. A link that is there twice counts once."""
    found: dict[str, HandIn] = {}
    read = cache(_read_link)
    for line, before, link in links_in(text):
        if isinstance(attempt := read(link), str):
            place = _("Line {number}").format(number=line)
            place = f"{place} ({quoted(before)})" if before else place
            say(_("{place}: {message}").format(place=place, message=attempt))
            continue
        found.setdefault(own := attempt.link, HandIn(line, own, attempt))
        if len(found) > MOST_HAND_INS:
            message = _("At most {limit} hand-ins can be marked at once.")
            raise InputError(message.format(limit=MOST_HAND_INS))
    return list(found.values())


def _read_link(link: str) -> Attempt | str:
    try:
        return read_result(link)
    except InputError as error:
        return str(error)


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


class HandInReader:
    """Gives each answer with the round that its moves lead to."""

    def __init__(self, worksheet: Worksheet, budget: Budget) -> None:
        self.notes: list[str] = []
        self._budget, self._roster, self._turns = budget, Roster(), Counter[Pupil]()
        self._versions = worksheet.versions()
        self._replayed: dict[tuple[str, int, tuple[Move, ...]], tuple[Round, str]] = {}

    def answers(self, hand_ins: list[HandIn]) -> Iterator[tuple[Answer, Round]]:
        for hand_in in self._budget.watching(hand_ins):
            puzzles, name, entries = hand_in.attempt
            if questions := self._questions_of(puzzles, name or "–"):
                pupil = self._pupil(name or "–")
                for question, entry in zip(questions, entries, strict=True):
                    state, written = self._replay(question, entry)
                    row = {"name": str(pupil), "hints": entry.hints, "seconds": entry.tenths / 10}
                    record = Record(hand_in.line, row, None)
                    effort = entry.hints, entry.tenths
                    yield (
                        Answer(record, pupil, *question[:2], question, written, "", *effort),
                        state,
                    )
        if not self._turns:
            raise InputError(sentences(_("No hand-in is for this worksheet."), *self.notes[:1]))

    def _questions_of(self, puzzles: PuzzleSet, name: str) -> list[Question]:
        for questions in [self._versions.get(puzzles.version, []), *self._versions.values()]:
            if _are_those(puzzles, questions):
                return questions
        message = _("The hand-in of {name} is for another set, {title}, so it is not marked.")
        self.notes.append(message.format(name=quoted(name), title=printable_text(name_of(puzzles))))
        return []

    def _pupil(self, name: str) -> Pupil:
        first = self._roster.pupil(name)
        self._turns[first] += 1
        if self._turns[first] == 2:
            message = _("{name} handed in more than once. Each is marked, on a row of its own.")
            self.notes.append(message.format(name=quoted(first)))
        return self._roster.pupil(name, turn=self._turns[first])

    def _replay(self, question: Question, entry: Entry) -> tuple[Round, str]:
        """Many pupils make the same moves, which are then played only once."""
        key = question.version, question.number, tuple(entry.moves)
        if key not in self._replayed:
            state = entry.replay(question.puzzle, self._budget)
            self._replayed[key] = state, state.written
        return self._replayed[key]


def _are_those(puzzles: PuzzleSet, questions: list[Question]) -> bool:
    return puzzles.puzzles == tuple(question.puzzle for question in questions)


def worksheet_of(hand_ins: list[HandIn], chosen: str = "") -> Worksheet:
    """The set whose key is `chosen`, or else the commonest."""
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
    first = next(iter(versions.values()))
    title = first.title or _("A set of hands")
    return Worksheet(title, "", questions, first.in_steps, is_teachers=False)
