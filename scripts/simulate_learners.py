"""Prints the table of simulated learners in docs/learning.md, given beginner-times.csv.

A learner wins a hand with the chance 1 / (1 + e^(slope × hardness − skill)), takes no hints, and
gains a little skill with every hand. The slope and an adult's skill are fitted to that file.
"""

import csv
import random
import sys
from functools import cache
from math import exp
from statistics import mean, median

from make24.engine.analysis.beginners import hardness
from make24.engine.dealing.stages import STAGES
from make24.engine.model.budget import Budget
from make24.engine.model.randomness import SeededRandom
from make24.engine.notation.puzzles import read_puzzle
from make24.play.player.staircase import Path
from make24.play.round.state import Round

RUNS, MOST_HANDS = 200, 5000
TAPPER_RUNS, TAPPER_HANDS = 1000, 100
# Skill at the start, beside that of the adults in the file, and the gain from each hand.
LEARNERS = {"slow": (-0.5, 0.005), "middling": (0.5, 0.01), "quick": (1.5, 0.02)}
MILESTONES = (7, 13, len(STAGES))


@cache
def hardness_of(puzzle):
    return hardness(puzzle, Budget())


def chance(skill, slope, puzzle):
    return 1 / (1 + exp(slope * hardness_of(puzzle) - skill))


def fit(path):
    """Logistic regression, by gradient ascent."""
    with open(path, encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    tries = [(read_puzzle(row["hand"], 24, "classic"), int(row["solved"])) for row in rows]
    skill = slope = 0
    for _ in range(1000):
        errors = [(solved - chance(skill, slope, puzzle), puzzle) for puzzle, solved in tries]
        skill += mean(error for error, _puzzle in errors)
        slope -= mean(error * hardness_of(puzzle) for error, puzzle in errors)
    return skill, slope


def learn(skill, gain, slope, seed):
    """Her share of wins, and the hands that she had played at the end of each stage."""
    path, rng, luck = Path(), SeededRandom(seed), random.Random(seed)
    wins, ends = 0, {}
    for hands in range(1, MOST_HANDS):
        stage = STAGES[path.stage - 1]
        deal = path.deal(stage, rng)
        has_won = luck.random() < chance(skill + gain * hands, slope, deal.puzzle)
        wins += has_won
        if path.record(stage, deal.stage, "clean" if has_won else "missed"):
            ends[stage.number] = hands
        if len(ends) == len(STAGES):
            break
    return wins / hands, ends


def tap_at_random(puzzle, luck):
    """Whether legal taps, with no look at the numbers, win at the first try."""
    state, signs = Round(puzzle), sorted(puzzle.rules.symbols)
    while len(state.table) > 1:
        first, second = luck.sample(range(len(state.table)), 2)
        state = state.play((first, luck.choice(signs), second), Budget())
    return state.outcome == "won"


def tapper_gets_through(seed):
    """Stages 2 to 4, if a wrong finish costs her no more than it must."""
    path, rng, luck = Path(stage=2), SeededRandom(seed), random.Random(seed)
    for _ in range(TAPPER_HANDS):
        stage = STAGES[path.stage - 1]
        deal = path.deal(stage, rng)
        path.record(stage, deal.stage, "clean" if tap_at_random(deal.puzzle, luck) else "slipped")
        if path.stage > 4:
            return True
    return False


def main():
    through = sum(map(tapper_gets_through, range(TAPPER_RUNS)))
    print(f"A random tapper gets through stages 2 to 4 in {through} of {TAPPER_RUNS} runs.")
    adult, slope = fit(sys.argv[1])
    print(f"An adult's skill is {adult:.2f}, and the slope is {slope:.2f}.")
    for name, (lead, gain) in LEARNERS.items():
        runs = [learn(adult + lead, gain, slope, seed) for seed in range(RUNS)]
        hands = [median(ends[number] for _share, ends in runs) for number in MILESTONES]
        cells = [name, f"{lead:+}", gain, f"{mean(share for share, _ends in runs):.0%}"]
        print("|", " | ".join(map(str, [*cells, *map(round, hands)])), "|")


if __name__ == "__main__":
    main()
