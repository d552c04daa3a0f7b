"""Runs against the clock, profiles, and a walk that does what people do to a page."""

import random

import pytest
from browsing import (
    PHONE,
    answer,
    button,
    cards,
    choose_language,
    expect_accessible,
    follow,
    press,
    settle,
    shown,
)
from playwright.sync_api import expect

import make24

pytestmark = pytest.mark.slow


def test_a_run_and_a_friend_who_plays_against_it(visit):
    page = visit("#games", viewport=PHONE)
    page.locator("#runs button").first.click()
    button(page, "Start").click()
    expect(page.locator("#set-place")).to_have_text("1 / 10")
    first = cards(page)
    press(page, "hint", "skip")
    page.reload()
    for place in range(2, 11):
        expect(page.locator("#set-place")).to_have_text(f"{place} / 10")
        answer(page, str(make24.solve(cards(page))))
    expect(page.locator("#set-remarks")).to_contain_text("personal best at level 1! 9 of 10")
    assert float(page.locator("#times tr:nth-child(2) td").nth(1).inner_text()) >= 40
    expect_accessible(page)
    time = page.locator("#set-headline").inner_text()
    press(page, "challenge")
    friend = visit(address=page.locator("#link").input_value())
    expect(friend.locator("#set-tab")).to_contain_text(f"took {time}")
    button(friend, "Start").click()
    expect(friend.locator("#set-place")).to_be_visible()
    assert cards(friend) == first
    friend.set_viewport_size(PHONE)
    for place in range(1, 11):
        expect(friend.locator("#set-place")).to_have_text(f"{place} / 10")
        answer(friend, str(make24.solve(cards(friend))))
    expect(friend.locator("#times th").nth(3)).to_have_text("Your friend")
    for part in friend.locator(".sheet, #times th").all():
        assert part.evaluate("node => node.scrollWidth <= node.clientWidth")
    page.keyboard.press("Escape")
    follow(page, "#games")
    expect(page.locator("#runs button").first).to_contain_text(time)
    expect(page.locator("#speed circle")).to_have_count(1)


def test_siblings_keep_their_own_scores(visit):
    page = visit("#play")
    answer(page, str(make24.solve(cards(page))))
    page.locator("#open-settings").click()
    page.get_by_label("Another player's name").fill("<Mei>")
    button(page, "Add the player").click()
    expect(page.locator("#score")).to_have_text("0")
    page.locator("#open-settings").click()
    page.get_by_label("Who is playing").select_option(label="First player")
    expect(page.locator("#score")).to_have_text("100")


def test_a_seeded_walk_always_leaves_a_round_that_a_reload_brings_back(visit):
    visit.expected, chance = ["Failed to load resource"], random.Random(24)
    page = visit("#play")

    def tap(times):
        controls = shown(page, ".board button:enabled:visible")
        expect(controls.first).to_be_visible()
        control = chance.choice(controls.all())
        page.mouse.click(*middle(control.bounding_box()), click_count=times)

    def middle(box):
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def offline():
        page.context.set_offline(True)
        tap(1)
        settle(page)
        page.context.set_offline(False)
        expect(page.locator("#retry")).to_be_hidden()

    def detour():
        follow(page, chance.choice(["#games", "#solve?cards=1+2+3+4", "#play?cards=6+6+6+6"]))
        follow(page, "#play")

    def language():
        choose_language(page, chance.choice(["en", "zh-Hans", "zh-Hant"]))

    def seen():
        return cards(page), page.locator("#score").inner_text(), shown(page, ".hints li").count()

    steps = [lambda: tap(1)] * 8 + [lambda: tap(2), offline, detour, language]
    for _ in range(3):
        for step in chance.choices(steps, k=20):
            settle(page)
            step()
        before = seen()
        page.reload()
        assert seen() == before


def test_a_link_is_followed_though_the_last_screen_rewrites_the_address_just_then(visit):
    page = visit("#solve?cards=1+2+3+4")
    # Clear writes the address as a reply does, but at a moment that a test can choose.
    button(page, "Clear").evaluate("clear => { location.hash = '#games'; clear.click() }")
    expect(page.locator("#games-tab")).to_be_visible(timeout=5000)
    assert page.url.endswith("#games")


def test_the_clock_of_a_run_is_seen_on_other_tabs(visit):
    page = visit("#set?hands=1+2+3+4,6+6+6+6&timed=1", viewport=PHONE)
    button(page, "Start").click()
    expect(page.locator("#set-place")).to_be_visible()
    expect(page.locator("#tabs a:visible")).to_have_count(5)
    follow(page, "#solve")
    expect(page.locator(".away-clock")).to_contain_text("0:0")


def test_a_pupils_set_shows_no_tabs(visit):
    page = visit("#set?hands=1+2+3+4,6+6+6+6")
    page.get_by_label("Your name").fill("Mei")
    button(page, "Start").click()
    expect(page.locator("#set-place")).to_be_visible()
    expect(page.locator("#tabs")).to_be_hidden()
    press(page, "finish")
    page.locator("#leave-set").click()
    expect(page.locator("#tabs")).to_be_visible()


def test_skip_asks_before_it_gives_up_the_daily_hand(visit):
    page = visit("#play?daily")
    press(page, "skip")
    button(page, "Keep trying").click()
    page.reload()
    press(page, "skip")
    button(page, "Skip it anyway").click()
    expect(shown(page, ".message")).to_have_text("Skipped.")


def test_a_practice_is_seen_and_any_level_ends_it(visit):
    page = visit("#play?practise=fraction")
    expect(page.locator("#practising")).to_contain_text("a fraction on the way")
    page.locator("#open-settings").click()
    expect(page.locator("#play-level option:checked")).to_contain_text("Practising")
    page.locator("#play-level").select_option("")
    expect(page.locator("#practising")).to_have_count(0)
