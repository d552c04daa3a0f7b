"""Links as they arrive: cut short, escaped, or full of junk."""

from urllib.parse import quote, urlencode

import httpx
import pytest
from playing import WEEK_3, played

import make24
from make24.engine.model.budget import Budget
from make24.engine.model.errors import InputError
from make24.engine.notation.puzzles import read_puzzle
from make24.play.round.links import link_to, read_link
from make24.play.sets.attempts import read_result
from make24.play.sets.puzzle_set import read_set
from make24.web.page.routes import handle

# A person may write a classic hand with nothing after it.
SHORT_LINKS = {"v=1&cards=3+3+8+13", "v=1&cards=3+3+8+13&"}


def puzzle_and_note(link):
    puzzle, note = read_link(link)
    return puzzle, note or link in SHORT_LINKS


def table_and_note(link):
    table = handle("explain", {"link": link}, Budget())
    return table.get("rows"), table["note"]


SHEET = urlencode({"v": 1, "n": 5, "lang": "en", "title": "第 1 周", "count": 12, "seed": 12345})
LINKS = [
    (link_to(read_puzzle("3 3 8 13", 240, "classic")), puzzle_and_note),
    (link_to(read_puzzle("3 3 8 13", 24, "whole", "+-*", "power")), puzzle_and_note),
    (link_to(read_puzzle("25 50 75 100 3 6", 952, "countdown")), puzzle_and_note),
    ("v=1&cards=1+2+3&targets=1-12&rules=whole", table_and_note),
    (read_set(f"{WEEK_3}&timed=1&ops=%2B*").link, lambda link: (read_set(link), "")),
    (played(WEEK_3, "1*2*3*4", "finish")["result"], lambda link: (read_result(link), "")),
    (SHEET, lambda link: (handle("form", {"link": link}, Budget()), "")),
]


@pytest.mark.parametrize(("link", "read"), LINKS, ids=[link[:40] for link, _read in LINKS])
def test_a_link_cut_anywhere_gives_the_same_or_says_so(link, read):
    whole, note = read(link)
    assert not note
    for length in range(1, len(link)):
        try:
            found, note = read(link[:length])
        except InputError:
            continue
        assert note or found == whole, link[:length]


@pytest.mark.parametrize(("link", "read"), LINKS[:5], ids=[link[:40] for link, _read in LINKS[:5]])
@pytest.mark.parametrize("words", ["，你試試", "你试试 ok?", ",很难。"])
def test_chinese_straight_after_a_link(link, read, words):
    assert read(link + words) == read(link + quote(words)) == read(link)


def test_a_link_whose_plus_signs_were_escaped():
    link = "v=1&cards=3+-3+K+1%2F2&target=24&ops=%2B*&rules=classic"
    assert read_link(link.replace("+", "%2B")) == read_link(link)
    assert read_set("hands=4%2B6,3%2B8&title=1%2B1") == read_set("hands=4+6,3+8&title=1%2B1")


def test_a_worksheet_link_of_the_first_version_has_no_count():
    assert handle("form", {"link": "v=1&count=3&seed=5"}, Budget()) == {"count": "3", "seed": "5"}


@pytest.mark.parametrize("junk", [".", " ", "%", "%2", "&", "&amp;", "1"])
def test_a_long_run_of_one_sign(junk):
    """Were any pattern quadratic, these would not end."""
    run = junk * (900_000 // len(junk))
    assert handle("form", {"link": f"seed=1&title=a{run}b"}, Budget())["seed"] == "1"
    assert read_set(f"hands=4+6&title=a{run[:25_000]}b").title.startswith("a")
    assert make24.review(f"<answer>{' ' * 900_000}4*6{junk}", "4 6") is not None


@pytest.mark.parametrize(
    ("path", "address"),
    [
        ("%23set?v=1&hands=4+6&title=A%26B", "./#set?v=1&hands=4+6&title=A%26B"),
        ("%23play%3Fcards%3D0.5+48.", "./#play%3Fcards%3D0.5+48."),
        ("index.html%2523solve", "./#solve"),
        ("play?cards=1+2+3+4", "./#play?cards=1+2+3+4"),
        ("a/b/c", "./../../"),
        ("index.html", "./"),
        ("/example.org/", "./../../"),
    ],
)
def test_an_unknown_page_leads_to_the_game(server, path, address):
    reply = httpx.get(server + path, trust_env=False)
    assert (reply.status_code, reply.headers["location"]) == (307, address)


@pytest.mark.parametrize("path", ["api", "api/nothing", "api/%23set", "static/a", "favicon.ico"])
def test_a_missing_route_or_file_stays_missing(server, path):
    assert httpx.get(server + path, trust_env=False).status_code == 404
