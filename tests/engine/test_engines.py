"""The kernel against the Python engine and the oracle, above all where its arithmetic is thin."""

import random
import threading
from fractions import Fraction
from functools import cache
from importlib.util import find_spec
from itertools import islice

import oracle
import pytest
from conftest import unavailable
from hypothesis import example, given, settings
from hypothesis import strategies as st

import make24
from make24.engine.analysis.solutions import SAMENESS
from make24.engine.notation.puzzles import read_puzzle, read_rules
from make24.engine.search import Budget
from make24.engine.search.graph import roots
from make24.engine.search.python_engine import PythonEngine

PRIME = 2**61 - 1
edges = st.builds(
    lambda base, offset, sign: sign * (base + offset),
    st.sampled_from([2**15, 2**20, 2**30, 2**31, 2**32, PRIME // 2, PRIME, 2**63, 2**64]),
    st.integers(-2, 2),
    st.sampled_from([1, 1, -1]),
)
tricky = oracle.cards | oracle.cards | edges | edges.map(lambda n: Fraction(1, n))
any_cards = st.sampled_from([oracle.cards, oracle.cards, st.integers(0, 3), tricky])


@pytest.fixture(scope="module")
def native():
    if not find_spec("make24.engine.search._kernel"):
        unavailable("the kernel was not built")
    from make24.engine.search.native_engine import NativeEngine

    return NativeEngine()


def puzzles(most):
    return any_cards.flatmap(lambda cards: oracle.puzzles(cards, most)).map(
        lambda drawn: read_puzzle(drawn[0], **drawn[1])
    )


def assert_solves(solution, puzzle):
    assert make24.check(solution, puzzle.numbers, puzzle.target, puzzle.rules), solution


@settings(max_examples=600)
@given(puzzle=puzzles(4) | puzzles(5))
def test_both_engines_give_the_same_simplest_solution(native, puzzle):
    assert native.simplest(puzzle, Budget()) == PythonEngine().simplest(puzzle, Budget())


@settings(max_examples=40)
@given(puzzle=puzzles(6))
def test_the_same_for_six_cards(native, puzzle):
    assert native.simplest(puzzle, Budget()) == PythonEngine().simplest(puzzle, Budget())


@settings(max_examples=200)
@given(puzzle=puzzles(4) | puzzles(5))
@example(puzzle=read_puzzle([0, Fraction(1, 2**20), 4, 2**32 + 1], 0, "classic"))
def test_both_engines_know_the_same_solutions(native, puzzle):
    @cache
    def count(node):
        return sum(count(left) * count(right) for _, left, right in node.ways) or 1

    ours, theirs = (roots(puzzle, e.tables_for(puzzle, Budget())) for e in (native, PythonEngine()))
    assert list(map(count, ours)) == list(map(count, theirs))


def listed(engine, puzzle, same, most=None):
    first = engine.find(puzzle, Budget())
    if first is None:
        return []
    others = engine.others(puzzle, Budget(), puzzle.written_tree(first), same, SAMENESS[same])
    return list(islice(others, most))


@settings(max_examples=150)
@given(puzzle=puzzles(4) | puzzles(5), every_form=st.booleans())
def test_both_engines_rank_alike(native, puzzle, every_form):
    ours, theirs = (e.ranked(puzzle, Budget(), every_form, None) for e in (native, PythonEngine()))
    assert list(islice(ours, 300)) == list(islice(theirs, 300))


@settings(max_examples=200)
@given(puzzle=puzzles(4) | puzzles(5), same=st.sampled_from(["idea", "algebra"]))
def test_both_engines_list_alike(native, puzzle, same):
    assert listed(native, puzzle, same, 300) == listed(PythonEngine(), puzzle, same, 300)


@pytest.mark.parametrize("same", ["idea", "algebra"])
@pytest.mark.parametrize(
    ("hand", "target", "rules"),
    [
        ("1 2 3 4 5", 0, "classic"),
        ("0 1 1 2 10", 2, "classic"),
        ("-1 1 2 -2 10", 1, "classic"),
        ("0.5 1.5 2 1 10", 10, "classic"),
        ("1/2 3/2 2 1 10", 10, "classic"),
        ("5 5 5 5 1", 5, "classic"),
        ("1 2 2 10 20", 20, "countdown"),
    ],
)
def test_a_list_has_the_simplest_form_of_each_class(native, hand, target, rules, same):
    puzzle, simplest = read_puzzle(hand, target, rules), {}
    for form in map(puzzle.written_tree, PythonEngine().ranked(puzzle, Budget(), True, None)):
        simplest.setdefault(SAMENESS[same](form), form)
    for engine in (native, PythonEngine()):
        assert listed(engine, puzzle, same) == list(simplest.values())[1:]


@pytest.mark.slow
@pytest.mark.parametrize("same", ["idea", "algebra"])
@pytest.mark.parametrize("hand", ["2 3 5 7 11 13 17", "0 1 1 2 2 3 12", "1 1 2 2 2 3 3 3"])
def test_both_engines_list_big_hands_alike(native, hand, same):
    puzzle = read_puzzle(hand, 24, "classic")
    first = native.find(puzzle, Budget())
    ours, theirs = (
        list(engine.others(puzzle, Budget(), first, same, SAMENESS[same]))
        for engine in (native, PythonEngine())
    )
    assert ours == theirs
    assert SAMENESS[same](first) not in map(SAMENESS[same], ours)


def test_a_list_is_lazy_and_obeys_its_limits(native):
    puzzle = read_puzzle("1 2 3 5 7 11 13 17", 24, "classic")
    first, key = native.find(puzzle, Budget()), SAMENESS["idea"]
    solutions = native.others(puzzle, Budget(megabytes=60), first, "idea", key)
    assert_solves(next(solutions), puzzle)
    with pytest.raises(make24.SearchLimitError, match="memory limit"):
        list(solutions)
    solutions = native.others(puzzle, budget := Budget(), first, "idea", key)
    next(solutions)
    budget.cancel()
    with pytest.raises(make24.SearchLimitError, match="time limit"):
        list(solutions)


def test_a_cancelled_list_stops_inside_the_kernel(native):
    budget = Budget()
    threading.Timer(0.1, budget.cancel).start()
    with pytest.raises(make24.SearchLimitError, match="time limit"):
        native.ranked(read_puzzle([*NINE, 29], 24, "classic"), budget, False, None)


@pytest.mark.slow
@settings(max_examples=1000)
@given(puzzle=puzzles(4) | puzzles(5) | puzzles(6))
def test_meeting_in_the_middle_misses_nothing(native, puzzle):
    solution = native.first_found(puzzle, Budget())
    assert (solution is None) == (native.simplest(puzzle, Budget()) is None)
    if solution:
        assert_solves(solution, puzzle)


@settings(max_examples=60)
@given(puzzle=oracle.puzzles(st.integers(-1, 4), 8).map(lambda p: read_puzzle(p[0], **p[1])))
def test_engines_agree_on_big_hands(native, puzzle):
    solution = native.first_found(puzzle, Budget())
    assert (solution is None) == (PythonEngine().first_found(puzzle, Budget()) is None)
    if solution:
        assert_solves(solution, puzzle)


@pytest.mark.parametrize(
    ("hand", "target"),
    [
        ([2**31, 2**30], 1),  # their product is 1 modulo the prime
        ([2**30, 2**30, 2, 1], 0),
        ([2**30, 2**31, 1, 5], Fraction(5, PRIME)),
        ([2**32, 2**32, 24], 24 + 2**64),
        ([PRIME - 1, 25], 24),
        ([PRIME - 1, 3, 3, 25], 24),
    ],
)
def test_a_residue_or_an_overflow_decides_nothing(native, hand, target):
    puzzle = read_puzzle(hand, target, "classic")
    for search in (native.simplest, native.first_found):
        assert bool(search(puzzle, Budget())) == (target in oracle.values(hand))


@settings(max_examples=300)
@given(
    hands=st.tuples(st.integers(1, 4), any_cards | st.just(st.integers(1, 12))).flatmap(
        lambda drawn: st.lists(st.tuples(*[drawn[1]] * drawn[0]), min_size=1, max_size=2)
    ),
    low=st.integers(-20, 30),
    width=st.sampled_from([1, 3, 12, 200]),
    rules=oracle.presets,
    ops=oracle.operator_sets,
    copies=st.sampled_from([1, 60]),
)
def test_reach_equals_the_oracle(native, hands, low, width, rules, ops, copies):
    targets = range(low, low + width)
    made = [oracle.values(hand, rules, ops) for hand in hands]
    expected = bytes(target in values for values in made for target in targets)
    hands = [read_puzzle(hand, 0, rules).numbers for hand in hands]
    arguments = targets, read_rules(rules, ops), Budget()
    assert PythonEngine().reachable(hands, *arguments) == expected
    assert native.reachable(hands * copies, *arguments) == expected * copies


@pytest.mark.parametrize("rules", ["classic", "whole", "countdown"])
@pytest.mark.parametrize("size", [5, 6])
def test_every_way_to_take_a_census_agrees(native, rules, size):
    dice, preset = random.Random(size), read_rules(rules)
    hands = [tuple(dice.randint(0 if n % 9 == 0 else 1, 9) for _ in range(size)) for n in range(60)]
    for group in (hands, [hand for hand in hands if all(hand)]):
        swept = native.reachable(group, range(600), preset, Budget(megabytes=8))
        for target in (0, 7, 24, 311, 599):
            met = native.reachable(group, range(target, target + 1), preset, Budget(megabytes=8))
            solved = [native.simplest(make24.Puzzle(h, target, preset), Budget()) for h in group]
            assert swept[target::600] == met == bytes(map(bool, solved))


NINE = [2, 3, 5, 7, 11, 13, 17, 19, 23]


@pytest.mark.parametrize("seed", range(25))
def test_any_tree_of_eight_or_nine_cards_is_found_again(native, seed):
    dice = random.Random(seed)
    hand = dice.sample(range(2, 60), 8 + (seed % 5 == 0))
    made = list(map(Fraction, hand))
    while len(made) > 1:
        dice.shuffle(made)
        made.append(oracle.OPERATIONS[dice.choice("+-**//")](made.pop(), made.pop()))
    puzzle = read_puzzle(hand, made[0], "classic")
    assert_solves(native.first_found(puzzle, Budget()), puzzle)


def test_threads_change_nothing(native):
    puzzle = read_puzzle(NINE, (23 * 19 * 17 - 2) * (13 * 11 * 7 + 3) + 5, "classic")
    solutions = {native.first_found(puzzle, Budget(threads=count)) for count in (1, 2, 5)}
    assert len(solutions) == 1
    assert_solves(solutions.pop(), puzzle)
    assert native.first_found(read_puzzle(NINE, 199999991, "classic"), Budget(threads=3)) is None


def test_the_kernel_obeys_its_limits(native):
    puzzle = read_puzzle([*NINE, 29], 5999999989, "classic")
    with pytest.raises(make24.SearchLimitError, match="time limit"):
        native.first_found(puzzle, Budget(0.05))
    with pytest.raises(make24.SearchLimitError, match="memory limit"):
        native.first_found(puzzle, Budget(megabytes=3))


def test_python_runs_on_during_a_search(native):
    puzzle = read_puzzle(NINE, 199999991, "classic")
    search = threading.Thread(target=native.first_found, args=(puzzle, Budget(threads=1)))
    search.start()
    turns = 0
    while search.is_alive():
        search.join(0.001)
        turns += 1
    assert turns > 10


def test_version_names_the_engine(cli, native):
    assert "python" in cli("--version", MAKE24_ENGINE="python").stdout
    assert "native" in cli("--version", MAKE24_ENGINE="").stdout
