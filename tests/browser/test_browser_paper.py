"""A class that works on paper: print, mark in the grid, and hand the marks on."""

import csv
import random

import pytest
from browsing import (
    PATIENCE,
    PHONE,
    button,
    downloaded,
    expect_accessible,
    expect_headline,
    follow,
    make_class,
    settle,
)
from conftest import only_on
from playwright.sync_api import expect
from pypdf import PdfReader

pytestmark = pytest.mark.slow


def printed(page, names):
    make_class(page, "4B", "\n".join(names))
    expect(page.locator("#term tbody th")).to_have_text(names, timeout=PATIENCE)
    pdf = PdfReader(downloaded(page, "Print Lesson 1"))
    page.get_by_role("link", name="Mark Lesson 1").press("Enter")
    expect(page.locator("#ticks tbody tr")).to_have_count(len(names))
    return pdf


def exported(page):
    follow(page, "#class")
    text = downloaded(page, "CSV for the gradebook").read_text("utf-8-sig")
    return list(csv.reader(text.splitlines()))[1:]


@only_on("server")
def test_a_class_of_32_is_marked_in_110_taps(visit):
    names = [f"Pupil {first}{second}" for first in "ABCD" for second in "abcdefgh"]
    page, taps = visit("#class", viewport=PHONE), 0
    pdf = printed(page, names)
    assert all(name in each.extract_text() for name, each in zip(names, pdf.pages, strict=False))
    wrong = random.Random(1).sample(range(32 * 8), 64)
    expected = []
    for place, name in enumerate(names):
        row = page.locator("#ticks tbody tr").nth(place)
        own = [row.locator(".cell button").nth(n % 8) for n in wrong if n // 8 == place]
        for control in own or [row.locator(".all button")]:
            control.click()
            taps += 1
        expected.append([name, str(8 - len(own))])
    assert taps <= 110
    expect_headline(page, "192 of 256")
    expect_accessible(page)
    assert exported(page) == expected


def test_the_keyboard_alone_marks_and_an_untouched_row_is_not_counted(visit):
    page = visit("#class")
    printed(page, ["Ann", "Bo", "Cy", "Di", "Ed"])
    button(page, "Ann: All right").focus()
    keys = ["a", "Enter", "2", "7", "Enter", "-", "ArrowDown", *["ArrowRight"] * 9]
    keys += ["9", "Enter", "5", "Enter"]
    for key in keys:
        page.keyboard.press(key)
    expect_headline(page, "19 of 24")
    page.reload()
    expect(page.locator("#mark-progress")).to_have_text("Marked: 3. Absent: 1. Still to mark: 1.")
    assert exported(page) == [["Ann", "8"], ["Bo", "6"], ["Cy", ""], ["Di", "5"], ["Ed", ""]]


@only_on("server")
def test_enter_after_a_tap_goes_on_to_the_next_pupil(visit):
    page = visit("#class")
    printed(page, ["Ann", "Bo", "Cy", "Di", "Ed"])
    button(page, "Ann: All right").click()
    for key in ("Enter", "2", "7"):
        page.keyboard.press(key)
    page.locator("#ticks tbody tr").nth(2).locator(".cell button").first.click()
    page.keyboard.press("Enter")
    button(page, "Di: Absent").click()
    page.keyboard.press("Enter")
    expect(button(page, "Ed: Absent")).to_be_focused()
    expect(page.locator("#mark-progress")).to_have_text("Marked: 3. Absent: 1. Still to mark: 1.")
    assert exported(page) == [["Ann", "8"], ["Bo", "6"], ["Cy", "7"], ["Di", ""], ["Ed", ""]]


@only_on("server")
def test_a_like_name_is_asked_about_and_closed_classes_leave_nothing_on_screen(visit):
    visit.expected = ["Failed to load resource: the server responded with a status of 400"]
    page = visit("#class")
    printed(page, ["Ann", "王小明"])
    page.locator("[name=pasted]").fill("Name,Score\nAnn,3")
    follow(page, "#class")
    page.get_by_text("Class name and list").click()
    expect(page.locator("#class-form textarea")).to_have_value("Ann\n王小明")
    page.locator("#class-form textarea").fill("Ann\n王小红")
    button(page, "Save the list").click()
    button(page, "Keep this list").click()
    expect(page.get_by_text("First choose whether")).to_be_visible()
    page.locator("#list-reading select").select_option(label="was called 王小明")
    expect(page.locator("#list-reading")).to_contain_text("王小明 → 王小红")
    settle(page)
    button(page, "Keep this list").click()
    expect(page.locator("#term tbody th")).to_have_text(["Ann", "王小红"])

    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_event("load"):
        button(page, "Close my classes on this computer").click()
    expect(page.get_by_label("Name of the class")).to_be_visible()
    follow(page, "#mark")
    expect(page.locator("[name=pasted]")).to_have_value("")


def test_the_sample_class_is_marked_as_made_up_and_is_not_kept(visit):
    page = visit("#class")
    button(page, "First look at a made-up sample class").click(timeout=PATIENCE)
    expect(page.locator("#term tbody tr")).to_have_count(12, timeout=PATIENCE)
    expect(page.get_by_text("This class is made up.")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Name of the class")).to_be_visible(timeout=PATIENCE)
