"""The result links that pupils hand in, and the lesson that they make."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from make24.engine.checking import faults
from make24.engine.checking.verdict import Verdict
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError, SearchLimitError, printable_text, quoted
from make24.engine.model.randomness import hash64
from make24.engine.notation.names import read_name
from make24.grading.columns.pupils import Pupil, Roster
from make24.grading.columns.questions import Question, Worksheet
from make24.grading.judge import blank
from make24.language import _, sentences
from make24.play.player.saved import short_hash
from make24.play.round.state import Move, Round
from make24.play.sets.attempts import Attempt, Entry
from make24.play.sets.puzzle_set import PuzzleSet
from make24.play.sets.tasks import LearnResult, learnt_text, on_her_word, read_hand_in
from make24.teaching.lesson import Lesson, LessonQuestion, Mark, Paper, tier_of
from make24.teaching.reading.link_finding import links_in
from make24.teaching.reading.version_doubt import doubt_about_versions

MOST_HAND_INS = 5000
_SECONDS_FOR_A_HAND_IN = 3


class HandIn(NamedTuple):
    line: int
    link: str
    attempt: Attempt | LearnResult

    @property
    def id(self) -> str:
        return f"{hash64(self.link):x}"

    def without_ids(self) -> "HandIn":
        puzzles = replace(self.attempt.set, class_id="", lesson_id="", sheet="", pupil_id="")
        return self._replace(attempt=self.attempt._replace(set=puzzles))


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


def _read_link(link: str) -> Attempt | LearnResult | str:
    try:
        return read_hand_in(link)
    except InputError as error:
        return str(error)


def _by_set(hand_ins: Iterable[HandIn]) -> dict[str, list[HandIn]]:
    """The set with most hand-ins comes first. The versions of a worksheet are one set."""
    groups, key_of = defaultdict(list), cache(_key_of)
    for each in hand_ins:
        if isinstance(each.attempt, Attempt):
            groups[key_of(each.attempt.set.unnamed)].append(each)
    return dict(sorted(groups.items(), key=lambda item: -len(item[1])))


def _key_of(puzzles: PuzzleSet) -> str:
    return puzzles.lesson_id or puzzles.sheet or short_hash(PuzzleSet(puzzles.puzzles).link)


def _name_of(puzzles: PuzzleSet) -> str:
    return f"{puzzles.title or _('A set of hands')} ({puzzles.puzzles[0].hand}, …)"


def learning_notes(hand_ins: list[HandIn]) -> list[str]:
    """What the hand-ins of Learn say, since they get no marks."""
    results = [each.attempt for each in hand_ins if isinstance(each.attempt, LearnResult)]
    notes = [f"{printable_text(r.name)} · {learnt_text(r.stage, r.wins)}" for r in results]
    return [on_her_word(), *notes] if notes else []


def lesson_of_hand_ins(hand_ins: list[HandIn], worksheet: Worksheet, budget: Budget) -> Lesson:
    """Result links hold no verdict, so every move is played again."""
    lesson = Lesson.of(worksheet)
    versions, roster, turns = lesson.versions(), Roster(), Counter[Pupil]()
    replayer = _Replayer(budget)
    for hand_in in budget.watching(hand_ins):
        if isinstance(hand_in.attempt, LearnResult):
            continue
        puzzles, name, entries = hand_in.attempt
        name = name or "–"
        alike = [versions.get(puzzles.version, []), *versions.values()]
        version = next((own for own in alike if _are_those(puzzles, own)), None)
        if version is None:
            message = _("The hand-in of {name} is for another set, {title}, so it is not marked.")
            other = printable_text(_name_of(puzzles))
            lesson.notes.append(message.format(name=quoted(name), title=other))
            continue
        turns[first := roster.pupil(name)] += 1
        if turns[first] == 2:
            message = _("{name} handed in more than once. Each is marked, on a row of its own.")
            lesson.notes.append(message.format(name=quoted(first)))
        # Another child may have scanned her copy, and typed her own name.
        own = puzzles.pupil_id if name == read_name(puzzles.pupil_name) else ""
        marks = replayer.marks(version, entries)
        label = str(roster.pupil(name, turn=turns[first]))
        lesson.papers.append(Paper(name, label, marks, id=hand_in.id, pupil_id=own))
        lesson.code = lesson.code or puzzles.sheet
    if not lesson.papers:
        raise InputError(sentences(_("No hand-in is for this worksheet."), *lesson.notes[:1]))
    lesson.doubt = "" if worksheet.is_teachers else doubt_about_versions(lesson, budget)
    return lesson


def _are_those(puzzles: PuzzleSet, questions: list[LessonQuestion]) -> bool:
    return puzzles.puzzles == tuple(question.puzzle for question in questions)


class _Replayer:
    """Many pupils make the same moves, which are then played only once."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[tuple[LessonQuestion, tuple[Move, ...]], tuple[str, Verdict]] = {}

    def marks(self, questions: list[LessonQuestion], entries: list[Entry]) -> list[Mark]:
        """Each hand-in has its own small budget, so that an odd one holds up no other."""
        budget = self._budget.at_most(_SECONDS_FOR_A_HAND_IN)
        return [
            Mark(question, *self._judged(question, entry, budget), entry.hints, entry.tenths)
            for question, entry in zip(questions, entries, strict=True)
        ]

    def _judged(
        self, question: LessonQuestion, entry: Entry, budget: Budget
    ) -> tuple[str, Verdict]:
        key = question, tuple(entry.moves)
        if key in self._known:
            return self._known[key]
        try:
            state = entry.replay(question.puzzle, budget)
        except SearchLimitError as limit:
            self._budget.check()
            typed = [move for move in entry.moves if isinstance(move, str)]
            return "; ".join(typed), Verdict("unknown", str(limit))
        judged = state.written, _verdict_on(state)
        if judged[1].reason != "unknown":
            self._known[key] = judged
        return judged


def _verdict_on(state: Round) -> Verdict:
    """The one that the pupil saw on the board, or else what is missing."""
    verdict = faults.unfinished(state.position) if state.verdict is None else state.verdict
    return blank() if verdict is None else verdict


def worksheet_of(hand_ins: list[HandIn]) -> Worksheet:
    """The commonest set."""
    groups = _by_set(hand_ins)
    if not groups:
        raise InputError(_("None of the links can be read. Ask for them again."))
    sets = Counter(each.attempt.set.unnamed for each in next(iter(groups.values())))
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
    tiers = {letter: tier for letter in versions if (tier := tier_of(letter, first.tiers))}
    return Worksheet(title, "", questions, first.in_steps, is_teachers=False, tiers=tiers)
