"""A term's class book in the browser, and a school that hands in at once."""

import asyncio
import json
import random
import shutil
import threading
import time
import timeit
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness import duration, heading, row, run_make24, serving
from playwright.sync_api import sync_playwright
from rooms import opened
from static_site import Host

import make24
from make24.engine.model.budget import Budget
from make24.play.sets.attempts import Attempt, Entry
from make24.play.sets.puzzle_set import deal_set
from make24.web.page.routes import handle

PUPILS, LESSONS, HANDS, SCHOOL = 40, 40, 20, 1000
SCREENS = {"Classes": ("#class", "#term td"), "Mark": ("#mark", "#grid td")}


def hand_ins(seed, count):
    dice, puzzles = random.Random(seed), deal_set({"seed": seed + 1}, HANDS, Budget())
    right = [str(make24.solve(puzzle)) for puzzle in puzzles.puzzles]
    wrong = [puzzle.hand.replace(" ", "+") for puzzle in puzzles.puzzles]
    for pupil in range(count):
        moves = (dice.choice([good, good, bad]) for good, bad in zip(right, wrong, strict=True))
        entries = [Entry(moves=[move], tenths=dice.randrange(900)) for move in moves]
        yield f"https://example.org/#result?{Attempt(puzzles, f'Pupil {pupil}', entries).link}"


def term(folder, lessons=range(LESSONS)):
    links = (link for lesson in lessons for link in hand_ins(lesson, PUPILS))
    (folder / "chat.txt").write_text("\n".join(links))
    run_make24("grade", folder / "chat.txt", "--book", folder / "book.json")
    return folder / "book.json"


def growth(folder):
    """The page's own work to open a class, without the start of Python or of a browser."""

    def seconds(shows):
        body = {"books": {"a": (folder / "book.json").read_text()}, "key": "a", "shows": shows}
        return min(timeit.repeat(lambda: handle("book", body, Budget()), "gc.enable()", number=1))

    small = {shows: seconds(shows) for shows in ("class", "lesson")}
    for first in range(LESSONS, 10 * LESSONS, 3 * LESSONS):
        term(folder, range(first, first + 3 * LESSONS))
    for shows, before in small.items():
        row(
            f"the view of a {shows}, and with ten times the lessons",
            f"{duration(before)}, {seconds(shows) / before:.1f} times that",
        )


def opening(browser, address, book, where):
    page = browser.new_page()
    page.goto(address + "#class")
    page.locator("[name=book]").set_input_files(book)
    page.wait_for_selector("#term td")
    assert page.locator("#term td:not(.plain, .absent)").count() == PUPILS * LESSONS
    for name, (screen, content) in SCREENS.items():
        times = []
        for _ in range(3):
            page.goto("about:blank")
            start = time.perf_counter()
            page.goto(address + screen)
            page.wait_for_selector(content)
            times.append(time.perf_counter() - start)
        row(f"{name} opens {where}", duration(median(times)))
    page.close()


async def handing_in(port):
    async def call(method, path, token="", body=None):
        reader, writer = await opened(port, method, path, token, body, "inboxes")
        reply = await reader.read()
        writer.close()
        return reply

    inbox, links = json.loads(await call("POST", "")), list(hand_ins(0, SCHOOL))
    path, start = f"/{inbox['code']}", time.perf_counter()
    await asyncio.gather(*(call("POST", path, body={"link": link}) for link in links))
    seconds = time.perf_counter() - start
    kept = (await call("GET", path, inbox["token"])).decode().split()
    assert {each.partition("#")[2] for each in kept} == {each.partition("#")[2] for each in links}
    row(f"{SCHOOL:,} pupils hand in at the same moment, none lost", duration(seconds))


def main():
    heading("workload", "wall time")
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, book = Path(name), term(Path(name))
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
        )
        with serving(folder) as (_server, port):
            opening(browser, f"http://127.0.0.1:{port}/", book, "under `serve`")
        run_make24("site", "-o", folder / "site")
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder / "site"))
        host.paths = []
        threading.Thread(target=host.serve_forever, daemon=True).start()
        opening(browser, f"http://127.0.0.1:{host.server_port}/", book, "on the static site")
        host.shutdown()
        growth(folder)
    with TemporaryDirectory() as name, serving(name) as (_server, port):
        asyncio.run(handing_in(port))
