"""Writes the level of each classic hand, after a change to the difficulty model."""

import textwrap
from itertools import combinations_with_replacement
from pathlib import Path

import make24

if __name__ == "__main__":
    ratings = map(make24.difficulty, combinations_with_replacement(range(1, 14), 4))
    digits = "".join(str(rating.level if rating else 0) for rating in ratings)
    path = Path(__file__).parent.parent / "src/make24/engine/analysis/levels.txt"
    path.write_text(textwrap.fill(digits, 91) + "\n", encoding="ascii")
