"""The solver beside pair recursion and the PyPI peers."""

import ctypes
import json
import subprocess
import sys
import time
from itertools import chain, combinations_with_replacement
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import game24.calc
import matplotlib.pyplot as plt
from harness import duration, heading, measure, row, run_make24
from tryalgo.arithm_expr_target import arithm_expr_target

import make24
from make24.engine import search
from make24.engine.analysis.census import tallies
from make24.engine.dealing.numbering import draws
from make24.engine.model.presets import PRESETS
from make24.engine.search.python_engine import PythonEngine

HERE = Path(__file__).parent
CLASSIC = PRESETS["classic"].rules
IMPOSSIBLE = {
    4: ((3, 7, 11, 13), 997),
    5: ((3, 7, 11, 13, 17), 9973),
    6: ((3, 7, 11, 13, 17, 19), 99991),
    7: ((3, 7, 11, 13, 17, 19, 23), 999983),
    8: ((1, 3, 7, 11, 13, 17, 19, 23), 999983),
    9: ((2, 3, 5, 7, 11, 13, 17, 19, 23), 199999991),
    10: ((2, 3, 5, 7, 11, 13, 17, 19, 23, 29), 5999999989),
}


def every_hand(size):
    return list(combinations_with_replacement(range(1, 14), size))


def compiled_baseline():
    with TemporaryDirectory() as folder:
        library = Path(folder, "baseline.so")
        source = HERE / "pair_recursion.cpp"
        subprocess.run(["c++", "-O3", "-shared", "-fPIC", source, "-o", library], check=True)
        count_solvable = ctypes.CDLL(library).count_solvable

    def prepared(hands, target):
        cards = list(chain(*hands))
        flat = (ctypes.c_double * len(cards))(*cards)
        return lambda: count_solvable(flat, len(hands), len(hands[0]), ctypes.c_double(target))

    return prepared


def census(hands, targets, rules):
    size, options = len(hands[0]), {"megabytes": 1024, "with_rows": False}
    parts = tallies(hands, size, len(hands), targets, rules, map, **options)
    return sum(sum(tally.makers) for tally, _ in parts)


def censuses(baseline):
    for size, total in ((4, 1362), (5, 6104)):
        hands = every_hand(size)
        ours = measure(lambda h=hands: census(h, range(24, 25), CLASSIC), total, 21)
        theirs = measure(baseline(hands, 24), total)
        against = f"pair recursion {duration(theirs)} ({theirs / ours:.1f}×)"
        row(f"census of {len(hands):,} hands of {size}", duration(ours), against)
    hands = draws(PRESETS["countdown"].deck, 6)
    ours = measure(
        lambda: census(hands, range(100, 1000), PRESETS["countdown"].rules), 10_871_986, 3
    )
    output, _, peak = run_make24("census", "--rules", "countdown", "--json")
    assert json.loads(output)["solvable"] == 10_871_986
    row("Countdown census", f"{duration(ours)}, {peak:.0f} MB", "")


def small_hands():
    hands = every_hand(4)
    sample = hands[::40]
    ours = measure(lambda: sum(make24.solve(hand) is not None for hand in hands), 1362) / len(hands)
    solvable = [make24.solve(hand) is not None for hand in sample]
    peer = measure(lambda: [bool(game24.calc.solve(list(h))) for h in sample], solvable, 1)
    against = f"`game24` {duration(peer / len(sample))} (it lists all solutions)"
    row("`make24.solve`, four cards, mean", duration(ours), against)
    puzzles, budget = [make24.Puzzle(hand, 24, CLASSIC) for hand in hands], search.Budget()
    slow = measure(lambda: sum(bool(PythonEngine().simplest(p, budget)) for p in puzzles), 1362, 3)
    row("all 1,820 hands solved on the Python engine", duration(slow), "")
    tiles = [25, 50, 75, 100, 3, 6]
    ours = measure(
        lambda: make24.solve(tiles, 952, "countdown"),
        lambda found: make24.check(found, tiles, 952, "countdown"),
        101,
    )
    peer = measure(lambda: arithm_expr_target(tiles, 952), lambda text: text.endswith("=952"))
    row("Countdown 25 50 75 100 3 6 → 952", duration(ours), f"`tryalgo` {duration(peer)}")


def start_up():
    def wall(expected, *command):
        return measure(lambda: subprocess.check_output(command), expected, 1, time.perf_counter)

    solve = b"8/(3-8/3) = 24\n", Path(sys.executable).with_name("make24"), "solve", *"3388"
    turns = [(wall(*solve), wall(b"", sys.executable, "-c", "pass")) for _ in range(21)]
    ours, bare = map(median, zip(*turns, strict=True))
    against = f"`python -c pass` {duration(bare)} (ours is {ours / bare:.1f}× that)"
    row("`make24 solve 3 3 8 8`, whole process, wall time", duration(ours), against)


def impossible_hands(baseline):
    curves = {"make24, native engine": {}, "make24, Python engine": {}, "pair recursion, C++": {}}
    native, python, pairs = curves.values()
    for size, (hand, target) in IMPOSSIBLE.items():
        puzzle = make24.Puzzle(hand, target, CLASSIC)
        repeats = 5 if size < 10 else 1
        native[size] = measure(
            lambda p=puzzle: search.find(p, search.Budget(threads=1)), None, repeats
        )
        if size <= 7:
            python[size] = measure(
                lambda p=puzzle: PythonEngine().first_found(p, search.Budget()), None, 1
            )
            pairs[size] = measure(baseline([hand], target), 0, 1)
        against = f"pair recursion {duration(pairs[size])}" if size in pairs else ""
        row(f"impossible: {puzzle}", duration(native[size]), against)
    plot(curves)


def two_cores():
    puzzle = make24.Puzzle(*IMPOSSIBLE[10], CLASSIC)

    def wall(threads):
        budget = search.Budget(threads=threads)
        return measure(lambda: search.find(puzzle, budget), None, 1, time.perf_counter)

    one, two = map(median, zip(*[(wall(1), wall(2)) for _ in range(5)], strict=True))
    output, _, peak = run_make24("solve", puzzle.hand, "-t", puzzle.target, "--json")
    assert json.loads(output)["status"] == "impossible"
    against = f"one core {duration(one)} ({one / two:.2f}×)"
    row("the same on two cores, wall time", f"{duration(two)}, {peak:.0f} MB", against)


def plot(curves):
    figure, axes = plt.subplots(figsize=(6.4, 3.8), layout="constrained")
    for (label, curve), marker in zip(curves.items(), "os^", strict=True):
        axes.semilogy(list(curve), list(curve.values()), marker=marker, label=label)
    axes.set(xlabel="cards", ylabel="CPU seconds", title="Time to show that a hand is impossible")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(HERE.parent / "docs/images/scaling.png", dpi=110)


def main():
    if search.engine_name() != "native":
        raise SystemExit("This benchmark needs the native engine.")
    baseline = compiled_baseline()
    heading("workload", "make24", "against")
    censuses(baseline)
    small_hands()
    start_up()
    impossible_hands(baseline)
    two_cores()
