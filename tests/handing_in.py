"""Hand-ins for tests."""

import make24
from make24.play.sets.attempts import Attempt, Entry
from make24.play.sets.puzzle_set import read_set

WEEK_1 = "hands=1+2+3+4,6+6+6+6&title=Week+1"
WEEK_2 = "hands=3+3+8+8,4+4+1+1,2+4+8+10&title=Week+2"


def hand_in(name, right, link=WEEK_1, hints=0):
    """The address of one in which the first `right` hands are solved."""
    puzzles, entries = read_set(link), []
    for place, puzzle in enumerate(puzzles.puzzles):
        solution = make24.solve(list(puzzle.numbers), target=puzzle.target)
        moves = [str(solution or "no solution")] if place < right else []
        entries.append(Entry(moves=moves, hints=hints, tenths=50))
    return f"https://example.org/24/#result?{Attempt(puzzles, name, entries).link}"
