"""Grading and generating, beside reasoning-gym and an `eval` grader."""

import json
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import reasoning_gym
from eval_grader import eval_grade
from harness import duration, heading, measure, row, run_make24

import make24

PUZZLES = 100_000
RANGES = {"min_value": 1, "max_value": 100, "min_target": 100, "max_target": 999}


def rate(count, seconds):
    return f"{count / seconds:,.0f} a second"


def generating(folder, gym):
    path = folder / "puzzles.jsonl"
    ranges = ["--values", "1-100", "--targets", "100-999"]
    arguments = ["generate", "-o", path, "--count", PUZZLES, "--seed", 1, *ranges]
    seconds = median(run_make24(*arguments)[1] for _ in range(3))
    puzzles = list(map(json.loads, path.read_bytes().splitlines()))
    assert len({puzzle["id"] for puzzle in puzzles}) == PUZZLES
    assert all(
        eval_grade(f"<answer>{p['solution']}</answer>", p["nums"], p["target"]) for p in puzzles
    )
    peer = measure(lambda: len(list(gym)), len(gym), 1)
    against = f"reasoning-gym {rate(len(gym), peer)}"
    row(
        "generating four numbers of 1–100, targets 100–999, whole process",
        rate(PUZZLES, seconds),
        against,
    )
    return puzzles


def short_answers(puzzles, gym):
    """Every second answer misses its target by one."""
    cases = [
        (f"I think so. <answer>{p['solution']}</answer>", p["nums"], p["target"] + index % 2)
        for index, p in enumerate(puzzles[:2000])
    ]
    expected = [True, False] * 1000
    # They take turns, so that the machine's ups and downs fall on both alike.
    turns = [
        [
            measure(lambda g=grader: [bool(g(*c)) for c in cases], expected, 1)
            for grader in (make24.grade, eval_grade)
        ]
        for _ in range(41)
    ]
    ours, theirs = (rate(len(cases), median(times)) for times in zip(*turns, strict=True))
    entries = list(gym)
    peer = measure(lambda: {gym.score_answer(e["answer"], e) for e in entries}, {1.0}, 1)
    row(
        "grading short tagged answers",
        ours,
        f"`eval` {theirs}; reasoning-gym {rate(len(entries), peer)}",
    )
    return cases


def long_replies():
    def megabyte(piece):
        return piece * (2**20 // len(piece.encode()))

    reply = (
        f"<think>{megabyte('Try 8*3 = 24, but two are left. ')}</think><answer>8/(3-8/3)</answer>"
    )
    row("a 1 MB reply", duration(measure(lambda: make24.grade(reply, "3388"), bool)), "")
    pieces = [
        "<answer>",
        "<think>",
        "</think>",
        "\\boxed{",
        "answer:",
        "(",
        "1+",
        "\n",
        "`\n",
        "答案：",
        " ",
    ]
    worst = max(
        measure(lambda text=text: bool(make24.grade(text, "3388")), False)
        for text in map(megabyte, pieces)
    )
    row(f"the slowest of {len(pieces)} degenerate 1 MB replies", duration(worst), "")


def files(folder, cases):
    lines = [json.dumps({"response": r, "nums": n, "target": t}) + "\n" for r, n, t in cases]

    def graded(count):
        with (folder / "replies.jsonl").open("w") as file:
            file.writelines(islice(cycle(lines), count))
        output, *cost = run_make24("grade", file.name, "-o", folder / "marks.jsonl", "--json")
        assert json.loads(output)["correct"] == count // 2
        return cost

    # Ten short runs around the long one meet the same ups and downs of the machine.
    runs = [graded(count) for count in [100_000] * 5 + [1_000_000] + [100_000] * 5]
    seconds, peak = runs.pop(5)
    short = mean(time for time, _ in runs)
    against = f"100,000 rows {duration(short)} ({seconds / short:.1f}×)"
    cost = f"{duration(seconds)}, {peak:.0f} MB"
    row("`make24 grade -o`, 1,000,000 rows, whole process", cost, against)


def main():
    heading("workload", "make24", "against")
    gym = reasoning_gym.create_dataset(
        "countdown", size=100, seed=1, min_numbers=4, max_numbers=4, **RANGES
    )
    with TemporaryDirectory() as folder:
        cases = short_answers(generating(Path(folder), gym), gym)
        long_replies()
        files(Path(folder), cases)
