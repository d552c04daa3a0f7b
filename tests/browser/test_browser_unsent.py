"""A teacher's input is not lost while it is unsent, or while the page is still busy."""

import pytest
from browsing import PATIENCE, button, follow, make_class, previewed, settle, wait_until
from conftest import only_on
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def grid(visit):
    page = visit("#class")
    make_class(page, "4B", "Ann\nBo")
    expect(page.locator("#term tbody th")).to_have_count(2, timeout=PATIENCE)
    follow(page, "#worksheet?count=12&seed=1")
    button(page, "Set it for the class").click(timeout=PATIENCE)
    expect(page.locator("#link")).to_be_visible(timeout=PATIENCE)
    page.keyboard.press("Escape")
    follow(page, "#mark")
    expect(total(page, "Ann")).to_be_visible()
    settle(page)
    return page


def total(page, name):
    return page.get_by_label(f"{name}: Total")


def type_total(page, name, text):
    total(page, name).select_text()
    total(page, name).press_sequentially(text)


def expect_totals(page, *texts):
    for name, text in zip(("Ann", "Bo"), texts, strict=True):
        expect(total(page, name)).to_have_value(text, timeout=PATIENCE)
    marked = sum(map(bool, texts))
    expect(page.locator("#mark-progress")).to_contain_text(f"Marked: {marked}.")
    settle(page)


def test_a_typed_total_outlasts_a_reload_the_back_button_and_another_address(visit):
    page = grid(visit)
    type_total(page, "Ann", "11")
    page.reload()
    expect_totals(page, "11", "")

    type_total(page, "Bo", "7")
    page.go_back()
    expect(page.locator("#sheet-form")).to_be_visible()
    page.go_forward()
    expect_totals(page, "11", "7")

    type_total(page, "Ann", "9")
    home = page.url.partition("#")[0]
    page.goto("about:blank")
    page.goto(f"{home}#class")
    expect(page.locator("#term tbody tr").first).to_contain_text("9", timeout=PATIENCE)


@only_on("server")
def test_totals_that_never_reached_the_book_come_later_but_overrule_nothing(visit):
    visit.expected = ["Failed to load resource"]
    page = grid(visit)
    other = visit(address=page.url, beside=page)
    expect_totals(other, "", "")
    page.route("**/api/page/book?*", lambda route: route.abort())
    type_total(page, "Ann", "5")
    type_total(page, "Bo", "6")
    button(other, "Ann: All right").click()
    expect_totals(other, "12", "")
    page.goto("about:blank")
    other.reload()
    expect_totals(other, "12", "6")


@only_on("server")
def test_the_browser_asks_before_a_tick_on_its_way_is_left(visit):
    page, held = grid(visit), []
    page.route("**/api/page/book?*", lambda route: held.append(route), times=1)
    button(page, "Ann: All right").click()
    wait_until(page, lambda: held, "the tick was not sent")
    with page.expect_event("dialog") as asked:
        page.evaluate("() => void setTimeout(() => location.reload())")
    asked.value.dismiss()
    held[0].continue_()
    expect_totals(page, "12", "")
    dialogs = []
    page.on("dialog", lambda dialog: dialogs.append(dialog.accept()))
    page.reload()
    expect_totals(page, "12", "")
    assert (asked.value.type, dialogs) == ("beforeunload", [])


@only_on("server")
def test_a_tick_is_sent_behind_another_screen_and_the_classes_stay_open_until_then(visit):
    visit.expected = ["Failed to load resource"]
    page, outage = grid(visit), [True]

    def drop_ticks(route):
        is_tick = '"tick"' in route.request.post_data
        route.abort() if outage and is_tick else route.continue_()

    page.route("**/api/page/book?*", drop_ticks)
    button(page, "Ann: All right").click()
    follow(page, "#class")
    expect(page.locator("#last-copy")).to_contain_text("not reached the server")
    expect(button(page, "Close my classes on this computer")).to_be_disabled()
    outage.clear()
    expect(page.locator("#term tbody tr").first).to_contain_text("12 / 12")
    expect(button(page, "Close my classes on this computer")).to_be_enabled()


@only_on("server")
def test_no_button_of_the_last_class_stays_while_the_next_waits(visit):
    page, held = grid(visit), []
    follow(page, "#class")
    button(page, "New class").press("Enter")
    make_class(page, "4B", "Cy")
    names = page.locator("#classes [aria-pressed]")
    expect(names).to_have_text(["4B", "4B (2)"])
    settle(page)
    page.route("**/set_learn?*", lambda route: held.append(route))
    button(page, "Set ten minutes of Learn").press("Enter")
    wait_until(page, lambda: held, "no lesson was set")
    page.locator("#classes [aria-pressed=false]").press("Enter")
    expect(page.locator("#next-steps")).to_be_hidden()
    held[0].continue_()
    expect(page.locator("#term tbody th")).to_have_text(["Ann", "Bo"])


@only_on("server")
def test_a_total_that_was_undone_or_is_impossible_is_not_counted_later(visit):
    page = grid(visit)
    type_total(page, "Ann", "5")
    page.keyboard.press("Enter")
    expect_totals(page, "5", "")
    button(page, "Undo").click()
    expect_totals(page, "", "")
    type_total(page, "Bo", "15")
    page.reload()
    expect(page.get_by_text("must be a whole number from 0 to 12")).to_be_visible()
    expect_totals(page, "", "")


@only_on("server")
def test_the_form_waits_for_a_link_that_is_still_being_read(visit):
    page, held = visit("#class"), []
    make_class(page, "4B", "Ann")
    expect(page.locator("#term tbody th")).to_have_count(1)
    page.route("**/api/page/form?*", lambda route: held.append(route), times=1)
    follow(page, "#worksheet?count=3&title=Week+3&seed=5")
    wait_until(page, lambda: held, "the link was not sent")
    expect(page.locator("[name=class]")).to_be_visible()
    usable = page.locator("#sheet-form :is(input, select, textarea, button):enabled")
    assert usable.evaluate_all("all => all.map(each => each.id || each.name)") == [
        "cancel-sheet",
        "clear-sheet",
    ]
    held[0].continue_()
    page.locator("[name=class]").select_option(label="No class")
    previewed(page)
    assert all(each in page.url for each in ("count=3", "title=Week+3", "seed=5"))
