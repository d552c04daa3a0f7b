import json
import os
import signal
import subprocess
import sys

import pytest
from conftest import ENVIRONMENT, MAKE24, assert_refused

import make24

HARD = ["2", "3", "5", "7", "11", "13", "17", "19", "23", "29", "-t", "5999999989"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


def test_solve_as_json(cli):
    report = json.loads(cli("solve", "3", "3", "8", "8", "--json").stdout)
    assert (report["numbers"], report["target"], report["status"]) == (list("3388"), "24", "solved")
    assert report["solutions"] == [
        {
            "expression": "8/(3-8/3)",
            "rpn": "8 3 8 3 / - /",
            "steps": ["8 / 3 = 8/3", "3 - (8/3) = 1/3", "8 / (1/3) = 24"],
        }
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [
        (["solve", "-6", "7", "6", "2"], 0, "= 24"),
        (["solve", "-t", "-3", "-1/2", "6"], 0, "= -3"),
        (["solve", "1", "1", "1", "1"], 1, "no solution"),
        (["solve", "1111", "--closest"], 1, "= 4"),
        (["solve", "1 2 3", "--rules", "countdown", "-t", "100"], 1, "= 9"),
        (["solve", "3388", "--ops", "+-x"], 1, "no solution"),
        (["solve", *HARD, "--timeout", "0.1"], 3, "Unknown"),
        (["solve", *HARD, "--memory", "5"], 3, "memory limit"),
        (["check", "-1+5*5*1", "--hand", "1 1 5 5"], 0, "Correct"),
        (["check", "-A+5*5*A", "--hand", "1 1 5 5"], 0, "Correct"),
        (["check", "", "--hand", "-1 1 5 5"], 1, "no calculation"),
        (
            ["check", "none", "--hand", " ".join(HARD[:10]), *HARD[10:], "--timeout", "0"],
            3,
            "Unknown",
        ),
        ([], 0, "solve"),
    ],
)
def test_exit_status(cli, arguments, status, text):
    result = cli(*arguments)
    assert result.returncode == status
    assert text in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "3", "banana"], "banana"),
        (["solve"], "empty"),
        (["solve", "3388", "--targte", "5"], "--targte"),
        (["solve", "3388", "--target"], "requires"),
        (["solve", "3388", "--timeout", "nan"], "time limit"),
        (["solve", "3388", "--limit", "0"], "--limit"),
        (["solve", "1 " * 101], "100 cards"),
        (["solve", "1 " * 11, "--all"], "10 cards"),
        (["check", "1+1", "--hand", "1/0"], "zero"),
        (["check", "8/(3-8/3)", "--hand", "3", "3", "8", "8"], "quotes"),
        (["deal", "--cards", "99"], "52"),
        (["slove"], "slove"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    assert_refused(cli(*arguments), cause)


@pytest.mark.parametrize(("limit", "is_complete"), [(17, False), (18, True), (19, True)])
def test_a_list_is_complete_only_if_its_limit_left_none_out(cli, limit, is_complete):
    result = cli("solve", "11 3 1 6", "--distinct", "form", "--limit", limit, "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, len(report["solutions"])) == (0, min(limit, 18))
    assert report["complete"] == is_complete


def test_all_with_a_limit(cli):
    lines = cli("solve", "11 3 1 6", "--all", "--distinct", "form").stdout.splitlines()
    assert len(lines) == 18
    assert (
        cli("solve", "11 3 1 6", "--distinct", "form", "--limit", 5).stdout.splitlines()
        == lines[:5]
    )


def test_a_dealt_hand_can_be_piped_to_solve(cli):
    hand = cli("deal", "--seed", 7).stdout
    assert hand == make24.deal(seed=7).hand + "\n"
    assert cli("solve", stdin=hand).returncode == 0


@posix_only
def test_solve_asks_at_a_terminal():
    import pty

    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"3 3 8 8\n")
    result = subprocess.run(
        [*MAKE24, "solve"], stdin=terminal, capture_output=True, text=True, env=ENVIRONMENT
    )
    assert (result.stderr, result.stdout) == ("Your cards: ", "8/(3-8/3) = 24\n")


@posix_only
def test_ctrl_c_stops_a_search_cleanly():
    # The program prints a line once the search itself has had some of the processor's time.
    script = """
import signal, make24.cli
from make24.engine import search

def find(*arguments, find=search.find):
    signal.setitimer(signal.ITIMER_PROF, 0.2)
    return find(*arguments)

search.find = find
signal.signal(signal.SIGPROF, lambda *_: print(flush=True))
signal.signal(signal.SIGINT, signal.default_int_handler)
make24.cli.main()
"""
    command = [sys.executable, "-c", script, "solve", *HARD]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate()
    assert (process.returncode, output, errors.strip()) == (130, "", "")


def test_a_one_card_hand_says_how_it_was_read(cli):
    for command in ("solve", "hint", "rate", "reach"):
        assert "read as one card" in cli(command, "101044").stderr


def test_deal_has_a_time_limit(cli):
    assert cli("deal", "--rules", "countdown", "--level", 5, "--timeout", 0).returncode == 3


@posix_only
def test_a_closed_output_is_not_impossible():
    command = [*MAKE24, "deal", "--count", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_code_page_without_our_signs_gets_plain_ones():
    command = [*MAKE24, "solve", "3388", "--notation", "unicode"]
    printed = subprocess.check_output(command, env=ENVIRONMENT | {"PYTHONIOENCODING": "cp1252"})
    assert printed.decode("cp1252").strip() == "8 ÷ (3 - 8 ÷ 3) = 24"


@pytest.mark.parametrize("command", ["reach", "solve --closest -t 9999", "solve 2 3 5"])
def test_every_search_takes_faces(cli, command):
    by_letter = cli(*command.split(), "J", "Q", "K", "3", "--faces", 10)
    assert by_letter.stdout == cli(*command.split(), 10, 10, 10, 3).stdout != ""
