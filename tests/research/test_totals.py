"""One estimate for a file, what it leaves out, and comparisons between groups."""

import json
from collections import Counter
from zipfile import ZipFile

import numpy as np
import pytest
from conftest import ROOT, assert_refused

import make24
from make24.engine.model.presets import PRESETS
from make24.research.evaluation import tallies
from make24.research.evaluation.estimates import difference

RUNS = ROOT / "tests/cases/runs"
ROW, RIGHT, WRONG = {"nums": [3, 8], "target": 24}, "<answer>3*8</answer>", "<answer>3+8</answer>"


@pytest.fixture
def grade(cli, tmp_path):
    def run(rows, *options):
        if isinstance(rows, list):
            (tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        result = cli("grade", "in.jsonl" if isinstance(rows, list) else rows, "--json", *options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return run


def counts(totals):
    return [totals[key] for key in ("correct", "total", "truncated", "errors", "bad_rows")]


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("errors.jsonl", [], [1, 2, 1, 1, 1]),
        ("repeats.jsonl", [], [2, 3, 0, 0, 0]),
        ("own-prompt.jsonl", [], [1, 2, 0, 0, 0]),
        ("bold-result.jsonl", [], [4, 4, 0, 0, 0]),
        ("target-called-result.jsonl", ["--target-column", "metadata.result"], [2, 3, 0, 0, 0]),
        ("steps-as-a-list.json", ["--answer-column", "solution"], [1, 1, 0, 0, 0]),
    ],
)
@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_runs_and_their_outputs(grade, name, options, expected, suffix):
    assert counts(grade(RUNS / name, *options, "-o", f"out.{suffix}")) == expected
    assert counts(grade(f"out.{suffix}", *options)) == expected


def test_there_is_one_estimate(cli, grade):
    report = grade(RUNS / "uneven.jsonl", "--pass-at", "1")
    assert report["interval"][0] < report["accuracy"] == report["pass_at"]["1"] == 0.1
    printed = cli("grade", RUNS / "uneven.jsonl").stdout
    assert "Accuracy 10.0%, 95% interval 0.0% to 42.6%" in printed and "84.7%" not in printed


@pytest.mark.parametrize(
    ("cells", "errors"),
    [
        ({"error": "429"}, 1),
        ({"response": "", "error": {"message": "Overloaded"}}, 1),
        ({"response": None, "exception": "ReadTimeout()"}, 1),
        ({"response": "Let me", "error": "Connection reset"}, 1),
        ({"response": {"status_code": 500, "body": {"error": {"message": "Oops"}}}}, 1),
        ({"response": {"error": "quota"}}, 1),
        ({"response": None, "status": "failed"}, 1),
        ({"responses": [], "error": "429"}, 1),
        ({"response": WRONG, "error": "ZeroDivisionError"}, 0),
        ({"response": WRONG, "status": "failed"}, 0),
        ({"response": "", "error": None}, 0),
        ({"response": "", "error": float("nan")}, 0),
    ],
)
def test_a_failed_request_is_no_wrong_answer(grade, cells, errors):
    report = grade([ROW | cells, ROW | {"response": RIGHT}])
    assert counts(report) == [1, 2 - errors, 0, errors, 0]


@pytest.mark.parametrize(
    "cells",
    [
        {"responses": ["3*8", RIGHT, "3*8"], "finish_reasons": ["length", "length", "stop"]},
        {"responses": ["3*8", RIGHT, "3*8"], "truncated": [True, True, False]},
        {
            "response": {
                "outputs": [
                    {"text": text, "finish_reason": reason}
                    for text, reason in [("3*8", "length"), (RIGHT, "length"), ("3*8", "stop")]
                ]
            }
        },
    ],
)
def test_each_sample_has_its_own_ending(grade, cells):
    assert counts(grade([ROW | cells])) == [2, 3, 2, 0, 0]


def test_a_pupils_bad_row_is_not_in_her_total(cli, grade, tmp_path):
    rows = "name,cards,answer,error\nAnn,3 8,3*8,\nAnn,n/a,4*6,\nAnn,4 6,,forgot\n"
    (tmp_path / "a.csv").write_text(rows)
    for options in (["--by", "name"], ["--by", "name", "--book", "b.json", "--lesson", "new"]):
        ann = grade("a.csv", *options)["by"]["Ann"]
        assert (ann["correct"], ann["total"], ann["bad_rows"]) == (1, 2, 1)


@pytest.mark.parametrize("name", ["result", "expected_value", "answer", "y"])
def test_a_target_under_another_name_is_not_ignored(cli, grade, tmp_path, name):
    rows = [{"meta": {"nums": [n, 5], name: n + 5}, "output": f"{n}+5"} for n in (2, 3, 4)]
    assert grade(rows, "--target", "24")["correct"] == 0
    assert_refused(cli("grade", "in.jsonl"), f"meta.{name}")


def test_a_row_number_or_a_mark_is_no_target(grade):
    rows = [{"id": 11, "result": n % 2, "nums": [3, 8 + n], "output": f"3+{8 + n}"} for n in (0, 1)]
    assert grade(rows)["total"] == 2


@pytest.mark.parametrize(
    "options",
    [{"rules": name} for name in PRESETS] + [{"ops": "+*"}, {"allow": "power", "in_order": True}],
    ids=str,
)
def test_our_own_prompt_gives_the_puzzle_and_its_rules(grade, options):
    rows = list(make24.generate(2, 1, layout="trl", **options))
    replies = [{"prompt": row["prompt"], "completion": row["solution"]} for row in rows]
    assert counts(grade(replies)) == [2, 2, 0, 0, 0]


@pytest.mark.parametrize("rules", ["countdown", "krypto", "fours", "year", "train", "ten"])
def test_ids_of_another_game_are_not_graded_as_classic(cli, grade, tmp_path, rules):
    made = make24.generate(8, 1, rules=rules)
    rows = [{"custom_id": row["id"], "response": row["solution"]} for row in made]
    assert counts(grade(rows, "--rules", rules)) == [8, 8, 0, 0, 0]
    assert_refused(cli("grade", "in.jsonl"), PRESETS[rules].label)
    assert grade(rows, "--rules", "classic")["total"] == 8


@pytest.mark.parametrize("options", [{}, {"cards": 5}, {"cards": 3, "values": "1-99"}], ids=str)
def test_classic_ids_need_no_option(grade, options):
    made = make24.generate(8, 1, **options)
    rows = [{"custom_id": row["id"], "response": row["solution"]} for row in made]
    assert counts(grade(rows)) == [8, 8, 0, 0, 0]


def test_our_own_id_gives_the_puzzle(grade):
    rows = [
        {"custom_id": "run-v1:5,7=35-0", "response": "5*7"},
        {"custom_id": "v1:5,8=13", "response": "5*8"},
        {"custom_id": "3388", "response": "8/(3-8/3)"},
    ]
    assert counts(grade(rows)) == [1, 2, 0, 0, 1]
    assert grade([{"id": "v1:5,7=35", "nums": [7, 5], "response": "5*7"}])["correct"] == 1


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (["4+8=12 (left: 4 6 12)", "6-4=2 (left: 2 12)", "2*12=24", "Answer: (6-4)*(4+8)"], (1, 1)),
        (["4+8=12", "6-4=3", "3*12=24"], (0, 1)),
        (["(6-4)*(4+8)=24", "4*6=24", "(4+8)*(6-4)=24"], (2, 3)),
    ],
)
def test_steps_are_told_from_samples(grade, replies, expected):
    report = grade([{"nums": [4, 4, 6, 8], "response": replies}])
    assert (report["correct"], report["total"]) == expected


@pytest.mark.parametrize(
    "failed",
    [
        {"response": "", "finish_reason": "abort"},
        {"response": "3*", "finish_reason": {"type": "abort", "message": "Aborted"}},
        {"response": "Error code: 429 - Rate limit reached"},
        {"response": "openai.BadRequestError: Error code: 400 - context length"},
        {"response": "openai.APITimeoutError: Request timed out."},
    ],
)
def test_a_request_that_was_broken_off_is_no_wrong_answer(grade, failed):
    rows = [ROW | {"response": RIGHT, "finish_reason": "stop"}, ROW | failed]
    assert counts(grade(rows)) == [1, 1, 0, 1, 0]


def test_an_anthropic_batch_needs_no_option(grade):
    message = {"role": "assistant", "content": [{"type": "text", "text": RIGHT}]}
    results = [
        {"type": "succeeded", "message": message | {"stop_reason": "end_turn"}},
        {"type": "errored", "error": {"type": "overloaded_error"}},
        {"type": "expired"},
    ]
    rows = [{"custom_id": "v1:3,8=24", "result": result} for result in results]
    assert counts(grade(rows)) == [1, 1, 0, 2, 0]


def test_geminis_candidates_are_samples_and_its_thoughts_no_answers(grade):
    def candidate(reason, *parts):
        return {"content": {"role": "model", "parts": list(parts)}, "finishReason": reason}

    right = candidate("STOP", {"text": WRONG, "thought": True}, {"text": RIGHT})
    cut = candidate("MAX_TOKENS", {"text": RIGHT, "thought": True})
    rows = [ROW | {"response": {"candidates": each}} for each in ([right], [right, cut])]
    assert counts(grade(rows)) == [2, 3, 1, 0, 0]
    assert make24.grade({"candidates": ["3+8"], "answer": "3*8"}, "3 8")


def test_lm_eval_counts_each_repeat_once(grade):
    row = {"doc_id": 0, "doc": ROW, "resps": [[RIGHT, WRONG]], "filtered_resps": [RIGHT]}
    assert counts(grade([row | {"filter": name} for name in ("a", "b")])) == [1, 2, 0, 0, 0]


def test_an_inspect_run_that_was_killed_is_incomplete(grade, tmp_path):
    run = {"task_id": "t", "created": "2026", "model": "m", "dataset": {"sample_ids": [1, 2]}}
    sample = {"id": 1, "epoch": 1, "metadata": ROW, "output": {"choices": [{"text": RIGHT}]}}
    with ZipFile(tmp_path / "a.eval", "w") as archive:
        archive.writestr("_journal/start.json", json.dumps({"eval": run}))
        archive.writestr("samples/1_epoch_1.json", json.dumps(sample))
    report = grade("a.eval")
    assert not report["complete"] and "incomplete: 1 of its 2" in report["doubt"]


def two_models():
    """The large one is right wherever the small one is."""
    return [
        {"model": model, "nums": [n, 1], "target": n + 1, "reply": f"{n}{'+-'[n > right]}1"}
        for model, right in (("large", 70), ("small", 60))
        for n in range(1, 101)
    ]


def test_models_are_compared_on_the_puzzles_that_they_share(cli, grade):
    report = grade(two_models())
    assert report["by"]["large"]["interval"][0] < report["by"]["small"]["interval"][1]
    [found] = report["differences"]
    assert (found["a"], found["b"], found["puzzles"]) == ("large", "small", 100)
    assert 0 < found["interval"][0] < found["difference"] == 0.1 < found["interval"][1]
    printed = cli("grade", "in.jsonl").stdout.partition("\n\n")[2]
    assert printed in (ROOT / "docs/evaluation.md").read_text("utf-8")


@pytest.mark.parametrize(("by", "name"), [("cards", "2"), ("file", "in.jsonl"), ("seed", "7")])
def test_no_group_holds_two_models(grade, by, name):
    report = grade([row | {"seed": 7} for row in two_models()], "--by", by)
    scores = {label: each["correct"] for label, each in report["by"].items()}
    assert scores == {f"large / {name}": 70, f"small / {name}": 60}
    assert report["differences"][0]["difference"] == 0.1


def test_groups_that_part_the_models_keep_their_names(grade):
    rows = [row | {"run": row["model"][0]} for row in two_models()]
    unnamed = rows[0] | {"model": None}
    report = grade([*rows, unnamed, unnamed | {"reply": None, "error": "429"}], "--by", "run")
    assert {name: counts(each) for name, each in report["by"].items()} == {
        "l": [71, 101, 0, 1, 0],
        "s": [60, 100, 0, 0, 0],
    }
    assert report["by"]["l"]["puzzles"] == 100


def test_a_failed_request_is_no_second_model(grade):
    answered = ROW | {"response": {"model": "m", "choices": [{"text": RIGHT}]}}
    rows = [ROW | {"response": None, "error": "429"}, answered]
    assert "by" not in grade(rows)
    assert counts(grade(rows, "--by", "model")["by"]["m"]) == [1, 1, 0, 1, 0]


def test_tallies_that_were_set_aside_count_the_same(grade, monkeypatch):
    held, aside = tallies.Tallies(), tallies.Tallies()
    draws = np.random.default_rng(0).integers(0, [2, 300, 2], (2000, 3)).tolist()
    for own, most in ((held, 10**6), (aside, 50)):
        monkeypatch.setattr(tallies, "_MOST_HELD", most)
        for group, puzzle, correct in draws:
            own.add((group,), puzzle, 1, correct)
    [whole], parts = held.parts(), list(aside.parts())
    assert len(parts) > 1
    for group, own in whole.items():
        assert sorted(own.items()) == sorted(item for part in parts for item in part[group].items())


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("cards", {"2": 1, "4": 2, "7": 1}),
        ("solvable", {"solvable": 3, "impossible": 1}),
        ("level", {"1": 1, "5": 1, "impossible": 1, "unrated": 1}),
        ("technique", {"factor-pair": 1, "fraction": 1, "impossible": 1, "unrated": 1}),
        ("file", {"in.jsonl": 4}),
    ],
)
def test_groups_that_no_column_holds(grade, word, expected):
    hands = [3, 8], [3, 3, 8, 8], [1, 1, 1, 1], [1, 2, 3, 4, 5, 6, 7]
    rows = [{"nums": hand, "reply": RIGHT} for hand in hands]
    assert {
        name: each["total"] for name, each in grade(rows, "--by", word)["by"].items()
    } == expected
    assert list(grade([row | {word: "own"} for row in rows[:1]], "--by", word)["by"]) == ["own"]


@pytest.mark.parametrize("puzzles", [10, 30, 200])
@pytest.mark.parametrize("samples", [1, 4])
@pytest.mark.parametrize(("shape", "factor"), [((1, 1), 1), ((1, 1), 0.7), ((4, 0.2), 0.95)])
def test_a_differences_interval_covers_the_truth(puzzles, samples, shape, factor):
    rng, runs, covered = np.random.default_rng(1), 2000, 0
    truth = shape[0] / sum(shape) * (1 - factor)
    for chances in rng.beta(*shape, (runs, puzzles)):
        a, b = (rng.binomial(samples, each).tolist() for each in (chances, chances * factor))
        pairs = Counter(((samples, x), (samples, y)) for x, y in zip(a, b, strict=True))
        _gap, (low, high) = difference(pairs)
        covered += low <= truth <= high
    assert covered / runs >= 0.94


def graded(cli, tmp_path, rows, *options):
    (tmp_path / "run.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return cli("grade", "run.jsonl", "--json", *options)


@pytest.mark.parametrize(("name", "reply"), [("result", "<answer>4+6</answer>"), ("text", "4+6")])
def test_a_key_is_not_graded_in_place_of_a_reply_under_another_name(cli, tmp_path, name, reply):
    rows = [{"nums": [4, 6], "answer": "4*6", name: reply}]
    assert_refused(graded(cli, tmp_path, rows), f'"answer" and "{name}"')
    assert json.loads(graded(cli, tmp_path, rows, "--answer-column", name).stdout)["correct"] == 0


def test_a_row_without_its_reply_says_so(cli, tmp_path):
    run = graded(cli, tmp_path, [{"nums": [4, 6], "response": "4*6"}, {"nums": [4, 6]}])
    assert 'The row has no "response".' in run.stderr


def test_a_sample_over_its_token_limit_is_cut_off(cli, tmp_path):
    row = {"nums": [4, 6], "response": "4*6", "limit": {"type": "token", "limit": 9}}
    report = json.loads(graded(cli, tmp_path, [row, row | {"limit": 1}]).stdout)
    assert (report["correct"], report["total"], report["truncated"]) == (1, 2, 1)


def test_lm_evals_folders_name_its_models(cli, tmp_path):
    for model, reply in [("a", "4*6"), ("b", "4+6")]:
        (tmp_path / model).mkdir()
        row = {"doc_id": 0, "filter": "none", "doc": {"nums": [4, 6]}, "resps": [[reply]]}
        (tmp_path / model / "samples.jsonl").write_text(json.dumps(row))
    report = json.loads(cli("grade", "a/samples.jsonl", "b/samples.jsonl", "--json").stdout)
    assert {name: each["accuracy"] for name, each in report["by"].items()} == {"a": 1, "b": 0}
