"""The page's scripts keep to their table of what is stored, and to their folders."""

import re

from conftest import ROOT

from make24.play.player import saved
from make24.play.sets import playing
from make24.teaching.book import stored

WEB = ROOT / "src/make24/web"
SCRIPTS = {path.relative_to(WEB).as_posix(): path.read_text("utf-8") for path in WEB.rglob("*.js")}
CORE = "page/static/core/"
REPAIR = "site/static/repair.js"  # it runs when the other scripts cannot, so it imports none
ROW = r'(\w+): \{ key: "(.+)", owner: "(player|device|teacher)", version: (\d+) \}'
TABLE = SCRIPTS[f"{CORE}stored_items.js"]
ITEMS = {name: (key, owner, int(version)) for name, key, owner, version in re.findall(ROW, TABLE)}


def scripts_with(pattern):
    return {name for name, text in SCRIPTS.items() if re.search(pattern, text)}


def test_the_manual_lists_what_is_stored():
    manual = (ROOT / "docs/browser.md").read_text("utf-8")
    rows = re.findall(r"^\| `(make24.*?)[A-Z]*` \| (\w+) \| (\d+) \|", manual, re.MULTILINE)
    assert len(ITEMS) == TABLE.count('key: "')
    assert [(key, owner, int(version)) for key, owner, version in rows] == list(ITEMS.values())


def test_the_table_has_the_versions_that_python_writes():
    versions = [ITEMS[name][2] for name in ("progress", "attempt", "book")]
    assert versions == [saved.VERSION, playing.VERSION, stored.VERSION]


def test_no_key_belongs_to_two_items():
    keys = [key for key, _owner, _version in ITEMS.values()]
    prefixes = [key for key in keys if key.endswith(".")]
    assert len(set(keys)) == len(keys)
    assert [key for prefix in prefixes for key in keys if key.startswith(prefix)] == prefixes


def test_the_scripts_use_each_item_and_no_other():
    used = re.findall(r"\b(?:STORED|ITEMS)\.(\w+)", "".join(SCRIPTS.values()))
    assert {*used, "reloads"} == ITEMS.keys()
    assert re.findall(r'"(make24\..*?)"', SCRIPTS[REPAIR]) == [ITEMS["reloads"][0]]


def test_only_the_table_spells_a_key():
    key = r"""(?<!BroadcastChannel\()(?<!pyimport\()["'`]make24\."""
    assert scripts_with(key) == {f"{CORE}stored_items.js", REPAIR}
    assert scripts_with(r"""\b(recall|remember|forget|setAside)\(\s*["'`]""") == set()
    assert scripts_with("localStorage|sessionStorage") == {f"{CORE}storage.js", REPAIR}


def test_core_imports_from_no_feature():
    importers = scripts_with(r'(from |import\()"\.\./(play|learn|solve|teach|race)/')
    assert {name for name in importers if "/core/" in name} == set()
