"""Inboxes over HTTP."""

import sqlite3
from contextlib import closing

import httpx
import pytest
from conftest import serving
from handing_in import hand_in


class Inbox:
    def __init__(self, address):
        self.connect(address)
        made = self.client.post("api/inboxes", json={}).json()
        self.path, self.token = f"api/inboxes/{made['code']}", made["token"]

    def connect(self, address):
        self.client = httpx.Client(base_url=address, trust_env=False, timeout=30)

    def send(self, link):
        return self.client.post(self.path, json={"link": link}).status_code

    def call(self, method="GET", token=None, **query):
        headers = {"Authorization": f"Bearer {token or self.token}"}
        return self.client.request(method, self.path, headers=headers, params=query)


def test_hand_ins_arrive_once_and_only_the_teacher_reads_them(server, cli, tmp_path):
    inbox, other = Inbox(server), Inbox(server)
    mei, ben = hand_in("Mei", 2), hand_in("Ben", 1)
    links = mei, mei.partition("?")[2], ben, ben[:-5], "hello", mei + " " + ben
    assert list(map(inbox.send, links)) == [200, 200, 200, 400, 400, 400]
    assert inbox.client.get(inbox.path).status_code == 401
    assert inbox.call(token=other.token).status_code == 403
    assert inbox.call("DELETE", other.token).status_code == 403
    assert other.call().text == ""
    assert inbox.call(after=1).text.endswith(ben.partition("#")[2] + "\n")
    (tmp_path / "inbox.txt").write_text(inbox.call().text)
    assert cli("grade", "inbox.txt").stdout.startswith("3 of 4 correct")
    assert inbox.call("DELETE").status_code == 204
    assert (inbox.send(mei), inbox.call().status_code) == (404, 404)


@pytest.mark.slow
def test_an_inbox_survives_a_kill_but_not_its_term(tmp_path):
    with serving(data=tmp_path) as address:
        inbox = Inbox(address)
        inbox.send(hand_in("Mei", 2))
    with serving(data=tmp_path) as address:
        inbox.connect(address)
        assert len(inbox.call().text.splitlines()) == 1
        with closing(sqlite3.connect(tmp_path / "inboxes.sqlite")) as database, database:
            database.execute("UPDATE inboxes SET links = 5000")
        assert inbox.send(hand_in("Ben", 2)) == 429
        with closing(sqlite3.connect(tmp_path / "inboxes.sqlite")) as database, database:
            database.execute("UPDATE inboxes SET made = made - 57 * 24 * 3600")
        assert (inbox.send(hand_in("Cy", 2)), inbox.call().status_code) == (404, 200)
        with closing(sqlite3.connect(tmp_path / "inboxes.sqlite")) as database, database:
            database.execute("UPDATE keeping SET until = until - 8 * 24 * 3600")
        assert inbox.call().status_code == 404


def test_one_name_cannot_fill_an_inbox(server):
    inbox = Inbox(server)
    assert [inbox.send(hand_in("Mei", 0, hints=n)) for n in range(52)] == [200] * 50 + [429] * 2
    assert inbox.send(hand_in("Ben", 2)) == 200
