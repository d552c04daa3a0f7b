"""A lesson: the projector, the pupils' devices and the teacher's marks."""

import io
import re

import pytest
import zxingcpp
from browsing import (
    PATIENCE,
    PHONE,
    answer,
    begin,
    button,
    cards,
    expect_accessible,
    press,
    shown,
    tap,
)
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

import make24
from make24.engine.model.budget import Budget
from make24.play.sets.puzzle_set import deal_set

pytestmark = pytest.mark.slow


def scanned(page):
    """What a camera reads from the screen."""
    expect(page.locator(".qr:visible")).to_be_visible()
    return zxingcpp.read_barcode(Image.open(io.BytesIO(page.screenshot()))).text


def test_three_pupils_play_a_set_and_the_teacher_gets_totals_and_slips(visit):
    teacher = visit("#worksheet?hands=1+2+3+4%0A6+6+6+6&title=Week+3&seed=1")
    button(teacher, "Set it for the class").click(timeout=PATIENCE)
    # With an inbox, the hand-ins would arrive by themselves at any moment.
    link, hand_ins = re.sub(r"&inbox=[\w-]+", "", scanned(teacher)), []
    teacher.keyboard.press("Escape")
    for name, right in [("Mei", 2), ("<b>Ben", 1), ("小明", 0)]:
        pupil = visit(address=link, viewport=PHONE)
        begin(pupil, name)
        for left in (3, 2, 1):
            tap(pupil, 0, "times" if right else "plus", 1)
            expect(shown(pupil, ".card")).to_have_count(4 if right and left == 1 else left)
        if right == 2:
            pupil.reload()
            answer(pupil, "6+6+6+6")
        else:
            press(pupil, "finish")
        hand_ins.append(scanned(pupil))
        pupil.close()
    teacher.goto(hand_ins[0])
    expect(teacher.locator("#headline")).to_have_text("2 of 2 correct (100%)", timeout=PATIENCE)
    teacher.locator("[name=pasted]").fill(f"Here: {hand_ins[1]}\n老师好{hand_ins[2]}。")
    button(teacher, "Mark").click()
    expect(teacher.locator("#headline")).to_have_text("3 of 6 correct (50%)")
    teacher.reload()
    for place, total in enumerate("210"):
        expect(teacher.locator("#ticks input").nth(place)).to_have_value(total, timeout=PATIENCE)
    with teacher.expect_download(timeout=PATIENCE) as download:
        button(teacher, "Slips for the pupils").click()
    text = " ".join(PdfReader(download.value.path()).pages[0].extract_text().split())
    assert all(each in text for each in ("Mei 2 / 2", "<b>Ben 1 / 2", "0 / 2", "That makes 10"))
    button(teacher, "Remove the lesson").click()
    expect(teacher.locator("#marks")).to_be_hidden()


def test_a_hand_in_of_twenty_hands_is_read_from_a_phone(visit):
    link = deal_set({"seed": 1}, 20, Budget()).link
    page = visit(
        f"#set?{link}&title=Week+3".replace("&rules=classic", "") + "&rules=classic", viewport=PHONE
    )
    begin(page, "Alexandra Konstantinou")
    for place in range(1, 21):
        expect(page.locator("#set-place")).to_have_text(f"{place} / 20")
        answer(page, str(make24.solve(cards(page))))
    read = scanned(page)
    expect_accessible(page)
    button(page, "Copy the link").click()
    assert read == page.locator("#link").input_value()


def test_the_projector_steps_checks_and_keeps_points(visit):
    page = visit("#present?hands=1+2+3+4,6+6+6+6")
    page.get_by_label("Teams").select_option("3")
    button(page, "Start").click()
    expect(shown(page, ".card")).to_have_count(4)
    page.keyboard.type("1+2+3+4\n")
    expect(shown(page, ".message")).to_contain_text("That makes 10")
    page.get_by_role("button", name="Team 2 0").click()
    page.keyboard.press("Space")
    expect(shown(page, ".message")).to_contain_text("Keep the 4")
    page.keyboard.press("PageDown")
    page.keyboard.press("Escape")
    button(page, "Close").click()
    page.get_by_role("button", name="Go on with the last lesson").click()
    expect(shown(page, ".steps li")).to_have_count(1)
    page.reload()
    expect(shown(page, ".steps li")).to_have_count(1)
    expect(shown(page, ".team b")).to_have_text(["0", "1", "0"])
    for _ in range(3):
        page.keyboard.press("Space")
    expect(shown(page, ".status")).to_contain_text("2 / 2")
