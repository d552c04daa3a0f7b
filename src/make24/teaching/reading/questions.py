"""Which question a heading or a cell means. What does not match is named, never guessed."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable
from contextlib import suppress
from functools import cache

from make24.engine.model.errors import InputError, quoted
from make24.engine.model.numbers import Number
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.spec import PuzzleSpec
from make24.grading.columns.answer_files import needs_worksheet
from make24.grading.columns.headings import Heading, Headings, listed_number
from make24.grading.columns.questions import Question
from make24.grading.columns.rows import Defaults
from make24.language import _, enumerated, sentences


class Finder:
    """The questions of a worksheet."""

    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions
        self.versions = list(dict.fromkeys(question.version for question in questions))
        self._numbered = {question[:2]: question for question in questions}
        self._holding: dict[tuple[Number, ...], list[Question]] = defaultdict(list)
        for question in questions:
            self._holding[tuple(sorted(question.puzzle.numbers))].append(question)
        self.find_all = cache(self._find_all)

    def find(
        self, version: str, heading: Heading, done: Container[Question] = ()
    ) -> Question | None:
        """Where a sheet repeats a hand, the first such question that is not `done`."""
        found = self.find_all(version, heading)
        repeats = (each for each in found if each.version == found[0].version and each not in done)
        return next(repeats, found[0]) if found else None

    def _find_all(self, version: str, heading: Heading) -> list[Question]:
        """A hand decides before a number does, since it is what the pupil saw."""
        if heading.hand is None and heading.number is None:
            made = [q for q in self.questions if str(q.puzzle.target) == heading.target]
            made = [question for question in made if version in ("", question.version)]
            return made if len({question.puzzle for question in made}) == 1 else []
        if heading.hand is None:
            numbered = self.question(version or self.versions[0], heading.number or 0)
            return [numbered] if numbered else []
        with suppress(InputError):
            cells = PuzzleSpec(heading.hand, heading.target)
            asked = cells.puzzle(None, self.questions[0].puzzle.rules)
            alike = [
                each
                for each in self._holding[tuple(sorted(asked.numbers))]
                if version in ("", each.version)
                if heading.target is None or each.puzzle.target == asked.target
                if not asked.rules.in_order or each.puzzle.numbers == asked.numbers
            ]
            alike = [each for each in alike if each.number == heading.number] or alike
            if len({each.puzzle.target for each in alike}) == 1:
                return alike
        return []

    def sections(self, headings: Headings) -> dict[str, list[tuple[str, Heading]]]:
        """The questions of a form by their version, if it has a section for each; else under ""."""
        sections = defaultdict(list)
        questions = questions_of(headings)
        repeats = Counter(heading.hand or heading.number for _name, heading in questions)
        are_repeated = max(repeats.values(), default=0) > 1
        seen: Counter[object] = Counter()
        for name, heading in questions:
            turn = seen[heading.hand or heading.number] if are_repeated else 0
            seen[heading.hand or heading.number] += 1
            by_place = self.versions[min(turn, len(self.versions) - 1)] if are_repeated else ""
            sections[heading.version or self._version_with(heading) or by_place].append(
                (name, heading)
            )
        unplaced = sections.pop("", [])
        if len(sections) < 2:
            return {next((each.version for _name, each in questions), ""): questions}
        return {version: some + unplaced for version, some in sections.items()}

    def _version_with(self, heading: Heading) -> str:
        """The version that has a heading's hand, if just one does."""
        having = [name for name in self.versions if heading.hand and self.find(name, heading)]
        return having[0] if len(having) == 1 else ""

    def question(self, version: str, number: int) -> Question | None:
        return self._numbered.get((version, number))

    def fault_of(self, version: str, heading: Heading) -> str:
        """Why a version cannot be used, if it cannot."""
        names = self.versions
        listed = enumerated(names) if len(names) < 9 else f"{names[0]}–{names[-1]}"
        if version and version not in names:
            message = _("The worksheet has no version {name}. It has {names}.")
            return message.format(name=quoted(version), names=listed)
        if not version and len(names) > 1 and heading.hand is None:
            message = _('The worksheet has the versions {names}, and a "version" must say which.')
            return message.format(names=listed)
        return ""


class OwnQuestions:
    """Those of a long file that has no worksheet, numbered as they first appear."""

    def __init__(self) -> None:
        self._count = 0
        # For each puzzle: its questions, each with what the file first called it.
        self._labels: defaultdict[Hashable, dict[Question, str]] = defaultdict(dict)
        self._answered: defaultdict[Hashable, dict[str, Question]] = defaultdict(dict)

    def find(self, puzzle: Puzzle, label: str, pupil: Hashable) -> Question:
        """A hand that one pupil answers under two labels is two questions."""
        key = puzzle.rules, puzzle.identity
        labels, answered = self._labels[key], self._answered[pupil, key]
        if label not in answered:
            free = [each for each in labels if each not in answered.values()]
            alike = [each for each in free if labels[each] == label] or free
            if not alike:
                self._count += 1
                alike = [Question("A", self._count, puzzle)]
                labels[alike[0]] = label
            answered[label] = alike[0]
        return answered[label]


def spelt_questions(headings: Headings, defaults: Defaults) -> dict[str, Question]:
    """By their columns. Without a worksheet, every heading must spell out its puzzle."""
    numbers = [heading.number for _name, heading in headings.questions]
    are_numbered = None not in numbers and len(set(numbers)) == len(numbers)
    are_numbered = are_numbered and not _shifted_by(headings, spelt=True)
    some_are_spelt = any(heading.hand for _name, heading in headings.questions)
    questions = {}
    for place, (name, heading) in enumerate(headings.questions, 1):
        if hand := heading.hand or (heading.target and preset_of(defaults.rules).hand):
            puzzle = PuzzleSpec(hand, heading.target).puzzle(*defaults)
            questions[name] = Question("A", (are_numbered and heading.number) or place, puzzle)
        elif not some_are_spelt or (heading.number and not heading.is_listed):
            message = _("The heading {name} does not spell out a hand.")
            raise InputError(sentences(message.format(name=quoted(name)), needs_worksheet()))
    return questions


def check_numbering(headings: Headings) -> None:
    if name := _shifted_by(headings, spelt=False):
        message = _(
            "{name} is numbered like the questions, so their numbers are in doubt. "
            "Put Q1, Q2, … in their headings."
        )
        raise InputError(message.format(name=quoted(name)))


def _shifted_by(headings: Headings, *, spelt: bool) -> str | None:
    """A form that asks "1. Name" calls the first question 2."""
    relied_on = [
        each.number or 0 for _name, each in questions_of(headings)
        if each.is_listed and (spelt or not each.hand)
    ]  # fmt: skip
    last = max(relied_on, default=0)
    details = headings.of_kind("name", "id", "class", "version")
    return next((name for name in details if 0 < (listed_number(name) or 0) <= last), None)


def questions_of(headings: Headings) -> list[tuple[str, Heading]]:
    """Where some headings say more than their place in a form, the others ask something else."""
    telling = [
        (name, h) for name, h in headings.questions if h.hand or (h.number and not h.is_listed)
    ]
    return telling or list(headings.questions)
