"""The hands that a command is given, as its arguments or on standard input."""

import re
import sys
from collections.abc import Callable

import click

from make24.cli.output import Status, say
from make24.engine.model.errors import InputError, at_line
from make24.engine.model.presets import preset_of
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.notation.characters import plain_signs
from make24.engine.notation.hands import read_number, reading_note
from make24.engine.notation.puzzles import is_range, read_puzzle, split_target
from make24.language import _

_MOST_CHARACTERS = 10_000_000
_FEWEST_CARDS_ON_A_LINE = 3


def for_each_puzzle(
    words: tuple[str, ...], target: str | None, rules: Rules, work: Callable[[Puzzle], Status],
    *, spaced: bool = False,
) -> Status:  # fmt: skip
    """Gives the worst status. With `spaced`, an empty line sets each hand's output apart."""
    statuses: list[Status] = []
    for puzzle in _puzzles(words, target, rules):
        if spaced and statuses:
            click.echo()
        if note := reading_note(puzzle.numbers, puzzle.target):
            say(note)
        statuses.append(work(puzzle))
    return max(statuses)


def _puzzles(words: tuple[str, ...], target: str | None, rules: Rules) -> list[Puzzle]:
    if not words and preset_of(rules).hand:
        return [read_puzzle(preset_of(rules).hand, target, rules)]
    if words and words != ("-",):
        return [read_typed_puzzle(" ".join(words), target, rules)]
    text = _standard_input()
    lines = {n: line for n, line in enumerate(text.splitlines(), 1) if plain_signs(line).strip()}
    are_hands = [_is_a_hand(line, rules) for line in lines.values()]
    if len(lines) > 1 and all(are_hands):
        return [_on_line(number, line, target, rules) for number, line in lines.items()]
    puzzle = read_typed_puzzle(text, target, rules)
    if len(lines) > 1 and any(are_hands):
        message = _("Some lines have fewer than three cards, so all were read as one hand: {hand}")
        say(message.format(hand=puzzle.hand))
    return [puzzle]


def _standard_input() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        click.echo(_("Your cards:") + " ", nl=False, err=True)
        return str(sys.stdin.readline())
    text = str(sys.stdin.read(_MOST_CHARACTERS + 1))
    if len(text) > _MOST_CHARACTERS:
        message = _("Standard input may have at most {limit} characters.")
        raise InputError(message.format(limit=_MOST_CHARACTERS))
    return text


def _is_a_hand(line: str, rules: Rules) -> bool:
    """One that is mistyped counts too, so that it is refused with its line's number."""
    try:
        return len(read_typed_puzzle(line, None, rules).numbers) >= _FEWEST_CARDS_ON_A_LINE
    except InputError:
        return len(re.findall(r"\w+", line)) >= _FEWEST_CARDS_ON_A_LINE


def _on_line(number: int, line: str, target: str | None, rules: Rules) -> Puzzle:
    try:
        return read_typed_puzzle(line, target, rules)
    except InputError as error:
        raise at_line(number, error) from None


def read_typed_puzzle(text: str, target: str | None, rules: Rules) -> Puzzle:
    """A hand may end with its target, which --target must not contradict."""
    hand, own = split_target(text)
    if is_range(own or target or ""):
        raise InputError(_("For a range of targets, use make24 reach with --targets."))
    if own and target is not None and read_number(own) != read_number(target):
        raise InputError(_("This hand has a target of its own, so leave out --target."))
    return read_puzzle(hand, own or target, rules)
