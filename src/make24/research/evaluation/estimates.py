"""What samples say of a model. Floats are used here, for they decide no verdict."""

from collections.abc import Mapping
from math import comb, fsum, sqrt

_Z = 1.959963984540054  # for 95%

Tally = tuple[int, int]  # a puzzle's samples, and how many were correct


def pass_at(k: int, puzzles: Mapping[Tally, int]) -> float:
    """The chance that some of k samples is correct, without bias."""
    return fsum(_passes(k, tally) * count for tally, count in puzzles.items()) / sum(
        puzzles.values()
    )


def difference(shared: Mapping[tuple[Tally, Tally], int]) -> tuple[float, list[float]]:
    """Of two groups' accuracies on the puzzles that they share, with its interval.

    Each puzzle is one observation. One that each group wins outright is added to the interval, as
    in Bonett and Price's, which would otherwise be too narrow where the groups seldom differ.
    """
    observed = [(_passes(1, a) - _passes(1, b), count) for (a, b), count in shared.items()]
    size, whole = sum(shared.values()), fsum(gap * count for gap, count in observed)
    centre = whole / (size + 2)
    spread = fsum((gap - centre) ** 2 * count for gap, count in [*observed, (-1, 1), (1, 1)])
    half = _Z * sqrt(spread / (size + 1) / (size + 2))
    return whole / size, [round(max(centre - half, -1), 6), round(min(centre + half, 1), 6)]


def _passes(k: int, tally: Tally) -> float:
    samples, correct = tally
    draws = comb(samples, k)
    return (draws - comb(samples - correct, k)) / draws


def interval(puzzles: Mapping[Tally, int], k: int = 1) -> list[float]:
    """Of pass@k, which for k = 1 is the accuracy. `puzzles` counts those with each tally.

    Samples of one puzzle tend to agree, so each puzzle is one observation.
    """
    observed = [(_passes(k, tally), count) for tally, count in puzzles.items()]
    size = sum(count for _share, count in observed)
    if not size:
        return [0.0, 1.0]
    padded = [*observed, (0, _Z**2 / 2), (1, _Z**2 / 2)]
    centre = fsum(share * count for share, count in padded) / (size + _Z**2)
    if all(samples <= 1 for samples, _correct in puzzles):  # Wilson's
        mean = fsum(share * count for share, count in observed) / size
        spread = size * mean * (1 - mean) + _Z**2 / 4
    else:
        spread = fsum((share - centre) ** 2 * count for share, count in padded)
    half = _Z * sqrt(spread) / (size + _Z**2)
    return [round(max(centre - half, 0), 6), round(min(centre + half, 1), 6)]
