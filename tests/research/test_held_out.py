"""Test puzzles stay out of a training set, and out of its traces."""

import json
import re

import pytest
from conftest import ROOT

import make24


def tables(row):
    lists = re.findall(r"\(left: ([\d ]+)\)", row["completion"][0]["content"])
    return {tuple(sorted(map(int, each.split()))) for each in lists}


def test_a_row_that_may_end_in_its_target_is_excluded_both_ways():
    exclude = ROOT / "tests/cases/runs/target-last.jsonl"
    with pytest.raises(make24.InputError, match="only 0 exist"):
        list(make24.generate(1, cards=3, values="7-7", target=21, exclude=exclude))
    assert next(make24.generate(1, cards=3, values="7-7", target=42, exclude=exclude))


@pytest.mark.parametrize("trace", ["direct", "dfs", "bfs"])
@pytest.mark.parametrize(("cards", "count"), [("5", 300), ("6", 60), ("3-4", 200)])
def test_no_trace_passes_through_a_test_puzzle(trace, cards, count):
    size, known = (3, 10) if cards == "3-4" else (4, 124)
    test = {
        tuple(sorted(row["nums"])) for row in make24.generate(known, 1, cards=size, split="test")
    }
    options = {"cards": cards, "layout": "sft", "trace": trace}
    rows = list(make24.generate(count, 1, split="train", **options))
    assert not any(tables(row) & test for row in rows)
    for row in rows:
        assert row["completion"][0]["content"].endswith(f"<answer>{row['solution']}</answer>")
        assert make24.grade(row["completion"], row["nums"])


def test_no_trace_passes_through_an_excluded_puzzle(tmp_path):
    def passed(**options):
        rows = make24.generate(50, 1, cards=5, layout="sft", **options)
        return {table for row in rows for table in tables(row) if len(table) == 4}

    before = passed()
    (tmp_path / "a.txt").write_text("\n".join(" ".join(map(str, hand)) for hand in before))
    assert len(before) > 30 and not before & passed(exclude=tmp_path / "a.txt")


@pytest.mark.parametrize("impossible", [None, 0.2])
def test_a_size_that_runs_out_is_named(impossible):
    with pytest.warns(UserWarning, match=r"3 cards ran out after \d+ ") as said:
        rows = list(make24.generate(1000, 1, cards="3-4", impossible=impossible))
    small = sum(len(row["nums"]) == 3 and bool(row["solution"]) for row in rows)
    assert f"after {small} " in str(said[0].message)


@pytest.mark.parametrize("header", ["", ",0,1\n"])
def test_the_index_of_a_data_frame_is_no_card(cli, tmp_path, header):
    (tmp_path / "test.csv").write_text(header + "0,4,6\n1,3,8\n2,2,12\n")
    run = cli("generate", "-o", "a.jsonl", "--cards", 2, "--count", 2, "--exclude", "test.csv")
    assert run.returncode == 0, run.stderr
    rows = map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())
    assert sorted(sorted(row["nums"]) for row in rows) == [[11, 13], [12, 12]]
