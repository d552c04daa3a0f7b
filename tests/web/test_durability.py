"""What the server has acknowledged outlasts a kill, a full disk and a damaged book."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count

import httpx
import pytest
from conftest import ENVIRONMENT, MAKE24, serving, unavailable
from handing_in import WEEK_2, hand_in
from racing import Race
from teachers import Browser

from make24.teaching.book.files import read_book_file

pytestmark = pytest.mark.slow

# A server that kills itself at the step whose number is in a file. A step is the moment before
# or after a call that writes, so each run of a request can end at another point.
DYING_SERVER = """
import os, signal, sqlite3, sys
from pathlib import Path
import make24.cli

countdown = Path(sys.argv.pop(1))

def step():
    if countdown.exists():
        if (left := int(countdown.read_text())) == 0:
            countdown.unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        countdown.write_text(str(left - 1))

def stepping(write):
    def stepped(*arguments):
        step()
        result = write(*arguments)
        step()
        return result
    return stepped

class Connection(sqlite3.Connection):
    __exit__ = stepping(sqlite3.Connection.__exit__)

connect, os.replace = sqlite3.connect, stepping(os.replace)
sqlite3.connect = lambda *arguments, **options: connect(*arguments, factory=Connection, **options)

import make24.web.server.app
while sys.stdin.readline():  # a fork starts much faster than a new program
    if os.fork() == 0:
        print(os.getpid())
        os._exit(make24.cli.run(sys.argv[1:]))
    os.wait()
"""


def connect(browser, address):
    """With the cookies that it has."""
    browser.address, browser.client.base_url = address, address
    return browser


def race_of(teacher, names=("Bo",)):
    """Its first player has solved the first of two hands."""
    link = teacher.link.replace("&rules", f"&inbox={teacher.inbox}&rules")
    race = Race(teacher.address, names, hands=None, set=link)
    race.next()
    assert race.answer(0, 1, "1*2*3*4").json()["correct"]
    return race


def program_inbox(browser):
    made = browser.client.post("api/inboxes", json={}).json()
    return made["code"], made["token"]


def links_in(browser, code, token):
    headers = {"Authorization": f"Bearer {token}"}
    return browser.client.get(f"api/inboxes/{code}", headers=headers).text.split()


# Each kind of write prepares itself, and yields its request. That is repeated until it is
# acknowledged, as the page does. After one more kill, the rest checks what is there.


def first_class(teacher, _guest):
    new = Browser(teacher.address)
    yield lambda: connect(new, teacher.address).post("class_list", name="4B", nonce="once")
    assert [each["name"] for each in connect(new, teacher.address).ask("classes")["classes"]] == [
        "4B"
    ]


def teachers_change(teacher, _guest):
    yield lambda: teacher.post(
        "enter", key=teacher.key, answers={"text": "Name,1 1 4 6\nBo,4*6*1*1"}
    )
    assert sorted(teacher.scores(teacher.key)["Bo"]) == ["1 / 1", "–"]


def class_hand_in(teacher, guest):
    body = {"link": hand_in("Bo", 1, teacher.link)}
    yield lambda: guest.client.post(f"api/inboxes/{teacher.inbox}", json=body)
    assert teacher.scores(teacher.key)["Bo"] == ["1 / 2"]


def programs_link(_teacher, guest):
    code, token = program_inbox(guest)
    guest.send(code, hand_in("Mei", 1))
    yield lambda: guest.client.post(f"api/inboxes/{code}", json={"link": hand_in("Bo", 2)})
    assert len(links_in(guest, code, token)) == 2


def races_marks(teacher, _guest):
    race = race_of(teacher)
    while (view := race.next())["phase"] != "reveal" or view["question"] != 2:
        pass

    def finish():
        race.connect(teacher.address)
        return race.post("next", race.host, phase="reveal", question=2)

    yield finish
    assert teacher.scores(teacher.key)["Bo"] == ["1 / 2"]


def new_key(teacher, guest):
    old = teacher.ask("key", do="show")["key"]

    def replace_and_use():
        reply = teacher.post("key", do="replace")
        return teacher.post("classes") if reply.is_success else reply

    yield replace_and_use
    assert guest.ask("key", do="try", key=old)["names"] is None


def old_inbox(_teacher, guest):
    """The browser has no key yet, so the request makes its teacher too."""
    code, token = program_inbox(guest)
    guest.send(code, hand_in("Mei", 3, WEEK_2))
    yield lambda: guest.post("old_inbox", code=code, token=token)
    assert guest.send(code, hand_in("Ben", 1, WEEK_2)) == 200
    [head] = guest.ask("classes")["classes"]
    assert guest.scores(head["key"]) == {"Mei": ["3 / 3"], "Ben": ["1 / 3"]}


WRITES = [
    first_class, teachers_change, class_hand_in, programs_link, races_marks, new_key, old_inbox,
]  # fmt: skip


def prepared(write, address):
    """A teacher with a hand-in to lose, a browser with no key, and the write."""
    teacher, guest = Browser(address).with_class("Ann\nBo"), Browser(address)
    assert guest.send(teacher.inbox, hand_in("Ann", 2, teacher.link)) == 200
    return teacher, guest, write(teacher, guest)


def assert_whole(teacher, data):
    assert "2 / 2" in teacher.scores(teacher.key)["Ann"]
    for path in data.glob("books/*.json"):
        read_book_file(path)


@contextmanager
def dying_servers(data, countdown):
    """A function that kills any server that runs, and gives the address of a new one."""
    command = [sys.executable, "-uc", DYING_SERVER, countdown, "serve", "--port", "0"]
    pipes, running = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}, []

    def restart():
        if running:
            with suppress(ProcessLookupError):
                os.kill(running.pop(), signal.SIGKILL)
        print(file=parent.stdin, flush=True)
        running.append(int(parent.stdout.readline()))
        return re.search(r"http://\S+", parent.stdout.readline())[0]

    with subprocess.Popen(
        [*command, "--data", data], text=True, env=ENVIRONMENT, start_new_session=True, **pipes
    ) as parent:
        try:
            yield restart
        finally:
            os.killpg(parent.pid, signal.SIGKILL)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.parametrize("write", WRITES)
def test_a_kill_at_each_step_of_a_write_loses_nothing(write, tmp_path):
    data, countdown = tmp_path / "data", tmp_path / "countdown"
    with dying_servers(data, countdown) as restart:
        address = restart()
        for steps in count():
            teacher, guest, checks = prepared(write, address)
            request, was_killed = next(checks), False
            countdown.write_text(str(steps))
            try:
                request().raise_for_status()
                countdown.unlink()
            except httpx.TransportError:
                was_killed = True
                connect(guest, connect(teacher, restart()).address)
                request().raise_for_status()
            connect(guest, connect(teacher, address := restart()).address)
            next(checks, None)
            assert_whole(teacher, data)
            if not was_killed:
                break
    assert steps >= 2


@pytest.fixture
def small_disk(tmp_path):
    if sys.platform != "linux" or os.geteuid():
        pytest.skip("only root on Linux can mount a small disk")
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", tmp_path]).returncode:
        unavailable("a tmpfs cannot be mounted here")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def fill(disk):
    with pytest.raises(OSError, match="No space"):
        (disk / "filler").write_bytes(bytes(5 << 20))


@pytest.mark.parametrize("write", [each for each in WRITES if each is not races_marks])
def test_a_full_disk_refuses_a_write_until_there_is_room(write, small_disk):
    with serving(data=small_disk) as address:
        teacher, _guest, checks = prepared(write, address)
        request = next(checks)
        fill(small_disk)
        for _try in range(52):  # more than the limit for one name
            refused = request()
            assert refused.status_code == 507
        assert re.search("nothing was saved: .*(No space|disk is full)", refused.text)
        assert teacher.ask("classes")["classes"] and teacher.ask("book_text", key=teacher.key)
        assert_whole(teacher, small_disk)
        (small_disk / "filler").unlink()
        request().raise_for_status()
        next(checks, None)


def test_classes_can_be_read_after_a_start_on_a_full_disk(small_disk):
    with serving(data=small_disk) as address:
        teacher, guest, _checks = prepared(first_class, address)
        guest.ask("class_list", name="4B")  # its new key has not been used yet
    with closing(sqlite3.connect(small_disk / "teachers.sqlite")) as database:
        database.execute("SELECT * FROM keys")  # to close it leaves what a clean stop leaves
    fill(small_disk)
    with serving(data=small_disk) as address:
        assert_whole(connect(teacher, address), small_disk)
        assert connect(guest, address).ask("classes")["classes"]


def test_a_race_waits_for_room_on_the_disk(small_disk):
    with serving(data=small_disk) as address:
        race = race_of(teacher := Browser(address).with_class("Bo"))
        host = {"Authorization": f"Bearer {race.host}"}
        fill(small_disk)
        assert race.post("next", race.host).status_code == 507
        assert race.client.delete(race.path, headers=host).status_code == 507
        (small_disk / "filler").unlink()
        assert race.client.delete(race.path, headers=host).is_success
        assert teacher.scores(teacher.key)["Bo"] == ["1 / 1"]


def swept(data, hours):
    """The rooms that are left after a sweep, when so many hours have passed."""
    with closing(sqlite3.connect(data / "rooms.sqlite")) as database:
        with database:
            database.execute("UPDATE rooms SET made = made - ? * 3600", [hours])
            database.execute("UPDATE events SET at = at - ? * 3600", [hours])
        script = (
            "import asyncio, pathlib, sys; from make24.web.server import app;"
            "app.keep_data_in(app.DataFolder(pathlib.Path(sys.argv[1])));"
            "asyncio.run(app.app.state.rooms.sweep())"
        )
        subprocess.run([sys.executable, "-c", script, data], check=True)
        return [code for (code,) in database.execute("SELECT code FROM rooms")]


@pytest.mark.parametrize(("hours", "rooms"), [(2, 1), (8 * 24, 0)])
def test_an_unfinished_race_reaches_its_book_after_a_restart(hours, rooms, tmp_path):
    with serving(data=tmp_path) as address:
        race_of(teacher := Browser(address).with_class("Bo"))
    assert len(swept(tmp_path, hours)) == rooms
    with serving(data=tmp_path) as address:
        assert connect(teacher, address).scores(teacher.key)["Bo"] == ["1 / 1"]


def test_a_race_that_goes_on_after_a_long_break_counts_whole(tmp_path):
    with serving(data=tmp_path) as address:
        race = race_of(teacher := Browser(address).with_class("Bo"))
    swept(tmp_path, 2)
    with serving(data=tmp_path) as address:
        race.connect(address)
        race.post("controls", race.host, do="resume")
        while race.next()["question"] != 2:
            pass
        assert race.answer(0, 2, "6+6+6+6").json()["correct"]
        while race.next()["phase"] != "over":
            pass
        assert connect(teacher, address).scores(teacher.key)["Bo"] == ["2 / 2"]


def test_a_damaged_book_holds_up_only_its_own_room(tmp_path):
    with serving(data=tmp_path) as address:
        teachers = [Browser(address).with_class("Bo") for _ in range(3)]
        races, unlucky = [*map(race_of, teachers), Race(address)], teachers[1]
        [path] = tmp_path.glob(f"books/*{unlucky.key}.json")
        whole = path.read_bytes()
        path.write_bytes(whole[:-9])
        assert unlucky.send(unlucky.inbox, hand_in("Bo", 1, unlucky.link)) == 507
    assert swept(tmp_path, 8 * 24) == [races[1].path[-5:]]
    path.write_bytes(whole)
    assert swept(tmp_path, 0) == []
    with serving(data=tmp_path) as address:
        for teacher in teachers:
            assert connect(teacher, address).scores(teacher.key)["Bo"] == ["1 / 1"]


def test_grade_works_on_a_servers_book_while_hand_ins_arrive(tmp_path):
    with serving(data=tmp_path / "data") as address, ThreadPoolExecutor(1) as pool:
        teacher = Browser(address).with_class("\n".join(f"Pupil {n}" for n in range(150)))
        [path] = tmp_path.glob("data/books/*.json")

        def grade():
            for number in range(1, 4):
                marks = tmp_path / f"{number}.csv"
                marks.write_text(f"Name,{number} {number} 4 6\nPupil 0,4*6+{number}-{number}")
                subprocess.run([*MAKE24, "grade", marks, "--book", path], check=True)

        grading, sent = pool.submit(grade), 0
        while not grading.done() and sent < 1400:
            link = hand_in(f"Pupil {sent % 150}", 1, teacher.link, hints=sent // 150)
            assert teacher.send(teacher.inbox, link) == 200
            sent += 1
        grading.result()
    assert path.read_text().count('"kind":"paper"') == sent + 3
    assert path.stat().st_mode & 0o077 == 0
