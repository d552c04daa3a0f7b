"""Listing every solution, paired with the release that listed them in Python."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness import duration, heading, row, run_make24

RELEASE = "a10f12f"
SEVEN, EIGHT = "2 3 5 7 11 13 17", "1 2 3 5 7 11 13 17"
# The first command loads the modules, and the second is timed.
AFTER_START_UP = """
import contextlib, io, json, sys, time
from make24.cli import main

for hand in ("1 1 1 1 1 1 18", sys.argv[1]):
    sys.argv[1:] = "solve", hand, "--all"
    output = io.TextIOWrapper(io.BytesIO(), write_through=True)
    start = time.process_time()
    with contextlib.redirect_stdout(output), contextlib.suppress(SystemExit):
        main()
    seconds = time.process_time() - start
print(json.dumps([seconds, output.buffer.getvalue().decode()]))
"""


def after_start_up(python, hand):
    return json.loads(subprocess.check_output([python, "-c", AFTER_START_UP, hand]))


def installed_release(folder):
    """The Python of a new environment that holds the release, built from this clone's history."""
    python, clone = Path(folder, "bin/python"), Path(__file__).resolve().parent.parent
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    install = [python, "-m", "pip", "install", "--quiet", f"git+{clone.as_uri()}@{RELEASE}"]
    subprocess.run(install, check=True)
    return python


def seven_cards(release):
    turns = [
        [after_start_up(python, SEVEN) for python in (sys.executable, release)] for _ in range(9)
    ]
    (text,) = {text for turn in turns for _seconds, text in turn}
    ours, theirs = (median(turn[side][0] for turn in turns) for side in (0, 1))
    ratio = median(theirs[0] / ours[0] for ours, theirs in turns)
    against = f"{RELEASE} {duration(theirs)} ({ratio:.1f}×)"
    row(f"`solve {SEVEN} --all`, after start-up", len(text.splitlines()), duration(ours), against)


def eight_cards():
    runs = [run_make24("solve", EIGHT, "--all") for _ in range(3)]
    (text,) = {text for text, _seconds, _peak in runs}
    report = json.loads(run_make24("solve", EIGHT, "--all", "--json")[0])
    assert report["complete"]
    assert len(report["solutions"]) == len(text.splitlines())
    seconds, peak = median(run[1] for run in runs), max(run[2] for run in runs)
    figure = f"{duration(seconds)}, {peak:.0f} MB"
    row(f"`solve {EIGHT} --all`, whole process", len(text.splitlines()), figure, "")


def main():
    heading("command", "solutions", "make24", "against")
    with TemporaryDirectory() as folder:
        seven_cards(installed_release(folder))
    eight_cards()
