"""Solve's results are in sight, say what they are for, and count when the hand is played."""

import re

import pytest
from browsing import answer, button, expect_cards, follow, in_settings, shown, until, without_python
from conftest import cases, only_on
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

COUNTDOWN = "#solve?v=1&cards=25+50+75+100+3+6&target=952&rules=countdown"
SIZES = [(360, 640), (375, 553), (1024, 768), (1920, 1080)]
# Whether nothing covers the top or the bottom of any of these elements.
ARE_IN_SIGHT = """nodes => nodes.length > 0 && nodes.every((node) => {
    const { left, width, top, bottom } = node.getBoundingClientRect();
    const isSeen = (y) => node.contains(document.elementFromPoint(left + width / 2, y));
    return isSeen(top + 2) && isSeen(bottom - 2);
})"""


def solve_typed(page, text):
    page.get_by_label("Your cards").fill(text)
    page.keyboard.press("Enter")


def expect_subject(page, text):
    expect(page.locator("#subject")).to_have_text(text)


def expect_goal(page, text):
    expect(page.locator("#solve-choices summary").first).to_have_text(text)


def assert_in_sight(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).first).to_be_visible()
        assert page.locator(selector).evaluate_all(ARE_IN_SIGHT), selector


@only_on("server")
@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
@pytest.mark.parametrize(("width", "height"), SIZES)
def test_a_result_comes_into_sight(visit, width, height, locale):
    page = visit("#solve", viewport={"width": width, "height": height}, locale=locale)
    page.locator("#solve-choices summary").first.click()
    shown(page, "[name=numbers]").fill("1 2 3 4")
    shown(page, "[name=target]").fill("1-20")
    page.keyboard.press("Enter")
    assert_in_sight(page, ".reach div:nth-child(-n+10)", "#subject", "#verdict", "#clear")
    follow(page, "#solve?cards=1+1+2+2+3+25&target=952&rules=countdown")
    assert_in_sight(page, ".expression", ".idea li", "#subject", "#verdict", "#clear")
    follow(page, "#solve?cards=1+3+9+9")
    assert_in_sight(page, "#reveal", "#subject", "#verdict")
    page.locator("#reveal").click()
    assert_in_sight(page, ".tree", ".idea", "#clear")


@only_on("server")
@pytest.mark.parametrize(("width", "height"), SIZES[2:])
def test_a_projector_has_a_large_tree_beside_the_keypad(visit, width, height):
    page = visit(COUNTDOWN, viewport={"width": width, "height": height})
    button(page, "Show the answers").click()
    assert_in_sight(page, ".idea:first-child", "#keypad", ".slot", "#subject")
    keypad, idea = (page.locator(each).first.bounding_box() for each in ("#keypad", ".idea"))
    assert keypad["x"] + keypad["width"] < idea["x"]
    assert page.locator(".tree .root text").first.bounding_box()["height"] > height / 50


@only_on("site")
def test_an_idea_says_whether_there_are_others(visit):
    page, release = without_python(visit, "#solve?v=1&cards=1+4+5+6&target=24&rules=classic")
    button(page, "Show the answers").click()
    expect(page.locator(".idea h3")).to_have_text("Idea 1 · Any other ideas are still loading.")
    release()
    expect(page.locator(".idea h3")).to_have_text(["Idea 1 of 2", "Idea 2 of 2"])


@only_on("server")
def test_the_bound_of_a_search_is_a_note_below_a_short_verdict(visit):
    page = visit("#solve?cards=1+1&target=73&rules=fours")
    expect(page.locator("#verdict")).to_have_text("No solution was found.")
    expect(page.locator("#solve-note")).to_contain_text("The search covers")
    button(page, "Every target").click()
    expect(page.locator("#verdict")).to_have_text(re.compile(r"^Makes \d+ of 101\.$"))
    expect(page.locator("#solve-note")).to_contain_text("The search covers")


@only_on("site")
def test_the_offline_notice_leaves_the_hands_line_clear(visit):
    page = visit("licences/README.txt", viewport={"width": 375, "height": 553})
    # The notice goes after a few seconds, so its place is noted as it comes.
    page.add_init_script("""new MutationObserver(() => {
        window.noticeTop ??= document.querySelector("#offline-ready")?.getBoundingClientRect().top;
    }).observe(document, { childList: true, subtree: true })""")
    page.goto(page.url.replace("licences/README.txt", "#solve?cards=1+1+1+1"))
    expect(page.locator(".idea")).to_be_visible()
    until(page, "window.noticeTop !== undefined")
    key = page.locator("#clear").bounding_box()
    assert page.evaluate("noticeTop") > key["y"] + key["height"] * 0.75


def test_a_links_target_and_rules_end_with_its_hand(visit):
    page = visit(COUNTDOWN)
    expect_subject(page, "25 50 75 100 3 6 → 952 · Countdown")
    button(page, "Backspace").click()
    button(page, "7").click()
    expect_subject(page, "25 50 75 100 3 7 → 952 · Countdown")
    solve_typed(page, "3 3 8 8")
    expect_subject(page, "3 3 8 8 → 24 · Classic")
    follow(page, "#solve?cards=2+3+4&target=10&allow=power&in_order=1&ops=*-")
    expect_subject(page, "2 3 4 → 10 · Classic · Powers · Cards in order · Signs -*")
    page.locator("main").press_sequentially("1555\n")
    expect_subject(page, "1 5 5 5 → 24 · Classic")


def test_a_links_rules_last_while_the_cards_are_its_own(visit):
    page = visit(COUNTDOWN)
    box = page.get_by_label("Your cards")
    expect_subject(page, "25 50 75 100 3 6 → 952 · Countdown")
    box.press("End")
    box.press_sequentially(" = 953\n")
    expect_subject(page, "25 50 75 100 3 6 → 953 · Countdown")
    follow(page, "#solve?v=1&cards=4+1+2+3&target=10&rules=train")
    for typed, cards in [("41-23", "4 1 2 3"), ("A,2,3,4", "1 2 3 4")]:
        expect(page.locator("#subject")).to_contain_text("Train game")
        box.fill("")
        box.press_sequentially(f"{typed}\n")
        expect_subject(page, f"{cards} → 10 · Train game")
    solve_typed(page, "1 2 3 5")
    expect_subject(page, "1 2 3 5 → 24 · Classic")
    solve_typed(page, "1 2 3 4")
    expect_subject(page, "1 2 3 4 → 24 · Classic")


@only_on("server")
def test_a_game_brings_its_own_target_and_the_field_shows_the_one_in_force(visit):
    page = visit("#solve")
    page.locator("#solve-choices summary").first.click()
    rules, target = shown(page, "[name=rules]"), shown(page, "[name=target]")
    for game, goal in [("train", "10 · Train game"), ("classic", "24 · Classic")]:
        rules.select_option("countdown")
        target.fill("952")
        rules.select_option(game)
        solve_typed(page, "4 1 2 3")
        expect_subject(page, f"4 1 2 3 → {goal}")
    solve_typed(page, "1 2 3 4 = 1-40")
    rules.select_option("countdown")
    expect_goal(page, "Make 1-40 · Countdown")
    expect(target).to_have_attribute("placeholder", "1-40")
    rules.select_option("ten")
    expect_subject(page, "1 2 3 4 → 10 · Make 10")
    solve_typed(page, "1 2 3 4 = 7")
    target.fill("9")
    target.press("Enter")
    expect_subject(page, "1 2 3 4 → 9 · Make 10")


def test_her_own_choices_outlast_a_reload_and_a_link(visit):
    page = visit("#solve")
    page.locator("#solve-choices summary").first.click()
    shown(page, "[name=target]").fill("36")
    shown(page, "[name=rules]").select_option("whole")
    page.reload()
    solve_typed(page, "1 2 3 4")
    expect_subject(page, "1 2 3 4 → 36 · Whole numbers")
    page.reload()
    expect_subject(page, "1 2 3 4 → 36 · Whole numbers")
    button(page, "Clear").click()
    expect_goal(page, "Make 36 · Whole numbers")
    follow(page, COUNTDOWN)
    page.reload()
    expect_goal(page, "Make 952 · Countdown")
    solve_typed(page, "6 6")
    expect_subject(page, "6 6 → 36 · Whole numbers")


@only_on("server")
@pytest.mark.parametrize("stored", ["7", '{"version":1,"values":{"rules":"x","target":{}}}'])
def test_damaged_choices_are_passed_over(visit, stored):
    page = visit("#solve")
    page.evaluate("text => localStorage.setItem('make24.solve', text)", stored)
    page.reload()
    solve_typed(page, "4 6")
    expect_subject(page, "4 6 → 24 · Classic")


def slot_values(page):
    slots = page.locator(".slot:not(.empty)")
    return [slot.get_attribute("aria-label") for slot in slots.all()]


@only_on("site")
def test_a_hand_that_waits_is_drawn_as_it_will_be_read(visit):
    page, release = without_python(visit, COUNTDOWN)
    expect_goal(page, "Make 952 · Countdown")
    assert slot_values(page) == ["25", "50", "75", "100", "3", "6"]
    for typed, target in [
        ("1 2 3 4 = 10", 10),
        ("１２３４ 目标：１０", 10),
        ("A,2,3,4→1-20", "1-20"),
    ]:
        solve_typed(page, typed)
        expect(page.locator("#verdict")).to_contain_text("still loading")
        expect_goal(page, f"Make {target} · Classic")
        assert slot_values(page) == ["1", "2", "3", "4"]
    release()
    expect(page.locator(".reach dd")).to_have_count(20)


@only_on("server")
def test_a_typed_hand_has_a_slot_for_each_card(visit):
    page = visit("#solve")
    for case in cases("hands.jsonl"):
        if case["numbers"]:
            page.get_by_label("Your cards").fill(case["typed"])
            assert len(slot_values(page)) == len(case["numbers"]), case


def test_arrow_keys_in_the_list_of_rules_keep_the_hand(visit):
    page = visit("#solve")
    page.get_by_label("Your cards").fill("41-23")
    page.locator("#solve-choices summary").first.click()
    rules = shown(page, "[name=rules]")
    for _ in range(rules.locator("option").count()):
        rules.press("ArrowDown")
        expect(page.get_by_label("Your cards")).to_have_value("41-23")
    expect_subject(page, "4 1 2 3 → 10 · Make 10")
    expect(rules).to_be_focused()
    button(page, "Clear").click()
    rules.select_option("fours")
    expect_subject(page, "4 4 4 4 → 24 · Four fours")
    rules.select_option("classic")
    assert slot_values(page) == []


def test_hints_go_with_the_hand_into_its_round(visit):
    page = visit("#solve?cards=1+3+9+9")
    for count in (1, 2):
        button(page, "Hint").click()
        expect(page.locator("#solve-hints li")).to_have_count(count)
    taken = page.locator("#solve-hints li").all_inner_texts()
    page.get_by_role("link", name="Play this hand").click()
    expect_cards(page, *"1399")
    expect(shown(page, ".hints li")).to_have_text(taken)
    answer(page, "9/3*(9-1)")
    until(page, "JSON.parse(localStorage.make24).score.points === 50")


@only_on("server")
def test_each_screen_has_its_own_title(visit):
    page = visit("#solve")
    expect(page).to_have_title("Solve · make24 · The 24 game")
    for screen, name in [("today", "Today"), ("games", "Games"), ("worksheet", "Worksheet")]:
        follow(page, f"#{screen}")
        expect(page).to_have_title(f"{name} · make24 · The 24 game")
    with in_settings(page):
        page.locator("#language").select_option("zh-Hans")
    expect(page).to_have_title(re.compile(r"^[^A-Za-z]+ · make24 · 24"))
