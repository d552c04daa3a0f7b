"""The duel, and a class race."""

import json
import math
import re
from urllib.parse import urlsplit

import pytest
from browsing import PHONE, answer, button, expect_accessible, follow, settle, shown, tap
from conftest import only_on, serving
from playwright.sync_api import expect
from racing import Race
from teachers import Browser

pytestmark = pytest.mark.slow

PROJECTOR = {"width": 1024, "height": 768}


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


def duel_at(visit, **saved):
    page = visit("#duel", viewport=PROJECTOR)
    page.evaluate("saved => { localStorage['make24.duel'] = saved }", json.dumps(saved))
    page.clock.install()
    page.reload()
    expect(page.locator("#arena .card")).to_have_count(4)
    return page


@only_on("server")
def test_enter_starts_the_rematch_whose_button_is_far_from_undo(visit):
    page = duel_at(visit, hand="4 6", winners=[0] * 4)
    undo = button(page, "Undo").first.bounding_box()
    page.locator("#end-duel").focus()
    page.keyboard.type("1e2")
    again = button(page, "Play again").first
    expect(again).to_be_visible()
    assert again.bounding_box()["y"] < undo["y"] / 2
    page.keyboard.press("Enter")
    expect(page.locator("#arena .score")).to_have_text(["○○○○○"] * 2)
    expect(page.locator("#arena .card")).to_have_count(8)


@only_on("server")
def test_a_solution_that_both_passed_stays_until_they_go_on(visit):
    page = duel_at(visit, hand="4 6")
    page.keyboard.type("sk")
    expect(page.locator("#arena .message").first).to_contain_text("= 24")
    page.clock.run_for(10_000)
    button(page, "Next hand").last.click()
    expect(page.locator("#arena .card")).to_have_count(8)
    assert json.loads(page.evaluate("localStorage['make24.duel']"))["number"] == 1


@only_on("server")
@pytest.mark.parametrize("size", [(640, 360), (568, 320), (360, 640), (1024, 600)])
def test_face_to_face_every_control_is_in_sight_and_the_way_out_asks(visit, size):
    page = visit("#duel", viewport=dict(zip(("width", "height"), size, strict=True)))
    page.locator("[name=seating]").select_option("facing")
    button(page, "Start").click()
    expect(page.locator("#arena .card")).to_have_count(8)
    page.keyboard.type("s")
    expect(page.get_by_text("wants to pass")).to_be_visible()
    for control in page.locator("#arena button").all():
        expect(control).to_be_in_viewport(ratio=0.99)
    way_out = page.locator("#end-duel").bounding_box()
    for tool in page.locator("#arena .tools button").all():
        box = tool.bounding_box()
        assert math.dist((box["x"], box["y"]), (way_out["x"], way_out["y"])) > 70
    page.keyboard.type("1q2")
    expect(page.locator("#arena .card")).to_have_count(7)
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.locator("#end-duel").click()
    assert asked == ["End the duel and lose its score?"]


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
    expect(rude.locator("#race-headline")).to_contain_text("removed Rude")
    expect(host.locator("#barred")).to_contain_text("Lock the room")
    rude.reload()
    expect(joined(rude, "Kind")).to_have_text("Wait for the host")
    expect(rude.get_by_role("alert")).to_contain_text("Someone with this device")
    host.keyboard.press("Escape")
    button(host, "Refuse").click()
    expect(rude.locator("#race-headline")).to_contain_text("Kind was not accepted")
    button(host, "Players").click()
    button(host, "Let back in").click()
    expect(host.locator("#barred")).to_be_hidden()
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


def hosting(visit, race):
    host = visit("#host", viewport=PROJECTOR)
    rooms = json.dumps({"version": 1, "rooms": {race.code: race.host}})
    host.evaluate("rooms => { localStorage['make24.hosted'] = rooms }", rooms)
    follow(host, f"#host?{race.code}")
    return host


def give_key(page, teacher):
    cookies = teacher.client.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": teacher.address} for n, v in cookies])


def phone_of(visit, race, name):
    phone = visit(f"#race?{race.code}", viewport=PHONE)
    phone.on("dialog", lambda dialog: dialog.accept())
    joined(phone, name)
    return phone


def points(race):
    return {row["name"]: row["points"] for row in race.get(race.host).json()["standings"]}


@only_on("server")
def test_a_pupil_takes_her_place_on_another_device_when_the_host_agrees(visit, address):
    visit.expected = ["Failed to load resource"]
    race = Race(address, names=[], hands=["4 6", "3 8"], pace="own", seconds=0.001)
    host, tablet = hosting(visit, race), phone_of(visit, race, "Priya")
    expect(tablet.locator("#race-headline")).to_have_text("You are in!")
    race.next()
    answer(tablet, "4*6")
    expect(tablet.locator("#race-place")).to_have_text("2 / 2")
    race.post("controls", race.host, do="lock")
    phone = phone_of(visit, race, "priya")
    button(phone, "I am Priya").click()
    expect(phone.locator(".claim-number")).to_have_text("Request 1")
    phone.reload()
    expect(phone.locator("#race-headline")).to_have_text("Wait for the host")
    expect_accessible(phone)
    expect(host.locator("#host-claim")).to_contain_text("Request 1")
    button(host, "Let in").click()
    expect(tablet.locator("#race-headline")).to_contain_text("Priya has moved")
    answer(phone, "3*8")
    expect(host.locator("#host-scene h2")).to_contain_text("1 of 1 have finished")
    assert points(race) == {"Priya": 1000}


@only_on("server")
@pytest.mark.parametrize(
    ("name", "said"), [("Bea", "first try, with no hint: 1"), ("ada", "No hand has been finished")]
)
def test_a_race_counts_in_no_sisters_record(visit, address, name, said):
    race = Race(address, names=[], hands=["4 6"], pace="own")
    phone = visit("#solve", viewport=PHONE)
    players = json.dumps({"version": 2, "names": ["Bea", "Ada"], "current": 0})
    phone.evaluate("players => { localStorage['make24.profiles'] = players }", players)
    phone.reload()
    follow(phone, f"#race?{race.code}")
    joined(phone, name)
    expect(phone.locator("#race-headline")).to_have_text("You are in!")
    race.next()
    answer(phone, "4*6")
    expect(phone.locator("#race-headline")).to_be_visible()
    race.next()
    expect(phone.locator("#race-headline")).to_contain_text("over")
    settle(phone)
    follow(phone, "#parent")
    expect(phone.get_by_text(said)).to_be_visible()


@only_on("server")
def test_a_second_mei_in_the_lobby_may_be_the_first(visit, address):
    race = Race(address, names=["Mei"])
    host, phone = hosting(visit, race), phone_of(visit, race, "Mei")
    button(phone, "I am Mei").click()
    button(host, "Refuse").click()
    expect(phone.locator("#trouble")).to_contain_text("not accepted")
    button(phone, "I am Mei").click()
    button(host, "Let in").press("Enter")
    expect(host.locator(".names li")).to_have_text(["Mei"])
    expect(phone.locator("#race-you")).to_have_text("Mei · Score 0")


@only_on("server")
def test_two_pupils_take_turns_on_one_tablet(visit, address):
    visit.expected = ["Failed to load resource"]
    race = Race(address, names=[], hands=["4 6", "3 8"], pace="own", seconds=0.001)
    race.next()
    tablet = phone_of(visit, race, "Ann")
    answer(tablet, "4*6")
    expect(tablet.locator("#race-place")).to_have_text("2 / 2")
    expect_accessible(tablet)
    button(tablet, "Leave").click()
    button(tablet, "Join").press("Enter")
    expect(tablet.locator("#race-place")).to_have_text("2 / 2")
    old_tab = visit(f"#race?{race.code}", beside=tablet)
    expect(shown(old_tab, ".label")).to_have_text("Ann")

    follow(tablet, "#race")
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in race.code.lower())
    tablet.get_by_label("Room code").fill(f" {wide[:2]}\u3000{wide[2:]}。")
    joined(tablet, "Bo")
    expect(tablet.locator("#which-pupil button")).to_have_text(["I am Ann", "I am Bo", "Back"])
    button(tablet, "I am Bo").click()
    expect(tablet.locator("#race-place")).to_have_text("1 / 2")
    expect(shown(old_tab, ".label")).to_have_text("Bo")
    old_tab.close()

    button(tablet, "Next pupil").click()
    joined(tablet, "ann")
    button(tablet, "I am Ann").press("Enter")
    answer(tablet, "3*8")
    expect(tablet.locator("#race-headline")).to_have_text("You have finished.")
    button(tablet, "Next pupil").click()
    joined(tablet, "Bo")
    button(tablet, "I am Bo").press("Enter")
    answer(tablet, "4*6")
    expect(tablet.locator("#race-place")).to_have_text("2 / 2")
    race.next()
    expect(tablet.locator("#race-headline")).to_have_text("The race is over!")
    button(tablet, "Next pupil").click()
    joined(tablet, "Ann")
    button(tablet, "I am Ann").press("Enter")
    expect(tablet.locator("#race-you")).to_contain_text("Ann · Score 1000")
    assert points(race) == {"Ann": 1000, "Bo": 500}


@only_on("server")
def test_the_host_merges_by_a_rename_or_by_choosing_any_two(visit, address):
    names = ["priya", "Priya Shah", "Bo", "PS"]
    race = Race(address, names, hands=["4 6", "3 8"], pace="own", seconds=0.001)
    race.next()
    race.answer(1, 1, "4*6")
    race.post("moves", race.players[0], question=1, do="skip")
    race.answer(0, 2, "3*8")
    host, asked = hosting(visit, race), []
    host.on("dialog", lambda box: (asked.append(box.message), box.accept("priya shah")))
    button(host, "Players").click()
    rows = host.locator("#player-list li")
    expect(rows.locator("span")).to_have_text(["Bo", "priya", "Priya Shah", "PS"])
    button(rows.nth(1), "Rename").click()
    expect(rows).to_have_count(3)
    assert asked[1].startswith("Another player is called Priya Shah. Is priya the same pupil?")
    button(rows.last, "Same pupil as…").click()
    host.set_viewport_size(PHONE)
    expect(host.locator("#player-box")).to_be_in_viewport(ratio=0.99)
    expect_accessible(host)
    button(host, "Priya Shah").click()
    expect(rows).to_have_count(2)
    assert points(race) == {"Priya Shah": 1000, "Bo": 0}


@only_on("server")
def test_a_part_of_her_name_on_her_own_tablet_is_asked_about(visit, address):
    race = Race(address, names=[], pace="own")
    race.next()
    tablet = phone_of(visit, race, "Ann Lee")
    button(tablet, "Next pupil").click()
    joined(tablet, "ann")
    choices = tablet.locator("#which-pupil button")
    expect(choices).to_have_text(["I am Ann Lee", "I am ann", "Back"])
    choices.first.press("Enter")
    expect(shown(tablet, ".label")).to_have_text("Ann Lee")
    follow(tablet, "#race")
    tablet.get_by_label("Room code").fill(race.code)
    joined(tablet, "Ann Lea")
    expect(choices).to_have_text(["I am Ann Lee", "I am Ann Lea", "Back"])


@only_on("server")
@pytest.mark.parametrize("has_started", [False, True])
def test_a_removed_pupils_tablet_goes_on_when_he_is_let_back_in(visit, address, has_started):
    visit.expected = ["Failed to load resource"]
    race = Race(address, names=[], pace="own")
    host, tablet = hosting(visit, race), phone_of(visit, race, "Max")
    expect(tablet.locator("#race-headline")).to_have_text("You are in!")
    if has_started:
        race.next()
    race.post("controls", race.host, do="lock")
    host.on("dialog", lambda dialog: dialog.accept())
    button(host, "Players").click()
    button(host, "Remove").click()
    expect(tablet.locator("#race-headline")).to_contain_text("removed Max")
    button(host, "Let back in").press("Enter")
    expect(shown(tablet, ".label" if has_started else "#race-you")).to_contain_text("Max")
    assert [each["has_left"] for each in race.get(race.host).json()["players"]] == [False]


@only_on("server")
def test_requests_from_a_shared_tablet_say_why_they_wait(visit, address):
    visit.expected = ["Failed to load resource"]
    race = Race(address, names=[], pace="own")
    race.next()
    host, tablet = hosting(visit, race), phone_of(visit, race, "Ann")
    button(tablet, "Next pupil").click()
    race.post("controls", race.host, do="lock")
    joined(tablet, "Bo")
    expect(tablet.get_by_role("alert")).to_contain_text("The room is locked")
    expect(host.locator("#host-claim")).to_contain_text("Bo asks to join the locked room")
    button(host, "Let in").press("Enter")
    expect(shown(tablet, ".label")).to_have_text("Bo")
    key = race.get(race.host).json()["players"][1]["key"]
    race.post("controls", race.host, do="remove", key=key)
    expect(tablet.locator("#race-headline")).to_contain_text("removed Bo")
    button(tablet, "Next pupil").press("Enter")
    joined(tablet, "\u3164")
    expect(tablet.locator("#trouble")).to_contain_text("Type your name")
    joined(tablet, "Ann")
    expect(tablet.locator("#which-pupil")).to_be_visible()
    expect(tablet.locator("#trouble")).to_be_hidden()
    button(tablet, "I am Ann").press("Enter")
    expect(host.locator("#host-claim")).to_contain_text("as Ann, on the device of a removed pupil")


@only_on("server")
def test_added_time_reaches_a_phone(visit, address):
    race = Race(address, names=[], seconds=3600)
    phone = phone_of(visit, race, "Ann")
    expect(phone.locator("#race-headline")).to_have_text("You are in!")
    race.next()
    expect(phone.locator("#race-time")).to_contain_text("59:")
    race.post("controls", race.host, do="extend", seconds=600)
    expect(phone.locator("#race-time")).to_contain_text("69:")


@only_on("server")
@pytest.mark.parametrize("count", [32, 60])
def test_the_projector_shows_every_name(visit, address, count):
    race = Race(address, names=[f"Alexandra Wu {n}" for n in range(count)], pace="own")
    host = hosting(visit, race)
    for names in (".names li", "#progress b"):
        expect(host.locator(names)).to_have_count(count)
        for name in host.locator(names).all():
            expect(name).to_be_in_viewport(ratio=0.99)
        cut = "names => names.filter((name) => name.scrollWidth > name.clientWidth).length"
        assert host.locator(names).evaluate_all(cut) == 0
        race.next()


@only_on("server")
@pytest.mark.parametrize(("ahead", "tied"), [(0, 23), (2, 30)])
def test_all_who_tie_stand_on_the_podium(visit, address, ahead, tied):
    names = [f"Alexandra Wu {n}" for n in range(ahead + tied)]
    race = Race(address, names, hands=["4 6", "3 8"], pace="own", seconds=0.0001)
    race.next()
    for player in range(len(names)):
        race.answer(player, 1, "4*6")
    for player in range(ahead):
        race.answer(player, 2, "3*8")
    race.next()
    shown_names = hosting(visit, race).locator(".podium").get_by_text("Alexandra")
    expect(shown_names).to_have_count(len(names))
    for name in shown_names.all():
        expect(name).to_be_in_viewport(ratio=0.99)
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


@only_on("server")
def test_a_rename_on_the_podium_moves_the_mark_in_the_book(visit, address):
    teacher = Browser(address).with_class("Mei Lin\n李华")
    host = visit(viewport=PROJECTOR)
    give_key(host, teacher)
    host.reload()
    follow(host, "#host")
    host.get_by_label("Put the marks in the book of").select_option(label="4A")
    host.locator("#host-form [name=pace]").select_option("own")
    button(host, "Make the room").click()
    code, names = host.locator("#room-code").inner_text(), ["李华", "Mei Lin"]
    host.on("dialog", lambda box: box.accept(names.pop(0) if box.type == "prompt" else ""))
    teacher.client.post(f"api/rooms/{code}/players", json={"name": "Mei"})
    for name in ("Start", "End the race", "Players"):
        button(host, name).press("Enter")
    for name in list(names):
        button(host, "Rename").press("Enter")
        expect(host.locator("#player-list span")).to_have_text(name)
    host.keyboard.press("Escape")
    button(host, "Open in Mark").click()
    expect(host.get_by_text("Missing: 李华.")).to_be_visible()
    titles = sorted(lesson["title"] for lesson in teacher.view(teacher.key)["lessons"])
    assert re.fullmatch(r"Race \d\d:\d\d", titles[0])


@only_on("server")
def test_the_next_race_is_a_new_lesson_of_the_class_that_is_open(visit, address):
    teacher = Browser(address).with_class("Mei Lin")
    other = teacher.set_list("Bo", name="4B")
    host = visit("#solve", viewport=PROJECTOR)
    give_key(host, teacher)
    host.on("dialog", lambda box: box.accept())
    follow(host, "#host")
    classes = host.get_by_label("Put the marks in the book of")
    classes.select_option(label="4A")
    button(host, "Make the room").press("Enter")
    expect(host.locator("#race-class")).to_have_text("Marks: 4A")
    for name in ("Start", "Close the hand", "End the race"):
        button(host, name).press("Enter")
    expect(host.locator("#host-scene h2")).to_have_text("The race is over!")
    visit.expected = ["Failed to load resource"]
    button(host, "Delete the room").press("Enter")
    expect(classes).to_have_value(teacher.key)
    expect(host.locator("#host-form [name=set]")).to_have_value("")
    follow(host, "#class")
    button(host, "4B").press("Enter")
    follow(host, "#host")
    button(host, "Make the room").press("Enter")
    expect(host.locator("#race-class")).to_have_text("Marks: 4B")
    assert len(teacher.view(other)["lessons"]) == 1
