"""Random choices that a seed fixes on every platform and Python version.

The `random` module promises that only for `random()`, so this is SplitMix64 on integers.
"""

import os
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from math import isqrt
from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1
_MIXING_PRIME = (1 << 127) - 1
_MOST_REMEMBERED = 1 << 14


def hash64(text: str) -> int:
    """64 well-mixed bits that depend on the text alone."""
    return int.from_bytes(blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest())


def fresh_seed() -> int:
    """A seed that is short enough to copy by hand."""
    return int.from_bytes(os.urandom(8)) % 1_000_000_000


class SeededRandom:
    def __init__(self, seed: int | str) -> None:
        self._state = hash64(str(seed))

    def below(self, bound: int) -> int:
        """A number from 0 to bound - 1, for a bound far below 2**64."""
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return (bits ^ bits >> 31) % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        # The first swaps of a shuffle, with no copy of a deck that may be huge.
        moved: dict[int, int] = {}
        for index in range(count):
            other = index + self.below(len(items) - index)
            moved[index], moved[other] = moved.get(other, other), moved.get(index, index)
        return [items[moved[index]] for index in range(count)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))


class _Round(dict[int, int]):
    """One round of a shuffle, which remembers what it makes of the smaller numbers."""

    def __init__(self, key: int) -> None:
        self._key = key

    def __missing__(self, number: int) -> int:
        mixed = (number + self._key) ** 3 % _MIXING_PRIME
        if number < _MOST_REMEMBERED:
            self[number] = mixed
        return mixed


class Shuffle:
    """The numbers below `size` in a seeded order, with no list of them: a Feistel network."""

    def __init__(self, size: int, seed: int | str) -> None:
        self.size = size
        self._side = isqrt(size) + 1
        self._rounds = [_Round(hash64(f"{seed} {turn}") ** 2) for turn in range(4)]

    def __getitem__(self, index: int) -> int:
        if not 0 <= index < self.size:
            raise IndexError(index)
        side = self._side
        while True:
            left, right = divmod(index, side)
            for mixed in self._rounds:
                left, right = right, (left + mixed[right]) % side
            # The network shuffles a square. Going round again steps over the excess.
            if (index := left * side + right) < self.size:
                return index

    def __iter__(self) -> Iterator[int]:
        return (self[index] for index in range(self.size))
