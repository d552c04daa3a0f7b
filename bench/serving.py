"""The server on loopback, under a class of players and beside long searches."""

import gc
import json
import random
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import chain

from harness import duration, heading, row

import make24
from make24.engine.notation.writing import step_texts

PLAYERS, ROUNDS = 40, 8
LONGEST_PAUSE = 0.5
TODAY = "2027-01-01"
HARD = {"numbers": [2, 3, 5, 7, 11, 13, 17, 19, 23, 29], "target": 5999999989}


class Visitor:
    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port)
        self.times = []

    def post(self, route, body):
        start = time.perf_counter()
        self.connection.request(
            "POST", route, json.dumps(body), {"Content-Type": "application/json"}
        )
        response = self.connection.getresponse()
        content = response.read()
        self.times.append(time.perf_counter() - start)
        assert response.status == 200, content
        return json.loads(content)


def play(port, seed):
    """A deal at some level, a hint, and a win step by step."""
    player, dice = Visitor(port), random.Random(seed)

    saved, view = None, {}

    def act(deed, **more):
        nonlocal saved, view
        time.sleep(dice.uniform(0, LONGEST_PAUSE))
        action = {"do": deed, "round": view.get("id"), "turn": view.get("turn"), "today": TODAY}
        reply = player.post("/api/page/act", {"saved": saved, "action": action | more})
        saved, view = reply["saved"], reply["view"]

    for _ in range(ROUNDS):
        act("deal", settings={"level": str(dice.randint(1, 5))})
        act("hint")
        for step in step_texts(make24.solve(saved["rounds"][0]["puzzle"]["numbers"])):
            act("play", move=step)
        assert view["outcome"] == "won"
    return player.times


def classroom(port):
    with ThreadPoolExecutor(PLAYERS) as pool:
        times = sorted(chain(*pool.map(play, [port] * PLAYERS, range(PLAYERS))))
    median, p99 = (duration(times[len(times) * share // 100]) for share in (50, 99))
    row(f"{PLAYERS} players, {len(times):,} requests, no errors", f"median {median}, p99 {p99}")


def beside_long_searches(port):
    small, heavy = Visitor(port), [Visitor(port) for _ in range(4)]
    with ThreadPoolExecutor(len(heavy)) as pool:
        searches = [pool.submit(visitor.post, "/api/solve", HARD) for visitor in heavy]
        while not all(search.done() for search in searches):
            assert small.post("/api/solve", {"numbers": "3388"})["status"] == "solved"
            time.sleep(0.05)
    assert {search.result()["status"] for search in searches} <= {"impossible", "unknown"}
    row("a small request beside four 10-number searches", f"slowest {duration(max(small.times))}")
    row("those four searches", f"slowest {duration(max(v.times[0] for v in heavy))}")


def main():
    gc.freeze()  # a pause in this process would be counted against the server
    command = [sys.executable, "-m", "make24", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
            Visitor(port).post("/api/page/prepare", {"settings": {"level": "1"}})
            heading("workload", "wall time of a request")
            classroom(port)
            beside_long_searches(port)
        finally:
            server.terminate()
