"""One marking: a score depends on the answers, and never on the output or the front end."""

import base64
import csv
import json
import zlib

import pytest
from conftest import FILES
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playing import played_hand_in
from pypdf import PdfReader

from make24.engine.model.budget import Budget
from make24.play.sets.attempts import read_result
from make24.web.page.routes import handle

# Each answer with the reason that it must get.
ANSWERS = {
    "1 2 3 4": {
        "1*2*3*4": "correct",
        "1+2+3+4": "wrong-value",
        "": "blank",
        "4*6": "wrong-numbers",
    },
    "1 1 1 1": {"no solution": "correct", "1+1+1+1": "wrong-value", "???x": "unreadable"},
    "3 8 x": {"3*8": "bad-row"},
}
rows = st.sampled_from([(cards, *each) for cards in ANSWERS for each in ANSWERS[cards].items()])


def on_the_page(path, **more):
    file = {"name": path.name, "data": base64.b64encode(path.read_bytes()).decode()}
    return handle("mark", {"answers": file} | more, Budget())["marks"]


def report(cli, *words):
    run = cli("grade", *words, "--json")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def scores(result):
    return {name: (each["correct"], each["total"]) for name, each in result["by"].items()}


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.sampled_from(["Ann", "ann ", "Bo"]), st.integers(1, 2), rows), max_size=6)
)
@example(
    answers=[("Ann", 1, ("1 1 1 1", "???x", "unreadable"))]
    + [(name, 1, ("1 2 3 4", "4*6", "wrong-numbers")) for name in ("Bo", "Ann")]
)
def test_the_score_is_the_same_for_every_output_and_on_the_page(cli, tmp_path, answers):
    answers = [("Cy", 1, ("1 2 3 4", "1*2*3*4", "correct")), *answers]
    lines = [f"{name},{number},{cards},{answer}" for name, number, (cards, answer, _) in answers]
    path = write(tmp_path / "a.csv", "\n".join(["name,question,cards,answer", *lines, "Total,,,3"]))
    reasons = [reason for _name, _number, (_cards, _answer, reason) in answers]
    plain = report(cli, path, "--by", "name")
    assert plain["reasons"] == {reason: reasons.count(reason) for reason in reasons}
    for output in ("o.csv", "o.xlsx", "o.jsonl", "o.pdf"):
        other = report(cli, path, "--by", "name", "-o", output)
        assert (other["reasons"], other["doubt"]) == (plain["reasons"], plain["doubt"])
        assert scores(other) == scores(plain)
    page = on_the_page(path)
    total = len(answers) - reasons.count("bad-row")
    assert page["headline"].startswith(f"{plain['correct']} of {total} correct")
    assert bool(page["doubt"]) == bool(plain["doubt"])


def test_each_output_keeps_its_keys(cli):
    common = {"total", "correct", "reasons", "doubt", "columns"}
    estimate = {"accuracy", "interval", "puzzles", "bad_rows", "errors", "truncated"}
    assert report(cli, FILES / "repeated-hand.csv").keys() == common | estimate
    slips = report(cli, FILES / "repeated-hand.csv", "-o", "a.pdf")
    assert slips.keys() == common | {"by", "notes", "unmarked", "worksheet", "bad_rows"}


def test_samples_count_one_by_one_on_the_page_too(cli, tmp_path):
    row = {"nums": [4, 6], "responses": ["4*6", "4+6", "<answer>6*4</answer>"]}
    path = write(tmp_path / "a.jsonl", json.dumps(row))
    assert on_the_page(path)["headline"].startswith("2 of 3")
    assert cli("grade", path, "-o", "a.pdf").stdout.startswith("2 of 3")


@pytest.mark.parametrize("output", [[], ["-o", "a.csv"], ["-o", "a.pdf"]], ids=str)
@pytest.mark.parametrize(
    ("name", "score"),
    [
        ("link-in-a-cell.csv", "0 of 2"),
        ("pupil-called-sum.csv", "2 of 3"),
        ("repeated-hand.csv", "2 of 3"),
        ("decimal-target.jsonl", "1 of 1"),
    ],
)
def test_files_on_which_the_ways_to_mark_once_differed(cli, name, score, output):
    assert cli("grade", FILES / name, *output).stdout.startswith(score)
    assert on_the_page(FILES / name)["headline"].startswith(score)


def test_a_link_in_a_table_is_named(cli):
    assert "Row 3: This row holds a hand-in" in cli("grade", FILES / "link-in-a-cell.csv").stderr
    assert "Row 3" in on_the_page(FILES / "link-in-a-cell.csv")["notes"][0]


@pytest.mark.parametrize("header", ["name,Q1", "name,link", "name,answer"])
def test_a_table_of_links_is_a_list_of_hand_ins(cli, tmp_path, header):
    lines = [header, f"A,{played_hand_in('A', '1*2*3*4')}", f"B,{played_hand_in('B')}", "C,sorry"]
    assert scores(report(cli, write(tmp_path / "a.csv", "\n".join(lines)))) == {
        "A": (1, 3),
        "B": (0, 3),
    }


def test_one_link_among_written_answers_does_not_replace_them(cli, tmp_path):
    path = write(tmp_path / "a.csv", f"name,cards,answer\nA,4 6,4*6\nB,4 6,{played_hand_in('B')}")
    assert scores(report(cli, path, "--by", "name")) == {"A": (1, 1), "B": (0, 1)}


@pytest.mark.parametrize(
    ("cells", "is_pupil"),
    [
        ("1*2*3*4,", True),
        (",6+6", True),
        ("no solution,", True),
        ("3,1", False),
        ("3/4,6/6", False),
        ("75%,=SUM(C2:C9)", False),
        ("5+7,1+2", False),
    ],
)
def test_a_row_called_sum_is_a_pupil_if_it_calculates(cli, tmp_path, cells, is_pupil):
    wide = write(tmp_path / "wide.csv", f"name,1 2 3 4,6 6 6 6\nAnn,1*2*3*4,\nSum,{cells}")
    assert ("Sum" in report(cli, wide)["by"]) == is_pupil
    write(tmp_path / "week.txt", "1 2 3 4\n6 6 6 6")
    write(wide, f"name,Q1,Q2\nAnn,1*2*3*4,\nSum,{cells}")
    assert ("Sum" in report(cli, wide, "--worksheet", "week.txt")["by"]) == is_pupil
    first, second = cells.split(",")
    long = f"name,cards,answer\nAnn,4 6,4*6\nSum,1 2 3 4,{first}\nSum,6 6 6 6,{second}"
    assert ("Sum" in report(cli, write(wide, long), "--by", "name")["by"]) == is_pupil


def test_a_repeated_hand_is_one_pupils_two_questions(cli, tmp_path):
    assert scores(report(cli, FILES / "repeated-hand.csv", "-o", "a.pdf")) == {"A": (2, 3)}
    assert "A (2)" not in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    [pupil] = on_the_page(FILES / "repeated-hand.csv")["pupils"]
    assert [cell["sign"] for cell in pupil["cells"]] == ["✓", "✓", "✗"]
    write(tmp_path / "week.txt", "1 2 3 4\n6 6 6 6\n1 2 3 4")
    for text in ("name,cards,answer\nA,1234,1*2*3*4\nA,1234,1", "name,1234,1234\nA,1*2*3*4,1"):
        path = write(tmp_path / "b.csv", text)
        assert scores(report(cli, path, "--worksheet", "week.txt")) == {"A": (1, 2)}


def test_a_second_answer_to_one_question_is_kept_apart(cli, tmp_path):
    path = write(tmp_path / "a.csv", "name,question,cards,answer\nA,1,4 6,4+6\nA,1,4 6,4*6")
    assert scores(report(cli, path, "-o", "a.pdf")) == {"A": (0, 1), "A (2)": (1, 1)}


def test_only_text_can_be_thousands(cli, tmp_path):
    path = write(tmp_path / "a.jsonl", '{"nums": [79, 8], "target": "9.875", "answer": "79/8"}')
    assert "thousands" in cli("grade", path).stderr


def test_no_solution_after_a_step_is_right_when_marked_again(cli, tmp_path):
    write(tmp_path / "a.txt", played_hand_in("A", [0, "+", 1], "none", link="hands=1+1+1+1"))
    assert cli("grade", "a.txt", "-o", "a.csv").stdout.startswith("1 of 1")
    assert cli("grade", "a.csv").stdout.startswith("1 of 1")


def forged(set_link, entries, name="A"):
    packed = zlib.compress(json.dumps([set_link, name, entries]).encode())
    return f"#result?v=1&d={base64.b32encode(packed).decode().rstrip('=')}"


@pytest.mark.parametrize("output", ["a.csv", "a.xlsx", "a.pdf"])
def test_half_a_character_in_a_hand_in(cli, tmp_path, output):
    entries = [[1, 0, "4*6\ud800"], [1, 0, [0, "\udc00", 1], "3*8"]]
    write(tmp_path / "a.txt", forged("hands=4+6,3+8&title=\ud800", entries, "\ud800B"))
    assert cli("grade", "a.txt", "-o", output).stdout.startswith("1 of 2")


def test_junk_moves_are_passed_over(cli, tmp_path):
    """After three refused moves, only the last is played."""
    entries = [[1, 0, *["x"] * junk, [0, "*", 1], "6*4"] for junk in (2, 3)] + [
        [1, 0, *"xxxx", "24"]
    ]
    write(tmp_path / "a.txt", forged("hands=4+6,4+6,4+6", entries))
    cli("grade", "a.txt", "-o", "a.csv")
    with open(tmp_path / "a.csv", encoding="utf-8-sig") as file:
        assert [row["answer"] for row in csv.DictReader(file)] == ["4*6", "6*4", "24"]


# This is a released format: every later version must read it.
RESULT_1 = (
    "v=1&d=PDNIWVRKWM2VJS5TGVLMWSGMJMU3MNOUG3JDNVRW2EY5GBSDDURW2U3NIMBSWIYDWWJMZEU4KTN7BVGUNRWW"
    "HNNC2KONIYW36KGPZHCUEUO2LJY37KP432CT2KEY4NRV2AY5JCJW2BI5EUWSGGGMLRQCGKAYVAB4VAGUU4ABRBKUVM"
    "NRWEAPSCRG5A"
)


def test_a_result_link_of_version_1(cli, tmp_path):
    attempt = read_result(RESULT_1)
    assert (attempt.name, attempt.set.title, attempt.link) == ("小明", "Week 3", RESULT_1)
    assert [(entry.tenths, entry.hints) for entry in attempt.entries] == [(50, 1), (50, 0), (50, 0)]
    write(tmp_path / "a.txt", f"https://school.example/24/#result?{RESULT_1}")
    assert report(cli, "a.txt")["reasons"] == {"correct": 2, "wrong-value": 1}
