"""Traces, reviews, the environment and a large JSON document."""

import json
import random
from itertools import cycle, islice
from operator import add, mul, sub
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness import duration, heading, measure, row, run_make24

import make24
from make24.engine.notation.writing import step_texts
from make24.rewards import trl_reward

RANGES = ["--values", "1-100", "--targets", "100-999", "--seed", 1]


def generated(path, count, *options):
    """The rows, and how many were written in a second of CPU time."""
    command = "generate", "-o", path, "--count", count, *RANGES, *options
    seconds = median(run_make24(*command, cpu=True)[1] for _ in range(3))
    return list(map(json.loads, path.read_bytes().splitlines())), f"{count / seconds:,.0f} a second"


def traces(folder):
    rows, rate = generated(folder / "sft.jsonl", 10_000, "--layout", "sft", "--trace", "dfs")
    columns = {name: [each[name] for each in rows] for name in ("completion", "nums", "target")}
    assert set(trl_reward(columns.pop("completion"), **columns)) == {1.0}
    row("depth-first traces of four numbers, whole process", rate)


def reviews(folder):
    rows, _rate = generated(folder / "sft.jsonl", 10_000, "--layout", "sft")
    cases = [
        (
            "\n".join(each["completion"][0]["content"].splitlines()[1:4]),
            each["nums"],
            each["target"],
        )
        for each in rows
    ]
    seconds = measure(
        lambda: [make24.review(*case) for case in cases],
        lambda results: all([step.solvable for step in steps] == [True] * 3 for steps in results),
    )
    row("`make24.review` of three steps", f"{len(cases) / seconds:,.0f} a second")
    return rows


def long_review():
    """A search in prose, in which each try is drawn afresh."""
    dice, lines, size = random.Random(1), [], 0
    while size < 1 << 20:
        a, b, c, d = dice.sample([38, 7, 51, 12], 4)
        (x, first), (y, second) = (dice.choice([("+", add), ("-", sub), ("×", mul)]) for _ in "xy")
        start, then = first(a, b), second(first(a, b), c)
        lines.append(f"{len(lines)}. Let me try {a} {x} {b} = {start}, which leaves {c} and {d}.")
        lines.append(f"   - Then {start} {y} {c} = {then}, and {then} + {d} = {then + d} (not it)")
        size += len(lines[-2]) + len(lines[-1])
    seconds = measure(
        lambda: make24.review("\n".join(lines), [38, 7, 51, 12], 100),
        lambda steps: [step.reason for step in steps] == ["correct"] * (len(lines) // 2 * 3),
    )
    row(f"`make24.review` of a 1 MB reply with {len(lines) // 2 * 3:,} steps", duration(seconds))


def in_python():
    count = 100_000

    def rows():
        return list(make24.generate(count, 1, values="1-100", targets="10-999"))

    seconds = measure(rows, lambda made: len({each["id"] for each in made}) == count, 3)
    row("`make24.generate`, four numbers", f"{count / seconds:,.0f} a second")
    game, episodes = make24.Environment(max_misses=None), []
    for each in rows()[:5000]:
        texts = step_texts(make24.solve(each["nums"], each["target"]), pretty=False)
        episodes.append((each, [text.partition(" =")[0] for text in texts]))

    def played(each, moves):
        game.reset(**each)
        for move in moves:
            game.step(move)
        return game.get_reward()

    seconds = measure(lambda: [played(*each) for each in episodes], all)
    row("`make24.Environment` steps, with a reset every three", f"{15_000 / seconds:,.0f} a second")


def document(folder, rows):
    def line(each):
        reply = f"{'Let me think. ' * 70}<answer>{each['solution']}</answer>"
        return json.dumps({"nums": each["nums"], "target": each["target"], "output": reply})

    count, path = 190_000, folder / "results.json"
    path.write_text(f'{{"results": [{",".join(islice(cycle(map(line, rows)), count))}]}}')
    output, seconds, peak = run_make24("grade", path, "--json")
    assert json.loads(output)["correct"] == count
    size = path.stat().st_size / 1e6
    row(f"grading a `.json` of {size:.0f} MB, whole process", f"{duration(seconds)}, {peak:.0f} MB")


def main():
    heading("workload", "make24")
    with TemporaryDirectory() as name:
        traces(Path(name))
        document(Path(name), reviews(Path(name)))
    long_review()
    in_python()
