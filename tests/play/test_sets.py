"""Sets, attempts and runs."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import WEEK_3, played

import make24
from make24.engine.model.errors import InputError
from make24.play.player.daily import daily_hand
from make24.play.sets.attempts import read_result
from make24.play.sets.kinds import KINDS, RUN
from make24.play.sets.puzzle_set import read_set


def test_a_link_gives_each_hand_its_target_and_the_rules():
    puzzles = read_set(WEEK_3)
    assert [(p.hand, p.target, p.rules.name) for p in puzzles.puzzles] == [
        ("1 2 3 4", 24, "whole"), ("6 6 6 6", 24, "whole"), ("2 5 10", 20, "whole"),
    ]  # fmt: skip
    assert (puzzles.title, read_set(puzzles.link)) == ("Week 3", puzzles)


def test_a_cut_set_link_is_never_read_as_another_set():
    link = read_set(WEEK_3).link
    for length in range(len(link)):
        with pytest.raises(InputError):
            read_set(link[:length])


def test_a_skipped_hand_comes_back():
    view = played(WEEK_3, "skip", "6+6+6+6", "2*5+10")
    assert (view["current"], view["won"]) == (0, [False, True, True])


def test_a_run_adds_seconds_for_hints_and_skips():
    view = played("hands=1+2+3+4,6+6+6+6&timed=1", "hint", "1*2*3*4", "skip")
    assert [row["seconds"] for row in view["rows"]] == [15, 35]
    assert view["headline"] == "0:50.0"
    assert [p.hand for p in read_set(view["retry"]).puzzles] == ["6 6 6 6"]


@given(st.data())
def test_any_change_to_a_result_link_is_noticed_or_changes_nothing(data):
    link = played(WEEK_3, [0, "*", 1], "finish")["result"]
    place = data.draw(st.integers(len("v=1&d="), len(link) - 1))
    letter = data.draw(st.sampled_from("ABQZ27").filter(lambda new: new != link[place]))
    assert read_result(link).name == "Mei"
    with pytest.raises(InputError, match="cut short"):
        read_result(link[:place])
    try:  # Deflate has more than one way to write the same text.
        assert read_result(link[:place] + letter + link[place + 1 :]).link == link
    except InputError as error:
        assert "cut short" in str(error)


@pytest.mark.slow
def test_no_daily_hand_comes_twice_in_a_year():
    days = [date(2027, 6, 1) + timedelta(n) for n in range(366)]
    hands = {tuple(sorted(daily_hand(day).numbers)) for day in days}
    assert len(hands) == 366
    assert all(map(make24.solve, hands))


def test_a_new_kind_of_run_needs_only_its_row(monkeypatch):
    monkeypatch.setitem(KINDS, "strict", RUN._replace(code="strict", skip_seconds=100))
    view = played("hands=4+6,3+8&timed=strict", "skip", "3*8")
    assert [row["seconds"] for row in view["rows"]] == [105, 5]
    assert "timed=strict" in view["link"]
