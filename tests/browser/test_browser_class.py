"""A class over a term, and the ways in which hand-ins reach its book."""

import json
import re

import pytest
from browsing import (
    PATIENCE,
    PHONE,
    answer,
    begin,
    button,
    downloaded,
    expect_accessible,
    expect_headline,
    follow,
    make_class,
    paste,
    press,
    previewed,
    settle,
    wait_until,
)
from conftest import ROOT, launched, only_on
from handing_in import WEEK_2, hand_in
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from make24.engine.model.budget import Budget
from make24.engine.notation.qr import qr_code
from make24.play.sets.puzzle_set import deal_set

pytestmark = pytest.mark.slow
BOOK = ROOT / "tests/cases/book-1.json"


def test_the_last_releases_hand_ins_move_into_a_book_and_week_two_follows(visit):
    page = visit("#solve", viewport=PHONE)
    links = [hand_in(*each).partition("?")[2] for each in [("Mei Lin", 2), ("Ben", 1)]]
    kept = {"version": 1, "links": links, "classList": "Mei Lin\nBen\nCy", "set": ""}
    page.evaluate("kept => localStorage.setItem('make24.handIns', kept)", json.dumps(kept))
    page.get_by_role("link", name="Teach").click()
    expect(page.locator("#next-thing")).to_contain_text("Still to mark: 1", timeout=PATIENCE)
    page.locator("#next-thing a").click()
    expect_headline(page, "3 of 4")
    paste(page, hand_in("mei l", 3, WEEK_2, hints=1), hand_in("Ben", 2, WEEK_2))
    expect_headline(page, "2 of 3")
    expect_accessible(page)
    button(page, "It is Mei Lin").click()
    expect(page.locator("#ticks tbody tr").first.locator(".cell")).to_have_text(["✓*"] * 3)
    paste(page, hand_in("Ben", 0, WEEK_2))
    expect(page.locator("#mark-notes")).to_contain_text("2 / 3 counts")
    page.get_by_text("Choose or remove").click()
    button(page, "Count this one").click()
    expect_headline(page, "3 of 6")
    button(page, "Undo").press("Enter")
    expect_headline(page, "5 of 6")
    expect_accessible(page)
    page.reload()
    expect_headline(page, "5 of 6")
    page.get_by_role("link", name="Classes").click()
    expect(page.locator("#term tbody tr")).to_have_text(
        ["Mei Lin2 / 23 / 3*Core", "Ben1 / 22 / 3Core", "Cy––Core"]
    )
    button(page, "Ben").click()
    expect(page.locator("#pupil")).to_contain_text("adding and taking away")
    expect_accessible(page)
    assert len(PdfReader(downloaded(page, "Report for her parents")).pages) == 1
    page.keyboard.press("Escape")
    assert len(PdfReader(downloaded(page, "Reports for parents")).pages) == 3
    page.get_by_role("link", name="Choose another kind of sheet").click()
    expect(button(page, "Version C")).to_be_visible(timeout=PATIENCE)


def test_a_book_opens_from_a_file_and_saves_to_one(visit, cli):
    visit.expected = ["Failed to load resource"]
    page = visit("#class")
    damaged = {"name": "a.json", "mimeType": "", "buffer": BOOK.read_bytes()[:-20]}
    page.locator("[name=book]").set_input_files(damaged)
    expect(page.get_by_role("alert")).to_contain_text("damaged", timeout=PATIENCE)
    page.locator("[name=book]").set_input_files(BOOK)
    saved = downloaded(page, "Save the class book")
    assert cli("book", saved, "--json").stdout == cli("book", BOOK, "--json").stdout


@only_on("server")
def test_each_file_that_is_asked_for_while_one_is_made_comes_once(visit):
    page, held, names = visit("#class"), [], []
    page.locator("[name=book]").set_input_files(BOOK)
    page.on("download", lambda download: names.append(download.suggested_filename))
    page.route("**/workbook?*", lambda route: held.append(route), times=1)
    for name in ("CSV for the gradebook", "Excel workbook", "Excel workbook"):
        button(page, name).press("Enter")
    wait_until(page, lambda: held, "no file was asked for")
    held.pop().continue_()
    settle(page)
    wait_until(page, lambda: len(names) > 1, "a file did not come")
    assert [name.rpartition(".")[2] for name in names] == ["csv", "xlsx"]


@only_on("server")
def test_a_files_marks_go_into_the_book_when_the_teacher_says_so(visit):
    page = visit("#mark")
    expect(page.locator("#mark-form")).to_be_visible()
    page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["Name,1 2 3 4\\nAnn,1*2*3*4"], "Quiz.csv"));
        document.querySelector("#mark-form").dispatchEvent(
            new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    button(page, "Add to the class book").click()
    expect(page.locator("#lesson [name=title]")).to_have_value("Quiz")
    page.reload()
    expect_headline(page, "1 of 1")


@only_on("server")
def test_hand_ins_arrive_by_themselves_even_after_the_network_was_down(visit):
    visit.expected = ["Failed to load resource"]
    teacher = visit("#worksheet?hands=4+6&lang=zh-Hans&seed=1")
    button(teacher, "Set it for the class").click(timeout=PATIENCE)
    link = teacher.locator("#link").input_value()
    teacher.keyboard.press("Escape")
    teacher.get_by_role("link", name="Mark").click()
    assert visit(address=link).get_by_label("你的名字").is_editable()
    tablet = visit(address=link.replace("zh-Hans", "en"), viewport=PHONE)
    begin(tablet, "Mei")
    expect(tablet.locator("#set-name")).to_have_text("Mei")
    answer(tablet, "4*6")
    expect(tablet.locator("#delivery")).to_contain_text("has arrived")
    expect_headline(teacher, "1 of 1")
    button(tablet, "Next pupil").click()
    begin(tablet, "Ben")
    tablet.route("**/api/inboxes/*", lambda route: route.abort())
    press(tablet, "finish")
    expect(tablet.locator("#delivery")).to_contain_text("not arrived yet")
    tablet.reload()
    tablet.unroute("**/api/inboxes/*")
    expect_headline(teacher, "1 of 2")


def set_link(page, name):
    follow(page, "#worksheet?hands=4+6&seed=1")
    expect(page.locator("#worksheet-tab [name=hands]")).to_have_value("4 6")
    page.locator("[name=class]").select_option(label=name)
    previewed(page)
    button(page, "Set it for the class").press("Enter")
    expect(page.locator("#sharing-title")).to_contain_text(name)
    link = page.locator("#link").input_value()
    assert "hands=4+6&" in link
    page.keyboard.press("Escape")
    return link


@only_on("server")
def test_two_classes_share_a_sheet_a_name_and_a_tablet(visit):
    teacher = visit("#class")
    make_class(teacher, "4A", "Name\tSex\nMia\tF\nAnn\tF")
    expect(teacher.locator("#list-reading li")).to_have_text(["Mia", "Ann"])
    button(teacher, "Keep this list").press("Enter")
    button(teacher, "New class").click()
    make_class(teacher, "4B", "Mia\nBo")
    expect(teacher.locator("#term tbody th")).to_have_text(["Mia", "Bo"])
    first, second = (set_link(teacher, name) for name in ("4A", "4B"))
    follow(teacher, "#mark")
    paste(teacher, "Name,1 2 3 4", "Bo,1*2*3*4")
    expect(teacher.locator("#plan")).to_contain_text("4B: ")
    tablet = visit(address=first, viewport=PHONE)
    begin(tablet, "Mia")
    answer(tablet, "4*6")
    expect(tablet.locator("#delivery")).to_contain_text("has arrived")
    tablet.goto(second)
    expect(tablet.get_by_label("Your name")).to_be_visible()
    for name, plan in (("4A", 'those of "4B"'), ("4B", "4B: ")):
        teacher.locator("#hand-ins [name=book]").select_option(label=name)
        expect(teacher.locator("#plan")).to_contain_text(plan)
    button(teacher, "Add to the class book").click()
    expect(teacher.locator("#mark-tab .last-change")).to_contain_text("4B: Papers")
    follow(teacher, "#class")
    expect(teacher.locator("#term tbody tr")).to_have_text(["Mia–Core", "Bo1 / 1Extension"])
    button(teacher, "4A").click()
    expect(teacher.locator("#term tbody tr")).to_have_text(["Mia1 / 1Extension", "Ann–Core"])


@only_on("site")
def test_a_cameras_tab_stores_the_hand_in_without_python(visit):
    mark = visit("#mark")
    tab = mark.context.new_page()
    tab.goto(mark.url.replace("#mark", "#" + hand_in("Mei", 2).partition("#")[2]))
    expect(tab.locator("#kept")).to_contain_text("The hand-in of Mei is stored.")
    expect_headline(mark, "2 of 2")
    assert not tab.workers


def largest_hand_in(address):
    largest = None
    for count in range(20, 200, 2):
        puzzles = deal_set({"seed": 1}, count, Budget())
        link = address + "#" + hand_in("Ben", count, puzzles.link).partition("#")[2]
        if not qr_code(link):
            return largest
        largest = link


def film(path, links):
    """What Chromium's fake camera shows: each code for a second, as the page draws it."""
    with path.open("wb") as file:
        file.write(b"YUV4MPEG2 W1280 H720 F2:1 Ip A1:1 C420jpeg\n")
        for link in links:
            code, frame = qr_code(link), Image.new("L", (1280, 720), 140)
            modules = Image.new("L", (code["size"], code["size"]), 230)
            for x, y, width in re.findall(r"M(\d+) (\d+)h(\d+)", code["path"]):
                modules.paste(30, (int(x), int(y), int(x) + int(width), int(y) + 1))
            frame.paste(modules.resize((520, 520), Image.BOX), (380, 100))
            file.write((b"FRAME\n" + frame.tobytes() + b"\x80" * (1280 * 720 // 2)) * 2)


@only_on("site")
def test_the_camera_reads_one_code_after_another(browser, address, tmp_path):
    film(tmp_path / "camera.y4m", [hand_in("Mei", 2), "https://a.test/", largest_hand_in(address)])
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    flags.append(f"--use-file-for-fake-video-capture={tmp_path / 'camera.y4m'}")
    with launched(browser.browser_type, flags) as own:
        page, asked = own.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(address + "#mark")
        expect(button(page, "Scan hand-ins")).to_be_visible()
        assert not any("zxing" in url for url in asked)
        button(page, "Scan hand-ins").click()
        expect(page.locator("#scanning .note")).to_contain_text("2: ", timeout=PATIENCE)
        page.keyboard.press("Escape")
        expect(page.locator("[name=lesson] option")).to_have_count(2, timeout=PATIENCE)


@only_on("site")
def test_with_no_camera_the_page_says_what_else_to_do(visit):
    page = visit("#mark")
    button(page, "Scan hand-ins").click()
    expect(page.locator("#scan-message")).to_contain_text("paste them under Mark")


def test_a_change_drops_a_slow_preview_and_an_age_keeps_other_choices(visit, address):
    page, asked, dropped = visit("#games"), [], []
    settle(page)
    # A server's job is dropped with its request, and the site's with its worker.
    page.on("request", lambda request: "/plan?" in request.url and asked.append(request))
    page.on("requestfailed", lambda request: request in asked and dropped.append(request))
    page.on("worker", lambda worker: worker.on("close", lambda: dropped.append(worker)))
    follow(page, "#worksheet?v=1&cards=6&count=300&paper=letter&seed=1")
    expect(page.locator("[name=count]")).to_have_value("300", timeout=PATIENCE)
    expect(button(page, "Cancel")).to_be_visible()
    if not address.endswith("/maths/24/"):
        wait_until(page, lambda: asked, "no preview was asked for")
    assert not dropped
    page.locator("[name=count]").fill("4")
    wait_until(page, lambda: dropped, "the preview was not dropped")
    page.locator("[name=tiers]").select_option(index=1)
    page.locator("#age").select_option("5")
    expect(button(page, "Version C")).to_be_visible(timeout=PATIENCE)
    assert all(each in page.url for each in ("paper=letter", "count=4", "cards=3"))
