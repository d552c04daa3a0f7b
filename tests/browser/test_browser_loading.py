"""The static site's first load: wrong answers from the host, a newcomer, and a missing address."""

import gzip
import json
import threading

import pytest
from browsing import (
    LINK,
    PHONE,
    answer,
    button,
    choose_language,
    expect_accessible,
    expect_cards,
    follow,
    press,
    previewed,
    settle,
    shown,
    tap,
    until,
    wait_until,
)
from conftest import Outage, hosting, only_on
from playwright.sync_api import expect

pytestmark = [pytest.mark.slow, only_on("site")]

SIGN_IN = b"<!doctype html><title>Sign in</title><p>Please sign in to use this network."
# What the browser says of a file that is missing or wrong.
COMPLAINTS = ["Failed to ", "Refused to ", "Fetch API cannot load"]
WASM = "pyodide.asm.wasm"


@pytest.fixture(autouse=True)  # so that it outlasts the pages
def host(site_folder):
    with hosting(site_folder.parent.parent, missing_page=site_folder / "404.html") as host:
        host.site = f"{host.address}maths/24/"
        yield host


def asked(host, name):
    return sum(path.endswith(f"/{name}") for path in host.requests)


def on_plain_http(address):
    return address.replace("127.0.0.1", "classroom.test")


def expect_play(page):
    expect(shown(page, ".hint")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()


def reload_from_what_is_kept(page, host):
    until(page, "navigator.serviceWorker.controller")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.shutdown()
    host.server_close()
    page.reload()


@pytest.mark.parametrize("is_secure", [True, False])
def test_a_wrong_large_file_is_fetched_again(visit, host, site_folder, is_secure):
    visit.expected = COMPLAINTS
    right = next(site_folder.glob("*/library.zip")).read_bytes()
    host.wrong = {
        "make24.zip": [SIGN_IN],
        "library.zip": [right[:-99] + bytes(99)],
        "pyodide-lock.json": [SIGN_IN * 9999],
        WASM: [b"", SIGN_IN, SIGN_IN],
    }
    expected = {name: len(answers) + 1 for name, answers in host.wrong.items()}
    page = visit(LINK, host.site if is_secure else on_plain_http(host.site))
    assert page.evaluate("Boolean(crypto.subtle)") == is_secure
    expect_play(page)
    assert {name: asked(host, name) for name in expected} == expected
    page.reload()
    expect_play(page)


@pytest.mark.parametrize(
    "name",
    ["main.js", "styles.css", "words.json", "answers.json", "worker.js", "pyodide.asm.js"],
)
def test_a_wrong_small_file_is_not_left_in_the_browser(visit, host, name):
    visit.expected = COMPLAINTS
    host.wrong = {name: [SIGN_IN], "page.txt": [SIGN_IN]}
    page = visit(LINK, host.site)
    expect_play(page)
    reload_from_what_is_kept(page, host)
    expect_play(page)


@pytest.mark.parametrize("wrong", [SIGN_IN, None], ids=["sign-in", "dropped"])
def test_a_page_whose_files_all_fail_says_so_and_starts_later(visit, host, wrong):
    visit.expected = COMPLAINTS
    host.outage = Outage("/release-", wrong)
    page = visit("", host.site, viewport=PHONE)
    for text in ("could not load", "页面未能加载", "頁面未能載入"):
        expect(page.get_by_role("alert")).to_contain_text(text)
    host.outage = None
    expect_cards(page, "3", "5")
    assert asked(host, "24/") == 2


@pytest.mark.parametrize("wrong", [SIGN_IN, None], ids=["sign-in", "dropped"])
def test_a_screen_whose_scripts_fail_opens_later(visit, host, wrong):
    visit.expected = COMPLAINTS
    host.outage = Outage("/learn/", wrong)
    page = visit("", host.site)
    expect(page.get_by_role("alert")).to_contain_text("A part of the page could not load")
    host.outage = None
    expect_cards(page, "3", "5")
    assert asked(host, "24/") == 2


def test_no_reload_takes_away_what_a_teacher_typed(visit, host):
    visit.expected = COMPLAINTS
    hold(host, WASM)
    host.outage = Outage("/learn/", None)
    page = visit("#mark", host.site)
    page.locator("[name=pasted]").fill("Mei")
    follow(page, "#learn")
    expect(page.get_by_role("alert")).to_contain_text("A part of the page could not load")
    host.outage = None
    looks = asked(host, "hashes.json")
    wait_until(page, lambda: asked(host, "hashes.json") >= looks + 2, "it stopped looking")
    assert asked(host, "24/") == 1
    expect(page.locator("[name=pasted]")).to_have_value("Mei")


def test_a_page_that_never_starts_stops_reloading(visit, host):
    visit.expected = COMPLAINTS
    page = visit("licences/README.txt", host.site)
    # Each file is right when it is checked, but the browser refuses to run one.
    page.route(
        "**/main.js",
        lambda route: (
            route.abort() if route.request.resource_type == "script" else route.continue_()
        ),
    )
    page.goto(host.site)
    wait_until(page, lambda: asked(host, "hashes.json") >= 6, "it stopped looking")
    assert asked(host, "24/") == 4
    expect(button(page, "Try again 重试 重試")).to_be_visible()


def test_wrong_files_that_were_kept_before_are_replaced(visit, host, site_folder):
    """An earlier release checked only sizes, and shares the runtime's folder with this one."""
    visit.expected = COMPLAINTS
    page = visit("licences/README.txt", host.site)
    paths = [*site_folder.glob("pyodide-*/pyodide*"), *site_folder.glob("*/make24.zip")]
    sizes = {path.relative_to(site_folder).as_posix(): path.stat().st_size for path in paths}
    spoil = """async ([site, sizes]) => {
        for (const [path, size] of Object.entries(sizes)) {
            const cache = await caches.open(site + path.split("/")[0]);
            await cache.put(site + path, new Response(new Uint8Array(size)));
        }
    }"""
    page.evaluate(spoil, [host.site, sizes])
    page.goto(host.site + LINK)
    expect_play(page)
    until(page, "navigator.serviceWorker.controller")
    page.evaluate(spoil, [host.site, sizes])
    page.reload()
    expect_play(page)
    reload_from_what_is_kept(page, host)
    expect_play(page)


def test_python_is_started_again_if_it_fails_to_start(visit, host):
    visit.expected = COMPLAINTS
    page = visit("licences/README.txt", host.site)
    # The first worker gets an archive that Python cannot open, though the right one has come.
    page.add_init_script("""
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function ({ files }) {
            if (!files) return postMessage.apply(this, arguments);
            Worker.prototype.postMessage = postMessage;
            const path = Object.keys(files).find((each) => each.endsWith("make24.zip"));
            this.postMessage({ files: { ...files, [path]: new Uint8Array(9) } });
        };
    """)
    page.goto(host.site + LINK)
    expect(page.get_by_role("alert")).to_contain_text("could not load")
    expect_play(page)
    assert asked(host, WASM) == 1


def hold(host, name):
    host.held[name] = threading.Event()
    return host.held[name].set


def test_playing_and_solving_need_at_most_5_8_megabytes(visit, host, site_folder):
    hold(host, "more.zip")
    page = visit("", host.site)
    button(page, "Skip the lesson").click()
    for link in ("#learn?stage=14", "#games", "#today", "#parent", "#duel", "#play?daily", LINK):
        follow(page, link)
        settle(page)
    press(page, "hint")
    answer(page, "8/(3-8/3)")
    expect(shown(page, ".message")).to_have_text("Correct!")
    follow(page, "#solve?cards=25+50+75+100+3+6&target=952&rules=countdown")
    expect(page.locator("#verdict")).to_contain_text("can be done")
    paths = {path.removeprefix("/maths/24/") or "index.html" for path in host.requests}
    files = [site_folder / path for path in paths if "/more" not in path]
    assert sum(len(gzip.compress(f.read_bytes(), 6)) for f in files if f.is_file()) <= 5_800_000


def test_what_playing_does_not_need_works_offline_too(visit, host):
    visit.expected = COMPLAINTS
    page = visit(LINK, host.site)
    answer(page, "8/(3-8/3)")
    until(page, "navigator.serviceWorker.controller")
    follow(page, "#worksheet?count=2&seed=1")
    previewed(page)
    reload_from_what_is_kept(page, host)
    previewed(page)
    follow(page, "#move")
    expect(shown(page, ".qr")).to_be_visible()


def stored(page):
    return json.loads(page.evaluate("localStorage.make24"))


def test_a_newcomer_never_waits_and_python_goes_on_from_there(visit, host):
    release = hold(host, WASM)
    page = visit("", host.site, viewport=PHONE)
    tap(page, 1, "plus", 0)
    press(page, "next")
    for name in ("4", "plus", "2", "times", "3"):
        button(page, name).click()
    press(page, "next")
    expect_cards(page, *"1324")
    tap(page, 0, "minus", 3)
    expect(shown(page, ".message")).to_contain_text("1 − 4")
    for name in ("3", "times", "4", "plus", "2", "Undo", "times", "2", "times", "1"):
        button(page, name).click()
    expect(shown(page, ".message")).to_have_text("Correct!")
    press(page, "next")
    page.get_by_role("link", name="Go on").click()
    tap(page, 1, "plus", 0)
    press(page, "next", "hint", "example", "begin")
    expect(shown(page, ".hints li")).to_have_count(1)
    choose_language(page, "zh-Hant")
    expect(shown(page, ".skip")).not_to_have_text("Skip")
    choose_language(page, "en")
    for wins in range(1, 5):
        tap(page, wins % 2, "plus", 1 - wins % 2)
        expect(page.locator("#today-wins")).to_contain_text(f"{wins} / 5")
        if wins == 2:
            page.reload()
        if wins < 4:
            press(page, "next")
    expect(shown(page, ".after")).to_contain_text("You have finished stage 1!")
    shown(page, "#next").press("Enter")
    expect(shown(page, ".message")).to_have_text("Please wait. The game is still loading.")
    page.get_by_role("link", name="Map").click()
    expect(page.locator("[aria-current=step]")).to_contain_text("Take away")
    before = stored(page)
    release()
    page.get_by_role("link", name="Today").click()
    expect(page.locator(".pips .won")).to_have_count(4)
    expect(page.get_by_role("alert")).to_be_hidden()
    assert stored(page).items() > before.items()
    assert visit_device(visit, host) != before["device"]


def visit_device(visit, host):
    """That of another newcomer, since two devices with one name would lose hands in a merge."""
    hold(host, WASM)
    page = visit("#learn?stage=1", host.site)
    expect(shown(page, "#begin")).to_be_visible()
    return stored(page)["device"]


def test_the_board_says_when_a_move_must_wait_and_then_plays_it(visit, host):
    release = hold(host, WASM)
    typist, tapper = visit("#learn?stage=1", host.site), visit(LINK, host.site, viewport=PHONE)
    press(typist, "begin")
    expect(shown(typist, ".hint")).to_be_visible()
    cards = [card.get_attribute("aria-label") for card in shown(typist, ".card").all()]
    typist.keyboard.type("+".join(cards) + "\n")
    for each in (button(tapper, "8").first, button(tapper, "plus"), button(tapper, "3").first):
        each.click()
    for page in (typist, tapper):
        expect(shown(page, ".message")).to_contain_text("The game is still loading.")
    release()
    expect(shown(typist, ".message")).to_have_text("Correct!")
    expect(shown(tapper, ".message")).to_have_text("8 + 3 = 11")


def test_progress_that_was_not_worked_out_ahead_waits_for_python(visit, host):
    release = hold(host, WASM)
    progress = {"version": 5, "is_introduced": True, "path": {"stage": 3, "passed": [1, 2]}}
    page = visit("#learn?stage=1", host.site, stored=json.dumps(progress))
    expect(page.locator("#loading")).to_be_visible()
    assert stored(page) == progress
    release()
    press(page, "begin")
    assert stored(page)["path"]["passed"] == [1, 2]


@pytest.mark.parametrize("missing", ["nothing", "old/lessons/week.3/page.html", "a//b/"])
def test_a_missing_address_leads_to_the_game(visit, host, missing):
    visit.expected = ["Failed to load resource"]
    page = visit(missing, host.site, viewport=PHONE)
    way = page.get_by_role("link", name="Play the 24 game")
    expect(way).to_have_attribute("href", host.site)
    expect_accessible(page)
    way.click()
    expect_cards(page, "3", "5")


@pytest.mark.parametrize("missing", [f"a/b/{LINK}", f"%23{LINK[1:]}", LINK[1:]])
def test_a_link_at_a_missing_address_still_opens(visit, site_folder, missing):
    visit.expected = ["Failed to load resource"]
    with hosting(site_folder, missing_page=site_folder / "404.html") as host:
        page = visit(missing, host.address)
        expect_cards(page, *"3388")
