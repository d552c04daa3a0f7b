"""The counts of an evaluation, and the estimates that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypedDict

from make24.engine.checking.verdict import Verdict
from make24.engine.model.errors import InputError, quoted
from make24.grading.replies.verdicts import BAD_ROW, ERROR
from make24.grading.totals import Group, Totals, label_of, totals_of
from make24.language import _, sentences
from make24.research.evaluation.estimates import Tally, difference, interval, pass_at
from make24.research.evaluation.tallies import Part, Tallies, add_tallies

MOST_COMPARED = 10
NOT_GRADED = (BAD_ROW, ERROR)


class Difference(TypedDict):
    a: str
    b: str
    puzzles: int
    difference: float
    interval: list[float]


@dataclass
class _Counts:
    reasons: Counter[str] = field(default_factory=Counter)
    truncated: int = 0
    puzzles: Counter[Tally] = field(default_factory=Counter)  # how many have each tally


class Summary:
    """`ks` are those of pass@k. Count every row, then `finish`, then read the totals."""

    def __init__(self, ks: tuple[int, ...]) -> None:
        self._ks, self._tallies = ks, Tallies()
        self._groups = defaultdict[Group, _Counts](_Counts)
        self._all: Counter[Tally] = Counter()
        self._shared = defaultdict[tuple[Group, Group], Counter[tuple[Tally, Tally]]](Counter)

    @property
    def groups(self) -> list[Group]:
        return list(self._groups)

    def reasons(self) -> Counter[str]:
        return sum((counts.reasons for counts in self._groups.values()), Counter[str]())

    def count(self, group: Group, puzzle: Hashable, verdicts: list[Verdict], cut: int) -> None:
        counts = self._groups[group]
        reasons, samples, correct = counts.reasons, 0, 0
        for verdict in verdicts:
            reason = verdict.reason
            reasons[reason] += 1
            samples += reason not in NOT_GRADED
            correct += reason == "correct"
        if samples:
            counts.truncated += cut
            self._tallies.add(group, puzzle, samples, correct)

    def count_ungraded(self, group: Group, reasons: Counter[str]) -> None:
        self._groups[group].reasons += reasons

    def finish(self, names: dict[Group, Group]) -> None:
        """Groups that get the same name become one."""
        counted, self._groups = self._groups, defaultdict(_Counts)
        for group, counts in counted.items():
            self._groups[names[group]].reasons += counts.reasons
            self._groups[names[group]].truncated += counts.truncated
        graded = [
            name for name, counts in self._groups.items() if totals_of(counts.reasons)["total"]
        ]
        pairs = list(combinations(graded, 2)) if len(graded) <= MOST_COMPARED else []
        for held in self._tallies.parts():
            part, pooled = Part(dict), dict[Hashable, Tally]()
            for group, own in held.items():
                add_tallies(part[names[group]], own)
            for group, own in part.items():
                self._groups[group].puzzles.update(own.values())
                add_tallies(pooled, own)
            self._all.update(pooled.values())
            for a, b in pairs:
                shared = part[a].keys() & part[b].keys()
                self._shared[a, b].update((part[a][each], part[b][each]) for each in shared)
        for name, counts in self._groups.items() if self._ks else ():
            self._check_samples(counts.puzzles, name)

    def _check_samples(self, puzzles: Iterable[Tally], group: Group) -> None:
        k = max(self._ks)
        if (fewest := min((samples for samples, _correct in puzzles), default=k)) < k:
            message = _("pass@{k} needs {k} samples of each puzzle, and one has only {count}.")
            place = _("It is in the group {name}.").format(name=quoted(label_of(group)))
            failed = _("Requests that failed are no samples.")
            raise InputError(
                sentences(
                    message.format(k=k, count=fewest),
                    place if len(self._groups) > 1 else "",
                    failed if self._groups[group].reasons[ERROR] else "",
                )
            )

    def totals(self) -> Totals:
        cut = sum(counts.truncated for counts in self._groups.values())
        return self._totals(_Counts(self.reasons(), cut, self._all))

    def group_totals(self, group: Group) -> Totals:
        return self._totals(self._groups[group])

    def differences(self) -> list[Difference]:
        found = []
        for (a, b), shared in self._shared.items():
            if shared:
                gap, ends = difference(shared)
                found.append(
                    Difference(
                        a=label_of(a),
                        b=label_of(b),
                        puzzles=shared.total(),
                        difference=gap,
                        interval=ends,
                    )
                )
        return found

    def _totals(self, counts: _Counts) -> Totals:
        totals, puzzles = totals_of(counts.reasons), counts.puzzles
        totals["errors"], totals["truncated"] = counts.reasons[ERROR], counts.truncated
        totals["puzzles"] = puzzles.total()
        totals["accuracy"] = pass_at(1, puzzles) if puzzles else None
        totals["interval"] = interval(puzzles)
        if self._ks and puzzles:
            totals["pass_at"] = {str(k): pass_at(k, puzzles) for k in self._ks}
            totals["pass_at_interval"] = {str(k): interval(puzzles, k) for k in self._ks}
        return totals
