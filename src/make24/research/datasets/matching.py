"""Mixing in impossible puzzles so that neither the target nor the cards' sum gives them away.

Puzzles fall into cells by their size, target and sum. A solvable one is kept only if its cell has
impossible ones to spare, and each cell then gives those in proportion.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice

from make24.engine.dealing.dataset_sampler import Drawn
from make24.engine.model.randomness import SeededRandom
from make24.research.datasets.supply import Supply, check_size, ran_dry

Cell = tuple[int, int, int]

_BLOCK = 4000
# By hand size: impossible puzzles drawn to match one solvable, before that is passed over.
_EFFORT = {4: 20, 5: 8}
_MOST_PASSED = 2000  # in a row
_MOST_WAITING, _MOST_IN_A_CELL = 200_000, 100


def _cell(drawn: Drawn) -> Cell:
    return len(drawn.nums), _band(drawn.target), _band(sum(drawn.nums))


def _band(number: int) -> int:
    """Each is about 9% wide. No logarithm is taken, so that every platform agrees."""
    return int(number**8).bit_length() * (-1 if number < 0 else 1)


class Matcher:
    def __init__(
        self, solvable: list[Supply], impossible: list[Supply], seed: str,
        say: Callable[[str], None],
    ) -> None:  # fmt: skip
        self._say, self._taken = say, Counter[Supply]()
        self.unmatched = 0
        self._solvable, self._impossible = solvable, impossible
        self._turns = deque(zip(solvable, impossible, strict=True))
        self._rng = SeededRandom(f"{seed} mixing")
        self._waiting: defaultdict[Cell, deque[Drawn]] = defaultdict(deque)
        self._passed: deque[Drawn] = deque(maxlen=_MOST_WAITING)
        self._held = 0

    def mixed(self, solvable: int, impossible: int) -> Iterator[Drawn]:
        """Exactly so many of each, in random places."""
        check_size(self._solvable, solvable)
        check_size(self._impossible, impossible)
        ratio, given = Fraction(impossible, solvable), 0
        size = max(_BLOCK * solvable // (solvable + impossible), 1)
        for start in range(0, solvable, size):
            kept: Counter[Cell] = Counter()
            block = []
            for number in range(start, min(start + size, solvable)):
                if (drawn := self._matched(kept, ratio) or self._any_solvable()) is None:
                    raise ran_dry(self._solvable, solvable, number)
                block.append(drawn)
            # To take at even intervals from the sorted cells leaves little to chance.
            cells, due = sorted(map(_cell, block)), int((start + len(block)) * ratio) - given
            for turn in range(due):
                if (twin := self._nearest(cells[(2 * turn + 1) * len(cells) // (2 * due)])) is None:
                    raise ran_dry(self._impossible, impossible, given + turn)
                block.append(twin)
            given += due
            yield from self._rng.shuffled(block)

    def _matched(self, kept: Counter[Cell], ratio: Fraction) -> Drawn | None:
        """From each hand size in turn."""
        while self._turns:
            solvable, impossible = self._turns[0]
            effort = _EFFORT.get(max(solvable.sampler.hands.size, 4), 2) * (int(ratio) + 1)
            for drawn in islice(solvable.puzzles, _MOST_PASSED):
                cell = _cell(drawn)
                needed = -(-(kept[cell] + 1) * ratio.numerator // ratio.denominator)
                for _draw in range(effort):
                    if len(self._waiting[cell]) >= needed or not self._draw(impossible, cell):
                        break
                if len(self._waiting[cell]) >= needed:
                    kept[cell] += 1
                    self._taken[solvable] += 1
                    self._turns.rotate(-1)
                    return drawn
                self._passed.append(drawn)
            self._turns.popleft()
            if self._turns:
                self._say(solvable.ran_out(self._taken[solvable]))
        return None

    def _draw(self, impossible: Supply, wanted: Cell) -> bool:
        if drawn := next(impossible.puzzles, None):
            waiting = self._waiting[cell := _cell(drawn)]
            if self._held < _MOST_WAITING or len(waiting) < _MOST_IN_A_CELL or cell == wanted:
                waiting.append(drawn)
                self._held += 1
        return drawn is not None

    def _any_solvable(self) -> Drawn | None:
        self.unmatched += 1
        if self._passed:
            return self._passed.popleft()
        return next((drawn for supply in self._solvable for drawn in supply.puzzles), None)

    def _nearest(self, cell: Cell) -> Drawn | None:
        if not self._waiting[cell]:
            for supply in self._impossible:
                self._draw(supply, cell)
            stocked = [other for other, waiting in self._waiting.items() if waiting]
            if not stocked:
                return None
            wanted = cell
            cell = min(
                stocked, key=lambda other: [abs(a - b) for a, b in zip(other, wanted, strict=True)]
            )
        self._held -= 1
        return self._waiting[cell].popleft()
