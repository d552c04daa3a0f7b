"""Seeded odd values in every field of every route. None may give a 500."""

import json
import random

import httpx
import pytest
from conftest import ROOT
from handing_in import WEEK_1, hand_in

from make24.teaching.book.stored import read_book_text
from make24.teaching.paper.fields import FIELDS
from make24.web.page.routes import ROUTES

ODD = [
    None, True, 0, -1, 7, 10**30, 1.5, float("nan"), float("inf"), "", " ", "0", "-1", "²", "\0",
    "\ud800", "a\udfffb", "%", "{x}", "9" * 5000, [], [None], [[]], ["\ud800"], [1, "a"], {},
    {"a": None}, {"\ud800": 1},
]  # fmt: skip
RULES = {
    "target": 24,
    "rules": "classic",
    "ops": "+-*/",
    "allow": "",
    "in_order": False,
    "faces": 10,
}
PUZZLE = {"numbers": [1, 2, 3, 4]} | RULES
ACTION = {"do": "play", "move": [0, "+", 1], "place": 0, "today": "2027-01-01"}
RESULT = hand_in("Mei", 1).partition("?")[2]
BOOK = {"books": {"1": (ROOT / "tests/cases/book-1.json").read_text()}, "key": "1"}
BOOK |= {"today": "2027-01-01", "date": "", "lesson": ""}
LESSON = read_book_text(BOOK["books"]["1"]).entries[-1].fact.lesson
SAVED = {"saved": json.loads((ROOT / "tests/cases/progress-3.json").read_text())}
PLAYER = {"name": "Mei", "items": {"progress": SAVED["saved"], "ids": ["a"], "peeks": []}}
ARRIVAL = {"players": [PLAYER], "today": "2027-01-01"}
ARRIVAL["text"] = (ROOT / "tests/cases/player-1.json").read_text()
FILE = {"name": "a.csv", "data": "", "text": "Name,1 2 3 4\nAnn,1*2*3*4"}
MARK = {"answers": FILE, "worksheet": {"text": "1 2 3 4"}} | dict.fromkeys(
    ["rules", "sheet", "encoding", "name_column", "hand_column"], ""
)  # fmt: skip
SHEET = dict.fromkeys(["address", "inbox", "v", *(field.name for field in FIELDS)], "")
SHEET |= {"count": "1", "level": "1", "seed": "1", "preview": "key"}
QUESTION = {"link": ""} | PUZZLE
DUEL = {"level": "1", "waiting_side": 1, "head_start": 0, "number": 1, "hand": "1 2 3 4"}
DUEL |= {
    "other_hand": "",
    "outcome": "",
    "seen": [],
    "winners": [],
    "passed": [],
    "moves": [[], []],
}
PAGE = {
    "act": SAVED | {"action": ACTION | {"link": "", "settings": {}, "seconds": 1}},
    "peek": SAVED | {"peek": {"puzzle": PUZZLE, "targets": ""}},
    "prepare": {"settings": {"rules": "classic", "level": "1"}},
    "attempt": {"saved": None}
    | {"action": {"do": "start", "link": WEEK_1, "name": "A", "turn": 0, "rival": ""}},
    "task": {
        "link": "v=1&learn=10&class=abcdefghij&lesson=klmnopqrst",
        "name": "Mei",
        "stage": 2,
        "wins": 3,
    },
    "locate": {"link": RESULT, "is_result": True},
    "run": SAVED | {"level": 1},
    "learn": SAVED | {"action": ACTION | {"do": "open", "stage": 1}},
    "guide": {"lesson": 0, "moves": []} | ACTION,
    "parent": SAVED | {"today": "2027-01-01"},
    "record": SAVED | {"result": RESULT, "race": "", "hands": 1, "solved": 1, "today": ""},
    "duel": {"saved": DUEL, "action": ACTION | {"side": 0, "number": 1, "seconds": 0}},
    "pack_player": PLAYER,
    "preview_player": ARRIVAL,
    "merge_player": ARRIVAL | {"number": 0},
    "qr": {"link": "https://a.test/"},
    "present": {"link": WEEK_1, "place": 0, "answer": ""},
    "fresh": {"level": "", "count": 1},
    "explain": QUESTION,
    "reach": QUESTION | {"target": "1-3"},
    "plan": SHEET,
    "worksheet": {"count": "1", "preview": "key", "title": "", "lang": "", "today": ""},
    "form": {"link": "count=2"},
    "hands": {"file": FILE, "whole": True},
    "contents": {"answers": FILE, "encoding": "", "sheet": ""},
    "mark": MARK,
    "slips": BOOK | {"lesson": LESSON},
    "enter": BOOK | {"answers": FILE, "title": ""},
    "workbook": BOOK | {"lesson": LESSON},
    "reports": BOOK | {"lang": ""},
    "book": BOOK | {"form": ""}
    | {"action": {"do": "lesson", "of": LESSON, "name": "A", "text": "2027-01-01"}},
    "collect": BOOK | {"text": hand_in("A", 1), "is_placed": True},
    "set_hands": BOOK | {"link": WEEK_1},
    "set_learn": BOOK,
    "assign": BOOK | {"count": "1", "seed": "1"},
    "class_list": BOOK | {"name": "A", "given": {"text": "Mei\nBo"}, "same": ["a"]},
    "typed_list": BOOK,
    "next_lesson": BOOK | {"lesson": LESSON, "age": "8", "address": ""},
    "copies": {"key": "1", "lesson": LESSON, "address": "", "inbox": ""},
}  # fmt: skip
USUAL = PUZZLE | {"answer": "1*2*3*4", "name": "Mei", "question": 1, "do": "rename", "link": RESULT}
VALUES_FOR_EACH_FIELD, DEEP_FIELDS = 4, 10


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for name in value if isinstance(value, dict) else range(len(value)):
            yield (*path, name)
            yield from paths_in(value[name], (*path, name))


def variants(body, dice):
    paths = list(paths_in(body))
    deep = [path for path in paths if len(path) > 2]
    shallow = [path for path in paths if len(path) <= 2]
    for path in shallow + dice.sample(deep, min(len(deep), DEEP_FIELDS)):
        for odd in ["\ud800", *dice.sample(ODD, VALUES_FOR_EACH_FIELD)]:
            holder = changed = json.loads(json.dumps(body))
            for name in path[:-1]:
                holder = holder[name]
            holder[path[-1]] = odd
            yield f"{path} = {odd!a:.30}", changed


def failures(client, path, body, token="", method="POST"):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token or 0}"}
    headers["Connection"] = "close"  # a server hangs up after a 500
    return [
        f"{path} {change}"
        for change, changed in variants(body, random.Random(path.rpartition("/")[2]))
        if client.request(method, path, content=json.dumps(changed), headers=headers).status_code
        == 500
    ]


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server, trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize("route", ROUTES)
def test_the_pages_routes(client, route):
    assert failures(client, f"api/page/{route}", {"cards": 4} | PAGE[route]) == []


def test_the_published_routes(client):
    """Their fields are those that the server's own description gives."""
    api, found = client.get("openapi.json").json(), []
    room = client.post("api/rooms", json={"hands": ["1 2 3 4"] * 9}).json()
    player = client.post(f"api/rooms/{room['code']}/players", json={"name": "A"}).json()["token"]
    inbox = client.post("api/inboxes", json={}).json()
    client.post(
        f"api/rooms/{room['code']}/next", headers={"Authorization": f"Bearer {room['token']}"}
    )
    for path, methods in sorted(api["paths"].items()):
        schema = json.dumps(methods.get("post", {}).get("requestBody", {}))
        if "schemas/" in schema:
            fields = api["components"]["schemas"][schema.split("schemas/")[1].split('"')[0]]
            body = {name: USUAL.get(name) for name in fields["properties"]}
            body |= {"moves": [], "do": "play", "move": "1+2"} if "moves" in body else {}
            body |= {name: "" for name in ("key", "device") if name in body}
            address = path.format(code=(inbox if "inboxes" in path else room)["code"])
            token = room["token"] if path.endswith(("next", "controls")) else player
            found += failures(client, address.lstrip("/"), body, token)
    assert found == []
