"""Reading an answer: its tokens make statements, and each statement a chain of equalities."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from make24.engine.model.errors import InputError
from make24.engine.model.limits import MAX_ANSWER_LENGTH, MAX_ANSWER_TOKENS
from make24.engine.model.numbers import number_text
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.notation.characters import SMALL_FRACTIONS
from make24.engine.notation.cleaning import bare_arithmetic, with_more_steps
from make24.engine.notation.postfix import BETWEEN, Postfix, postfix
from make24.engine.notation.separators import with_plain_numbers
from make24.engine.vocabulary import VOCABULARY
from make24.language import _

# The sides of one line of equalities.
Chain = list[Postfix]


class Answer(NamedTuple):
    lines: list[Chain]
    slash_is_bar: bool  # the writer divides with ÷, or in steps, so 1/3 may be a single number
    denies: bool  # it says ≠
    is_likely: bool = True  # if not, this reading counts only where it has no fault
    # Other ways to read it. They are made only if this one is no solution.
    alternatives: Callable[[], Iterator["Answer"]] = lambda: iter(())


_ALREADY_BARE = re.compile(r"(?:[0-9+\-*/÷()=]|(?<![0-9)]) | ++(?![0-9]))*+").fullmatch
_TOKENS = re.compile(
    rf"[0-9]+(?:\.[0-9]+|[{''.join(SMALL_FRACTIONS)}])?|\.[0-9]+|\*\*|//|!+"
    r"|(?<![a-z])[ajqktx]*+[a-z]+(?: [a-z]+)*"  # words, as opposed to cards and x
    rf"|{VOCABULARY.unspaced_letter}+|[^ ]"
).findall
_RESULT = re.compile(r"\(?-?[\d.]+(?:/\d+)?\)?").fullmatch


def read_answer(text: str, puzzle: Puzzle) -> Answer:
    """Raises InputError, with a message for the writer, if the text is no arithmetic."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise _too_long()
    bare = ""
    try:
        bare = _bare(text, puzzle)
        answer = _parsed(bare, puzzle.rules)
    except InputError:
        if (other := next(_alternatives(text, bare, puzzle), None)) is None:
            raise
        answer = other
    return Answer(*answer[:3], True, partial(_alternatives, text, bare, puzzle))


def _bare(text: str, puzzle: Puzzle) -> str:
    text = text.replace("×", "*")
    if _ALREADY_BARE(text):
        return text
    has_factorial = "factorial" in "".join(puzzle.rules.allow)
    return bare_arithmetic(text, number_text(puzzle.target) if has_factorial else None)


def _alternatives(text: str, bare: str, puzzle: Puzzle) -> Iterator[Answer]:
    seen = {bare.replace(", ", ",")}
    for other, is_likely in _other_texts(text, bare, puzzle):
        if (key := other.replace(", ", ",")) not in seen:
            seen.add(key)
            with suppress(InputError):
                yield _parsed(other, puzzle.rules)._replace(is_likely=is_likely)


def _other_texts(text: str, bare: str, puzzle: Puzzle) -> Iterator[tuple[str, bool]]:
    if "=" in bare:
        yield with_more_steps(bare), False
    for respelt, is_likely in with_plain_numbers(text):
        with suppress(InputError):
            other = _bare(respelt, puzzle)
            yield other, is_likely
            yield with_more_steps(other), False


def _parsed(text: str, rules: Rules) -> Answer:
    tokens = _TOKENS(text.replace("≠", "="))
    if len(tokens) > MAX_ANSWER_TOKENS:
        raise _too_long()
    if rules.faces:
        tokens = [str(rules.faces) if token in ("j", "q", "k") else token for token in tokens]
    statements = _statements(_unwrapped(tokens), "negate" in rules.allow)
    lines = list(filter(None, (list(map(postfix, _sides(words))) for words in statements)))
    if not lines:
        raise InputError(_("There is no calculation here. Write one, such as (1 + 2 + 3) × 4."))
    return Answer(lines, "÷" in text or len(lines) > 1, "≠" in text)


def _statements(tokens: list[str], negates: bool) -> list[list[str]]:
    """Split at semicolons, commas and line ends, except where a line is plainly unfinished."""
    statements: list[list[str]] = [[]]
    depth = 0
    for place, token in enumerate(tokens):
        current = statements[-1]
        if token in ";,\n":
            unfinished = current and (depth or current[-1] == "=" or current[-1] in BETWEEN)
            if current and not (token == "\n" and unfinished):
                statements.append([])
            continue
        if not current and len(statements) > 1 and (token == "=" or token in BETWEEN):
            # As in "4×5=20, +6=26", an operator carries on from the last result.
            result = _stated_result(statements[-2])
            after = tokens[place + 2 : place + 4]
            takes_away = after[:1] == ["="] and not (negates and after[1:] == ["-"])
            if result and token != "=" and (token != "-" or takes_away):
                current += ["(", *result, ")"]
            elif token != "-":
                statements.pop()
        statements[-1].append(token)
        depth += (token in "([{") - (token in ")]}")
    return statements


def _stated_result(statement: list[str]) -> list[str]:
    _before, equals, result = " ".join(statement[-8:]).rpartition("=")
    return result.split() if equals and _RESULT(result.replace(" ", "")) else []


def _unwrapped(tokens: list[str]) -> list[str]:
    r"""Drop braces that span an equals sign, as those of \boxed{a = b} do."""
    opened: list[int] = []
    spanning = set()
    latest_equals = -1
    for index, token in enumerate(tokens):
        if token == "{":
            opened.append(index)
        elif token == "=":
            latest_equals = index
        elif token == "}" and opened and (start := opened.pop()) < latest_equals:
            spanning |= {start, index}
    return [token for index, token in enumerate(tokens) if index not in spanning]


def _sides(tokens: list[str]) -> list[list[str]]:
    sides = [list(side) for is_equals, side in groupby(tokens, "=".__eq__) if not is_equals]
    return [side for side in sides if side != ["?"] or len(sides) == 1]


def _too_long() -> InputError:
    message = _("An answer may have at most {length} characters, and {tokens} numbers and signs.")
    return InputError(message.format(length=MAX_ANSWER_LENGTH, tokens=MAX_ANSWER_TOKENS))
