import csv
import re
from collections import Counter
from itertools import combinations_with_replacement, islice
from statistics import correlation

import oracle
import pytest
from conftest import assert_refused
from hypothesis import given

import make24
from make24.engine.analysis.difficulty import level_of
from make24.engine.dealing.deals import deals
from make24.engine.dealing.decks import HandSource
from make24.engine.model.presets import PRESETS
from make24.engine.notation.puzzles import read_puzzle
from make24.engine.notation.writing import step_texts
from make24.engine.search import Budget
from make24.play.round.state import Round


def ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) for value in values]


def test_the_shipped_weights_follow_players_times(shared_data):
    with (shared_data / "human-times.csv").open() as file:
        rows = list(csv.DictReader(file))
    predicted = [make24.difficulty(row["hand"]).seconds for row in rows]
    assert correlation(ranks(predicted), ranks([float(row["seconds"]) for row in rows])) > 0.95


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "count"), [("classic", 1500), ("whole", 1500), ("krypto", 300)])
def test_levels_are_fifths_of_the_deals(rules, count):
    puzzles = islice(deals(HandSource(PRESETS[rules].rules), seed=2), count)
    levels = Counter(make24.difficulty(p.numbers, p.target, rules).level for p in puzzles)
    assert [levels[level] / count for level in range(1, 6)] == pytest.approx([0.2] * 5, abs=0.07)


def test_ratings_explain_themselves():
    hard, easy = make24.difficulty("3 3 8 8"), make24.difficulty("1 2 3 4")
    assert (hard.level, easy.level, hard.calibrated) == (5, 1, True)
    assert "fraction" in hard.why
    assert "ends in 8 × 3" in make24.difficulty("1 1 1 8").why.replace("3 × 8", "8 × 3")
    assert "uncalibrated" in str(make24.difficulty("1 2 3 4", target=10))
    assert make24.difficulty("1 1 1 1") is None


@given(oracle.puzzles(most=5))
def test_any_puzzle_gets_a_rating_and_a_ladder(puzzle):
    hand, options = puzzle
    rating, hints = make24.difficulty(hand, **options), make24.hints(hand, **options)
    assert rating == make24.difficulty(hand[::-1], **options)
    if make24.solve(hand, **options) is None:
        assert (rating, hints) == (None, ["There is no solution."])
    else:
        assert rating.seconds > 0
        assert len(set(hints)) >= 4
        assert "=" not in hints[0]
        assert make24.check(hints[-1], hand, **options)


@pytest.mark.parametrize("hand", [f"{10**99} {10**99} {10**99 - 24} {10**99}", "0 0 0 0 0 24"])
def test_extreme_hands_are_rated(hand):
    assert make24.difficulty(hand).level in range(1, 6)


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("level", [1, 3, 5])
def test_a_deal_has_its_level(rules, level):
    puzzle = make24.deal(seed=1, rules=rules, level=level)
    assert make24.difficulty(puzzle.numbers, puzzle.target, rules).level == level


@pytest.mark.parametrize(
    ("hand", "technique"),
    [
        ("3 8 5 5", "cancel"),
        ("3 8 9 10", "make-one"),
        ("1 1 1 8", "factor-pair"),
        ("5 9 10 11", "adjust"),
        ("2 5 8 8", "common-factor"),
        ("1 5 5 5", "fraction"),
        ("6 6 6 6", "sum"),
        ("11 3 4 6", "sum"),
        ("3 3 3 3", "adjust"),
        ("1 1 10 13", "make-one"),
    ],
)
def test_techniques(hand, technique):
    assert make24.difficulty(hand).technique == technique


def test_every_ladder_agrees_with_itself():
    firsts = Counter()
    for hand in combinations_with_replacement(range(1, 14), 4):
        first, *rungs = make24.hints(hand)
        if rungs:
            firsts[first] += 1
            answer = Round(read_puzzle(hand, 24, "classic")).play(rungs[-1], Budget()).solution
            named = re.findall(r"Try (.*? = .*?)\.", " ".join(rungs))
            assert set(named) <= set(step_texts(answer)), hand
            assert not re.search(r"\b1 ×|[×÷] 1 |[+−] 0 |\b0 \+", named[-1]), hand
    assert max(firsts.values()) < 0.15 * firsts.total()


def test_a_rating_calls_a_step_the_last_only_if_it_is():
    assert make24.difficulty("1 3 9 9").why == "a factor pair; ends in 3 × 8"
    assert make24.hints("1 3 9 9")[-1] == "The answer: 9 ÷ 3 × (9 − 1) = 24"
    assert make24.difficulty("1 3 8").why == "a factor pair; the main step is 3 × 8"


def test_levels_are_sensible_away_from_the_calibrated_game():
    def ratings(**options):
        puzzles = [make24.deal(seed, **options) for seed in range(60)]
        return [make24.difficulty(p.numbers, p.target, p.rules) for p in puzzles]

    assert make24.difficulty("7 7 7 3", ops="+").level == 1
    assert max(Counter(rating.level for rating in ratings(values="1-100")).values()) < 25
    assert make24.difficulty("25 50 75 100 3 6", 952, "countdown").seconds < 1000


def test_commands(cli):
    assert [cli(name, "1111").returncode for name in ("rate", "hint")] == [1, 1]
    assert '"level": null' in cli("rate", "1111", "--json").stdout
    assert_refused(cli("rate", *range(7)), "6 cards")
    assert_refused(cli("deal", "--level", 5, "--cards", 2), "No deal")
    assert_refused(cli("deal", "--level", 5, "--any"), "no level")


def test_hints_speak_as_a_teacher_does():
    assert "the last step is 6 ÷ something" in make24.hints("1 3 4 6")[0]
    assert "Keep the 7 to multiply by" in make24.hints("3 3 7 7")[0]
    assert make24.hints("1 5 5 9")[0].endswith("Then multiply them.")
    assert (
        make24.hints("1 2 3 4")[0]
        == "Keep the 4 to multiply by at the end. Can you make 6 from the others?"
    )


@pytest.mark.slow
def test_the_table_of_levels_is_up_to_date():
    for hand in combinations_with_replacement(range(1, 14), 4):
        rating = make24.difficulty(hand)
        assert level_of(read_puzzle(hand, 24, "classic"), Budget()) == (rating and rating.level)
