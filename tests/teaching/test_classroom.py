"""From a worksheet and a class's answers to marks."""

import base64
import io
import json
import zipfile

import httpx
import pytest
from conftest import FILES, assert_refused
from openpyxl import Workbook, load_workbook

from make24.grading.columns.headings import Heading, read_heading

SHEET = """version,question,cards,target,rules
A,1,1 2 3 4,24,whole
A,2,2 5 10,20,whole
B,1,3 3 4 8,24,whole
B,2,1 1 1 1,24,whole
"""
ONE_VERSION = "".join(SHEET.splitlines(keepends=True)[:3])
ROWS = "Ann,1*2*3*4,2*5+10\nBo,1+2+3+4,\n"
SCORES = {"Ann": {"correct": 2}, "Bo": {"wrong-value": 1, "blank": 1}}


@pytest.fixture
def grade(cli, tmp_path):
    def run(text, *options, sheet=ONE_VERSION):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        (tmp_path / "list.csv").write_text(sheet or "")
        return cli(
            "grade", "in.csv", "--json", *["--worksheet", "list.csv"] * bool(sheet), *options
        )

    return run


def scores(result):
    assert result.returncode == 0, result.stderr
    return {name: group["reasons"] for name, group in json.loads(result.stdout)["by"].items()}


def test_exports_of_forms(cli):
    assert scores(cli("grade", FILES / "form-export.csv", "--json")) == {
        "A": {"correct": 3},
        "B": {"wrong-value": 1, "blank": 1, "wrong-numbers": 1},
    }
    half = {"correct": 1, "blank": 1}
    assert scores(cli("grade", FILES / "wenjuanxing-export.csv", "--json")) == {
        "甲": half,
        "乙": half,
    }


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("3", Heading(3)),
        ("Ｑ３", Heading(3)),
        ("Question 3 (2 points)", Heading(3)),
        ("第十二题", Heading(12)),
        ("3. Write your answer", Heading(3, is_listed=True)),
        ("4、第3题：8，1，1，1", Heading(3, "8,1,1,1")),
        ("Q3 8 1 1 1", Heading(3, "8 1 1 1")),
        ("Q 8 1 1", Heading(None, "Q 8 1 1")),
        ("1、2、3、4", Heading(None, "1,2,3,4")),
        ("用 2、5 和 10 这3个数算出20", Heading(None, "2,5   10", "20")),
        ("24点：A 5 5 5", Heading(None, "A 5 5 5", "24")),
        ("2 5 10 → 20", Heading(None, "2 5 10", "20")),
        ("Use 2 5 10 for 20", None),
        ("Class 2026", None),
    ],
)
def test_headings(text, heading):
    assert read_heading(text) == heading


@pytest.mark.parametrize(
    "header",
    [
        "Name,1,2",
        "Week 2,,\nWho,Q1,Q2",
        "1、姓名,2、第1题,3、第2题",
        "1.姓名,2.1 2 3 4,3.2 5 10 → 20",
        "Your name,1. First hand,2. Second hand",
        "Student,4 3 2 1,Make 20 with 2 5 10",
    ],
)
def test_wide_files(grade, header):
    assert scores(grade(f"{header}\n{ROWS}")) == SCORES


def test_a_word_of_a_heading_names_its_column(grade):
    assert scores(grade(f"1、您的姓名,2、第1题,3、第2题\n{ROWS}", "--by", "姓名")) == SCORES


def test_a_quiz_export(grade):
    result = grade(
        "Timestamp,Total score,Email,Name,Class,Q2,Q2 [Score],Q2 [Feedback],Q1,Points - Q1\n"
        "2027/01/05 9:00,0 / 2,a@example.org,Ann,3A,2*5+10,0 / 1,,1*2*3*4,0\n"
        "2027/01/05 9:01,0 / 2,b@example.org,Bo,3A,I don’t know.,0 / 1,,1+2+3+4,0\n"
    )
    assert (scores(result), result.stderr) == (SCORES, "")


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [
        ("name,question,answer", 1, 2),
        ("姓名,题目,答案", "第1题", "第2题"),
        ("name,cards,answer", 4321, "2 5 10"),
    ],
)
def test_long_files(grade, tmp_path, header, first, second):
    rows = f"Ann,{first},1*2*3*4\nAnn,{second},2*5+10\nBo,{first},1+2+3+4\nBo,{second},(空)\n"
    assert scores(grade(f"{header}\n{rows}", "-o", "in.csv")) == SCORES
    assert f"Bo,{second},(空),False,blank," in (tmp_path / "in.csv").read_text(encoding="utf-8")


def test_each_pupil_has_a_version(grade):
    text = "name,version,1,2\nAnn,a,1*2*3*4,2*5+10\nBo,B卷,(3+3)*8-4,无解\nCy,C,1*2*3*4,\n"
    result = grade(text, sheet=SHEET)
    assert scores(result) == {
        "Ann": {"correct": 2}, "Bo": {"wrong-value": 1, "correct": 1},
    }  # fmt: skip
    assert (json.loads(result.stdout)["total"], json.loads(result.stdout)["unmarked"]) == (
        4,
        ["Cy"],
    )
    assert '"Cy" cannot be marked' in result.stderr
    assert 'Row 4: The worksheet has no version "C"' in result.stderr


def test_what_does_not_match_is_named(grade):
    result = grade("name,Q1,Q7\nAnn,1*2*3*4,1\nAnn,1+2+3+4,1\n")
    assert scores(result) == {"Ann": {"correct": 1}, "Ann (2)": {"wrong-value": 1}}
    for words in ("not counted: 2.", '"Q7" matches no question', 'pupils are called "Ann"'):
        assert words in result.stderr


@pytest.mark.parametrize(
    ("text", "sheet", "options", "cause"),
    [
        (f"name,1,2\n{ROWS}", None, [], "--worksheet"),
        ("name,cards,answer\nAnn,1,1*2*3*4\nAnn,2,2*5+10\n", None, [], "question numbers"),
        ("name,question,answer\nAnn,Q1,1*2*3*4\n", None, [], "question numbers"),
        (f"name,1,2\n{ROWS}", SHEET, [], "version"),
        (f"1、姓名,2、算式,3、算式\n{ROWS}", ONE_VERSION, [], "in doubt"),
        (f"name,Q1,1.\n{ROWS}", ONE_VERSION, [], "Keep one"),
        (f"name,5 5 5 1,7 7 7 3\n{ROWS}", ONE_VERSION, [], "not on the worksheet"),
        (f"name,1,2\n{ROWS}", ONE_VERSION, ["-o", "in.csv"], "another file"),
        (f"name,1,2\n{ROWS}", ONE_VERSION, ["--by", "name", "--by", "house"], "house"),
        ("Ann,3 3 8 8,8/(3-8/3)\nBo,1 1 1 1,no solution\n", None, [], "--hand-column"),
    ],
    ids=range(10),
)
def test_nothing_is_guessed(grade, text, sheet, options, cause):
    assert_refused(grade(text, *options, sheet=sheet), cause)


def test_several_columns_make_a_group(grade):
    text = "class,name,cards,answer\n3A,Ann,4 6,4*6\n3B,Ann,4 6,\n"
    result = grade(text, "--by", "class", "--by", "name", sheet=None)
    assert scores(result) == {"3A / Ann": {"correct": 1}, "3B / Ann": {"blank": 1}}


def test_the_workbook(cli, tmp_path):
    (tmp_path / "list.csv").write_text(ONE_VERSION)
    book = Workbook()
    for row in (["name", 1, 2], ["Ann", "=1*2*3*4", "2*5+10"], ["@Bo", "=HYPERLINK(1)", None]):
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    assert cli("grade", "in.xlsx", "--worksheet", "list.csv", "-o", "marks.xlsx").returncode == 0
    marks = load_workbook(tmp_path / "marks.xlsx")
    assert list(marks.active.values)[1:] == [
        ("Ann", "✓", "✓", 2, 2, 1), ("@Bo", "✗", "–", 0, 2, 0), ("Total", 1, 1, 2, 4, 0.5),
    ]  # fmt: skip
    assert len({marks.active[cell].fill.fgColor.rgb for cell in ("B2", "B3", "C3")}) == 3
    cells = [cell for sheet in marks for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=HYPERLINK(1)"} == {"s"}
    again = cli("grade", "marks.xlsx", "--json", "--by", "name")
    assert scores(again) == {"Ann": {"correct": 2}, "@Bo": {"unreadable": 1, "blank": 1}}


def test_uploads_past_a_limit_are_refused(server):
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 30_000_000)
    crowd = b"name,1 2 3 4,2 3 4 5\n" + b"a,1,1\n" * 26_000
    cases = [
        ("a.xlsx", bomb.getvalue(), "unpack"), ("a.csv", b" " * 6_000_000, "5 MB"),
        ("a.csv", crowd, "50000"), ("../a.xls", b"x", ".xlsx"), ("a.xlsx", b"PK", "damaged"),
    ]  # fmt: skip
    for name, content, cause in cases:
        body = {"answers": {"name": name, "data": base64.b64encode(content).decode()}}
        reply = httpx.post(f"{server}api/page/mark", json=body, trust_env=False, timeout=60)
        assert (reply.status_code, cause in reply.json()["message"]) == (400, True)
