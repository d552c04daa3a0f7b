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

import httpx
from harness import duration, heading, row, run_make24, serving
from playwright.sync_api import sync_playwright
from rooms import opened
from static_site import Host

import make24
from make24.engine.model.budget import Budget
from make24.play.sets.attempts import Attempt, Entry
from make24.play.sets.puzzle_set import deal_set, read_set
from make24.teaching.book.entries import new_id
from make24.teaching.book.register import Register
from make24.teaching.book.stored import read_book_text

PUPILS, LESSONS, HANDS, SCHOOL = 40, 40, 20, 1000
CLASS_SIZE, CLASSES = 32, 10  # for a year, of which each week has one of the LESSONS
SCREENS = {"Classes": ("#class", "#term td"), "Mark": ("#mark", "#ticks td")}


def dealt(seed):
    return deal_set({"seed": seed + 1}, HANDS, Budget())


def hand_ins(seed, count, link=None):
    dice, puzzles = random.Random(seed), read_set(link) if link else dealt(seed)
    right = [str(make24.solve(puzzle)) for puzzle in puzzles.puzzles]
    wrong = [puzzle.hand.replace(" ", "+") for puzzle in puzzles.puzzles]
    for pupil in range(count):
        moves = (dice.choice([good, good, bad]) for good, bad in zip(right, wrong, strict=True))
        entries = [Entry(moves=[move], tenths=dice.randrange(900)) for move in moves]
        yield f"https://example.org/#result?{Attempt(puzzles, f'Pupil {pupil}', entries).link}"


def term(folder, lessons=range(LESSONS), pupils=PUPILS):
    links = (link for lesson in lessons for link in hand_ins(lesson, pupils))
    (folder / "chat.txt").write_text("\n".join(links))
    run_make24("grade", folder / "chat.txt", "--book", folder / "book.json")
    return folder / "book.json"


def a_year(folder):
    (folder / "year").mkdir()
    return term(folder / "year", pupils=CLASS_SIZE)


def growth(folder):
    def seconds():
        command = partial(run_make24, "book", folder / "book.json", "--json")
        return min(timeit.repeat(command, number=1, repeat=3))

    before = seconds()
    for first in range(LESSONS, 10 * LESSONS, 3 * LESSONS):
        term(folder, range(first, first + 3 * LESSONS))
    row(
        "`make24 book`, and with ten times the lessons",
        f"{duration(before)} and {duration(seconds())}",
    )


def time_to_open(page, address, screen, content):
    times = []
    for _ in range(3):
        page.goto("about:blank")
        start = time.perf_counter()
        page.goto(address + screen)
        page.wait_for_selector(content)
        times.append(time.perf_counter() - start)
    return median(times)


def opening(browser, address, book, where):
    page = browser.new_page()
    page.goto(address + "#class")
    page.locator("[name=book]").set_input_files(book)
    page.wait_for_selector("#term td")
    assert page.locator("#term td:not(.plain, .absent)").count() == PUPILS * LESSONS
    for name, (screen, content) in SCREENS.items():
        row(f"{name} opens {where}", duration(time_to_open(page, address, screen, content)))
    page.close()


def ten_classes(browser, address, year):
    """Copies of one year under ids of their own, in one backup."""
    book = json.loads(year.read_text())
    books = [year.read_text().replace(book["id"], new_id()) for _ in range(CLASSES)]
    backup = year.with_name("backup.json")
    backup.write_text(json.dumps({"format": "make24 backup", "version": 1, "books": books}))
    page = browser.new_page()
    page.set_default_timeout(300_000)
    page.goto(address + "#class")
    page.locator("[name=book]").set_input_files(backup)
    page.wait_for_selector("#term td")
    seconds = time_to_open(page, address, *SCREENS["Classes"])
    assert page.locator("#classes [aria-pressed]").count() == CLASSES
    assert page.locator("#term td:not(.plain, .absent)").count() == CLASS_SIZE * LESSONS
    size = f"{sum(map(len, books)) / 1e6:.1f} MB"
    row(f"Classes opens on the static site, with {CLASSES} years in {size}", duration(seconds))
    page.close()


async def call(port, method, path, token="", body=None):
    reader, writer = await opened(port, method, path, token, body, "inboxes")
    reply = await reader.read()
    writer.close()
    return reply


async def time_to_hand_in(port, code, links):
    start = time.perf_counter()
    await asyncio.gather(*(call(port, "POST", f"/{code}", body={"link": each}) for each in links))
    return time.perf_counter() - start


async def into_books(port, year):
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}/api/page/", trust_env=False)

    def ask(route, **body):
        return client.post(route, json=body, timeout=60).raise_for_status().json()

    async def times(key, pupils, at_once):
        link = ask("set_hands", key=key, link=dealt(LESSONS).link)["link"]
        code, links = ask("classes")["inboxes"][key], list(hand_ins(0, pupils, link))
        before = papers_in(key)
        groups = [links[first : first + at_once] for first in range(0, pupils, at_once)]
        seconds = [await time_to_hand_in(port, code, group) for group in groups]
        assert papers_in(key) == before + pupils
        return duration(median(seconds))

    def papers_in(key):
        return len(Register(read_book_text(ask("book_text", key=key)["text"])).papers)

    key = ask("class_list", name="School")["key"]
    row(f"{SCHOOL:,} hand-ins at once into one class's book", await times(key, SCHOOL, SCHOOL))
    key = ask("book", action={"do": "load", "text": year.read_text()})["key"]
    row(f"one hand-in into a year of {CLASS_SIZE} pupils", await times(key, CLASS_SIZE, 1))


async def handing_in(port):
    inbox, links = json.loads(await call(port, "POST", "")), list(hand_ins(0, SCHOOL))
    seconds = await time_to_hand_in(port, inbox["code"], links)
    kept = (await call(port, "GET", f"/{inbox['code']}", inbox["token"])).decode().split()
    assert {each.partition("#")[2] for each in kept} == {each.partition("#")[2] for each in links}
    row(f"{SCHOOL:,} hand-ins at once into a program's inbox", duration(seconds))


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
        ten_classes(browser, f"http://127.0.0.1:{host.server_port}/", a_year(folder))
        host.shutdown()
        growth(folder)
    with TemporaryDirectory() as name, serving(name) as (_server, port):
        asyncio.run(handing_in(port))
        asyncio.run(into_books(port, a_year(Path(name))))
