"""The page always says what happened."""

import time

import pytest
from browsing import (
    LINK,
    PHONE,
    answer,
    button,
    cards,
    choose_language,
    expect_accessible,
    expect_cards,
    follow,
    in_settings,
    press,
    settle,
    shown,
    tap,
    wait_until,
)
from conftest import only_on
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_round_won_by_taps(visit):
    page = visit(LINK, has_touch=True, viewport=PHONE)
    tap(page, 2, "divided by", 0)
    expect_cards(page, "8/3", "3", "8")
    expect(shown(page, ".card .fraction > span")).to_have_text(["8", "3"])
    expect(shown(page, ".card").first).to_have_attribute("aria-pressed", "true")
    assert page.locator(":is(a, button, input, select):visible").count() <= 19
    tap(page, 1, "minus", 0)
    tap(page, 1, "divided by", 0)
    expect(shown(page, ".message")).to_have_text("Correct!")
    expect(page.locator("#streak")).to_have_text("1")
    button(page, "Next hand").tap()
    expect(shown(page, ".card")).to_have_count(4)
    expect(page.locator("#announcer")).to_contain_text(f"Make 24 from {' '.join(cards(page))}")


def test_a_round_won_by_keyboard_alone(visit):
    page = visit("#play?cards=1+2+3+4")
    expect_cards(page, *"1234")
    page.keyboard.type("1*2\n")  # with no click first
    expect(shown(page, ".card")).to_have_count(3)
    for left in (2, 1):
        settle(page)
        shown(page, ".card[aria-pressed=true]").press("*")
        shown(page, ".card[aria-pressed=false]").first.press("Enter")
        expect(shown(page, ".card")).to_have_count(left)
    expect(button(page, "Next hand")).to_be_focused()


def test_an_arrow_key_on_a_list_deals_nothing(visit):
    page = visit("#play")
    mine = cards(page)
    with in_settings(page):
        page.locator("#play-rules").press("ArrowDown")
        expect(page.locator("#settings-note")).to_contain_text("next hand")
    expect_cards(page, *mine)


def test_each_step_and_mistake_is_explained(visit):
    page = visit("#play?cards=3+8+2+5")
    answer(page, "8+8+8")
    expect(shown(page, ".message")).to_have_text("You used 8 three times; the hand has one.")
    expect(shown(page, ".answer")).to_have_value("8+8+8")
    answer(page, "3 × 8 = 24")
    expect(shown(page, ".message")).to_contain_text("must still use 2, 5")
    choose_language(page, "zh-Hans")
    expect(shown(page, ".message")).to_contain_text("2、5")
    choose_language(page, "en")
    answer(page, "2+5")
    tap(page, 0, "plus", 1)
    expect(shown(page, ".message")).to_contain_text("Undo a step")
    press(page, "undo")
    assert sorted(cards(page)) == ["24", "7"]


def test_hints_follow_the_position_and_show_their_cost(visit):
    page = visit(LINK)
    answer(page, "3+3")
    expect(shown(page, ".hint")).to_have_text("Hint (−25)")
    press(page, "hint")
    expect(shown(page, ".hints")).to_contain_text("dead end")
    press(page, "undo", "hint", "hint", "hint")
    expect(shown(page, ".hints li")).to_contain_text(["Keep the 8", "Look at", "Try 8 ÷ 3"])
    expect(shown(page, ".hint")).to_have_text("Show the answer (−10)")


def test_the_hunt_for_ideas(visit):
    page = visit("#play?cards=2+8+10+5")
    for typed, remark in [("(10-5-2)*8", "idea 1 of 2"), ("8*(10-2-5)", "rearranged")]:
        answer(page, typed)
        expect(page.locator("#remarks")).to_contain_text(remark)
        expect(page.locator("#ideas")).not_to_contain_text("8 − 5")
        press(page, "again")
    expect(shown(page, ".label")).to_contain_text("Hunting")
    expect(page.locator("#found li")).to_have_count(1)
    press(page, *["hint"] * 4)
    answer(page, shown(page, ".hints li").last.inner_text())
    expect(page.locator("#remarks")).to_contain_text("A new idea!")
    expect(page.locator("#score")).to_have_text("100")


@pytest.mark.parametrize("name", ["Next hand", "Find another idea"])
@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 720}], ids=["phone", "wide"])
def test_a_double_tap_acts_once(visit, name, size):
    page = visit("#play?cards=2+8+10+5", viewport=size)
    answer(page, "(10-5-2)*8")
    box = button(page, name).bounding_box()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session, now = page.context.new_cdp_session(page), time.time()
    # Each tap states its own time, so they are 150 ms apart however long the page takes to answer.
    for moment in (now, now + 0.15):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": moment}
            session.send("Input.dispatchMouseEvent", event | place)
        settle(page)
    expect(page.locator("#next")).to_be_hidden()
    expect(shown(page, ".hints li")).to_have_count(0)
    expect(shown(page, ".message")).to_contain_text("Tap a card")


def test_countdown_as_on_television(visit):
    page = visit("#play?cards=25+50+75+100+3+6&target=952&rules=countdown")
    answer(page, "(3+6)*100+50")
    expect(shown(page, ".message")).to_contain_text("950 is 2 away")
    button(page, "Declare 950").click()
    expect(page.locator("#score")).to_have_text("7")
    expect(page.locator("#remarks")).to_contain_text("= 952")
    page.clock.install()
    page.reload()
    settle(page)
    page.locator("#open-settings").click()
    page.locator("#play-rules").select_option("countdown")
    page.locator("#settings").get_by_label("Large tiles").select_option("4")
    page.get_by_label("30-second clock").check()
    page.locator("#deal").click()
    assert {"25", "50", "75", "100"} < set(cards(page))
    page.clock.run_for(31_000)
    expect(page.get_by_role("alert")).to_contain_text("Time is up")
    expect(page.locator("#remarks")).to_contain_text("The best possible")


def test_other_decks(visit):
    page = visit("#play")
    settle(page)
    page.locator("#open-settings").click()
    page.locator("#settings").get_by_label("Deck").select_option("decimals")
    expect(shown(page, ".cards")).to_contain_text(".")
    dealt = cards(page)
    button(page, "Share this hand").click()
    expect_cards(visit(address=page.locator("#link").input_value()), *dealt)


def test_house_rules_have_buttons(visit):
    page = visit("#play?cards=4444&target=30&rules=fours")
    tap(page, 0, "square root")
    tap(page, 0, "to the power of", 1)
    expect(shown(page, ".card sup")).to_have_count(1)
    expect(shown(page, ".card .root")).to_have_count(1)
    tap(page, 1, "decimal point")
    expect_cards(page, "16", ".4", "4")
    tap(page, 0, "minus", 2)
    tap(page, 1, "divided by", 0)
    expect(shown(page, ".message")).to_have_text("Correct!")


def test_the_language_follows_the_browser_and_the_switch(visit):
    page = visit(LINK, locale="zh-TW")
    press(page, "none")
    expect(shown(page, ".message")).to_contain_text("這題有解")
    choose_language(page, "zh-Hans")
    page.reload()
    expect(page.locator("#instructions")).to_contain_text("算出 24，")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")


@only_on("server")
def test_a_failed_first_request_and_a_stalled_one(visit):
    visit.expected, held = ["Failed to load resource"], []
    page = visit(LINK)
    expect_cards(page, *"3388")
    page.route("**/words", lambda route: route.abort(), times=1)
    page.reload()
    page.get_by_role("button", name="Try again").click()
    expect_cards(page, *"3388")
    page.route("**/act?*", held.append)
    for _ in range(3):
        shown(page, ".hint").dispatch_event("click")
    expect(page.locator("#play-tab")).to_have_attribute("aria-busy", "true")
    wait_until(page, lambda: held, "no hint was asked for")
    held.pop().continue_()
    settle(page)
    assert (held, shown(page, ".hints li").count()) == ([], 1)


@pytest.mark.parametrize(("width", "height"), [(640, 360), (360, 640), (1920, 1080)])
def test_the_table_fits_the_screen(visit, width, height):
    link = "#play?cards=25+50+75+100+3+6&target=952&rules=countdown"
    page = visit(link, viewport={"width": width, "height": height})
    settle(page)
    for part in (".goal", ".cards", ".operators", ".message", ".hint"):
        expect(shown(page, part)).to_be_in_viewport(ratio=0.99)
    assert shown(page, ".goal .number").evaluate("node => node.getClientRects().length") == 1
    assert page.locator("#play-tab").bounding_box()["width"] > 0.9 * width
    assert (
        shown(page, ".hint").evaluate("n => parseInt(getComputedStyle(n).fontSize)") >= height / 46
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_view_is_accessible_and_fits_a_phone(visit, scheme):
    page = visit(LINK, color_scheme=scheme, viewport=PHONE)

    def inspect(ready):
        expect(page.locator(ready).first).to_be_visible()
        expect_accessible(page)

    press(page, "hint")
    inspect("#play-tab .hints li")
    follow(page, "#play?cards=1+2+3+4")
    expect_cards(page, *"1234")
    answer(page, "1*2*3*4")
    inspect("#ideas li")
    follow(page, "#solve?cards=1+2+3+4+5+6")
    button(page, "Show the answers").click()
    inspect(".idea")
