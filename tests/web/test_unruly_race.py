"""A race with unruly pupils, late arrivals, a teacher's slips and a server's troubles."""

import asyncio
import json
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from unittest.mock import AsyncMock
from urllib.parse import urlsplit

import httpx
import pytest
from conftest import ENVIRONMENT, MAKE24, in_a_process, serving
from racing import Race

from make24.engine.model.budget import Budget
from make24.engine.notation.names import read_name
from make24.play.rooms import duel
from make24.play.sets.puzzle_set import read_set
from make24.web.server import live_rooms
from make24.web.server.data_folder import DataFolder

RIGHT = {"correct": True, "reason": "correct"}


def control(race, verb, **more):
    return race.post("controls", race.host, do=verb, **more)


def key_of(race, name):
    return next(p["key"] for p in race.get(race.host).json()["players"] if p["name"] == name)


def refusal(race, **body):
    reply = race.post("players", **body)
    return reply.status_code, reply.json().get("reason")


def test_a_removal_holds_for_the_device_and_each_name(server):
    race = Race(server, names=["Mei"])
    race.post("players", name="Rude", device="tablet")
    control(race, "rename", key=key_of(race, "Rude"), name="Ben")
    control(race, "remove", key=key_of(race, "Ben"))
    for body in ({"name": "ＲＵＤＥ\u3164"}, {"name": "b en"}, {"name": "Cy", "device": "tablet"}):
        assert refusal(race, **body) == (409, "removed")
    assert race.post("name", race.players[0], name="rude").status_code == 409
    control(race, "readmit")
    assert refusal(race, name="Ben", device="tablet") == (200, None)
    control(race, "lock")
    assert refusal(race, name="Late") == (409, "locked")
    while race.next()["phase"] != "over":
        pass
    assert refusal(race, name="Late") == (409, "over")


def test_a_name_shows_something_and_keeps_its_joiners(server):
    race = Race(server, names=[])
    for name in ("\u3164", "\u2800 \ufe0f", "\u200d", "\u0301"):
        assert refusal(race, name=name) == (400, None)
    for name in ("👩\u200d👩\u200d👧", "علی\u200cرضا", "❤\ufe0f\u200d🔥"):
        assert race.post("players", name=name).json()["name"] == name
    assert read_name("\u200dMei\u202e") == "Mei"


def test_a_pupil_mends_her_name_until_the_host_has_and_can_leave(server):
    race = Race(server)
    mei, ben = race.players
    assert race.post("name", mei, name="May").json()["you"]["name"] == "May"
    control(race, "rename", key=key_of(race, "May"), name="Mei Lin")
    assert race.get(mei).json()["you"]["is_renamed"]
    assert race.post("name", mei, name="Rude").status_code == 409
    race.next()
    race.answer(1, 1, "1+2+3+4")
    race.answer(0, 1, "1*2*3*4")
    race.post("leave", ben)
    assert race.get(race.host).json()["phase"] == "reveal"
    assert "1+2+3+4" in race.get(race.host, "/results").text


def test_equal_points_share_a_place_and_a_missed_hand_is_shown_once_closed(server):
    race = Race(server, names="ABCD", pace="own", seconds=0.001)
    race.next()
    for player in (0, 1, 2):
        race.answer(player, 1, "1*2*3*4")
    race.answer(2, 2, "no solution")
    assert [row["place"] for row in race.get(race.host).json()["standings"]] == [1, 2, 2, 4]
    assert race.get(race.players[3], "/missed").json() == []
    race.next()
    [missed] = race.get(race.players[2], "/missed").json()
    assert missed["steps"][-1].endswith("= 20")


def test_time_is_added_once_to_the_open_hand(server):
    race = Race(server, seconds=60)
    assert control(race, "extend").status_code == 409
    race.next()
    for _repeat in range(2):
        view = control(race, "extend", question=1, seconds=30).json()
    assert 80 < view["seconds_left"] <= 90
    race.next()
    assert race.next()["seconds_left"] <= 60


@pytest.mark.parametrize(
    ("hand", "answers"),
    [("2 4 8 10", ["4*8-(10-2)"]), ("2 4 8 10", ["4*8-(10-2)", "(10-2)*4-8"]),
     ("4 13 4 11", ["-4+4+13+11", "13+11=24; 4/4=1; 24*1=24"])],
)  # fmt: skip
def test_the_reveal_shows_each_idea_once_and_whole(server, hand, answers):
    race = Race(server, names="ABC", hands=[hand])
    race.next()
    assert all(race.answer(n, 1, text).json()["correct"] for n, text in enumerate(answers))
    race.next()
    ideas = race.get(race.host, "/ideas").json()
    shown = [each["steps"] for each in ideas["found"]] + ideas["unfound"]
    results = [tuple(sorted("".join(sorted(step)) for step in steps)) for steps in shown]
    assert len(set(results)) == len(results) and {len(steps) for steps in shown} == {3}


def test_a_room_deals_from_a_stage_and_passes_over_blank_lines(server):
    race = Race(server, hands=None, stage=1, count=5)
    assert len(race.next()["numbers"]) == 2
    assert race.client.post("api/rooms", json={"stage": 1, "level": 5}).status_code == 400
    assert Race(server, hands="1 2 3 4\n\n" * 200).next()["total"] == 200
    assert race.client.post("api/rooms", json={"hands": "1 2 3 4\n\n" * 201}).status_code == 400


async def running_room(folder):
    rooms = live_rooms.Rooms(DataFolder(folder), AsyncMock())
    settings = {"set": read_set("hands=4+6").link}
    live = await rooms.make("host", settings | {"seconds": 60, "pace": "own", "has_decoys": False})
    await live.apply({"do": "join", "key": "k", "name": "Mei"})
    await live.apply({"do": "next"})
    return rooms, live


def test_neither_an_idle_hour_nor_the_wall_clock_changes_a_race(tmp_path, monkeypatch):
    async def play():
        rooms, live = await running_room(tmp_path)
        live.used_at -= 4000
        await rooms.sweep()
        monkeypatch.setattr(time, "time", lambda real=time.time: real() + 3600)
        answer = {"do": "answer", "key": "k", "question": 1, "text": "4*6", "verdict": RIGHT}
        return await (await rooms.find(live.code)).apply(answer)

    assert asyncio.run(play()).players["k"].points > 900


def test_a_room_is_loaded_once_for_all_its_phones(tmp_path, monkeypatch):
    async def reconnect():
        rooms, live = await running_room(tmp_path)
        rooms._live.clear()
        reads, read = [], rooms._store.read
        monkeypatch.setattr(rooms._store, "read", lambda code: reads.append(code) or read(code))
        await asyncio.gather(*(rooms.find(live.code) for _phone in range(40)))
        return reads

    assert len(asyncio.run(reconnect())) == 1


@pytest.mark.slow
def test_a_damaged_row_costs_only_itself_and_the_files_are_private(tmp_path):
    with serving(data=tmp_path) as address:
        race, other = Race(address, names="ABC"), Race(address)
        second = in_a_process(tmp_path, "serve", "--port", "0", "--data", str(tmp_path))
        assert second.returncode == 2 and "Another make24 server" in second.stderr
        assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite")) as database, database:
        database.execute("UPDATE events SET event = '{' WHERE number = 0")
        database.execute("UPDATE events SET event = ? WHERE number = 1", ['{"do": "join"}'])
        database.execute("UPDATE rooms SET settings = '[' WHERE code = ?", [other.path[-5:]])
    with serving(data=tmp_path) as address:
        race.connect(address)
        other.connect(address)
        view = race.next()
        assert ([each["name"] for each in view["players"]], view["lost"]) == (["C"], 2)
        assert "damaged" in other.get(other.host).json()["message"]


@contextmanager
def plain_server(home):
    variables = ENVIRONMENT | {"XDG_DATA_HOME": str(home), "HOME": str(home)}
    command = [*MAKE24, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables) as process:
        try:
            yield process, process.stdout.readline().split()[1]
        finally:
            process.kill()


@pytest.mark.slow
def test_a_second_plain_server_refuses_only_rooms_and_inboxes(tmp_path):
    with plain_server(tmp_path) as (_, first), plain_server(tmp_path) as (_, second):
        Race(second)
        with httpx.Client(base_url=first, trust_env=False) as client:
            assert client.post("api/solve", json={"numbers": "4 6"}).status_code == 200
            assert client.post("api/rooms", json={}).status_code == 503
            assert client.post("api/inboxes", json={}).status_code == 503


@pytest.mark.slow
def test_a_stalled_reader_does_not_keep_the_server_alive(tmp_path):
    with plain_server(tmp_path) as (process, address), socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        reader.connect(("127.0.0.1", urlsplit(address).port))
        reader.sendall(b"GET /api/page/words HTTP/1.1\r\nHost: a\r\n\r\n" * 200)
        # The server takes turns, so by the end of these it has sent the reader all that it can.
        with httpx.Client(base_url=address, trust_env=False) as client:
            assert all(client.head("").is_success for _ in range(200))
        process.terminate()
        assert process.wait(20) in (0, 128 + signal.SIGTERM)


def test_a_server_for_a_class_prints_addresses_that_can_be_opened(monkeypatch, capsys):
    from make24.cli.serve import _print_addresses

    found = ["http://192.168.1.5:8024/"]
    monkeypatch.setattr("make24.web.server.addresses.reachable_addresses", lambda *_: found)
    _print_addresses("0.0.0.0", 8024)
    printed = capsys.readouterr().out
    assert found[0] in printed and "█" in printed and "0.0.0.0" not in printed


def play(saved, **action):
    saved, view = duel.act(saved, {"number": saved and saved["number"]} | action, Budget())
    return json.loads(json.dumps(saved)), view


def test_a_duel_repeats_no_hand_and_a_head_start_has_cards_of_its_own():
    saved, view = play(None, do="start", settings={"level": "1", "head_start": 5})
    hands = []
    for _hand in range(40):
        boards = [side["board"]["table"] for side in view["sides"]]
        hands += [tuple(sorted(card["value"] for card in table)) for table in boards]
        for side in (0, 1):
            saved, view = play(saved, do="pass", side=side, seconds=9)
        saved, view = play(saved, do="next")
    assert len(set(hands)) == 80


def test_the_loser_hears_who_won_and_a_rematch_keeps_the_settings():
    saved = {"level": "5", "number": 9, "hand": "4 6", "winners": [1] * 4, "head_start": 5}
    saved, view = play(saved, do="play", move="4*6", side=1)
    assert view["sides"][0]["board"]["message"].startswith("Blue wins the duel.")
    saved, view = play(saved, do="again")
    assert (saved["level"], saved["head_start"], saved["winners"]) == ("5", 5, [])
