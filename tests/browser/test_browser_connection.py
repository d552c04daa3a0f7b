"""A slow line, a server that is down, and storage that is damaged."""

import json
from urllib.parse import urlsplit

import pytest
from browsing import (
    LINK,
    PHONE,
    answer,
    button,
    cards,
    choose_language,
    expect_cards,
    follow,
    in_settings,
    settle,
    shown,
    until,
)
from conftest import only_on, serving
from playwright.sync_api import expect

pytestmark = [pytest.mark.slow, only_on("server")]


def hold(page, pattern):
    """Requests wait until the function that this gives is called."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        page.unroute(pattern)  # which lets them go on

    return release


def seconds(page):
    minutes, rest = page.locator("#set-time").inner_text().split(":")
    return 60 * int(minutes) + int(rest)


def test_the_round_outlives_the_server_and_the_banner_does_not(visit):
    visit.expected = ["Failed to load resource"]
    with serving() as address:
        page = visit(LINK, address, viewport=PHONE)
        answer(page, "8/3")
        expect(shown(page, ".card")).to_have_count(3)
    answer(page, "3-8/3")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    with serving(urlsplit(address).port):
        expect(shown(page, ".card")).to_have_count(2)
        expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("closes_the_banner", [True, False])
def test_an_outage_covers_the_cards_and_stops_the_clock(visit, closes_the_banner):
    visit.expected = ["Failed to load resource"]
    page = visit("#set?hands=1+2+3+4,6+6+6+6&timed=1")
    page.clock.install()
    page.reload()
    settle(page)
    button(page, "Start").press("Enter")
    expect_cards(page, *"1234")
    page.route("**/attempt?*", lambda route: route.abort())
    answer(page, "1*2")
    expect_cards(page, *"????")
    if closes_the_banner:
        page.locator("#dismiss").click()
    before = seconds(page)
    page.clock.fast_forward("10:00")
    expect_cards(page, *"????")
    page.unroute("**/attempt?*")
    expect_cards(page, *"234")
    assert seconds(page) - before < 300
    page.clock.fast_forward("10:00")
    expect(page.locator("#set-time")).to_contain_text("10:")


def test_taps_wait_in_order_and_none_is_dropped(visit):
    page = visit("#play?cards=1+2+3+4", viewport=PHONE)
    expect_cards(page, *"1234")
    release = hold(page, "**/act?*")
    for name in ("1", "plus", "2", "plus", "3", "plus", "4", "Undo", "times", "4"):
        button(page, name).dispatch_event("click")
    expect(button(page, "4")).to_have_class("card red waiting")
    release()
    expect(shown(page, ".message")).to_have_text("Correct!")


def test_a_language_switch_keeps_what_was_typed(visit):
    boxes = {
        "#solve": "[name=numbers]", "#present": "[name=link]", "#host": "[name=values]",
        "#race": "[name=code]", "#mark": "[name=pasted]", "#worksheet": "[name=title]",
        "#set?hands=4+6": "[name=name]", LINK: ".answer",
    }  # fmt: skip
    page = visit("#games")
    for turn, (link, box) in enumerate(boxes.items()):
        follow(page, link)
        settle(page)
        shown(page, box).fill("1-9")
        choose_language(page, ["zh-Hans", "en"][turn % 2])
        settle(page)
        expect(shown(page, box)).to_have_value("1-9")


def test_the_focus_stays_through_a_redraw_and_moves_on_when_its_button_goes(visit):
    page = visit(LINK)
    settle(page)
    shown(page, ".hint").press("Enter")
    expect(shown(page, ".hints li")).to_have_count(1)
    expect(shown(page, ".hint")).to_be_focused()
    answer(page, "8/3")
    shown(page, ".undo").press("Enter")
    expect(shown(page, ".undo")).to_be_disabled()
    expect(shown(page, ".card").first).to_be_focused()


def test_a_race_recovers_its_hand_and_a_deleted_room_leaves_no_banner(visit):
    visit.expected = ["Failed to load resource"]
    host = visit("#host?hands=1+2+3+4")
    button(host, "Make the room").click()
    phone = visit(f"#race?{host.locator('#room-code').inner_text()}", viewport=PHONE)
    phone.get_by_label("Your name").fill("Mei")
    button(phone, "Join").click()
    expect(host.locator(".names li")).to_have_count(1)
    phone.route("**/moves?*", lambda route: route.abort(), times=2)
    button(host, "Start").click()
    expect_cards(phone, *"1234")
    for page in (host, phone):
        page.clock.install()
    host.once("dialog", lambda dialog: dialog.accept())
    button(host, "Delete the room").press("Enter")
    expect(button(host, "Make the room")).to_be_visible()
    expect(phone.locator("#race-headline")).to_contain_text("deleted")
    for page in (host, phone):
        page.clock.run_for(1500)
        settle(page)
        expect(page.get_by_text("The connection is lost")).to_have_count(0)
    expect(host.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("screen", ["#play", "#games", "#solve"])
@pytest.mark.parametrize("text", ['{"version": 3, "sco', "null", "[1]"])
def test_unreadable_progress_is_said_and_kept(visit, screen, text, tmp_path):
    page = visit(screen, stored=text)
    expect(page.get_by_role("alert")).to_contain_text("could not be read")
    choose_language(page, "zh-Hans")
    page.reload()
    with in_settings(page), page.expect_download() as download:
        page.locator("#save-damaged").click()
    [copy] = json.loads(download.value.path().read_text())
    assert (copy["key"], copy["text"]) == ("make24", text)


def test_a_damaged_list_of_players_loses_no_progress(visit):
    page = visit("#play")
    settle(page)
    progress = json.dumps({"version": 3, "score": {"points": 70}})
    page.evaluate("text => { localStorage['make24.1'] = text }", progress)
    # A page that is open would mend the list before the reload.
    page.add_init_script("""sessionStorage.once ??= localStorage['make24.profiles'] = '["", "Me'""")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("could not be read")
    until(page, "localStorage['make24.damaged'].includes('Me')")
    page.locator("#open-settings").click()
    page.get_by_label("Who is playing").select_option(label="#2")
    expect(page.locator("#score")).to_have_text("70")
    assert len(cards(page)) == 4
