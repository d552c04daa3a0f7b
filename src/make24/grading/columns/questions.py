"""A worksheet's question list. docs/worksheets.md describes the format."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from make24.engine.model.errors import InputError, at_line, printable_text
from make24.engine.model.limits import MAX_SHEET_HANDS
from make24.engine.model.numbers import Number, number_text
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import hash64
from make24.engine.model.rules import Rules
from make24.engine.notation.spec import changes_to_preset
from make24.grading.columns.attachment import title_and_steps
from make24.grading.columns.hand_lists import LIST_FORMAT, Listed, read_listed_puzzles
from make24.grading.columns.rows import read_cells
from make24.grading.tables.cells import Row
from make24.grading.tables.separated import joined
from make24.language import _, control


class Question(NamedTuple):
    version: str
    number: int
    puzzle: Puzzle

    def row(self) -> Row:
        puzzle, target = self.puzzle, self.puzzle.target
        is_one_card = len(puzzle.numbers) == 1
        return {
            "version": self.version,
            "question": self.number,
            "cards": f"{puzzle.hand}," if is_one_card else puzzle.hand,  # or 1234 would be four
            "target": target if type(target) is int else number_text(target),
            "rules": puzzle.rules.name,
        } | changes_to_preset(puzzle.rules)


def question_rows(questions: Iterable[Question]) -> list[Row]:
    return [question.row() | {"format": LIST_FORMAT} for question in questions]


def list_text(rows: list[Row]) -> str:
    """As CSV."""
    return "".join(joined(cells, ",") + "\n" for cells in [rows[0], *map(dict.values, rows)])


def sheet_code(questions: Iterable[Question]) -> str:
    """A few digits that tell apart the sheets of one title."""
    return f"{hash64(list_text(question_rows(questions))) % 10_000:04}"


def read_questions(listed: Iterable[Listed], target: Number | None, rules: Rules) -> list[Question]:
    """Hands without numbers are those of version A, in order."""
    questions: dict[tuple[str, int], Question] = {}
    counts: Counter[str] = Counter()
    for line, cells, named_version, named_number, *_lesson in islice(listed, MAX_SHEET_HANDS + 1):
        counts[version := named_version or "A"] += 1
        number = counts[version] if named_number is None else named_number
        try:
            if (version, number) in questions:
                raise InputError(_("Question {number} is there twice.").format(number=number))
            questions[version, number] = Question(version, number, read_cells(cells, target, rules))
        except InputError as error:
            raise at_line(line, error) from None
    if not questions:
        raise InputError(_("The file has no hands. Write one on each line, such as 3 3 8 8."))
    if len(questions) > MAX_SHEET_HANDS:
        message = _("A question list may have at most {limit} hands.")
        raise InputError(message.format(limit=MAX_SHEET_HANDS))
    return sorted(questions.values(), key=lambda each: (len(each.version), *each[:2]))


class Worksheet(NamedTuple):
    """What a class's answers are marked against."""

    name: str
    title: str
    questions: list[Question]
    in_steps: bool = False  # it asks for each step on a line of its own
    is_teachers: bool = True  # or else it was put together from the pupils' hand-ins
    class_id: str = ""
    lesson_id: str = ""
    tiers: Mapping[str, str] = MappingProxyType({})  # of each version that has one

    def rows(self) -> list[Row]:
        """Of its question list."""
        ids = {"class_id": self.class_id, "lesson_id": self.lesson_id} if self.lesson_id else {}
        return [
            row | ({"tier": self.tiers.get(row["version"], "")} if self.tiers else {}) | ids
            for row in question_rows(self.questions)
        ]

    def versions(self) -> dict[str, list[Question]]:
        versions: dict[str, list[Question]] = {}
        for question in self.questions:
            versions.setdefault(question.version, []).append(question)
        return versions

    def has_version(self, puzzles: tuple[Puzzle, ...]) -> bool:
        return any(puzzles == tuple(q.puzzle for q in each) for each in self.versions().values())

    def __str__(self) -> str:
        title = f" ({printable_text(self.title)})" if self.title else ""
        message = _("The worksheet is {name}. Its first question is {puzzle}.")
        return message.format(
            name=f'"{printable_text(self.name)}"{title}', puzzle=self.questions[0].puzzle
        )


def read_worksheet(
    path: Path, target: Number | None, rules: Rules, say: Callable[[str], None]
) -> Worksheet:
    """From its PDF, its question list or a list of hands."""
    try:
        listed = list(islice(read_listed_puzzles(path, None, say), MAX_SHEET_HANDS + 1))
        questions = read_questions(listed, target, rules)
    except InputError as error:
        raise InputError(f"{control('worksheet')}: {error}") from None
    title, in_steps = title_and_steps(path) if path.suffix.lower() == ".pdf" else ("", False)
    tiers = {each.version: each.tier for each in listed if each.tier}
    class_id, lesson_id = listed[0].ids
    return Worksheet(path.name, title, questions, in_steps, True, class_id, lesson_id, tiers)
