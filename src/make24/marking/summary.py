"""The counts that a grading run reports."""

from collections import Counter, defaultdict
from functools import lru_cache

from make24.analysis.reports import Report
from make24.files.cells import Row
from make24.files.columns import column_called


class Summary:
    def __init__(self, by: str | None) -> None:
        self.by = by
        self.reasons: Counter[str] = Counter()
        self.groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.has_groups = False

    def count(self, row: Row, reason: str) -> None:
        self.reasons[reason] += 1
        if self.by:
            column = _column(self.by, tuple(row))
            self.has_groups |= column is not None
            cell = None if column is None else row[column]
            self.groups["" if cell is None else str(cell).strip()][reason] += 1

    def report(self) -> Report:
        groups = {name: _totals(reasons) for name, reasons in self.groups.items()}
        return _totals(self.reasons) | ({"by": groups} if self.by else {})


_column = lru_cache(maxsize=256)(column_called)


def _totals(reasons: Counter[str]) -> Report:
    counts = dict(reasons.most_common())
    return {"total": reasons.total(), "correct": reasons["correct"], "reasons": counts}
