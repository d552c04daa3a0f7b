"""What the manual showed in each release, which must still work. Keys may be added."""

import inspect
import json
import shlex

import httpx
import pytest
from conftest import FILES, cases

import make24
from make24 import rewards

PUZZLE = "hand target rules timeout"
RULES = "ops allow in_order faces"
REWARDS = "format_score closeness strict plain thinking"
# The positional parameters, then the keywords.
CALLS = {
    make24.solve: (PUZZLE, RULES),
    make24.solutions: (PUZZLE, f"distinct {RULES}"),
    make24.check: (f"answer {PUZZLE}", f"{RULES} lang"),
    make24.grade: (f"reply {PUZZLE}", f"{RULES} strict plain thinking lang"),
    make24.review: (f"work {PUZZLE}", f"{RULES} lang"),
    make24.difficulty: (PUZZLE, f"{RULES} lang"),
    make24.hints: (PUZZLE, f"{RULES} lang"),
    make24.deal: ("seed", f"target rules {RULES} cards solvable level timeout values large deck"),
    make24.Rules: ("name", "operators use_all fractions negatives zero allow in_order"),
    rewards.trl_reward: ("completions", f"{REWARDS} log_metric log_extra"),
    rewards.compute_score: (
        "data_source solution_str ground_truth extra_info",
        f"{REWARDS} details",
    ),
}


def as_released(now, then):
    """Without the keys that were added since."""
    if isinstance(then, dict):
        return {key: as_released(now[key], then[key]) for key in then}
    if isinstance(then, list):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("case", cases("released.jsonl"), ids=lambda case: case["command"])
def test_commands(cli, tmp_path, case):
    result = cli(*(word.replace("FILES", str(FILES)) for word in shlex.split(case["command"])))
    text = result.stdout + "".join(path.read_text("utf-8") for path in tmp_path.glob("*.jsonl"))
    lines = [json.loads(line) if line[:1] == "{" else line for line in text.splitlines()]
    assert result.returncode == case["status"]
    assert as_released(lines, case["lines"]) == case["lines"]


@pytest.mark.parametrize("case", cases("released-routes.jsonl"), ids=lambda case: case["route"])
def test_routes(server, case):
    reply = httpx.post(
        f"{server}api/{case['route']}", json=case["body"], trust_env=False, timeout=60
    )
    assert reply.status_code == case["status"]
    assert as_released(reply.json(), case["reply"]) == case["reply"]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__name__)
def test_calls(call):
    positional, keywords = (names.split() for names in CALLS[call])
    parameters = inspect.signature(call).parameters
    assert list(parameters)[: len(positional)] == positional
    assert set(keywords) <= parameters.keys()
    added = [p for name, p in parameters.items() if name not in positional + keywords]
    assert all(p.default is not p.empty or p.kind is p.VAR_KEYWORD for p in added)


def test_objects():
    step = make24.solve([3, 3, 8, 8])
    assert (step.operator, step.left.value, str(step.right), step.value) == ("/", 8, "3-8/3", 24)
    assert isinstance(step, make24.Expression)
    puzzle = make24.deal(seed=7)
    assert (str(puzzle), puzzle.hand, str(puzzle.rules)) == ("2 8 10 5 → 24", "2 8 10 5", "classic")
    assert (puzzle.rules.operators, puzzle.rules.allows(-1)) == ("+-*/", True)
