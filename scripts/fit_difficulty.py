"""Fits the difficulty model to players' times, and writes its weights, cut points and plot.

Usage: python scripts/fit_difficulty.py human-times.csv
The file has the columns `hand` and `seconds`. This needs the `bench` extra and an editable install.
"""

import csv
import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from math import comb, prod
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.stats import spearmanr

from make24.analysis import difficulty, features
from make24.game.dealing import deals
from make24.model.decks import draws
from make24.model.presets import PRESETS
from make24.model.puzzle import Puzzle
from make24.notation.puzzles import read_puzzle
from make24.search import Budget, find, solution_graph

ROOT = Path(__file__).parent.parent
FOLDS = 10
STEP_RIDGE, HAND_RIDGE = 0.04, 1.0
OUTLIER = 0.25  # larger errors in log time count linearly, not squared
SAMPLED_DEALS = 1000


def paths(node, target, last=True):
    """Each tree of a node: its kind, and the summed features of its steps."""
    if not node.ways:
        yield features.CARD, []
    for symbol, left, right in node.ways:
        if last:
            own = list(features.last_step_features(symbol, left.value, right.value, target))
        else:
            own = list(features.step_features(symbol, left.value, right.value, node.value, target))
        for left_kind, before in paths(left, target, False):
            for right_kind, beside in paths(right, target, False):
                link = features.link_features(symbol, left_kind, right_kind, last=last)
                yield symbol, [*own, *link, *before, *beside]


def matrix(rows):
    names = sorted({name for row in rows for name, _ in row})
    column = {name: index for index, name in enumerate(names)}
    cells = [(float(amount), i, column[name]) for i, row in enumerate(rows) for name, amount in row]
    amounts, *places = zip(*cells, strict=True)
    return names, csr_array((amounts, tuple(places)))


class Model:
    """log(seconds - reading) = intercept + hand features - slope × log Σ exp(path features)."""

    def __init__(self, puzzles):
        found = [
            (index, path)
            for index, puzzle in enumerate(puzzles)
            for root in solution_graph(puzzle, Budget())
            for _, path in paths(root, puzzle.target)
        ]
        self.owner = np.array([index for index, _ in found])
        step_names, self.steps = matrix([path for _, path in found])
        hand_names, self.hands = matrix([list(features.hand_features(p)) for p in puzzles])
        self.names, self.split = step_names + hand_names, len(step_names)
        self.ridge = np.array(
            [STEP_RIDGE] * len(step_names) + [HAND_RIDGE] * len(hand_names) + [0, 0]
        )

    def predict(self, parameters):
        weights = np.exp(self.steps @ parameters[: self.split])
        ease = np.bincount(self.owner, weights)
        slope, intercept = parameters[-2:]
        guess = intercept - slope * np.log(ease) + self.hands @ parameters[self.split : -2]
        return guess, weights / ease[self.owner], np.log(ease)

    def fit(self, observed, used):
        def loss(parameters):
            guess, shares, log_ease = self.predict(parameters)
            error = (guess - observed) * used
            soft = np.sqrt(1 + (error / OUTLIER) ** 2)
            pull = error / soft
            by_step = -parameters[-2] * (self.steps.T @ (pull[self.owner] * shares))
            gradient = np.r_[by_step, self.hands.T @ pull, -pull @ log_ease, pull.sum()]
            penalty = self.ridge * parameters
            return OUTLIER**2 * (soft - 1).sum() + penalty @ parameters / 2, gradient + penalty

        start = np.r_[np.zeros(len(self.names)), 0.3, 0]
        return minimize(loss, start, jac=True, method="L-BFGS-B").x


def seconds(puzzle):
    return difficulty.seconds(puzzle, Budget())


def cut_points(name, pool):
    """The times that cut a preset's solvable deals into fifths."""
    rules, deck = PRESETS[name].rules, PRESETS[name].deck
    if len(deck.targets) == 1:
        every = [Puzzle(hand, deck.targets[0], rules) for hand in draws(deck, deck.hand_size)]
        puzzles = [puzzle for puzzle in every if find(puzzle, Budget())]
        chances = [
            prod(comb(deck.cards.count(card), n) for card, n in Counter(puzzle.numbers).items())
            for puzzle in puzzles
        ]
    else:
        puzzles, chances = list(islice(deals(rules, "cuts"), SAMPLED_DEALS)), 1
    times = np.repeat(list(pool.map(seconds, puzzles, chunksize=20)), chances)
    # Times are rounded to hundredths, so none lies on a cut.
    return [
        round(cut + 0.005, 3) for cut in np.quantile(times, [0.2, 0.4, 0.6, 0.8], method="lower")
    ]


def plot(times, held_out, correlation):
    figure, axes = plt.subplots(figsize=(5.2, 4.8), layout="constrained")
    axes.loglog(held_out, times, ".", alpha=0.45)
    axes.loglog([4, 200], [4, 200], color="grey", linewidth=0.8)
    ticks = [5, 10, 20, 50, 100, 200]
    axes.set_xticks(ticks, ticks)
    axes.set_yticks(ticks, ticks)
    axes.set_xlabel("predicted seconds, with the hand held out")
    axes.set_ylabel("players' seconds at 4nums.com")
    axes.set_title(f"{len(times)} hands, Spearman {correlation:.3f}")
    figure.savefig(ROOT / "docs/images/difficulty.png", dpi=110)


def main(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    times = np.array([float(row["seconds"]) for row in rows])
    observed = np.log(times - difficulty.READING_SECONDS)
    model = Model([read_puzzle(row["hand"], 24, "classic") for row in rows])

    folds = np.random.default_rng(24).permutation(len(rows)) % FOLDS
    held_out = np.zeros(len(rows))
    for fold in range(FOLDS):
        guess = model.predict(model.fit(observed, folds != fold))[0]
        held_out[folds == fold] = difficulty.READING_SECONDS + np.exp(guess[folds == fold])
    correlation = spearmanr(held_out, times).statistic
    print(f"{len(model.names)} weights; {FOLDS}-fold Spearman {correlation:.3f}")
    print(f"median error {np.median(abs(held_out / times - 1)):.0%}", flush=True)
    plot(times, held_out, correlation)

    *weights, slope, intercept = model.fit(observed, 1).round(3).tolist()
    fitted = {"slope": slope, "intercept": intercept}
    fitted["weights"] = dict(zip(model.names, weights, strict=True))
    output = ROOT / "src/make24/analysis/difficulty.json"
    output.write_text(json.dumps(fitted))
    with ProcessPoolExecutor() as pool:  # its processes read the weights just written
        fitted["cuts"] = {name: cut_points(name, pool) for name in PRESETS}
    output.write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(sys.argv[1])
