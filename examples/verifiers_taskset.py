"""A taskset for verifiers. verifiers.toml says how to run it."""

import verifiers.v1 as vf

import make24

__all__ = ["Make24Taskset"]


class Make24Data(vf.TaskData):
    nums: list[int]
    target: int


class Make24Task(vf.Task[Make24Data]):
    @vf.reward(weight=1.0)
    async def correct(self, trace: vf.Trace) -> float:
        reply = {
            "finish_reason": "length" if trace.is_truncated else "stop",
            "text": trace.last_reply,
        }
        return float(make24.grade(reply, self.data.nums, self.data.target).correct)


class Make24Config(vf.TasksetConfig):
    count: int = 100
    split: str = "test"


class Make24Taskset(vf.Taskset[Make24Task, Make24Config]):
    def load(self):
        rows = make24.generate(self.config.count, seed=1, layout="trl", split=self.config.split)
        for row in rows:
            prompt = row["prompt"][0]["content"]
            data = Make24Data(id=row["id"], prompt=prompt, nums=row["nums"], target=row["target"])
            yield Make24Task(data, self.config.task)
