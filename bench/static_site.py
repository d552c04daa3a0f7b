"""The static site in Chromium, beside a page that only starts Pyodide. It needs npm."""

import gzip
import shutil
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import slow_line
from harness import duration, heading, row, run_make24
from playwright.sync_api import sync_playwright

VISITS, ROUNDS = 7, 30
BARE_PAGE = "<script type=module>new Worker('bare.js', {type: 'module'}).onmessage = done</script>"
BARE_WORKER = """
import {{ loadPyodide }} from "./{0}/pyodide.js";
import createPyodideModule from "./{0}/pyodide.asm.js";
await loadPyodide({{ indexURL: "./{0}/", createPyodideModule }});
postMessage(0);
"""
# Gives the milliseconds from the start of the navigation until Python has answered.
WATCH = """
window.started = new Promise((resolve) => (window.done = () => resolve(performance.now())));
new MutationObserver(() => document.querySelector("#play-tab[aria-busy=false] .hint") && done())
  .observe(document, { subtree: true, attributes: true });
"""
# From a click until the table is drawn again: a hint, two moves and the next hand.
ROUND = """async () => {
  const tab = document.querySelector("#play-tab"), times = {};
  const timed = async (kind, ...selectors) => {
    await new Promise((resolve) => setTimeout(resolve, 150));
    const start = performance.now();
    for (const selector of selectors) tab.querySelector(selector).click();
    await new Promise((resolve) => new MutationObserver(
      () => tab.ariaBusy === "false" && resolve()).observe(tab, { attributes: true }));
    (times[kind] ??= []).push((performance.now() - start) / 1000);
  };
  await timed("a hint", ".hint");
  await timed("a move", ".card", ".operator", ".card:last-child");
  await timed("a move", ".card", ".operator", ".card:last-child");
  await timed("skip", ".skip");
  await timed("Next hand", "#next");
  return times;
}"""


class Host(SimpleHTTPRequestHandler):
    def log_message(self, *_details):
        self.server.paths.append(self.path)


def visit(browser, address):
    """In a fresh profile, with no animation."""
    page = browser.new_context(reduced_motion="reduce").new_page()
    page.add_init_script(WATCH)
    page.goto(address + "#play")
    return page, page.evaluate("started") / 1000


def first_hand(browser, host, folder):
    address, times = f"http://127.0.0.1:{host.server_port}/", {"": [], "bare.html": []}
    for _ in range(VISITS):
        for name, each in reversed(times.items()):
            host.paths.clear()
            page, seconds = visit(browser, address + name)
            each.append(seconds)
            page.context.close()
            time.sleep(0.5)
    files = {folder / (path[1:] or "index.html") for path in host.paths}
    # The page asks for these as soon as the first hand is drawn.
    files = {path for path in files if path.is_file() and not path.name.startswith("more")}
    size = sum(len(gzip.compress(path.read_bytes())) for path in files)
    row("fetched before the first hand, gzipped", f"{size / 1e6:.2f} MB")
    ours, bare = map(median, times.values())
    row("the first hand", f"{duration(ours)}; bare Pyodide {duration(bare)} ({ours / bare:.2f}×)")
    return address


def playing(browser, address):
    page, _ = visit(browser, address)
    rounds = [page.evaluate(ROUND) for _ in range(ROUNDS)]
    for kind in ("a move", "a hint", "Next hand"):
        times = sorted(seconds for each in rounds for seconds in each[kind])
        slow = times[len(times) * 95 // 100]
        row(f"{kind}, four cards", f"median {duration(median(times))}, p95 {duration(slow)}")


def main():
    heading("workload", "size or wall time")
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        run_make24("site", "-o", folder := Path(name))
        (folder / "bare.html").write_text(BARE_PAGE)
        (folder / "bare.js").write_text(BARE_WORKER.format(next(folder.glob("pyodide-*")).name))
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=name))
        host.paths = []
        threading.Thread(target=host.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
        )
        playing(browser, first_hand(browser, host, folder))
        host.shutdown()
        slow_line.measure(browser, folder)
