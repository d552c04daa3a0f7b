import csv
import json
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement

import oracle
import pyarrow.parquet as pq
import pytest
from conftest import FILES, assert_refused

import make24
from make24.engine.dealing.dataset_sampler import puzzle_id, split_of
from make24.engine.model.randomness import Shuffle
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
    assert list(rows[0]) == [
        "id",
        "nums",
        "target",
        "solution",
        "rules",
        "ops",
        "allow",
        "in_order",
    ]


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
        (["--count", 1, "--layout", "trl", "--prompt", "{numbers}", "-t", "1-9"], "{target}"),
        (["--count", 1000, "--impossible", "0.5"], "only 458"),
        (["--count", 1, "--with", "colour"], "level, ideas"),
        (["--count", 1, "--layout", "sft", "--trace", "dfs", "--in-order"], "only --trace direct"),
        (["--count", 1, "--level", "4-6"], "1 to 5"),
        (["--count", 1, "--exclude", FILES / "hands-mistyped.txt"], "hands-mistyped.txt: Line 1"),
    ],
)
def test_asking_for_too_much_leaves_no_file(cli, tmp_path, options, cause):
    assert_refused(cli("generate", "-o", "out.jsonl", *options), cause)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("tot.csv", "Rank,Puzzles,AMT (s)\n1,4 3 2 1,4.4\n2,8 8 3 3,9\n"),
        ("list.txt", "1. 1 2 3 4\n2. 3 8 3 8 → 24\n3. 1 1 4 6 → 12\n"),
        ("ids.txt", "v1:1,2,3,4=24\nv1:3,3,8,8=24\nv1:1,1,4,6=12\n"),
        ("bare.json", '[[2, 1, 4, 3], "3 3 8 8"]'),
        ("wide.csv", "Name,Make 24 with 1 2 3 4,Make 24 with 3 3 8 8\nA,,\n"),
        (
            "dump.jsonl",
            '{"gts": {"numbers": [1,2,3,4], "target": 24}, "answer": 1, "output": ""}\n'
            '{"nums": "8383"}',
        ),
    ],
)
def test_excluded_puzzles_are_left_out_and_no_others(generate, tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    missing = keys(generate(1362)) - keys(generate(1360, "--exclude", name))
    assert missing == {(1, 2, 3, 4, 24), (3, 3, 8, 8, 24)}


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        "--cards 3-4 --values 1-100 --targets 10-999 --impossible 0.2",
        "--cards 3 --values 1-30 --targets 1-1000 --impossible 0.8",
        "--cards 4 --values 1-40 --impossible 0.5",
        "--impossible 0.3",
    ],
)
def test_neither_target_nor_sum_tells_an_impossible_puzzle(generate, options):
    rows = generate(1000, *options.split())
    assert len(keys(rows)) == 1000
    for measure in (lambda row: row["target"], lambda row: sum(row["nums"])):
        yes, no = (
            [measure(r) for r in rows if bool(r["solution"]) == kind] for kind in (True, False)
        )
        assert len(no) == round(1000 * float(options[-3:]))
        auc = sum((a > b) + (a == b) / 2 for a in no for b in yes) / len(no) / len(yes)
        assert 0.45 < auc < 0.55


@pytest.mark.slow
@pytest.mark.parametrize("trace", ["direct", "dfs", "bfs"])
@pytest.mark.parametrize(
    "options",
    ["--level 5", "--rules countdown", "--cards 2-5 --values -4-9 -t 1-30 --impossible 0.2"],
)
def test_worked_completions_are_true_and_earn_full_reward(generate, trace, options):
    rows = generate(25, "--layout", "sft", "--trace", trace, *options.split())
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    manner = {"strict": True, "plain": True, "thinking": True}
    assert trl_reward(columns.pop("completion"), **manner, **columns) == [1.0] * 25
    texts = [row["completion"][0]["content"] for row in rows]
    assert any("Back to" in text for text in texts) == (trace != "direct")
    for row, text in zip(rows, texts, strict=True):
        equations = re.findall(r"^(.*) = (.*) \(left", text, re.M)
        assert len(equations) == text.count("=") <= 60
        assert all(oracle.python_value(a) == Fraction(b) for a, b in equations)
        steps = make24.review(text, row["nums"], row["target"], row["rules"])
        assert [step.reason for step in steps] == ["correct"] * (len(equations) + 1)
        lines = text.splitlines()
        assert not any(
            step.solvable for step in steps[:-1] if lines[step.line].startswith("Dead end.")
        )


def test_levels_and_ideas_for_a_curriculum(generate):
    rows = generate(30, "--level", "2-3", "--with", "level,ideas", "--jobs", 2)
    assert {row["level"] for row in rows} == {2, 3}
    for row in rows:
        assert row["level"] == make24.difficulty(row["nums"]).level
        assert row["ideas"] == len(list(make24.solutions(row["nums"])))


def test_datasets_of_any_rules_have_one_schema(generate, cli, tmp_path):
    generate(2, "--layout", "verl", name="a.parquet")
    generate(2, "--layout", "verl", "--rules", "countdown", "--in-order", name="b.parquet")
    assert pq.read_schema(tmp_path / "a.parquet") == pq.read_schema(tmp_path / "b.parquet")
    assert "as a string" in cli("generate", "-o", "a.csv", "--count", 1, "--layout", "trl").stderr


@pytest.mark.parametrize("size", [1, 2, 16, 17, 1000])
def test_a_shuffle_holds_each_number_once(size):
    assert sorted(Shuffle(size, "seed")) == list(range(size))
