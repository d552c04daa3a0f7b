"""The exact rules of playing a set, and of reading its result."""

import base64
import json
import zlib

import pytest

import make24
from make24.engine.model.budget import Budget
from make24.engine.notation.puzzles import read_puzzle
from make24.play.player.runs import par_of
from make24.play.round.state import Round
from make24.play.sets import playing as set_play
from make24.play.sets.attempts import Attempt, Entry, read_result, time_text
from make24.play.sets.puzzle_set import read_set

HANDS = "hands=3+3+8+8,4+6,1+1+1+1"


class Player:
    def __init__(self, link=HANDS, **opening):
        self.link, self.saved = link, None
        self.do("open", **opening)

    def do(self, verb, **action):
        turn = self.saved and self.saved["turn"]
        action = {"do": verb, "link": self.link, "turn": turn} | action
        saved, view = set_play.act(self.saved, action, Budget())
        self.saved = json.loads(json.dumps(saved))
        return view


def started(link=HANDS):
    player = Player(link)
    player.do("start", name="Mei")
    return player


def test_homework_needs_a_name_and_a_run_does_not():
    with pytest.raises(make24.InputError):
        Player().do("start", name="\u3164")
    assert Player().do("skip", name="Mei")["stage"] == "start"
    assert Player(f"{HANDS}&timed=1").do("start")["stage"] == "playing"


def test_an_action_from_a_tab_that_is_behind_does_nothing():
    player = started()
    assert player.do("skip")["current"] == 1
    assert player.do("skip", turn=1)["current"] == 1
    assert player.do("skip")["current"] == 2


def test_only_homework_goes_back_to_a_hand():
    player = started()
    assert [player.do("go", place=place)["current"] for place in (2, 3, 0)] == [2, 2, 0]
    assert started(f"{HANDS}&timed=1").do("go", place=2)["current"] == 0
    player.do("go", place=2)
    player.do("none")
    assert player.do("play", move="8/(3-8/3)")["current"] == 1
    assert player.do("skip")["current"] == 1


def test_a_set_gives_every_hint_but_the_answer_and_none_if_they_are_off():
    player, silent = started(), started(f"{HANDS}&hints=0")
    views = [player.do("hint") for _ in range(6)]
    assert [view["can_hint"] for view in views[:3]] == [True, True, False]
    assert (len(views[-1]["hints"]), silent.do("hint")["hints"]) == (3, [])


def test_a_pupil_goes_on_or_makes_way_for_the_next():
    player = started()
    assert player.do("play", move="8/(3-8/3)")["can_claim"]
    player.do("finish")
    assert player.do("resume")["won"] == [True, False, False]
    player.do("finish")
    assert (player.do("restart")["name"], player.saved["stage"]) == ("", "start")
    assert player.do("start", name="Ben")["won"] == [False] * 3


def test_a_rival_is_kept_and_another_sets_attempt_is_not():
    puzzles = read_set(f"{HANDS}&timed=1")
    rival = Attempt(puzzles, "Ben", [Entry(tenths=10) for _ in range(3)]).link
    assert "Ben" in Player(puzzles.link, rival=rival).do("open")["introduction"][0]
    player = started()
    player.link = "hands=1+2+3+4,4+6,3+8"
    assert player.do("open")["stage"] == "start"


def packed(entry, after=b""):
    content = zlib.compress(json.dumps(["hands=4+6", "Mei", [entry]]).encode()) + after
    return f"v=1&d={base64.b32encode(content).decode().rstrip('=')}"


def test_a_result_with_odd_counts_or_a_tail_is_refused():
    assert len(read_result(packed([0, 0, *["4+6"] * 41])).entries[0].moves) == 41
    odd = [[-1, 0], [0, "1"], [0, 0, *["4+6"] * 42]]
    for link in [*map(packed, odd), packed([0, 0], after=b"x")]:
        with pytest.raises(make24.InputError):
            read_result(link)


def test_times_and_par():
    assert list(map(time_text, (599, 600, 36_005))) == ["0:59.9", "1:00.0", "60:00.5"]
    hard, impossible = (read_puzzle(hand, None, "classic") for hand in ("3 3 8 8", "1 1 1 1"))
    assert par_of(hard, Budget()) == round(10 * make24.difficulty("3 3 8 8").seconds)
    assert par_of(impossible, Budget()) == 0


def test_undo_takes_back_one_step_and_countdown_says_how_far_off_a_value_is():
    state = Round(read_puzzle("25 50 3 6 2", 90, "countdown"))
    for move in ("25*3", "6*2", "75+12"):
        state = state.play(move, Budget())
    assert "87 is 3 away" in state.play("87", Budget()).message
    assert sorted(state.undo().position.values) == [12, 50, 75]
