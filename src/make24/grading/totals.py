"""The totals that `grade` reports, and the groups that they are counted in."""

from collections import Counter
from functools import lru_cache
from typing import NotRequired, TypedDict

from make24.engine.model.errors import InputError, quoted
from make24.grading.columns.exports import BARE_ID, RESPONSE_ID
from make24.grading.columns.headings import kind_of
from make24.grading.columns.pupils import Roster, text_in
from make24.grading.columns.roles import column_called
from make24.grading.replies.verdicts import BAD_ROW, ERROR
from make24.grading.tables.cells import Row
from make24.grading.tables.nesting import cell_at
from make24.language import _

# A cell of each column that the counts are grouped by, or the pupil that it names.
Group = tuple[object, ...]

_column = lru_cache(maxsize=256)(column_called)


class Totals(TypedDict):
    total: int
    correct: int
    bad_rows: int
    reasons: dict[str, int]
    # Only an evaluation has these.
    errors: NotRequired[int]
    truncated: NotRequired[int]
    puzzles: NotRequired[int]
    accuracy: NotRequired[float | None]
    interval: NotRequired[list[float]]
    pass_at: NotRequired[dict[str, float]]
    pass_at_interval: NotRequired[dict[str, list[float]]]


class GradeReport(Totals):
    by: NotRequired[dict[str, Totals]]
    doubt: str | None


def totals_of(reasons: Counter[str]) -> Totals:
    return Totals(
        total=reasons.total() - reasons[BAD_ROW] - reasons[ERROR],
        correct=reasons["correct"],
        bad_rows=reasons[BAD_ROW],
        reasons=dict(reasons.most_common()),
    )


class Grouping:
    """By the columns that the user has named."""

    def __init__(self, by: tuple[str, ...], *, are_pupils: bool) -> None:
        self._by, self._unseen = by, list(by)
        self._roster = Roster() if are_pupils else None

    def group_of(self, row: Row, ids: dict[str, str] | None = None) -> Group:
        """`ids` are the pupil's, if the whole file has been read."""
        columns, cells = [_column(name, tuple(row)) for name in self._by], list[object]()
        for name, column in zip(self._by, columns, strict=True):
            cell = None if column is None else cell_at(row, column)
            if name in self._unseen and (column in row or cell is not None):
                self._unseen.remove(name)
            text = "" if cell is None else str(cell).strip()
            if self._roster and column and kind_of(column) == "name":
                classes = [row[n] for n in row if kind_of(n) == "class" and n not in columns]
                own = _sure_ids(row, columns) if ids is None else ids
                cells.append(self._roster.pupil(text, next(iter(classes), None), ids=own))
            else:
                cells.append(text)
        return tuple(cells)

    def check_columns(self) -> None:
        """Once some rows have been seen."""
        if self._unseen:
            message = _("There is no column called {name}.")
            raise InputError(message.format(name=quoted(self._unseen[0])))


def _sure_ids(row: Row, grouped: list[str | None]) -> dict[str, str]:
    """One row cannot show whether a column called just "id" numbers the pupils or the rows."""
    names = [name for name in row if kind_of(name) == "id" and name not in grouped]
    sure = (name for name in names if not BARE_ID.fullmatch(name) and not RESPONSE_ID.search(name))
    return {name: text for name in sure if (text := text_in(row, name))}


def label_of(group: Group) -> str:
    return " / ".join(map(str, group))
