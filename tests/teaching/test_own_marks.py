"""A teacher's ticks and totals in a spreadsheet, and versions that come from a class book."""

import base64
import csv
import json
from datetime import date

import pytest
from openpyxl import Workbook, load_workbook

from make24.cli.book_file import changing, open_book
from make24.engine.model.budget import Budget
from make24.teaching.book.editing import pin_tier
from make24.web.page.routes import handle

SHEET = "1 1 3 6\n5 9 9 5\n3 10 4 1\n9 6 6 4\n"
TICKS = "Name,Q1,Q2,Q3,Q4\n"
RIGHT = {"Ann": (3, 4), "Bob": (2, 4)}


@pytest.fixture
def grade(cli, tmp_path):
    (tmp_path / "sheet.txt").write_text(SHEET)

    def run(table, *words, sheet=("--worksheet", "sheet.txt")):
        if isinstance(table, str):
            (path := tmp_path / "a.csv").write_text(table, encoding="utf-8")
        else:
            book = Workbook()
            for row in table:
                book.active.append(row)
            book.save(path := tmp_path / "a.xlsx")
        return cli("grade", path, *sheet, "--json", *words)

    return run


def scores(run):
    assert run.returncode == 0, run.stderr
    return {n: (each["correct"], each["total"]) for n, each in json.loads(run.stdout)["by"].items()}


@pytest.mark.parametrize(
    "table",
    [
        TICKS + "Ann,✓,✓,✗,✓\nBob,√,×,,√\nCy,,,,\nDi,absent,,,\nTotal,2,1,0,2",
        TICKS + "Ann,✔\ufe0f,✅,❌,對\nBob,１,Ｘ,-,1.0\nCy,缺席,缺席,缺席,缺席",
        "Name,Q1,Q2,Q3,Q4,Score\nAnn,1,1,0,1,3\nBob,1,0,,1,2\nCy,,,,,0",
        [["Name", 1, 2, 3, 4], ["Ann", True, True, False, True], ["Bob", 1, 0, None, 1.0]],
        "Name,Score\nAnn,3\nBob,2/4\nCy,absent\nDi,\nAverage,2.5",
        "Name,ID,E-mail,Score\nAnn,17,ann@mail.example,3\nBob,28,bob@mail.example,2",
        "姓名,得分\nAnn,３分\nBob,2月4日\nCy,缺席",
        "Name;Score (out of 4)\nAnn;03-Apr\nBob;2,0",
        [["Name", "分数"], ["Ann", date(2026, 3, 4)], ["Bob", date(2026, 4, 2)]],
    ],
)
def test_own_marks_count_in_the_report_and_the_book(grade, tmp_path, table):
    run = grade(table, "--book", "b.json")
    assert scores(run) == RIGHT
    report = json.loads(run.stdout)
    assert (report["correct"], report["total"], report["on_word"]) == (5, 8, 8)
    assert report["doubt"] is None
    assert "on your word" in run.stderr
    [row] = open_book(tmp_path / "b.json").rows()
    assert {p.name: (k.correct, k.word_count) for p, k in row.counted().items()} == RIGHT
    assert "already" in grade(table, "--book", "b.json").stderr


@pytest.mark.parametrize(
    "table",
    [
        *(f"Name,Score\nAnn,{cell}" for cell in ("5", "-1", "2.5", "3/5", "0/0", "75%", "5-Mar")),
        "Name,Score /10\nAnn,3",
        "Name,Score,Out of\nAnn,3,10",
        "Name,Score,Working\nAnn,1,(1+1)*3*6",
        TICKS + "Ann,✓,✓,?,✓",
    ],
)
def test_what_is_no_mark_is_refused_with_its_row(grade, table):
    run = grade(table)
    assert run.returncode == 2
    assert "Row 2" in run.stderr


def test_a_quiz_with_its_own_points_is_checked(grade):
    run = grade("Name,Score,Q1,Q2\nAnn,2,(1+1+6)*3,x\n")
    assert scores(run) == {"Ann": (1, 2)}
    assert "on_word" not in run.stdout


def test_no_output_says_which_questions_of_a_total_were_right(grade, tmp_path):
    table = "Name,Score\nAnn,3\nBob,2"
    grade(table, "-o", "out.csv")
    text = (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert [list(row) for row in rows] == [["Name", "version", "score", "out_of", "message"]] * 2
    assert scores(grade(text)) == RIGHT
    grade(table, "-o", "out.xlsx")
    book = load_workbook(tmp_path / "out.xlsx")
    assert list(book["Marks"].values)[1] == ("Ann", 3, 4, 0.75)
    assert [book[name].max_row for name in ("Answers", "Hardest questions")] == [3, 1]
    assert grade(table, "--by", "question").returncode == 2


def test_the_page_takes_totals():
    def upload(name, text):
        return {"name": name, "data": base64.b64encode(text.encode()).decode()}

    request = {"answers": upload("a.csv", "Name,Score\nAnn,3"), "worksheet": upload("s.txt", SHEET)}
    marks = handle("mark", request, Budget())["marks"]
    assert marks["pupils"] == [{"name": "Ann", "cells": [], "total": "3 / 4"}]


@pytest.fixture
def printed(cli, tmp_path):
    """A lesson in three tiers, in which Ann has the support and Bob the extension."""
    (tmp_path / "list.csv").write_text("Name\nAnn\nBob\nCy\n")
    cli("book", "b.json", "--list", "list.csv")
    with changing(tmp_path / "b.json") as register:
        for pupil, tier in zip(register.pupils(), ("support", "extension", "core"), strict=True):
            pin_tier(register, pupil, tier)
    words = "--book", "b.json", "--date", "2026-03-02", "--count", "4", "--tiers", "auto"
    run = cli("worksheet", "-o", "w.pdf", *words)
    assert run.returncode == 0, run.stderr
    return lambda: open_book(tmp_path / "b.json").rows()[0]


def tiers(row):
    return {paper.came.name: paper.version.tier for paper in row.kept()}


@pytest.mark.parametrize(
    "how", [("--lesson", "1"), ("--date", "2026-03-02"), ("--worksheet", "w.pdf")]
)
@pytest.mark.parametrize("table", ["Name,Score\nAnn,3\nRob,2", TICKS + "Ann,1,1,0,1\nRob,1,0,,1"])
def test_marks_take_their_pupils_version(grade, cli, printed, table, how):
    assert "--lesson" in grade(table, "--book", "b.json", sheet=()).stderr
    assert scores(grade(table, "--book", "b.json", sheet=how)) == {"Ann": (3, 4), "Rob": (2, 4)}
    assert tiers(printed()) == {"Ann": "support", "Rob": "core"}
    assert cli("book", "b.json", "--place", "1", "Bob").returncode == 0
    grade(table, "--book", "b.json", sheet=how)
    assert len(printed().kept()) == 2
    counted = {p.name: (k.version.tier, k.correct) for p, k in printed().counted().items()}
    assert counted == {"Ann": ("support", 3), "Bob": ("extension", 2)}


@pytest.mark.parametrize("is_wide", [True, False])
def test_a_strangers_answers_wait_in_the_version_that_they_fit(grade, printed, is_wide):
    sums = {
        version.tier: ["+".join(map(str, each.puzzle.numbers)) for each in version.questions]
        for version in printed().versions.values()
    }
    own = {"Ann": sums["support"], "Zed": sums["extension"]}
    table = TICKS + "".join(f"{name},{','.join(cells)}\n" for name, cells in own.items())
    if not is_wide:
        rows = (f"{name},{n},{cell}\n" for name in own for n, cell in enumerate(own[name], 1))
        table = "name,question,answer\n" + "".join(rows)
    scores(grade(table, "--book", "b.json", sheet=("--worksheet", "w.pdf")))
    assert tiers(printed()) == {"Ann": "support", "Zed": "extension"}
    assert [paper.came.name for paper in printed().waiting()] == ["Zed"]
