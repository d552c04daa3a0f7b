"""The counts that a grading run reports."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import lru_cache

from make24.engine.analysis.reports import Report
from make24.engine.model.errors import InputError, quoted
from make24.grading.columns.headings import kind_of
from make24.grading.columns.pupils import Roster
from make24.grading.columns.roles import column_called
from make24.grading.tables.cells import Row
from make24.grading.tables.nesting import cell_at
from make24.language import _, sentences
from make24.research.evaluation.estimates import Tally, interval, pass_at
from make24.teaching.marks import Mark, Marks

# Past this many, unless pass@k needs them, further puzzles are not remembered from row to row.
_MOST_PUZZLES = 100_000


# A cell of each column that the counts are grouped by, or the pupil that it names.
Group = tuple[object, ...]


class _Counts:
    def __init__(self) -> None:
        self.reasons: Counter[str] = Counter()
        self.puzzles: dict[Hashable, Tally] = {}
        self.others: Counter[Tally] = Counter()


class Summary:
    def __init__(
        self,
        by: tuple[str, ...],
        ks: tuple[int, ...] = (),
        *,
        are_pupils: bool = False,
    ) -> None:
        self._by, self._ks = by, ks
        self._all, self._groups = _Counts(), defaultdict[Group, _Counts](_Counts)
        self._unseen, self._room = list(by), _MOST_PUZZLES
        self._roster = Roster() if are_pupils else None

    @property
    def reasons(self) -> Counter[str]:
        return self._all.reasons

    def group_of(self, row: Row) -> Group | None:
        if not self._by:
            return None
        columns, cells = [_column(name, tuple(row)) for name in self._by], list[object]()
        for name, column in zip(self._by, columns, strict=True):
            cell = None if column is None else cell_at(row, column)
            if name in self._unseen and (column in row or cell is not None):
                self._unseen.remove(name)
            text = "" if cell is None else str(cell).strip()
            if self._roster and column and kind_of(column) == "name":
                classes = [row[n] for n in row if kind_of(n) == "class" and n not in columns]
                cells.append(self._roster.pupil(text, next(iter(classes), None)))
            else:
                cells.append(text)
        return tuple(cells)

    def count(self, group: Group | None, puzzle: Hashable, verdicts: list[Row]) -> None:
        for counts in (self._all,) if group is None else (self._all, self._groups[group]):
            samples, correct = known = counts.puzzles.get(puzzle, (0, 0))
            for verdict in verdicts:
                counts.reasons[verdict["reason"]] += 1
                samples, correct = samples + 1, correct + verdict["correct"]
            if puzzle and (known[0] or self._ks or self._room > 0):
                counts.puzzles[puzzle] = samples, correct
                self._room -= not known[0]
            else:
                counts.others[samples, correct] += 1

    def check_columns(self) -> None:
        if self._unseen and self._all.reasons:
            message = _("There is no column called {name}.")
            raise InputError(message.format(name=quoted(self._unseen[0])))

    def check_samples(self) -> None:
        for name, counts in [(None, self._all), *self._groups.items()] if self._ks else ():
            fewest = min((samples for samples, _correct in counts.puzzles.values()), default=0)
            if fewest < (k := max(self._ks)):
                message = _("pass@{k} needs {k} samples of each puzzle, and one has only {count}.")
                group = (
                    ""
                    if name is None
                    else _("It is in the group {name}.").format(name=quoted(_label(name)))
                )
                raise InputError(sentences(message.format(k=k, count=fewest), group))

    def report(self, *, estimates: bool = True) -> Report:
        groups = {
            _label(name): self._totals(counts, estimates) for name, counts in self._groups.items()
        }
        return self._totals(self._all, estimates) | ({"by": groups} if self._by or groups else {})

    def _totals(self, counts: _Counts, estimates: bool) -> Report:
        reasons, tallies = counts.reasons, Counter(counts.puzzles.values())
        report: Report = {"total": reasons.total(), "correct": reasons["correct"]}
        report["reasons"] = dict(reasons.most_common())
        if estimates:
            report["interval"] = interval(tallies + counts.others)
        if self._ks:
            report["pass_at"] = {str(k): pass_at(k, tallies) for k in self._ks}
            report["pass_at_interval"] = {str(k): interval(tallies, k) for k in self._ks}
        return report


def summary_of_class(marks: Marks, by: tuple[str, ...]) -> Summary:
    """By pupil, unless other columns are named."""
    by = tuple(_column_about(word, marks.marks[0]) for word in by)
    summary, names = Summary(by, are_pupils=True), marks.name_columns
    by_pupil = not by or [column_called(name, names) for name in by] == names
    for mark in marks.counted():
        group = summary.group_of(mark.row() | mark.answer.record.row) if by else None
        summary.count((mark.answer.pupil,) if by_pupil else group, None, [mark.verdict])
    summary.check_columns()
    return summary


def _column_about(word: str, mark: Mark) -> str:
    """A form's heading is a whole question, such as "1. Your name"."""
    own = mark.answer.record.row
    holding = [name for name in own if word.lower() in name.lower()]
    is_exact = column_called(word, [*own, *mark.row()])
    return holding[0] if len(holding) == 1 and not is_exact else word


_column = lru_cache(maxsize=256)(column_called)


def _label(group: Group) -> str:
    return " / ".join(map(str, group))
