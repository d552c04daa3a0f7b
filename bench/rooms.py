"""A school's races at once, on one server process, with the load on the same machine."""

import asyncio
import gc
import json
import random
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import duration, heading, row, serving

import make24

ROOMS, PLAYERS, HANDS = 25, 40, 3
THINKING = 1, 15  # the seconds that a player takes over a hand


async def opened(port, method, path, token, body=None, kind="rooms"):
    """Plain sockets, since an HTTP library would take more of the machine than the server does."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    content = json.dumps(body) if body else ""
    writer.write(
        f"{method} /api/{kind}{path} HTTP/1.0\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Length: {len(content)}\r\n"
        f"Content-Type: application/json\r\n\r\n{content}".encode()
    )
    head = await reader.readuntil(b"\r\n\r\n")
    assert b" 20" in head[:15], head
    return reader, writer


async def call(*request):
    reader, writer = await opened(*request)
    reply = json.loads(await reader.read())
    writer.close()
    return reply


async def views(reader):
    async for line in reader:
        if line.startswith(b"data:"):
            yield json.loads(line.removeprefix(b"data:"))


class Race:
    def __init__(self, port, seed):
        self.port, self.dice, self.tokens = port, random.Random(seed), []
        self.moves, self.arrivals, self.opened_at, self.points = [], [], 0, 0

    async def gather(self):
        made = await call(self.port, "POST", "", "", {"count": HANDS})
        self.path, self.host, self.players = f"/{made['code']}", made["token"], []
        for number in range(PLAYERS):
            joined = await call(
                self.port, "POST", f"{self.path}/players", "", {"name": f"P{number}"}
            )
            stream = await opened(self.port, "GET", f"{self.path}/events", joined["token"])
            self.tokens.append(joined["token"])
            self.players.append(asyncio.create_task(self.play(joined["token"], *stream)))

    async def play(self, token, reader, writer):
        question, answers = 0, []
        async for view in views(reader):
            if view["phase"] == "over":
                break
            if view["question"] > question:
                self.arrivals.append(time.perf_counter() - self.opened_at)
                question = view["question"]
                answers.append(asyncio.create_task(self.answer(token, question, view["numbers"])))
        await asyncio.gather(*answers)
        writer.close()

    async def answer(self, token, question, numbers):
        await asyncio.sleep(self.dice.uniform(*THINKING))
        body = {"question": question, "answer": str(make24.solve(numbers))}
        start = time.perf_counter()
        reply = await call(self.port, "POST", f"{self.path}/answers", token, body)
        self.moves.append(time.perf_counter() - start)
        self.points += reply["points"]

    async def lead(self):
        await asyncio.sleep(self.dice.uniform(1, 6))
        reader, writer = await opened(self.port, "GET", f"{self.path}/events", self.host)
        async for view in views(reader):
            if view["phase"] == "over":
                break
            if view["phase"] != "playing":
                await asyncio.sleep(1)
                self.opened_at = time.perf_counter()
                await call(self.port, "POST", f"{self.path}/next", self.host)
        writer.close()
        await asyncio.gather(*self.players)
        assert len(self.moves) == HANDS * PLAYERS
        assert sum(each["points"] for each in view["standings"]) == self.points


async def school(port):
    races = [Race(port, seed) for seed in range(ROOMS)]
    for race in races:
        await race.gather()
    gc.freeze()  # a pause in this process would be counted against the server
    await asyncio.gather(*(race.lead() for race in races))
    moves = sorted(seconds for race in races for seconds in race.moves)
    median, p99 = (duration(moves[len(moves) * share // 100]) for share in (50, 99))
    row(f"{len(moves):,} answers, none lost", f"median {median}, p99 {p99}")
    row("a new hand reaches a player", f"slowest {duration(max(max(r.arrivals) for r in races))}")
    return races


async def return_to(port, races):
    """Every phone opens its stream at once, and must be shown the points that it had."""

    async def points(race, token):
        reader, writer = await opened(port, "GET", f"{race.path}/events", token)
        view = await anext(views(reader))
        writer.close()
        return view["you"]["points"]

    shown = await asyncio.gather(*(points(race, token) for race in races for token in race.tokens))
    assert sum(shown) == sum(race.points for race in races)


def main():
    heading(f"{ROOMS} rooms of {PLAYERS} players", "wall time or memory")
    with TemporaryDirectory() as folder:
        with serving(folder) as (server, port):
            races = asyncio.run(school(port))
            status = Path(f"/proc/{server.pid}/status").read_text()
            kilobytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1])
            row("the server's peak memory", f"{kilobytes / 1024:.0f} MB")
        start = time.perf_counter()
        with serving(folder) as (_server, port):
            asyncio.run(return_to(port, races))
            row("from a restart until every player is back", duration(time.perf_counter() - start))
