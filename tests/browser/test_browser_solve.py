"""An answer in five taps, and what the static site does before Python has loaded."""

import gzip

import pytest
from browsing import (
    LINK,
    PHONE,
    button,
    expect_accessible,
    expect_cards,
    follow,
    shown,
    until,
    without_python,
)
from conftest import hosting, only_on
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def tap_keys(page, names):
    for name in names.split():
        button(page, name).click()


def test_five_taps_give_the_steps_in_sight_and_one_starts_the_next_hand(visit):
    page = visit("#solve", viewport=PHONE)
    tap_keys(page, "A 4 9 Backspace 5 6")
    expect(page.locator("#verdict")).to_have_text("It can be done.")
    expect(page.locator("#rating")).to_contain_text("Level 5")
    button(page, "Hint").click()
    expect(page.locator("#solve-hints li")).to_contain_text("Keep the")
    expect(shown(page, "form")).not_to_contain_text("÷ (")
    button(page, "Show the answers").click()
    expect(page.locator(".idea svg")).to_have_count(2)
    expect(page.locator(".idea").first).to_be_focused()
    last_step = page.locator(".idea li").nth(2).bounding_box()
    assert last_step["y"] + last_step["height"] <= page.locator("#keypad").bounding_box()["y"]
    expect(page.locator("#rating")).to_contain_text("needs a fraction")
    expect_accessible(page)
    tap_keys(page, "A")
    expect(page.locator("#result")).to_be_hidden()
    tap_keys(page, "A A A")
    expect(page.locator("#verdict")).to_have_text("There is no solution.")
    expect(page.locator(".idea")).to_contain_text("1 + 1 + 1 + 1 = 4")


def test_the_keypad_follows_the_rules_and_typing_takes_any_hand(visit):
    page = visit("#solve", viewport=PHONE)
    page.get_by_text("Make 24 · Classic").click()
    shown(page, "[name=rules]").select_option("countdown")
    shown(page, "[name=target]").fill("952")
    expect(page.locator(".slot")).to_have_count(6)
    tap_keys(page, "25 50 75 100 3 6")
    expect(page.locator("#subject")).to_have_text("25 50 75 100 3 6 → 952 · Countdown")
    shown(page, "[name=target]").fill("")
    shown(page, "[name=rules]").select_option("classic")
    page.get_by_label("Your cards").fill("1/2 5 = 10")
    page.keyboard.press("Enter")
    expect(page.locator("#subject")).to_have_text("1/2 5 → 10 · Classic")


def test_every_target(visit):
    page = visit("#solve?cards=2027&rules=year")
    expect(page.locator("#solve-form [name=rules]")).to_have_value("year")
    button(page, "Every target").click()
    expect(page.locator("#verdict")).to_have_text("Makes 100 of 100.")
    expect(page.locator(".reach dd")).to_have_count(100)


@only_on("site")
def test_a_classic_hand_is_answered_from_a_few_small_files(visit, site_folder):
    with hosting(site_folder) as host:
        page = visit("licences/README.txt", host.address, service_workers="block")
        page.route("**/*.{wasm,zip}", lambda _route: None)
        page.goto(f"{host.address}#solve")
        tap_keys(page, "8 3 8 3")
        button(page, "Show the answers").click()
        expect(page.locator(".expression")).to_have_text("8 ÷ (3 − 8 ÷ 3) = 24")
        paths = {path for path in host.requests if not path.startswith(("/pyodide", "/lic"))}
        files = [site_folder / (path[1:] or "index.html") for path in paths]
        assert sum(len(gzip.compress(f.read_bytes())) for f in files if f.is_file()) < 150_000
        page.close()


@only_on("site")
def test_any_other_hand_is_answered_when_it_can_be(visit):
    page, release = without_python(visit, "#solve?v=1&cards=3+3+8+8&target=22&rules=classic")
    expect(page.locator("#verdict")).to_contain_text("still loading")
    expect(page.locator("#loading")).to_contain_text("only once")
    release()
    expect(page.locator("#subject")).to_have_text("3 3 8 8 → 22 · Classic")


@only_on("site")
@pytest.mark.parametrize("is_typed", [False, True])
def test_a_puzzle_link_shows_its_hand_and_keeps_an_early_move(visit, is_typed):
    page, release = without_python(visit, LINK)
    expect(shown(page, ".card")).to_have_count(4)
    expect(shown(page, ".goal")).to_have_text("Make 24")
    expect(page.locator("#early-rule")).to_contain_text("Use each number exactly once")
    if is_typed:
        page.keyboard.type("8/3\n")
    else:
        for each in (shown(page, ".card").nth(2), button(page, "divided by")):
            each.click()
        shown(page, ".card").first.click()
    release()
    expect(shown(page, ".card")).to_have_count(3)
    expect(button(page, "8/3")).to_be_visible()


@only_on("site")
def test_a_set_link_asks_for_the_name_and_shows_no_hand(visit):
    page, release = without_python(visit, "#set?v=1&hands=1+2+3+4&timed=1&title=Sprint")
    expect(shown(page, "h2")).to_have_text("Sprint")
    expect(button(page, "Start")).to_be_disabled()
    follow(page, "#set?v=1&n=1&hands=4+6&title=Week+3&rules=whole")
    page.get_by_label("Your name").fill("Mei")
    page.keyboard.press("Enter")
    expect(shown(page, "h2")).to_have_text("Week 3")
    expect(shown(page, ".card")).to_have_count(0)
    release()
    expect_cards(page, "4", "6")


@only_on("site")
def test_a_retry_keeps_what_had_come(visit, site_folder):
    visit.expected = ["Failed to load resource"]
    with hosting(site_folder, fails_once="make24.zip") as host:
        page = visit(LINK, host.address, service_workers="block")
        expect(shown(page, ".hint")).to_be_visible()
        expect(page.get_by_role("alert")).to_be_hidden()
    # The host logs a refusal twice: as an error and as a request.
    counts = [sum(path.endswith(n) for path in host.requests) for n in ("/make24.zip", ".wasm")]
    assert counts == [3, 1]


@only_on("site")
@pytest.mark.parametrize("link", ["#duel", "#race", "#present"])
def test_any_first_screen_sets_up_offline_use_though_a_file_fails_once(visit, site_folder, link):
    with hosting(site_folder, fails_once="icon-512.png") as host:
        page = visit(link, host.address)
        expect(page.get_by_text("now works offline")).to_be_visible()
        until(page, "navigator.serviceWorker.controller")


def test_links_that_arrive_damaged(visit):
    page = visit("#play?daily.")
    expect(shown(page, ".label")).to_contain_text("Daily hand")
    follow(page, "#resu")
    expect(page.get_by_role("alert")).to_contain_text("cut short")


@only_on("server")
def test_a_link_whose_hash_was_escaped(visit):
    page = visit("%23set?v=1&hands=4+6&title=Week+3")
    expect(shown(page, "h2")).to_have_text("Week 3")
