"""When `make24 serve` opens a browser."""

import os
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from make24.cli import desktop, serve

SCREEN = {"DISPLAY": ":0"}


@pytest.mark.parametrize(
    ("environment", "is_terminal", "expected"),
    [
        (SCREEN, True, True),
        ({"WAYLAND_DISPLAY": "wayland-0"}, True, True),
        (SCREEN, False, False),
        ({}, True, False),
        (SCREEN | {"SSH_TTY": "/dev/pts/1"}, True, False),
    ],
)
def test_only_a_terminal_on_a_desktop_counts(monkeypatch, environment, is_terminal, expected):
    stream = SimpleNamespace(isatty=lambda: is_terminal)
    system = SimpleNamespace(platform="linux", stdin=stream, stdout=stream)
    monkeypatch.setattr(desktop, "sys", system)
    monkeypatch.setattr(desktop, "os", SimpleNamespace(environ=environment))
    assert desktop.is_at_a_desktop() == expected


def test_a_text_browser_is_never_offered(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("BROWSER", os.pathsep.join(["/usr/bin/lynx %s", "firefox", "w3m"]))
    monkeypatch.setattr(desktop.subprocess, "Popen", start := Mock())
    desktop.open_browser("http://127.0.0.1:8024/")
    environment = start.call_args.kwargs["env"]
    assert environment["BROWSER"] == "firefox" and "TERM" not in environment


@pytest.mark.parametrize(("options", "count"), [([], 1), (["--no-browser"], 0)])
def test_serve_opens_its_own_address(cli, monkeypatch, options, count):
    from make24.web.server.app import app

    monkeypatch.setattr(app, "state", SimpleNamespace())
    monkeypatch.setattr("uvicorn.Server", Mock())
    monkeypatch.setattr("uvicorn.Config", Mock())
    monkeypatch.setattr(sys, "setswitchinterval", Mock())
    monkeypatch.setattr(serve, "gc", Mock())
    monkeypatch.setattr(serve, "is_at_a_desktop", lambda: True)
    monkeypatch.setattr(serve, "open_browser", (opened := []).append)
    run = cli("serve", "--port", "0", *options)
    assert run.returncode == 0 and len(opened) == count
    assert all(f"Open {address} in" in run.stdout for address in opened)
