from fractions import Fraction

import pytest
from conftest import assert_refused
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from playing import acted, junk

import make24
from make24.engine.notation.puzzles import read_puzzle
from make24.play.round.links import link_to, read_link


@given(st.data(), junk)
def test_no_damaged_field_stops_the_game(data, value):
    saved, view = acted(*acted(None, do="open", link="cards=1+2+3+4"), do="play", move="1*2")
    part = data.draw(
        st.sampled_from(
            [
                saved,
                saved["rounds"][0],
                saved["rounds"][0]["puzzle"],
                saved["settings"],
                saved["score"],
                saved["calendar"],
            ]
        )
    )
    part[data.draw(st.sampled_from(sorted(part)))] = value
    saved, view = acted(*acted(*acted(saved, do="open"), do="hint"), do="skip")
    assert acted(saved, view, do="next")[1]["table"]


def test_a_tab_that_is_behind_cannot_act():
    saved, view = acted(None, do="open", link="cards=1+2+3+4")
    saved, _ = acted(saved, view, do="play", move=[0, "+", 1])
    _, later = acted(saved, view, do="play", move=[0, "+", 1])
    assert (len(later["table"]), "another tab" in later["notice"]) == (3, True)


def test_many_links_never_push_my_round_out():
    saved, mine = acted(None, do="open")
    for card in range(20, 40):
        saved, _ = acted(saved, do="open", link=f"cards={card}+1")
    assert acted(saved, do="next")[1]["id"] == mine["id"]


@pytest.mark.parametrize(
    "puzzle",
    [
        read_puzzle("0.5 -6 1", -3, "whole", "+*"),
        read_puzzle("1/2 4", "1/8", "train", None, "power,join", faces=10),
    ],
    ids=str,
)
def test_a_link_is_whole_or_says_that_it_is_not(puzzle):
    link = link_to(puzzle)
    for damaged in (link, link + ".", link + "）。", link.replace("&", "&amp;")):
        assert read_link(damaged) == (puzzle, "")
    for length in range(1, len(link)):
        try:
            found, note = read_link(link[:length])
        except make24.InputError:
            continue
        assert note or found == puzzle, link[:length]


def test_decks(cli):
    def dealt(**options):
        return [make24.deal(seed, **options).numbers for seed in range(40)]

    assert {card for hand in dealt(values="1-9") for card in hand} == set(range(1, 10))
    assert max(map(max, dealt(faces=10))) == max(map(max, dealt(faces=1))) == 10
    assert {sum(tile > 10 for tile in hand) for hand in dealt(rules="countdown", large=2)} == {2}
    assert all(Fraction in map(type, hand) for hand in dealt(deck="fractions"))
    assert "." in cli("deal", "--deck", "decimals").stdout
    assert make24.check("J+Q+4", "J Q 4", faces=10)
    assert cli("solve", "K", "K", "4", "--faces", 10).stdout.count("10") == 2
    assert_refused(cli("deal", "--large", 2), "Countdown")


@pytest.mark.parametrize(
    ("distance", "points"), [(0, 10), (1, 7), (5, 7), (6, 5), (10, 5), (11, 0)]
)
def test_countdown_in_the_terminal(cli, distance, points):
    options = ["--rules", "countdown", "--seed", 1, "--large", 1, "--rounds", 1]
    hand = make24.deal(1, rules="countdown", large=1, target=300).numbers
    near = make24.solve(hand, 300 + distance, "countdown")
    output = cli("play", *options, "-t", 300, stdin=f"{near}\ndeclare\n").stdout
    assert f"Score {points}," in output
    assert ("best possible" in output) == bool(distance)


class Playing(RuleBasedStateMachine):
    """Whatever a player does, a win is paid once and a reload changes nothing."""

    def __init__(self):
        super().__init__()
        self.saved, self.view = acted(None, do="open")

    def send(self, **action):
        shown, points = self.view, self.view["score"]["points"]
        self.saved, self.view = acted(self.saved, shown, **action)
        if self.view["score"]["points"] != points:
            assert (shown["outcome"], self.view["outcome"]) == ("playing", "won")
            assert self.view["score"]["points"] - points == self.view["ending"]["points"]
        return shown

    @rule(verb=st.sampled_from(["hint", "undo", "skip", "next", "none", "again", "daily", "deal"]))
    def press(self, verb):
        self.send(do=verb)

    @rule(verb=st.sampled_from(["hint", "none"]))
    def tap_twice(self, verb):
        shown = self.send(do=verb)
        if self.view["turn"] != shown["turn"]:
            assert acted(self.saved, shown, do=verb)[0]["rounds"] == self.saved["rounds"]

    @rule(first=st.integers(0, 3), sign=st.sampled_from("+-*/"), second=st.integers(0, 3))
    def move(self, first, sign, second):
        if first != second and max(first, second) < len(self.view["table"]):
            self.send(do="play", move=[first, sign, second])

    @rule()
    def solve(self):
        self.send(do="play", move=str(make24.solve(read_link(self.view["id"])[0])))

    @rule(cards=st.sampled_from(["1+2+3+4", "4+3+2+1", "1+1+1+1"]))
    def follow(self, cards):
        self.saved, self.view = acted(self.saved, do="open", link=f"cards={cards}")

    @rule(level=st.sampled_from("123"))
    def choose(self, level):
        score = self.view["score"]
        self.send(do="choose", settings={"level": level})
        assert self.view["score"] == score

    @invariant()
    def a_reload_shows_the_same(self):
        again = acted(self.saved, do="open", link=self.view["id"])[1]
        assert all(again[key] == self.view[key] for key in ("table", "score", "hints", "outcome"))


TestPlaying = Playing.TestCase
TestPlaying.settings = settings(max_examples=15, stateful_step_count=25)
