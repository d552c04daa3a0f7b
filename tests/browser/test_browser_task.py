"""Ten minutes of Learn, from the teacher's button to her book."""

import pytest
from browsing import PHONE, answer, button, cards, expect_accessible, make_class, press, shown
from conftest import only_on
from playwright.sync_api import expect

import make24

pytestmark = pytest.mark.slow


def begin(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Start").click()


@only_on("server")
def test_two_children_share_a_tablet_and_the_book_shows_their_wins(visit):
    teacher = visit("#class")
    make_class(teacher, "4A", "Mei Lin\nBen Ode")
    button(teacher, "Set ten minutes of Learn").click()
    expect(teacher.locator("#sharing")).to_contain_text("4A · Learn")
    link = teacher.locator("#link").input_value()
    teacher.keyboard.press("Escape")

    tablet = visit(address=link, viewport=PHONE)
    line = tablet.locator("#task-line")
    begin(tablet, "Mei Lin")
    press(tablet, "skip-lesson")
    tablet.get_by_role("link", name="Go on").click()
    press(tablet, "begin")
    expect(shown(tablet, ".hint")).to_have_text("Hint")
    target = shown(tablet, ".goal .number").inner_text()
    answer(tablet, str(make24.solve(cards(tablet), target, "whole")))
    tablet.reload()
    expect(line).to_contain_text("Mei Lin9:")
    expect_accessible(tablet)

    # To open the link again hands nothing in.
    tablet.goto(link)
    button(tablet, "Keep working").click()
    expect(teacher.locator("#term td.learnt").first).to_have_text("")
    line.get_by_role("button", name="Hand in").click()
    expect(tablet.locator("#task-headline")).to_have_text("Stage 1, wins: 1")
    expect(tablet.locator("#task-delivery")).to_contain_text("has arrived")
    expect(tablet.locator(".qr:visible")).to_be_visible()

    button(tablet, "Next pupil").click()
    begin(tablet, "Ben Ode")
    expect(line).to_contain_text("Ben Ode")
    expect(tablet.locator("#skip-lesson")).to_be_visible()  # he has a path of his own
    line.get_by_role("button", name="Hand in").click()
    expect(tablet.locator("#task-delivery")).to_contain_text("has arrived")

    teacher.reload()
    expect(teacher.locator("#term td.learnt")).to_have_text(
        ["Stage 1, wins: 1", "Stage 1, wins: 0"]
    )
    expect(teacher.locator("#print-next")).to_have_text("Print Lesson 1")
    teacher.locator("#term thead a").click()
    expect(teacher.locator("#learning td")).to_have_text(["1", "1", "1", "0"])
    expect(teacher.locator("#learning")).to_contain_text("on the pupil's word")
