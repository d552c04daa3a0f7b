"""Trains a model on whole answers. Usage: python grpo_reward.py MODEL [STEPS]"""

import sys

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

import make24
from make24.rewards import trl_reward


def train(model, steps=2):
    data = Dataset.from_list(list(make24.generate(64, seed=1, layout="trl", split="train")))
    config = GRPOConfig(
        "runs/reward", max_steps=int(steps), per_device_train_batch_size=2, num_generations=2,
        max_completion_length=96, logging_steps=1, bf16=False, save_strategy="no",
    )  # fmt: skip
    trainer = GRPOTrainer(model, reward_funcs=trl_reward, args=config, train_dataset=data)
    trainer.train()
    return trainer


if __name__ == "__main__":
    train(*sys.argv[1:])
