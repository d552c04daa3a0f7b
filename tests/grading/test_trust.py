"""Never a believable wrong score, and never a lost file."""

import ast
import gzip
import json
import random
import re
import resource
import subprocess
import zipfile
from pathlib import Path

import httpx
import pytest
from conftest import ENVIRONMENT, FILES, MAKE24, ROOT, assert_refused
from openpyxl import Workbook, load_workbook

import make24

WEEK = ["--worksheet", FILES / "week.csv"]
VERSIONS = """version,question,cards,target,rules
A,1,1 2 3 4,24,whole
A,2,2 5 10,20,whole
B,1,3 3 4 8,24,whole
B,2,4 6 1,24,whole
"""
A, B = "1*2*3*4,2*5+10", "(4-3)*3*8,4*6*1"


@pytest.fixture
def grade(cli, tmp_path):
    (tmp_path / "sheet.csv").write_text(VERSIONS)

    def run(content, *options, name="in.csv"):
        if isinstance(content, str):
            (tmp_path / name).write_text(content, encoding="utf-8")
        result = cli("grade", name if isinstance(content, str) else content, "--json", *options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return run


def scores(report):
    return {name: (each["correct"], each["total"]) for name, each in report["by"].items()}


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "name", ["moodle.csv", "canvas.csv", "kahoot.xlsx", "microsoft-forms.xlsx"]
)
def test_exports(grade, name):
    report = grade(FILES / name, *WEEK)
    assert {name.removeprefix("Pupil ")[0]: score for name, score in scores(report).items()} == {
        "A": (3, 3),
        "B": (1, 3),
    }
    assert (report["doubt"], report["notes"]) == (None, [])


def test_an_export_with_no_break_spaces_in_its_headings(grade):
    header, _, rest = (FILES / "canvas.csv").read_text(encoding="utf-8").partition("\n")
    report = grade(header.replace(" ", "\xa0") + "\n" + rest, *WEEK)
    assert scores(report) == {"A": (3, 3), "B": (1, 3)}


def test_the_sheets_that_were_used_are_named(cli):
    errors = cli("grade", FILES / "kahoot.xlsx", *WEEK).stderr
    assert '"RawReportData Data"' in errors and '"week.csv"' in errors


@pytest.mark.parametrize("name", ["canvas.csv", "kahoot.xlsx"])
def test_exports_that_spell_out_their_hands(grade, name):
    assert scores(grade(FILES / name)) == {"A": (3, 3), "B": (1, 3)}


@pytest.mark.parametrize(
    ("name", "options", "score"),
    [
        ("fours.csv", ["--rules", "fours"], (2, 3)),
        ("openai-batch.jsonl", ["--hand-column", "custom_id"], (2, 3)),
        ("opencompass.json", ["--hand-column", "gold"], (2, 3)),
        ("prompt-only.jsonl", ["--hand-pattern", r"\[(?P<numbers>.*)\].* (?P<target>\d+)"], (2, 3)),
        ("stray-byte.jsonl", [], (9, 9)),
        ("inspect-log.json", [], (1, 2)),
        ("inspect-log.eval", ["--by", "model"], (1, 2)),
    ],
)
def test_other_shapes(grade, name, options, score):
    report = grade(FILES / name, *options, "-o", "out.csv")
    assert (report["correct"], report["total"], report["doubt"]) == (*score, None)
    assert grade(Path("out.csv"), *options)["correct"] == score[0]


@pytest.mark.parametrize(
    "reply",
    [
        {"choices": [{"message": {"role": "assistant", "content": "4*6", "reasoning": None}}]},
        {"choices": [{"index": 0, "text": "Answer: 4*6"}]},
        {"prompt": "4+6", "outputs": [{"index": 0, "text": "4*6"}]},
        {
            "output": [
                {"type": "reasoning"},
                {"role": "assistant", "content": [{"type": "output_text", "text": "4*6"}]},
            ],
            "text": {},
        },
        {"formula": "4*6", "value": 24},
        'Try {"x": "4+6"}. No:\n```json\n{"why": "4+6 is small", "calc": "4 \\u00d7 6"}\n```',
        '{"answer": "24", "working": "4*6"}',
        "{'结果': '4×6'}",
    ],
    ids=range(8),
)
def test_replies_in_objects(grade, reply):
    assert grade(lines({"nums": [4, 6], "response": reply}), name="in.jsonl")["correct"] == 1


def test_two_expressions_in_an_object_are_no_answer():
    assert not make24.grade('{"first": "4+6", "second": "4*6"}', "4 6")


def test_each_choice_is_a_sample(grade):
    choices = [{"message": {"content": text}} for text in ("4*6", "4+6", "6*4")]
    report = grade(lines({"nums": [4, 6], "response": {"choices": choices}}), name="in.jsonl")
    assert (report["correct"], report["total"]) == (2, 3)


def test_several_files_and_archives(cli, grade, tmp_path):
    text = lines({"nums": [4, 6], "reply": "4*6"}, {"nums": "x", "reply": ""}).encode()
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(text))
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("form/b.jsonl", text)
        archive.writestr("__MACOSX/._b.jsonl", b"\0")
    result = cli("grade", "a.jsonl.gz", "b.zip", "-o", "out.csv")
    assert result.stdout.startswith("2 of 2") and "b.zip, Row 2:" in result.stderr
    assert grade(Path("out.csv"))["bad_rows"] == 2
    assert_refused(cli("grade", "b.zip", "./b.zip"), "twice")
    assert "other columns" in cli("grade", "b.zip", FILES / "cyrillic.csv").stderr


@pytest.mark.parametrize(
    "text",
    [
        f"name,version,Q1,Q2,Q1,Q2\nAnn,A,{A},,\nBo,B,,,{B}",
        f"name,Q1,Q2,Q1,Q2\nAnn,{A},,\nBo,,,{B}",
        f"name,B1,B2,A1,A2\nAnn,,,{A}\nBo,{B},,",
        f"name,Version A Q1,Version A Q2,B卷第1题,B卷第2题\nAnn,{A},,\nBo,,,{B}",
        f"name,1 2 3 4,2 5 10 → 20,3 3 4 8,4 6 1\nAnn,{A},,\nBo,,,{B}",
        f"ID,Start time,Completion time,Name,Q1,Q2,Q12,Q22\n1,,,Ann,{A},,\n2,,,Bo,,,{B}",
    ],
    ids=range(6),
)
def test_a_form_with_a_section_for_each_version(grade, text):
    report = grade(text, "--worksheet", "sheet.csv")
    assert (scores(report), report["notes"]) == ({"Ann": (2, 2), "Bo": (2, 2)}, [])


def test_who_is_a_pupil(grade):
    rows = "Ann Lee,3A,4 6,4*6\n ann  lee,3a,3 8,3*8\nAnn Lee,3B,4 6,4+6\nTotal,,,2\n"
    expected = {"Ann Lee (3A)": (2, 2), "Ann Lee (3B)": (0, 1)}
    assert scores(grade(f"name,class,cards,answer\n{rows}", "--by", "name")) == expected
    wide = grade(
        f"姓名,班级,卷别,Q1,Q2\n张伟,1,A,{A}\n张 伟,2,B,{B}\n合计,,,2,2", "--worksheet", "sheet.csv"
    )
    assert scores(wide) == {"张伟 (1)": (2, 2), "张伟 (2)": (2, 2)}


def test_a_pupil_who_cannot_be_marked_gets_no_score(grade, tmp_path):
    report = grade(
        f"name,version,Q1,Q2\nAnn,A,{A}\nCy,,{B}", "--worksheet", "sheet.csv", "-o", "m.xlsx"
    )
    assert (report["total"], report["unmarked"], list(report["by"])) == (2, ["Cy"], ["Ann"])
    rows = list(load_workbook(tmp_path / "m.xlsx").active.values)
    assert (rows[2][-3:], rows[3][-3:]) == (("Not marked", None, None), (2, 2, 1))


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("name,Q1,Q2\nAnn,1*2*3*4,9+8+3\nBo,5*5-1*1,7+7+6", WEEK, ["another worksheet", "9+8+3"]),
        ("name,cards,answer\nAnn,1234,1\nBo,1234,0", [], ["points", '"answer"']),
        ("name,Q1,Q2\nAnn,1*2*3*4,1\nBo,1*2*3*4,0", WEEK, ["points", '"Q2"']),
        ("name,cards,answer\nAnn,1234,Finished\nBo,1234,Finished", [], ["--answer-column"]),
        (
            f"name,version,Q1,Q2\nAnn,A,{A}\nBo,A,{B}\nCy,B,{B}",
            ["--worksheet", "sheet.csv"],
            ['"Bo"', "fit version B"],
        ),
    ],
    ids=range(5),
)
def test_doubt_is_said_aloud(cli, grade, text, options, words):
    doubt = grade(text, *options)["doubt"]
    assert [word for word in words if word not in doubt] == []
    assert doubt in cli("grade", "in.csv", *options).stdout
    cli("grade", "in.csv", *options, "-o", "m.xlsx")
    assert doubt in [row[0] for sheet in load_workbook("m.xlsx") for row in sheet.values]


def test_a_weak_class_is_not_doubted(grade):
    assert grade("name,Q1,Q3\nAnn,1+2+3+4,2+5+10\nBo,,2*5*10", *WEEK)["doubt"] is None


@pytest.mark.parametrize("language", ["zh-Hans", "zh-Hant"])
def test_marks_in_chinese_have_no_english(cli, grade, tmp_path, language):
    (tmp_path / "题.csv").write_text("cards,rules,allow,in_order\n2 3 3,whole,power,1\n", "utf-8")
    (tmp_path / "答.csv").write_text("姓名,第1题\n甲,2^3*3\n乙,3+3\n丙,\n", "utf-8")
    result = cli("grade", "答.csv", "--worksheet", "题.csv", "-o", "m.xlsx", "--lang", language)
    book = load_workbook(tmp_path / "m.xlsx")
    cells = [
        cell for sheet in book for row in sheet.values for cell in row if isinstance(cell, str)
    ]
    assert not re.findall("[a-z]{2,}", " ".join([result.stdout, *cells]).replace(".csv", ""))
    assert grade(Path("m.xlsx"))["reasons"] == {"correct": 1, "wrong-numbers": 1, "blank": 1}


@pytest.mark.parametrize("suffix", ["txt", "csv"])
def test_a_queen_is_no_heading(cli, tmp_path, suffix):
    (tmp_path / f"hands.{suffix}").write_bytes((FILES / "hands-with-queen.txt").read_bytes())
    assert (
        "3 different"
        in cli("generate", "-o", "a.csv", "--count", 1, "--exclude", f"hands.{suffix}").stderr
    )


def test_a_second_worksheet_is_refused(cli):
    assert_refused(cli("grade", FILES / "moodle.csv", *WEEK, f"--worksheet={WEEK[1]}"), "once")


@pytest.mark.parametrize(
    "command",
    [
        "generate --count 1 --exclude list.csv -o OUT.csv",
        "worksheet -o a.pdf --hands list.csv --questions OUT.csv",
        "worksheet -o OUT.pdf --exclude list.csv",
        "grade class.csv --worksheet list.csv -o OUT.csv",
        "grade class.csv list.csv -o OUT.csv",
        "grade list.csv -o OUT.jsonl",
    ],
)
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_no_command_overwrites_what_it_reads(cli, tmp_path, command, link):
    text = "cards,answer\n1 2 3 4,1*2*3*4\n"
    for name in ("list.csv", "class.csv"):
        (tmp_path / name).write_text(text)
    link(tmp_path / re.search(r"OUT\S+", command)[0], tmp_path / "list.csv")
    assert_refused(cli(*command.split()), "would be lost")
    assert (tmp_path / "list.csv").read_text() == text


def with_sheet(path, change):
    """Rewrites each part of a workbook."""
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name, content in parts.items():
            book.writestr(name, change(name, content))


def damaged(content, rng):
    at = rng.randrange(len(content))
    middle = rng.choice([b"", bytes([rng.randrange(256)]), b"9", b"-", b"x"])
    return content[:at] if rng.random() < 0.1 else content[:at] + middle + content[at + 1 :]


@pytest.mark.parametrize(
    "kind",
    ["csv", "json", "jsonl", "parquet", "xlsx", "inside.xlsx", "pdf", "zip", "jsonl.gz", "eval"],
)
def test_damage_gets_one_line(cli, tmp_path, kind):
    path, rng = tmp_path / f"in.{kind}", random.Random(kind)
    command = ["grade", FILES / "moodle.csv", "--worksheet"] if kind == "pdf" else ["grade"]
    if kind == "pdf":
        cli("worksheet", "-o", path, "--count", 3)
    elif kind == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(FILES / "form-export.csv", "form.csv")
    elif kind == "jsonl.gz":
        path.write_bytes(gzip.compress((FILES / "messages.jsonl").read_bytes()))
    elif kind == "eval":
        path.write_bytes((FILES / "inspect-log.eval").read_bytes())
    else:
        cli("grade", FILES / "excel-habits.xlsx", "-o", path)
    whole = path.read_bytes()
    for _ in range(40):
        path.write_bytes(whole if kind == "inside.xlsx" else damaged(whole, rng))
        if kind == "inside.xlsx":
            with_sheet(path, lambda _, part: damaged(part, rng) if rng.random() < 0.2 else part)
        result = cli(*command, path, "-o", rng.choice(["out.xlsx", "out.jsonl", "out.parquet"]))
        assert result.returncode in (0, 2)
        assert not result.returncode or result.stderr.count("\n") <= 1 + result.stderr.count("Row")


@pytest.mark.parametrize("source", ["moodle.csv", "cyrillic.csv"])
def test_a_full_disk_gets_one_line(tmp_path, source):
    command = [*MAKE24, "grade", FILES / source, *WEEK * (source == "moodle.csv"), "-o", "out.xlsx"]
    result = subprocess.run(
        command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )  # fmt: skip
    assert_refused(result, "too large")
    assert not list(tmp_path.iterdir())


def test_far_cells_are_not_padded(grade, tmp_path):
    book = Workbook()
    for row in [["cards", "answer"]] + [["4 6", "4*6"]] * 2000:
        book.active.append(row)
    book.save(path := tmp_path / "far.xlsx")
    far = rb'<row r="(\d+)"(.*?)</row>', rb'<row r="\1"\2<c r="XFD\1" s="0"/></row>'
    with_sheet(path, lambda _, part: re.sub(*far, part).replace(b'2001"', b'999999999"'))
    assert grade(path, "-o", "out.csv")["correct"] == 2000
    assert (tmp_path / "out.csv").stat().st_size < 100_000


def test_a_header_is_looked_for_in_a_bounded_number_of_cells(cli, grade, tmp_path):
    title = ",".join(f"{n}+1" for n in range(2000)) + "\n"
    table = "cards,answer\n4 6,4*6\n"
    assert grade(title * 2 + table)["correct"] == 1
    (tmp_path / "wide.csv").write_text(title * 3 + table)
    assert_refused(cli("grade", "wide.csv"), "No column was found")


@pytest.mark.parametrize("depth", [900, 5000])
@pytest.mark.parametrize("suffix", ["jsonl", "json"])
def test_deep_json_names_its_row(cli, tmp_path, depth, suffix):
    good = '{"nums": [4, 6], "reply": "4*6", "more": 0}'
    rows = [good, good.replace("0", "[" * depth + "]" * depth), good]
    (tmp_path / f"in.{suffix}").write_text(
        "\n".join(rows) if suffix == "jsonl" else f"[{','.join(rows)}]"
    )
    assert "Row 2: It is nested" in cli("grade", f"in.{suffix}", "-o", "out.parquet").stderr


def test_a_long_reply_names_its_row(cli, tmp_path):
    replies = [{"nums": [4, 6], "reply": text} for text in ("4*6", "a" * 40_000, "4*6")]
    (tmp_path / "in.jsonl").write_text("\n" + lines(*replies))
    assert_refused(cli("grade", "in.jsonl", "-o", "out.xlsx"), "Row 3: A cell")


def test_only_the_command_line_has_flags_in_its_messages():
    package = ROOT / "src/make24"
    paths = [path for path in package.rglob("*.py") if path.parent.name not in ("cli", "dataset")]
    calls = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    texts = [
        ast.unparse(call) for call in calls if getattr(getattr(call, "func", 0), "id", 0) == "_"
    ]
    # Only a command can open the server to a network, so the host of a race is given that command.
    texts = [text for text in texts if "make24 serve --host" not in text]
    assert [text for text in texts if "--" in text and "--faces" not in text] == []


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("mark", {"answers": {"name": "a.csv"}}, ["empty", '"The answers"']),
        ("mark", {"answers": {"text": "what,ever\nx,y"}}, ['"Column of the cards"']),
        ("mark", {"worksheet": {"name": "a.jpg", "text": "x"}}, ["PDF", '"The worksheet\'s PDF"']),
        ("mark", {"worksheet": {"name": "a.csv"}, "answers": {"name": "a.pdf"}}, ["wrong box"]),
        ("plan", {"hands": "1 2 3 4", "level": "2"}, ['"Your own hands"', '"Level"']),
        ("form", {"link": "v=1&count=3&title=We"}, ["cut short"]),
    ],
    ids=range(6),
)
def test_the_page_names_its_own_controls(server, route, body, words):
    reply = httpx.post(f"{server}api/page/{route}", json=body, trust_env=False, timeout=60)
    assert [word for word in words if word not in reply.json()["message"]] == []
