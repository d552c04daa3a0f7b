"""A teacher's week in the page."""

import csv
from datetime import date
from urllib.parse import quote, urlencode

import pytest
from browsing import PATIENCE, PHONE, button, expect_accessible, previewed
from openpyxl import load_workbook
from playwright.sync_api import expect
from pypdf import PdfReader

import make24

pytestmark = pytest.mark.slow


def field(page, name):
    return page.locator(f"section:not([hidden]) [name={name}]")


def downloaded(page, name, path):
    expect(button(page, name)).to_be_enabled()
    with page.expect_download(timeout=PATIENCE) as download:
        button(page, name).dblclick()
    download.value.save_as(path)
    return path


def questions(pdf):
    (content,) = PdfReader(pdf).attachments["make24-questions.csv"]
    return list(csv.DictReader(content.decode().splitlines()))


def test_from_a_downloaded_sheet_to_the_totals(visit, tmp_path):
    page, saved = visit("#worksheet", viewport=PHONE), []
    page.on("download", lambda download: saved.append(download))
    for name, value in {"title": "第一周 <b>", "count": "3", "versions": "2"}.items():
        field(page, name).fill(value)
    previewed(page)
    expect_accessible(page)
    pdf = downloaded(page, "Download PDF", tmp_path / "week.pdf")
    assert PdfReader(pdf).pages[0].extract_text().split()[:2] == ["第一周", "<b>"]
    right = [str(make24.solve(row["cards"], rules="whole")) for row in questions(pdf)]
    (tmp_path / "class.csv").write_text(
        f"姓名,卷别,第1题,第2题,第3题\n张伟,A,{','.join(right[:3])}\n王芳,B,{right[3]},<i>,不会\n",
        encoding="gbk",
    )
    page.get_by_role("link", name="Mark").click()
    field(page, "worksheet").set_input_files(pdf)
    field(page, "answers").set_input_files(tmp_path / "class.csv")
    button(page, "Mark").click()
    expect(page.locator("#grid tr")).to_have_text(
        ["Name123Total", "张伟 · A✓✓✓3 / 3", "王芳 · B✓✗–1 / 3", "Total2114 / 6"], timeout=PATIENCE
    )
    button(page, "✗").click()
    expect(page.locator("#explanation code")).to_have_text("<i>")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#explanation")).to_contain_text("No answer was given.")
    expect_accessible(page)
    book = load_workbook(downloaded(page, "Download the marks", tmp_path / "marks.xlsx"))
    assert list(book.active.values)[-1][:7] == ("Total", None, 2, 1, 1, 4, 6)
    assert len(saved) == 2
    assert "张伟" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_sheet_comes_back_and_stays_out_of_the_next(visit, tmp_path):
    page = visit("#worksheet?v=1&count=10&values=1-4&duplex=1&seed=5")
    previewed(page)
    first = questions(downloaded(page, "Download PDF", tmp_path / "1.pdf"))
    page.get_by_text("Leave out the hands").click()
    page.locator("[data-fills=exclude]").set_input_files(tmp_path / "1.pdf")
    expect(field(page, "exclude")).not_to_have_value("")
    second = questions(downloaded(page, "Download PDF", tmp_path / "2.pdf"))
    assert len({tuple(sorted(row["cards"].split())) for row in first + second}) == 20
    other = visit(address=page.url)
    previewed(other)
    other.get_by_role("link", name="Solve").click()
    other.reload()
    other.get_by_role("link", name="Teach").click()
    other.get_by_role("link", name="Worksheet", exact=True).click()
    expect(field(other, "duplex")).to_be_checked()
    assert questions(downloaded(other, "Download PDF", tmp_path / "3.pdf")) == second


def test_a_refusal_takes_the_old_preview_away(visit):
    visit.expected = ["Failed to load resource"]
    page = visit("#worksheet?count=2")
    previewed(page)
    field(page, "versions").fill("600")
    expect(page.locator("#sheet-message")).to_contain_text("from 1 to 100")
    expect(page.locator("#previews")).to_be_hidden()


def test_pasted_cells_are_marked(visit):
    visit.expected = ["Failed to load resource"]
    page = visit("#mark")
    field(page, "pasted").fill("Name\t3 3 8 8\t2 5 10 → 20\nAnn\t8/(3-8/3)\t2+5+10\n")
    button(page, "Mark").click()
    expect(page.locator("#headline")).to_have_text("1 of 2 correct (50%)", timeout=PATIENCE)
    field(page, "answers").set_input_files(
        {"name": "a.csv", "mimeType": "", "buffer": b" " * 6_000_000}
    )
    expect(page.locator("#marks")).to_be_hidden()
    button(page, "Mark").click()
    expect(page.locator("#mark-message")).to_have_text("A file may be at most 5 MB.")


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_a_refusal_about_a_column_opens_its_list(visit, locale):
    visit.expected = ["Failed to load resource"]
    page = visit("#mark", locale=locale)
    field(page, "pasted").fill("name,first,second\nMei,x,y")
    expect(field(page, "hand_column")).to_be_hidden()
    page.locator("#mark-actions .primary").click()
    expect(page.locator("#mark-message.bad")).to_be_visible(timeout=PATIENCE)
    expect(field(page, "hand_column")).to_be_visible()


def test_doubt_comes_before_the_marks_and_a_column_can_be_chosen(visit):
    page = visit("#mark")
    field(page, "pasted").fill("Name\tcards\tanswer\tworking\nAnn\t4 6\t1\t4*6\nBo\t3 8\t0\t3+8\n")
    field(page, "worksheet").set_input_files(
        {"name": "a.txt", "mimeType": "", "buffer": b"4 6\n3 8"}
    )
    button(page, "Mark").click()
    expect(page.locator("#doubt")).to_contain_text("points", timeout=PATIENCE)
    expect(page.locator("#marks")).to_be_hidden()
    button(page, "Show the marks anyway").click()
    expect(page.locator("#headline")).to_have_text("0 of 2 correct (0%)")
    page.get_by_text("How to read the file").click()
    field(page, "answer_column").select_option("working")
    button(page, "Mark").click()
    expect(page.locator("#headline")).to_have_text("1 of 2 correct (50%)")
    expect(page.locator("#doubt")).to_be_hidden()


def test_leftover_choices_neither_block_nor_shorten_a_sheet(visit, tmp_path):
    page = visit("#worksheet?v=1&count=1&level=2&seed=5", viewport={"width": 1366, "height": 650})
    previewed(page)
    page.get_by_text("Your own hands").click()
    field(page, "hands").fill("1 2 3 4\n3 3 4 8")
    expect(button(page, "Download PDF")).to_be_in_viewport()
    assert len(questions(downloaded(page, "Download PDF", tmp_path / "own.pdf"))) == 2
    button(page, "Clear").click()
    expect(field(page, "level")).to_have_value("")
    page.get_by_text("More choices").click()
    field(page, "rules").select_option("year")
    expect(field(page, "hand")).to_have_value(str(date.today().year))


def test_an_escaped_link_keeps_its_sheet_and_its_language(visit, tmp_path):
    link = urlencode({"v": 1, "lang": "zh-Hant", "title": "第 1 週", "count": 2, "seed": 5})
    names = set()
    for spelling in (
        link,
        quote(link, safe=""),
        link.replace("%", "%25").replace("&", "&amp;") + ").",
    ):
        page = visit(f"#worksheet?{spelling}")
        previewed(page)
        with page.expect_download(timeout=PATIENCE) as download:
            button(page, "Download PDF").click()
        names.add(download.value.suggested_filename)
        assert "參考答案" in PdfReader(download.value.path()).pages[-1].extract_text()
        page.close()
    assert [name[:-9] for name in names] == [f"第 1 週 {date.today()}"]
