"""Ratings, worksheets and marking."""

import csv
import json
import random
from itertools import combinations_with_replacement
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness import duration, heading, measure, row, run_make24
from pypdf import PdfReader

import make24
from make24.engine.model.budget import Budget
from make24.engine.model.expression import steps
from make24.play.sets.attempts import Attempt, Entry
from make24.play.sets.puzzle_set import deal_set

PUPILS = 1000
GIVEN = ("Amara", "Ben", "Chloe", "Dev", "Elif", "Finn", "Grace", "Hugo")
FAMILY = ("Okafor", "Lindqvist", "Chen", "Martinez")


def sheets(folder):
    for name, options in {
        "20 hands": "--count 20",
        "200 hands": "--count 200",
        "60 versions of 20 hands": "--versions 60",
        "4 versions of 100 Countdown hands": "--rules countdown --count 100 --versions 4",
    }.items():
        sheet = folder / f"{name}.pdf"
        runs = [
            run_make24("worksheet", "-o", sheet, "--seed", n, *options.split()) for n in range(3)
        ]
        assert sheet.read_bytes().startswith(b"%PDF")
        row(f"a worksheet of {name} with its key, whole process, wall time", cost(runs))


def named_copies(folder):
    """The target is under 3 s."""
    names, book, sheet = (folder / name for name in ("names.txt", "book.json", "copies.pdf"))
    names.write_text("\n".join(f"{given} {family}" for given in GIVEN for family in FAMILY))
    run_make24("book", book, "--list", names)
    command = "worksheet", "-o", sheet, "--book", book, "--link", "https://example.org/24/"
    runs = [run_make24(*command, "--lesson", "new") for _ in range(3)]
    pages = [page.extract_text() for page in PdfReader(sheet).pages]
    assert sum(any(name in page for name in FAMILY) and "Scan" in page for page in pages) == 32
    row("32 named copies with their keys and QR codes, whole process, wall time", cost(runs))


def marking(folder):
    """Half of the answers are right. The others are guesses, so that few are the same."""
    sheet, listed, answers = (folder / name for name in ("a.pdf", "list.csv", "class.csv"))
    run_make24("worksheet", "-o", sheet, "--questions", listed, "--seed", 1)
    hands = [each["cards"] for each in csv.DictReader(listed.read_text().splitlines())]
    dice, right = random.Random(1), 0

    def answer(hand):
        nonlocal right
        a, b, c, d = dice.sample(hand.split(), 4)
        x, y, z = dice.choices("+-×÷", k=3)
        guess = dice.choice([f"{a}{x}{b}{y}{c}{z}{d}", f"({a}{x}{b}){y}({c}{z}{d})=24"])
        text = guess if dice.random() < 0.5 else str(make24.solve(hand, rules="whole"))
        right += bool(make24.check(text, hand, rules="whole"))
        return text

    with answers.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerow(["name", *range(1, len(hands) + 1)])
        csv.writer(file).writerows([f"P{n}", *map(answer, hands)] for n in range(PUPILS))
    command = "grade", answers, "--worksheet", sheet, "-o", folder / "marks.xlsx", "--json"
    runs = [run_make24(*command) for _ in range(3)]
    assert all(json.loads(output)["correct"] == right for output, _, _ in runs)
    row(
        f"{PUPILS:,} pupils × 20 questions marked and written, whole process, wall time", cost(runs)
    )


def hand_ins(folder):
    """Half of the hands are solved by taps. The others get three taps by chance."""
    puzzles, dice, links = deal_set({"seed": 1}, 20, Budget()), random.Random(1), []

    def chance_taps():
        places = (dice.sample(range(left), 2) for left in (4, 3, 2))
        return [(first, dice.choice("+-*"), second) for first, second in places]

    def winning_taps(puzzle):
        values, taps = list(puzzle.numbers), []
        for step in steps(make24.solve(puzzle)):
            first = values.index(step.left.value)
            second = next(n for n, v in enumerate(values) if v == step.right.value and n != first)
            taps.append((first, step.operator, second))
            values[second] = step.value
            del values[first]
        return taps

    wins, right = list(map(winning_taps, puzzles.puzzles)), 0
    for pupil in range(PUPILS):
        entries = [
            Entry(moves=dice.choice([win, chance_taps()]), tenths=dice.randrange(900))
            for win in wins
        ]
        attempt = Attempt(puzzles, f"P{pupil}", entries)
        right += sum(state.outcome == "won" for state in attempt.rounds(Budget()))
        links.append(f"https://example.org/#result?{attempt.link}")
    (chat := folder / "chat.txt").write_text("\n".join(links))
    runs = [run_make24("grade", chat, "--json") for _ in range(3)]
    assert all(json.loads(output)["correct"] == right > 9000 for output, _, _ in runs)
    row(f"{PUPILS:,} hand-ins of 20 hands marked, whole process, wall time", cost(runs))


def cost(runs):
    _, times, peaks = zip(*runs, strict=True)
    return f"{duration(median(times))}, {max(peaks):.0f} MB"


def main():
    heading("workload", "make24")
    hands = [hand for hand in combinations_with_replacement(range(1, 14), 4) if make24.solve(hand)]
    total = measure(lambda: [make24.difficulty(hand) for hand in hands], all, 1)
    row("`make24.difficulty`, mean of the 1,362 solvable hands", duration(total / len(hands)))
    with TemporaryDirectory() as folder:
        sheets(Path(folder))
        named_copies(Path(folder))
        marking(Path(folder))
        hand_ins(Path(folder))
