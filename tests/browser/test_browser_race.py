"""The duel, and a class race."""

from urllib.parse import urlsplit

import pytest
from browsing import PHONE, answer, button, expect_accessible, shown, tap
from conftest import only_on, serving
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_two_players_tap_at_once_and_the_first_right_answer_wins(visit):
    page = visit("#duel", has_touch=True, viewport={"width": 1024, "height": 700})
    button(page, "Start").click()
    green, blue = (page.locator("#arena .board").nth(side) for side in (0, 1))
    expect(blue.locator(".card")).to_have_count(4)
    boxes = [side.locator(".card").first.bounding_box() for side in (green, blue)]
    fingers = [{"x": box["x"] + 20, "y": box["y"] + 20, "id": n} for n, box in enumerate(boxes)]
    screen = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", fingers), ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("#arena .card[aria-pressed=true]")).to_have_count(2)
    page.evaluate("saved => { localStorage['make24.duel'] = saved }", '{"hand": "1 2 3 4"}')
    page.reload()
    for left, keys in [(4, "1q27o8"), (3, "o9"), (2, "o0")]:
        expect(blue.locator(".card")).to_have_count(left)
        page.keyboard.type(keys)
    expect(blue.locator(".score")).to_have_text("●○○○○")
    expect(green.locator(".score")).to_have_text("○○○○○")
    expect(blue.locator(".card")).to_have_count(4)


@only_on("site")
def test_the_static_site_says_that_a_race_needs_a_server(visit):
    page = visit("#host")
    expect(page.get_by_text("needs a server")).to_be_visible()
    expect(page.get_by_role("link", name="Play a duel")).to_be_visible()


@only_on("server")
def test_a_host_and_four_phones_through_a_lost_connection_and_a_killed_server(visit, tmp_path):
    visit.expected = ["Failed to load resource"]
    with serving(data=tmp_path) as address:
        host = visit("#host?hands=1+2+3+4,6+6+6+6", address)
        host.locator("#host-form [name=seconds]").select_option("300")
        button(host, "Make the room").click()
        expect(host.locator("#room-address")).to_contain_text("--host 0.0.0.0")
        code, phones = host.locator("#room-code").inner_text(), []
        for name in ("Mei", "Mei", "<i>Ada", "小明"):
            phones.append(phone := visit(f"#race?{code.lower()}", address, viewport=PHONE))
            phone.get_by_label("Your name").fill(name)
            button(phone, "Join").click()
            expect(phone.locator("#race-headline")).to_have_text("You are in!")
        expect(host.locator(".names li")).to_have_text(["Mei", "Mei 2", "<i>Ada", "小明"])
        phones[3].context.set_offline(True)
        button(host, "Start").click()
        answer(phones[0], "1*2*3*4")
        expect(phones[0].locator("#race-headline")).to_contain_text("points")
        expect(phones[1].locator("#tabs")).to_be_hidden()
        tap(phones[1], 0, "plus", 1)
        expect(shown(phones[1], ".card")).to_have_count(3)
        expect_accessible(phones[1])
        phones[3].context.set_offline(False)
        answer(phones[3], "4*3*2*1")
        expect(host.locator("#host-scene")).to_contain_text("Solved by 2 of 4")
    expect(host.locator("#host-offline")).to_be_visible()
    with serving(urlsplit(address).port, tmp_path):
        expect(phones[2].locator("#race-headline")).to_have_text("Paused")
        for page in (host, phones[1]):
            page.reload()
        button(host, "Go on").click()
        expect(shown(phones[1], ".card")).to_have_count(3)
        for phone in phones[1:3]:
            answer(phone, "(1+2+3)*4")
        expect(host.locator(".steps small")).to_have_text(
            ["Found by 2", "Found by 2", "Nobody found this"]
        )
        for name in ("Next hand", "Close the hand", "Show the podium"):
            button(host, name).press("Enter")
        expect(host.locator(".podium li").first).to_have_attribute("data-place", "1")
        button(host, "Open in Mark").click()
        expect(host.locator("#headline")).to_have_text("4 of 8 correct (50%)")
        button(host, "Add to the class book").click()
        expect(host.locator("#lesson [name=title]")).to_have_value(f"Class race {code}")


def joined(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    return page.locator("#race-headline")


@only_on("server")
def test_a_rude_name_a_shared_phone_six_tabs_and_a_slip_of_the_host(visit):
    visit.expected = ["Failed to load resource"]
    host = visit("#host?hands=4+6,3+8")
    host.locator("#host-form [name=pace]").select_option("own")
    button(host, "Make the room").click()
    code = host.locator("#room-code").inner_text()
    rude, phone = (visit(f"#race?{code}", viewport=PHONE) for _ in range(2))
    expect(joined(rude, "Rude")).to_have_text("You are in!")
    button(host, "Players").click()
    host.once("dialog", lambda dialog: dialog.accept())
    button(host, "Remove").click()
    expect(rude.locator("#race-headline")).to_contain_text("removed")
    expect(host.locator("#barred")).to_contain_text("Lock the room")
    rude.reload()
    joined(rude, "Kind")
    expect(rude.get_by_role("alert")).to_contain_text("removed")
    expect(joined(phone, "Ann")).to_have_text("You are in!")
    button(phone, "Next pupil").click()
    expect(joined(phone, "Bo")).to_have_text("You are in!")
    expect(host.locator(".names li")).to_have_text(["Bo"])
    for _ in range(7):
        (tab := phone.context.new_page()).goto(phone.url)
        expect(tab.locator("#race-headline")).to_have_text("You are in!")
    host.keyboard.press("Escape")
    button(host, "Start").click()
    answer(phone, "4*6")
    expect(phone.locator("#race-earned")).to_contain_text("✓")
    expect(phone.locator("#race-rank")).to_have_text("1")
    host.keyboard.press("Space")  # the question is answered with no
    button(host, "Show the code").click()
    expect(host.locator("#room-code")).to_have_text(code)
    host.once("dialog", lambda dialog: dialog.accept())
    button(host, "End the race").click()
    expect(phone.locator("#race-missed")).to_contain_text("3 × 8 = 24")
    host.once("dialog", lambda dialog: dialog.accept())
    button(host, "Delete the room").click()
    expect(phone.locator("#race-headline")).to_have_text("This room has been deleted.")
