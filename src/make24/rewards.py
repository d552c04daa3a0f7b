"""Reward functions for TRL and verl: 1.0 for a correct answer, and otherwise 0.0.

A real attempt that is wrong gets `format_score`, and a legal near miss up to `closeness`. `strict`,
`plain` and `thinking` are as for `make24.grade`, and `thinking` holds for any prompt that opens a
thought. A reply never raises; a bad puzzle raises InputError.
"""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Number
from typing import Any

from make24.engine.checking.verdict import REASONS
from make24.engine.model.errors import InputError
from make24.engine.model.puzzle import Puzzle
from make24.engine.notation.spec import TARGET_KEYS, PuzzleSpec, puzzle_in_row
from make24.grading.replies.final_answer import ReplyFormat
from make24.research.reward import RewardScale

__all__ = ["compute_score", "trl_reward"]

_HANDS = ("nums", "numbers")
_COLUMNS = ("nums", *PuzzleSpec._fields)


def trl_reward(
    completions: Sequence[Any],
    *,
    format_score: float = 0.0,
    closeness: float = 0.0,
    strict: bool = False,
    plain: bool = False,
    thinking: bool = False,
    log_metric: Callable[[str, float], object] | None = None,
    log_extra: Callable[[str, list[str | None]], object] | None = None,
    **columns: Any,
) -> list[float | None]:
    """For GRPOTrainer. The dataset needs `nums` or `numbers`; `target`, `targets` or `goal`
    and the columns of rules are used if it has them. Each may also be one value for every row. A
    row without cards belongs to another task, and gets None. A column is data, even if it has the
    name of an option.
    """
    wanted = ReplyFormat(*(_unless_column(flag, False) for flag in (strict, plain, thinking)))
    scoring = _scoring(wanted, _unless_column(format_score, 0), _unless_column(closeness, 0))
    columns["target"] = next((columns[k] for k in TARGET_KEYS if columns.get(k) is not None), None)
    given = {name: columns[name] for name in _COLUMNS if columns.get(name) is not None}
    if given.keys().isdisjoint(_HANDS):
        raise _no_cards()
    lists = {
        name: list(cells)
        for name, cells in given.items()
        if _is_column(name, cells, len(completions))
    }
    if any(len(cells) != len(completions) for cells in lists.values()):
        raise InputError("Each column needs one value for each completion.")
    puzzles = (
        puzzle_in_row(given | {n: lists[n][row] for n in lists}) for row in range(len(completions))
    )
    prompts = columns.get("prompts")
    if not (_is_sequence(prompts) and len(columns["prompts"]) == len(completions)):
        columns["prompts"] = [prompts] * len(completions)
    results = [
        puzzle and scoring.score(completion, puzzle, prompt)
        for completion, puzzle, prompt in zip(completions, puzzles, columns["prompts"], strict=True)
    ]
    reasons = [result[1].reason if result else None for result in results]
    if log_extra:
        log_extra("make24_reason", reasons)
    if log_metric and (ours := len(reasons) - reasons.count(None)):
        log_metric("make24/accuracy", reasons.count("correct") / ours)
        for reason in REASONS[:-1]:
            log_metric(f"make24/{reason}", reasons.count(reason) / ours)
    return [result[0] if result else None for result in results]


def compute_score(
    data_source: str | None = None,
    solution_str: Any = "",
    ground_truth: Mapping[str, Any] | str | Puzzle | None = None,
    extra_info: Any = None,
    *,
    format_score: float = 0.0,
    closeness: float = 0.0,
    strict: bool = False,
    plain: bool = False,
    thinking: bool = False,
    details: bool = False,
    **_others: Any,
) -> Any:
    """For verl. `ground_truth` is a mapping, or its JSON, with the same keys as those columns.

    Gives a float, or with `details` a dict of `score`, `acc` and `reason`.
    """
    scoring = _scoring(ReplyFormat(strict, plain, thinking), format_score, closeness)
    row = json.loads(ground_truth) if isinstance(ground_truth, str) else ground_truth
    row = {"numbers": row} if isinstance(row, Puzzle) else row
    if not isinstance(row, Mapping) or (puzzle := puzzle_in_row(row)) is None:
        raise _no_cards()
    prompt = extra_info.get("prompt") if isinstance(extra_info, Mapping) else None
    score, verdict = scoring.score(solution_str, puzzle, prompt)
    return (
        {"score": score, "acc": float(verdict.correct), "reason": verdict.reason}
        if details
        else score
    )


def _scoring(reply_format: ReplyFormat, format_score: float, closeness: float) -> RewardScale:
    if not math.isfinite(float(format_score)):
        raise InputError("format_score must be a finite number.")
    if not 0 <= closeness <= 1:
        raise InputError("closeness must lie between 0 and 1.")
    return RewardScale(reply_format, float(format_score), float(closeness))


def _unless_column(option: Any, default: Any) -> Any:
    return default if _is_sequence(option) else option


def _is_sequence(cells: Any) -> bool:
    return (
        not isinstance(cells, str) and hasattr(cells, "__len__") and getattr(cells, "ndim", 1) > 0
    )


def _is_column(name: str, cells: Any, rows: int) -> bool:
    """One hand, or one list of house rules, is a sequence too."""
    if not _is_sequence(cells):
        return False
    if name in _HANDS:
        return not (len(cells) and all(isinstance(cell, Number) for cell in cells))
    return name != "allow" or len(cells) == rows


def _no_cards() -> InputError:
    return InputError('The puzzle needs its cards under "nums" or "numbers".')
