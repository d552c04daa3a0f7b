"""The recipes for Inspect, lm-eval and verifiers, and what `grade` makes of their real logs."""

import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import inspect_ai
import pytest
from inspect_ai.model import GenerateConfig, ModelAPI, ModelOutput, ModelUsage, modelapi

import make24

HERE = Path(__file__).parent
ROWS = list(make24.generate(4, seed=1, layout="trl", split="test"))
PROMPTS = [row["prompt"][0]["content"] for row in ROWS]
# Two are right, one is wrong, and one stops at a length limit on a right line that is no answer.
REPLIES = [
    (f"Let me see.\n\n<answer>{ROWS[0]['solution']}</answer>", "stop"),
    (f"<answer>{ROWS[1]['solution']}</answer>", "stop"),
    ("<answer>1+1</answer>", "stop"),
    (f"Perhaps\n{ROWS[3]['solution']}", "length"),
]
FAILING = set()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FAILING.clear()


def run(program, *words):
    tools = Path(sys.executable).parent
    env = os.environ | {"PYTHONPATH": str(HERE), "PATH": f"{tools}:{os.environ['PATH']}"}
    command = [tools / program, *map(str, words)]
    return subprocess.check_output(command, env=env | {"OPENAI_API_KEY": "none"}, timeout=600)


def grade(*paths):
    return json.loads(run("make24", "grade", *paths, "--json"))


def counts(totals):
    return [totals[key] for key in ("correct", "total", "errors", "truncated")]


@modelapi(name="scripted")
class Scripted(ModelAPI):
    def __init__(self, model_name, base_url=None, api_key=None, config=None):
        super().__init__(model_name, base_url, api_key, [], config or GenerateConfig())

    async def generate(self, input, tools, tool_choice, config):
        place = PROMPTS.index(input[-1].text)
        if place in FAILING:
            raise RuntimeError("The provider is down.")
        text, ending = REPLIES[place]
        # As a provider does, it gives a longer name than the one that was asked for.
        output = ModelOutput.from_content(
            f"{self.model_name}-2026", text, "max_tokens" if ending == "length" else "stop"
        )
        output.usage = ModelUsage()
        return output


@pytest.fixture(params=["eval", "json"])
def inspect(request):
    def evaluate(*models, **options):
        return inspect_ai.eval(
            f"{os.path.relpath(HERE)}/inspect_task.py", [f"scripted/{name}" for name in models],
            task_args={"count": 4}, log_format=request.param, display="none", max_samples=1,
            **options,
        )  # fmt: skip

    return evaluate


def test_inspect_and_grade_give_the_same_score(inspect):
    [log] = inspect("a", epochs=2)
    report = grade(log.location)
    assert report["accuracy"] == log.results.scores[0].metrics["accuracy"].value == 0.5
    assert (counts(report), report["complete"], report["doubt"]) == ([4, 8, 0, 2], True, None)


def test_a_run_that_failed_is_incomplete_until_its_retry(inspect):
    FAILING.add(1)
    [failed] = inspect("a")
    report = grade(failed.location)
    assert (report["complete"], report["correct"], "by" in report) == (False, 1, False)
    assert report["errors"] >= 1 and "incomplete" in report["doubt"]
    FAILING.clear()
    [retry] = inspect_ai.eval_retry(failed, display="none")
    for paths in [(failed.location, retry.location), (retry.location, failed.location)]:
        report = grade(*paths)
        assert (counts(report), report["complete"]) == ([2, 4, 0, 1], True)


def test_models_are_kept_apart_with_their_errors(inspect):
    FAILING.add(2)
    report = grade(*(log.location for log in inspect("a", "b", fail_on_error=False)))
    assert {name: counts(each) for name, each in report["by"].items()} == {
        "scripted/a": [2, 3, 1, 1],
        "scripted/b": [2, 3, 1, 1],
    }
    assert [(each["puzzles"], each["difference"]) for each in report["differences"]] == [(3, 0)]


def test_an_output_with_no_choices_is_a_wrong_answer():
    assert make24.grade(ModelOutput(), "4 6").reason == "unreadable"


class Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        text, ending = REPLIES[PROMPTS.index(request["messages"][-1]["content"])]
        for stop in request.get("stop") or ():
            text = text.partition(stop)[0]
        message = {"role": "assistant", "content": text}
        streams = request.get("stream")
        choice = {"index": 0, "delta" if streams else "message": message, "finish_reason": ending}
        reply = json.dumps({
            "id": "1", "object": "chat.completion.chunk" if streams else "chat.completion",
            "created": 0, "model": request["model"], "choices": [choice],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        })  # fmt: skip
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        self.wfile.write((f"data: {reply}\n\ndata: [DONE]\n\n" if streams else reply).encode())


@pytest.fixture
def endpoint():
    with ThreadingHTTPServer(("127.0.0.1", 0), Chat) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def test_lm_eval_and_grade_give_the_same_score(endpoint):
    run(
        "lm-eval", "run", "--include_path", HERE / "lm_eval_task", "--tasks", "make24",
        "--model", "local-chat-completions", "--apply_chat_template", "--limit", 3,
        "--model_args", f"model=a,base_url={endpoint}/chat/completions", "--log_samples",
        "-o", "out",
    )  # fmt: skip
    [results], [samples] = Path().glob("out/*/results_*.json"), Path().glob("out/*/samples_*")
    score = json.loads(results.read_text())["results"]["make24"]["accuracy,none"]
    assert grade(samples)["accuracy"] == score == 2 / 3


def test_verifiers_gives_each_reply_its_reward(endpoint):
    run(
        "vf-eval", "@", HERE / "verifiers.toml", "--model", "a", "--client.base-url", endpoint,
        "--env.taskset.count", 4, "--no-rich",
    )  # fmt: skip
    [path] = Path().glob("outputs/*/traces.jsonl")
    traces = [trace for line in path.open() for trace in json.loads(line)["traces"]]
    rewards = {each["task"]["data"]["id"]: each["rewards"]["correct"]["score"] for each in traces}
    assert [rewards[row["id"]] for row in ROWS] == [1, 1, 0, 0]
