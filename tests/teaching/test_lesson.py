"""From a sheet's link, through hand-ins, to marks and slips."""

import csv
import json
import re

import pypdfium2
import pytest
import zxingcpp
from conftest import assert_refused
from playing import PAGE, played_hand_in
from pypdf import PdfReader
from teachers import Device

import make24
from make24.engine.model.budget import Budget
from make24.play.sets.puzzle_set import read_set
from make24.teaching.paper.options import STARTING_POINTS
from make24.web.page.routes import handle


def solved(link, name):
    answers = [str(make24.solve(puzzle)) for puzzle in read_set(link).puzzles]
    return played_hand_in(name, *answers, link=link)


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.fixture
def chat(tmp_path):
    mei = played_hand_in("Mei", "1*2*3*4", [0, "+", 1], "6+6+6+6", "2*5+10")
    lines = [
        f"9:01 妈妈: 交作业{mei}。谢谢",
        f"9:02 again <{mei.replace('&', '&amp;')}>",
        played_hand_in("#Ben *😀*", [0, "+", 1], [0, "+", 1], [0, "+", 1], "skip", "6+6+6"),
        f"9:04 Cut: {played_hand_in('Cut', '1*2*3*4')[:-9]}",
        played_hand_in("Stray", "4*6", link="hands=4+6"),
        played_hand_in("MEI", "1*2*3*4"),
    ]
    (tmp_path / "chat.txt").write_text("\n".join(lines), encoding="utf-16")
    return "chat.txt"


def test_a_chat_is_marked_and_each_oddity_is_named(cli, chat, tmp_path):
    report = json.loads(cli("grade", chat, "--json", "-o", "marks.csv").stdout)
    totals = {name: each["correct"] for name, each in report["by"].items()}
    assert totals == {"Mei": 3, "#Ben *😀*": 0, "Mei (2)": 1}
    cut, stray, again = report["notes"]
    assert "Line 4" in cut and "cut short" in cut
    assert "Stray" in stray and "another set" in stray
    assert "more than once" in again
    with open(tmp_path / "marks.csv", encoding="utf-8-sig") as file:
        reasons = [row["reason"] for row in csv.DictReader(file)]
    assert reasons[3:6] == ["wrong-value", "wrong-numbers", "blank"]


@pytest.mark.parametrize("change", [str.upper, str.lower])
def test_a_hand_in_whose_case_was_changed_is_never_dropped(cli, tmp_path, change):
    links = [played_hand_in("Ann", "1*2*3*4"), change(played_hand_in("Bo", "1*2*3*4"))]
    (tmp_path / "chat.txt").write_text("\n".join(links))
    report = json.loads(cli("grade", "chat.txt", "--json").stdout)
    assert "Bo" in report["by"] or "Line 2" in report["notes"][0]


def test_slips_keep_names_as_text_and_survive_one_that_cannot_be_printed(cli, chat, tmp_path):
    run = cli("grade", chat, "-o", "slips.pdf")
    assert "by hand on slip 2" in run.stderr
    [page] = pages(tmp_path / "slips.pdf")
    for text in ("Mei 3 / 3", "#Ben *□* 0 / 3", "That makes 10", "A right answer"):
        assert text.replace(" ", "") in page.replace(" ", "")
    tries = re.findall(r"Now try: ([\d ]+) → (\d+)", page)
    assert len(tries) == 3
    assert all(make24.solve(hand, int(target), "whole") for hand, target in tries)


def test_options_that_hand_ins_cannot_obey_get_a_warning(cli, chat):
    run = cli("grade", chat, "--target", 7)
    assert "--target has no effect" in run.stderr and run.stdout == cli("grade", chat).stdout


def test_tiers_are_marked_in_one_pass_and_only_the_key_tells_them_apart(cli, tmp_path):
    options = ("--tiers", "1,2-3,4-5", "--count", 4, "--seed", 1, "--link", PAGE[:-1])
    links = cli("worksheet", "-o", "week.pdf", *options).stdout.split()
    sets = [link.removeprefix(f"{PAGE}#set?") for link in links]
    levels = [{make24.difficulty(p).level for p in read_set(each).puzzles} for each in sets]
    assert levels == [{1}, {2, 3}, {4, 5}]
    texts = pages(tmp_path / "week.pdf")
    assert not re.search("★|Level|--", "".join(texts[:3]))
    assert all("Level" in key and "--tiers 1,2-3,4-5" in key for key in texts[3:])
    pictures = pypdfium2.PdfDocument((tmp_path / "week.pdf").read_bytes())
    for link, picture in zip(links, pictures, strict=False):
        assert zxingcpp.read_barcode(picture.render(2).to_pil()).text == link
    (tmp_path / "chat.txt").write_text(" ".join(map(solved, sets, "XYZ")))
    for sheet in ([], ["--worksheet", "week.pdf"]):
        assert cli("grade", "chat.txt", *sheet).stdout.startswith("12 of 12 correct")
    assert_refused(cli("grade", "chat.txt", "--worksheet", "week.pdf", "-o", "week.pdf"), "week")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--tiers 1,2 --level 3", "--level"),
        ("--tiers 1,9", "from 1 to 5"),
        ("--link school.example", "web address"),
        ("--answers steps --style cutouts", "cut-outs"),
    ],
)
def test_sheets_that_cannot_be_made(cli, options, cause):
    assert_refused(cli("worksheet", "-o", "a.pdf", "--count", 2, *options.split()), cause)


@pytest.mark.parametrize("age", [age for age, form in STARTING_POINTS.items() if "answers" in form])
def test_the_youngest_get_the_times_tables_and_no_trick(age):
    content = handle("worksheet", STARTING_POINTS[age] | {"seed": "1"}, Budget())
    problems = content["versions"][0]["problems"]
    for problem in [*problems, content["example"]]:
        key = "".join(problem.get("answer") or problem["answers"][0])
        assert "(" not in key
        assert len(problem["cards"]) == len(problems[0]["cards"]) == key.count("=") + 1
        assert make24.check(key, problem["cards"], key.split()[-1], "whole")
        for a, sign, b, c in re.findall(r"(\d+) ([×÷]) (\d+) = (\d+)", key):
            assert all(2 <= int(n) <= 10 for n in ((a, b) if sign == "×" else (b, c)))


def test_cutouts_have_their_title_a_warning_and_a_score_card(cli, tmp_path):
    cli(
        "worksheet",
        "-o",
        "a.pdf",
        "--style",
        "cutouts",
        "--count",
        4,
        "--decoys",
        1,
        "--title",
        "Owls",
    )
    front, _back, score = pages(tmp_path / "a.pdf")
    assert (front.count("Owls"), "no solution" in front, "--decoys" in front) == (4, True, False)
    assert "Score card" in score


def test_the_page_says_who_is_missing_and_makes_a_set_of_the_hardest():
    kept = (
        f"{played_hand_in('Mei', '1*2*3*4', 'skip', '2*5+10')} {played_hand_in('Zed', '1*2*3*4')}"
    )
    device = Device()
    key = device.set_list("1. mei\n2. Ada")
    device.collect(kept)
    view = device.lesson(key)["marks"]
    assert view["notes"][0] == "Missing: Ada." and "Zed" in view["notes"][1]
    assert [p.hand for p in read_set(view["hardest_set"]).puzzles] == ["6 6 6 6"]
