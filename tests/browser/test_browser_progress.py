"""Progress is never lost, and never paid twice."""

import json
from datetime import UTC, datetime

import pytest
from browsing import (
    LINK,
    answer,
    button,
    cards,
    expect_cards,
    follow,
    press,
    settle,
    shown,
    until,
)
from playwright.sync_api import expect

import make24

pytestmark = pytest.mark.slow

# This is a released format: every later version must open it.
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


def win(page):
    answer(page, str(make24.solve(cards(page))))
    expect(shown(page, ".message")).to_have_text("Correct!")


def expect_score(page, points):
    settle(page)
    expect(page.locator("#score")).to_have_text(str(points))


def test_two_tabs_add_up_on_plain_http(visit, address):
    classroom = address.replace("127.0.0.1", "classroom.test")
    first = visit("#play", address=classroom)
    assert first.evaluate("isSecureContext") is False
    win(first)
    second = visit("#play", address=classroom, beside=first)
    for _ in range(3):
        press(second, "next")
        win(second)
    first.reload()
    expect_score(first, 400)


def test_one_round_in_two_tabs_is_paid_once(visit):
    first = visit(LINK)
    settle(first)
    second = visit(LINK, beside=first)
    settle(second)
    win(first)
    expect(second.locator("#next")).to_be_visible()
    expect_score(second, 100)


def test_a_detour_keeps_my_round_and_settings(visit):
    page = visit("#play")
    mine = cards(page)
    press(page, "hint")
    follow(page, "#play?v=1&cards=1+2+3+4&target=10&rules=whole")
    expect_cards(page, *"1234")
    expect(page.locator("#play-rules")).to_have_value("classic")
    press(page, "skip")
    expect_cards(page, *mine)
    expect(shown(page, ".hints li")).to_have_count(1)


def test_a_hand_pays_once(visit):
    page = visit(LINK)
    win(page)
    follow(page, "#play?cards=8+8+3+3")
    expect_cards(page, *"8833")
    expect(page.locator("#stakes")).to_contain_text("only practice")
    win(page)
    page.go_back()
    expect_cards(page, "24")
    expect_score(page, 100)


def test_an_answer_from_the_solve_tab_pays_nothing(visit):
    page = visit("#solve?cards=1+2+3+4")
    button(page, "Show the answers").click()
    until(page, "localStorage.make24")
    page.get_by_role("link", name="Play this hand").press("Enter")
    expect_cards(page, *"1234")
    win(page)
    expect_score(page, 0)


def test_a_change_of_level_is_no_free_skip(visit):
    page = visit("#play")
    win(page)
    press(page, "next")
    mine = cards(page)
    page.locator("#open-settings").click()
    page.locator("#play-level").select_option("1")
    expect(page.locator("#settings-note")).to_contain_text("next hand")
    expect_cards(page, *mine)
    button(page, "Skip and deal").click()
    expect(page.locator("#streak")).to_have_text("0")
    assert make24.difficulty(cards(page)).level == 1


def test_the_daily_hand(visit):
    page = visit("#play", timezone_id="Asia/Taipei")
    for day, run in [(1, 1), (2, 2), (4, 3)]:
        page.clock.set_fixed_time(datetime(2027, 3, day, 16, 30, tzinfo=UTC))
        page.get_by_role("link", name="Games").click()
        press(page, "daily")
        expect(shown(page, ".label")).to_have_text(f"Daily hand of 2027-03-0{day + 1}")
        win(page)
        follow(page, "#games")
        expect(page.locator("#daily-state")).to_contain_text(f"Days in a row: {run}")
    press(page, "share-daily")
    expect_score(page, 300)
    result = page.locator("#link").input_value().partition("http")[0]
    assert "2027-03-05" in result
    assert not set(result) & set("+×÷=")


def test_progress_of_version_1_opens(visit):
    page = visit(stored=json.dumps(PROGRESS))
    assert sorted(cards(page)) == ["2", "4", "4"]
    expect_score(page, 275)
    expect(page.locator("#time")).to_contain_text("10:")
    expect(shown(page, ".answer")).to_have_value("2+")
    expect(shown(page, ".hints li")).to_have_count(1)
    expect(page.locator("#found li")).to_have_count(1)
    expect(page.locator("#play-level")).to_have_value("2")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("{broken", 0),
        (json.dumps(PROGRESS | {"score": None, "round": None}), 0),
        (json.dumps(PROGRESS | {"rules": "chess", "round": {"numbers": 7, "rules": "chess"}}), 275),
    ],
)
def test_damaged_progress_is_mended(visit, text, points):
    page = visit(stored=text)
    expect(shown(page, ".card")).to_have_count(4)
    expect(page.get_by_role("alert")).to_contain_text("could not be read")
    expect_score(page, points)


def test_a_later_releases_progress_is_left_alone(visit):
    text = '{"version": 99, "treasure": 1}'
    page = visit(stored=text)
    win(page)
    press(page, "next")
    expect_score(page, 100)
    assert page.evaluate("localStorage.make24") == text


def test_damaged_links(visit):
    page = visit(LINK.replace("&", "&amp;") + ".")
    expect_cards(page, *"3388")
    for link, words in [
        ("v=2&cards=1+2", "newer"),
        ("v=1&car", "cut short"),
        ("cards=<b>x", '"<b>x"'),
    ]:
        follow(page, f"#play?{link}")
        expect(page.get_by_role("alert")).to_contain_text(words)
        expect_cards(page, *"3388")


def test_a_reload_or_an_undo_loses_nothing(visit):
    page = visit(LINK)
    press(page, "hint")
    answer(page, "8/3")
    press(page, "hint")
    shown(page, ".answer").fill("3-")
    page.reload()
    assert sorted(cards(page)) == ["3", "8", "8/3"]
    expect(shown(page, ".hints li")).to_have_count(2)
    expect(shown(page, ".answer")).to_have_value("3-")
    press(page, "undo")
    expect(shown(page, ".hints li").first).to_contain_text("Keep the 8")
    expect(page.locator("#stakes")).to_contain_text("Worth 50")


def test_the_weakest_technique_can_be_practised(visit):
    page = visit(LINK)
    press(page, "hint", "skip")
    follow(page, "#games")
    expect(page.locator("#techniques")).to_have_text("a fraction on the way0 / 1")
    press(page, "practise")
    assert make24.difficulty(cards(page)).technique == "fraction"
