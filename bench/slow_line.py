"""A first visit to the static site over a slow mobile line, which all requests share."""

import gzip
import mimetypes
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median

from harness import duration, heading, row

BYTES_A_SECOND, DELAY, PACKET = 1_600_000 / 8, 0.15, 1460
VISITS = 5
PUZZLE = "v=1&cards=3+3+8+8&target=24&rules=classic"
NEWCOMER = ["Skip the lesson", "Go on", "Start"]
# What each visit waits for: its link, the keys that it taps, and what it must then show.
FIRST_SCREENS = {
    "Solve: five taps, to the solution": ("#solve", ["3", "3", "8", "8", "Show"], ".expression"),
    "a link to Solve, to the verdict": (f"#solve?{PUZZLE}", [], "#rating .stars"),
    "a puzzle link, to its cards": (f"#play?{PUZZLE}", [], ".card"),
    "a set link, to the box for the name": ("#set?hands=4+6&title=Week+3", [], "input"),
    "a newcomer: Skip, Go on and Start, to a hand of stage 1": ("", NEWCOMER, ".hint"),
}
UNTIL_PYTHON = {
    "a puzzle link, until Python plays": (f"#play?{PUZZLE}", [], ".hint"),
    "a newcomer, until Python plays stage 2": ("#learn?stage=2", [], "#begin"),
}
# Taps each key as soon as it is there, and gives the time since the start of the navigation.
VISITOR = """async ([keys, wanted]) => {
  const found = async (find) => {
    while (!find()) await new Promise((resolve) => setTimeout(resolve, 5));
    return find();
  };
  const all = (selector) => [...document.querySelectorAll(`section:not([hidden]) ${selector}`)];
  const controls = ":is(button, a)";
  for (const key of keys)
    (await found(() => all(controls).find((each) => each.textContent.startsWith(key)))).click();
  await found(() => all(wanted)[0]);
  return performance.now() / 1000;
}"""


class Line:
    """Packets take turns, so that requests share the speed."""

    def __init__(self):
        self.sent, self._free_at, self._lock = 0, 0, threading.Lock()

    def carry(self, size):
        with self._lock:
            # A sleep that overran must not slow the line down.
            self._free_at = max(self._free_at, time.monotonic() - 0.005) + size / BYTES_A_SECOND
            arrival = self._free_at
            self.sent += size
        time.sleep(max(arrival - time.monotonic(), 0))


class Host(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        name = self.path[1:] or "index.html"
        body, line = self.server.files.get(name), self.server.line
        time.sleep(DELAY)
        with suppress(OSError):
            if body is None:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", len(body))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            for start in range(0, len(body), PACKET):
                line.carry(len(packet := body[start : start + PACKET]))
                self.wfile.write(packet)

    def log_message(self, *_details):
        pass


def visit(browser, host, link, keys, wanted):
    """The seconds and the bytes that it took, with a cold cache."""
    host.line = Line()
    page = browser.new_context(viewport={"width": 360, "height": 640}).new_page()
    page.goto(f"http://127.0.0.1:{host.server_port}/{link}", wait_until="commit")
    taken = page.evaluate(VISITOR, [keys, wanted]), host.line.sent
    page.context.close()
    time.sleep(0.5)
    return taken


def measure(browser, folder):
    heading("first visit", "wall time", "sent by then")
    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as host:
        paths = (path for path in folder.rglob("*") if path.is_file() and "typst" not in str(path))
        host.files = {str(p.relative_to(folder)): gzip.compress(p.read_bytes(), 6) for p in paths}
        host.handle_error = lambda *_details: None  # a page that is closed hangs up
        threading.Thread(target=host.serve_forever, daemon=True).start()
        for name, wanted in FIRST_SCREENS.items():
            times, sizes = zip(*(visit(browser, host, *wanted) for _ in range(VISITS)), strict=True)
            row(name, duration(median(times)), f"{median(sizes) / 1000:.0f} KB")
        for name, wanted in UNTIL_PYTHON.items():
            seconds, size = visit(browser, host, *wanted)
            row(name, duration(seconds), f"{size / 1e6:.2f} MB")
        host.shutdown()
