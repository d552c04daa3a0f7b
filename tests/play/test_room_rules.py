"""A room's clocks, points and limits, in exact figures."""

import pytest

from make24.play.rooms.room import apply_event
from make24.play.rooms.state import ConflictError, Room
from make24.play.rooms.views import room_view
from make24.play.sets.puzzle_set import read_set


class Race:
    """Two players and two hands of 100 seconds, started at the time 1000."""

    def __init__(self, pace):
        self.room = Room(read_set("hands=1+2+3+4,6+6+6+6"), 100, pace, False)
        for key in "ab":
            self.send(900, "join", key=key, name=key)
        self.send(1000, "next")

    def send(self, now, verb, **fields):
        self.room = apply_event(self.room, {"do": verb, **fields}, now)

    def answer(self, now, key, question, text="right"):
        verdict = {"correct": text == "right", "reason": ""}
        self.send(now, "answer", key=key, question=question, text=text, verdict=verdict)
        return self.room.players[key].answers[question][-1].points


def test_at_her_own_pace_each_hand_is_timed_from_when_she_reached_it():
    race = Race("own")
    assert race.answer(1020, "a", 1) == 900
    assert race.answer(1030, "a", 2) == 950
    race.send(1050, "skip", key="b", question=1)
    assert race.answer(1090, "b", 2) == 800


def test_only_the_host_ends_a_race_at_their_own_pace():
    race = Race("own")
    for question in (1, 2):
        race.answer(1010, "a", question)
        race.send(1010, "skip", key="b", question=question)
    race.send(1020, "leave", key="b")
    race.send(1030, "join", key="c", name="c")
    assert race.answer(1040, "c", 1) == 950
    race.send(1050, "remove", key="c")
    assert race.room.phase == "playing"
    race.send(1060, "next")
    assert race.room.phase == "over"


def test_a_latecomer_has_her_own_clock_only_at_her_own_pace():
    for pace, points in (("own", 950), ("together", 700)):
        race = Race(pace)
        race.send(1050, "join", key="c", name="c")
        assert race.answer(1060, "c", 1) == points


def test_only_a_right_answer_at_her_own_pace_moves_her_on():
    race = Race("own")
    assert race.answer(1010, "a", 1, "wrong") == 0
    assert race.answer(1020, "a", 1) == 800
    assert race.room.players["a"].question == 2


def test_a_skip_that_is_sent_twice_passes_one_hand():
    race = Race("own")
    for now in (1010, 1011):
        race.send(now, "skip", key="a", question=1)
    assert race.room.players["a"].question == 2
    with pytest.raises(ConflictError, match="not open"):
        race.send(1012, "skip", key="b", question=2)


def test_nobody_skips_when_all_play_together():
    race = Race("together")
    before = race.room
    race.send(1010, "skip", key="a", question=1)
    assert race.room == before


@pytest.mark.parametrize("pace", ["own", "together"])
def test_a_pause_costs_no_points_even_if_it_is_pressed_twice(pace):
    race = Race(pace)
    race.answer(1010, "a", 1)
    race.answer(1010, "b", 1)
    if pace == "together":
        race.send(1010, "next")
    race.send(1020, "pause")
    race.send(1300, "pause")
    race.send(1520, "resume")
    assert race.answer(1530, "a", 2) == 900


def test_time_is_added_only_to_the_hand_that_is_open():
    race = Race("together")
    race.send(1010, "extend", question=2, seconds=30)
    assert race.room.deadline == 1100
    race.send(1010, "extend", question=1, seconds=30)
    assert race.room.deadline == 1130
    race.send(1130, "time")
    assert (race.room.phase, race.room.deadline) == ("reveal", None)
    race.send(1140, "next")
    race.send(1141, "extend", question=1, seconds=60)
    assert race.room.deadline == 1240


def test_a_hand_stays_open_when_the_last_player_leaves():
    race = Race("together")
    for key in "abb":
        race.send(1010, "leave", key=key)
    assert (race.room.phase, list(race.room.players)) == ("playing", ["a", "b"])


def test_one_who_solved_the_hand_and_left_is_in_the_total():
    race = Race("together")
    race.send(1005, "join", key="c", name="c")
    race.answer(1010, "a", 1)
    for key in "ac":
        race.send(1020, "leave", key=key)
    view = room_view(race.room, None, 1020)
    assert (view["solved"], view["solving"]) == (1, 2)


@pytest.mark.parametrize("pace", ["own", "together"])
@pytest.mark.parametrize(("key", "into"), ["ab", "ba"])
@pytest.mark.parametrize(("leaving", "holder", "other"), [("", "b", "a"), ("b", "a", "b")])
def test_after_a_merge_the_device_in_use_goes_on(pace, key, into, leaving, holder, other):
    race = Race(pace)
    race.answer(1010, "a", 1, "wrong")
    race.answer(1020, "b", 1)
    race.send(1030, "leave", key=leaving)
    race.send(1040, "merge", key=key, into=into)
    assert (race.room.keys, race.room.replaced) == ({holder: into}, {other})
    assert race.room.standings == [{"name": into, "points": 900, "place": 1}]


def test_a_room_takes_200_players():
    race = Race("together")
    for number in range(198):
        race.send(1010, "join", key=str(number), name=f"P{number}")
    with pytest.raises(ConflictError, match="full"):
        race.send(1010, "join", key="c", name="c")


def test_a_hand_takes_20_tries():
    race = Race("together")
    for number in range(20):
        race.answer(1010, "a", 1, str(number))
    with pytest.raises(ConflictError, match="all 20 tries"):
        race.answer(1010, "a", 1)
