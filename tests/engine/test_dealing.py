from collections import Counter
from itertools import islice

import pytest

import make24
from make24.engine.dealing.deals import deals
from make24.engine.dealing.decks import HandSource
from make24.engine.dealing.filters import HandFilter
from make24.engine.model.presets import PRESETS


def test_decks_have_their_real_sizes():
    assert {name: len(preset.deck.cards) for name, preset in PRESETS.items()} == {
        "classic": 52, "whole": 52, "countdown": 24, "krypto": 56,
        "fours": 4, "year": 4, "train": 100, "ten": 100,
    }  # fmt: skip


@pytest.mark.parametrize("rules", PRESETS)
def test_deals_are_solvable_and_come_from_the_deck(rules):
    deck = PRESETS[rules].deck
    for puzzle in islice(deals(HandSource(PRESETS[rules].rules), seed=1), 20):
        drawn = puzzle.numbers if deck.targets else (*puzzle.numbers, puzzle.target)
        assert Counter(drawn) <= Counter(deck.cards)
        assert len(puzzle.numbers) == deck.hand_size
        assert make24.solve(puzzle.numbers, puzzle.target, puzzle.rules)


def test_any_deal_is_solvable_at_the_published_rate():
    puzzles = islice(deals(HandSource(PRESETS["classic"].rules), HandFilter(None), seed=1), 3000)
    solvable = sum(make24.solve(puzzle.numbers) is not None for puzzle in puzzles)
    assert solvable / 3000 == pytest.approx(0.8046, abs=0.025)


def test_a_seed_keeps_its_deal():
    assert make24.deal(seed=7).numbers == make24.deal(seed="7").numbers == (2, 8, 10, 5)


@pytest.mark.parametrize("options", [{"target": 99991}, {"cards": 53}, {"cards": 0}, {"cards": 1}])
def test_a_deal_that_cannot_be_made_is_an_error(options):
    with pytest.raises(make24.InputError):
        make24.deal(**options)
