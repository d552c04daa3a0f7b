"""The puzzles and the score of make24.yaml."""

from datasets import Dataset

import make24


def dataset(count=100, **_others):
    rows = make24.generate(count, seed=1, layout="trl", split="test")
    return {"test": Dataset.from_list(list(rows))}


def score(row, replies):
    return {"accuracy": float(make24.grade(replies[0], row["nums"], row["target"]).correct)}
