"""One round in Debian's Firefox and in WebKitGTK, neither of which Playwright can drive."""

import json
from glob import glob

import httpx
import pytest
from programs import free_port, listening

pytestmark = pytest.mark.slow

# Taps 1 × 2 × 3 × 4, and gives the message and the score.
ROUND = """
const done = arguments[0], all = (selector) => [...document.querySelectorAll(selector)];
const until = async (test) => { while (!test()) await new Promise((r) => setTimeout(r, 50)); };
const idle = (count) => all(".card").length === count && all("#play-tab[aria-busy=false]").length;
(async () => {
  for (const count of [4, 3, 2]) {
    await until(() => idle(count));
    const [first, second] = all(".card");
    for (const node of [first, all(".operators [value='*']")[0], second]) node.click();
  }
  await until(() => idle(1));
  done([all(".message")[0].textContent, all("#score")[0].textContent]);
})();
"""
LINK = "#play?cards=1+2+3+4"


def test_firefox(address, tmp_path):
    port = free_port()
    (tmp_path / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = ["firefox-esr", "--headless", "--marionette", "--profile", str(tmp_path)]
    with listening(command, port, HOME=str(tmp_path)) as line, line.makefile("rb") as replies:

        def received():
            return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1), b":")))))

        def call(name, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            _kind, _number, error, result = received()
            assert not error
            return result

        received()
        call("NewSession", timeouts={"script": 100_000})
        call("Navigate", url=address + LINK)
        assert call("ExecuteAsyncScript", script=ROUND, args=[])["value"] == ["Correct!", "100"]


def test_webkit(address, tmp_path):
    port = free_port()
    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120)
    with listening(command, port, HOME=str(tmp_path), LANG="C.UTF-8"), client as driver:
        browser = {
            "binary": glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[0],
            "args": ["--automation"],
        }
        wanted = {"webkitgtk:browserOptions": browser, "timeouts": {"script": 100_000}}
        opened = driver.post("/session", json={"capabilities": {"alwaysMatch": wanted}}).json()
        session = f"/session/{opened['value']['sessionId']}"
        driver.post(f"{session}/url", json={"url": address + LINK})
        played = driver.post(f"{session}/execute/async", json={"script": ROUND, "args": []})
        assert played.json()["value"] == ["Correct!", "100"]
