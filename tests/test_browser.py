import json
import shutil
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from conftest import serving, unavailable
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

expect.set_options(timeout=20_000)

# These are released formats: every later version must open them.
LINK = "#play?v=1&cards=3+3+8+8&target=24&rules=classic"
PROGRESS = {
    "version": 1, "language": "en", "theme": "dark", "rules": "whole", "level": "2",
    "score": {"rounds": 4, "solved": 3, "points": 275, "streak": 2, "best_streak": 2},
    "round": {
        "numbers": ["1", "2", "3", "4"], "target": "24", "rules": "whole", "ops": "+-*/",
        "moves": [[0, "+", 2]], "earlier_wins": [["1*2*3*4"]], "outcome": "playing",
        "rung": 1, "hints": 1, "mistakes": 0, "revealed": False,
    },
    "seconds": 600, "draft": "2+",
}  # fmt: skip


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        unavailable("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, server):
    """Opens a page in a fresh profile. An error in its console fails the test."""
    errors, contexts = [], []

    def complain(message):
        if message.type == "error" and not message.text.startswith(tuple(visit.expected)):
            errors.append(message.text)

    def visit(link="", address=server, **options):
        contexts.append(browser.new_context(**{"locale": "en-GB"} | options))
        page = contexts[-1].new_page()
        page.on("console", complain)
        page.on("pageerror", errors.append)
        page.goto(address + link)
        return page

    visit.expected = []
    yield visit
    for context in contexts:
        context.close()
    assert errors == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_cards(page, *values):
    expect(page.locator(".card")).to_have_count(len(values))
    for card, value in zip(page.locator(".card").all(), values, strict=True):
        expect(card).to_have_accessible_name(value)


def tap(page, first, operator, second):
    page.locator(".card").nth(first).tap()
    button(page, operator).tap()
    page.locator(".card").nth(second).tap()


def answer(page, text):
    expect(page.locator(".card:enabled").first).to_be_visible()
    page.locator("#answer").fill(text)
    page.keyboard.press("Enter")


def test_a_round_won_by_taps(visit):
    page = visit(LINK, has_touch=True, viewport={"width": 360, "height": 640})
    tap(page, 2, "divided by", 0)
    expect_cards(page, "8/3", "3", "8")
    expect(page.locator(".card .fraction > span")).to_have_text(["8", "3"])
    tap(page, 1, "minus", 0)
    tap(page, 1, "divided by", 0)
    expect(page.locator("#message")).to_have_text("Correct!")
    expect(page.locator("#streak")).to_have_text("1")
    button(page, "Next hand").tap()
    expect(page.locator(".card")).to_have_count(4)


def test_a_round_won_by_keyboard_alone(visit):
    page = visit("#play?cards=1+2+3+4")
    expect_cards(page, *"1234")
    while not page.locator(".card:focus").count():
        page.keyboard.press("Tab")
    for left in (["2", "3", "4"], ["6", "4"], ["24"]):
        for key in ("Enter", "*", "Tab", "Enter"):
            page.keyboard.press(key)
        expect_cards(page, *left)
    expect(button(page, "Next hand")).to_be_focused()


def test_a_wrong_answer_is_explained_and_stays_text(visit):
    page = visit(LINK)
    answer(page, "8+8+8")
    expect(page.locator("#message")).to_have_text("You used 8 three times; the hand has two.")
    expect(page.locator("#answer")).to_have_value("8+8+8")
    visit.expected = ["Failed to load resource"]
    page = visit("#play?cards=<b>bold</b>")
    expect(page.locator("#trouble")).to_contain_text('"<b>bold</b>" is not a number')
    expect(page.locator(".card")).to_have_count(4)


def test_hints_follow_the_position(visit):
    page = visit(LINK)
    answer(page, "3+3")
    button(page, "Hint").click()
    expect(page.locator("#hints")).to_contain_text("dead end")
    for name in ("Undo", "Hint", "Hint"):
        button(page, name).click()
    expect(page.locator("#hints li")).to_contain_text(["fraction", "last step"])


def test_a_new_idea_is_told_from_a_rearranged_one(visit):
    page = visit("#play?cards=2+8+10+5")
    for typed, remark in [("(10-5-2)*8", "idea 1 of 2"), ("8*(10-2-5)", "rearranged")]:
        answer(page, typed)
        expect(page.locator("#remarks")).to_contain_text(remark)
        expect(page.locator("#ideas")).not_to_contain_text("8 − 5")
        button(page, "Find another idea").click()
    answer(page, "(8-5)*(10-2)")
    expect(page.locator("#remarks")).to_contain_text("A new idea!")
    expect(page.locator("#score")).to_have_text("100")


@pytest.mark.parametrize(("preset", "count"), [("Countdown", 6), ("Krypto", 5)])
def test_a_shared_link_opens_the_same_puzzle(visit, preset, count):
    page = visit()
    expect(page.locator(".card")).to_have_count(4)
    page.locator("#play-rules").select_option(label=preset)
    expect(page.locator(".card")).to_have_count(count)
    button(page, "Share").click()
    friend = visit(address=page.locator("#link").input_value())
    expect_cards(friend, *page.locator(".card").all_inner_texts())
    expect(friend.locator("#instructions")).to_have_text(page.locator("#instructions").inner_text())


def test_a_reload_loses_nothing(visit):
    page = visit(LINK)
    answer(page, "8/3")
    button(page, "Hint").click()
    expect(page.locator("#hints li")).to_have_count(1)
    page.locator("#answer").fill("3-")
    page.reload()
    expect_cards(page, "3", "8", "8/3")
    expect(page.locator("#hints li")).to_have_count(1)
    expect(page.locator("#answer")).to_have_value("3-")
    button(page, "Undo").click()
    expect_cards(page, *"3388")


def stored(server, text):
    storage = [{"name": "make24", "value": text}]
    return {"origins": [{"origin": server.rstrip("/"), "localStorage": storage}]}


def test_progress_of_version_1_opens(visit, server):
    page = visit(storage_state=stored(server, json.dumps(PROGRESS)))
    expect_cards(page, "2", "4", "4")
    expect(page.locator("#score")).to_have_text("275")
    expect(page.locator("#time")).to_contain_text("10:")


@pytest.mark.parametrize("text", ["{broken", '{"version": 2, "treasure": 1}'])
def test_unreadable_progress_does_not_stop_the_game(visit, server, text):
    page = visit(storage_state=stored(server, text))
    expect(page.locator(".card")).to_have_count(4)
    assert ("treasure" in page.evaluate("localStorage.make24")) == ("treasure" in text)


def test_the_language_follows_the_browser_and_the_switch(visit):
    page = visit(LINK, locale="zh-TW")
    button(page, "無解").click()
    expect(page.locator("#message")).to_contain_text("這題有解")
    page.locator("#language").select_option("zh-Hans")
    page.reload()
    expect(page.locator("#instructions")).to_contain_text("分数")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")


def test_solve_hides_the_answers_until_asked(visit):
    page = visit("#solve")
    for face in "A456":
        page.locator("#picker").get_by_text(face).click()
    button(page, "Solve").click()
    button(page, "Hint").click()
    expect(page.locator("#solve-hints")).to_contain_text("fraction")
    expect(page.locator("#solve-tab")).not_to_contain_text("÷")
    button(page, "Show the answers").click()
    expect(page.locator(".idea svg")).to_have_count(2)
    expect(page.locator("#rating")).to_contain_text("needs a fraction")


def test_a_worksheet_is_previewed_and_downloaded(visit):
    page = visit("#worksheet")
    page.get_by_label("Title").fill("第一周 <b>")
    expect(page.locator("#preview")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Download PDF").click()
    assert "第一周" in PdfReader(download.value.path()).pages[0].extract_text()


def test_the_round_outlives_the_server(visit):
    visit.expected = ["Failed to load resource"]
    with serving() as address:
        page = visit(LINK, address)
        answer(page, "8/3")
        expect_cards(page, "3", "8", "8/3")
    answer(page, "3-8/3")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect_cards(page, "3", "8", "8/3")
    with serving(urlsplit(address).port):
        button(page, "Try again").click()
        expect_cards(page, "8", "1/3")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_view_is_accessible_and_fits_a_phone(visit, server, scheme):
    page = visit(LINK, color_scheme=scheme, viewport={"width": 360, "height": 640})

    def inspect(ready):
        expect(page.locator(ready).first).to_be_visible()
        violations = Axe().run(page).response["violations"]
        assert [v for v in violations if v["impact"] in ("serious", "critical")] == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    button(page, "Hint").click()
    inspect("#hints li")
    page.goto(server + "#play?cards=1+2+3+4")
    expect_cards(page, *"1234")
    answer(page, "1*2*3*4")
    inspect("#ideas li")
    page.goto(server + "#solve?cards=1+2+3+4+5+6")
    button(page, "Show the answers").click()
    inspect(".idea")
    page.goto(server + "#worksheet")
    inspect("#preview")
