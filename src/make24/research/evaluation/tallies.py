"""Each group's tally for each puzzle. However many there are, few are in memory at once."""

import pickle
from collections import defaultdict
from collections.abc import Hashable, Iterator
from tempfile import TemporaryFile
from typing import IO

from make24.grading.totals import Group
from make24.research.evaluation.estimates import Tally

_MOST_HELD, _PARTS = 50_000, 64

Part = defaultdict[Group, dict[Hashable, Tally]]


class Tallies:
    def __init__(self) -> None:
        self._held, self._size = Part(dict), 0
        self._file: IO[bytes] | None = None
        self._places: list[list[int]] = [[] for _part in range(_PARTS)]  # in the file

    def add(self, group: Group, puzzle: Hashable, samples: int, correct: int) -> None:
        own = self._held[group]
        if known := own.get(puzzle):
            own[puzzle] = known[0] + samples, known[1] + correct
            return
        own[puzzle] = samples, correct
        self._size += 1
        if self._size > _MOST_HELD:
            self._set_aside()

    def _set_aside(self) -> IO[bytes]:
        self._file = file = self._file or TemporaryFile()  # noqa: SIM115
        parts = [Part(dict) for _part in range(_PARTS)]
        for group, own in self._held.items():
            for puzzle, tally in own.items():
                parts[hash(puzzle) % _PARTS][group][puzzle] = tally
        for part, places in zip(parts, self._places, strict=True):
            places.append(file.tell())
            pickle.dump(part, file)
        self._held, self._size = Part(dict), 0
        return file

    def parts(self) -> Iterator[Part]:
        """Once, at the end. All that is known of a puzzle is in one part."""
        if self._file is None:
            yield self._held
            return
        with self._set_aside() as file:
            for places in self._places:
                part = Part(dict)
                for place in places:
                    file.seek(place)
                    for group, own in pickle.load(file).items():
                        add_tallies(part[group], own)
                yield part


def add_tallies(known: dict[Hashable, Tally], more: dict[Hashable, Tally]) -> None:
    both = {
        puzzle: (known[puzzle][0] + more[puzzle][0], known[puzzle][1] + more[puzzle][1])
        for puzzle in known.keys() & more.keys()
    }
    known.update(more)
    known.update(both)
