"""Trains a model that calls tools, a step at a time.

Usage: python grpo_environment.py MODEL [STEPS]
"""

import sys

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

import make24

# The environment adds the rules and the numbers to this.
PROMPT = [{"role": "user", "content": "Solve this puzzle with the tools."}]


def new_game():
    return make24.Environment()


def train(model, steps=1, rows=None):
    rows = rows or make24.generate(64, seed=1, split="train")
    data = Dataset.from_list([row | {"prompt": PROMPT} for row in rows])
    config = GRPOConfig(
        "runs/environment", max_steps=int(steps), per_device_train_batch_size=2, num_generations=2,
        max_completion_length=256, top_p=0.8, logging_steps=1, bf16=False, save_strategy="no",
    )  # fmt: skip
    trainer = GRPOTrainer(model, args=config, train_dataset=data, environment_factory=new_game)
    trainer.train()
    return trainer


if __name__ == "__main__":
    train(*sys.argv[1:])
