"""Rooms over HTTP."""

import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from conftest import ROOT, main_script, serving
from handing_in import hand_in
from programs import free_port, listening
from racing import HANDS, Race
from teachers import Browser


def run_a_race(race, cli, tmp_path):
    with closing(race.views(race.players[0])) as views:
        assert next(views)["numbers"] is None
        assert race.answer(0, 1, "1*2*3*4").status_code == 409
        race.next(phase="lobby")
        assert race.next(phase="lobby")["phase"] == "playing"
        assert list(map(int, next(views)["numbers"])) == [1, 2, 3, 4]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: race.answer(0, 1, "1*2*3*4").json(), range(8)))
    assert all(reply == replies[0] for reply in replies)
    assert race.get(race.host).json()["standings"][0] == {
        "name": "Mei",
        "points": replies[0]["points"],
        "place": 1,
    }
    assert race.answer(1, 1, "1+2+3+4").json()["reason"] == "wrong-value"
    assert 500 <= race.answer(1, 1, "(1+2+3)*4").json()["points"] <= 900
    ideas = race.get(race.host, "/ideas").json()
    assert ([idea["count"] for idea in ideas["found"]], len(ideas["unfound"])) == ([1, 1], 1)
    race.next()
    assert race.answer(1, 2, "no solution").json()["correct"]
    assert [race.next()["phase"] for _ in range(4)] == ["reveal", "playing", "reveal", "over"]
    results = race.get(race.host, "/results")
    assert "'=Ben" in results.text
    (tmp_path / "results.csv").write_bytes(results.content)
    assert cli("grade", "results.csv").stdout.startswith("3 of 6 correct")


def test_a_race(server, cli, tmp_path):
    run_a_race(Race(server), cli, tmp_path)


@pytest.fixture
def proxy(server, tmp_path):
    """The page's address behind nginx, as the manual sets it up."""
    manual = (ROOT / "docs/rooms.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace(
        "http://127.0.0.1:8024/", server
    )
    folders = "".join(
        f"{kind}_temp_path {tmp_path};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    port, config = free_port(), tmp_path / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ access_log off;"
        f"{folders} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    with listening([nginx, "-e", "stderr", "-c", str(config)], port):
        yield f"http://127.0.0.1:{port}/24/"


@pytest.mark.slow
def test_a_race_through_nginx(proxy, cli, tmp_path):
    race = Race(proxy)
    assert race.client.get(main_script(race.client)).status_code == 200
    run_a_race(race, cli, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("headers", [{}, {"Sec-Fetch-Site": "same-origin"}])
def test_a_class_through_nginx(proxy, server, headers):
    teacher = Browser(proxy)
    teacher.client.headers.update(headers | {"Origin": proxy.removesuffix("/24/")})
    teacher.with_class("Ann\nBo\nCy")
    assert [cookie.path for cookie in teacher.client.cookies.jar] == ["/24/api/page"]
    assert not Browser(proxy).ask("classes")["classes"]
    for address, name in [(proxy, "Ann"), (server, "Cy")]:
        assert Browser(address).send(teacher.inbox, hand_in(name, 2, teacher.link)) == 200
    link = teacher.link.replace("&rules", f"&inbox={teacher.inbox}&rules")
    race = Race(proxy, ["Bo"], hands=None, set=link)
    race.next()
    race.answer(0, 1, "1*2*3*4")
    assert [race.next()["phase"] for _ in range(4)][-1] == "over"
    assert teacher.scores(teacher.key) == {"Ann": ["2 / 2"], "Bo": ["1 / 2"], "Cy": ["2 / 2"]}


def test_each_token_does_only_its_own_part(server):
    race, other = Race(server), Race(server)
    for token, status in [(race.players[0], 403), (other.host, 401), ("none", 401)]:
        assert race.post("next", token).status_code == status
        assert race.get(token, "/results").status_code == status
    assert race.post("answers", race.host, question=1, answer="24").status_code == 403
    assert "key" not in race.get(race.players[0]).text


def test_the_host_keeps_order(server):
    race = Race(server)
    assert race.post("players", name=" mei ").json()["name"] == "mei 2"
    assert race.post("players", name="x" * 41).status_code == 400
    key = race.get(race.host).json()["players"][1]["key"]
    race.post("controls", race.host, do="remove", key=key)
    race.post("controls", race.host, do="lock")
    assert (
        race.get(race.players[1]).status_code,
        race.post("players", name="Late").status_code,
    ) == (403, 409)
    race.client.delete(race.path, headers={"Authorization": f"Bearer {race.host}"})
    assert race.get(race.host).status_code == 404


def test_a_hand_closes_when_time_is_up(server):
    race = Race(server, seconds=0.2)
    race.next()
    assert any(view["phase"] == "reveal" for view in race.views(race.host))
    assert race.answer(0, 1, "1*2*3*4").status_code == 409


def test_at_their_own_pace(server):
    race = Race(server, pace="own")
    race.next()
    race.answer(0, 1, "1*2*3*4")
    assert [race.get(token).json()["question"] for token in race.players] == [2, 1]
    assert race.answer(1, 2, "no solution").status_code == 409
    assert [player["marks"] for player in race.get(race.host).json()["players"]] == ["✓", ""]


@pytest.mark.parametrize(
    "body",
    [{"hands": []}, {"hands": HANDS, "level": 2}, {"hands": ["x"]}, {"level": 9}, {"sconds": 5}],
)
def test_a_room_that_cannot_be_made(server, body):
    reply = httpx.post(f"{server}api/rooms", json=body, trust_env=False)
    assert reply.status_code in (400, 422) and reply.json()["message"]


@pytest.mark.slow
def test_a_killed_server_loses_nothing(tmp_path):
    data = tmp_path / "rooms"
    with serving(data=data) as address:
        httpx.get(f"{address}api/rooms/ABCDE", trust_env=False)
        assert not (data / "rooms.sqlite").exists()
        race, old = Race(address), Race(address)
        race.next()
        first = race.answer(0, 1, "1*2*3*4").json()
    with closing(sqlite3.connect(data / "rooms.sqlite")) as database, database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
        database.execute("UPDATE rooms SET made = made - 7 * 86400 WHERE code = ?", [old.path[-5:]])
        database.execute("UPDATE events SET at = at - 3600")  # the server was down for an hour
    with serving(data=data) as address:
        race.connect(address)
        old.connect(address)
        view = race.get(race.players[1]).json()
        assert (view["phase"], view["paused"], view["top"][0]["points"]) == (
            "playing",
            True,
            first["points"],
        )
        assert race.answer(0, 1, "1*2*3*4").json() == first
        race.post("controls", race.host, do="resume")
        assert race.answer(1, 1, "1*2*3*4").json()["correct"]
        assert old.get(old.host).status_code == 404
        statuses = [old.post("players", name="X").status_code for _ in range(410)]
        assert 429 in statuses
        assert race.post("players", name="Classmate").status_code == 200


@pytest.mark.slow
def test_a_failed_write_refuses_the_move_and_keeps_nothing_of_it(tmp_path):
    with (
        serving(data=tmp_path) as address,
        closing(sqlite3.connect(tmp_path / "rooms.sqlite")) as database,
    ):
        race = Race(address)
        race.next()
        database.execute(
            "CREATE TRIGGER full BEFORE INSERT ON events "
            "BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
        )
        refused = race.answer(0, 1, "1*2*3*4")
        assert (refused.status_code, "disk is full" in refused.text) == (507, True)
        assert race.get(race.host).json()["top"] == []
        database.execute("DROP TRIGGER full")
        assert race.answer(0, 1, "1*2*3*4").json()["points"] >= 500
