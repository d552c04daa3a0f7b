import csv
import json
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement

import oracle
import pyarrow.parquet as pq
import pytest
from conftest import assert_refused

import make24
from make24.dataset.urns import puzzle_id, split_of
from make24.model.dice import Shuffle
from make24.rewards import compute_score, trl_reward


@pytest.fixture
def generate(cli, tmp_path):
    def run(count, *options, name="out.jsonl"):
        result = cli("generate", "-o", name, "--count", count, "--seed", 1, *options)
        assert result.returncode == 0, result.stderr
        if name.endswith("parquet"):
            return pq.read_table(tmp_path / name).to_pylist()
        with (tmp_path / name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file) if name.endswith("csv") else map(json.loads, file))

    return run


def keys(rows):
    found = {(*sorted(row["nums"]), row["target"]) for row in rows}
    assert len(found) == len(rows)
    return found


def test_every_solvable_puzzle_can_come_up_and_no_more(generate, cli):
    options = ["--cards", "2-3", "--values", "0-5", "--targets", "-2-12"]
    expected = {
        (*hand, target)
        for size in (2, 3)
        for hand in combinations_with_replacement(range(6), size)
        for target in oracle.values(hand) & set(range(-2, 13))
    }
    rows = generate(len(expected), *options)
    assert keys(rows) == expected
    assert all(oracle.python_value(row["solution"]) == row["target"] for row in rows)
    refused = cli("generate", "-o", "more.csv", "--count", len(expected) + 1, *options)
    assert_refused(refused, f"only {len(expected)} exist")


def test_the_classic_game_is_complete(generate):
    rows = generate(1362)
    assert (3, 3, 8, 8, 24) in keys(rows)
    assert list(rows[0]) == ["id", "nums", "target", "solution"]


def test_splits_never_overlap_whatever_the_seeds(generate):
    train = keys(generate(1100, "--split", "train"))
    assert not train & keys(generate(100, "--split", "test", "--seed", 2))


def test_a_puzzle_keeps_its_id_and_split_in_every_release():
    assert puzzle_id((8, 3, 8, 3), 24) == "v1:3,3,8,8=24"
    tests = [n for n in range(40) if split_of(puzzle_id((1, 2), n), Fraction(1, 10)) == "test"]
    assert tests == [10, 19, 30, 32]


def test_jobs_change_nothing(generate):
    options = ["--cards", "3-5", "--values", "1-50", "--targets", "1-200", "--impossible", "0.1"]
    rows = generate(300, *options)
    assert rows == generate(300, *options, "--jobs", 2) != generate(300, *options, "--seed", 2)
    assert Counter(len(row["nums"]) for row in rows if not row["solution"]) == {3: 10, 4: 10, 5: 10}
    for row in rows:
        assert make24.check(row["solution"] or "no solution", row["nums"], row["target"])


def test_levels_and_other_rules(generate):
    for row in generate(20, "--level", 5, "--rules", "whole", "--ops", "+-*", name="out.csv"):
        assert make24.difficulty(row["nums"], rules=row["rules"], ops=row["ops"]).level == 5


def test_trainer_layouts_feed_their_rewards(generate):
    rows = generate(
        5, "--layout", "trl", "--rules", "countdown", "--prompt", r"{numbers}→{target} \boxed{}"
    )
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    assert trl_reward(completions=columns["solution"], **columns) == [1.0] * 5
    assert rows[0]["prompt"][0]["content"].endswith(rf"→{rows[0]['target']} \boxed{{}}")
    for index, row in enumerate(
        generate(5, "--layout", "verl", "--split", "test", name="v.parquet")
    ):
        truth, extra = row["reward_model"]["ground_truth"], row["extra_info"]
        assert (extra["split"], extra["index"]) == ("test", index)
        assert compute_score(row["data_source"], extra["solution"], truth, extra) == 1.0
        assert ", ".join(map(str, truth["numbers"])) in row["prompt"][0]["content"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--count", 1363], "only 1362"),
        (["--count", 459, "--impossible", 1], "only 458"),
        (["--count", 10**14, "--values", "1-100"], "at most"),
        (["--count", 10**7, "--cards", 2, "--values", "1-300", "--targets", "1-300"], "about"),
        (["--count", 1, "--cards", 10, "--values", "1-9", "-t", 10**15], "too rare"),
        (["--count", 1, "--split", "test", "--test-share", 0], "only 0"),
        (["--count", 1, "--impossible", 2], "share"),
        (["--count", 1, "--layout", "trl", "--prompt", "Go"], "{numbers}"),
    ],
)
def test_asking_for_too_much_leaves_no_file(cli, tmp_path, options, cause):
    assert_refused(cli("generate", "-o", "out.jsonl", *options), cause)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("size", [1, 2, 16, 17, 1000])
def test_a_shuffle_holds_each_number_once(size):
    assert sorted(Shuffle(size, "seed")) == list(range(size))
