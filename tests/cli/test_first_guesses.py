"""What a newcomer tries before reading anything."""

import re

import pytest
from conftest import assert_refused

import make24
from make24.cli import COMMANDS
from make24.rewards import compute_score, trl_reward


@pytest.mark.parametrize(
    "words",
    [
        "3 3 8 8",
        "3388 --all",
        "A 5 5 5 --json",
        "-6 7 6 2",
        "1,1,1,1",
        "--lang zh 1 1 1 1",
        "-- -4 -6",
    ],
)
def test_cards_alone_are_solved(cli, words):
    short, full = cli(*words.split()), cli("solve", *words.split())
    assert (short.returncode, short.stdout) == (full.returncode, full.stdout)
    assert short.stdout


@pytest.mark.parametrize("word", ["slove", "chek", "ask"])
def test_a_mistyped_command_is_still_an_error(cli, word):
    assert_refused(cli(word, 3, 3, 8, 8), word)


@pytest.mark.parametrize("rules", ["classic", "countdown", "krypto", "train"])
def test_each_dealt_line_is_a_hand(cli, rules):
    dealt = cli("deal", "--count", 3, "--seed", 1, "--rules", rules).stdout
    singly = [cli("solve", "--rules", rules, line).stdout for line in dealt.splitlines()]
    assert cli("solve", "--rules", rules, stdin=dealt).stdout.splitlines(True) == singly
    for command in ("solve", "hint", "rate", "reach"):
        assert cli(command, "--rules", rules, "--json", stdin=dealt).stdout.count("\n") == 3


def test_lines_that_are_not_all_hands(cli):
    assert cli("solve", stdin="3\n3\n8\n8\n").stdout == "8/(3-8/3) = 24\n"
    assert "one hand: 3 3 8 8" in cli("solve", stdin="3 3 8\n8\n").stderr
    assert cli("solve", stdin="3 3 8 8\r\n\r\n1 1 1 1\r\n").returncode == 1
    assert_refused(cli("solve", stdin="3 3 8 8\n1 2 x 4\n"), "Line 2")
    assert_refused(cli("solve", "2 5 10 → 20", "-t", 7), "--target")


def test_a_puzzle_brings_its_target_and_rules():
    puzzle = make24.deal(1, rules="countdown")
    solution = make24.solve(puzzle)
    assert solution.value == puzzle.target != 24
    assert next(make24.solutions(puzzle)) == solution
    assert make24.check(solution, puzzle) and make24.grade(f"Answer: {solution}", puzzle)
    assert make24.review(str(solution), puzzle)[0].solvable
    assert make24.difficulty(puzzle) and len(make24.hints(puzzle)) > 1
    assert (
        trl_reward([str(solution)], nums=[puzzle])
        == [compute_score("", str(solution), puzzle)]
        == [1]
    )
    assert make24.solve(puzzle, 101).value == 101


@pytest.mark.parametrize("cards", [(3, 3, 8, 8), ("A", "5", "5", "K"), (4, 6)])
def test_cards_as_separate_arguments_are_shown_the_right_call(cards):
    with pytest.raises(make24.InputError, match=re.escape("make24.solve([3, 3, 8, 8])")):
        make24.solve(*cards)


def test_objects_echo_briefly():
    assert repr(make24.solve("3388")) == "<Expression 8/(3-8/3)>"
    assert repr(make24.solve([24])) == "<Expression 24>"
    assert repr(make24.deal(7)) == "<Puzzle 2 8 10 5 → 24 (classic)>"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_grouped_and_has_no_noise(cli, command):
    text = cli(command, "--help").stdout
    assert "For everyone:" in text
    assert "<=" not in text and "x>=" not in text


@pytest.mark.parametrize(
    "command",
    [
        "solve",
        "solve --all --notation steps",
        "solve --json",
        "hint",
        "rate",
        "reach --show",
        "check 4*6 --hand",
    ],
)
def test_decimal_cards_are_printed_as_decimals(cli, command):
    text = cli(*command.split(), "0.5 1.5 4 3").stdout
    assert text and not re.search(r"(?<![\d.])[13]/2\b", text), text
    assert "0.5" not in cli(*command.split(), "1/2 3/2 4 3").stdout
