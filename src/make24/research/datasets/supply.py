"""Taking the wanted number of puzzles from the samplers, or saying that there are too few."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import tee

from make24.engine.dealing.dataset_sampler import Drawn, Sampler
from make24.engine.dealing.filters import Exclusions
from make24.engine.model.batches import Mapper
from make24.engine.model.errors import InputError
from make24.research.datasets.held_out import HeldOut

# By hand size: draws in a batch, and fruitless draws in a row before giving up.
_CHUNK = {4: 2000, 5: 1000, 6: 200, 7: 50, 8: 10}
_PATIENCE = {4: 500_000, 5: 200_000, 6: 20_000, 7: 2000, 8: 500}
_MOST_CELLS = 1 << 24
_QUICK_TO_COUNT = 50_000
_ENOUGH_TO_ESTIMATE = 20_000


class Supply:
    """The puzzles of one sampler. Its batches, and so its end, do not depend on the workers."""

    def __init__(
        self, sampler: Sampler, run: Mapper, excluded: Exclusions, held_out: HeldOut
    ) -> None:
        self.sampler, self._excluded, self._held_out = sampler, excluded, held_out
        self.size = sampler.hands.count * len(sampler.targets)
        self.gave_up = False
        self._sampled = self._weight = 0
        self.puzzles = self._puzzles(run)

    def estimate(self) -> int:
        """How many puzzles there are, judging from the hands that have come up."""
        return self._weight * self.sampler.hands.count // max(self._sampled, 1)

    def _chunks(self) -> Iterator[range]:
        most = _CHUNK.get(max(self.sampler.hands.size, 4), 1)
        if self.sampler.lists_targets:
            most = min(most, _MOST_CELLS // len(self.sampler.targets))
        start = 0
        while start < self.size:
            # They start small, so that a few puzzles come at once.
            stop = min(start + min(max(start, 16), most), self.size)
            yield range(start, stop)
            start = stop

    def _allowed(self, puzzles: Iterable[Drawn]) -> Iterable[Drawn]:
        if self._excluded:
            puzzles = (p for p in puzzles if not self._excluded.has(p.nums, p.target))
        if self._held_out:
            rules = self.sampler.rules
            puzzles = filter(None, (self._held_out.with_clean_solution(p, rules) for p in puzzles))
        return puzzles

    def ran_out(self, given: int) -> str:
        """For a size that can take no more turns."""
        size = self.sampler.hands.size
        return (
            f"Hands of {size} cards ran out after {given:,} puzzles, so the other sizes get more."
        )

    def _puzzles(self, run: Mapper) -> Iterator[Drawn]:
        hands, (sent, chunks) = self.sampler.hands, tee(self._chunks())
        deepest = fruitless = 0
        for chunk, sample in zip(chunks, run(self.sampler, sent), strict=True):
            if chunk.start < hands.count:
                self._sampled, self._weight = chunk.stop, self._weight + sample.weight
            yield from self._allowed(sample.puzzles)
            deepest = max(deepest, sample.deepest)
            if chunk.stop >= hands.count * max(deepest, 1):
                return
            fruitless = 0 if sample.puzzles else fruitless + len(chunk)
            if fruitless > _PATIENCE.get(max(hands.size, 4), 100):
                self.gave_up = True
                return


def too_few(supplies: list[Supply], count: int, amount: str) -> InputError:
    kind = "solvable" if supplies[0].sampler.wanted.solvable else "impossible"
    return InputError(f"{count:,} {kind} puzzles were asked for, but {amount}.")


def ran_dry(supplies: list[Supply], count: int, given: int) -> InputError:
    if any(supply.gave_up for supply in supplies):
        return too_few(
            supplies, count, f"after {given:,} no more were found: they are too rare, if any exist"
        )
    return too_few(supplies, count, f"only {given} exist")


def check_size(supplies: list[Supply], count: int) -> None:
    if _QUICK_TO_COUNT < (most := sum(supply.size for supply in supplies)) < count:
        raise too_few(supplies, count, f"at most {most:,} exist")


def take_evenly(supplies: list[Supply], count: int, say: Callable[[str], None]) -> Iterator[Drawn]:
    """From each in turn, for as long as it lasts."""
    check_size(supplies, count)
    turns, taken = deque(supplies), Counter[Supply]()
    dry = []
    for given in range(count):
        while turns and (drawn := next(turns[0].puzzles, None)) is None:
            dry.append(turns.popleft())
        if drawn is None:
            raise ran_dry(supplies, count, given)
        yield drawn
        taken[turns[0]] += 1
        turns.rotate(-1)
        # To run dry could take days. The margin is far beyond this sample's error.
        if given == _ENOUGH_TO_ESTIMATE:
            estimate = sum(supply.estimate() for supply in supplies)
            if count > 2 * max(estimate, given):
                raise too_few(supplies, count, f"only about {estimate:,} exist, by a sample")
    for supply in dry:
        say(supply.ran_out(taken[supply]))
