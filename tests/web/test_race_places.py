"""A place in a race is the pupil's own, whichever device she is on."""

import asyncio
import time
from contextlib import closing
from unittest.mock import AsyncMock
from urllib.parse import quote

import pytest
from conftest import serving
from racing import Race
from teachers import Browser

from make24.play.sets.puzzle_set import read_set
from make24.web.server.data_folder import DataFolder
from make24.web.server.live_rooms import Rooms
from make24.web.server.room_store import RoomStore, StoredRoom

TABLET, PHONE, LAPTOP = (name * 4 for name in ("tablet", "phone", "laptop"))


class Places(Race):
    """Three hands at their own pace, and 500 points for each right answer."""

    def __init__(self, address, **body):
        usual = {"hands": ["4 6", "3 8", "2 12"], "pace": "own", "seconds": 0.0001}
        super().__init__(address, names=[], **usual | body)

    def offered(self, name, device):
        return self.post("namesakes", name=name, device=device).json()["namesakes"]

    def enter(self, name, device):
        return self.post("claims", name=name, device=device).json()["token"]

    def claim(self, name, device):
        [place] = self.offered(name, device)
        return self.post("claims", name=name, device=device, key=place["key"]).json()["token"]

    def solve(self, token, question, text):
        return self.post("answers", token, question=question, answer=text)

    def control(self, verb, name=None, **more):
        view = self.get(self.host).json()
        keys = {row["name"]: row["key"] for row in view["players"] + view["removed"]}
        return self.post("controls", self.host, do=verb, key=keys[name] if name else "", **more)

    def points(self):
        return {row["name"]: row["points"] for row in self.get(self.host).json()["standings"]}

    def you(self, token):
        view = self.get(token).json()
        return view["you"]["name"], view["you"]["points"], view["question"]


def with_priya(address, **body):
    race = Places(address, **body)
    priya = race.enter("Priya", TABLET)
    race.next()
    race.solve(priya, 1, "4*6")
    return race, priya


def test_a_claim_shows_and_does_nothing_until_the_host_agrees(server):
    race, old = with_priya(server)
    prank, new = race.claim("Priya", LAPTOP), race.claim(" ＰＲＩＹＡ", PHONE)
    assert race.get(new).json() == {"claim": {"number": 2, "name": "Priya", "is_new": False}}
    for reply in (
        race.solve(new, 2, "3*8"),
        race.get(new, "/missed"),
        race.get(new, "/results"),
        race.post("controls", new, do="admit", claim=2),
    ):
        assert reply.status_code == 401
    assert race.post("controls", old, do="admit", claim=2).status_code == 403
    assert race.you(old) == ("Priya", 500, 2)
    with closing(race.views(old)) as old_views, closing(race.views(new)) as new_views:
        next(old_views), next(new_views)
        assert race.control("admit", claim=2).json()["claims"] == []
        assert next(new_views)["you"]["points"] == 500
        assert list(old_views) == []
    race.control("admit", claim=1)
    assert [race.solve(token, 2, "3*8").status_code for token in (old, prank)] == [410, 401]
    assert race.offered("Priya", TABLET)[0]["is_here"] is False
    race.solve(new, 2, "3*8")
    assert race.points() == {"Priya": 1000}


def test_a_claim_ends_when_it_is_refused_withdrawn_or_made_again(server):
    race, priya = with_priya(server)
    tokens = [race.claim("Priya", device) for device in (PHONE, PHONE, LAPTOP)]
    assert [each["number"] for each in race.get(race.host).json()["claims"]] == [2, 3]
    race.control("refuse", claim=2)
    race.post("leave", tokens[2])
    assert [race.get(token).status_code for token in (*tokens, priya)] == [401, 401, 401, 200]


def test_a_token_that_lost_its_place_cannot_join_its_way_back(server):
    race, body = Places(server), {"name": "Priya", "secret": "s" * 16, "device": TABLET}
    race.post("players", **body)
    race.next()
    race.claim("Priya", PHONE)
    race.control("admit", claim=1)
    assert race.post("players", **body).json()["reason"] == "moved"


@pytest.mark.parametrize("has_answered", [True, False])
def test_to_leave_and_join_on_one_device_is_the_same_player_even_if_locked(server, has_answered):
    race = Places(server)
    token = race.enter("Priya", TABLET)
    race.next()
    if has_answered:
        race.solve(token, 1, "4*6")
    else:
        race.post("moves", token, question=1, do="skip")
    race.post("leave", token)
    race.control("lock")
    for body in ({"name": "Priya", "device": PHONE}, {"name": "Bo", "device": TABLET}):
        assert race.post("players", **body).json()["reason"] == "locked"
    again = race.post("players", name="priya", device=TABLET).json()["token"]
    assert race.you(again) == ("Priya", 500 * has_answered, 2)
    assert [row["has_left"] for row in race.get(race.host).json()["players"]] == [False]
    assert race.get(token).status_code == 410


def test_two_pupils_of_one_name_stay_two(server):
    race, priya = with_priya(server)
    race.post("leave", priya)
    assert race.you(race.enter("Priya", TABLET)) == ("Priya 2", 0, 1)
    assert [each["name"] for each in race.offered("Priya", PHONE)] == ["Priya", "Priya 2"]


def test_the_host_makes_one_player_of_two_and_a_hand_counts_once(server):
    race, old = with_priya(server)
    new = race.post("players", name="Priya").json()["token"]
    race.solve(new, 1, "6*4")
    race.solve(new, 2, "3*8")
    race.control("merge", "Priya 2")
    assert (race.points(), race.you(new)) == ({"Priya": 1000}, ("Priya", 1000, 3))
    assert race.get(old).status_code == 410


def test_a_removal_does_not_fall_on_the_next_pupil_and_is_undone_for_one(server):
    race, priya = with_priya(server)
    race.post("leave", priya)
    rude = race.enter("Rude", TABLET)
    race.solve(rude, 1, "4*6")
    race.enter("Loud", PHONE)
    race.control("remove", "Rude")
    race.control("remove", "Loud")
    assert "removed you" not in race.post("players", name="Bo", device=TABLET).text
    assert "claim" in race.get(race.claim("Priya", TABLET)).json()
    bo = race.enter("Bo", TABLET)
    race.control("admit", claim=race.get(bo).json()["claim"]["number"])
    assert race.you(bo) == ("Bo", 0, 1)
    again = race.enter("rude", TABLET)
    assert "claim" in race.get(again).json()
    race.control("restore", "Rude")
    assert race.you(again) == ("Rude", 500, 2)
    assert race.post("players", name="Loud", device=PHONE).json()["reason"] == "removed"


@pytest.mark.parametrize("is_locked", [False, True])
@pytest.mark.parametrize("device", [TABLET, PHONE])
def test_a_pupil_whose_name_was_misused_asks_and_starts_afresh(server, device, is_locked):
    race, _impostor = with_priya(server)
    race.control("remove", "Priya")
    race.control("lock" if is_locked else "unlock")
    real = race.enter("Priya", device)
    assert race.get(real).json()["claim"]["cause"] == "removed"
    race.control("admit", claim=1)
    assert race.you(real) == ("Priya", 0, 1)


def test_in_a_locked_room_only_the_next_pupil_on_a_device_may_ask(server):
    race, priya = with_priya(server)
    race.post("leave", priya)
    race.control("lock")
    assert race.post("claims", name="Bo", device=PHONE).json()["reason"] == "locked"
    bo = race.enter("Bo", TABLET)
    assert race.get(bo).json()["claim"]["cause"] == "locked"
    race.control("admit", claim=1)
    assert race.you(bo) == ("Bo", 0, 1)
    race.control("remove", "Bo")
    assert race.get(race.claim("Priya", TABLET)).json()["claim"]["cause"] == "here"


@pytest.mark.parametrize(
    ("typed", "device", "offered"),
    [("ann", TABLET, ["Ann Lee"]), ("Ann Lea", TABLET, ["Ann Lee"]), ("Bo", TABLET, []),
     ("lee ann", PHONE, ["Ann Lee"]), ("Ann Lea", PHONE, []), ("小明", PHONE, ["王小明"])],
)  # fmt: skip
def test_a_name_that_may_be_an_earlier_pupils_is_asked_about(server, typed, device, offered):
    race = Places(server)
    race.enter("王小明", LAPTOP)
    ann = race.enter("Ann Lee", TABLET)
    race.next()
    race.post("leave", ann)
    found = [(each["name"], each["has_name"]) for each in race.offered(typed, device)]
    assert found == [(name, False) for name in offered]
    assert race.post("players", name=typed, device=device).json()["name"] == typed


@pytest.mark.parametrize("pace", ["own", "together"])
def test_a_pupil_with_no_answer_keeps_her_row_when_she_hands_the_tablet_on(server, pace):
    teacher = Browser(server).with_class("Mei Lin\nBo")
    link = teacher.link.replace("&rules", f"&inbox={teacher.inbox}&rules")
    race = Places(server, hands=None, set=link, pace=pace, seconds=600)
    mei = race.enter("Mei Lin", TABLET)
    race.next()
    race.post("leave", mei)
    while race.next()["phase"] != "over":
        pass
    assert (race.points(), teacher.scores(teacher.key)["Mei Lin"]) == ({"Mei Lin": 0}, ["0 / 2"])


def test_the_class_book_gets_the_marks_from_both_devices(server):
    teacher = Browser(server)
    teacher.with_class("Priya\nBo")
    link = teacher.link.replace("&rules", f"&inbox={teacher.inbox}&rules")
    race = Places(server, hands=None, set=link)
    old = race.enter("Priya", TABLET)
    race.next()
    race.solve(old, 1, "1*2*3*4")
    new = race.claim("Priya", PHONE)
    race.control("admit", claim=1)
    race.solve(new, 2, "6+6+6+6")
    assert race.get(race.host).json()["phase"] == "playing"
    race.next()
    assert teacher.scores(teacher.key)["Priya"] == ["2 / 2"]


@pytest.mark.slow
def test_places_and_claims_outlive_the_server(tmp_path):
    with serving(data=tmp_path) as address:
        race, old = with_priya(address)
        new = race.claim("Priya", PHONE)
        race.control("admit", claim=1)
        waiting = race.claim("Priya", LAPTOP)
    with serving(data=tmp_path) as address:
        race.connect(address)
        assert (race.get(old).status_code, race.you(new)) == (410, ("Priya", 500, 2))
        assert race.get(waiting).json()["claim"]["number"] == 2


def test_a_code_as_people_type_it(server):
    race = Race(server, names=[])
    start, end = race.code[:2], race.code[2:]
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in race.code.lower())
    for typed in (f" {start} {end}", f"{start}-{end}.", f"{start}\u200b{end}", f"{wide}\u3000。"):
        reply = race.client.post(f"api/rooms/{quote(typed)}/players", json={"name": "A"})
        assert reply.json()["code"] == race.code


def test_added_time_is_news_to_a_player(server):
    race = Race(server, seconds=600)
    race.next()
    with closing(race.views(race.players[0])) as views:
        next(views)
        race.post("controls", race.host, do="extend", seconds=600)
        assert next(views)["seconds_left"] > 600


def test_a_room_of_version_1_ended_by_itself_but_does_so_no_more(tmp_path):
    settings = {
        "set": read_set("hands=4+6").link,
        "seconds": 60,
        "pace": "own",
        "has_decoys": False,
    }
    verdict = {"correct": True, "reason": "correct"}
    events = [
        {"do": "join", "key": "gone", "name": "Mei", "device": "d"},
        {"do": "leave", "key": "gone"},
        {"do": "join", "key": "idle", "name": "Mei", "device": "d"},
        {"do": "next", "phase": None, "question": None},
        {"do": "leave", "key": "idle"},
        {"do": "join", "key": "k", "name": "Mei", "device": "d"},
        {"do": "answer", "key": "k", "question": 1, "text": "4*6", "verdict": verdict},
    ]
    folder = DataFolder(tmp_path)
    store, made = RoomStore(folder), time.time()
    for code, stored in (("ENDED", events), ("BEGUN", events[:-1])):
        store.add(code, StoredRoom(made, "host", settings, []))
        store.append(code, 0, [(made, event) for event in stored])

    async def go_on():
        begun = await Rooms(folder, AsyncMock()).find("BEGUN")
        for event in ({"do": "resume"}, events[-1]):
            await begun.apply(event)
        return [(await Rooms(folder, AsyncMock()).find(code)).room for code in ("ENDED", "BEGUN")]

    ended, begun = asyncio.run(go_on())
    assert (ended.phase, ended.standings) == ("over", [{"name": "Mei", "points": 1000, "place": 1}])
    assert (begun.phase, begun.players["k"].has_solved(1)) == ("playing", True)
