import csv
import json
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import FILES, assert_refused
from openpyxl import Workbook, load_workbook

CLEAN = "name,hand,answer\n张伟,3 3 8 8,8÷(3-8÷3)\n王芳,1 2 3 4,1+2+3+4\n张伟,1 1 1 1,无解\n"
COUNTS = {"total": 3, "correct": 2, "reasons": {"correct": 2, "wrong-value": 1}}
ROWS = list(csv.DictReader(CLEAN.splitlines()))


def report(cli, *arguments):
    result = cli("grade", *arguments, "--json")
    assert result.returncode == 0, result.stderr
    return {k: v for k, v in json.loads(result.stdout).items() if k in COUNTS or k == "by"}


def read_back(path):
    if path.suffix == ".jsonl":
        return list(map(json.loads, path.read_bytes().splitlines()))
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    if path.suffix == ".xlsx":
        names, *rows = load_workbook(path).active.values
        return [dict(zip(names, row, strict=True)) for row in rows]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def one_column_each(header):
    return CLEAN.replace(" ", ",").replace("hand", header)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace("\n", "\r\n").replace("name,hand,answer", "姓名,题目,答案"), "gbk"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace("\n", "\r"), "utf-8"),
        ("sep=;\n" + CLEAN.replace(",", ";"), "utf-8"),
        ("Week 1, class 3,\n,,\n" + CLEAN.replace("\n", "\n,,\n\n"), "gbk"),
        (CLEAN.replace("hand,answer", " Cards , ANSWER (pupil)"), "utf-8"),
        (CLEAN.replace("3 3 8 8", '"[3, 3, 8, 8]"').replace("1 2 3 4", "1234"), "utf-8"),
        (one_column_each("Card 1,Card 2,Card 3,Card 4"), "utf-8"),
        (one_column_each("数字1,数字2,数字3,数字4"), "gbk"),
        (one_column_each("cards,,,"), "utf-8"),
        (one_column_each("a,b,c,d"), "utf-8"),
    ],
    ids=range(12),
)
def test_files_as_spreadsheets_save_them(cli, tmp_path, text, encoding):
    (tmp_path / "class.csv").write_text(text, encoding=encoding, newline="")
    assert report(cli, "class.csv", "-o", "out.jsonl") == COUNTS
    assert [next(iter(row.values())) for row in read_back(tmp_path / "out.jsonl")] == [
        "张伟",
        "王芳",
        "张伟",
    ]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl", "parquet"])
def test_each_format_is_written_and_read(cli, tmp_path, suffix):
    (tmp_path / "class.csv").write_text(CLEAN, encoding="utf-8")
    report(cli, "class.csv", "-o", f"marks.{suffix}")
    rows = read_back(tmp_path / f"marks.{suffix}")
    assert [{name: row[name] for name in ROWS[0]} for row in rows] == ROWS
    assert [row["reason"] for row in rows] == ["correct", "wrong-value", "correct"]
    assert report(cli, f"marks.{suffix}", "-o", "again.csv", "--jobs", 2) == COUNTS
    assert read_back(tmp_path / "again.csv")[1]["previous_reason"] == "wrong-value"


def test_counts_for_each_pupil(cli, tmp_path):
    (tmp_path / "class.csv").write_text(CLEAN, encoding="utf-8")
    groups = report(cli, "class.csv", "--by", "Name")["by"]
    assert {name: group["correct"] for name, group in groups.items()} == {"张伟": 2, "王芳": 0}


def test_a_workbook_as_a_teacher_keeps_it(cli, tmp_path):
    book = Workbook()
    book.active.append(["notes"])
    sheet = book.create_sheet("三年级")
    for row in (
        ["24点"],
        [],
        ["题目", "目标", "答案"],
        [3388, None, "=8/(3-8/3)"],
        ["2 5", 10.0, 10],
    ):
        sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    assert report(cli, "class.xlsx")["reasons"] == {"correct": 1, "wrong-numbers": 1}
    book.copy_worksheet(sheet)
    book.save(tmp_path / "class.xlsx")
    assert_refused(cli("grade", "class.xlsx"), "--sheet")
    assert report(cli, "class.xlsx", "--sheet", "三年级")["total"] == 2


def test_formulas_stay_text(cli, tmp_path):
    cells = ["=1+1", "+1", "-1+5*5*1", "@SUM(A1)"]
    lines = [json.dumps({"hand": "1155", "answer": cell, "=x": 1}) for cell in cells]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    for name in ("out.csv", "out.xlsx"):
        report(cli, "in.jsonl", "-o", name)
        assert report(cli, name)["correct"] == 1
    assert [row["answer"] for row in read_back(tmp_path / "out.csv")] == [f"'{c}" for c in cells]
    sheet = load_workbook(tmp_path / "out.xlsx").active
    assert [(cell.value, cell.data_type) for cell in sheet["B"][1:]] == [(c, "s") for c in cells]
    assert sheet["C1"].data_type == "s"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", b'hand,answer\n3 banana,kept\n"1 2,kept\n3,3,8,8,kept\n1234,1*2*3*4\n'),
        ("in.jsonl", b'\n{"hand": [1, {}], "answer": "kept"}\n{kept\n["kept"]\n'
         b'{"hand": 1234, "answer": "1*2*3*4"}'),
    ],
)  # fmt: skip
@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "xlsx"])
def test_a_bad_row_is_named_and_kept(cli, tmp_path, name, content, suffix):
    (tmp_path / name).write_bytes(content)
    result = cli("grade", name, "-o", f"out.{suffix}")
    assert [line[:6] for line in result.stderr.splitlines()[:-1]] == ["Row 2:", "Row 3:", "Row 4:"]
    rows = read_back(tmp_path / f"out.{suffix}")
    assert [row["reason"] for row in rows] == ["bad-row"] * 3 + ["correct"]
    assert all("kept" in str(row) for row in rows[:3])


def test_a_line_holds_one_object_and_nothing_else(cli, tmp_path):
    row = '{"hand": "1234", "answer": "1*2*3*4"}'
    lines = [row, f"\ufeff \t{row} \r", row + row, f"{row} and more"]
    (tmp_path / "in.jsonl").write_bytes("\n".join(lines).encode())
    assert report(cli, "in.jsonl")["reasons"] == {"correct": 2, "bad-row": 2}


def test_parquet_keeps_its_types(cli, tmp_path):
    chat = [[{"role": "assistant", "content": "4*6"}]]
    table = pa.table({"nums": pa.array([[4, 6]], pa.list_(pa.int8())), "completion": chat})
    pq.write_table(table, tmp_path / "in.parquet")
    assert report(cli, "in.parquet", "-o", "in.parquet")["correct"] == 1
    assert pq.read_table(tmp_path / "in.parquet", columns=table.column_names).equals(table)


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("in.csv", "", [], "empty"),
        ("in.jsonl", '{"x": 1}', [], "--hand-column"),
        ("in.csv", "hand,answer,response\n1,1,1", [], "--answer-column"),
        ("in.csv", CLEAN, ["--by", "class"], "class"),
        ("in.csv", CLEAN, ["--encoding", "klingon"], "klingon"),
        ("in.xlsx", CLEAN, [], "damaged"),
        ("in.parquet", CLEAN, [], "damaged"),
        ("in.xls", CLEAN, [], ".xlsx"),
    ],
    ids=range(8),
)
def test_a_refusal_leaves_the_old_output(cli, tmp_path, name, content, options, cause):
    (tmp_path / name).write_text(content, encoding="utf-8")
    (tmp_path / "out.csv").write_text("old")
    assert_refused(cli("grade", name, "-o", "out.csv", *options), cause)
    assert (tmp_path / "out.csv").read_text() == "old"


def test_grouped_digits_in_a_target(cli, tmp_path):
    rows = "".join(f"1250 4;{target};1250+4\n" for target in ("1,254", "1\u00a0254", "1.254"))
    (tmp_path / "in.csv").write_text("hand;target;answer\n" + rows, encoding="utf-8")
    assert report(cli, "in.csv")["reasons"] == {"correct": 2, "bad-row": 1}


@pytest.mark.parametrize(
    "name", ["messages.jsonl", "unrelated-columns.jsonl", "nanoseconds.parquet"]
)
@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl", "parquet"])
def test_odd_cells_survive_every_format(cli, tmp_path, name, suffix):
    counts = {"total": 2, "correct": 1, "reasons": {"correct": 1, "wrong-value": 1}}
    assert (
        report(cli, FILES / name, "-o", f"out.{suffix}") == report(cli, f"out.{suffix}") == counts
    )
    if "nano" in name and suffix != "parquet":
        assert read_back(tmp_path / f"out.{suffix}")[1]["at"].endswith(".000000002")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_marking_in_place_keeps_every_byte(cli, tmp_path, encoding):
    text = (FILES / "in-place.csv").read_text() + '"张伟";1234;"1*2\n*3*4"\n王芳;1234;=1+1;;;\n'
    path = tmp_path / "class.csv"
    path.write_text(text, encoding, newline="\r\n")
    assert report(cli, path, "-o", path)["correct"] == 2
    marked = path.read_bytes().decode(encoding).split("\r\n")
    assert marked[1] == "name;cards;answer;mark;correct;reason;message"
    assert marked[2] == "A;3 3 8 8;8/(3-8/3);-1;True;correct;Correct!"
    assert all(map(str.startswith, marked, text.replace(";;;", "").split("\n")))
    assert marked[-2].startswith("王芳;1234;=1+1;;False;")
    assert report(cli, path, "-o", path)["correct"] == 2
    assert "previous_message;correct" in path.read_text(encoding)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Первая группа,Вторая группа", "cp1251"),
        ("Łukasz Żółć,Małgorzata Wąs", "cp1250"),
        ("山田太郎,鈴木花子", "cp932"),
        ("김민준,이서연", "cp949"),
        ("陳怡君,林志豪", "big5"),
    ],
)
def test_names_in_other_scripts(cli, tmp_path, names, encoding):
    rows = "".join(f"{name},1 2 3 4,1*2*3*4\n" for name in names.split(","))
    (tmp_path / "in.csv").write_text("name,cards,answer\n" + rows, encoding)
    assert list(report(cli, "in.csv", "--by", "name")["by"]) == names.split(",")


def test_what_excel_does_is_not_held_against_a_pupil(cli, tmp_path):
    groups = report(cli, FILES / "excel-habits.xlsx", "--by", "name", "-o", "out.xlsx")["by"]
    assert groups["A"]["reasons"] == {"correct": 1, "bad-row": 1}
    first, second, _third = read_back(tmp_path / "out.xlsx")
    assert (first["answer"], "Excel made a date" in second["message"]) == ("=8/(3-8/3)", True)


def test_all_of_a_pupils_cell_counts(cli, tmp_path):
    for heading, reason in (("答案", "wrong-numbers"), ("response", "correct")):
        (tmp_path / "in.csv").write_text(f'cards,{heading}\n1234,"1+2+3+4\n1*2*3*4"\n', "utf-8")
        assert report(cli, "in.csv")["reasons"] == {reason: 1}


def test_odd_text_in_a_workbook(cli, tmp_path):
    texts = ["<r><t>a & b</r>", "#N/A", "https://example.org", "{=1+1}", "1*2\n*3*4"]
    lines = [json.dumps({"hand": "1234", "answer": text.replace("\n", "\r\n")}) for text in texts]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    report(cli, "in.jsonl", "-o", "out.xlsx")
    cells = load_workbook(tmp_path / "out.xlsx").active["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]


def test_a_read_only_output_is_kept(cli, tmp_path):
    path = shutil.copy(FILES / "in-place.csv", tmp_path / "out.csv")
    path.chmod(0o444)
    assert_refused(cli("grade", FILES / "cyrillic.csv", "-o", path), "read-only")
