"""Fits the difficulty model to players' times, and writes its weights, cut points and plot.

Usage: python scripts/fit_difficulty.py human-times.csv
The file has the columns `hand` and `seconds`. This needs the `bench` extra and an editable install.
"""

import csv
import json
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice, product
from math import comb, prod
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.stats import spearmanr

from make24.engine.analysis import difficulty, features, ways
from make24.engine.dealing.deals import deals
from make24.engine.dealing.decks import DeckChoice, HandSource
from make24.engine.dealing.numbering import draws
from make24.engine.model.presets import PRESETS
from make24.engine.model.puzzle import Puzzle
from make24.engine.model.randomness import SeededRandom
from make24.engine.model.rules import CLASSIC
from make24.engine.notation.puzzles import read_puzzle
from make24.engine.search import Budget

ROOT = Path(__file__).parent.parent
OUTPUT = ROOT / "src/make24/engine/analysis/difficulty.json"
FOLDS = 10
UNITS, MEMBERS = 8, 3  # the shipped layer is the mean of several small ones
DIRECT_RIDGE, HIDDEN_RIDGE, HAND_RIDGE = 0.05, 0.1, 10
OUTLIER = 0.2  # larger errors in log time count linearly, not squared
SLOPE = 0.6
SAMPLED_DEALS = 400


class Model:
    """log(seconds - reading) = intercept - slope × log Σ exp(score of a path)."""

    def __init__(self, puzzles):
        cells, owners = [], []
        for index, puzzle in enumerate(puzzles):
            for solution in ways.candidates(puzzle, Budget()):
                for path in ways.paths(solution):
                    found = list(features.hand_features(puzzle.numbers))
                    for moment in features.moments(path, puzzle):
                        found += features.step_features(moment)
                    cells += [
                        (float(amount), len(owners), name) for name, amount in found if amount
                    ]
                    owners.append(index)
        amounts, rows, names = zip(*cells, strict=True)
        self.names, columns = np.unique(names, return_inverse=True)
        self.paths, self.owner = csr_array((amounts, (rows, columns))), np.array(owners)
        ridge = np.outer(
            np.where(np.char.startswith(self.names, "holds"), HAND_RIDGE, 1),
            [DIRECT_RIDGE] + [HIDDEN_RIDGE] * UNITS,
        )
        self.ridge = np.r_[ridge.ravel(), [HIDDEN_RIDGE] * UNITS, 0, 0]

    def unpacked(self, parameters):
        weights = parameters[: -UNITS - 2].reshape(-1, UNITS + 1)
        return weights, parameters[-UNITS - 2 : -2], *parameters[-2:]

    def forward(self, weights, outputs, slope, intercept):
        sums = self.paths @ weights
        hidden = np.tanh(sums[:, 1:])
        scores = sums[:, 0] + hidden @ outputs
        ease = np.bincount(self.owner, np.exp(scores))
        return intercept - slope * np.log(ease), hidden, scores, ease

    def fit_one(self, observed, used, seed):
        def loss(parameters):
            weights, outputs, slope, intercept = self.unpacked(parameters)
            guess, hidden, scores, ease = self.forward(weights, outputs, slope, intercept)
            error = (guess - observed) * used
            soft = np.sqrt(1 + (error / OUTLIER) ** 2)
            pull = error / soft
            by_score = -slope * (pull / ease)[self.owner] * np.exp(scores)
            by_sum = np.c_[by_score, by_score[:, None] * outputs * (1 - hidden**2)]
            by_weight = (self.paths.T @ by_sum).ravel()
            gradient = np.r_[by_weight, by_score @ hidden, -pull @ np.log(ease), pull.sum()]
            penalty = self.ridge * parameters
            gradient[-2] = 0  # a free slope would grow without end to escape the ridge
            return OUTLIER**2 * (soft - 1).sum() + penalty @ parameters / 2, gradient + penalty

        start = np.r_[np.random.default_rng(seed).normal(0, 0.08, len(self.ridge) - 2), SLOPE, 1.5]
        fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 400})
        return self.unpacked(fitted.x)

    def fit(self, observed, used):
        members = [self.fit_one(observed, used, seed) for seed in range(MEMBERS)]
        layers, outputs, slopes, intercepts = zip(*members, strict=True)
        weights = np.hstack([np.mean(layers, 0)[:, :1], *(layer[:, 1:] for layer in layers)])
        outputs, slope, intercept = (
            np.concatenate(outputs) / MEMBERS,
            slopes[0],
            np.mean(intercepts),
        )
        # A usual path scores 0, which is what paths of other lengths are measured from.
        usual = np.median(self.forward(weights, outputs, slope, intercept)[2])
        weights[self.names == "constant", 0] -= usual
        return weights, outputs, slope, intercept - slope * usual


def seconds(puzzle):
    rating = difficulty.rate(puzzle, Budget())
    return rating and rating.seconds


def peer_groups():
    """For each group, some of its puzzles, and how often each is dealt."""
    for name, (rules, deck, *_others) in PRESETS.items():
        if deck == PRESETS["classic"].deck:
            hands = draws(deck, deck.hand_size)
            chances = [prod(comb(4, n) for n in Counter(hand).values()) for hand in hands]
            yield name, [Puzzle(hand, deck.targets[0], rules) for hand in hands], chances
        else:
            yield name, list(islice(deals(HandSource(rules), seed="cuts"), SAMPLED_DEALS)), 1
    fractions = deals(HandSource(CLASSIC, DeckChoice(kind="fractions")), seed="cuts")
    yield "fractions", list(islice(fractions, SAMPLED_DEALS)), 1
    dice, (low, high) = SeededRandom("cuts"), difficulty.TARGET_SIZES
    for cards, size, targets in product(
        (4, 5, 6), difficulty.CARD_SIZES, (range(10, low), range(low + 1, high))
    ):
        hands = (
            [1 + dice.below(size) for _ in range(cards)]
            for _ in range({4: 4000, 5: 600, 6: 150}[cards])
        )
        puzzles = [Puzzle(tuple(hand), dice.choice(targets), CLASSIC) for hand in hands]
        yield f"{cards} cards to {size}, target to {targets.stop}", puzzles, 1


def cut_points(puzzles, chances, pool):
    """The times that cut a group's solvable puzzles into fifths."""
    times = np.repeat([time or 0 for time in pool.map(seconds, puzzles, chunksize=10)], chances)
    cuts = np.quantile(times[times > 0], [0.2, 0.4, 0.6, 0.8], method="lower")
    # Times are rounded to hundredths, so none lies on a cut.
    return [round(cut + 0.005, 3) for cut in cuts]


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


def cross_validate(model, observed, times):
    folds = np.random.default_rng(24).permutation(len(times)) % FOLDS
    held_out = np.zeros(len(times))
    with ProcessPoolExecutor() as pool:
        fits = pool.map(partial(model.fit, observed), [folds != fold for fold in range(FOLDS)])
        for fold, fitted in enumerate(fits):
            guess = model.forward(*fitted)[0]
            held_out[folds == fold] = difficulty.READING_SECONDS + np.exp(guess[folds == fold])
    correlation = spearmanr(held_out, times).statistic
    print(f"{len(model.names)} features; {FOLDS}-fold Spearman {correlation:.3f}")
    print(f"median error {np.median(abs(held_out / times - 1)):.1%}", flush=True)
    plot(times, held_out, correlation)


def save(fitted):
    """With each list on one line."""
    text = json.dumps(fitted, indent=1)
    OUTPUT.write_text(re.sub(r"\[[^]]*\]", lambda row: "".join(row[0].split()), text) + "\n")


def main(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    times = np.array([float(row["seconds"]) for row in rows])
    observed = np.log(times - difficulty.READING_SECONDS)
    model = Model([read_puzzle(row["hand"], 24, "classic") for row in rows])
    cross_validate(model, observed, times)
    weights, outputs, slope, intercept = (np.round(x, 3).tolist() for x in model.fit(observed, 1))
    groups = list(peer_groups())
    fitted = {"slope": slope, "intercept": intercept, "outputs": outputs}
    fitted["cuts"] = {name: [] for name, _puzzles, _chances in groups}
    fitted["weights"] = dict(zip(model.names, weights, strict=True))
    save(fitted)
    with ProcessPoolExecutor() as pool:  # its processes read the weights just written
        fitted["cuts"] = {name: cut_points(*group, pool) for name, *group in groups}
    save(fitted)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(sys.argv[1])
