"""Taking the wanted number of puzzles from the urns, or saying that there are too few."""

from collections import deque
from collections.abc import Iterator
from itertools import tee

from make24.dataset.urns import Drawn, Urn
from make24.files.workers import Workers
from make24.model.dice import Dice
from make24.model.errors import InputError

# By hand size: draws in a chunk, and draws in a row that find nothing before an urn is given up.
_CHUNK = {4: 2000, 5: 1000, 6: 200, 7: 50, 8: 10}
_PATIENCE = {4: 500_000, 5: 200_000, 6: 20_000, 7: 2000, 8: 500}
_MOST_CELLS = 1 << 24
_QUICK_TO_COUNT = 50_000
_ENOUGH_TO_ESTIMATE = 20_000


class _Supply:
    """The puzzles of one urn. Its chunks do not depend on the workers, so neither does its end."""

    def __init__(self, urn: Urn, workers: Workers) -> None:
        self.urn = urn
        self.size = urn.hands.count * len(urn.targets)
        self.gave_up = False
        self._sampled = self._weight = 0
        self.puzzles = self._puzzles(workers)

    def estimate(self) -> int:
        """How many puzzles there are, judging from the hands that have come up."""
        return self._weight * self.urn.hands.count // max(self._sampled, 1)

    def _chunks(self) -> Iterator[range]:
        most = _CHUNK.get(max(self.urn.hands.size, 4), 1)
        if self.urn.lists_targets:
            most = min(most, _MOST_CELLS // len(self.urn.targets))
        start = 0
        while start < self.size:
            # They start small, so that a few puzzles come at once.
            stop = min(start + min(max(start, 16), most), self.size)
            yield range(start, stop)
            start = stop

    def _puzzles(self, workers: Workers) -> Iterator[Drawn]:
        hands, (sent, chunks) = self.urn.hands, tee(self._chunks())
        deepest = barren = 0
        for chunk, haul in zip(chunks, workers.map(self.urn, sent), strict=True):
            if chunk.start < hands.count:
                self._sampled, self._weight = chunk.stop, self._weight + haul.weight
            yield from haul.puzzles
            deepest = max(deepest, haul.deepest)
            if chunk.stop >= hands.count * max(deepest, 1):
                return
            barren = 0 if haul.puzzles else barren + len(chunk)
            if barren > _PATIENCE.get(max(hands.size, 4), 100):
                self.gave_up = True
                return


def taken(urns: list[Urn], count: int, workers: Workers) -> Iterator[Drawn]:
    """From each urn in turn, for as long as it lasts."""
    supplies = [_Supply(urn, workers) for urn in urns]
    kind = "solvable" if urns[0].solvable else "impossible"

    def too_few(amount: str) -> InputError:
        return InputError(f"{count:,} {kind} puzzles were asked for, but {amount}.")

    if _QUICK_TO_COUNT < (most := sum(supply.size for supply in supplies)) < count:
        raise too_few(f"at most {most:,} exist")
    turns = deque(supplies)
    for given in range(count):
        while turns and (drawn := next(turns[0].puzzles, None)) is None:
            turns.popleft()
        if drawn is None:
            if any(supply.gave_up for supply in supplies):
                raise too_few(
                    f"after {given:,} no more were found: they are too rare, if any exist"
                )
            raise too_few(f"only {given} exist")
        yield drawn
        turns.rotate(-1)
        # To run dry could take days. The margin is far beyond this sample's error.
        if given == _ENOUGH_TO_ESTIMATE:
            estimate = sum(supply.estimate() for supply in supplies)
            if count > 2 * max(estimate, given):
                raise too_few(f"only about {estimate:,} exist, by a sample")


def mixed(
    solvable: Iterator[Drawn],
    impossible: Iterator[Drawn],
    count: int,
    without_solution: int,
    seed: str,
) -> Iterator[Drawn]:
    """Exactly that many impossible puzzles, in random places."""
    dice = Dice(f"{seed} mixing")
    for left in range(count, 0, -1):
        if without_solution and dice.below(left) < without_solution:
            without_solution -= 1
            yield next(impossible)
        else:
            yield next(solvable)
