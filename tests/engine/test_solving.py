import random
from fractions import Fraction
from itertools import combinations_with_replacement

import oracle
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import make24
from make24.engine.model.expression import steps
from make24.engine.notation.puzzles import read_puzzle
from make24.engine.notation.writing import NOTATIONS
from make24.engine.search import Budget, closest, ranked
from make24.engine.search.python_engine import PythonEngine

HANDS = list(combinations_with_replacement(range(1, 14), 4))
HARD_TEN = ([2, 3, 5, 7, 11, 13, 17, 19, 23, 29], 5999999989)


@pytest.mark.parametrize(
    "hand", ["5 5 5 1", "1 4 5 6", "6 7 -6 2", "4 4 10 10", "7 13 14 2", "2 7 6 2", "3 3 8 8"]
)
def test_famous_hands(hand):
    assert oracle.python_value(str(make24.solve(hand))) == 24


@pytest.mark.parametrize(("rules", "total"), [("classic", 1362), ("whole", 1346)])
def test_published_totals(rules, total):
    assert sum(make24.solve(hand, rules=rules) is not None for hand in HANDS) == total


def test_the_oracle_tries_every_tree():
    assert len(oracle.all_trees([2, 11, 101, 1009])) == 7680


@pytest.mark.slow
@settings(max_examples=300)
@given(oracle.puzzles())
def test_forms_are_exactly_the_oracles_trees(puzzle):
    hand, options = puzzle
    trees = oracle.all_trees(hand, options["rules"], options["ops"])
    expected = {tree for value, tree in trees if value == options["target"]}
    found = [oracle.as_tree(s) for s in make24.solutions(hand, distinct="form", **options)]
    assert set(found) == expected
    assert len(found) == len(expected)


@settings(max_examples=200)
@given(oracle.puzzles(most=5))
def test_solve_gives_the_head_of_the_ranking(puzzle):
    hand, options = puzzle
    parsed = read_puzzle(hand, **options)
    head = next(ranked(parsed, Budget(), every_form=True), None)
    assert make24.solve(hand, **options) == head


@pytest.mark.slow
@settings(max_examples=300)
@given(oracle.puzzles())
def test_every_notation_reads_back(puzzle):
    hand, options = puzzle
    for solution in make24.solutions(hand, distinct="algebra", **options):
        assert oracle.python_value(str(solution)) == options["target"]
        for name in NOTATIONS.keys() - {"rpn"}:
            text = NOTATIONS[name](solution)
            assert make24.check(text, hand, **options), text


@given(oracle.puzzles(), st.randoms(), st.sampled_from(["idea", "algebra", "form"]))
def test_card_order_never_matters(puzzle, randomness, distinct):
    hand, options = puzzle
    shuffled = randomness.sample(hand, len(hand))
    first, second = (
        list(make24.solutions(h, distinct=distinct, **options)) for h in (hand, shuffled)
    )
    assert first == second


@given(oracle.puzzles())
@example(([1, 1, 1, 0], {"target": 0, "rules": "classic", "ops": "+-"}))
def test_closest_is_the_oracles_nearest_value(puzzle):
    hand, options = puzzle
    values = oracle.values(hand, options["rules"], options["ops"])
    expected = min(values, key=lambda value: (abs(value - options["target"]), value), default=None)
    found = closest(read_puzzle(hand, **options), Budget())
    assert (found and found.value) == expected


def test_whole_steps_come_first():
    for hand in HANDS[::7]:
        plain = [
            all(step.value.denominator == 1 and step.value >= 0 for step in steps(solution))
            for solution in make24.solutions(hand, distinct="form")
        ]
        assert plain == sorted(plain, reverse=True)


def test_countdown_uses_the_fewest_tiles():
    assert str(make24.solve("25 50 75 100 3 6", 603, "countdown")) == "6*100+3"
    assert str(make24.solve("25 50 75 100 3 6", 75, "countdown")) == "75"


@pytest.mark.parametrize("rules", ["classic", "whole", "countdown"])
@pytest.mark.parametrize("size", [7, 10, 13, 30, 100])
def test_big_hands_are_solved(size, rules):
    dice = random.Random(size)
    for target in (24, 1, 952):
        hand = [dice.randint(1, 13) for _ in range(size)]
        solution = make24.solve(hand, target, rules, timeout=60)
        for name in NOTATIONS.keys() - {"rpn"}:
            assert make24.check(NOTATIONS[name](solution), hand, target, rules)


@pytest.mark.parametrize(
    ("hand", "target"),
    [
        ([1] * 100, 24),
        ([13] * 50, 24),
        ([0] * 20 + [4, 6], 24),
        (range(1, 101), 123456789),
        (range(-20, 20), -7),
        ([10**99, 10**99, 4, 6], 24),
        ([10**99 + 1] * 2 + [10**99 - 7] * 6 + [3, 8], 24),
        (range(1, 12), Fraction(22, 7)),
    ],
)
def test_unusual_hands(hand, target):
    assert make24.check(make24.solve(hand, target, timeout=60), hand, target)


def test_huge_numbers_stay_exact():
    assert make24.solve([10**50, 10**50 + 1, 24]) is not None
    assert make24.solve([10**50, 10**50 + 2, 24]) is None


def test_a_limit_raises_and_never_says_impossible():
    with pytest.raises(make24.SearchLimitError, match="time limit"):
        make24.solve(*HARD_TEN, timeout=0.05)
    with pytest.raises(make24.SearchLimitError, match="memory limit"):
        PythonEngine().first_found(read_puzzle(*HARD_TEN, "classic"), Budget(megabytes=2))


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "poker"},
        {"rules": None},
        {"ops": "^"},
        {"ops": ""},
        {"target": "x"},
        {"timeout": -1},
    ],
)
def test_bad_options_raise_value_error(options):
    with pytest.raises(ValueError):
        make24.solve([1, 2, 3, 4], **options)
