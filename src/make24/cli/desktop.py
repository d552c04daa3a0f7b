"""Opening a page for someone who sits at this computer."""

import os
import subprocess
import sys
from threading import Thread

_REMOTE = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY")
_TEXT_BROWSERS = {"www-browser", "links", "links2", "elinks", "lynx", "w3m", "browsh"}


def is_at_a_desktop() -> bool:
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    has_display = sys.platform in ("win32", "darwin") or any(map(os.environ.get, _DISPLAYS))
    return is_terminal and has_display and not any(map(os.environ.get, _REMOTE))


def open_browser(address: str) -> None:
    """In a process of its own, so that the browser cannot write here or be ended by Ctrl-C."""
    # Without TERM, webbrowser looks for no text browser.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    chosen = environment.pop("BROWSER", "").split(os.pathsep)
    if graphical := [command for command in chosen if command and not _is_text_browser(command)]:
        environment["BROWSER"] = os.pathsep.join(graphical)
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "webbrowser", "-t", address],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    Thread(target=process.wait, daemon=True).start()


def _is_text_browser(command: str) -> bool:
    return any(os.path.basename(word) in _TEXT_BROWSERS for word in command.split())
