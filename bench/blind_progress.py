"""What `progress` pays a formula that knows only the cards' places, for four to seven cards.

There are too many formulas to try them all, so a local search finds one on some hands, in floats.
It is then measured on other hands, with `make24.progress` itself.
"""

import random
from itertools import permutations
from statistics import mean

import numpy as np
from harness import heading, row

import make24

SIGNS = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide}
HANDS, RESTARTS, CHANGES = 680, 25, 500


def results(a, b):
    return np.array([a + b, a - b, b - a, a * b, a / b, b / a])


def can_win(table):
    """For each hand, whether its one to three numbers make 24."""
    if len(table) == 1:
        return abs(table[0] - 24) < 1e-9
    if len(table) == 2:
        return can_win([results(*table)]).any(axis=0)
    a, b, c = table
    ways = [can_win([results(x, y), z]) for x, y, z in ((a, b, c), (a, c, b), (b, c, a))]
    return np.concatenate(ways).any(axis=0)


def taken(steps, table, join):
    """The table after each step. A step is two places and a sign."""
    for first, second, sign in steps:
        rest = [each for place, each in enumerate(table) if place not in (first, second)]
        table = [*rest, join(table[first], sign, table[second])]
        yield table


def estimate(steps, cards):
    tables = list(taken(steps, cards, lambda a, sign, b: SIGNS[sign](a, b)))
    return sum(can_win(table).mean() for table in tables[-3:])


def best_formula(hands, rng):
    cards, size = list(np.array(hands, float).T), len(hands[0])
    choices = [
        [(*places, sign) for places in permutations(range(left), 2) for sign in SIGNS]
        for left in range(size, 1, -1)
    ]
    found = []
    for _restart in range(RESTARTS):
        steps, score = [rng.choice(each) for each in choices], 0
        for _change in range(CHANGES):
            changed = list(steps)
            for place in rng.sample(range(size - 1), rng.choice([1, 1, 2])):
                changed[place] = rng.choice(choices[place])
            if (own := estimate(changed, cards)) >= score:
                steps, score = changed, own
        found.append((score, steps))
    places = [f"{{{place}}}" for place in range(size)]
    *_earlier, [formula] = taken(max(found)[1], places, "({} {} {})".format)
    return formula


def paid(formula, hands):
    return mean(make24.progress(formula.format(*hand), hand) for hand in hands)


def main():
    heading("cards", "adding them up", "best found, as dealt", "best found, in rising order")
    for size in range(4, 8):
        dealt = [each["nums"] for each in make24.generate(2 * HANDS, 1, cards=size)]
        figures = [paid("+".join(f"{{{place}}}" for place in range(size)), dealt[HANDS:])]
        for hands in (dealt, list(map(sorted, dealt))):
            with np.errstate(all="ignore"):
                formula = best_formula(hands[:HANDS], random.Random(size))
            figures.append(paid(formula, hands[HANDS:]))
        row(size, *(f"{figure:.2f}" for figure in figures))
