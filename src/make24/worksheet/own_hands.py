"""A teacher's own hands: one to a line, perhaps followed by → and a target."""

import re
from pathlib import Path

from make24 import search
from make24.analysis.difficulty import check_rateable
from make24.bulk.text import encoding_of
from make24.language import _
from make24.model.errors import InputError
from make24.model.numbers import Number
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.notation.characters import plain_signs
from make24.notation.puzzles import read_puzzle

_MOST_BYTES = 1 << 20
_ARROW = re.compile("→|->|=>|=")
_EMPTY = re.compile(r"""[\s,;"']*(#.*)?""")
_WORDS = re.compile(r"(?![atjqk]{4}\b)[a-z]{3}|[^\W\d_a-z零一二三四五六七八九十]", re.IGNORECASE)


def read_own_hands(
    path: Path, encoding: str | None, target: Number, rules: Rules, budget: search.Budget
) -> list[Puzzle]:
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise InputError(_("A file of hands may be at most 1 MB."))
    text = content.decode(encoding or encoding_of(content, path), errors="replace")
    puzzles: dict[tuple[Number, ...], Puzzle] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if _EMPTY.fullmatch(plain_signs(line)):
            continue
        hand, *own_target = _ARROW.split(line.partition("#")[0].replace("＝", "="), maxsplit=1)
        try:
            puzzle = read_puzzle(hand, own_target[0].strip(' ,;"') if own_target else target, rules)
        except InputError as error:
            # Words above the first hand are a heading, unless they stand among cards.
            if puzzles or not _WORDS.search(line) or len(re.findall(r"\b\d+\b", line)) > 2:
                raise _at_line(number, error) from None
            continue
        try:
            _check(puzzle, puzzles, budget)
        except InputError as error:
            raise _at_line(number, error) from None
        puzzles[puzzle.target, *sorted(puzzle.numbers)] = puzzle
    if not puzzles:
        raise InputError(_("The file has no hands. Write one on each line, such as 3 3 8 8."))
    return list(puzzles.values())


def _check(
    puzzle: Puzzle, earlier: dict[tuple[Number, ...], Puzzle], budget: search.Budget
) -> None:
    check_rateable(len(puzzle.numbers))
    if (puzzle.target, *sorted(puzzle.numbers)) in earlier:
        raise InputError(_("{puzzle} is there twice.").format(puzzle=puzzle))
    if not search.find(puzzle, budget):
        message = _("{puzzle} has no solution under the rules {rules}.")
        raise InputError(message.format(puzzle=puzzle, rules=puzzle.rules))


def _at_line(number: int, error: InputError) -> InputError:
    return InputError(_("Line {number}: {message}").format(number=number, message=error))
