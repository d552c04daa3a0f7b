"""The rules of a room and of a duel, with no server."""

import json
from contextlib import suppress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import make24
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.play.rooms import duel
from make24.play.rooms.room import apply_event
from make24.play.rooms.state import Room
from make24.play.rooms.views import room_view
from make24.play.sets.puzzle_set import read_set

KEYS = st.sampled_from("abc")


class Racing(RuleBasedStateMachine):
    @initialize(pace=st.sampled_from(["together", "own"]))
    def make(self, pace):
        self.first = self.room = Room(read_set("hands=1+2+3+4,6+6+6+6,3+8"), 30, pace, False)
        self.now, self.log, self.earned = 1000.0, [], {}
        for key in "ab":
            self.send(do="join", key=key, name="Mei")

    def send(self, **event):
        with suppress(InputError):
            self.room = apply_event(self.room, event, self.now)
            self.log.append((self.now, json.dumps(event)))
            return True

    @rule(seconds=st.floats(0, 40))
    def wait(self, seconds):
        self.now += seconds
        self.send(do="time")

    @rule(
        key=KEYS,
        name=st.sampled_from(["Mei", "MEI", "Mei 2", " "]),
        verb=st.sampled_from(["join", "rename"]),
    )
    def name(self, key, name, verb):
        self.send(do=verb, key=key, name=name)

    @rule(verb=st.sampled_from(["pause", "resume", "lock", "unlock", "remove"]), key=KEYS)
    def control(self, verb, key):
        self.send(do=verb, key=key)

    @rule()
    def next_twice(self):
        seen = {"phase": self.room.phase, "question": self.room.question}
        self.send(do="next", **seen)
        once = self.room
        self.send(do="next", **seen)
        assert self.room == once

    @rule(key=KEYS, question=st.integers(1, 3))
    def skip(self, key, question):
        self.send(do="skip", key=key, question=question)

    @rule(key=KEYS, ahead=st.sampled_from([0, 0, 0, 1]), is_right=st.booleans())
    def answer_twice(self, key, ahead, is_right):
        before = room_view(self.room, key, self.now)
        question, verdict = before["question"] + ahead, {"correct": is_right, "reason": ""}
        event = {"key": key, "question": question, "text": str(is_right), "verdict": verdict}
        self.send(do="answer", **event)
        once = self.room
        self.send(do="answer", **event)
        assert self.room == once
        if "you" in before and (gain := once.players[key].points - before["you"]["points"]):
            assert is_right and not ahead and before["phase"] == "playing" and not before["paused"]
            assert 500 <= gain <= 1000
            assert self.earned.setdefault(key, {}).setdefault(question, gain) == gain

    @invariant()
    def the_log_gives_the_same_room(self):
        room = self.first
        for at, event in self.log:
            room = apply_event(room, json.loads(event), at)
        assert room == self.room

    @invariant()
    def points_add_up_and_names_differ(self):
        players = self.room.players
        assert all(p.points == sum(self.earned.get(key, {}).values()) for key, p in players.items())
        assert len({player.name.lower() for player in players.values()}) == len(players)

    @invariant()
    def no_hand_is_shown_early(self):
        for key, player in self.room.players.items():
            shown = room_view(self.room, key, self.now)["numbers"]
            if shown:
                assert (
                    tuple(map(int, shown))
                    == self.room.puzzle(self.room.question_of(player)).numbers
                )
            assert not (shown and self.room.phase == "lobby")


TestRacing = Racing.TestCase
TestRacing.settings = settings(max_examples=80, stateful_step_count=40)


@pytest.mark.parametrize(("seconds", "points"), [(0, 1000), (15, 750), (29.99, 500)])
def test_points_fall_with_the_clock_which_a_pause_stops(seconds, points):
    room = Room(read_set("hands=3+8"), 30, "together", False)
    right = {"question": 1, "text": "3*8", "verdict": {"correct": True}}
    for at, verb in [
        (0, "join"),
        (5, "next"),
        (5, "pause"),
        (99, "resume"),
        (99 + seconds, "answer"),
    ]:
        room = apply_event(
            room, {"do": verb, "key": "a", "name": "A"} | (right if verb == "answer" else {}), at
        )
    assert (room.players["a"].points, room.phase) == (points, "reveal")


def test_a_duel_goes_to_the_first_with_five_and_keeps_a_head_start():
    saved, view = duel.act(None, {"do": "start", "settings": {"head_start": 5}}, Budget())

    def send(**action):
        nonlocal saved, view
        saved, view = duel.act(
            json.loads(json.dumps(saved)), {"number": view["number"]} | action, Budget()
        )

    for _ in range(5):
        assert not view["is_over"]
        right = str(make24.solve(saved["hand"]))
        for side, seconds in [(0, 4), (1, 4), (0, 6)]:
            send(do="play", side=side, move=right, seconds=seconds)
        send(do="next")
    assert view["is_over"]
    assert [side["score"] for side in view["sides"]] == ["○○○○○", "●●●●●"]
