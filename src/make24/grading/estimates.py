"""What samples say of a model. Floats are used here, for they decide no verdict."""

from collections.abc import Collection
from math import comb, fsum, sqrt

_Z = 1.959963984540054  # for 95%

Tally = tuple[int, int]  # a puzzle's samples, and how many were correct


def pass_at(k: int, tallies: Collection[Tally]) -> float:
    """The chance that some of k samples is correct, without bias."""
    return fsum(1 - comb(n - correct, k) / comb(n, k) for n, correct in tallies) / len(tallies)


def interval(puzzles: dict[Tally, int]) -> list[float]:
    """Wilson's, for as many samples as these are worth: those of one puzzle tend to agree.

    `puzzles` counts those with each tally.
    """
    total = sum(n * count for (n, _correct), count in puzzles.items())
    if not total:
        return [0.0, 1.0]
    share = sum(correct * count for (_n, correct), count in puzzles.items()) / total
    spread = fsum((correct - share * n) ** 2 * count for (n, correct), count in puzzles.items())
    if 0 < share < 1:
        worth = min(total, share * (1 - share) * total**2 / spread) if spread else total
    else:
        worth = sum(puzzles.values())
    centre = (share + _Z**2 / (2 * worth)) / (1 + _Z**2 / worth)
    half = _Z * sqrt(share * (1 - share) / worth + _Z**2 / (4 * worth**2)) / (1 + _Z**2 / worth)
    return [round(max(centre - half, 0), 6), round(min(centre + half, 1), 6)]
