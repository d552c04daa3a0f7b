"""Reward functions for TRL and verl: 1.0 for a correct answer, and otherwise 0.0.

`format_score` is given instead of 0.0 to a wrong answer that is well formed. With `strict`, only
an <answer> tag counts. A reply never raises; a bad puzzle raises InputError.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from make24.api import grade
from make24.model.errors import InputError

__all__ = ["compute_score", "trl_reward"]

_PUZZLE_COLUMNS = ("nums", "numbers", "target", "rules", "ops", "allow", "in_order", "faces")
_ILL_FORMED = ("unreadable", "forbidden-operator")


def trl_reward(
    completions: Sequence[Any],
    *,
    format_score: float = 0.0,
    strict: bool = False,
    **columns: Any,
) -> list[float]:
    """For GRPOTrainer. The dataset needs `nums` or `numbers`; `target` and the columns of
    rules are used if it has them. Each may also be one value for every row.
    """
    given = {name: columns[name] for name in _PUZZLE_COLUMNS if columns.get(name) is not None}
    lists = {name: cells for name, cells in given.items() if not isinstance(cells, str | int)}
    if any(len(cells) != len(completions) for cells in lists.values()):
        raise InputError("Each column needs one value for each completion.")
    return [
        _score(completion, given | {n: lists[n][row] for n in lists}, format_score, strict)
        for row, completion in enumerate(completions)
    ]


def compute_score(
    data_source: str | None = None,
    solution_str: Any = "",
    ground_truth: Mapping[str, Any] | str | None = None,
    extra_info: Any = None,
    *,
    format_score: float = 0.0,
    strict: bool = False,
    **_others: Any,
) -> float:
    """For verl. `ground_truth` is a mapping, or its JSON, with the same keys as those columns."""
    puzzle = json.loads(ground_truth) if isinstance(ground_truth, str) else ground_truth
    return _score(solution_str, puzzle if isinstance(puzzle, Mapping) else {}, format_score, strict)


def _score(reply: Any, row: Mapping[str, Any], format_score: float, strict: bool) -> float:
    cells = {name: row[name] for name in _PUZZLE_COLUMNS if row.get(name) is not None}
    numbers = cells.get("nums", cells.get("numbers"))
    if numbers is None:
        raise InputError('The puzzle needs its cards under "nums" or "numbers".')
    target, rules = cells.get("target"), cells.get("rules", "classic")
    changes = {name: cells[name] for name in ("ops", "allow", "in_order", "faces") if name in cells}
    verdict = grade(reply, numbers, target, rules, strict=strict, **changes)
    return 1.0 if verdict else 0.0 if verdict.reason in _ILL_FORMED else float(format_score)
