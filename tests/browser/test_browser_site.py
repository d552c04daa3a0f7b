"""What only the static site does. The other browser tests run on it too."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browsing import (
    LINK,
    answer,
    button,
    expect_cards,
    follow,
    in_settings,
    press,
    previewed,
    shown,
    until,
)
from conftest import assert_refused, hosting, only_on
from playwright.sync_api import expect

import make24
from make24.engine.model.errors import InputError
from make24.web.site.publishing import publish

pytestmark = pytest.mark.slow

NETWORK_ERRORS = ["Failed to load resource", "Failed to fetch"]


@pytest.fixture
def copy(site_folder, tmp_path):
    return shutil.copytree(site_folder, tmp_path / "www/24")


def kept(page):
    until(page, "navigator.serviceWorker.controller")


def preview_a_sheet(page):
    follow(page, "#worksheet?count=2&seed=1")
    previewed(page)


@only_on("site")
def test_one_visit_is_enough_to_play_offline(visit, copy):
    visit.expected = NETWORK_ERRORS
    with hosting(copy.parent) as host:
        page = visit(LINK, f"{host.address}24/")
        answer(page, "8/3")
        kept(page)
        assert all(path.startswith("/24/") for path in host.requests)
        assert not [path for path in host.requests if re.search("typst|fonts|tables", path)]
        assert sum(path.endswith(".wasm") for path in host.requests) == 1
        errors = page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"]
        assert errors == []
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(shown(page, ".card")).to_have_count(3)
    follow(page, "#worksheet")
    expect(page.get_by_role("alert")).to_contain_text("could not load")


@only_on("site")
def test_an_update_waits_for_the_round_and_keeps_progress(visit, copy, tmp_path):
    source = shutil.copytree(Path(make24.__file__).parent, tmp_path / "next/make24")
    verdicts = source / "engine/checking/verdict.py"
    verdicts.write_text(verdicts.read_text("utf-8").replace('_("Correct!")', '"New!"'), "utf-8")
    (old,) = copy.glob("release-*")
    with hosting(copy.parent) as host:
        page = visit("", f"{host.address}24/")
        preview_a_sheet(page)
        follow(page, LINK)
        answer(page, "8/3")
        kept(page)
        # An editable install would find the checkout first.
        script = (
            "import sys; sys.meta_path[:] = [f for f in sys.meta_path if isinstance(f, type)];"
            "from make24.cli import main; main()"
        )
        subprocess.run(
            [sys.executable, "-c", script, "site", "-o", copy], cwd=source.parent, check=True
        )
        assert not old.exists()
        page.evaluate("""() => new Promise((resolve) => {
            navigator.serviceWorker.addEventListener("message", () => resolve());
            document.dispatchEvent(new Event("visibilitychange"));
        })""")
    answer(page, "3-8/3")
    expect(page.locator("#update")).to_be_hidden()
    answer(page, "8/(1/3)")
    expect(shown(page, ".message")).to_have_text("Correct!")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    button(page, "Use it").click()
    expect(page.locator("#update")).to_be_hidden()
    expect(page.locator("#score")).to_have_text("100")
    follow(page, "#play?cards=1+2+3+4")
    expect_cards(page, *"1234")
    answer(page, "1*2*3*4")
    expect(shown(page, ".message")).to_have_text("New!")
    preview_a_sheet(page)
    assert not any(old.name in name for name in page.evaluate("caches.keys()"))


@only_on("site")
def test_a_failed_load_is_said_and_is_repeated(visit, copy):
    visit.expected = NETWORK_ERRORS
    (runtime,) = copy.glob("pyodide-*/*.wasm")
    hidden = runtime.rename(runtime.with_suffix(".gone"))
    with hosting(copy.parent) as host:
        page = visit(LINK, f"{host.address}24/")
        expect(page.get_by_role("alert")).to_contain_text("could not load")
        hidden.rename(runtime)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        expect(shown(page, ".hint")).to_be_visible()
        expect(page.get_by_role("alert")).to_be_hidden()
        expect(page.locator("#loading")).to_be_hidden()


@pytest.mark.parametrize("lack", ["delete window.WebAssembly", "CSS.supports = () => false"])
@only_on("site")
def test_an_old_browser_is_told(visit, lack):
    visit.expected = NETWORK_ERRORS
    page = visit("licences/README.txt")
    page.add_init_script(lack)
    page.goto(page.url.removesuffix("licences/README.txt"))
    expect(page.get_by_role("alert")).to_contain_text("too old")


def test_a_long_search_ends_as_unknown_and_freezes_nothing(visit):
    page = visit("#solve?cards=2+3+5+7+11+13+17+19+23+29+31+37&target=599999999989")
    expect(page.locator("#verdict")).to_have_text("Working…")
    with in_settings(page):
        page.locator("#theme").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    follow(page, LINK)
    press(page, "hint")
    expect(shown(page, ".hints li")).to_have_count(1)
    page.go_back()
    expect(page.locator("#verdict")).to_contain_text("Unknown", timeout=90_000)


def test_the_folder_has_a_policy_and_the_licences(site_folder):
    policy = re.search(
        r'Policy" content="([^"]*)', (site_folder / "index.html").read_text("utf-8")
    )[1]
    assert "default-src 'none'" in policy and "'unsafe" not in policy
    named = re.findall(r"[\w.-]+\.txt", (site_folder / "licences/README.txt").read_text())
    assert len(named) > 8
    assert all((site_folder / "licences" / name).stat().st_size > 500 for name in named)
    icons = json.loads((site_folder / "manifest.json").read_text())["icons"]
    assert all((site_folder / icon["src"]).is_file() for icon in icons)


def test_only_our_own_files_are_replaced_or_deleted(tmp_path):
    folder = tmp_path / "www"
    publish({"index.html": b"1", "a/x": b"1", "b/x": b"1", "c/x": b"1"}, folder)
    for name in ("CNAME", "a/mine", "b/x"):
        (folder / name).write_bytes(b"mine")
    publish({"index.html": b"2"}, folder)
    left = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    assert left == ["CNAME", "a", "a/mine", "b", "b/x", "index.html", "make24-files.txt"]
    with pytest.raises(InputError, match="CNAME"):
        publish({"index.html": b"3", "CNAME": b"3"}, folder)
    assert (folder / "index.html").read_bytes() == b"2"


def test_the_owner_s_page_for_a_missing_address_stays(tmp_path):
    publish({"404.html": b"1"}, tmp_path)
    publish({"404.html": b"2"}, tmp_path)
    assert (tmp_path / "404.html").read_bytes() == b"2"
    (tmp_path / "404.html").write_bytes(b"mine")
    for _twice in range(2):
        publish({"index.html": b"3", "404.html": b"3"}, tmp_path)
        assert (tmp_path / "404.html").read_bytes() == b"mine"


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "needs npm"),
        ("echo x >a.tgz", "integrity"),
        ("echo no network >&2; exit 1", "no network"),
    ],
)
def test_trouble_with_npm_writes_nothing(cli, tmp_path, script, cause):
    if script:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "npm").chmod(0o755)
    assert_refused(cli("site", "-o", "www", PATH=str(tmp_path)), cause)
    assert not (tmp_path / "www").exists()
