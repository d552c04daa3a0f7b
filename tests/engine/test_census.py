import csv
import json

import oracle
import pytest
from conftest import assert_refused, native_only


@pytest.mark.parametrize(
    ("options", "hands", "solvable"),
    [
        ([], 1820, 1362),
        (["--rules", "whole"], 1820, 1346),
        (["--values", "1-10"], 715, 566),
        (["--values", "1-9", "--jobs", 2], 495, 404),
        (["--cards", 5], 6188, 6104),
        pytest.param(["--rules", "countdown"], 13243, 10_871_986, marks=native_only),
    ],
)
def test_published_totals(cli, options, hands, solvable):
    report = json.loads(cli("census", *options, "--json").stdout)
    assert (report["hands"], report["solvable"]) == (hands, solvable)


def test_rows_and_rankings_equal_the_oracle(cli, tmp_path):
    options = ["--cards", 3, "--values", "-1-4", "--targets", "-3-20", "--json"]
    report = json.loads(cli("census", *options, "-o", "hands.csv").stdout)
    with (tmp_path / "hands.csv").open() as file:
        rows = list(csv.DictReader(file))
    hands = [row["numbers"].lstrip("'").split() for row in rows]
    made = [oracle.values(hand) & set(range(-3, 21)) for hand in hands]
    assert [int(row["solvable"]) for row in rows] == list(map(len, made))
    assert report["puzzles"] == 56 * 24
    assert report["versatile"][0]["targets"] == max(map(len, made))
    assert report["hardest"][0]["hands"] == min(sum(t in m for m in made) for t in range(-3, 21))
    assert json.loads(cli("census", *options, "--jobs", 2).stdout) == report


@pytest.mark.parametrize("hand", ["3 3 8 8", "1/2 -6 0 7", "5", f"{10**30} {10**30} 3 4"])
def test_reach_equals_the_oracle(cli, hand):
    report = json.loads(cli("reach", hand, "--targets", "-50-200", "--json").stdout)
    assert report["reachable"] == sorted(oracle.values(hand.split()) & set(range(-50, 201)))


def test_reach_of_a_big_hand(cli):
    report = json.loads(cli("reach", *range(1, 13), "--targets", "1-30", "--json").stdout)
    assert report["reachable"] == list(range(1, 31))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["census", "--values", "13-1"], "backwards"),
        (["census", "--values", "1-9999"], "at most"),
        (["census", "-o", "nowhere/hands.csv"], "folder"),
        (["census", "-o", "hands.doc"], ".csv"),
        (["reach", "3388", "--targets", "1-99999999"], "at most"),
    ],
)
def test_refusals(cli, arguments, cause):
    assert_refused(cli(*arguments), cause)
