"""The recipes on the real TRL. The model is a tiny one that learns one episode by heart here."""

import json
from importlib.resources import files

import grpo_environment
import grpo_reward
import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import PreTrainedTokenizerFast, Qwen3Config, Qwen3ForCausalLM

ROW = {"nums": [1, 2, 3, 4], "target": 24}
MARKS = ["<|im_start|>", "<tool_call>", "</tool_call>", "<think>", "</think>"]


def episode(tokenizer):
    game = grpo_environment.new_game()
    messages = [
        {"role": "user", "content": grpo_environment.PROMPT[0]["content"] + game.reset(**ROW)}
    ]
    tools, texts = [game.no_solution, game.step, game.undo], []
    for calculation in ("1+2+3", "6*4", None):
        prompt = tokenizer.apply_chat_template(
            messages, tools, tokenize=False, add_generation_prompt=True
        )
        call = {"name": "step", "arguments": {"calculation": calculation}}
        reply = f"<tool_call>\n{json.dumps(call)}\n</tool_call>" if calculation else "Done."
        texts.append((prompt, f"{reply}<|im_end|>"))
        messages += [
            {"role": "assistant", "content": reply},
            {"role": "tool", "content": game.step(calculation)},
        ]
    return texts


def tokenizer_for(texts):
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(
        texts, min_frequency=1, special_tokens=["<|endoftext|>", "<|im_end|>"]
    )
    pieces.add_tokens(MARKS)
    return PreTrainedTokenizerFast(
        tokenizer_object=pieces._tokenizer, pad_token="<|endoftext|>", eos_token="<|im_end|>",
        chat_template=(files("trl") / "chat_templates/qwen3.jinja").read_text(),
    )  # fmt: skip


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    turns = episode(tokenizer_for([]))
    tokenizer = tokenizer_for(map("".join, turns))
    torch.manual_seed(0)
    tiny = Qwen3ForCausalLM(Qwen3Config(
        vocab_size=len(tokenizer), hidden_size=64, intermediate_size=128, num_hidden_layers=2,
        head_dim=16, num_attention_heads=4, num_key_value_heads=4,
        eos_token_id=tokenizer.eos_token_id,
    ))  # fmt: skip
    optimizer = torch.optim.AdamW(tiny.parameters(), 3e-3)
    for prompt, reply in turns * 200:
        asked, said = tokenizer.encode(prompt), tokenizer.encode(reply)
        labels = torch.tensor([[-100] * len(asked) + said])
        tiny(torch.tensor([asked + said]), labels=labels).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    folder = tmp_path_factory.mktemp("model")
    tiny.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_two_steps_with_the_reward(model):
    logs = grpo_reward.train(model, 2).state.log_history[:2]
    assert [(log["step"], log["make24/accuracy"]) for log in logs] == [(1, 0), (2, 0)]


def test_an_episode_through_the_environment_loop(model):
    log = grpo_environment.train(model, 1, [ROW] * 2).state.log_history[0]
    assert (log["tools/call_frequency"], log["tools/failure_frequency"]) == (2, 0)
    assert log["reward"] == 1
