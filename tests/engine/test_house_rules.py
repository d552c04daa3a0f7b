import json
from itertools import islice

import house_oracle
import pytest
from conftest import native_only
from hypothesis import given, settings
from hypothesis import strategies as st

import make24
from make24.engine import search
from make24.engine.model.operators import WORDS
from make24.engine.notation.puzzles import read_puzzle
from make24.engine.notation.writing import NOTATIONS
from make24.engine.search.python_engine import PythonEngine

words = st.lists(st.sampled_from(list(WORDS)), unique=True, max_size=4)
hands = st.lists(st.integers(0, 9) | st.just(12), min_size=1, max_size=3)


@settings(max_examples=300)
@given(hands, words, st.booleans(), st.data())
def test_the_search_agrees_with_the_oracle_and_is_read_back(hand, allow, in_order, data):
    made = house_oracle.values(hand, allow, in_order)
    options = {"allow": allow, "in_order": in_order}
    chosen = data.draw(st.lists(st.sampled_from(sorted(made)), min_size=4, max_size=4))
    for target in [*chosen, *range(-2, 12)]:
        solution = make24.solve(hand, target, **options)
        assert (solution is not None) == (target in made), target
        for name, write in NOTATIONS.items() if solution else ():
            assert name == "rpn" or make24.check(write(solution), hand, target, **options), name


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        ("--rules train", 5878),
        ("--values 0-9 --allow join", 536),
        ("--allow power", 1416),
        ("--values 1-10 --allow power", 588),
        ("--allow factorial", 1769),
    ],
)
def test_known_totals(cli, arguments, total):
    assert json.loads(cli("census", *arguments.split(), "--json").stdout)["solvable"] == total


@pytest.mark.parametrize(
    ("hand", "rules", "targets", "missing"),
    [
        ("4444", "fours", "0-100", [73, 77, 87]),
        ("2222", "fours", "0-30", []),
        ("5555", "fours", "0-38", []),
        ("9999", "fours", "0-61", []),
        ("55555", "fours", "0-171", []),
        ("2026", "year", "1-100", []),
        ("2027", "year", "1-100", []),
    ],
)
def test_answer_keys(cli, hand, rules, targets, missing):
    report = cli("reach", hand, "--rules", rules, "--targets", targets, "--show", "--json")
    key = json.loads(report.stdout)["solutions"]
    low, high = map(int, targets.split("-"))
    assert [target for target in range(low, high + 1) if str(target) not in key] == missing
    assert all(make24.check(text, hand, target, rules) for target, text in key.items())


def test_the_year_game_keeps_its_digits_in_order_where_it_can(cli):
    key = json.loads(cli("reach", 2027, "--rules", "year", "--show", "--json").stdout)["solutions"]
    for target, text in list(key.items())[::7]:
        ordered = make24.check(text, "2027", target, "year", in_order=True)
        assert bool(ordered) == bool(make24.solve("2027", target, "year", in_order=True))


@pytest.mark.parametrize(
    ("answer", "hand", "target", "reasons"),
    [
        ("9^9^9^9", "9 9 9 9", 24, "wrong-value unknown"),
        ("(99!!)!", "9 9", 24, "wrong-value unknown"),
        ("√2×√8", "2 8", 4, "correct"),
        ("1^(9^9)", "1 9 9", 1, "correct"),
        ("√2+√8", "2 8", 4, "wrong-value"),
        (r"\sqrt{4}**3", "4 3", 8, "correct"),
        ("5²-1", "5 2 1", 24, "correct"),
        ("4/0.4", "4 4", 10, "correct"),
        ("(-8)^(1/3)", "8 1 3", -2, "forbidden-step"),
        ("07+1", "0 7 1", 8, "wrong-numbers unreadable"),
        ("no solution", "1", 24, "unknown"),
    ],
)
def test_verdicts(answer, hand, target, reasons):
    assert make24.check(answer, hand, target, "year").reason in reasons.split()


def test_only_the_allowed_words_count():
    assert make24.check("48^2", "48 2").reason == "forbidden-operator"
    assert make24.check("48^2", "48 2", allow="power").reason == "wrong-value"
    assert make24.check("4*3*2*1", "1 2 3 4", in_order=True).reason == "wrong-numbers"


def test_a_house_rule_is_used_only_where_it_is_needed():
    assert make24.solve("1 2 3 4", rules="year") == make24.solve("1 2 3 4")
    assert str(make24.solve("1 1 1 1", allow="factorial")) == "(1+1+1+1)!"


def test_idle_house_steps_make_no_new_idea():
    found = list(islice(make24.solutions("1 3 8", allow="root,factorial,negate"), 99))
    assert len(found) < 99
    assert not [s for s in map(str, found) if "1!" in s or "sqrt(1)" in s or "--" in s]


def test_not_found_states_the_bound(cli):
    result = cli("solve", "1", "1", "--allow", "power", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["status"]) == (1, "not-found")
    assert "10^15" in report["message"]
    assert "impossible" in cli("solve", "1", "1", "--allow", "join", "--json").stdout


def test_a_big_hand_ends_as_unknown():
    with pytest.raises(make24.SearchLimitError):
        make24.solve(range(11, 20), f"{10**14 + 31}/{10**14 + 67}", "year", timeout=0.2)


@native_only
def test_the_kernel_declines_what_it_does_not_know():
    from make24.engine.search.native_engine import NativeEngine

    with pytest.raises(NotImplementedError):
        NativeEngine().simplest(read_puzzle("48 2", 24, "classic", allow="power"), search.Budget())


@native_only
@given(st.lists(st.integers(-3, 30), min_size=1, max_size=4), st.integers(-50, 999), st.data())
def test_both_engines_find_the_same_nearest_value(hand, target, data):
    from make24.engine.search.native_engine import NativeEngine

    puzzle = read_puzzle(hand, target, data.draw(st.sampled_from(["classic", "countdown"])))
    nearest = [e.nearest_value(puzzle, search.Budget()) for e in (NativeEngine(), PythonEngine())]
    assert nearest[0] == nearest[1]
