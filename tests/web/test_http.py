import json
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import pytest
from conftest import assert_refused, main_script
from hypothesis import given, settings
from hypothesis import strategies as st

HARD = {"numbers": [2, 3, 5, 7, 11, 13, 17, 19, 23, 29], "target": 5999999989}
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def api(server):
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as client:
        yield client


def test_replies_equal_the_command_lines(api, cli):
    solved = api.post("/api/solve", json={"numbers": "1 4 5 6", "all": True}).json()
    assert solved == json.loads(cli("solve", "1456", "--all", "--json").stdout)
    checked = api.post("/api/check?lang=zh-TW", json={"answer": "3*8", "numbers": [3, 3, "8", 8]})
    shown = cli("check", "3*8", "--hand", "3388", "--json", "--lang", "zh-Hant").stdout
    assert checked.json() == json.loads(shown)


def test_a_list_that_was_cut_short_says_so(api):
    body = {"numbers": "11 3 1 6", "all": True, "distinct": "form"}
    replies = [api.post("/api/solve", json=body | {"limit": n}).json() for n in (17, 18)]
    assert [(len(r["solutions"]), r["complete"]) for r in replies] == [(17, False), (18, True)]


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        ('{"numbers": "3 banana"}', 400, "banana"),
        ('{"numbers": [1, NaN]}', 400, "nan"),
        ('{"numbers": [1, 1e999]}', 400, "inf"),
        ('{"numbers": [true]}', 400, "True"),
        ('{"numbers": "\\ud800"}', 400, "ud800"),
        ('{"numbers": "3388", "rules": "poker"}', 400, "poker"),
        ('{"numbers": "3388", "all": "perhaps"}', 422, "all"),
        ("{}", 422, "numbers"),
        ("{", 422, "JSON"),
        pytest.param('{"numbers": [' + "1," * 100 + "1]}", 400, "100 cards", id="many cards"),
        pytest.param('{"numbers": [' + "9" * 5000 + "]}", 400, "body", id="many digits"),
        pytest.param(" " * 70_000, 413, "64 KB", id="large"),
    ],
)
def test_bad_input_names_its_cause(api, content, status, cause):
    reply = api.post("/api/solve", content=content, headers=JSON)
    assert reply.status_code == status
    assert cause in reply.json()["message"]


def test_deep_nesting_is_refused(api):
    # Newer Pythons can parse it, and then it is refused for its shape.
    assert api.post("/api/solve", content="[" * 20_000, headers=JSON).status_code in (400, 422)


scalars = st.none() | st.booleans() | st.integers(-2, 9) | st.integers() | st.text(max_size=6)
anything = st.recursive(scalars | st.sampled_from("+-*/"), st.lists, max_leaves=6)


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(["numbers", "target", "ops"]), anything, max_size=2))
def test_no_question_causes_a_server_error(api, fields):
    assert api.post("/api/page/explain", json={"numbers": "1 2 2 4"} | fields).status_code < 500


@pytest.mark.slow
def test_heavy_searches_are_bounded_and_small_ones_pass_them(api):
    with ThreadPoolExecutor(12) as pool:
        heavy = [pool.submit(api.post, "/api/solve", json=HARD) for _ in range(12)]
        assert next(as_completed(heavy)).result().status_code == 429
        assert api.post("/api/solve", json={"numbers": "3388"}).json()["status"] == "solved"
        assert not all(future.done() for future in heavy)
    outcomes = [future.result().json().get("status", "refused") for future in heavy]
    assert set(outcomes) - {"impossible"} == {"refused", "unknown"}


@pytest.mark.slow
def test_long_lists_of_six_cards_do_not_hold_up_four(api):
    body = {"numbers": "0 1 2 3 4 5", "target": 0, "all": True}
    with ThreadPoolExecutor(30) as pool:
        lists = [pool.submit(api.post, "/api/solve", json=body) for _ in range(30)]
        next(as_completed(lists))
        assert api.post("/api/solve", json={"numbers": "3388"}).json()["status"] == "solved"
        assert not all(future.done() for future in lists)
    assert all(future.result().status_code < 500 for future in lists)


def test_the_page_and_the_description(api):
    assert "default-src 'none'" in api.get("/").headers["content-security-policy"]
    assert {"/api/solve", "/api/check", "/api/page/act"} <= api.get("/openapi.json").json()[
        "paths"
    ].keys()


def test_a_refusal_says_which_control_it_is_about(api):
    reply = api.post("/api/page/mark", json={"answers": {"text": "hand,colour\n1 2 3 4,red"}})
    assert (reply.status_code, reply.json()["control"]) == (400, "answer-column")


def test_a_worksheet_and_its_preview(api):
    body = {"seed": "1", "count": "2"}
    assert api.post("/api/page/worksheet", json=body).content.startswith(b"%PDF")
    assert api.post("/api/page/worksheet", json=body | {"preview": "key"}).content[1:4] == b"PNG"


def test_a_port_in_use_is_explained(server, cli):
    assert_refused(cli("serve", "--port", httpx.URL(server).port), "--port")


def test_scripts_are_kept_by_the_browser_and_nothing_else_is(api):
    assert "immutable" in api.get(main_script(api)).headers["cache-control"]
    of_another_release = api.get("/static/000000000000/core/main.js")
    assert of_another_release.status_code == 404
    for reply in (api.get("/"), api.get("/api/page/words"), of_another_release):
        assert reply.headers["cache-control"] == "no-cache"


def test_methods(api):
    assert api.head("/").status_code == 200
    wrong = [api.get("/api/solve"), api.post("/"), api.post(main_script(api))]
    assert [(reply.status_code, reply.headers["allow"]) for reply in wrong] == [
        (405, "POST"), (405, "GET, HEAD"), (405, "GET, HEAD"),
    ]  # fmt: skip


@pytest.mark.slow
def test_unfinished_headers_are_hung_up_on(server):
    with socket.create_connection(("127.0.0.1", httpx.URL(server).port), timeout=60) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nHost: loc")
        assert connection.recv(100) == b""


def with_one_value_replaced(value, odd):
    yield odd
    if isinstance(value, dict):
        for key in value:
            yield from (value | {key: each} for each in with_one_value_replaced(value[key], odd))
    elif isinstance(value, list) and value:
        yield from ([each, *value[1:]] for each in with_one_value_replaced(value[0], odd))


SET = {"link": "v=1&hands=1+2+3+4,6+6+6+6"}
GAMES = {
    "act": [{"do": "open", "link": "cards=1+2+3+4"}, {"do": "hint"}],
    "attempt": [SET | {"do": "open"}, SET | {"do": "start", "name": "Mei"}, SET | {"do": "hint"}],
    "duel": [{"do": "start", "settings": {"hand": "1 2 3 4"}}],
}


@pytest.mark.parametrize(
    "odd", [float("nan"), "\ud800", [[]], {"\ud800": 1}, -1, pytest.param(10**400, id="huge")]
)
@pytest.mark.parametrize("route", GAMES)
def test_no_saved_value_causes_a_server_error(api, route, odd):
    def post(body):
        return api.post(f"api/page/{route}", content=json.dumps(body), headers=JSON)

    moves = [GAMES[route][0] | {"do": "play", "side": 0, "move": m} for m in ("1*2", "2*3*4")]
    saved, seen = None, {}
    for action in GAMES[route] + moves:
        body = {"saved": saved, "action": action | seen | {"today": "2027-01-01"}}
        saved, view = post(body).json().values()
        seen = {"round": view.get("id"), "turn": view.get("turn"), "number": view.get("number")}
    assert saved != body["saved"]
    for damaged in with_one_value_replaced(body, odd):
        assert post(damaged).status_code < 500, damaged
