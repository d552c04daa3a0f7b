"""The counts that a grading run reports."""

from collections import Counter, defaultdict
from functools import lru_cache

from make24.analysis.reports import Report
from make24.files.cells import Row
from make24.files.columns import column_called
from make24.language import _
from make24.model.errors import InputError, quoted


class Summary:
    def __init__(self, by: tuple[str, ...]) -> None:
        self.by = by
        self.reasons: Counter[str] = Counter()
        self.groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._unseen = list(by)

    def group_of(self, row: Row) -> str | None:
        cells = []
        for name in self.by:
            column = _column(name, tuple(row))
            if column is not None and name in self._unseen:
                self._unseen.remove(name)
            cell = None if column is None else row[column]
            cells.append("" if cell is None else str(cell).strip())
        return " / ".join(cells) if self.by else None

    def count(self, group: str | None, reason: str) -> None:
        self.reasons[reason] += 1
        if group is not None:
            self.groups[group][reason] += 1

    def check_columns(self) -> None:
        if self._unseen and self.reasons:
            message = _("There is no column called {name}.")
            raise InputError(message.format(name=quoted(self._unseen[0])))

    def report(self) -> Report:
        groups = {name: _totals(reasons) for name, reasons in self.groups.items()}
        return _totals(self.reasons) | ({"by": groups} if self.by or groups else {})


_column = lru_cache(maxsize=256)(column_called)


def _totals(reasons: Counter[str]) -> Report:
    counts = dict(reasons.most_common())
    return {"total": reasons.total(), "correct": reasons["correct"], "reasons": counts}
