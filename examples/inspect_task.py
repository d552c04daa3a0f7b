"""An Inspect task. Usage: inspect eval inspect_task.py --model MODEL && make24 grade logs/*.eval"""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer

import make24


@scorer(metrics=[accuracy()])
def exact():
    async def score(state, _target):
        puzzle = state.metadata
        verdict = make24.grade(state.output, puzzle["nums"], puzzle["target"])
        return Score(value=CORRECT if verdict else INCORRECT, explanation=verdict.message)

    return score


@task
def make_24(count=20):
    samples = [
        Sample(
            row["prompt"][0]["content"],
            id=row["id"],
            metadata={"nums": row["nums"], "target": row["target"]},
        )
        for row in make24.generate(count, seed=1, layout="trl", split="test")
    ]
    return Task(samples, scorer=exact())
