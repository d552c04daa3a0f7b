"""Bytes to text, with and without chardet, and objects that a cell holds as text."""

import csv
import json
import sys
from types import SimpleNamespace

import pytest

from make24 import InputError
from make24.grading.columns.hand_lists import read_listed_puzzles
from make24.grading.columns.roles import Choices
from make24.grading.columns.rows import puzzle_cells
from make24.grading.tables.nesting import unpacked
from make24.grading.tables.reading import Table
from make24.language import controls

HEADER, LINE = "name,hand,answer\n", "张伟,3 3 8 8,8÷(3-8÷3)\n"
ROW = {"name": "张伟", "hand": "3 3 8 8", "answer": "8÷(3-8÷3)"}


def rows_of(path, encoding=None):
    return [record.row for record in Table(path, Choices(), encoding)]


@pytest.fixture(params=["absent", "5.2.0"])
def no_usable_chardet(request, monkeypatch):
    old = SimpleNamespace(__version__=request.param, __spec__=object())
    monkeypatch.setitem(sys.modules, "chardet", None if request.param == "absent" else old)


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_large_file_that_is_ascii_at_first(tmp_path, encoding):
    text = HEADER + f"{'Ann' * 300},1 2 3 4,1*2*3*4\n" * 3000 + LINE + LINE.replace("张伟", "王芳")
    (tmp_path / "in.csv").write_text(text, encoding)
    assert rows_of(tmp_path / "in.csv")[-2] == ROW


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize(("name", "value"), [("in.json", [ROW]), ("in.jsonl", ROW)])
def test_json_needs_no_extra(tmp_path, no_usable_chardet, encoding, name, value):
    (tmp_path / name).write_text(json.dumps(value, ensure_ascii=False), encoding)
    assert rows_of(tmp_path / name) == [ROW]


def test_other_text_names_its_extra(tmp_path, no_usable_chardet):
    (tmp_path / "in.csv").write_text(HEADER + LINE, "utf-8")
    (tmp_path / "hands.list").write_text("3 3 8 8\n")
    with pytest.raises(InputError, match=r"make24\[text\]"):
        rows_of(tmp_path / "in.csv")
    with pytest.raises(InputError, match=r"make24\[text\]"):
        list(read_listed_puzzles(tmp_path / "hands.list", None, print))


@pytest.mark.parametrize(
    ("saved", "named"),
    [("gbk", "gbk"), ("utf-8", "UTF8"), ("utf-8-sig", "UTF8"), ("utf-16", "utf-16-le")],
)
def test_a_named_encoding_needs_no_extra(tmp_path, no_usable_chardet, saved, named):
    (tmp_path / "in.csv").write_text(HEADER + LINE, saved)
    assert rows_of(tmp_path / "in.csv", named) == [ROW]


@pytest.mark.parametrize("header", [HEADER, '"name","hand","answer"\n'])
def test_files_that_were_joined(tmp_path, header):
    (tmp_path / "in.csv").write_bytes((header + LINE).encode("utf-8-sig") * 2)
    assert rows_of(tmp_path / "in.csv") == [ROW, ROW]


def test_a_python_dict_in_a_cell():
    cell = repr({"nums": (3, 8), "solvable": True, "id": None, "note": 'it\'s "easy"'})
    assert unpacked(cell) == {"nums": [3, 8], "solvable": True, "id": None, "note": 'it\'s "easy"'}


@pytest.mark.parametrize(
    "cell",
    [
        "{'a': print(1)}",
        "{'a': array(print(1))}",
        "{'a': array([1, ..., 9])}",
        "{'a', 'b'}",
        "{['a']: 1}",
        "['a\0']",
        "['\udc80']",
        "[" * 150 + "'a'" + "]" * 150,
        "[" * 100_000 + "'a'",
        "['a', " + "-" * 100_000 + "1]",
        "['a', " + "1+" * 100_000 + "1]",
        "['a', 0x" + "f" * 10_000 + "]",
        "[" + "'a'," * 200_000 + "]",
    ],
    ids=range(13),
)
def test_any_other_cell_stays_text(cell):
    assert unpacked(cell) == cell


def test_numpy_values_in_a_cell():
    cell = "{'a': array([ 3,\n  8], dtype=int32), 'b': np.int64(10), 'c': 'array([1])'}"
    assert unpacked(cell) == {"a": [3, 8], "b": 10, "c": "array([1])"}


def puzzles_in(path, rows, choices):
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    elif path.suffix == ".xlsx":
        book = pytest.importorskip("openpyxl").Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        lines = (json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:])
        path.write_text("\n".join(lines))
    return [puzzle_cells(each.row, each.roles)[:2] for each in Table(path, choices)]


@pytest.mark.parametrize("name", ["in.csv", "in.xlsx", "in.jsonl"])
@pytest.mark.parametrize("written", [repr, json.dumps])
@pytest.mark.parametrize("hand", [None, "truth.numbers"])
def test_each_dict_has_its_own_cards_and_target(tmp_path, name, written, hand):
    truths = [{"numbers": [3, 3, 8, 8]}, {"numbers": [1, 2, 3, 4], "target": 10}]
    rows = [["truth", "response"], *([written(truth), "1+2+3+4"] for truth in truths)]
    found = puzzles_in(tmp_path / name, rows, Choices(hand))
    assert found == [([3, 3, 8, 8], None), ([1, 2, 3, 4], 10)]


def test_dicts_below_a_blank_cell(tmp_path):
    rows = [["truth", "response"], ["", "1"], ["{'numbers': [4, 6], 'target': 10}", "4+6"]]
    assert puzzles_in(tmp_path / "in.csv", rows, Choices())[-1] == ([4, 6], 10)


@pytest.mark.parametrize("name", ["in.csv", "in.jsonl"])
@pytest.mark.parametrize(("column", "chosen"), [("response", None), ("answer", None), ("m", "m")])
def test_a_reply_cannot_set_its_own_target(tmp_path, name, column, chosen):
    rows = [["numbers", column], ["4 6", '{"target": 10, "answer": "4+6"}']]
    assert puzzles_in(tmp_path / name, rows, Choices(answer=chosen)) == [("4 6", None)]


@pytest.mark.parametrize("options", [{}, {"encoding": "--encoding"}])
def test_the_refusal_offers_only_an_option_that_exists(tmp_path, no_usable_chardet, options):
    (tmp_path / "in.csv").write_text(HEADER + LINE, "utf-8")
    token = controls.set(options)
    with pytest.raises(InputError, match=r"^Detecting .*make24\[text\]'$") as refusal:
        rows_of(tmp_path / "in.csv")
    controls.reset(token)
    assert ("--encoding utf-8" in str(refusal.value)) == bool(options)
