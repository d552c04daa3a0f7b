"""A player moves to another device, and storage that fails loses nothing in silence."""

import json
import re

import pytest
from browsing import LINK, PHONE, answer, button, cards, expect_accessible, follow, settle, until
from conftest import ROOT, only_on
from playwright.sync_api import expect

import make24

pytestmark = pytest.mark.slow

MEI = "#player?" + (ROOT / "tests/cases/player-1.txt").read_text().strip()
FILL = """() => {
    for (let size = 2 ** 22, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
BLOCK = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"


def stored(page):
    return page.evaluate("({ ...localStorage })")


def add_buttons(page):
    return page.get_by_role("button", name=re.compile("^Add"))


def expect_path(page, name, stages):
    expect(page.locator("#continue")).to_contain_text(name)
    expect(page.locator(".stop.passed")).to_have_count(stages)
    settle(page)


def win(page):
    answer(page, str(make24.solve(cards(page))))
    expect(page.locator("#score")).to_have_text("100")


def add_player(page, name):
    page.locator("#open-settings").click()
    page.get_by_label("Another player's name").fill(name)
    button(page, "Add the player").click()


def test_a_player_moves_there_and_back(visit, address):
    classroom = address.replace("127.0.0.1", "classroom.test")
    visit.expected.append("Failed to load resource: the server responded with a status of 400")
    tablet = visit(MEI, address=classroom, viewport=PHONE)
    expect(add_buttons(tablet)).to_be_visible()
    assert stored(tablet) == {}
    expect_accessible(tablet)
    add_buttons(tablet).click()
    expect_path(tablet, "Mei", 3)
    before = stored(tablet)
    tablet.locator("#open-settings").click()
    button(tablet, "Use on another device").click()
    expect(tablet.get_by_role("img", name="QR")).to_be_visible()
    expect_accessible(tablet)
    link = tablet.get_by_label("The player's link").input_value()
    tablet.get_by_label("Paste a player's link").fill(link[:-9])
    button(tablet, "Open the link").press("Enter")
    expect(tablet.get_by_role("alert")).to_contain_text("cut short")
    tablet.get_by_label("Paste a player's link").fill(link)
    button(tablet, "Open the link").press("Enter")
    add_buttons(tablet).click()
    expect_path(tablet, "Mei", 3)
    assert stored(tablet) == before


@only_on("server")
def test_to_merge_two_names_is_asked_again(visit):
    page = visit(LINK)
    add_player(page, "Bea")
    expect(page.locator("#open-settings")).to_contain_text("Bea")
    settle(page)
    follow(page, MEI)
    page.get_by_text("under another name").click()
    merge, before = button(page, "Add to the progress of Bea"), stored(page)
    page.once("dialog", lambda dialog: dialog.dismiss())
    merge.click()
    settle(page)
    assert stored(page) == before
    page.once("dialog", lambda dialog: dialog.accept())
    merge.click()
    expect_path(page, "Bea", 3)


@only_on("server")
def test_a_file_brings_everything_beside_another_player(visit):
    old = visit("#set?v=1&hands=1+2+3+4&timed=1")
    button(old, "Start").click()
    expect(old.locator("#set-place")).to_be_visible()
    follow(old, LINK)
    win(old)
    follow(old, "#move")
    with old.expect_download() as download:
        button(old, "Save as a file").click()
    new = visit("#bring", stored=json.dumps({"version": 4, "path": {"passed": [1]}}))
    new.get_by_label("Or choose a player's file").set_input_files(download.value.path())
    expect(add_buttons(new)).to_have_count(2)
    button(new, "Add as a new player").click()
    expect_path(new, "#2", 0)
    assert {key.replace("make24", "make24.1") for key in stored(old)} <= stored(new).keys()
    assert json.loads(stored(new)["make24"])["path"]["passed"] == [1]


@only_on("server")
@pytest.mark.parametrize("is_granted", [False, True])
def test_a_chapter_ends_with_the_link_unless_storage_persists(visit, is_granted):
    lesson = {"puzzle": {"numbers": ["12", "2"], "target": "6", "rules": "whole"}}
    lesson |= {"stage": 4, "hand_stage": 4}
    path = {"stage": 4, "passed": [1, 2, 3], "places": {"4": [0, 2]}}
    progress = {"version": 4, "is_introduced": True, "path": path, "lesson": lesson}
    page = visit("#learn?stage=4", stored=json.dumps(progress), viewport=PHONE)
    page.evaluate(
        "is => { navigator.storage.persist = async () => (window.asked = true) && is; }", is_granted
    )
    answer(page, "12/2")
    until(page, "window.asked")
    expect(page.get_by_role("link", name="Show the link")).to_have_count(int(not is_granted))


@only_on("server")
@pytest.mark.parametrize("fault", ["full", "blocked"])
def test_unsaved_points_outlive_adding_a_player(visit, fault):
    page = visit(LINK)
    settle(page)
    if fault == "full":
        page.evaluate(FILL)
    else:
        page.add_init_script(BLOCK)
        page.reload()
    win(page)
    add_player(page, "Bo")
    expect(page.get_by_role("alert")).to_contain_text("full or blocked")
    page.keyboard.press("Escape")
    expect(page.locator("#score")).to_have_text("100")
    follow(page, MEI)
    button(page, "Add as a new player").click()
    expect(page.get_by_role("alert")).to_contain_text("was not added")
    page.get_by_role("link", name="Keep a copy").click()
    expect(page.get_by_label("The player's link")).to_have_value(re.compile("#player"))
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


@only_on("server")
def test_damage_stays_until_its_copy_is_stored(visit):
    damaged = "{broken" + "x" * 9000
    page = visit("#bring")
    settle(page)
    page.evaluate("text => localStorage.setItem('make24', text)", damaged)
    page.evaluate(FILL)
    follow(page, LINK)
    win(page)
    assert page.evaluate("localStorage.make24") == damaged
    page.evaluate("localStorage.removeItem(0)")
    page.reload()
    expect(page.locator("#score")).to_have_text("100")
    assert damaged in page.evaluate("localStorage['make24.damaged']")


@only_on("server")
def test_a_removed_player_stops_in_every_tab(visit):
    first = visit(LINK)
    win(first)
    second = visit("#play", beside=first)
    settle(second)
    first.on("dialog", lambda dialog: dialog.accept())
    first.locator("#open-settings").click()
    button(first, "Remove").click()
    expect(second.get_by_role("alert")).to_contain_text("was removed")
    follow(second, "#mark")
    second.evaluate("location.hash = '#play'")
    button(second, "Go on as another player").click()
    expect(second.locator("#removed-tab")).to_have_count(0)
    assert not {"make24", "make24.desk", "make24.screen"} & stored(second).keys()
