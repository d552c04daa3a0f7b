"""The counts of an evaluation, and the estimates that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Hashable

from make24.engine.checking.verdict import Verdict
from make24.engine.model.errors import InputError, quoted
from make24.grading.totals import Group, Totals, label_of, totals_of
from make24.language import _, sentences
from make24.research.evaluation.estimates import Tally, interval, pass_at

# Past this many, unless pass@k needs them, further puzzles are not remembered from row to row.
_MOST_PUZZLES = 100_000


class _Counts:
    def __init__(self) -> None:
        self.reasons: Counter[str] = Counter()
        self.puzzles: dict[Hashable, Tally] = {}
        self.others: Counter[Tally] = Counter()


class Summary:
    """`ks` are those of pass@k."""

    def __init__(self, ks: tuple[int, ...]) -> None:
        self._ks, self._room = ks, _MOST_PUZZLES
        self._all, self._groups = _Counts(), defaultdict[Group, _Counts](_Counts)

    @property
    def reasons(self) -> Counter[str]:
        return self._all.reasons

    def count(self, group: Group | None, puzzle: Hashable, verdicts: list[Verdict]) -> None:
        for counts in (self._all,) if group is None else (self._all, self._groups[group]):
            samples, correct = known = counts.puzzles.get(puzzle, (0, 0))
            for verdict in verdicts:
                counts.reasons[verdict.reason] += 1
                samples, correct = samples + 1, correct + (verdict.reason == "correct")
            if puzzle and (known[0] or self._ks or self._room > 0):
                counts.puzzles[puzzle] = samples, correct
                self._room -= not known[0]
            else:
                counts.others[samples, correct] += 1

    def check_samples(self) -> None:
        for name, counts in [(None, self._all), *self._groups.items()] if self._ks else ():
            fewest = min((samples for samples, _correct in counts.puzzles.values()), default=0)
            if fewest < (k := max(self._ks)):
                message = _("pass@{k} needs {k} samples of each puzzle, and one has only {count}.")
                group = (
                    ""
                    if name is None
                    else _("It is in the group {name}.").format(name=quoted(label_of(name)))
                )
                raise InputError(sentences(message.format(k=k, count=fewest), group))

    def totals(self) -> Totals:
        return self._totals(self._all)

    def by_group(self) -> dict[str, Totals]:
        return {label_of(name): self._totals(counts) for name, counts in self._groups.items()}

    def _totals(self, counts: _Counts) -> Totals:
        totals, tallies = totals_of(counts.reasons), Counter(counts.puzzles.values())
        totals["interval"] = interval(tallies + counts.others)
        if self._ks:
            totals["pass_at"] = {str(k): pass_at(k, tallies) for k in self._ks}
            totals["pass_at_interval"] = {str(k): interval(tallies, k) for k in self._ks}
        return totals
