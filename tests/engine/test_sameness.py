import csv
import re
from collections import Counter
from itertools import combinations_with_replacement

import oracle
import pytest
from hypothesis import given

import make24
from make24.engine.analysis.sameness import algebra_key, idea_key
from make24.engine.model.expression import Card, combine

HANDS = list(combinations_with_replacement(range(1, 14), 4))


def count(hand, distinct, **options):
    return len(list(make24.solutions(hand, distinct=distinct, **options)))


def build(tree):
    return combine(tree[0], build(tree[1]), build(tree[2])) if type(tree) is tuple else Card(tree)


@pytest.fixture(scope="module")
def ideas():
    return {" ".join(map(str, hand)): count(hand, "idea") for hand in HANDS}


def test_known_hands():
    assert [count("11 3 1 6", level) for level in ("form", "algebra", "idea")] == [18, 2, 2]
    assert {str(s) for s in make24.solutions("1 4 5 6")} == {"4/(1-5/6)", "6/(5/4-1)"}


def test_published_totals(ideas):
    assert sum(count(hand, "algebra") for hand in HANDS) == 4078
    assert sum(ideas.values()) == 3017
    hands_with = Counter(ideas.values())
    assert [hands_with[n] for n in range(1, 12)] == [515, 427, 216, 125, 30, 18, 17, 8, 2, 3, 1]


def test_ideas_match_the_published_table(shared_data, ideas):
    with open(shared_data / "distinct-24.csv") as table:
        assert ideas == {row["hand"]: int(row["ideas"]) for row in csv.DictReader(table)}


@pytest.mark.parametrize(("letters", "total"), [(1, 1), (2, 6), (3, 68), (4, 1170)])
def test_algebra_counts_inequivalent_expressions(letters, total):
    """OEIS A140606."""
    trees = oracle.all_trees([2, 11, 101, 1009][:letters])
    assert len({algebra_key(build(tree)) for _, tree in trees}) == total


@given(oracle.puzzles())
def test_the_order_of_terms_never_changes_an_idea(puzzle):
    hand, options = puzzle
    forms = list(make24.solutions(hand, distinct="form", **options))
    idea_of_algebra = {}
    for form in forms:
        assert idea_of_algebra.setdefault(algebra_key(form), idea_key(form)) == idea_key(form)
    assert count(hand, "algebra", **options) == len(idea_of_algebra)
    assert count(hand, "idea", **options) == len(set(idea_of_algebra.values()))


def test_what_is_dropped_from_a_core():
    product = ("*", 4, 6)
    same = [("-", ("+", product, 5), 5), ("/", ("*", product, 5), 5), ("+", product, ("*", 0, 7))]
    assert {idea_key(build(tree)) for tree in same} == {idea_key(build(product))}
    assert idea_key(build(("+", 2, 2))) != idea_key(build(("*", 2, 2)))


def test_no_bracket_can_be_left_out():
    for hand in HANDS[::11]:
        for solution in make24.solutions(hand):
            # With unrelated numbers for the cards, no coincidence of values can hide a bracket.
            primes = ["2", "11", "101", "1009"]
            text = "".join(
                primes.pop() if s.isdigit() else s for s in re.split(r"(\d+)", str(solution))
            )
            opened = []
            for end, char in enumerate(text):
                if char == "(":
                    opened.append(end)
                elif char == ")":
                    start = opened.pop()
                    bare = text[:start] + text[start + 1 : end] + text[end + 1 :]
                    assert oracle.python_value(bare) != oracle.python_value(text), solution


def test_six_cards_are_listed_lazily():
    found = make24.solutions("0 0 1 2 3 4", target=0, distinct="form", timeout=120)
    assert len({str(next(found)) for _ in range(50)}) == 50
