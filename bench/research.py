"""Traces, reviews and a large JSON document."""

import json
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness import duration, heading, measure, row, run_make24

import make24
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
