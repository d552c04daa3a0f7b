"""A newcomer's first minute, the path, Today, Games and players."""

import io
import json

import pytest
from browsing import (
    PHONE,
    answer,
    button,
    cards,
    expect_accessible,
    expect_cards,
    follow,
    press,
    settle,
    shown,
    tap,
    without_python,
)
from conftest import ROOT, only_on
from playwright.sync_api import expect
from pypdf import PdfReader

import make24

pytestmark = pytest.mark.slow


def follow_the_pointer(page, taps):
    for _ in range(taps):
        settle(page)
        shown(page, ".pointed").dispatch_event("click")
    expect(shown(page, ".message")).to_have_text("Correct!")


def win(page):
    target = shown(page, ".goal .number").inner_text()
    answer(page, str(make24.solve(cards(page), target, "whole")))


def controls(page):
    return page.locator(":is(a, button, input, select):visible").count()


def test_from_the_first_minute_to_the_end_of_a_stage_and_back_tomorrow(visit):
    page = visit(viewport=PHONE)
    for count, taps in [(2, 3), (3, 5), (4, 9)]:
        expect(shown(page, ".card")).to_have_count(count)
        expect(shown(page, ".board")).not_to_contain_text("Time")
        follow_the_pointer(page, taps)
        press(page, "next")
    expect(page.locator("[aria-current=step]")).to_contain_text("Add two cards")
    expect_accessible(page)
    page.get_by_role("link", name="Go on").click()
    button(page, "Show a step").click()
    press(page, "next")
    for _ in range(3):
        expect(shown(page, ".hint")).to_have_text("Hint")
        win(page)
        press(page, "next")
    expect(shown(page, ".label")).to_have_text("Stage 2: Take away")
    press(page, "begin")
    left_off = cards(page)
    expect_cards(visit(beside=page), *left_off)
    page.get_by_role("link", name="Today").click()
    expect(page.locator(".pips .won")).to_have_count(3)
    expect_accessible(page)


@only_on("site")
def test_the_first_two_hands_play_without_python(visit):
    page, _release = without_python(visit, "")
    for name in ("5", "minus", "3", "Undo", "5", "plus", "3"):
        button(page, name).click()
    press(page, "next")
    for name in ("4", "plus", "2", "times", "3"):
        button(page, name).dispatch_event("click")
    expect(shown(page, ".message")).to_have_text("Correct!")


def test_one_tap_skips_the_lesson_and_earlier_progress_never_sees_it(visit):
    page = visit()
    button(page, "Skip the lesson").click()
    expect(page.locator(".stop")).to_have_count(21)
    page.reload()
    expect(page.locator(".stop")).to_have_count(21)
    returning = visit(stored=(ROOT / "tests/cases/progress-3.json").read_text())
    expect_cards(returning, "3", "8", "8/3")


def test_a_stage_by_its_link(visit):
    visit.expected = ["Failed to load resource"]
    page = visit("#learn?stage=14", viewport=PHONE)
    expect(shown(page, ".worked li")).to_have_count(3)
    assert controls(page) <= 19
    press(page, "begin")
    assert controls(page) <= 19
    press(page, "hint", "skip")
    expect(shown(page, ".worked li")).to_have_count(3)
    expect_accessible(page)
    follow(page, "#learn?stage=99")
    expect(page.get_by_role("alert")).to_contain_text("1 to 21")
    expect(page.locator(".stop")).to_have_count(21)


@only_on("server")
def test_games_has_a_tile_for_each_game_and_a_run_can_be_resumed(visit):
    page = visit("#games", viewport=PHONE)
    settle(page)
    expect_accessible(page)
    for name, count in [("Countdown", 6), ("Krypto", 5), ("Make 10", 4)]:
        page.get_by_role("link", name=name).click()
        expect(shown(page, ".card")).to_have_count(count)
        follow(page, "#games")
    page.locator("#runs button").first.click()
    button(page, "Start").click()
    press(page, "skip")
    follow(page, "#games")
    page.reload()
    page.get_by_role("link", name="Go on at hand 2 of 10").click()
    press(page, *["skip"] * 9)
    time = page.locator("#set-headline").inner_text()
    expect(button(page, "Challenge a friend")).to_be_in_viewport(ratio=1)
    follow(page, "#games")
    expect(page.locator("#totals")).to_contain_text("Solved 0 of 10")
    page.get_by_role("link", name=time).click()
    expect(page.locator("#set-headline")).to_have_text(time)


@only_on("server")
def test_players_are_in_sight_renamed_and_removed_and_a_reload_keeps_mine(visit):
    page = visit("#play")
    answer(page, str(make24.solve(cards(page))))
    other = visit("#play", beside=page)
    other.locator("#open-settings").click()
    other.get_by_label("Another player's name").fill("Mei")
    button(other, "Add the player").click()
    expect(other.locator("#player")).to_have_text("Mei")
    page.reload()
    expect(page.locator("#score")).to_have_text("100")
    other.locator("#open-settings").click()
    other.once("dialog", lambda dialog: dialog.accept("Mei Lin"))
    button(other, "Rename").click()
    expect(other.locator("#player")).to_have_text("Mei Lin")
    hers, others = (
        ["make24.1.set.a", "make24.1.race.B"],
        ["make24.set.a", "make24.10", "make24.duel"],
    )
    page.evaluate("keys => keys.forEach((key) => localStorage.setItem(key, '{}'))", hers + others)
    other.once("dialog", lambda dialog: dialog.accept())
    button(other, "Remove").click()
    expect(other.locator("#score")).to_have_text("100")
    keys = page.evaluate("Object.keys(localStorage)")
    assert not [key for key in keys if f"{key}.".startswith("make24.1.")]
    assert set(others) <= set(keys)
    assert json.loads(page.evaluate("localStorage['make24.profiles']"))["names"] == ["", None]


@only_on("server")
def test_a_wrong_answer_is_selected_and_a_swipe_makes_no_move(visit):
    page = visit("#play?cards=1+2+3+4", has_touch=True, viewport=PHONE)
    box = shown(page, ".card").first.bounding_box()
    screen = page.context.new_cdp_session(page)
    start = {"x": box["x"] + 20, "y": box["y"] + 20}
    moved = {"x": start["x"] + 60, "y": start["y"]}
    for kind, points in [("touchStart", [start]), ("touchMove", [moved]), ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(shown(page, ".card[aria-pressed=true]")).to_have_count(0)
    answer(page, "1+2+3+4")
    expect(page.locator("#cost")).to_contain_text("now worth 90")
    page.keyboard.type("1*2*3*4\n")
    expect(shown(page, ".message")).to_have_text("Correct!")


@only_on("server")
def test_countdowns_clock_stops_behind_the_settings(visit):
    progress = {"version": 3, "settings": {"rules": "countdown", "clock": True}}
    page = visit("#play", stored=json.dumps(progress))
    page.clock.install()
    page.reload()
    settle(page)
    page.locator("#open-settings").click()
    expect_cards(page, *"??????")
    page.clock.run_for(60_000)
    page.keyboard.press("Escape")
    expect(shown(page, ".declare")).to_be_visible()


def holding(cards, target, **progress):
    puzzle = {"numbers": cards.split(), "target": str(target), "rules": "whole"}
    lesson = {"puzzle": puzzle, "stage": 6, "hand_stage": 6}
    return json.dumps({"version": 5, "is_introduced": True, "lesson": lesson} | progress)


@only_on("server")
def test_she_does_the_sums_and_her_parent_sees_the_weak_fact(visit):
    page = visit("#learn?stage=6", stored=holding("6 7 2", 44), viewport=PHONE)
    tap(page, 0, "times", 1)
    expect_cards(page, "?", "2")
    for name in ("4", "4", "Check"):
        button(page, name).click()
    expect(shown(page, ".sum-picture circle")).to_have_count(42)
    expect_accessible(page)
    page.keyboard.type("42\n")
    expect_cards(page, "42", "2")
    button(page, "plus").click()
    button(page, "2").click()
    expect_cards(page, "?")
    page.keyboard.type("44\n")
    expect(shown(page, ".message")).to_have_text("Correct!")
    page.get_by_role("link", name="Today").click()
    expect(page.get_by_role("heading", name="Daily hand")).to_be_hidden()
    page.get_by_role("link", name="For parents").click()
    expect(page.locator("#facts .weak")).to_have_count(2)
    expect_accessible(page)
    pages = [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf())).pages]
    assert len(pages) == 2 and "6 × 7" in pages[0] and "Stage 6" in pages[1]


@only_on("server")
def test_typing_outlasts_a_guided_hand_and_an_example_and_five_wins_close_the_day(visit):
    page = visit()
    for typed in ("3+5", "(2+4)*3"):
        expect(shown(page, ".card:enabled").first).to_be_visible()
        page.keyboard.type(f"{typed}\n")
        press(page, "next")
    follow(page, "#learn?stage=16")
    press(page, "begin", "example", "begin")
    for wins in range(5):
        if wins:
            press(page, "next")
        page.keyboard.type(f"{make24.solve(cards(page))}\n")
        expect(shown(page, ".message")).to_have_text("Correct!")
    expect(page.locator("#closing .calendar .won")).to_have_count(1)
    page.get_by_role("link", name="Done for today").click()
    page.locator("#open-settings").click()
    page.get_by_label("Another player's name").fill("Mei")
    button(page, "Add the player").click()
    expect(button(page, "Skip the lesson")).to_be_visible()


@only_on("server")
@pytest.mark.parametrize("is_local", [True, False])
def test_only_a_voice_on_the_device_reads_aloud(visit, is_local):
    page = visit("#learn?stage=6", stored=holding("6 7 2", 44))
    voices = json.dumps([{"lang": "en-GB", "localService": is_local}])
    page.add_init_script(f"""
        window.SpeechSynthesisUtterance = class {{ constructor(text) {{ this.text = text; }} }};
        speechSynthesis.getVoices = () => {voices};
        speechSynthesis.speak = (utterance) => {{ window.said = utterance.text; }};
    """)
    page.reload()
    expect_cards(page, "6", "7", "2")
    expect(button(page, "Read it aloud")).to_have_count(int(is_local))
    if is_local:
        button(page, "Read it aloud").click()
        assert "Make 44 from 6 7 2" in page.evaluate("said")
