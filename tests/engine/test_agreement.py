"""Under any rules at all, the solver, the checker, the grader and the round agree."""

import random
import signal
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

import oracle
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import make24
from make24 import SearchLimitError
from make24.engine import search
from make24.engine.model.expression import steps
from make24.engine.model.numbers import height
from make24.engine.model.operators import OPERATORS, WORDS
from make24.engine.model.position import Position
from make24.engine.model.presets import PRESETS
from make24.engine.notation.puzzles import read_puzzle
from make24.engine.notation.writing import NOTATIONS
from make24.play.round.state import Round

flags = st.booleans()
operators = st.lists(st.sampled_from("+-*/"), min_size=1, unique=True).map("".join)
names = st.sampled_from(["mine", "classic", "countdown"])
any_rules = st.builds(make24.Rules, names, st.just("+-*/") | operators, flags, flags, flags, flags)


def written(tree):
    if type(tree) is not tuple:
        return f"({tree})"
    return f"({written(tree[1])}{tree[0]}{written(tree[2])})"


@settings(max_examples=250)
@given(st.lists(st.integers(-3, 6), min_size=1, max_size=3), any_rules, st.data())
def test_all_accept_exactly_the_oracles_solutions(hand, rules, data):
    every = oracle.all_trees(hand, make24.Rules("any", use_all=False))
    target = data.draw(st.sampled_from(sorted({value for value, _ in every})))
    legal = {t for value, t in oracle.all_trees(hand, rules, rules.operators) if value == target}
    solution = make24.solve(hand, target, rules)
    assert oracle.as_tree(solution) in legal if solution else not legal
    assert bool(make24.check("no solution", hand, target, rules)) == (not legal)
    start = Round(read_puzzle(hand, target, rules))
    for tree in [tree for value, tree in every if value == target]:
        text = written(tree)
        verdict = make24.check(text, hand, target, rules)
        assert bool(verdict) == (tree in legal), text
        assert make24.grade(f"<answer>{text}</answer>", hand, target, rules) == verdict
        assert (start.play(text, search.Budget()).outcome == "won") == (tree in legal), text


@settings(max_examples=250)
@given(oracle.puzzles(), any_rules)
def test_a_solution_can_be_tapped(puzzle, rules):
    state = Round(read_puzzle(puzzle[0], puzzle[1]["target"], rules))
    if solution := search.find(state.puzzle, search.Budget()):
        for step in steps(solution):
            table = list(state.table)
            left = table.index(step.left)
            table[left] = None
            state = state.play((left, step.operator, table.index(step.right)), search.Budget())
        if not state.history:
            state = state.play((state.table.index(solution),), search.Budget())
        assert (state.outcome, state.mistakes) == ("won", 0)


def test_rules_of_ones_own_can_be_dealt():
    rules = make24.Rules("x", negatives=False)
    assert make24.check("1-5", [1, 5], -4, rules).reason == "forbidden-step"
    assert make24.solve(make24.deal(1, rules=rules, level=2).numbers, rules=rules)
    with pytest.raises(make24.InputError):
        make24.solve([48, 2], rules=make24.Rules("x", "^"))


@contextmanager
def failing_after(seconds, message):
    """Counts the processor's time, so a busy machine does not fail the test."""
    previous = signal.signal(signal.SIGPROF, lambda *_: pytest.fail(message))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)


needs_a_timer = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")


@needs_a_timer
def test_a_search_with_no_limit_is_caught():
    puzzle = read_puzzle("2 3 5 7 11 13 17 19 23 29", 5999999989, "")
    with pytest.raises(pytest.fail.Exception, match="ran away"), failing_after(0.05, "ran away"):
        search.find(puzzle, search.Budget())


@pytest.mark.slow
@needs_a_timer
@pytest.mark.parametrize("seed", range(120))
def test_no_search_outlives_its_limit(seed):
    dice = random.Random(seed)
    ops = dice.choice(["+-*/", "".join(dice.sample("+-*/", dice.randint(1, 3)))])
    rules = make24.Rules("x", ops, *(dice.random() < 0.5 for _ in range(4)))
    if seed % 3 == 0:
        rules = replace(rules, allow=dice.sample(list(WORDS), 3), in_order=dice.random() < 0.3)
    low, high = dice.choice([(1, 13), (0, 2), (-50, 50), (10**30, 10**31)])
    hand = [dice.randint(low, high) for _ in range(dice.choice([6, 7, 9, 13, 24, 52, 100]))]
    puzzle = read_puzzle(hand, dice.choice([0, 0, -1, 1, 24, "1/7", 10**9 + 7, 10**60]), rules)
    searches = [
        lambda budget: search.find(puzzle, budget),
        lambda budget: search.closest(puzzle, budget),
        lambda budget: search.reachable([puzzle.numbers], range(-5, 500), puzzle.rules, budget),
        lambda budget: list(islice(search.ranked(puzzle, budget, every_form=False), 50)),
    ]
    for run in searches:
        # This is no speed test: the margin is 500 times the limit.
        with failing_after(15, f"{puzzle} under {rules!r} ran away"), suppress(SearchLimitError):
            run(search.Budget(0.03))


house_rules = st.lists(st.sampled_from(list(WORDS)), unique=True, max_size=3).map(tuple)
every_kind_of_rules = st.builds(
    replace,
    st.sampled_from([preset.rules for preset in PRESETS.values()]) | any_rules,
    allow=house_rules,
    in_order=st.sampled_from([False, False, True]),
) | st.sampled_from([preset.rules for preset in PRESETS.values()])
odd_cards = st.integers(-5, 9) | st.integers(1, 4) | st.sampled_from(["1/2", "-1/3", "0.5", "12"])


@st.composite
def played_puzzles(draw, sizes):
    """A puzzle whose target comes from legal moves, and so can be made."""
    hand = [str(draw(odd_cards)) for _ in range(draw(sizes))]
    position = Position.dealt(read_puzzle(hand, 0, draw(every_kind_of_rules)))
    rules = position.puzzle.rules
    for _ in range(3 * len(hand)):
        symbol = draw(st.sampled_from(rules.symbols))
        arity = OPERATORS[symbol].arity
        if arity <= len(position.trees):
            first = draw(st.integers(0, len(position.trees) - arity))
            after = position.play(symbol, *range(first, first + arity))
            if isinstance(after, Position) and height(after.latest.value) < 10**4:
                position = after
    assume(len(position.trees) == 1)
    return read_puzzle(hand, position.values[0], rules)


def assert_read_back(solution, puzzle):
    for name, write in NOTATIONS.items():
        text = write(solution)
        assert name == "rpn" or make24.check(text, puzzle), (text, puzzle.rules)


@settings(max_examples=600)
@given(played_puzzles(st.integers(1, 4)))
def test_each_solution_is_accepted_in_each_notation(puzzle):
    assert_read_back(make24.solve(puzzle), puzzle)
    with suppress(make24.SearchLimitError):
        for solution in islice(make24.solutions(puzzle, timeout=0.2, distinct="form"), 6):
            assert_read_back(solution, puzzle)


@pytest.mark.slow
@settings(max_examples=60)
@given(played_puzzles(st.integers(7, 8)))
def test_so_is_that_of_a_big_hand(puzzle):
    with suppress(make24.SearchLimitError):
        assert_read_back(make24.solve(puzzle, timeout=0.3), puzzle)


@pytest.mark.parametrize(
    ("hand", "target", "options"),
    [
        ("2 2 2 2 2 2 2", 65536, {"allow": "power"}),
        ("-5 1 5", 26, {"rules": "whole", "allow": "negate"}),
        ("1 1 1 1 1 1 1", 5040, {"allow": "factorial"}),
    ],
)
def test_solutions_that_need_a_house_rule(hand, target, options):
    puzzle = read_puzzle(hand, target, options.get("rules", ""), allow=options["allow"])
    assert_read_back(make24.solve(puzzle), puzzle)
