"""A teacher's classes outlast what her browser stores."""

import json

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
    paste,
    until,
    wait_until,
)
from conftest import ROOT, only_on
from handing_in import WEEK_2, hand_in
from playwright.sync_api import expect
from teachers import Browser, Device

pytestmark = pytest.mark.slow
BOOK = ROOT / "tests/cases/book-1.json"
NO_PICKER = "delete window.showSaveFilePicker; navigator.storage.persisted = async () => false"
# A file of the origin's own stands for the one that she chooses.
PICKER = """window.showSaveFilePicker = async () =>
    (await navigator.storage.getDirectory()).getFileHandle("mine.json", { create: true })"""
FILE_TEXT = "showSaveFilePicker().then((handle) => handle.getFile()).then((file) => file.text())"
WRITE_FILE = """async (text) => {
    const stream = await (await showSaveFilePicker()).createWritable();
    await stream.write(text);
    await stream.close();
}"""


def expect_pupils(page, *names):
    expect(page.locator("#term tbody th")).to_have_text(list(names), timeout=PATIENCE)


def with_script(visit, script):
    page = visit("licences/README.txt")
    page.context.add_init_script(script)
    page.goto(page.url.removesuffix("licences/README.txt") + "#class")
    return page


@only_on("server")
def test_her_link_opens_her_classes_anywhere_until_she_replaces_it(visit):
    page = visit("#class", viewport=PHONE)
    make_class(page, "4A", "Mia\nAnn")
    expect(page.locator("#teacher-key .qr")).to_be_visible()
    expect_accessible(page)
    link = page.locator("#teacher-link").input_value()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect_pupils(page, "Mia", "Ann")
    shared = visit("#class")
    shared.get_by_label("Paste your link").fill(link)
    button(shared, "Open my classes").click()
    expect_pupils(shared, "Mia", "Ann")
    home = visit(address=link)
    expect_pupils(home, "Mia", "Ann")
    assert "key" not in home.url
    held = []
    page.route("**/qr?*", lambda route: held.append(route))
    button(page, "Your link").click()
    wait_until(page, lambda: held, "no QR code was asked for")
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Replace the key").click()  # which must count though the page is busy
    held.pop().continue_()
    expect(home.locator("#shut-out")).to_be_visible()
    expect(home.locator("#term")).to_be_hidden()
    expect(visit(address=link).get_by_role("alert")).to_contain_text("opens no classes")


@only_on("server")
def test_a_backup_asks_before_it_brings_its_key(visit):
    page = visit("#class")
    make_class(page, "4A", "Mia")
    expect_pupils(page, "Mia")
    backup = downloaded(page, "Save a backup of all classes")
    for choice, has_key in (("Only copy the classes", False), ("Use this key", True)):
        other = visit("#class")
        other.locator("[name=book]").set_input_files(backup)
        button(other, choice).click()
        expect_pupils(other, "Mia")
        assert (other.context.cookies()[0]["value"] in backup.read_text()) == has_key


@only_on("server")
def test_a_hand_in_that_is_opened_without_the_key_reaches_its_book(visit, address):
    teacher = Browser(address).with_class("Mia")
    link = hand_in("Mia", 2, teacher.link).partition("#")[2]
    phone = visit(f"#{link}&inbox={teacher.inbox}")
    expect(phone.locator("#has-arrived")).to_be_visible()
    assert teacher.scores(teacher.key) == {"Mia": ["2 / 2"]} and not phone.context.cookies()


def test_the_last_releases_book_and_inbox_move_over(visit, address):
    stored = {"make24.book.1": BOOK.read_text(), "make24.book.2": '{"format": "make24 class book"}'}
    if has_server := not address.endswith("/maths/24/"):
        inbox = (pupil := Browser(address)).client.post("api/inboxes", json={}).json()
        pupil.send(inbox["code"], hand_in("Ben", 3, WEEK_2))
        inboxes = [inbox | {"book": "1", "made": 0, "taken": 0}]
        stored["make24.inboxes"] = json.dumps({"version": 1, "inboxes": inboxes})
    visit.expected = ["Failed to load resource"]
    page = visit("#solve")
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    follow(page, "#class")
    expect(page.get_by_role("alert")).to_contain_text("damaged", timeout=PATIENCE)
    expect(page.locator("#term tbody tr").last).to_contain_text("3 / 3" if has_server else "1 / 2–")
    assert stored.keys() & set(page.evaluate("Object.keys(localStorage)")) == {"make24.book.2"}
    page.reload()
    expect_pupils(page, "Mei Lin", "Ben")


@only_on("site")
def test_each_change_is_written_to_her_file_which_opens_on_another_device(visit):
    page = with_script(visit, PICKER)
    make_class(page, "4A", "Mia")
    expect(page.locator("#last-copy")).to_contain_text("mine.json", timeout=PATIENCE)
    follow(page, "#mark")
    paste(page, hand_in("Mia", 2))
    expect_headline(page, "2 of 2")
    follow(page, "#class")
    expect(page.locator("#last-copy:not(.bad)")).to_contain_text("last safe")
    file = {"name": "mine.json", "mimeType": "", "buffer": page.evaluate(FILE_TEXT).encode()}
    other = with_script(visit, NO_PICKER)
    for _time in range(2):
        other.locator("[name=book]").set_input_files(file)
        expect(other.locator("#term tbody tr")).to_have_text("Mia2 / 2Extension", timeout=PATIENCE)
    expect(other.locator("#classes [aria-pressed]")).to_have_count(1)


@only_on("site")
def test_her_file_is_merged_or_left_alone_if_something_else_wrote_to_it(visit):
    page = with_script(visit, PICKER)
    make_class(page, "4A", "Mia")
    expect(page.locator("#last-copy:not(.bad)")).to_contain_text("mine.json", timeout=PATIENCE)
    home = Device()
    key = home.load(json.loads(page.evaluate(FILE_TEXT))["books"][0])
    home.set_list("Mia\nBo", key)
    page.evaluate(WRITE_FILE, home.books[key])
    button(page, "Set ten minutes of Learn").press("Enter")
    expect_pupils(page, "Mia", "Bo")
    page.keyboard.press("Escape")
    expect(page.locator("#last-copy:not(.bad)")).to_be_visible()
    assert "Bo" in json.loads(page.evaluate(FILE_TEXT))["books"][0]
    page.evaluate(WRITE_FILE, "A letter")
    button(page, "Undo").press("Enter")
    expect(page.locator("#copy-question")).to_contain_text("lacks the latest changes")
    assert page.evaluate(FILE_TEXT) == "A letter"


@only_on("site")
@pytest.mark.parametrize(("answer", "count"), [("Yes, it is my own", 1), ("No, it is shared", 0)])
def test_a_copy_downloads_once_a_day_on_her_own_computer(visit, answer, count):
    page, downloads = with_script(visit, NO_PICKER), []
    page.on("download", downloads.append)
    follow(page, "#mark")
    paste(page, hand_in("Mia", 2))
    expect_headline(page, "2 of 2")
    button(page, answer).last.click()
    until(page, f"{count} == 0 || localStorage['make24.classes'].includes('safeAt')")
    paste(page, hand_in("Ben", 1))
    expect_headline(page, "3 of 4")
    follow(page, "#class")
    expect(page.locator("#last-copy.bad")).to_contain_text("only in this browser")
    assert len(downloads) == count


@only_on("site")
def test_a_full_storage_is_told_and_the_classes_can_still_be_saved(visit):
    full = "IDBObjectStore.prototype.put = () => { throw new Error('full'); }"
    page = with_script(visit, f"{NO_PICKER}; {full}")
    follow(page, "#mark")
    paste(page, hand_in("Mei", 2))
    expect(page.locator("#mark-tab #copy-question")).to_contain_text("is full", timeout=PATIENCE)
    assert "Mei" in downloaded(page, "Save a backup of all classes").read_text()
    assert "d=" in page.evaluate("localStorage['make24.handIns']")
