"""Coming back day after day. One missed day in seven does not end a run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from make24.play.round.fields import is_pair

_WEEK, _MOST_STRETCHES, _LONGEST_STRETCH = 7, 200, 20_000


class Run(NamedTuple):
    length: int
    best: int


@dataclass
class Calendar:
    """The days that counted. One that is still to come changes nothing until then."""

    stretches: list[Any] = field(default_factory=list)  # [the first day's ordinal, how many days]
    best_run: int = 0  # so that it outlasts its days

    def mend(self) -> None:
        pairs = filter(is_pair, self.stretches)
        self.stretches = [each for each in pairs if each[1] <= _LONGEST_STRETCH][-_MOST_STRETCHES:]

    def ordinals(self) -> set[int]:
        return {first + day for first, length in self.stretches for day in range(length)}

    def add(self, ordinals: Iterable[int], today: date) -> None:
        stretches: list[list[int]] = []
        for day in sorted(self.ordinals().union(ordinals)):
            if stretches and sum(stretches[-1]) == day:
                stretches[-1][1] += 1
            else:
                stretches.append([day, 1])
        self.stretches = stretches
        self.best_run = self.run_on(today).best
        self.mend()

    def run_on(self, today: date) -> Run:
        """It counts the days that she played. This day may still be to come."""
        now, counted = today.toordinal(), self.ordinals()
        length, best, last, excused = 0, self.best_run, 0, 0
        for day in sorted({each for each in counted if each < now} | {now}):
            if day - last == 2 and day - 1 - excused >= _WEEK:
                excused = day - 1
            elif day - last > 1:
                length = excused = 0
            length += day in counted
            best, last = max(best, length), day
        return Run(length, best)
