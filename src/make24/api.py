"""The library's functions. Each reads its input, then calls the layer that does the work.

A hand is a typed string, a sequence of integers, fractions or strings, or a Puzzle, which brings
its own target and rules. `rules` names a preset, "classic" by default, whose target is the default.
`ops` keeps only some of `+-*/`, `allow` adds house rules, and
`in_order` keeps the cards as dealt. `faces` is what J, Q and K count.
Bad input raises InputError, and an argument that has no effect gives a UserWarning.
"""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from make24.engine import search
from make24.engine.analysis.difficulty import Difficulty, one_level, rate
from make24.engine.analysis.hints import hints_for
from make24.engine.analysis.solutions import distinct_solutions
from make24.engine.checking.verdict import Verdict
from make24.engine.dealing.deals import deals
from make24.engine.dealing.decks import HandSource, read_deck, without_unused
from make24.engine.dealing.filters import HandFilter
from make24.engine.dealing.stage_options import warnings_beside
from make24.engine.dealing.stages import read_stage
from make24.engine.model.errors import InputError
from make24.engine.model.errors import SearchLimitError as SearchLimitError
from make24.engine.model.expression import Expression
from make24.engine.model.numbers import Number
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.rules import Rules
from make24.engine.notation.hands import Hand, read_number
from make24.engine.notation.puzzles import read_language, read_puzzle, read_rules
from make24.grading.replies.final_answer import LENIENT, ReplyFormat
from make24.grading.replies.responses import reply_text
from make24.grading.replies.verdicts import check_answer, grade_reply
from make24.language import _, current, speaking
from make24.research.process_reward import progress_of
from make24.research.review.steps import review_work
from make24.research.review.walk import ReviewedStep

Span = int | str | Sequence[int]


def solve(
    hand: Hand,
    target: Number | str | None = None,
    rules: str | Rules = "",
    timeout: float | None = None,
    *,
    ops: str | None = None,
    allow: str | Sequence[str] | None = None,
    in_order: bool = False,
    faces: int | None = None,
) -> Expression | None:
    """A solution, the simplest for up to six cards, or None if the hand is impossible.

    With powers, roots or factorials, None means only "not found": no search can cover every step.
    Raises SearchLimitError if `timeout` seconds or the memory limit come first.
    """
    return search.find(
        read_puzzle(hand, target, rules, ops, allow, in_order, faces), search.Budget(timeout)
    )


def solutions(
    hand: Hand,
    target: Number | str | None = None,
    rules: str | Rules = "",
    timeout: float | None = None,
    *,
    distinct: str = "idea",
    ops: str | None = None,
    allow: str | Sequence[str] | None = None,
    in_order: bool = False,
    faces: int | None = None,
) -> Iterator[Expression]:
    """One solution for each distinct "idea", "algebra" or "form", lazily, the simplest first.

    With powers, roots or factorials, there may be others beyond the search's bound.
    """
    puzzle = read_puzzle(hand, target, rules, ops, allow, in_order, faces)
    return distinct_solutions(puzzle, search.Budget(timeout), distinct)


def check(
    answer: str,
    hand: Hand,
    target: Number | str | None = None,
    rules: str | Rules = "",
    timeout: float | None = 10,
    *,
    ops: str | None = None,
    allow: str | Sequence[str] | None = None,
    in_order: bool = False,
    faces: int | None = None,
    lang: str = "en",
) -> Verdict:
    """The verdict on an answer. `timeout` bounds the search that "no solution" calls for."""
    with speaking(read_language(lang)):
        puzzle = read_puzzle(hand, target, rules, ops, allow, in_order, faces)
        if not isinstance(answer, str | Expression):
            raise InputError(_("An answer is a text, such as 8/(3-8/3)."))
        return check_answer(str(answer), puzzle, search.Budget(timeout))


def grade(
    reply: object,
    hand: Hand,
    target: Number | str | None = None,
    rules: str | Rules = "",
    timeout: float | None = 10,
    *,
    ops: str | None = None,
    allow: str | Sequence[str] | None = None,
    in_order: bool = False,
    faces: int | None = None,
    strict: bool = False,
    plain: bool = False,
    thinking: bool = False,
    lang: str = "en",
) -> Verdict:
    """The verdict on the final answer in a reply, which is a text or a list of chat messages.

    With `strict`, only an <answer> tag counts. With `plain`, the answer must be one bare expression
    or "no solution". With `thinking`, only what follows </think> counts. No reply raises, though a
    bad puzzle does.
    """
    # This is `speaking`, made cheap for a call that comes by the million.
    token = None if lang == current.get() else current.set(read_language(lang))
    try:
        puzzle = read_puzzle(hand, target, rules, ops, allow, in_order, faces)
        wanted = ReplyFormat(strict, plain, thinking) if strict or plain or thinking else LENIENT
        return grade_reply(reply, puzzle, search.Budget(timeout), wanted)
    finally:
        if token:
            current.reset(token)


def review(
    work: str | Sequence[str],
    hand: Hand,
    target: Number | str | None = None,
    rules: str | Rules = "",
    timeout: float | None = 10,
    *,
    ops: str | None = None,
    allow: str | Sequence[str] | None = None,
    in_order: bool = False,
    faces: int | None = None,
    lang: str = "en",
) -> list[ReviewedStep]:
    """A record for each step of written work, which is a text or a list of lines.

    After `timeout` seconds of search, `solvable` is None.
    """
    with speaking(read_language(lang)):
        puzzle = read_puzzle(hand, target, rules, ops, allow, in_order, faces)
        return review_work(_work_text(work), puzzle, search.Budget(timeout))


def _work_text(work: object) -> str:
    if isinstance(work, list | tuple) and all(isinstance(line, str) for line in work):
        return "\n".join(work)
    text = reply_text(work)
    # A span counts from the start of what the model said, with no mark for a thought held apart.
    return text if text is work else text.removeprefix("</think>")


def progress(
    reply: object,
    hand: Hand,
    target: Number | str | None = None,
    rules: str | Rules = "",
    timeout: float | None = 10,
    *,
    ops: str | None = None,
    allow: str | Sequence[str] | None = None,
    in_order: bool = False,
    faces: int | None = None,
    strict: bool = False,
    plain: bool = False,
    thinking: bool = False,
    lang: str = "en",
) -> float:
    """1.0 if `grade` accepts the reply, and otherwise how far its last attempt got, below 1.

    That is the share of the last three steps which it takes, legal and true, while it can win.
    """
    with speaking(read_language(lang)):
        puzzle = read_puzzle(hand, target, rules, ops, allow, in_order, faces)
        budget = search.Budget(timeout)
        if grade_reply(reply, puzzle, budget, ReplyFormat(strict, plain, thinking)):
            return 1.0
        return progress_of(_work_text(reply), puzzle, budget)


def difficulty(
    hand: Hand,
    target: Number | str | None = None,
    rules: str | Rules = "",
    timeout: float | None = None,
    *,
    ops: str | None = None,
    allow: str | Sequence[str] | None = None,
    in_order: bool = False,
    faces: int | None = None,
    lang: str = "en",
) -> Difficulty | None:
    """How hard a hand of up to six cards is for people, or None if it is impossible.

    With powers, roots or factorials, None means only that no solution was found.
    """
    with speaking(read_language(lang)):
        return rate(
            read_puzzle(hand, target, rules, ops, allow, in_order, faces), search.Budget(timeout)
        )


def hints(
    hand: Hand,
    target: Number | str | None = None,
    rules: str | Rules = "",
    timeout: float | None = None,
    *,
    ops: str | None = None,
    allow: str | Sequence[str] | None = None,
    in_order: bool = False,
    faces: int | None = None,
    lang: str = "en",
) -> list[str]:
    """Hints from the gentlest to the answer. For an impossible hand, one that says so.

    With powers, roots or factorials, that one says only that no solution was found.
    """
    with speaking(read_language(lang)):
        puzzle = read_puzzle(hand, target, rules, ops, allow, in_order, faces)
        return hints_for(puzzle, search.Budget(timeout))


def deal(
    seed: int | str | None = None,
    *,
    target: Number | str | None = None,
    rules: str | Rules = "classic",
    ops: str | None = None,
    allow: str | Sequence[str] | None = None,
    in_order: bool = False,
    faces: int | None = None,
    cards: int | None = None,
    solvable: bool = True,
    level: int | None = None,
    timeout: float | None = 60,
    values: str | Sequence[int] | None = None,
    large: int | None = None,
    deck: str | None = None,
    stage: int | None = None,
) -> Puzzle:
    """A puzzle from the preset's deck, or from a stage of the beginner's path.

    With `solvable=False` it may or may not be solvable.
    """
    if stage is not None:
        others = {
            "target": target, "rules": None if rules == "classic" else rules, "ops": ops,
            "allow": allow, "in_order": in_order, "faces": faces, "cards": cards, "level": level,
            "solvable": not solvable, "values": values, "large": large, "deck": deck,
        }  # fmt: skip
        fixed = read_stage(stage)
        _warn(warnings_beside(fixed, others))
        return next(deals(HandSource.of_stage(fixed), seed=seed, timeout=timeout))
    goal = None if target is None else read_number(target)
    chosen, choice, unused = without_unused(
        read_rules(rules, ops, allow, in_order, faces), read_deck(values, large, deck)
    )
    _warn(unused)
    source = HandSource(chosen, choice, cards, goal)
    wanted = HandFilter(True if solvable else None, None if level is None else one_level(level))
    return next(deals(source, wanted, seed, timeout))


def generate(
    count: int,
    seed: int | str | None = None,
    *,
    cards: Span | None = None,
    values: Span | None = None,
    targets: Span | None = None,
    target: Span | None = None,
    level: Span | None = None,
    rules: str | Rules = "classic",
    ops: str | None = None,
    allow: str | Sequence[str] | None = None,
    in_order: bool = False,
    faces: int | None = None,
    exclude: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
    impossible: Number | float | str | None = None,
    split: str | None = None,
    test_share: Number | float | str | None = None,
    layout: str = "plain",
    prompt: str | None = None,
    trace: str | None = None,
    no_think: bool = False,
    with_: str | Sequence[str] = (),
) -> Iterator[dict[str, Any]]:
    """The rows that `make24 generate` writes for the same options, one at a time.

    A range is text such as "1-100", a number, a `range`, or the pair of its ends.
    """
    from make24.research.datasets.generating import Dataset, DatasetOptions, exclusions

    if type(count) is not int or count < 1:
        raise InputError("count must be a whole number above 0.")
    if target is not None and targets is not None:
        raise InputError("Give target or targets, and not both.")
    typed = {
        "seed": seed, "cards": cards, "values": values, "level": level, "impossible": impossible,
        "targets": target if targets is None else targets, "test_share": test_share,
    }  # fmt: skip
    texts: dict[str, Any] = {
        name: _as_typed(value) for name, value in typed.items() if value is not None
    }
    options = DatasetOptions(
        count, read_rules(rules, ops, allow, in_order, faces), **texts, split=split, layout=layout,
        prompt=prompt, trace=trace, no_think=no_think,
        extras=(with_,) if isinstance(with_, str) else tuple(with_),
    )  # fmt: skip
    paths = [exclude] if isinstance(exclude, str | PathLike) else exclude
    said: list[str] = []
    dataset = Dataset(options, said.append)
    left_out = exclusions(map(Path, paths), None, said.append)
    _warn(said)
    return dataset.rows(left_out, warnings.warn)


def _warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=3)  # at the line that called the public function


def _as_typed(value: object) -> str:
    match value:
        case range(step=1):
            return f"{value.start}-{value.stop - 1}"
        case [low, high] if not isinstance(value, range):
            return f"{low}-{high}"
    return str(value)
