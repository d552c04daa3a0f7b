"""Ratings and worksheets."""

from itertools import combinations_with_replacement
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness import duration, heading, measure, row, run_make24

import make24


def main():
    heading("workload", "make24")
    hands = [hand for hand in combinations_with_replacement(range(1, 14), 4) if make24.solve(hand)]
    total = measure(lambda: [make24.difficulty(hand) for hand in hands], all, 1)
    row("`make24.difficulty`, mean of the 1,362 solvable hands", duration(total / len(hands)))
    with TemporaryDirectory() as folder:
        for count in (20, 200):
            sheet = Path(folder, f"{count}.pdf")
            runs = [
                run_make24("worksheet", "-o", sheet, "--count", count, "--seed", n)
                for n in range(3)
            ]
            assert sheet.read_bytes().startswith(b"%PDF")
            wall = median(seconds for _, seconds, _ in runs)
            row(
                f"a worksheet of {count} hands with its key, whole process, wall time",
                duration(wall),
            )
