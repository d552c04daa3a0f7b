import json
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from contextvars import Context
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import make24.cli
from make24.engine.search import engine_name

settings.register_profile(
    "quick", deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent
FILES = ROOT / "tests/cases/files"
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
ENVIRONMENT = {k: v for k, v in os.environ.items() if k not in LOCALE_VARIABLES} | {
    "PYTHONUTF8": "1"
}
MAKE24 = [sys.executable, "-m", "make24"]


def cases(name):
    lines = (ROOT / "tests/cases" / name).read_text(encoding="utf-8").splitlines()
    return list(map(json.loads, lines))


def unavailable(reason):
    """Skip on a user's machine. In CI everything must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        unavailable("third-party data is not in ../shared/data")
    return folder


def in_a_process(folder, *arguments, stdin="", **variables):
    """Runs the installed program."""
    result = subprocess.run(
        [*MAKE24, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=ENVIRONMENT | variables,
        timeout=300,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in an empty folder. To save time, it gets a process only for `variables`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin="", **variables):
        if variables:
            return in_a_process(tmp_path, *arguments, stdin=stdin, **variables)
        with CliRunner().isolation(stdin) as (output, errors, _both):
            status = Context().run(make24.cli.run, list(map(str, arguments)))
            sys.stdout.flush()
            texts = output.getvalue().decode(), errors.getvalue().decode()
        assert "Traceback" not in texts[1], texts[1]
        return subprocess.CompletedProcess(arguments, status, *texts)

    return run


@contextmanager
def serving(port=0, data=None):
    """The address of a real server on loopback. It ends as by kill -9."""
    command = [*MAKE24, "serve", "--port", str(port), "--data"]
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            [*command, data or folder], stdout=subprocess.PIPE, text=True, env=ENVIRONMENT
        ) as process,
    ):
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


@pytest.fixture(scope="session")
def server():
    with serving() as address:
        yield address


def main_script(client):
    """Its address, as the page gives it."""
    return re.search(r'src="([^"]+main\.js)"', client.get("").text)[1]


def launched(browser_type, flags):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        unavailable("Chromium is not installed")
    return browser_type.launch(executable_path=chromium, args=[*flags, "--no-proxy-server"])


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    # A name that is not localhost gets what a classroom's plain HTTP gets.
    classroom = "--host-resolver-rules=MAP classroom.test 127.0.0.1"
    with sync_playwright() as playwright:
        yield launched(playwright.chromium, [classroom])


class Outage(NamedTuple):
    paths: str  # a pattern
    answer: bytes | None  # without one, the connection is dropped


class _Host(SimpleHTTPRequestHandler):
    """A host that knows nothing of make24, and lets browsers keep what it serves."""

    def do_GET(self):
        host, name = self.server, self.path.rpartition("/")[2]
        if name in host.held:
            host.held[name].wait()
        # The browser asks for this, sooner or later, when a test opens a text file.
        if self.path == "/favicon.ico":
            self.answer(204, b"")
        elif host.outage and re.search(host.outage.paths, self.path):
            if host.outage.answer is not None:
                self.answer(200, host.outage.answer)
        elif host.fails_once and self.path.endswith(host.fails_once):
            host.fails_once = None
            self.send_error(503)
        elif host.wrong.get(name):
            self.answer(200, host.wrong[name].pop(0))
        elif host.missing_page and not Path(self.translate_path(self.path)).exists():
            self.answer(404, host.missing_page.read_bytes())
        elif start := re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", "")):
            self.answer(206, Path(self.translate_path(self.path)).read_bytes()[int(start[1]) :])
        else:
            super().do_GET()

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_details):
        self.server.requests.append(self.path)


@contextmanager
def hosting(root, fails_once=None, missing_page=None):
    """A static server on loopback, with its `address` and the `requests` that it has had.

    By a file's name, `wrong` has the next answers for it, and `held` an event that it waits for.
    An `outage` lasts until it is set to None.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Host, directory=root)) as host:
        host.address, host.requests = f"http://127.0.0.1:{host.server_port}/", []
        host.fails_once, host.missing_page = fails_once, missing_page
        host.wrong, host.held, host.outage = {}, {}, None
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            for event in host.held.values():
                event.set()
            host.shutdown()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    if not shutil.which("npm"):
        unavailable("npm is not installed")
    folder = tmp_path_factory.mktemp("www") / "maths/24"
    built = subprocess.run([*MAKE24, "site", "-o", folder], capture_output=True, text=True)
    if "npm could not fetch" in built.stderr:
        unavailable(built.stderr)
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    with hosting(site_folder.parent.parent) as host:
        yield f"{host.address}maths/24/"


@pytest.fixture(params=["server", "site"])
def address(request):
    return request.getfixturevalue(request.param)


def only_on(transport):
    return pytest.mark.parametrize("address", [transport], indirect=True)


@pytest.fixture
def visit(browser, address):
    """Opens a page in a fresh profile, or `beside` another. An error in its console fails."""
    errors, contexts = [], []

    def complain(text, source=""):
        if not text.startswith(tuple(visit.expected)):
            errors.append((text, source))

    def visit(link="", address=address, beside=None, stored=None, **options):
        if stored is not None:
            origin = re.match("http://[^/]+", address)[0]
            storage = [{"name": "make24", "value": stored}]
            options["storage_state"] = {"origins": [{"origin": origin, "localStorage": storage}]}
        if not beside:
            contexts.append(browser.new_context(**{"locale": "en-GB"} | options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda m: m.type == "error" and complain(m.text, m.location["url"]))
        page.on("pageerror", lambda error: complain(error.message))
        page.goto(address + link)
        return page

    visit.expected = []
    yield visit
    for context in contexts:
        context.close()
    assert errors == []


def assert_refused(result, cause):
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


native_only = pytest.mark.skipif(engine_name() != "native", reason="too slow on the Python engine")
