"""A teacher's classes on the server: her key, her books and what arrives in them."""

import json
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from conftest import ROOT, serving
from handing_in import WEEK_1, WEEK_2, hand_in
from racing import Race
from teachers import Browser

from make24.play.sets.attempts import Attempt, Entry
from make24.play.sets.puzzle_set import read_set


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def address(folder):
    with serving(data=folder) as own:
        yield own


@pytest.fixture
def teacher(address):
    return Browser(address).with_class("Mia\nAnn\nBo")


def test_a_hand_in_is_in_the_books_file_when_it_is_acknowledged(teacher, folder, cli):
    assert Browser(teacher.address).send(teacher.inbox, hand_in("Ann", 2, teacher.link)) == 200
    [path] = folder.glob(f"books/*{teacher.key}.json")
    pupils = json.loads(cli("book", path, "--json").stdout)["pupils"]
    assert [p["scores"][0] and p["scores"][0]["correct"] for p in pupils] == [None, 2, None]
    assert all(not stat.S_IMODE(each.stat().st_mode) & 0o077 for each in folder.rglob("*"))
    key = teacher.ask("key", do="show")["key"]
    assert all(
        key.encode() not in each.read_bytes() for each in folder.rglob("*") if each.is_file()
    )


def test_nobody_without_the_key_sees_a_class(teacher, address):
    for other in (Browser(address), Browser(address).with_class("Zed")):
        assert teacher.key not in json.dumps(other.ask("classes"))
        for route in ("book", "book_text", "typed_list", "workbook", "reports"):
            assert other.post(route, key=teacher.key).status_code in (400, 404)
        assert other.client.get(f"api/inboxes/{teacher.inbox}").status_code == 404
    [cookie] = teacher.client.cookies.jar
    assert cookie.has_nonstandard_attr("HttpOnly") and cookie.path == "/api/page"


def test_a_key_opens_a_second_computer_until_it_is_replaced(teacher, address, folder, cli):
    old, home = teacher.ask("key", do="show")["key"], Browser(address)
    assert (
        home.ask("key", do="try", key=old)["names"] == ["4A"] and not home.ask("classes")["classes"]
    )
    home.ask("key", do="adopt", key=old)
    assert home.scores(teacher.key) == teacher.scores(teacher.key)
    teacher.ask("key", do="replace")
    assert teacher.ask("classes")["classes"] and home.ask("classes")["is_shut_out"]
    assert home.ask("key", do="adopt", key=old)["names"] is None
    [path] = folder.glob(f"books/*{teacher.key}.json")
    home.ask("key", do="adopt", key=cli("book", path, "--new-key").stdout.split("key=")[1].strip())
    assert "Mia" in home.scores(teacher.key) and teacher.ask("classes")["is_shut_out"]
    assert home.send(teacher.inbox, hand_in("Mia", 1, teacher.link)) == 200


def test_two_computers_and_a_class_work_at_once(teacher):
    def work(number):
        if number % 2:
            return teacher.send(teacher.inbox, hand_in(f"New {number}", 1, teacher.link))
        answers = {"text": f"Name,{number} {number} 4 6\nBo,4*6+{number}-{number}"}
        return teacher.post("enter", key=teacher.key, answers=answers).status_code

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(1, 21))) == {200}
    view = teacher.view(teacher.key)
    assert (len(view["lessons"]), len(view["waiting"])) == (11, 10)


def test_a_repeated_request_makes_no_second_class(teacher):
    for _try in range(2):
        teacher.ask("class_list", name="4B", nonce="once")
    assert len(teacher.ask("classes")["classes"]) == 2


def test_an_inbox_takes_only_its_own_lessons_hands(teacher, address):
    other = Browser(address).with_class("Mia")
    links = WEEK_2, other.link, teacher.link.replace("6+6+6+6", "1+1+4+6"), WEEK_1
    assert [teacher.send(teacher.inbox, hand_in("Mia", 1, each)) for each in links] == [400] * 3 + [
        200
    ]
    assert teacher.scores(teacher.key)["Mia"] == ["1 / 2"]


def test_one_pupil_cannot_use_up_her_classmates_room(teacher):
    flood = [hand_in("Ann", 0, teacher.link, hints=n) for n in range(15)]
    flood += [hand_in(f"Nobody {n}", 0, teacher.link) for n in range(210)]
    with ThreadPoolExecutor(20) as pool:
        statuses = list(pool.map(lambda link: teacher.send(teacher.inbox, link), flood))
    assert (statuses.count(200), statuses.count(429)) == (210, 15)
    assert {teacher.send(teacher.inbox, hand_in(n, 2, teacher.link)) for n in ("Ann", "Bo")} == {
        200
    }


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test", "Content-Type": "text/plain"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site", "Content-Type": "application/json"},
    ],
)
def test_a_page_of_another_site_can_make_nothing(teacher, headers):
    for path in ("api/inboxes", "api/rooms", "api/page/class_list"):
        assert teacher.client.post(path, content="{}", headers=headers).status_code == 403


@pytest.mark.parametrize("ending", ["podium", "deletion"])
def test_a_races_marks_reach_its_class(teacher, ending):
    client = httpx.Client(base_url=f"{teacher.address}api/rooms/", trust_env=False)
    link = teacher.link.replace("&rules", f"&inbox={teacher.inbox}&rules")
    room = client.post(f"{teacher.address}api/rooms", json={"set": link}).json()
    code, host = room["code"], {"Authorization": f"Bearer {room['token']}"}
    player = client.post(f"{code}/players", json={"name": "bo"}).json()["token"]
    client.post(f"{code}/next", headers=host)
    answer = {"question": 1, "answer": "1*2*3*4"}
    client.post(f"{code}/answers", json=answer, headers={"Authorization": f"Bearer {player}"})
    for _step in range(4 if ending == "podium" else 0):
        client.post(f"{code}/next", headers=host)
    if ending == "deletion":
        client.delete(code, headers=host)
    assert teacher.scores(teacher.key)["Bo"] == ["1 / 2" if ending == "podium" else "1 / 1"]


def test_a_pupils_own_races_cannot_fill_the_book(teacher):
    link = teacher.link.replace("&rules", f"&inbox={teacher.inbox}&rules")
    for _race in range(12):
        race = Race(teacher.address, ["Bo"], hands=None, set=link)
        assert [race.next()["phase"] for _ in range(5)][-1] == "over"
    assert teacher.ask("book_text", key=teacher.key)["text"].count('"kind":"paper"') == 10


def test_a_book_that_is_full_for_hand_ins_still_takes_the_teachers_changes(teacher, folder):
    [path] = folder.glob(f"books/*{teacher.key}.json")
    book = json.loads(path.read_text())
    book["entries"].append({"id": "long", "at": 0, "kind": "class", "name": "班" * 3_500_000})
    path.write_bytes(json.dumps(book, ensure_ascii=False, separators=(",", ":")).encode())
    assert teacher.send(teacher.inbox, hand_in("Ann", 2, teacher.link)) == 429
    teacher.set_hands(teacher.key, WEEK_2)
    path.unlink()


ODD = ["", "\0", "\ud800", "../x", "é" * 24, "a" * 9000, -1, 10**30, 1.5, None, [], {}, True]


def test_odd_values_get_a_message(teacher):
    old = teacher.client.post("api/inboxes", json={}).json()
    bodies = [
        ("page/classes", {"renews": True}),
        ("page/book_text", {"key": teacher.key}),
        ("page/key", {"do": "try", "key": ""}),
        ("page/old_inbox", {"code": old["code"], "token": old["token"], "key": "", "taken": 0}),
        (f"inboxes/{teacher.inbox}", {"link": ""}),
    ]
    for path, body in bodies:
        for odd in [*ODD, *(body | {name: value} for name in body for value in ODD)]:
            headers = {"Content-Type": "application/json"}
            reply = teacher.client.post(f"api/{path}", content=json.dumps(odd), headers=headers)
            assert reply.status_code == 200 or reply.json()["message"], (path, odd)
    [cookie] = teacher.client.cookies.jar
    for value in (b"", b'"', b"\xff\xfe", b'"\\000"'):
        headers = {"Cookie": cookie.name.encode() + b"=" + value}
        assert not teacher.client.post("api/page/classes", json={}, headers=headers).json()[
            "classes"
        ]


@pytest.mark.parametrize("move", ["", "\0", "1/0", "(" * 400, "9^9^9^9", "9" * 400, "0 + 9"])
def test_a_hand_in_with_an_odd_move_is_marked_wrong(teacher, move):
    entries = [Entry(moves=[move]), Entry(moves=["6+6+6+6"])]
    assert teacher.send(teacher.inbox, Attempt(read_set(teacher.link), "Bo", entries).link) == 200
    assert teacher.scores(teacher.key)["Bo"] == ["1 / 2"]


def test_an_inbox_of_the_last_release_is_tied_to_its_class(address):
    teacher = Browser(address)
    old = teacher.client.post("api/inboxes", json={}).json()
    for name in ("Taken", "Ben"):
        teacher.send(old["code"], hand_in(name, 3, WEEK_2))
    teacher.today = "2027-01-19"
    key = teacher.load((ROOT / "tests/cases/book-1.json").read_text())
    teacher.ask("old_inbox", code=old["code"], token="wrong", key=key)
    assert teacher.scores(key)["Ben"] == ["1 / 2", "–"]
    teacher.ask("old_inbox", code=old["code"], token=old["token"], key=key, taken=1)
    assert teacher.send(old["code"], hand_in("Ben", 1, "hands=4+6")) == 200
    assert sorted(teacher.scores(key)["Ben"]) == ["1 / 1", "1 / 2", "3 / 3"]
    assert not teacher.view(key)["waiting"]


def test_an_unread_inbox_of_the_last_release_outlasts_its_term(tmp_path):
    with serving(data=tmp_path) as address:
        inbox = (visitor := Browser(address)).client.post("api/inboxes", json={}).json()
        visitor.send(inbox["code"], hand_in("Mei", 2))
    with closing(sqlite3.connect(tmp_path / "inboxes.sqlite")) as database:
        database.executescript(
            "DROP TABLE keeping; PRAGMA user_version = 1;"
            "UPDATE inboxes SET made = made - 57 * 24 * 3600"
        )
    with serving(data=tmp_path) as address:
        visitor, headers = Browser(address), {"Authorization": f"Bearer {inbox['token']}"}
        assert visitor.send(inbox["code"], hand_in("Ben", 2)) == 404
        assert "#result" in visitor.client.get(f"api/inboxes/{inbox['code']}", headers=headers).text
