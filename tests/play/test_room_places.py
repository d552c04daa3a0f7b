"""Pupils come and go on three devices, in any order, and the host decides at random."""

from contextlib import suppress
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from make24.engine.model.errors import InputError
from make24.play.rooms.entering import Arrival, claim_event, join_event, merge_claim_event
from make24.play.rooms.requests import check_request
from make24.play.rooms.room import apply_event
from make24.play.rooms.state import Room
from make24.play.rooms.views import room_view
from make24.play.sets.puzzle_set import read_set

NAMES, DEVICES, ANY = st.sampled_from(["Mei", "Bo"]), st.sampled_from("xyz"), st.integers(0, 5)


def one_of(items, number):
    return list(items)[number % len(items)] if items else ""


class ComingAndGoing(RuleBasedStateMachine):
    @initialize(pace=st.sampled_from(["together", "own"]))
    def make(self, pace):
        self.room = Room(read_set("hands=4+6,3+8,2+12"), 30, pace, False)
        self.tokens = map(str, count())
        self.join("Mei", "x")
        self.send({"do": "next"})

    def send(self, event):
        with suppress(InputError):
            check_request(self.room, event)
            self.room = apply_event(self.room, event, 0)

    def without_the_host(self, make_event):
        before = self.room
        with suppress(InputError):
            self.send(make_event())
        for key, player in before.players.items():
            after = self.room.players[key]
            assert (after.device, after.answers) == (player.device, player.answers)

    @rule(name=NAMES, device=DEVICES)
    def join(self, name, device):
        arrival = Arrival(next(self.tokens), name, device)
        self.without_the_host(lambda: join_event(self.room, arrival))

    @rule(name=NAMES, device=DEVICES, number=ANY)
    def claim(self, name, device, number):
        key = one_of(["", *self.room.players, *self.room.departed, *self.room.barred], number)
        arrival = Arrival(next(self.tokens), name, device)
        self.without_the_host(lambda: claim_event(self.room, arrival, key))

    @rule(number=ANY)
    def ask_to_merge(self, number):
        if key := one_of(self.room.players, number):
            self.without_the_host(lambda: merge_claim_event(self.room, key))

    @rule(verb=st.sampled_from(["leave", "remove", "restore", "merge"]), number=ANY)
    def act_on_a_player(self, verb, number):
        self.send({"do": verb, "key": one_of([*self.room.players, *self.room.barred], number)})

    @rule(first=ANY, second=ANY)
    def merge_any_two(self, first, second):
        key, into = (one_of(self.room.players, number) for number in (first, second))
        self.send({"do": "merge", "key": key, "into": into})

    @rule(number=ANY, name=NAMES)
    def rename(self, number, name):
        self.send({"do": "rename", "key": one_of(self.room.players, number), "name": name})

    @rule(verb=st.sampled_from(["admit", "refuse"]), number=ANY)
    def decide(self, verb, number):
        numbers = [claim.number for claim in self.room.claims.values()]
        self.send({"do": verb, "claim": one_of(numbers, number)})

    @rule(number=ANY)
    def solve(self, number):
        if key := one_of(self.room.players, number):
            question = self.room.question_of(self.room.players[key])
            answer = {"key": key, "question": question, "text": "", "verdict": {"correct": True}}
            self.send({"do": "answer"} | answer)

    @invariant()
    def each_place_has_its_own_name_and_token_and_a_hand_counts_once(self):
        room = self.room
        assert len({each.name for each in room.players.values()}) == len(room.players)
        assert len(room.keys) == len(room.players) and not room.replaced & room.keys.keys()
        for key in room.players:
            you = room_view(room, key, 0)["you"]
            assert you["points"] == 1000 * you["solved"]


TestComingAndGoing = ComingAndGoing.TestCase
TestComingAndGoing.settings = settings(max_examples=100, stateful_step_count=40)
